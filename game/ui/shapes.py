"""Smooth rounded shapes in pixels. Only the corners are drawn large and scaled down."""

import math

import pygame
from pygame.typing import RectLike

from game.ui.cache import cached
from game.ui.theme import DUSK, GRID, INK, PAPER, WHITE, Colour

_CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))


def blank(size: tuple[int, int], tint: Colour = (0, 0, 0)) -> pygame.Surface:
    """A transparent picture. Scaling blends its `tint` into the edges of what is drawn on it."""
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill((*tint, 0))
    return picture


def flood(surface: pygame.Surface, rect: RectLike, colour: Colour) -> None:
    """Fill a rectangle. Two blended fills beat SDL's plain one, which bypasses the CPU's cache."""
    if visible := surface.get_clip().clip(rect):
        if colour != WHITE:  # for white, the MAX pass is enough
            surface.fill(colour, visible, pygame.BLEND_RGBA_MIN)
        surface.fill(colour, visible, pygame.BLEND_RGBA_MAX)


def paper(surface: pygame.Surface, rect: pygame.Rect, step: int, line: int) -> None:
    width = 10 * step

    def make_row() -> pygame.Surface:
        row = pygame.Surface((width, step), 0, surface)
        row.fill(PAPER)
        row.fill(GRID, (0, 0, width, line))
        for x in range(0, width, step):
            row.fill(GRID, (x, 0, line, step))
        return row

    row, clip = cached(("paper", step, line), make_row), surface.get_clip()
    across = range(clip.left - clip.left % width, clip.right, width)
    down = range(clip.top - clip.top % step, clip.bottom, step)
    surface.fblits([(row, (x, y)) for y in down for x in across])


def dim(surface: pygame.Surface, rect: pygame.Rect) -> None:
    surface.fill(DUSK, surface.get_clip().clip(rect), pygame.BLEND_RGB_MULT)


def stamp(surface: pygame.Surface, rect: pygame.Rect, picture: pygame.Surface) -> None:
    surface.blit(picture, rect)


def squashed(surface: pygame.Surface, rect: pygame.Rect, picture: pygame.Surface) -> None:
    surface.blit(pygame.transform.scale(picture, rect.size), rect)


def tiles(surface: pygame.Surface, rect: pygame.Rect, *pictures: pygame.Surface) -> None:
    """Square pictures, side by side."""
    surface.fblits([(each, (rect.x + n * rect.h, rect.y)) for n, each in enumerate(pictures)])


def disc(radius: int, fill: Colour | None, line: int, colour: Colour) -> pygame.Surface:
    def make() -> pygame.Surface:
        zoom = 4 if radius < 64 else 2
        big = radius * zoom
        large = blank((big, big), colour)
        pygame.draw.circle(large, colour, (big, big), big)
        pygame.draw.circle(large, fill or (*colour, 0), (big, big), big - line * zoom)
        quarter = pygame.transform.smoothscale(large, (radius, radius))
        picture = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
        for right, low in _CORNERS:
            turned = pygame.transform.flip(quarter, bool(right), bool(low))
            picture.blit(turned, (right * radius, low * radius), None, pygame.BLEND_RGBA_MAX)
        return picture

    return cached(("disc", radius, fill, line, colour), make)


def rounded(
    surface: pygame.Surface,
    rect: pygame.Rect,
    radius: int,
    fill: Colour | None,
    line: int,
    colour: Colour,
) -> None:
    """A rounded rectangle with an outline `line` thick, and no fill if that is None."""
    x, y, w, h = rect
    r = min(max(radius, line), w // 2, h // 2)
    if r < 1:
        return
    line, clip = min(line, r), surface.get_clip()
    if rect.inflate(-2 * r, -2 * line).contains(clip):  # only a part of its middle is painted again
        if fill:
            flood(surface, clip, fill)
        return
    for right, low in _CORNERS:
        place = (x + right * (w - r), y + low * (h - r))
        if clip.colliderect(place, (r, r)):
            surface.blit(disc(r, fill, line, colour), place, (right * r, low * r, r, r))
    across, down = w - 2 * r, h - 2 * r
    strips = [
        (colour, (x + r, y, across, line)),
        (colour, (x + r, y + h - line, across, line)),
        (colour, (x, y + r, line, down)),
        (colour, (x + w - line, y + r, line, down)),
    ]
    if fill:
        strips += [
            (fill, (x + r, y + line, across, r - line)),
            (fill, (x + line, y + r, w - 2 * line, down)),
            (fill, (x + r, y + h - r, across, r - line)),
        ]
    for paint, strip in strips:
        if clip.colliderect(strip):
            flood(surface, strip, paint)


def sticker(
    surface: pygame.Surface,
    rect: pygame.Rect,
    radius: int,
    depth: int,
    fill: Colour | None,
    line: int,
    ink: Colour,
) -> None:
    """Draw a rounded shape, with the last `depth` pixels of `rect` as its shadow."""
    face = rect.move_to(height=rect.height - depth)
    # Only the foot of the shadow shows.
    foot = face.move_to(height=min(face.height, 2 * radius + depth))
    foot.bottom = rect.bottom
    if depth and foot.colliderect(surface.get_clip()):
        rounded(surface, foot, radius, ink, 0, ink)
    rounded(surface, face, radius, fill, line, ink)


def slice_of_bar(
    surface: pygame.Surface, rect: pygame.Rect, left: int, right: int, fill: Colour, line: int
) -> None:
    """The part within `rect` of a round-ended bar that runs from `left` to `right`."""
    clip = surface.get_clip()
    surface.set_clip(clip.clip(rect))
    rounded(surface, rect.move_to(x=left, width=right - left), rect.height, fill, line, INK)
    surface.set_clip(clip)


def arc(
    surface: pygame.Surface, rect: pygame.Rect, thickness: int, degrees: int, colour: Colour
) -> None:
    """Part of a ring, clockwise from twelve o'clock."""
    radius = rect.width // 2

    def make() -> pygame.Surface:
        picture = disc(radius, None, thickness, colour).copy()
        if degrees < 360:
            angles = [math.radians(a) for a in (*range(degrees, 360, 30), 360)]
            rim = [(radius * (1 + 2 * math.sin(a)), radius * (1 - 2 * math.cos(a))) for a in angles]
            pygame.draw.polygon(picture, (*colour, 0), [(radius, radius), *rim])
        return picture

    stamp(surface, rect, cached(("arc", radius, thickness, degrees, colour), make))
