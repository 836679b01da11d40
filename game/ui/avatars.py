"""A player's face with the things that it wears."""

from functools import cache, partial
from typing import NamedTuple

import pygame

from game.person import Person
from game.things import HAT, RIDE, THINGS, TOY
from game.ui import emoji, pictures
from game.ui.cache import cached
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import Colour

REACH = 1.5  # things may stick out of the face's box, within one so many times as large
LARGE = 200  # units: a larger face is quicker drawn in its pieces than joined into one picture


class Fit(NamedTuple):
    """The room for a thing, in widths of the face: its middle across, its top, and its size."""

    right: float
    top: float
    width: float
    height: float
    behind: bool = False  # the face


_FITS = {
    HAT: Fit(0, -0.8, 0.74, 0.54),
    RIDE: Fit(0, 0.26, 1.4, 0.74),
    TOY: Fit(0.58, -0.36, 0.52, 0.52),
    # Those whose pictures do not sit as the rest of their kind do.
    "billed-cap": Fit(0.06, -0.68, 0.74, 0.5),
    "ribbon": Fit(-0.22, -0.66, 0.5, 0.5),
    "hibiscus": Fit(-0.26, -0.62, 0.46, 0.46),
    "sunglasses": Fit(0, -0.5, 0.8, 0.4),
    "headphone": Fit(0, -0.8, 1.4, 1.3, behind=True),
    "graduation-cap": Fit(0, -0.74, 0.8, 0.56),
    "rescue-workers-helmet": Fit(0, -0.76, 0.74, 0.74),
}


def avatar(canvas: Canvas, person: Person, box: Box, fill: Colour | None = None) -> None:
    """Draw a player as races show them."""
    if not person.wears:
        pictures.portrait(canvas, person.portrait, box, fill)
        return
    side = round(min(box.w, box.h) * REACH)
    if side > LARGE * REACH:
        _paint(person, fill, canvas, around(box.centre, side))
        return
    key = ("avatar", person.portrait, person.wears, fill)
    canvas.place(canvas.sprite(key, (side, side), partial(_paint, person, fill)), box.centre)


def fitted(person: Person, box: Box) -> Box:
    """The box to give `avatar`, for their things to stay nearly inside this one."""
    return box.inset(min(box.w, box.h) * 0.13) if person.wears else box


def _paint(person: Person, fill: Colour | None, canvas: Canvas, box: Box) -> None:
    rides = any(THINGS[thing].kind == RIDE for thing in person.wears)
    side = box.w / REACH * (0.8 if rides else 0.88)
    face = around((box.centre[0], box.centre[1] + side * (-0.1 if rides else 0.04)), side)
    fits = {thing: _FITS.get(thing) or _FITS[THINGS[thing].kind] for thing in person.wears}
    for thing in (each for each in fits if fits[each].behind):
        _paint_thing(canvas, face, thing, fits[thing])
    pictures.portrait(canvas, person.portrait, face, fill)
    for thing in (each for each in fits if not fits[each].behind):
        _paint_thing(canvas, face, thing, fits[thing])


def _paint_thing(canvas: Canvas, face: Box, thing: str, fit: Fit) -> None:
    drawn = _drawn_part(thing)
    side = face.w * 64 * min(fit.width / drawn.w, fit.height / drawn.h)
    x, y = face.centre
    centre = (x + face.w * fit.right, y + face.w * fit.top + side * (0.5 - drawn.top / 64))
    pixels = max(2, canvas.pixels(side))
    canvas.place(cached(("thing", thing, pixels), partial(_facing_right, thing, pixels)), centre)


@cache
def _drawn_part(thing: str) -> pygame.Rect:
    """Where a thing lies in a picture of 64 pixels. Each has its own margins."""
    return emoji.render(f"things/{thing}", 64).get_bounding_rect()


def _facing_right(thing: str, pixels: int) -> pygame.Surface:
    """The pictures look to the left, and races run to the right."""
    return pygame.transform.flip(emoji.for_window(f"things/{thing}", pixels), True, False)
