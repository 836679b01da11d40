"""Draws a text that a teacher wrote, so that none of it is lost, whatever signs it holds."""

import re
import unicodedata
from functools import lru_cache

import pygame

from game.ui import scripts, typeface
from game.ui.canvas import Align, Canvas
from game.ui.layout import Box
from game.ui.theme import INK, Colour

STAND_INS = {
    "→": "->", "⟶": "->", "←": "<-", "↔": "<->", "⇌": "<=>", "⇄": "<=>", "⇒": "=>", "⇔": "<=>",
    "⁻": "¯", "∙": "·", "⋅": "·", "∗": "*", "∛": "³√", "\ufe0f": "",
}  # fmt: skip
_NO_SUCH_SIGN = "\U0010fffd"
_TOO_LONG_FOR_A_LINE = re.compile(r"(\S{48}|[\u3000-\u9fff]{12})(?=\S)")


@lru_cache(maxsize=1024)
def has_glyph(sign: str) -> bool:
    """Whether a font has this sign. A missing one is drawn as the same box as any other."""
    if sign.isascii() or sign.isspace():
        return True
    font = typeface.font(scripts.runs(sign)[0].face or typeface.BOLD, 24)
    if not font.size(sign)[0]:
        return True
    drawn, box = (font.render(each, True, INK) for each in (sign, _NO_SUCH_SIGN))
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(box, "RGBA")


def _drawable(sign: str) -> str:
    if has_glyph(sign):
        return sign
    alike = STAND_INS.get(sign, unicodedata.normalize("NFKC", sign))
    return alike if all(map(has_glyph, alike)) else f"[{unicodedata.name(sign, '?').lower()}]"


def signs_shown_by_name(text: str) -> list[str]:
    return [shown for sign in sorted(set(text)) if (shown := _drawable(sign))[1:].endswith("]")]


@lru_cache(maxsize=128)
def showable(text: str) -> str:
    """A sign that our fonts lack becomes one like it, or else its name: "[angle]"."""
    return _TOO_LONG_FOR_A_LINE.sub(r"\1 ", "".join(map(_drawable, text)))


def paint_plain(
    canvas: Canvas,
    text: str,
    box: Box,
    size: float,
    colour: Colour = INK,
    *,
    align: Align = "centre",
    heavy: bool = True,
    may_cut: bool = False,
) -> None:
    canvas.text(showable(text), box, size, colour, align=align, heavy=heavy, may_cut=may_cut)
