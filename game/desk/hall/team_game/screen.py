"""The team game on the projector: its buttons, a clicker's keys, and what they do."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.decks.deck import Deck
from game.decks.question import AnswerForm, Question
from game.desk.hall.team_game import view
from game.desk.hall.team_game.clicker import FORWARD, TICK, UNDO, TeamPause
from game.desk.hall.team_game.rules import TEAM_COUNTS, TeamGame, TeamStep, seconds_for
from game.desk.pcs.status import main_link
from game.engine.input import ENTER, ESCAPE, Input, Key, Text
from game.i18n import _, plural
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.room.alone import PollsTheRoom
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import CONFETTI_MS, confetti
from game.ui.parts import heading
from game.ui.screen import Screen
from game.ui.teams import TeamTrack, make_teams
from game.ui.theme import SUN, WHITE
from game.ui.widgets import Action, Button, Widget, next_in_order

if TYPE_CHECKING:
    from game.desk.hall.team_game.votes import SeatVotes
    from game.link.view import Poll

ROLL_EVERY_MS = 500
LOOK_MS = 4000  # at a spelling, before it is covered
UNREAD_MS = 1500  # until then, one press too many must not give the answer away
LONG_QUESTION = 280  # characters, with its options. The track makes way for it.


def _seats_of(arcade: Arcade) -> "SeatVotes | None":
    link = main_link(arcade)
    if link is None or not link.view.can_race:
        return None
    from game.desk.hall.team_game.votes import SeatVotes

    return SeatVotes(arcade, link)


class TeamGameScreen(Screen, PollsTheRoom):
    """Every button has a key of its own, so none takes the focus. That shows a clicker's place."""

    idle_timeout_s = math.inf

    def __init__(self, arcade: Arcade, deck: Deck) -> None:
        super().__init__()
        self.arcade = arcade
        self.painter = arcade.deck_game
        self.game = TeamGame(deck, arcade.rng.getrandbits(48))
        self.track = TeamTrack(self, ())
        self.question: Question | None = None
        self._since = 0.0  # the age at which the step on show began
        self._second = 0  # of that step
        self._seen: object = None
        self.seats = _seats_of(arcade)
        self._next_roll = 0.0

    @property
    def poll(self) -> "Poll | None":
        return self.seats.poll(self.game) if self.seats else None

    @property
    def step_ms(self) -> float:
        return self.age - self._since

    @property
    def seconds_left(self) -> int:
        return max(0, seconds_for(self.question) - self._second) if self.question else 0

    def shown(self) -> None:
        self._follow()

    def step(self) -> None:
        if self.seats and self.age >= self._next_roll:
            self._next_roll = self.age + ROLL_EVERY_MS
            self._follow()
        if self.game.now.step is TeamStep.ASKING and self.seconds_left:
            second = int(self.step_ms // 1000)
            if second != self._second:
                self._second, self.stale = second, True
                if self.seconds_left <= 3:
                    self.app.sound.play("tick" if self.seconds_left else "go")

    def _play(self, move: Action) -> None:
        before = sum(self.game.scores)
        move()
        if sum(self.game.scores) > before:
            self.app.sound.play("right")
        self._follow()

    def _follow(self) -> None:
        """Bring the question, the track and the focus up to date with the game."""
        game, step = self.game, self.game.now.step
        if (step, game.number) != self._seen:
            self._seen, self._since, self._second, self.focus = (step, game.number), self.age, 0, ""
            self.question = game.deck.seeded(game.key, game.seed) if game.key else None
            if step is TeamStep.OVER:
                self.app.sound.play("win")
                self.animate(0 if self.app.reduced_motion else CONFETTI_MS + 100)
        if step is TeamStep.REVEALED:
            self.focus = f"team:{game.now.cursor + 1}"
        if self.seats:
            self.stale |= self.seats.call_the_roll(game.teams)
        teams = make_teams([""] * game.teams, self.seats.faces() if self.seats else view.MASCOTS)
        if len(teams) != len(self.track.teams):
            self.track = TeamTrack(self, teams)
        self.track.teams = teams
        self.track.move(game.scores, len(game.keys))

    def _advance(self) -> None:
        if self.game.now.step is TeamStep.ASKING:
            self.game.reveal(self.seats.teams_that_had_it(self.game) if self.seats else ())
        else:
            self.game.go_on()

    def _again(self) -> None:
        self.game = TeamGame(self.game.deck, self.arcade.rng.getrandbits(48), self.game.teams)

    def react(self, event: Input) -> bool:
        if not isinstance(event, Key | Text) or event == ESCAPE:
            return False
        if not event.held and (move := self._move_for(event)):
            self._play(move)
        return True

    def _move_for(self, event: Key | Text) -> Action | None:
        game, step = self.game, self.game.now.step
        enters, digit = event in (ENTER, Text(" ")), isinstance(event, Text) and event.digit
        if event in UNDO:
            return game.undo
        if step is TeamStep.READY:
            if digit or event in TICK:
                following = TEAM_COUNTS[(TEAM_COUNTS.index(game.teams) + 1) % len(TEAM_COUNTS)]
                return partial(game.choose_teams, int(digit or following))
        elif step is TeamStep.REVEALED:
            if digit or event in TICK:
                return partial(game.tick, int(digit) - 1 if digit else game.now.cursor)
            if event in FORWARD:
                return game.walk
        elif event.again and self.step_ms < UNREAD_MS:
            return None
        elif step is TeamStep.OVER and event in FORWARD:
            self.focus = next_in_order(["again", "done"], self.focus, 1)
            return None
        elif step is TeamStep.OVER and (enters or event in TICK):
            return {"again": self._again, "done": self.close}.get(self.focus)
        return self._advance if enters or event in FORWARD else None

    def back(self) -> None:
        """A clicker sends Esc by itself, so that only pauses."""
        if self.game.key:
            end = partial(self._play, self.game.end)
            self.app.push(TeamPause(self.arcade, _("End the game"), end))
        else:
            self.app.push(TeamPause(self.arcade, _("Leave"), self.close))

    def clicked(self, name: str) -> None:
        """The focus stays where the clicker is."""

    @property
    def _foot(self) -> Box:
        return self.area.bottom(max(180, self.area.h * 0.26))

    @property
    def _stage(self) -> Box:
        return self.area.trim(top=80, bottom=self._foot.h + 20)

    @property
    def _panel(self) -> Box:
        """Where the teacher ticks the teams."""
        return self._foot.right(500)

    def widgets(self) -> Iterator[Widget]:
        return (replace(button, focusable=False) for button in self._buttons())

    def _buttons(self) -> Iterator[Button]:
        game, step, top = self.game, self.game.now.step, self.area.top(60)

        def button(name: str, label: str, box: Box, move: Action) -> Button:
            return Button(name, label, box, partial(self._play, move))

        if game.key:
            yield Button("pause", "", top.left(60), self.back, icon="pause")
        else:
            yield Button("back", "", top.left(60), self.close, icon="caret-left")
        if game.can_undo:
            undo = button("undo", _("Undo"), top.trim(right=316).right(190), game.undo)
            yield replace(undo, icon="arrow-u-up-left", size=23)
        if step is TeamStep.OVER:
            again, done = self._stage.inset(24).bottom(66).centred(620).columns(2, 20)
            yield button("again", _("Play again"), again, self._again)
            yield Button("done", _("Done"), done, self.close, colour=SUN)
            return
        label = {TeamStep.READY: _("Start"), TeamStep.ASKING: _("Show the answer")}.get(step)
        label = label or (_("Next one") if game.number < len(game.keys) else _("Who won?"))
        yield replace(button("next", label, top.right(300), self._advance), colour=SUN)
        if step is TeamStep.READY:
            places = self._stage.inset(24, 30).top(90).centred(860).columns(3, 20)
            for count, place in zip(TEAM_COUNTS, places, strict=True):
                label = plural("{n} team", "{n} teams", count)
                choice = button(f"teams:{count}", label, place, partial(game.choose_teams, count))
                yield replace(choice, size=36, chosen=count == game.teams)
        elif step is TeamStep.REVEALED:
            places = self._panel.trim(top=42).grid(2, math.ceil(game.teams / 2), 18)
            for n, (team, place) in enumerate(zip(self.track.teams, places, strict=False)):
                had_it = n in game.now.ticks[-1]
                tick = button(f"team:{n + 1}", "", place, partial(game.tick, n))
                face = partial(view.paint_team, team, n + 1)
                yield replace(
                    tick, face=face, chosen=had_it, colour=team.colour if had_it else WHITE
                )

    def paint(self, canvas: Canvas) -> None:
        game, step, question = self.game, self.game.now.step, self.question
        stage, foot = self._stage, self._foot
        heading(canvas, self.area.trim(right=610), game.deck.name, self._subtitle())
        if question and step is TeamStep.ASKING:
            clock = self.area.top(60).trim(right=526).right(68).centred(h=68)
            view.paint_clock(canvas, clock, self.seconds_left, seconds_for(question))
            if question.form is AnswerForm.SPELLING and self._second * 1000 >= LOOK_MS:
                view.paint_covered(canvas, stage)
            elif len("".join((question.prompt, *question.options))) > LONG_QUESTION:
                canvas.part(self.painter.paint_question, self.area.trim(top=80), question)
                return
            else:
                canvas.part(self.painter.paint_question, stage, question)
        elif question:
            if self.seats and (chosen := self.seats.chosen(game, question)):
                view.paint_chosen(canvas, stage.bottom(52), chosen)
                stage = stage.trim(bottom=68)
            canvas.part(self.painter.paint_question, stage, question, told=True)
            canvas.text(_("Which teams had it?"), self._panel.top(34), 26)
            foot = foot.trim(right=self._panel.w + 24)
        elif step is TeamStep.READY:
            seated = len(self.seats.present) if self.seats else None
            view.paint_how(canvas, stage, len(game.keys), seated)
        else:
            view.paint_winners(canvas, stage, self.track.teams, game.winners)
        self.track.paint(canvas, foot)

    def _subtitle(self) -> str:
        game, seats = self.game, self.seats
        if not game.key:
            return _("Team game")
        about = _("Question {n} of {total}", n=game.number, total=len(game.keys))
        if not (seats and seats.present):
            return about
        votes = len(seats.votes(game))
        everyone = max(votes, len(seats.present))
        return joined(about, _("Answers: {n} of {total}", n=votes, total=everyone))

    def paint_over(self, canvas: Canvas) -> None:
        if (
            self.game.now.step is TeamStep.OVER
            and self is self.app.top
            and not self.app.reduced_motion
        ):
            confetti(canvas, self.view.whole, self.step_ms)
