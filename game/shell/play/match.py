"""Leads the players through one round of any game, from screen to screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from game.engine.scene import STEP_MS, Cause, Scene
from game.i18n import _
from game.minigames.contract import CONTEST, PRACTICE, Game, Options, Round
from game.minigames.values import DECK_NAME, MODE_NAMES, Classmate
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.play.eligibility import JustForFun
from game.shell.play.help import Help, help_for, show_guide
from game.shell.play.pause import Clock, Pause, PauseActions, PauseRules
from game.shell.play.preparing import SEED_BITS, Participant, prepare
from game.shell.play.saving import RoundSaver
from game.shell.results.alone import OwnResults
from game.shell.results.pair import PairResults
from game.shell.results.screen import ResultsActions, ResultsButton
from game.shell.turn import Preferences, Turn
from game.ui.dialog import Confirm, Message
from game.ui.screen import Screen


class RaceSetup(NamedTuple):
    """The terms of a round in a live race or a final.

    Such a round has no help, guide, warning or restart, and changes nobody's remembered choices.
    """

    race: str = ""  # the live race's id
    final: str = ""  # the heat's tag
    options: Options | None = None  # for every player; None is each one's own, as in any Contest
    classmates: Callable[[], Sequence[Classmate]] | None = None  # makes it a live race
    ranked: bool = True
    subtitle: str = ""  # in place of the mode and options: "Final · Ages 10–11"


class Match:
    """Runs one round, for one player or, with a `partner`, two. It is the round's `host`.

    1. `prepare` builds each Context on the worker (preparing.py). `begin` does that, shows any
       warning or guide, and calls `start`, which puts the round on the screen.
    2. The round calls `pause`, `help` and `restart`. pause.py says what the clock does, and
       the supervisor's `watch` runs it while the round is covered.
    3. `save` hands the round to the worker (saving.py), once, however it ends.
    4. `show_results` waits until the round is on the disk.

    Every method is called on the loop. A live race or a final passes a `RaceSetup`. `options`
    are for this round alone, as from the path: they are not remembered as the player's choice.
    A `daily` challenge is dealt alike to a whole age group, so it is never ranked. Nor is
    `set_work`, which differs from class to class.
    """

    round: Round  # these three are set by `start`
    _rules: PauseRules
    _saver: RoundSaver

    def __init__(
        self,
        arcade: Arcade,
        turn: Turn,
        game: Game,
        mode: str,
        *,
        partner: Turn | None = None,
        race_setup: RaceSetup | None = None,
        options: Options | None = None,
        daily: bool = False,
        set_work: bool = False,
    ) -> None:
        self.arcade = arcade
        self.app = arcade.app
        self.partner = partner
        self.turns = [turn, partner] if partner else [turn]
        self.game = game
        self.mode = mode
        self.race_setup = race_setup
        self.options = race_setup.options if race_setup else options
        self.daily = daily
        self.set_work = set_work
        self.deck_name = (self.options or {}).get(DECK_NAME, "")
        self.participants: Sequence[Participant] = ()  # one for each player
        self._beneath: list[Scene] = []
        self._unstepped_ms = 0.0

    @property
    def title(self) -> str:
        return self.deck_name or _(self.game.title)

    @property
    def subtitle(self) -> str:
        if self.race_setup and self.race_setup.subtitle:
            return self.race_setup.subtitle
        if self.daily:
            return _("Today's challenge")
        mode = _("Just for fun") if self.unranked else _(MODE_NAMES[self.mode])
        mode = _("This week") if self.set_work else mode
        options = {self.game.describe_options(each.context.options) for each in self.participants}
        return joined(mode, *options) if len(options) == 1 and not self.deck_name else mode

    @property
    def unranked(self) -> bool:
        """Whether it is a Contest round that will count for nobody."""
        return self._uses_tries and not any(each.eligibility.counts for each in self.participants)

    @property
    def _uses_tries(self) -> bool:
        terms = self.race_setup or RaceSetup()
        return (
            self.mode == CONTEST
            and terms.ranked
            and not (terms.final or self.daily or self.set_work)
        )

    # Getting to the round

    def begin(self, *, warned: bool = False) -> None:
        """Prepare and start the round. `warned` means the player knows that it will not count."""
        self.prepare(self.start if self.race_setup else partial(self._warn, warned))

    def prepare(self, ready: Callable[[], object]) -> None:
        """Read the round's data on the worker, then call `ready` if the top screen remains."""
        self.arcade.upkeep.before_round()
        job = partial(
            prepare,
            self.arcade.school,
            self.game,
            self.mode,
            options=self.options,
            daily=self.daily,
            for_two=bool(self.partner),
        )
        jobs = [
            partial(
                job,
                turn.player,
                self._preferences(turn),
                seed=self.arcade.rng.getrandbits(SEED_BITS),
            )
            for turn in self.turns
        ]

        def done(participants: Sequence[Participant]) -> None:
            self.participants = participants
            ready()

        # Behind any save that is still queued, so that the try it used has been counted.
        asked_from = self.app.planned[-1]
        assert isinstance(asked_from, Screen)
        asked_from.in_background(lambda: [each() for each in jobs], done, self._refuse, wait=True)

    def _refuse(self, reason: str) -> None:
        self.app.show(self.app.planned[0], Message(_("Not just now"), reason))

    def _preferences(self, turn: Turn) -> Preferences:
        """Racers play the level of their age, since an easier one of their own would win."""
        return turn.preferences._replace(chosen={}) if self.race_setup else turn.preferences

    def _warn(self, warned: bool) -> None:
        self.app.show(*self._below_any_round())  # a restarted round is not there to go back to
        counts_for_all = all(each.eligibility.counts for each in self.participants)
        if self.mode not in self.arcade.open_modes(self.game):  # the main PC has since closed it
            self._refuse(_("This game has been closed for now."))
        elif self._uses_tries and not (warned or counts_for_all):
            players = [(each.context.player, each.eligibility) for each in self.participants]
            self.app.push(JustForFun(players, self._start_or_teach))
        else:
            self._start_or_teach()

    def _start_or_teach(self) -> None:
        game, context, alone = self.game, self.participants[0].context, len(self.turns) == 1
        teaches = alone and (game.help_first or game.has_guide)
        if not teaches or not self.turns[0].first_time(game) or context.own:
            self.start()
        elif game.has_guide:
            show_guide(self.app, game, context, self.start)
        else:
            self.app.push(Help(game, self.mode, then=self.start))

    def start(self) -> None:
        """Deal and show the round. It reads no disk, so a live race can start it on time."""
        self.arcade.save_round()
        game, race_setup = self.game, self.race_setup
        classmates, race = (race_setup.classmates, race_setup.race) if race_setup else (None, "")
        first, *second = (
            replace(p.context, classmates=classmates, race=race) for p in self.participants
        )
        self.round = game.start_pair(first, *second) if second else game.start(first)
        self.round.host = self
        self._rules = PauseRules(
            contest=self.mode == CONTEST,
            can_swap=self.round.can_swap_question,
            live=classmates is not None,
        )
        self._saver = RoundSaver(self.arcade, game, self.round, self.participants)
        self._saver.save_memory()
        self._beneath = self._below_any_round() if race_setup else self.app.planned[:1]
        self.app.show(*self._beneath, self.round)
        if not race_setup:
            for turn, each in zip(self.turns, self.participants, strict=True):
                turn.start(game)
                if self.options is None:
                    turn.keep_choices(game, self.mode, each.context.options)
            for problem in self.participants[0].problems:
                self.app.push(Message(_("For the teacher"), problem))

    def _below_any_round(self) -> list[Scene]:
        return list(takewhile(lambda scene: not isinstance(scene, Round), self.app.planned))

    # Pausing and leaving

    def pause(self, cause: Cause = "choice") -> None:
        played = self.round
        if cause == "delay" and not self._rules.pauses_for_a_stall:
            return
        if self._rules.pause(moved=played.begun, over=played.over):
            played.swap_question()
        restart = self.restart if self._may_play_again else None
        actions = PauseActions(restart, self._show_help if self._has_help else None, self.leave)
        self.app.push(Pause(self.arcade, self.game.colour, self._rules.clock, actions))

    def watch(self, elapsed_ms: float) -> None:
        """Called once a frame. Runs the round's clock while a pause screen covers it."""
        if self.round is self.app.planned[-1]:
            self._rules.resume()
            return
        if self._saver.started or self._rules.clock is not Clock.RUNS_ON:
            return
        steps, self._unstepped_ms = divmod(self._unstepped_ms + elapsed_ms, STEP_MS)
        for _step in range(int(steps)):
            self.round.step()
        if self.round.over and self.round in self.app.planned:  # time ran out
            self.app.show(*self._beneath, self.round)

    def help(self) -> None:
        self.pause()
        # Otherwise the pause screen has something to say first.
        if self._rules.clock is Clock.STOPS and self._has_help:
            self._show_help()

    @property
    def _has_help(self) -> bool:
        """A game's help is not true of a teacher's deck, whose screens say what to do."""
        return not (self.race_setup or self.deck_name)

    def _show_help(self) -> None:
        self.app.push(help_for(self.arcade, self.turns[0], self.game, self.mode))

    @property
    def _may_play_again(self) -> bool:
        return not self.race_setup and not any(turn.is_up for turn in self.turns)

    def restart(self) -> None:
        if self._may_play_again:
            self._quit(_("Restart"), self.again)

    def again(self) -> None:
        self._play(self.mode, self.options, daily=self.daily)

    def _play(self, mode: str, options: Options | None, *, daily: bool = False) -> None:
        arcade, turn = self.arcade, self.turns[0]
        Match(
            arcade,
            turn,
            self.game,
            mode,
            partner=self.partner,
            options=options,
            daily=daily,
            set_work=self.set_work,
        ).begin()

    def leave(self) -> None:
        # The screen of a race or final must find the round saved when it comes back.
        close = partial(self._saver.when_saved, self._close) if self.race_setup else self._close
        self._quit(_("Leave"), close)

    def _quit(self, label: str, then: Callable[[], None]) -> None:
        def go() -> None:
            self.save()
            then()

        if self.mode != CONTEST or self.round.over or not self.round.begun:
            go()
            return
        if self.app.planned[-1] is self.round:
            self.pause()  # the question must not lie over a board that can be studied
        self.app.push(Confirm(_("End this round?"), self._cost_of_leaving(), label, go))

    def _cost_of_leaving(self) -> str:
        if not self._uses_tries:
            return _("It will be saved as it stands now.")
        lines = [each.eligibility.cost_of_leaving() for each in self.participants]
        if len(set(lines)) == 1:
            return lines[0]
        names = (each.context.player.name for each in self.participants)
        return "\n".join(f"{name}: {line}" for name, line in zip(names, lines, strict=True))

    # Saving, and the results

    def save(self) -> None:
        """Save the round as it stands, on the worker. A second call does nothing."""
        terms = self.race_setup or RaceSetup()
        ranked = terms.ranked and not self.set_work
        self._saver.save(race=terms.race, final=terms.final, ranked=ranked)

    def show_results(self) -> None:
        """Show the results as soon as the round is on the disk, and never before."""
        self._saver.when_saved(self._open_results)

    def _open_results(self) -> None:
        again = None if self.race_setup or self.daily else self.again
        actions = ResultsActions(again, self._close, self._next())
        arcade, game, reports = self.arcade, self.game, self._saver.reports
        if len(reports) > 1:
            screen: Screen = PairResults(arcade, game, reports, actions)
        else:
            screen = OwnResults(arcade, self.turns[0], game, self.round, reports[0], actions)
        self.app.show(*self._beneath, screen)

    def _next(self) -> ResultsButton | None:
        """The round's suggestion as a button, if the event lets this player take it."""
        suggested, turn = self.round.next_round(), self.turns[0]
        if suggested is None or self.race_setup or self.partner:
            return None
        label, mode, options = suggested
        if mode not in self.arcade.open_modes(self.game) or turn.preferences.is_fixed(mode):
            return None
        if self.set_work and self.mode == PRACTICE:  # the lobby knows what else is set
            return ResultsButton("next", label, self._close, "play")
        name = "again" if mode == self.mode == PRACTICE else "next"
        return ResultsButton(name, label, partial(self._play, mode, options), "play")

    def _close(self) -> None:
        self.app.show(*self._beneath)
