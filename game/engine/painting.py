"""A frame as a list of strokes, so that only what differs from the last frame is painted again."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from operator import ne
from typing import NamedTuple

import pygame

Bounds = tuple[int, int, int, int]
# Where it paints, the function that paints it, and what else that function needs.
Stroke = tuple[Bounds, Callable[..., object], tuple[Hashable, ...]]
LARGE = 60_000  # pixels: fewer are quicker painted over than stepped round


class Fragment(NamedTuple):
    """Some strokes of one frame, which a later frame can repeat."""

    strokes: list[Stroke]
    opaque: dict[int, pygame.Rect]


class Painting:
    """One frame. Screens fill it through a Canvas, and the loop then calls `render`.

    Two strokes are the same if their place, function and details are equal. A picture is equal
    only to itself, so one that is made anew for each frame is painted anew too: cache it. Never
    edit a picture that has been shown.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._strokes: list[Stroke] = []
        self._opaque: dict[int, pygame.Rect] = {}

    def add(self, rect: pygame.Rect, paint: Callable[..., object], *details: Hashable) -> None:
        """Call `paint(surface, rect, *details)` later. It must keep inside `rect`."""
        self._strokes.append(((rect.x, rect.y, rect.w, rect.h), paint, details))

    def mark_opaque(self, part: pygame.Rect) -> None:
        """Declare that this part of the last stroke hides what is under it, so that is skipped."""
        self._opaque[len(self._strokes) - 1] = part

    @property
    def strokes(self) -> Sequence[Stroke]:
        return self._strokes

    @property
    def count(self) -> int:
        return len(self._strokes)

    def since(self, start: int) -> Fragment:
        """Return the strokes added since `count` was `start`."""
        opaque = {number - start: part for number, part in self._opaque.items() if number >= start}
        return Fragment(self._strokes[start:], opaque)

    def repeat(self, fragment: Fragment) -> None:
        for number, part in fragment.opaque.items():
            self._opaque[len(self._strokes) + number] = part
        self._strokes += fragment.strokes

    def render(self, surface: pygame.Surface, over: "Painting | None" = None) -> list[pygame.Rect]:
        """Paint on the surface, and return the areas painted. `over` is the frame that it shows."""
        areas = self._changes(over)
        rects = [pygame.Rect(bounds) for bounds, _paint, _details in self._strokes]
        try:
            for area in areas:
                touched, large = area.collidelistall(rects), _pixels(area) > LARGE
                opaques = dict(area.collidedictall(self._opaque, values=True))
                hidden = max((n for n in opaques if opaques[n].contains(area)), default=0)
                for number in touched[bisect_left(touched, hidden) :]:
                    rect, (_bounds, paint, details) = rects[number], self._strokes[number]
                    for part in _uncovered(area, rect, number, opaques) if large else (area,):
                        surface.set_clip(part)
                        paint(surface, rect, *details)
        finally:
            surface.set_clip(None)
        return areas

    def _changes(self, last: "Painting | None") -> list[pygame.Rect]:
        everything = [pygame.Rect((0, 0), self.size)]
        if last is None or last.size != self.size:
            return everything
        changed = set(self._numbers) ^ set(last._numbers)
        now, before = self._other_than(changed), last._other_than(changed)
        if now != before:  # the same strokes, but some in another order
            changed |= {s for pair in zip_longest(now, before) if ne(*pair) for s in pair if s}
        areas = _merged([*self._visible(changed), *last._visible(changed)])
        # Where most has changed, as in a slide, one sweep is quicker.
        return everything if sum(map(_pixels, areas)) > 0.6 * _pixels(everything[0]) else areas

    @cached_property
    def _numbers(self) -> dict[Stroke, int]:
        return {stroke: number for number, stroke in enumerate(self._strokes)}

    def _other_than(self, strokes: set[Stroke]) -> list[Stroke]:
        numbers = set(map(self._numbers.get, strokes))
        return [stroke for number, stroke in enumerate(self._strokes) if number not in numbers]

    def _visible(self, strokes: set[Stroke]) -> Iterator[pygame.Rect]:
        """The bounds of those strokes that are in this frame and not wholly hidden."""
        for stroke in strokes:
            if (number := self._numbers.get(stroke)) is not None:
                rect = pygame.Rect(stroke[0])
                over = rect.collidedictall(self._opaque, values=True)
                if not any(above > number and opaque.contains(rect) for above, opaque in over):
                    yield rect


def _pixels(rect: pygame.Rect) -> int:
    return rect.width * rect.height


def _uncovered(
    area: pygame.Rect, stroke: pygame.Rect, number: int, opaques: Mapping[int, pygame.Rect]
) -> list[pygame.Rect]:
    """The parts of an area in which to paint a stroke: all but the large opaque ones above it."""
    parts = [area]
    if _pixels(stroke) > LARGE:
        for above, opaque in opaques.items():
            if above > number:
                parts = [rest for part in parts for rest in _without(part.clip(stroke), opaque)]
    return parts


def _without(rect: pygame.Rect, opaque: pygame.Rect) -> list[pygame.Rect]:
    hole = rect.clip(opaque)
    if _pixels(hole) < LARGE:
        return [rect]
    around = (
        (rect.left, rect.top, rect.width, hole.top - rect.top),
        (rect.left, hole.bottom, rect.width, rect.bottom - hole.bottom),
        (rect.left, hole.top, hole.left - rect.left, hole.height),
        (hole.right, hole.top, rect.right - hole.right, hole.height),
    )
    return [part for part in map(pygame.Rect, around) if part]


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Merge overlapping rectangles, until none overlaps another."""
    apart: list[pygame.Rect] = []
    for rect in rects:
        grown = rect.copy()
        while (touched := grown.collidelist(apart)) >= 0:
            grown.union_ip(apart.pop(touched))
        apart.append(grown)
    return apart
