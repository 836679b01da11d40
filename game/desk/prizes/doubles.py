"""Pupils who played more often than allowed: their rounds side by side, and which one counts."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

from game.desk.common.controls import line
from game.desk.common.finder import group_of
from game.desk.common.page import DeskPage
from game.desk.pupils.players import PlayerPage
from game.i18n import _
from game.school.model import StoredRound
from game.school.prizes.doubles import Double
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, WHITE
from game.ui.widgets import Button, Widget

MOST_LISTED = 120  # the undecided come first, so the others follow as these are settled


class DoubleTry(NamedTuple):
    double: Double
    sways_a_podium: bool


def _read_cases(school: School) -> tuple[list[DoubleTry], int]:
    """Those that could change a podium come first. Also how many there are in all."""
    event, rankings = school.events.current(), school.rankings
    cases = {(d.player.id, d.game): DoubleTry(d, True) for d in rankings.podium_doubles(event)}
    for double in rankings.doubles(event.id, limit=MOST_LISTED):
        cases.setdefault((double.player.id, double.game), DoubleTry(double, False))
    return list(cases.values()), rankings.count_doubles(event.id).total


class DoubleTries(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        self.total: int | None = None
        self._places: dict[tuple[str, str], int] = {}  # a row stays put once it is decided

    def reload(self) -> None:
        self.in_background(partial(_read_cases, self.school), lambda found: self._loaded(*found))

    def _loaded(self, cases: list[DoubleTry], total: int) -> None:
        def place(case: DoubleTry) -> int:
            key = case.double.player.id, case.double.game
            return self._places.setdefault(key, len(self._places))

        self.pager.items, self.total = sorted(cases, key=place), total

    def widgets(self) -> Iterator[Widget]:
        for (double, sways), row in self.cells(self.body.trim(top=124, bottom=4), 1, 70):
            who, *halves = row.columns((5, 6, 6), 18)
            player = double.player
            yield line(
                f"player:{player.id}:{double.game}", player.name, who,
                self.opens(partial(PlayerPage, player=player)), portrait=player.face,
                note=_("Could change a podium") if sways else group_of(player),
                mark="warning" if sways else "check" if double.decided else "", may_cut=True,
            )  # fmt: skip
            pair = [*double.counted[:1], *double.set_aside[:1]]
            pair.sort(key=lambda played: (played.played_at, played.sequence, played.id))
            for played, box in zip(pair, halves, strict=False):
                yield self._round_button(played, box, counts=played in double.counted)
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def _round_button(self, played: StoredRound, box: Box, *, counts: bool) -> Button:
        play = played.play
        game, _category, score = self.arcade.describe(play.game, play.options, play.score)
        when = f"{datetime.fromisoformat(played.played_at):%H:%M}"
        return line(
            f"round:{played.id}", score, box,
            partial(self.store, partial(self.school.rounds.prefer, played.id)),
            icon="check-circle" if counts else "circle", colour=CREAM if counts else WHITE,
            note=joined(when, self.school.pcs.name_of(played.pc), game), may_cut=True,
        )  # fmt: skip

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Double tries"))
        self.pager.paint(canvas, self.corner.right(240))
        card = self.body.top(102)
        canvas.sticker(card, CREAM, shadow=0)
        canvas.icon("info", card.left(84).centre, 40)
        text = _(
            "The round that was played first counts, and has a tick. "
            "Press the other to count it instead, or the ticked one to settle it."
        )
        if self.total and self.total > len(self.pager.items):
            text += " " + _("Showing {n} of {all}.", n=len(self.pager.items), all=self.total)
        canvas.text(text, card.trim(10, 10, 80, 24), 22, align="left", heavy=False)
        if self.total == 0:
            canvas.note(_("Nobody has played more often than allowed."), self.body, 26)
