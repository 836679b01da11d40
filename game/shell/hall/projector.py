"""The rankings one after another, large enough for the back of a hall."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.engine.input import ARROWS, Input, Key, Pointer, Text
from game.i18n import _, plural
from game.school.model import Cup, Event, Prize
from game.school.rules.wording import describe_cup
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.hall.podium import (
    STEP_COLOURS,
    RankTable,
    how_many_to_show,
    make_table,
    paint_table,
)
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, bar
from game.ui.theme import MUTED, PARTY, WHITE
from game.ui.widgets import Widget

PAGE_MS = 9000
LEAST_LOOK_MS = 4000  # at one table, before news from another takes its place
RISE_MS = 500
MOST_PCS_NAMED = 4


class Standings(NamedTuple):
    prizes: list[Prize]
    cups: list[Cup]
    pcs: list[str]


def read(school: School, event: Event) -> Standings:
    rankings = school.rankings
    pcs = [pc.name for pc in rankings.pcs(event.id) if pc.rounds]
    return Standings(rankings.prizes(event), rankings.cups(event), pcs)


def _key(page: RankTable | Cup) -> tuple[str, str]:
    if isinstance(page, RankTable):
        return page.game, page.category
    return page.kind, describe_cup(page, page.rows[0]).category


class Projector(Page):
    """Reloads when a result arrives, and turns to the table in which someone has moved up.

    With `once` it is an idle kiosk's slide show, which ends by itself, or at any key or touch.
    """

    idle_timeout_s = math.inf

    def __init__(self, arcade: Arcade, *, once: bool = False) -> None:
        super().__init__("back")
        self.arcade = arcade
        self.once = once
        self.pages: list[RankTable | Cup] | None = None
        self.covers = ""
        self.page = 0
        self._page_since = self._risen_at = 0.0
        self._risen: dict[tuple[str, str], set[str]] = {}  # by table, until it has been seen
        self._changes: int | None = -1  # None while a reading is under way

    def _loaded(self, changes: int, found: Standings) -> None:
        pages: list[RankTable | Cup] = [
            make_table(self.arcade, prize.game, prize.options, prize.division, prize.standings)
            for prize in found.prizes
        ]
        pages += found.cups
        if self.pages is not None:
            self._follow(self.pages, pages)
        self.pages, self._changes, self.covers = pages, changes, ", ".join(found.pcs)
        if len(found.pcs) > MOST_PCS_NAMED:
            self.covers = plural("{n} PC", "{n} PCs", len(found.pcs))
        if self.once and not pages:
            self.close()

    def _follow(self, old: list[RankTable | Cup], new: list[RankTable | Cup]) -> None:
        """Stay on the same table, and note who has come into one or moved up it."""
        keys, showing = list(map(_key, new)), _key(old[self.page]) if old else None
        self.page = keys.index(showing) if showing in keys else 0
        before = {
            _key(t): {r.player: r.place for r in t.top} for t in old if isinstance(t, RankTable)
        }
        self._risen = {key: players for key, players in self._risen.items() if key in keys}
        for table in (page for page in new if isinstance(page, RankTable)):
            places = before.get(_key(table), {})
            if risen := {r.player for r in table.top if r.place < places.get(r.player, math.inf)}:
                self._risen[_key(table)] = risen
                if _key(table) == keys[self.page]:
                    self._show_risen()

    def _show_risen(self) -> None:
        self._risen_at = self.age
        self.animate(RISE_MS)
        self.app.sound.play("" if self.once else "overtake")

    def step(self) -> None:
        school = self.arcade.school
        if self._changes is not None and self._changes != school.changes:
            self._changes, job = None, partial(read, school, self.arcade.event)
            self.in_background(job, partial(self._loaded, school.changes))
        if not self.pages:
            return
        looked = self.age - self._page_since
        news = [n for n, page in enumerate(self.pages) if _key(page) in self._risen]
        later = sorted((n - self.page) % len(self.pages) for n in news if n != self.page)
        if later and looked >= LEAST_LOOK_MS and not self.once:
            self._turn(later[0])
        elif looked >= PAGE_MS and self.once and self.page == len(self.pages) - 1:
            self.app.idle_ms = 0
            self.close()
        elif looked >= PAGE_MS:
            self._turn(1)

    def _turn(self, step: int) -> None:
        if not self.pages:
            return
        self._risen.pop(_key(self.pages[self.page]), None)
        self.page = (self.page + step) % len(self.pages)
        if _key(self.pages[self.page]) in self._risen:
            self._show_risen()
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
            landed = self.progress(self._risen_at, RISE_MS)
            paint_table(canvas, room, page, dict.fromkeys(self._risen.get(_key(page), ()), landed))
        else:
            name, category, _score = describe_cup(page, page.rows[0])
            canvas.text(name, title, 56)
            canvas.text(category, subtitle, 36, MUTED)
            _paint_cup(canvas, room, page)
        covers = _("Results from: {pcs}", pcs=self.covers)
        foot = joined(f"{self.page + 1} / {len(self.pages)}", covers)
        canvas.text(foot, area.bottom(34), 26, MUTED, heavy=False, may_cut=True)


def _paint_cup(canvas: Canvas, box: Box, cup: Cup) -> None:
    """A school's four houses all show. Of more teams, the upper half does."""
    count = how_many_to_show([row.place for row in cup.rows])
    rows = cup.rows if len(cup.rows) <= 4 else cup.rows[:count]
    most = rows[0].points if cup.raced else 100
    for row, place in zip(rows, box.rows(max(4, len(rows)), 12), strict=False):
        canvas.sticker(place, radius=18, shadow=0)
        size = min(52, place.h * 0.62)
        rank, name, track, value = place.inset(20, 0).columns((1, 4, 6, 3.4), 16)
        medal = rank.centred(size * 1.25, size * 1.25)  # or "1" and "4A" would read as "14A"
        canvas.sticker(medal, STEP_COLOURS.get(row.place, WHITE), radius=size, shadow=0, outline=2)
        canvas.text(str(row.place), medal, size * 0.7)
        canvas.text(row.name, name, size, align="left", may_cut=True)
        bar(canvas, track.centred(h=size * 0.7), row.points / most, PARTY[row.place % 5])
        canvas.text(describe_cup(cup, row).score, value, size * 0.7, align="right")
