"""Colour pictures, drawn sharp at any size from the small SVG texts in assets/emoji."""

import io
import json
from functools import cache, partial

import pygame

from game.resources import ASSETS, read
from game.ui.cache import cached
from game.ui.canvas import Canvas
from game.ui.layout import Box

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" viewBox="0 0 32 32">{}</svg>'
_FAINT = 70  # of 255


@cache
def drawings(collection: str) -> dict[str, str]:
    """A set is read only when one of its pictures is first shown."""
    found: dict[str, str] = json.loads(read(ASSETS / "emoji" / f"{collection}.json"))
    return found


def render(name: str, pixels: int) -> pygame.Surface:
    """A square picture. `name` is "set/picture", as in "animals/fox"."""
    collection, _slash, picture = name.partition("/")
    svg = _SVG.format(drawings(collection)[picture]).encode()
    return pygame.image.load_sized_svg(io.BytesIO(svg), (pixels, pixels))


def draw(canvas: Canvas, name: str, box: Box, *, faint: bool = False, zoom: float = 1) -> None:
    """As large as fits in the middle of the box. A faint one is grey: not won yet, or spent.

    One that grows or shrinks keeps its box and changes `zoom`: scaling is quicker than drawing.
    """
    pixels = max(2, canvas.pixels(min(box.w, box.h)))

    def make() -> pygame.Surface:
        # An SVG's colours come in another order than the window's, which is slow to put down.
        picture = render(name, pixels).convert(pygame.Surface((1, 1), pygame.SRCALPHA))
        if faint:
            picture = pygame.transform.grayscale(picture)
            picture.fill((255, 255, 255, _FAINT), special_flags=pygame.BLEND_RGBA_MULT)
        return picture

    picture, side = cached(("emoji", name, pixels, faint), make), max(2, round(pixels * zoom))
    if side != pixels:
        scaled = partial(pygame.transform.smoothscale, picture, (side, side))
        picture = cached(("emoji", name, pixels, faint, side), scaled)
    canvas.place(picture, box.centre)
