"""Fonts, and fitting a text into a box by wrapping and shrinking it."""

import io
import json
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from game.resources import FONTS
from game.ui.cache import cached
from game.ui.theme import SMALLEST_TEXT, Colour

BLACK, BOLD, ICONS = "Nunito-Black", "Nunito-Bold", "Icons"
LINE_HEIGHT = 1.25


class Fitted(NamedTuple):
    lines: tuple[str, ...]
    pixels: int  # the size of the font
    cut: bool  # some of the text did not fit, even at the smallest size


@cache
def _file(face: str) -> bytes:
    # Held in memory, so that text still draws when the stick we run from is pulled out.
    return (FONTS / f"{face}.ttf").read_bytes()


@lru_cache(maxsize=32)
def font(face: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(io.BytesIO(_file(face)), max(pixels, 2))


@cache
def icon_codes() -> dict[str, int]:
    codes: dict[str, int] = json.loads((FONTS / "icons.json").read_text("utf-8"))
    return codes


def render(line: str, face: str, pixels: int, colour: Colour) -> pygame.Surface:
    def make() -> pygame.Surface:
        chosen = font(face, pixels)
        # SDL refuses a text with no width, such as an accent on its own.
        return chosen.render(line if chosen.size(line)[0] else "", True, colour)

    return cached(("text", line, face, pixels, colour), make)


@lru_cache(maxsize=1024)
def width(text: str, face: str, size: float, scale: float = 4) -> float:
    """In units. Letters are rounded to whole pixels, so it is exact only for the right scale."""
    return font(face, round(size * scale)).size(_printable(text))[0] / scale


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
            return Fitted(tuple(_shorten(line, fits) for line in lines), pixels, cut=True)
        size = max(smallest, size - (2 if size <= 40 else 6))


def _printable(text: str) -> str:
    kept = (char if char.isprintable() or char in "\n\xa0" else " " for char in text[:4000])
    return "".join(kept)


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


def _shorten(line: str, fits: Callable[[str], bool]) -> str:
    if fits(line):
        return line
    too_long = bisect_left(range(len(line)), True, key=lambda n: not fits(line[:n] + "…"))
    return line[: max(0, too_long - 1)].rstrip() + "…"
