"""The rankings one after another, large enough for the back of a hall."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.input import ARROWS, Input, Key, Pointer, Text
from game.i18n import _
from game.shell.arcade import Arcade
from game.shell.hall.podium import RankTable, how_many_to_show, make_table, paint_table
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, bar
from game.ui.theme import MUTED, PARTY
from game.ui.widgets import Widget

PAGE_MS = 9000


class ClassRow(NamedTuple):
    place: int
    name: str
    percentile: float


class Projector(Page):
    """With `once` it is an idle kiosk's show: it ends by itself, or at any key or touch."""

    patience_s = math.inf

    def __init__(self, arcade: Arcade, *, once: bool = False) -> None:
        super().__init__("back")
        self.arcade = arcade
        self.once = once
        self.pages: list[RankTable | list[ClassRow]] | None = None
        self.covers = ""
        self.page = 0
        self._page_since = 0.0

    def shown(self) -> None:
        self.in_background(self._read, self._loaded)

    def _read(self) -> tuple[list[RankTable | list[ClassRow]], str]:
        arcade, rankings, event = self.arcade, self.arcade.school.rankings, self.arcade.event
        pages: list[RankTable | list[ClassRow]] = [
            make_table(arcade, prize.game, prize.options, prize.division, prize.standings)
            for prize in rankings.prizes(event)
        ]
        classes = [ClassRow(c.place, c.school_class, c.percentile) for c in rankings.classes(event)]
        if len(classes) > 1:
            pages.append(classes[: how_many_to_show([row.place for row in classes])])
        return pages, ", ".join(pc.name for pc in rankings.pcs(event.id))

    def _loaded(self, found: tuple[list[RankTable | list[ClassRow]], str]) -> None:
        self.pages, self.covers = found
        if self.once and not self.pages:
            self.close()

    def step(self) -> None:
        if self.pages and self.age - self._page_since >= PAGE_MS:
            if self.once and self.page == len(self.pages) - 1:
                self.app.idle_ms = 0
                self.close()
            else:
                self._turn(1)

    def _turn(self, step: int) -> None:
        self.page = (self.page + step) % len(self.pages or [None])
        self._page_since, self.stale = self.age, True

    def react(self, event: Input) -> bool:
        if self.once:
            released = isinstance(event, Pointer) and event.action == "release"
            if released or isinstance(event, Key | Text):
                self.close()
            return True
        if isinstance(event, Key) and event.code in ARROWS:
            self._turn(sum(ARROWS[event.code]))
            return True
        return False

    def widgets(self) -> Iterator[Widget]:
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        if self.pages is None:
            return
        area = self.area
        title, subtitle = area.inset(80, 0).top(66), area.inset(80, 0).trim(top=66).top(46)
        if not self.pages:
            canvas.text(_("Rankings"), title, 56)
            canvas.note(_("No Contest rounds have been played yet."), self.body, 40)
            return
        page, room = self.pages[self.page], area.trim(top=126, bottom=50)
        if isinstance(page, RankTable):
            canvas.text(page.title, title, 56)
            canvas.text(page.category, subtitle, 36, MUTED)
            paint_table(canvas, room, page)
        else:
            canvas.text(_("Class standings"), title, 56)
            canvas.text(_("Mean percentile of those who played"), subtitle, 32, MUTED)
            _paint_classes(canvas, room, page)
        covers = _("Results from: {pcs}", pcs=self.covers)
        foot = joined(f"{self.page + 1} / {len(self.pages)}", covers)
        canvas.text(foot, area.bottom(34), 26, MUTED, heavy=False, may_cut=True)


def _paint_classes(canvas: Canvas, box: Box, rows: list[ClassRow]) -> None:
    for row, place in zip(rows, box.rows(max(4, len(rows)), 12), strict=False):
        canvas.sticker(place, radius=18, shadow=0)
        size = min(52, place.h * 0.62)
        rank, name, track, value = place.inset(20, 0).columns((1, 4, 8, 1.4), 16)
        canvas.text(str(row.place), rank, size)
        canvas.text(row.name or _("No class"), name, size, align="left", may_cut=True)
        bar(canvas, track.centred(h=size * 0.7), row.percentile / 100, PARTY[row.place % 5])
        canvas.text(str(round(row.percentile)), value, size, align="right")
