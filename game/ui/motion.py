"""Easing and confetti, as functions of time alone, so that drawing changes no state."""

import math
import random
from typing import NamedTuple

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import PARTY, Colour

CONFETTI_MS = 4200
GLIDE_MS = 300
_scatter = random.Random(1).random
_PIECES = [(_scatter(), _scatter(), _scatter(), _scatter()) for _piece in range(40)]


def ease(share: float) -> float:
    """Fast at first, then settling."""
    return 1 - (1 - share) ** 3


class Glide(NamedTuple):
    """A value on its way to another, `since` this age of its screen."""

    start: float
    end: float
    since: float = 0

    def at(self, progress: float) -> float:
        return self.start + (self.end - self.start) * ease(min(1, progress))

    def towards(self, end: float, age: float) -> "Glide":
        return self if end == self.end else Glide(self.at((age - self.since) / GLIDE_MS), end, age)


def shake(share: float) -> float:
    """A sideways wobble, in units, that has died away when `share` reaches 1."""
    return 14 * (1 - share) * math.sin(share * 6 * math.pi)


def confetti(canvas: Canvas, whole: Box, ms: float) -> None:
    if not 0 < ms < CONFETTI_MS:
        return
    for piece, (across, delay, speed, sway) in enumerate(_PIECES):
        fallen = (ms - delay * 1200) / (1900 + speed * 1000)
        if 0 < fallen < 1:
            x = whole.w * across + 30 * math.sin(ms / 300 + sway * 6)
            angle = 15 * round(sway * 12 + ms / 70) % 180
            _piece(canvas, PARTY[piece % len(PARTY)], angle, x, (whole.h + 40) * fallen - 20)


def _piece(canvas: Canvas, colour: Colour, angle: int, x: float, y: float) -> None:
    picture = canvas.sprite(
        ("confetti", colour), (22, 12), lambda on, box: on.patch(box, colour, 3), angle
    )
    canvas.place(picture, (x, y))
