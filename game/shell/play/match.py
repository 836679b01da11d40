"""Runs one round of any game: gives it its context, pauses it, saves it, shows its results."""

import copy
import gc
import random
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from game.engine.scene import Cause
from game.i18n import _
from game.minigames.contract import (
    CONTEST,
    MODE_NAMES,
    PRACTICE,
    Context,
    Game,
    Past,
    Result,
    Round,
)
from game.person import Person
from game.school import model
from game.school.names import alias
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.play.help import Help
from game.shell.play.pause import Pause
from game.shell.results.screen import Results, Verdict
from game.shell.play.word_source import SchoolWords
from game.shell.turn import Turn, category
from game.ui.dialog import Confirm, Message
from game.ui.screen import Screen

OWN_ROUNDS, OTHERS_ROUNDS = 40, 150
INNOCENT_FOCUS_LOSSES = 3  # any more in one round is a way of stopping the clock to think


class Match:
    round: Round

    def __init__(self, arcade: Arcade, turn: Turn, game: Game, mode: str) -> None:
        self.arcade = arcade
        self.app = arcade.app
        self.turn = turn
        self.game = game
        self.mode = mode
        self.options = turn.options(game, mode)
        self._has_try = False
        self._pauses = self._focus_losses = 0
        self._saved = False
        self._verdict: Verdict | None = None
        self._wants_results = False

    @property
    def title(self) -> str:
        return _(self.game.title)

    @property
    def subtitle(self) -> str:
        return joined(_(MODE_NAMES[self.mode]), self.game.describe_options(self.options))

    @property
    def ranked(self) -> bool:
        return self.mode == CONTEST and self._has_try and self._pauses < 2

    def begin(self) -> None:
        self.turn.choose_mode(self.game, self.mode)
        if not self.turn.is_fixed(self.mode):
            self.turn.choose(self.game, self.options)
        if self.game.help_first and self.turn.first_time(self.game):
            self.app.push(Help(self.game, self.mode, then=self._prepare))
        else:
            self._prepare()

    def again(self) -> None:
        Match(self.arcade, self.turn, self.game, self.mode).begin()

    def _prepare(self) -> None:
        gc.collect()  # or the boards and dictionaries of round after round would pile up
        # Behind any save that is still queued, so that the try it used has been counted.
        words, seed = SchoolWords(self.arcade.school), self.arcade.rng.random()
        asked_from = self.app.planned[-1]
        assert isinstance(asked_from, Screen)
        asked_from.in_background(
            partial(self._context, words, seed), partial(self._open, words), wait=True
        )

    def _context(self, words: SchoolWords, seed: float) -> Context:
        school, player, game = self.arcade.school, self.turn.player, self.game.id
        rounds, key = school.rounds, category(self.options)
        self._has_try = rounds.tries_left(player.id, game) != 0
        me = self.arcade.person(player)
        own = [_past(me, r) for r in rounds.recent(game, player=player.id, limit=OWN_ROUNDS)]
        others = []
        if self.mode == CONTEST:
            for stored in rounds.recent(game, mode=CONTEST, category=key, limit=OTHERS_ROUNDS):
                if stored.player != player.id and (other := school.players.get(stored.player)):
                    others.append(_past(self._disguised(other), stored))
        return Context(
            me, self.mode, self.options, random.Random(seed), words, player.time_percent,
            own, others, rounds.best(player.id, game, self.mode, key),
            copy.deepcopy(school.settings.get(f"memory:{game}", {})),
        )  # fmt: skip

    def _disguised(self, player: model.Player) -> Person:
        """A rival's name and face say nothing of who it was."""
        mask = f"rival {player.id}"
        portrait = random.Random(mask).randrange(model.PORTRAITS)
        return Person(
            alias(mask, numbered=False), portrait, player.flag or self.arcade.event.flag or "un"
        )

    def _open(self, words: SchoolWords, context: Context) -> None:
        self.round = self.game.start(context)
        self.round.host = self
        self.turn.abandon_round = self.save
        self._keep_memory()
        self.app.show(self.app.planned[0], self.round)
        for problem in words.problems:
            self.app.push(Message(_("For the teacher"), problem))

    def _keep_memory(self) -> None:
        if memory := self.round.context.memory:
            self.arcade.save_setting(f"memory:{self.game.id}", copy.deepcopy(memory))

    def pause(self, cause: Cause = "choice") -> None:
        if self._in_play():
            self._focus_losses += cause == "focus"
            on_purpose = cause == "focus" and self._focus_losses > INNOCENT_FOCUS_LOSSES
            self._pauses += cause == "choice" or on_purpose
        self.app.push(Pause(self))

    def pause_warning(self) -> str:
        if self.mode != CONTEST or not self._has_try or not self._in_play() or not self._pauses:
            return ""
        if self.ranked:
            return _("If you pause again, this round will not count for the ranking.")
        return _("That was a second pause, so this round does not count for the ranking.")

    def help(self) -> None:
        self.pause()
        if not self.pause_warning():
            self.app.push(Help(self.game, self.mode))

    def restart(self) -> None:
        if not self.turn.is_up:
            self._quit(_("Restart"), self.again)

    def leave(self) -> None:
        self._quit(_("Leave"), lambda: self.app.show(self.app.planned[0]))

    def _quit(self, label: str, then: Callable[[], None]) -> None:
        def go() -> None:
            self.save()
            then()

        if self.mode != CONTEST or not self._in_play():
            go()
            return
        if self.app.planned[-1] is self.round:
            self.pause()  # the question stops the clock, so it hides the game too
        text = _("It will be saved as it stands now.")
        self.app.push(Confirm(_("End this round?"), text, label, go))

    def _in_play(self) -> bool:
        return self.round.begun and not self.round.over

    def save(self) -> None:
        if self._saved or not (self.round.begun or self.round.over):
            return
        self._saved = True
        result = self.round.result()
        if not self.round.over:
            result = replace(result, outcome="left")
        if self.mode == CONTEST and self._has_try and not self.ranked:
            # Or pausing twice would be a free way out of a round that is going badly.
            result = replace(result, detail={**result.detail, "forfeited": True})
        play = model.Play(
            self.game.id, self.mode, category(self.options), self.options, result.outcome,
            result.score, self.round.elapsed_ms, self.ranked, result.detail,
        )  # fmt: skip
        self._keep_memory()
        self.app.worker.submit(lambda: self._store(play), self._stored)

    def _store(self, play: model.Play) -> Verdict:
        school, player = self.arcade.school, self.turn.player
        stored = school.rounds.save(player.id, play)
        place = None
        if stored.status == "counted":
            table = school.rankings.table(
                play.game, play.category, event_id=stored.event, classes=self._peers()
            )
            place = next((row.place for row in table if row.player.id == player.id), None)
        best = self.round.context.best
        return Verdict(
            won=play.outcome == "won",
            place=place,
            record=self.mode != PRACTICE and best is not None and play.score < best,
            unranked=self.mode == CONTEST and stored.status != "counted",
        )

    def _peers(self) -> Collection[str] | None:
        """The classes that the player is ranked among, or None for everyone."""
        if self.turn.division:
            return self.turn.division.classes
        placed = {name for division in self.arcade.event.divisions for name in division.classes}
        return {"", *self.arcade.school.players.classes()} - placed if placed else None

    def _stored(self, verdict: Verdict) -> None:
        self._verdict = verdict
        if self._wants_results:
            self.show_results()

    def show_results(self) -> None:
        """As soon as the round is on the disk, and never before."""
        self._wants_results = True
        if self._verdict and self.round in self.app.planned:
            self.app.show(self.app.planned[0], Results(self, self._verdict))


def _past(person: Person, stored: model.StoredRound) -> Past:
    play = stored.play
    return Past(person, play.mode, play.options, Result(play.outcome, play.score, play.detail))
