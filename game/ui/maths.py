"""Draws a formula from its plain text, with fractions stacked and powers raised.

"2/7 + 3/7", "8^(2/3)", "√49" and "∛27" are understood. A "?" can be left as a gap for a box.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from game.ui import typeface
from game.ui.canvas import Align, Canvas
from game.ui.layout import Box
from game.ui.theme import INK, SMALLEST_TEXT, Colour

_PIECES = re.compile(
    r"(?P<top>[0-9]+)/(?P<bottom>[0-9]*)"
    r"|\^(?:\((?P<bracketed>[^)]*)\)|(?P<power>−?[0-9]+|\?))"
    r"|(?P<root>[√∛])(?P<under>[0-9]+)"
    r"|(?P<gap>\?)"
)
# As shares of the size of the text
STACKED, RAISED, LINE = 0.8, 0.6, typeface.LINE_HEIGHT

Gap = tuple[float, float]  # the width and height of a box, as shares of the size of the text


class FormulaPiece(NamedTuple):
    """One piece of a formula, placed from the left end of its middle line."""

    kind: Literal["text", "rule", "gap"]
    box: Box
    text: str = ""
    size: float = 0


class DrawnFormula(NamedTuple):
    size: float
    box: Box
    gap: Box | None
    end: Box  # its last piece, after which a caret goes


def draw(
    canvas: Canvas,
    formula: str,
    box: Box,
    size: float,
    colour: Colour = INK,
    *,
    align: Align = "centre",
    gap: Gap | None = None,
) -> DrawnFormula:
    """Draw it on one line, shrunk to fit. With `gap`, its "?" is left for the caller to fill."""
    while True:
        pieces = _layout(formula, size, gap, canvas.scale)
        bounds = _bounds(pieces)
        if size <= SMALLEST_TEXT or (bounds.w <= box.w and bounds.h <= box.h + size / 4):
            break
        size = max(SMALLEST_TEXT, size - (2 if size <= 40 else 6))
    spare = (box.w - bounds.w) * {"left": 0, "centre": 0.5, "right": 1}[align]
    dx, dy = box.x + spare, box.centre[1] - bounds.centre[1]
    placed = [piece._replace(box=piece.box.move(dx, dy)) for piece in pieces]
    for kind, place, text, its_size in placed:
        if kind == "text":
            canvas.text(text, place.inset(-2, 0), its_size, colour)
        elif kind == "rule":
            canvas.patch(place, colour, place.h / 2)
    left_open = next((piece.box for piece in placed if piece.kind == "gap"), None)
    return DrawnFormula(size, bounds.move(dx, dy), left_open, placed[-1].box)


def measure(canvas: Canvas, formula: str, size: float) -> Box:
    """The room that it would take at this size."""
    return _bounds(_layout(formula, size, None, canvas.scale))


def _bounds(pieces: list[FormulaPiece]) -> Box:
    top, bottom = min(p.box.y for p in pieces), max(p.box.y2 for p in pieces)
    return Box(0, top, max(p.box.x2 for p in pieces), bottom - top)


@lru_cache(maxsize=256)
def _layout(formula: str, size: float, gap: Gap | None, scale: float) -> list[FormulaPiece]:
    line = _Line(size, gap, scale)
    done = 0
    for match in _PIECES.finditer(formula):
        if match["gap"] and gap is None:
            continue
        line.text(formula[done : match.start()])
        done = match.end()
        if match["top"]:
            line.fraction(match["top"], match["bottom"])
        elif match["root"]:
            line.root(match["under"], cube=match["root"] == "∛")
        elif match["gap"] and gap:
            line.leave_gap(gap)
        else:
            line.power(match["bracketed"] or match["power"])
    line.text(formula[done:])
    return line.pieces or [FormulaPiece("text", Box(0, -size * LINE / 2, 0, size * LINE), "", size)]


class _Line:
    """Places pieces from left to right."""

    def __init__(self, size: float, gap: Gap | None, scale: float) -> None:
        self.size, self.gap, self.scale = size, gap, scale
        self.pieces: list[FormulaPiece] = []
        self.x = 0.0

    def _width(self, text: str, size: float) -> float:
        return typeface.width(text, typeface.BLACK, size, self.scale)

    def _smaller(self, share: float) -> float:
        return max(SMALLEST_TEXT, self.size * share // 2 * 2)

    def _put(self, text: str, x: float, y: float, size: float) -> None:
        box = Box(x, y - size * LINE / 2, self._width(text, size), size * LINE)
        self.pieces.append(FormulaPiece("text", box, text, size))

    def text(self, text: str) -> None:
        space = self.size * 0.28
        self.x += space * text.startswith(" ")
        if words := text.strip():
            self._put(words, self.x, 0, self.size)
            self.x = self.pieces[-1].box.x2 + space * text.endswith(" ")

    def fraction(self, top: str, bottom: str) -> None:
        size = self._smaller(STACKED)
        width = max(self._width(top, size), self._width(bottom, size)) + size * 0.3
        thick, left = max(2, round(size / 11)), self.x + size * 0.06
        self.pieces.append(FormulaPiece("rule", Box(left, -thick / 2, width, thick)))
        for digits, y in ((top, -0.57 * size), (bottom, 0.61 * size)):
            self._put(digits, left + (width - self._width(digits, size)) / 2, y, size)
        self.x = left + width + size * 0.06

    def power(self, index: str) -> None:
        rise = self.size * (0.5 if "/" in index else 0.34)
        gap = self.gap and (self.gap[0] * 0.8, self.gap[1])
        raised = _layout(index, self._smaller(RAISED), gap, self.scale)
        x = self.x + self.size * 0.05
        self.pieces += [piece._replace(box=piece.box.move(x, -rise)) for piece in raised]
        self.x = x + _bounds(raised).w

    def root(self, under: str, *, cube: bool) -> None:
        if cube:
            self._put("3", self.x, -0.3 * self.size, self._smaller(0.42))
            self.x = self.pieces[-1].box.x2
        self._put("√", self.x, 0, self.size)
        left = self.pieces[-1].box.x2
        self._put(under, left + self.size * 0.04, self.size * 0.06, self.size)
        self.x = self.pieces[-1].box.x2
        thick = max(2, round(self.size / 10))
        left -= self.size * 0.1
        self.pieces.append(FormulaPiece("rule", Box(left, -0.45 * self.size, self.x - left, thick)))

    def leave_gap(self, gap: Gap) -> None:
        w, h = gap[0] * self.size, gap[1] * self.size
        self.pieces.append(FormulaPiece("gap", Box(self.x + 2, -h / 2, w, h)))
        self.x += w + self.size * 0.1
