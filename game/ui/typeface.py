"""Fonts, and fitting a text into a box by wrapping and shrinking it."""

import io
import json
import threading
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from game.resources import FONTS
from game.ui import scripts
from game.ui.cache import cached
from game.ui.theme import INK, SMALLEST_TEXT, Colour

BLACK, BOLD, ICONS = "Nunito-Black", "Nunito-Bold", "Icons"
LINE_HEIGHT = 1.25
MOST_SIZES = 8
_OPENING = threading.Lock()  # FreeType opens one font at a time


class Fitted(NamedTuple):
    lines: tuple[str, ...]
    pixels: int  # the size of the font
    cut: bool  # some of the text did not fit, even at the smallest size


@cache
def _file(face: str) -> bytes:
    # Held in memory, so that text still draws when the stick we run from is pulled out.
    return (FONTS / f"{face}.ttf").read_bytes()


def _source(face: str) -> io.BytesIO | Path:
    """What to open a font from. The Chinese one is 2 MB and seldom used, so it stays on disk."""
    return FONTS / f"{face}.ttf" if face == scripts.CHINESE else io.BytesIO(_file(face))


class _Sizes:
    """A pool of one face's fonts, at the sizes used last.

    A font caches the glyphs that it has drawn until it is resized, which makes it far quicker.
    """

    def __init__(self, face: str, right_to_left: bool) -> None:
        self._face, self._right_to_left = face, right_to_left
        self._fonts: dict[int, pygame.font.Font] = {}  # the one used last is at the end
        self._most = MOST_SIZES if face in (BLACK, BOLD) else 1  # the others seldom repeat a sign

    def at(self, size: int) -> pygame.font.Font:
        found = self._fonts.pop(size, None)
        if found is None:
            full = len(self._fonts) == self._most
            found = self._fonts.pop(next(iter(self._fonts))) if full else self._open()
            found.point_size = size
        self._fonts[size] = found
        return found

    def _open(self) -> pygame.font.Font:
        with _OPENING:
            pygame.font.init()
            opened = pygame.font.Font(_source(self._face), 2)
        if self._right_to_left:
            opened.set_script("Arab")  # joins the letters
            opened.set_direction(pygame.DIRECTION_RTL)
        return opened


@cache
def _sizes(face: str, right_to_left: bool, _thread: int) -> _Sizes:
    return _Sizes(face, right_to_left)


def font(face: str, pixels: int, right_to_left: bool = False) -> pygame.font.Font:
    """Return this thread's font. Use it at once: it may be resized for the next caller."""
    return _sizes(face, right_to_left, threading.get_ident()).at(max(pixels, 2))


@cache
def icon_codes() -> dict[str, int]:
    codes: dict[str, int] = json.loads((FONTS / "icons.json").read_text("utf-8"))
    return codes


def render(line: str, face: str, pixels: int, colour: Colour) -> pygame.Surface:
    return cached(("text", line, face, pixels, colour), lambda: _drawn(line, face, pixels, colour))


def name_as_png(name: str, pixels: int = 200) -> bytes:
    """Render a name for a PDF, whose fonts have only Latin letters. Safe on any thread.

    The picture is transparent, with the line in its middle; `pixels` is the size of the font.
    """
    stream = io.BytesIO()
    pygame.image.save(_drawn(_printable(name[:120]) or " ", BLACK, pixels, INK), stream, "png")
    return stream.getvalue()


def _pieces(line: str, face: str, pixels: int) -> list[tuple[pygame.font.Font, str]]:
    return [
        (font(run.face or face, pixels, run.right_to_left), run.text) for run in scripts.runs(line)
    ]


def _drawn(line: str, face: str, pixels: int, colour: Colour) -> pygame.Surface:
    pieces, own = _pieces(line, face, pixels), font(face, pixels, False)
    # SDL refuses a text with no width, such as an accent on its own.
    pictures = [each.render(t if each.size(t)[0] else "", True, colour) for each, t in pieces]
    if not scripts.needs_other_fonts(line):
        return pictures[0]
    spare = pixels // 4  # above and below, since Arabic is taller
    size = (sum(picture.width for picture in pictures), own.size("x")[1] + 2 * spare)
    joined, x = pygame.Surface(size, pygame.SRCALPHA), 0
    joined.fill((*colour, 0))
    for run, (each, _text), picture in zip(scripts.runs(line), pieces, pictures, strict=True):
        y = spare + own.get_ascent() - each.get_ascent()
        # The Chinese font is thin, and SDL's bold clogs it, so it is printed over itself.
        spread = (0, pixels // 36) if run.face == scripts.CHINESE else (0,)
        joined.blits([(picture, (x + dx, y + dy)) for dx in spread for dy in spread])
        x += picture.width
    return joined


@lru_cache(maxsize=1024)
def width(text: str, face: str, size: float, scale: float = 4) -> float:
    """Measure a text in units. Glyphs round to pixels, so it is exact only at the right scale."""
    pieces = _pieces(_printable(text), face, round(size * scale))
    return sum(each.size(piece)[0] for each, piece in pieces) / scale


@lru_cache(maxsize=512)
def fit(text: str, face: str, size: float, w: float, h: float, scale: float) -> Fitted:
    text = _printable(text)
    smallest = min(size, SMALLEST_TEXT)
    while True:

        def fits(line: str, size: float = size) -> bool:
            return width(line, face, size, scale) <= w

        lines, pixels = _wrap(text, fits), round(size * scale)
        most = max(1, int(h / (size * LINE_HEIGHT) + 0.2))
        if len(lines) <= most and all(map(fits, lines)):
            return Fitted(tuple(lines), pixels, cut=False)
        if size <= smallest:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]
            return Fitted(tuple(shorten(line, fits) for line in lines), pixels, cut=True)
        size = max(smallest, size - (2 if size <= 40 else 6))


def _printable(text: str) -> str:
    if text.isprintable():
        return text[:4000]
    unseen = "\n\xa0"
    if scripts.needs_other_fonts(text[:4000]):
        unseen += "\u200c\u200d"  # these say where Persian and Urdu letters join
    return "".join(char if char.isprintable() or char in unseen else " " for char in text[:4000])


def _wrap(text: str, fits: Callable[[str], bool]) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = [paragraph] if fits(paragraph) else paragraph.split(" ")
        for word in words:
            if fits(f"{line} {word}"):
                line += f" {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines


def shorten(line: str, fits: Callable[[str], bool]) -> str:
    if fits(line):
        return line
    too_long = bisect_left(range(len(line)), True, key=lambda n: not fits(line[:n] + "…"))
    return line[: max(0, too_long - 1)].rstrip() + "…"
