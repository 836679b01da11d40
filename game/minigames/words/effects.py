"""Animations for the end of a word. Each is a function of its progress, from 0 to 1."""

import math

from game.minigames.words.rules.puzzle import Puzzle
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease
from game.ui.screen import Screen
from game.ui.theme import CREAM, WHITE

POP_MS, PARTY_MS = 360, 1100
STAR, THINKING = "word-game/star", "word-game/thinking-face"  # for words that have no picture
SPARKS = 10
_POP_SIZES = 8  # each size of a picture is kept, so a pop uses only a few


def in_turn(share: float, at: int, tiles: int) -> float:
    """How far one tile has got, when each starts a little after the one before it."""
    each = 0.4
    start = (1 - each) * at / (tiles - 1)
    return 1.0 if share >= 1 else max(0.0, min(1.0, (share - start) / each))


def hop(share: float, at: int, tiles: int) -> float:
    """How high a tile of a found word is, as a share of its side."""
    return 0.3 * math.sin(math.pi * in_turn(min(1, share * 1.5), at, tiles))


def pop_zoom(share: float) -> float:
    """The zoom of a picture that grows from its middle, overshoots, and settles."""
    share = math.ceil(share * _POP_SIZES) / _POP_SIZES
    return 0.3 + 0.7 * ease(share) + 0.18 * math.sin(math.pi * share)


def _picture_of(box: Box, puzzle: Puzzle, picture: str) -> tuple[str, Box]:
    return picture or (STAR if puzzle.found else THINKING), box.inset(16, 14).trim(bottom=62)


def prepare_word_card(screen: Screen, box: Box, puzzle: Puzzle, picture: str) -> None:
    zooms = (pop_zoom(step / _POP_SIZES) for step in range(_POP_SIZES))
    emoji.prepare(screen, *_picture_of(box, puzzle, picture), zooms)


def paint_word_card(
    canvas: Canvas, box: Box, puzzle: Puzzle, picture: str, outcome: str, pop: float, party: float
) -> None:
    canvas.sticker(box, CREAM if puzzle.found else WHITE)
    name, room = _picture_of(box, puzzle, picture)
    emoji.draw(canvas, name, room, zoom=pop_zoom(pop))
    paint_sparks(canvas, room, party)
    canvas.text(outcome, box.inset(12, 8).bottom(62), 24)


def paint_sparks(canvas: Canvas, box: Box, share: float) -> None:
    """A ring of stars that flies out of the box and shrinks away."""
    if not 0 < share < 1:
        return
    x, y = box.centre
    reach, size = 40 + 110 * ease(share), 12 * math.ceil(4 * (1 - share))
    for spark in range(SPARKS):
        angle = 2 * math.pi * spark / SPARKS + share
        centre = x + reach * math.cos(angle), y + reach * math.sin(angle)
        emoji.draw(canvas, STAR, around(centre, 48), zoom=size / 48)
