"""The base of the results screens: their buttons, their sound, and ignoring stray presses."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from game.engine.input import Input
from game.i18n import _
from game.minigames.contract import CONTEST, Game
from game.shell.album.page import Album
from game.shell.arcade import Arcade
from game.shell.play.report import RoundReport
from game.ui import motion
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import LILAC, STONE, SUN, WHITE, Colour
from game.ui.widgets import Action, Button, Widget

# Nobody has read anything yet, so whatever is pressed this soon was meant for the round.
IGNORE_INPUT_MS = 500


class ResultsButton(NamedTuple):
    name: str
    label: str
    action: Action
    icon: str


class ResultsActions(NamedTuple):
    again: Action | None  # None in a live race, a final or a daily challenge: only Carry on
    leave: Action
    suggested: ResultsButton | None = None  # shown first, replacing a button of the same name


class Chip(NamedTuple):
    icon: str
    text: str
    fill: Colour


class Results(Screen):
    """A subclass gives `paint_results`, and may add buttons with `extra_choices`."""

    ignores_hammered_keys = True

    def __init__(
        self,
        arcade: Arcade,
        game: Game,
        reports: Sequence[RoundReport],
        actions: ResultsActions,
        *,
        celebrates: bool,
    ) -> None:
        super().__init__(slides_in=not celebrates)  # confetti is entrance enough
        self.celebrates = celebrates
        self.arcade = arcade
        self.game = game
        self.reports = reports
        self.actions = actions
        self._turn_was_up = False

    def extra_choices(self) -> list[ResultsButton]:
        return []

    def before_leaving(self, then: Action) -> None:
        """Called for any way off this screen. It must call `then`, now or later."""
        then()

    def paint_results(self, canvas: Canvas, room: Box) -> None:
        raise NotImplementedError

    def shown(self) -> None:
        if not self.focus:
            self.focus = self.choices()[0].name
            self.app.sound.play("win" if self.celebrates else "lose")
            self.animate(
                motion.CONFETTI_MS if self.celebrates and not self.app.reduced_motion else 0
            )

    @property
    def _turn_is_up(self) -> bool:
        return bool(self.actions.again and self.arcade.turn and self.arcade.turn.is_up)

    def choices(self) -> list[ResultsButton]:
        """The buttons, the main one first."""
        finish = ResultsButton("finish", _("Finish"), self.arcade.sign_out, "sign-out")
        if self.actions.again is None:
            carry_on = ResultsButton(
                "continue", _("Carry on"), self.actions.leave, "arrow-fat-right"
            )
            return [self._leaving(carry_on), *self.extra_choices()]
        if self._turn_is_up:
            return [finish]
        rounds = [
            ResultsButton("again", self._again_label(), self.actions.again, "arrow-clockwise")
        ]
        if first := self.actions.suggested:
            rounds = [first, *(each for each in rounds if each.name != first.name)]
        lobby = ResultsButton("lobby", _("Other games"), self.actions.leave, "house")
        choices = [*map(self._leaving, rounds), *self.extra_choices(), self._leaving(lobby)]
        finish = self._leaving(finish)
        spent = all(v.play.mode == CONTEST and v.eligibility.tries_left == 0 for v in self.reports)
        return [finish, *choices] if spent else [*choices, finish]

    def _leaving(self, button: ResultsButton) -> ResultsButton:
        return button._replace(action=partial(self.before_leaving, button.action))

    def _again_label(self) -> str:
        if self.reports[0].play.mode != CONTEST:
            return _("Play again")
        if not any(each.eligibility.counts for each in self.reports):
            return _("Again, for fun")
        limited = any(each.eligibility.tries_left for each in self.reports)
        return _("Next ranked try") if limited else _("Play again")

    def widgets(self) -> Iterator[Widget]:
        choices = self.choices()
        row = self.area.bottom(70).centred(min(self.area.w, 320 * len(choices)))
        for choice, box in zip(choices, row.columns(len(choices), 20), strict=True):
            colour = SUN if choice is choices[0] else WHITE
            yield Button(
                choice.name, choice.label, box, choice.action, icon=choice.icon, colour=colour
            )

    def open_album(self, report: RoundReport) -> None:
        new = [sticker.id for sticker in report.new_stickers]
        games = list(self.arcade.games.values())
        self.app.push(Album(self.arcade.school, games, report.player, new))

    def back(self) -> None:
        self.before_leaving(self.actions.leave)

    def step(self) -> None:
        if self._turn_is_up and not self._turn_was_up:
            self.focus, self.stale, self._turn_was_up = "finish", True, True

    def react(self, event: Input) -> bool:
        return self.age < IGNORE_INPUT_MS

    def paint(self, canvas: Canvas) -> None:
        self.paint_results(canvas, self.area.trim(bottom=98))

    def paint_over(self, canvas: Canvas) -> None:
        if self.celebrates and not self.app.reduced_motion:
            motion.confetti(canvas, self.view.whole, self.age)


def ranking_chip(report: RoundReport) -> Chip | None:
    if report.place:
        return Chip("trophy", _("No. {n} in the ranking", n=report.place), SUN)
    return Chip("info", _("Not ranked"), STONE) if report.unranked else None


def record_chip(report: RoundReport) -> Chip | None:
    return Chip("star", _("Personal best!"), LILAC) if report.record else None


def paint_chip(canvas: Canvas, box: Box, chip: Chip | None) -> None:
    if chip:
        canvas.sticker(box, chip.fill, radius=box.h / 2, shadow=0)
        canvas.icon(chip.icon, box.left(66).centre, 32)
        canvas.text(chip.text, box.trim(5, 5, 54, 16), 22)


def paint_chips(canvas: Canvas, row: Box, report: RoundReport) -> None:
    chips = [chip for chip in (ranking_chip(report), record_chip(report)) if chip]
    boxes = row.centred(min(row.w, 300 * len(chips))).columns(len(chips), 10)
    for chip, box in zip(chips, boxes, strict=True):
        paint_chip(canvas, box, chip)
