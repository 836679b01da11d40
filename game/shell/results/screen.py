"""The screen after any round: how it went, the game's own panel, and what to do next."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from game.engine.input import Input, Key, Text
from game.i18n import _
from game.minigames.contract import CONTEST
from game.shell.hall.rankings import RankingsPage
from game.shell.history import HistoryPage
from game.shell.turn import category
from game.ui import motion
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import LILAC, STONE, SUN, WHITE, Colour
from game.ui.widgets import Action, Button, Widget

if TYPE_CHECKING:
    from game.shell.play.match import Match

# A child who is still hammering Enter must not skip their results.
DEAF_MS = 500


class Verdict(NamedTuple):
    won: bool
    place: int | None
    record: bool
    unranked: bool  # a Contest round that does not count


class Results(Screen):
    def __init__(self, match: "Match", verdict: Verdict) -> None:
        super().__init__()
        self.match = match
        self.verdict = verdict
        self.summary = match.round.summary()
        rounds, turn = match.arcade.school.rounds, match.turn
        self.out_of_tries = (
            match.mode == CONTEST and rounds.tries_left(turn.player.id, match.game.id) == 0
        )
        self.party = verdict.won or verdict.record

    def shown(self) -> None:
        if not self.focus:
            self.focus = self._ways()[0][0]
            self.app.sound.play("win" if self.party else "lose")
            self.animate(motion.CONFETTI_MS if self.party and not self.app.calm else 0)

    def _ways(self) -> list[tuple[str, str, Action]]:
        """The buttons, the main one first."""
        match, arcade, push = self.match, self.match.arcade, self.app.push
        finish = ("finish", _("Finish"), arcade.sign_out)
        if match.turn.is_up:
            return [finish]
        ways: list[tuple[str, str, Action]] = [("again", _("Play again"), match.again)]
        if match.mode == CONTEST:
            board = (match.game.id, category(match.options))
            ways.append(("rankings", _("Rankings"), lambda: push(RankingsPage(arcade, *board))))
        elif match.game.word_history:
            ways.append(("history", _("History"), lambda: push(HistoryPage(arcade))))
        ways.append(("lobby", _("Other games"), self.back))
        return [finish, *ways] if self.out_of_tries else [*ways, finish]

    def widgets(self) -> Iterator[Widget]:
        ways = self._ways()
        row = self.area.bottom(70).centred(min(self.area.w - 40, 320 * len(ways)))
        for (name, label, action), box in zip(ways, row.columns(len(ways), 26), strict=True):
            yield Button(name, label, box, action, colour=SUN if name == ways[0][0] else WHITE)

    def step(self) -> None:
        if self.match.turn.is_up and self.focus != "finish":
            self.focus, self.stale = "finish", True

    def react(self, event: Input) -> bool:
        return self.age < DEAF_MS and isinstance(event, Key | Text)

    def paint(self, canvas: Canvas) -> None:
        area, summary, verdict = self.area, self.summary, self.verdict
        if self.party and not self.app.calm:  # behind the cards, so that they stay readable
            motion.confetti(canvas, self.view.whole, self.age)
        canvas.text(summary.headline, area.inset(250, 0).top(74), 60, may_cut=True)
        canvas.note(summary.note, area.trim(top=82).top(34), 24)
        left, right = area.top(66).left(236), area.top(66).right(236)
        if verdict.place:
            _chip(canvas, left, "trophy", _("No. {n} in the ranking", n=verdict.place), SUN)
        elif verdict.unranked:
            _chip(canvas, left, "info", _("Not ranked"), STONE)
        if verdict.record:
            _chip(canvas, right, "star", _("Personal best!"), LILAC)
        figures = area.trim(top=130).top(112).columns(len(summary.figures), 22)
        for number, ((value, label), box) in enumerate(zip(summary.figures, figures, strict=True)):
            canvas.sticker(box, WHITE if number else self.match.game.colour)
            canvas.text(value, box.inset(14, 10).top(62), 52)
            canvas.text(label, box.inset(10, 10).bottom(30), 21, heavy=False)
        self.match.round.paint_results(canvas, area.trim(top=266, bottom=98))


def _chip(canvas: Canvas, box: Box, icon: str, text: str, fill: Colour) -> None:
    canvas.sticker(box, fill, radius=33, shadow=0)
    canvas.icon(icon, box.left(72).centre, 34)
    canvas.text(text, box.trim(6, 6, 58, 16), 22)
