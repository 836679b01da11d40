"""The path as a map: one land at a time, with the player on the step that they are learning."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from game.engine.input import Point
from game.i18n import _
from game.minigames.values import Options, PathStep, SkillPath
from game.person import Person
from game.shell.path.lands import LANDS, Land
from game.ui import emoji, maths
from game.ui.avatars import avatar
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease
from game.ui.theme import DIAMOND, GREEN, INK, MUTED, NIGHT, SILVER, STONE, SUN, WHITE, Colour, mix
from game.ui.widgets import Button

MOST_IN_A_LAND = 6
STEP_SIDE, OWN_SIDE = 100, 128


class PathMap:
    """A part of the lobby. Pressing a step that has been reached practises it.

    A teenager's is a straight line of numbered sectors on a dark panel, with no scenery.
    """

    def __init__(self, path: SkillPath, play: Callable[[Options], object], *, teen: bool) -> None:
        self.path = path
        self.play = play
        self.teen = teen
        total = len(path.steps)
        count = math.ceil(total / MOST_IN_A_LAND)
        self._lands = [range(n * total // count, (n + 1) * total // count) for n in range(count)]
        self.page = next(page for page, steps in enumerate(self._lands) if path.at in steps)

    @property
    def _on_show(self) -> range:
        """Indices into the path's steps."""
        return self._lands[self.page]

    @property
    def _land(self) -> Land:
        return LANDS[self.page % len(LANDS)]

    @property
    def _ink(self) -> Colour:
        return WHITE if self.teen else INK

    def _stops(self, panel: Box) -> list[Point]:
        """The middle of each step on show, and then of the land's goal."""
        room = panel.trim(top=76, bottom=136, left=20, right=10)
        count = len(self._on_show) + 1
        swing = 0 if self.teen else max(0, min(70, (room.h - STEP_SIDE) / 2))
        centres = (column.centre for column in room.columns(count))
        return [(x, y + swing * (-1) ** number) for number, (x, y) in enumerate(centres)]

    def buttons(self, panel: Box) -> Iterator[Button]:
        for index, centre in zip(self._on_show, self._stops(panel), strict=False):
            step, here = self.path.steps[index], index == self.path.at
            if here or step.passed or step.progress:
                box = around(centre, OWN_SIDE if here else STEP_SIDE)
                play = partial(self.play, self.path.options if here else step.options)
                fill = (DIAMOND if self.teen else GREEN) if step.passed and not here else WHITE
                face = partial(self._paint_step, step)
                yield Button(
                    f"step:{step.id}", "", box, play, colour=fill, face=face, round=not self.teen
                )
        earlier, later = panel.inset(20, 20).bottom(56).right(124).columns(2, 12)
        yield Button("earlier", "", earlier, partial(self._turn, -1), icon="caret-left")
        yield Button("later", "", later, partial(self._turn, 1), icon="caret-right")

    def _turn(self, step: int) -> None:
        self.page = (self.page + step) % len(self._lands)

    def paint(self, canvas: Canvas, panel: Box) -> None:
        """Draw what lies under the buttons."""
        stops = self._stops(panel)
        canvas.sticker(panel, NIGHT if self.teen else mix(self._land.colour, WHITE, 0.7))
        title = _("Sector {n}", n=self.page + 1) if self.teen else _(self._land.name)
        canvas.text(title, panel.inset(26, 14).top(44).left(360), 30, self._ink, align="left")
        for index, (start, end) in zip(self._on_show, pairwise(stops), strict=True):
            self._paint_trail(canvas, start, end, walked=self.path.steps[index].passed)
        self._paint_scenery(canvas, stops)
        for index, centre in zip(self._on_show, stops, strict=False):
            step, here = self.path.steps[index], index == self.path.at
            if not (here or step.passed or step.progress):
                self._paint_step_to_come(canvas, step, around(centre, STEP_SIDE))
            elif step.stars:
                below = centre[1] + (OWN_SIDE if here else STEP_SIDE) / 2 + 22
                _paint_step_stars(canvas, around((centre[0], below), 90, 28), step.stars)
        self._paint_caption(canvas, panel.inset(26, 14).bottom(72).left(panel.w / 2 - 190))

    def paint_player(
        self, canvas: Canvas, panel: Box, person: Person, came_from: int, share: float
    ) -> None:
        """Draw them beside their step, or `share` of the way there from the step before."""
        stops = dict(zip(self._on_show, self._stops(panel), strict=False))
        if self.path.at in stops:
            x, y = stops[self.path.at]
            (x0, y0), way = stops.get(came_from, (panel.x, y)), ease(share)
            hop = 50 * math.sin(math.pi * share)
            # A step near the top has the title and the speed rank above it.
            beside = (76, 20) if y - panel.y < 140 else (80, -40)
            centre = (x0 + (x - x0) * way + beside[0], y0 + (y - y0) * way + beside[1] - hop)
            avatar(canvas, person, around(centre, 76))

    def _paint_caption(self, canvas: Canvas, box: Box) -> None:
        path, quiet = self.path, SILVER if self.teen else MUTED
        learnt = sum(step.passed for step in path.steps)
        above = _("{n} of {total} skills", n=learnt, total=len(path.steps))
        name = _("Show what you know") if path.placing else path.steps[path.at].name
        if not path.placing:
            canvas.text(above, box.top(26), 20, quiet, align="left", heavy=False)
        canvas.text(name, box.trim(top=24), 26, self._ink, align="left")

    def _paint_trail(self, canvas: Canvas, start: Point, end: Point, *, walked: bool) -> None:
        if self.teen:
            line = Box(start[0], start[1] - 3, end[0] - start[0] - 40, 6)
            canvas.patch(line, DIAMOND if walked else MUTED)
            return
        dots = round(math.dist(start, end) / 24)
        for dot in range(2, dots - 1):
            centre = (
                start[0] + (end[0] - start[0]) * dot / dots,
                start[1] + (end[1] - start[1]) * dot / dots,
            )
            canvas.patch(around(centre, 11), INK if walked else MUTED, 6)

    def _paint_scenery(self, canvas: Canvas, stops: list[Point]) -> None:
        if self.teen:
            canvas.icon("flag-checkered", stops[-1], 64, SILVER)
            return
        emoji.draw(canvas, f"path/{self._land.goal}", around(stops[-1], 116))
        for number, ((x, y), (x2, y2)) in enumerate(pairwise(stops)):
            # Off the trail, on the side that the two steps leave free.
            spot = ((x + x2) / 2 + (14 if y > y2 else -14), (y + y2) / 2 + (62 if y > y2 else -68))
            emoji.draw(canvas, f"path/{self._land.scenery[number % 2]}", around(spot, 50))

    def _paint_step(self, step: PathStep, canvas: Canvas, box: Box) -> None:
        room = box.inset(box.w * 0.08)
        if not step.passed and self.teen:
            track = box.inset(14).bottom(10)
            canvas.patch(track, STONE, 5)
            canvas.patch(track.left(track.w * step.progress), NIGHT, 5)
        elif not step.passed:
            canvas.arc(box.inset(5), step.progress, box.w / 11, GREEN)
            room = box.inset(box.w * 0.15)
        maths.draw(canvas, step.sample, room.centred(h=box.h * 0.6), box.w * 0.3)

    def _paint_step_to_come(self, canvas: Canvas, step: PathStep, box: Box) -> None:
        fill, ink = (NIGHT, SILVER) if self.teen else (STONE, MUTED)
        canvas.sticker(box, fill, radius=18 if self.teen else box.w, shadow=0, ink=ink)
        maths.draw(canvas, step.sample, box.inset(8).centred(h=box.h * 0.6), box.w * 0.28, ink)


def _paint_step_stars(canvas: Canvas, box: Box, count: int) -> None:
    for number, place in enumerate(box.columns(3)):
        canvas.icon("star", place.centre, 32)
        canvas.icon("star", place.centre, 23, SUN if number < count else STONE)
