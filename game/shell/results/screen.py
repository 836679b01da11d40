"""The base of the results screens: their buttons, their sound, and ignoring stray presses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine.input import Input
from game.i18n import _
from game.minigames.contract import CONTEST, Game
from game.shell.album.page import Album
from game.shell.album.stickers import AnySticker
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


class ResultsActions(NamedTuple):
    again: Action | None  # None in a live race or a final, which has only Carry on
    leave: Action
    suggested: ResultsButton | None = None  # it comes first, and takes the place of its namesake


class Chip(NamedTuple):
    icon: str
    text: str
    fill: Colour


class Results(Screen):
    """A subclass gives `paint_results`, and may add buttons with `extra_choices`."""

    ignores_hammered_keys = True

    def __init__(
        self, arcade: Arcade, game: Game, reports: Sequence[RoundReport], actions: ResultsActions
    ) -> None:
        self.celebrates = any(each.won or each.record or each.new_stickers for each in reports)
        super().__init__(slides_in=not self.celebrates)  # confetti is entrance enough
        self.arcade = arcade
        self.game = game
        self.reports = reports
        self.actions = actions
        self._turn_was_up = False

    def extra_choices(self) -> list[ResultsButton]:
        return []

    def paint_results(self, canvas: Canvas, room: Box) -> None:
        raise NotImplementedError

    def shown(self) -> None:
        if not self.focus:
            self.focus = self.choices()[0].name
            self.app.sound.play(self._sound())
            self.animate(
                motion.CONFETTI_MS if self.celebrates and not self.app.reduced_motion else 0
            )

    def _sound(self) -> str:
        if any(each.won or each.record for each in self.reports):
            return "win"
        return "sticker" if self.celebrates else "lose"

    @property
    def _turn_is_up(self) -> bool:
        return bool(self.actions.again and self.arcade.turn and self.arcade.turn.is_up)

    def choices(self) -> list[ResultsButton]:
        """The buttons, the main one first."""
        finish = ResultsButton("finish", _("Finish"), self.arcade.sign_out)
        if self.actions.again is None:
            return [ResultsButton("continue", _("Carry on"), self.back)]
        if self._turn_is_up:
            return [finish]
        choices = [
            ResultsButton("again", self._again_label(), self.actions.again),
            *self.extra_choices(),
            ResultsButton("lobby", _("Other games"), self.back),
        ]
        if first := self.actions.suggested:
            choices = [first, *(each for each in choices if each.name != first.name)]
        spent = all(v.play.mode == CONTEST and v.eligibility.tries_left == 0 for v in self.reports)
        return [finish, *choices] if spent else [*choices, finish]

    def _again_label(self) -> str:
        if self.reports[0].play.mode != CONTEST:
            return _("Play again")
        if not any(each.eligibility.counts for each in self.reports):
            return _("Again, for fun")
        limited = any(each.eligibility.tries_left for each in self.reports)
        return _("Next ranked try") if limited else _("Play again")

    def widgets(self) -> Iterator[Widget]:
        choices = self.choices()
        row = self.area.bottom(70).centred(min(self.area.w - 40, 320 * len(choices)))
        for choice, box in zip(choices, row.columns(len(choices), 26), strict=True):
            colour = SUN if choice is choices[0] else WHITE
            yield Button(choice.name, choice.label, box, choice.action, colour=colour)

    def open_album(self, report: RoundReport) -> None:
        new = [sticker.id for sticker in report.new_stickers]
        games = list(self.arcade.games.values())
        self.app.push(Album(self.arcade.school, games, report.player, new))

    def back(self) -> None:
        self.actions.leave()

    def step(self) -> None:
        if self._turn_is_up and not self._turn_was_up:
            self.focus, self.stale, self._turn_was_up = "finish", True, True

    def react(self, event: Input) -> bool:
        return self.age < IGNORE_INPUT_MS

    def paint(self, canvas: Canvas) -> None:
        if (
            self.celebrates and not self.app.reduced_motion
        ):  # behind the cards, so that they stay readable
            motion.confetti(canvas, self.view.whole, self.age)
        self.paint_results(canvas, self.area.trim(bottom=98))


def ranking_chip(report: RoundReport) -> Chip | None:
    if report.place:
        return Chip("trophy", _("No. {n} in the ranking", n=report.place), SUN)
    return Chip("info", _("Not ranked"), STONE) if report.unranked else None


def record_chip(report: RoundReport) -> Chip | None:
    return Chip("star", _("Personal best!"), LILAC) if report.record else None


def how_it_was_won(sticker: AnySticker) -> str:
    """Describe an earned sticker. Without "Done:", the album's words would read as an order."""
    return _("Done: {how}", how=_(sticker.how))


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
