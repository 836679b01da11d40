"""Colour pictures, drawn sharp at any size from the small SVG texts in assets/emoji."""

import io
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial

import pygame

from game.resources import ASSETS, read
from game.ui.cache import Pictures, cached, keep
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" viewBox="0 0 32 32">{}</svg>'
# What a picture's grey is multiplied by.
Shade = tuple[int, int, int, int]
FAINT: Shade = (255, 255, 255, 70)  # spent, or missed
LOCKED: Shade = (205, 210, 230, 255)  # still to be won, and plain to see


@cache
def drawings(collection: str) -> dict[str, str]:
    """The SVG texts of a set, by name. The file is read on first use."""
    found: dict[str, str] = json.loads(read(ASSETS / "emoji" / f"{collection}.json"))
    return found


def render(name: str, pixels: int) -> pygame.Surface:
    """A square picture. `name` is "set/picture", as in "animals/fox"."""
    collection, _slash, picture = name.partition("/")
    svg = _SVG.format(drawings(collection)[picture]).encode()
    return pygame.image.load_sized_svg(io.BytesIO(svg), (pixels, pixels))


def draw(
    canvas: Canvas,
    name: str,
    box: Box,
    *,
    faint: bool = False,
    locked: bool = False,
    zoom: float = 1,
) -> None:
    """Draw a picture as large as fits in the box. A `faint` or a `locked` one is grey.

    To animate its size, keep the box and change `zoom`: scaling is quicker than rendering.
    """
    pixels, shade = _pixels(box, canvas.scale), LOCKED if locked else FAINT if faint else None
    picture = cached(("emoji", name, pixels, shade), partial(for_window, name, pixels, shade))
    if (side := _zoomed(pixels, zoom)) != pixels:
        scaled = partial(pygame.transform.smoothscale, picture, (side, side))
        picture = cached(("emoji", name, pixels, shade, side), scaled)
    canvas.place(picture, box.centre)


def prepare(
    screen: Screen,
    name: str,
    box: Box,
    zooms: Iterable[float] = (),
    done: Callable[[Pictures], object] = keep,
) -> None:
    """Render on the worker what `draw` will soon need. A large picture would delay a frame."""
    pixels = _pixels(box, screen.view.scale)
    key = ("emoji", name, pixels, None)
    sides = {_zoomed(pixels, zoom) for zoom in zooms} - {pixels}

    def make() -> Pictures:
        with suppress(OSError):  # `draw` will report it, if the picture is ever needed
            whole = for_window(name, pixels)
            scaled = partial(pygame.transform.smoothscale, whole)
            return {key: whole, **{(*key, side): scaled((side, side)) for side in sides}}
        return {}

    screen.app.worker.submit(make, done)


def _pixels(box: Box, scale: float) -> int:
    return max(2, round(min(box.w, box.h) * scale))


def _zoomed(pixels: int, zoom: float) -> int:
    return max(2, round(pixels * zoom))


def for_window(name: str, pixels: int, shade: Shade | None = None) -> pygame.Surface:
    """Like `render`, with its colours in the window's order, which is quicker to draw."""
    picture = render(name, pixels).convert(pygame.Surface((1, 1), pygame.SRCALPHA))
    if shade:
        picture = pygame.transform.grayscale(picture)
        picture.fill(shade, special_flags=pygame.BLEND_RGBA_MULT)
    return picture
