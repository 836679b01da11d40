"""Draws in units, at the window's own resolution."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

import pygame

from game.engine.input import Point
from game.engine.painting import Fragment, Painting
from game.i18n import language
from game.ui import shapes, typeface
from game.ui.cache import cached
from game.ui.layout import Box, around
from game.ui.theme import GRID_STEP, INK, MUTED, OUTLINE, WHITE, Colour

P = ParamSpec("P")
T = TypeVar("T")
Align = Literal["left", "centre", "right"]
SMALL_AREA = 8000  # in square units: a key, or a tile
BAR_STEP = 128  # pixels
TILES_IN_A_STROKE = 6
SHARP_ENOUGH = 1.4  # pixels to a unit


class DrawnText(NamedTuple):
    """A text as it was drawn, for the checks that look for clipping and overlaps."""

    text: str
    lines: list[pygame.Rect]
    cut: bool


Parts = dict[Hashable, tuple[Fragment, list[DrawnText], Any]]


class Canvas:
    """What a screen paints on. Later calls lie over earlier ones.

    Lengths are in units, of which any window has at least 1280 by 720, so a screen is laid out
    once for every size. Nothing is drawn yet: each call adds a stroke to the Painting, which
    then repaints only what differs from the last frame. So paint everything, every time.

    Only this class adds strokes, since a tablet's browser must know how to draw each kind.
    """

    def __init__(self, painting: Painting, scale: float, last_parts: Parts | None = None) -> None:
        self.painting = painting
        self.scale = scale
        self.shift: Point = (0, 0)  # added to everything drawn
        self.written: list[DrawnText] = []
        self.parts: Parts = {}
        self._last_parts, self._language = last_parts or {}, language()

    def part(
        self, paint: Callable[Concatenate["Canvas", P], T], *values: P.args, **named: P.kwargs
    ) -> T:
        """Call `paint(self, *values)`, or repeat its last frame's strokes if the values are equal.

        Use it for what stands still beside a movement. `paint` must read nothing else that changes.
        """
        key = (paint, values, *named.items(), self.shift, self.scale, self._language)
        found: T
        if last := self._last_parts.get(key):
            fragment, written, found = self.parts[key] = last
            self.painting.repeat(fragment)
            self.written += written
            return found
        strokes, texts = self.painting.count, len(self.written)
        found = paint(self, *values, **named)
        self.parts[key] = (self.painting.since(strokes), self.written[texts:], found)
        return found

    def pixels(self, units: float) -> int:
        return round(units * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        scale, (dx, dy) = self.scale, self.shift
        x, y = round((box.x + dx) * scale), round((box.y + dy) * scale)
        return pygame.Rect(x, y, round(box.w * scale), round(box.h * scale))

    def paper(self) -> None:
        step, line = max(4, self.pixels(GRID_STEP)), max(1, self.pixels(1.5))
        self.painting.add(pygame.Rect((0, 0), self.painting.size), shapes.paper, step, line)

    def dim(self) -> None:
        """Darken all that has been drawn so far."""
        self.painting.add(pygame.Rect((0, 0), self.painting.size), shapes.dim)

    def stamp(self, picture: pygame.Surface, corner: tuple[int, int]) -> None:
        """Draw a picture with its top left corner at this pixel."""
        self.painting.add(pygame.Rect(corner, picture.size), shapes.stamp, picture)

    def tiles(self, rows: Sequence[Sequence[pygame.Surface]], corner: tuple[int, int]) -> None:
        """Draw a grid of opaque square pictures, all of one size, from this pixel."""
        (left, top), side, first = corner, rows[0][0].width, self.painting.count
        for number, row in enumerate(rows):
            for at in range(0, len(row), TILES_IN_A_STROKE):
                run = row[at : at + TILES_IN_A_STROKE]
                rect = pygame.Rect(left + at * side, top + number * side, len(run) * side, side)
                self.painting.add(rect, shapes.tiles, *run)
                if self.painting.count == first + 1:  # it stands for the whole grid
                    self.painting.mark_opaque(rect.move_to(w=len(row) * side, h=len(rows) * side))

    def sticker(
        self,
        box: Box,
        fill: Colour | None = WHITE,
        *,
        radius: float = 20,
        shadow: float = 6,
        outline: float = OUTLINE,
        ink: Colour = INK,
    ) -> None:
        """A rounded shape with an outline, and a hard shadow below the box."""
        rect, depth = self.rect(box), self.pixels(shadow)
        line = max(1, self.pixels(outline)) if outline else 0
        style = (self.pixels(radius), depth, fill, line, ink)
        rect.height += depth
        # Long ones come in so many lengths that they would crowd the cache.
        if box.w * box.h > SMALL_AREA or box.w > 2 * box.h > 40 or min(rect.size) < 1:
            self.painting.add(rect, shapes.sticker, *style)
            corner = max(style[0], line)
            if fill and 0 < 2 * corner < rect.width:  # the band between its corners
                self.painting.mark_opaque(self.rect(box).inflate(-2 * corner, 0))
            return

        # A small one is quicker kept whole than put together from its pieces.
        def make() -> pygame.Surface:
            picture = shapes.blank(rect.size, ink)
            shapes.sticker(picture, picture.get_rect(), *style)
            return picture

        self.stamp(cached(("sticker", rect.size, style), make), rect.topleft)

    def bar_fill(self, box: Box, fill: Colour) -> None:
        """Draw the filled part of a progress bar. As it grows, only its end is repainted."""
        rect, line = self.rect(box), max(1, self.pixels(OUTLINE))
        settled = max(0, rect.width - rect.height) // BAR_STEP * BAR_STEP
        body = rect.move_to(width=settled)
        tip = rect.move_to(x=rect.x + settled, width=rect.width - settled)
        if settled:
            self.painting.add(body, shapes.slice_of_bar, rect.x, body.right + rect.h, fill, line)
        self.painting.add(tip, shapes.slice_of_bar, rect.x, rect.right, fill, line)

    def patch(self, box: Box, fill: Colour, radius: float = 0) -> None:
        """Flat colour with no outline."""
        rect = self.rect(box)
        if self.pixels(radius) and min(rect.size) > 1:
            self.sticker(box, fill, radius=radius, shadow=0, outline=0, ink=fill)
        else:
            self.painting.add(rect, shapes.flood, fill)

    def text(
        self,
        text: str,
        box: Box,
        size: float = 24,
        colour: Colour = INK,
        *,
        align: Align = "centre",
        heavy: bool = True,
        top: bool = False,
        may_cut: bool = False,
    ) -> None:
        """Draw text, wrapped and then shrunk to fit. With `may_cut`, it may end in "…"."""
        if not text:
            return
        face = typeface.BLACK if heavy else typeface.BOLD
        fitted = typeface.fit(text, face, size, round(box.w), round(box.h), self.scale)
        rect, pitch = self.rect(box), fitted.pixels * typeface.LINE_HEIGHT
        y = rect.y if top else rect.centery - pitch * len(fitted.lines) / 2
        places = []
        for line in fitted.lines:
            picture = typeface.render(line, face, fitted.pixels, colour)
            place = picture.get_rect(center=(rect.centerx, round(y + pitch / 2)))
            if align == "left":
                place.left = rect.left
            elif align == "right":
                place.right = rect.right
            self.stamp(picture, place.topleft)
            places.append(place.inflate(0, round(fitted.pixels * 0.9) - place.height))
            y += pitch
        self.written.append(DrawnText(text, places, fitted.cut and not may_cut))

    def measure(self, text: str, size: float, *, heavy: bool = True) -> float:
        """How wide a text would be on one line."""
        return typeface.width(text, typeface.BLACK if heavy else typeface.BOLD, size, self.scale)

    def note(self, text: str, box: Box, size: float = 22, *, align: Align = "centre") -> None:
        """Secondary text."""
        self.text(text, box, size, MUTED, align=align, heavy=False)

    def icon(self, name: str, centre: Point, size: float, colour: Colour = INK) -> None:
        glyph = chr(typeface.icon_codes()[name])
        self.place(typeface.render(glyph, typeface.ICONS, self.pixels(size), colour), centre)

    def badge(self, name: str, centre: Point, size: float = 26, colour: Colour = INK) -> None:
        """A round icon that stays readable over an outline."""
        self.patch(around(centre, size * 0.72), WHITE, size)
        self.icon(name, centre, size, colour)

    def arc(self, box: Box, share: float, thickness: float, colour: Colour) -> None:
        if degrees := 3 * round(share * 120):
            side = 2 * self.pixels(box.w / 2)
            rect = self._centred(box.centre, side, side)
            self.painting.add(rect, shapes.arc, self.pixels(thickness), degrees, colour)

    def sprite(
        self,
        key: Hashable,
        size: Point,
        paint: Callable[["Canvas", Box], object],
        angle: float = 0,
    ) -> pygame.Surface:
        """Render `paint` into a picture of this size, and cache it under `key`."""

        def make() -> pygame.Surface:
            # Turning blurs a picture, which shows on a small screen unless it is drawn larger.
            zoom = 2 if angle and self.scale < SHARP_ENOUGH else 1
            width, height = (max(1, self.pixels(side * zoom)) for side in size)
            picture, painting = shapes.blank((width, height), INK), Painting((width, height))
            paint(Canvas(painting, self.scale * zoom), Box(0, 0, *size))
            painting.render(picture)
            if not angle:
                return picture
            # A clear border keeps the turned edges smooth.
            framed = shapes.blank((width + 8, height + 8), INK)
            framed.blit(picture, (4, 4))
            if zoom == 1:
                return pygame.transform.rotozoom(framed, angle, 1)
            return pygame.transform.smoothscale_by(pygame.transform.rotate(framed, angle), 0.5)

        return cached(("sprite", key, size, self.scale, angle), make)

    def place(self, picture: pygame.Surface, centre: Point, squash: float = 1) -> None:
        """Draw a picture, centred. A `squash` below 1 flattens it, as halfway through a flip."""
        width, height = picture.size
        if squash < 1:
            height = max(1, round(height * squash))
        rect = self._centred(centre, width, height)
        self.painting.add(rect, shapes.squashed if squash < 1 else shapes.stamp, picture)

    def _centred(self, centre: Point, width: int, height: int) -> pygame.Rect:
        x = (centre[0] + self.shift[0]) * self.scale - width / 2
        y = (centre[1] + self.shift[1]) * self.scale - height / 2
        return pygame.Rect(round(x), round(y), width, height)
