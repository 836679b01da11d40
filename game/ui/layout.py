"""Rectangles in units, and how units map to a window's pixels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.engine.input import Point
from game.engine.window import Display


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def x2(self) -> float:
        return self.x + self.w

    @property
    def y2(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.x2 and self.y <= point[1] < self.y2

    def move(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def trim(self, top: float = 0, bottom: float = 0, left: float = 0, right: float = 0) -> "Box":
        return Box(self.x + left, self.y + top, self.w - left - right, self.h - top - bottom)

    def top(self, h: float) -> "Box":
        return Box(self.x, self.y, self.w, h)

    def bottom(self, h: float) -> "Box":
        return Box(self.x, self.y2 - h, self.w, h)

    def left(self, w: float) -> "Box":
        return Box(self.x, self.y, w, self.h)

    def right(self, w: float) -> "Box":
        return Box(self.x2 - w, self.y, w, self.h)

    def centred(self, w: float | None = None, h: float | None = None) -> "Box":
        return around(self.centre, self.w if w is None else w, self.h if h is None else h)

    def columns(self, shares: int | Sequence[float], gap: float = 0) -> list["Box"]:
        """Split into so many equal columns, or into columns of these relative widths."""
        return [Box(x, self.y, w, self.h) for x, w in _split(self.x, self.w, shares, gap)]

    def rows(self, shares: int | Sequence[float], gap: float = 0) -> list["Box"]:
        return [Box(self.x, y, self.w, h) for y, h in _split(self.y, self.h, shares, gap)]

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        """Equal cells in reading order."""
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]


def around(centre: Point, w: float, h: float | None = None) -> Box:
    h = w if h is None else h
    return Box(centre[0] - w / 2, centre[1] - h / 2, w, h)


def _split(start: float, length: float, shares: int | Sequence[float], gap: float) -> list[Point]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    unit = (length - gap * (len(weights) - 1)) / (sum(weights) or 1)
    parts = []
    for weight in weights:
        parts.append((start, unit * weight))
        start += unit * weight + gap
    return parts


class Viewport(NamedTuple):
    scale: float  # pixels in a unit
    whole: Box  # the window
    area: Box  # where content goes: inside the margin, and never stretched out of shape


@lru_cache(maxsize=64)
def viewport(size: tuple[int, int]) -> Viewport:
    width, height = max(size[0], 64), max(size[1], 36)
    scale = min(width / 1280, height / 720)
    whole = Box(0, 0, width / scale, height / scale)
    area = whole.centred(min(whole.w, 1440), min(whole.h, 920)).inset(32, 28).trim(bottom=8)
    return Viewport(scale, whole, area)


def fingertip(display: Display) -> float:
    """The least that a finger can hit on this display, in units, or 0 if anything will do."""
    return display.fingertip / viewport(display.size).scale
