"""Animations for a mine that goes off, and for a cleared board."""

import math
from collections.abc import Callable
from itertools import product

from game.engine.input import Point
from game.i18n import _
from game.minigames.mines.grid import Cell
from game.ui import emoji, shapes
from game.ui.cache import Pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease
from game.ui.screen import Screen
from game.ui.theme import GREEN, INK, SUN

BLAST_MS, SHOCK_MS, BANNER_MS = 700, 600, 300
_SPARKS = 10
_BLAST, _BLAST_SIDE = "mines/collision", 180
_ZOOMS = [size / 6 for size in range(2, 9)]  # it grows in steps, so that each is made only once
_REACH = 3.7  # in cells
_AROUND = (
    (math.hypot(down, right), down, right) for down, right in product(range(-3, 4), repeat=2)
)
_CRATER = sorted((each for each in _AROUND if 0 < each[0] < _REACH), reverse=True)


def shock_wave(centre: Cell, cells: frozenset[Cell]) -> dict[Cell, float]:
    """How long after a blast or a win each of these cells is reached."""
    farthest = max((math.dist(centre, cell) for cell in cells), default=0) or 1
    return {cell: SHOCK_MS * math.dist(centre, cell) / farthest for cell in cells}


def thrown(centre: Cell, share: float) -> dict[Cell, Point]:
    """How far the cells around a blast are out of their places, in sides. The nearest come last."""
    lift = math.sin(math.pi * ease(min(1, share * 1.6)))
    return {
        (centre[0] + down, centre[1] + right): (right * push, down * push)
        for far, down, right in (_CRATER if lift > 0.02 else ())
        for push in [lift * (_REACH + 1 - far) / far / 5]
    }


def prepare_blast(screen: Screen, done: Callable[[Pictures], object]) -> None:
    emoji.prepare(screen, _BLAST, around((0, 0), _BLAST_SIDE), _ZOOMS, done)


def paint_blast(canvas: Canvas, centre: Point, share: float) -> None:
    """Draw the explosion. `share` goes from 0 to 1, when it has gone."""
    if share >= 1:
        return
    swell = math.sin(math.pi * ease(share) * 0.98) if share > 0.21 else share / 0.21
    emoji.draw(canvas, _BLAST, around(centre, _BLAST_SIDE), zoom=_ZOOMS[round(swell * 6)])
    for spark in range(_SPARKS):
        angle, reach = math.tau * spark / _SPARKS, (150 + 50 * (spark % 2)) * ease(share)
        x, y = centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle)
        radius, colour = canvas.pixels(2 + 2 * round(4 * (1 - share))), SUN if spark % 2 else INK
        canvas.place(shapes.disc(radius, colour, 0, colour), (x, y + 60 * share**2))


def paint_cleared(canvas: Canvas, board: Box, share: float) -> None:
    """A banner that drops on to the board once the flags have waved."""
    if share <= 0:
        return
    banner = board.centred(560, 130).move(0, -60 * (1 - ease(share)))
    canvas.sticker(banner, GREEN, radius=28, shadow=8)
    emoji.draw(canvas, "mines/party-popper", banner.inset(18).left(96))
    canvas.text(_("Board cleared!"), banner.trim(12, 12, 124, 20), 48)
