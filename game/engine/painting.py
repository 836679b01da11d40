"""A frame as a list of strokes, so that only what differs from the last frame is painted again."""

from collections.abc import Callable, Hashable

import pygame

Bounds = tuple[int, int, int, int]
# Where it paints, the function that paints it, and what else that function needs.
Stroke = tuple[Bounds, Callable[..., object], tuple[Hashable, ...]]


class Painting:
    """One frame. Screens fill it through a Canvas, and the loop then calls `put_on`.

    Two strokes are the same if their place, function and details are equal. A picture is equal
    only to itself, so one that is made anew for each frame is painted anew too: cache it.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._strokes: list[Stroke] = []
        self._spoilt: list[pygame.Rect] = []
        self._solid: set[int] = set()

    def add(self, rect: pygame.Rect, paint: Callable[..., object], *details: Hashable) -> None:
        """Call `paint(surface, rect, *details)` later. It must keep inside `rect`."""
        self._strokes.append(((rect.x, rect.y, rect.w, rect.h), paint, details))

    def make_solid(self) -> None:
        """Promise that the last stroke hides all that is under it, which can then be skipped."""
        self._solid.add(len(self._strokes) - 1)

    def spoil(self, rect: pygame.Rect) -> None:
        """Paint this part again although its strokes are the same, as after editing a picture."""
        self._spoilt.append(rect)

    def put_on(self, surface: pygame.Surface, over: "Painting | None" = None) -> None:
        """`over` is the painting that the surface shows now, if that is known."""
        rects = [pygame.Rect(bounds) for bounds, _paint, _details in self._strokes]
        try:
            for area in self._changes(over):
                surface.set_clip(area)
                hidden = max((n for n in self._solid if rects[n].contains(area)), default=0)
                for number in area.collidelistall(rects):
                    _bounds, paint, details = self._strokes[number]
                    if number >= hidden:
                        paint(surface, rects[number], *details)
        finally:
            surface.set_clip(None)

    def _changes(self, last: "Painting | None") -> list[pygame.Rect]:
        everything = [pygame.Rect((0, 0), self.size)]
        if last is None or last.size != self.size:
            return everything
        changed = set(self._strokes) ^ set(last._strokes)
        if len(changed) > len(self._strokes):  # as in a slide, where one sweep is quicker
            return everything
        now, before = ([s for s in each._strokes if s not in changed] for each in (self, last))
        if now != before:  # the same strokes, but in another order
            return everything
        return _joined([pygame.Rect(stroke[0]) for stroke in changed] + self._spoilt)


def _joined(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Rectangles that cover these, and do not overlap."""
    apart: list[pygame.Rect] = []
    for rect in rects:
        grown = rect.copy()
        while (touched := grown.collidelist(apart)) >= 0:
            grown.union_ip(apart.pop(touched))
        apart.append(grown)
    return apart
