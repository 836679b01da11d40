"""Uses pygame for printed pages: renders the pictures in them, and previews a whole page."""

import io
from functools import lru_cache

import pygame

from game.reports.marks import BASELINE, INK, WHITE, Caption, Panel, PaperPage, Polygon
from game.reports.pen import LETTERING_PIXELS, Artist
from game.ui import emoji, typeface
from game.ui.plain_text import showable

_FACE_PIXELS = 320  # about 300 to the inch, on a diploma
_TYPE_PIXELS = 96  # text is set at this size and then scaled, so that its width is exact


@lru_cache(maxsize=128)
def _emoji(name: str) -> bytes:
    stream = io.BytesIO()
    pygame.image.save(emoji.render(name, _FACE_PIXELS), stream, "png")
    return stream.getvalue()


@lru_cache(maxsize=8)
def _lettering(line: str) -> bytes:
    return typeface.name_as_png(line, LETTERING_PIXELS)


ARTIST = Artist(_emoji, _lettering, showable)


def picture_of(page: PaperPage, pixels: int, *, grey: bool = False) -> pygame.Surface:
    """Render the page as its PDF shows it, `pixels` wide. It is slow: call it on the worker."""
    scale = pixels / page.width
    picture = pygame.Surface((pixels, round(page.height * scale)), depth=32)
    picture.fill(WHITE)
    shapes = "".join(map(_as_svg, page.shapes))
    svg = (
        f'<svg width="{picture.width}" height="{picture.height}">'
        f'<g transform="scale({scale})" stroke-linejoin="round">{shapes}</g></svg>'
    )
    picture.blit(pygame.image.load(io.BytesIO(svg.encode()), "page.svg"))

    def put(part: pygame.Surface, x: float, y: float) -> None:
        picture.blit(part, (round(x * scale - part.width / 2), round(y * scale - part.height / 2)))

    for data, x, y, width, height in page.insets:
        put(_scaled(pygame.image.load(io.BytesIO(data)), width * scale, height * scale), x, y)
    for caption in page.captions:
        put(_set(caption, scale), caption.x, caption.y)
    return pygame.transform.grayscale(picture) if grey else picture


def _as_svg(shape: Panel | Polygon) -> str:
    ink = INK if shape.outline else "none"
    style = f'fill="{shape.fill}" stroke="{ink}" stroke-width="{shape.outline}"'
    if isinstance(shape, Polygon):
        return f'<polygon points="{" ".join(f"{x},{y}" for x, y in shape.corners)}" {style}/>'
    x, y, width, height, _fill, corner, _outline, tilt = shape
    return (
        f'<rect x="{-width / 2}" y="{-height / 2}" width="{width}" height="{height}" rx="{corner}"'
        f' transform="translate({x} {y}) rotate({-tilt})" {style}/>'
    )


def _scaled(picture: pygame.Surface, width: float, height: float) -> pygame.Surface:
    full = pygame.Surface(picture.size, pygame.SRCALPHA)  # smoothscale takes no palette
    full.fill((255, 255, 255, 0))
    full.blit(picture)
    return pygame.transform.smoothscale(full, (max(1, round(width)), max(1, round(height))))


def _set(caption: Caption, scale: float) -> pygame.Surface:
    font = typeface.font(caption.font, _TYPE_PIXELS)
    # Letter by letter, as the PDF sets them: with no kerning, and no letters joined.
    letters = [
        font.render(sign, True, caption.colour) for sign in caption.text if font.size(sign)[0]
    ]
    width = sum(letter.width for letter in letters)
    line, x = pygame.Surface((max(1, width), 2 * _TYPE_PIXELS), pygame.SRCALPHA), 0
    line.fill((*pygame.Color(caption.colour)[:3], 0))
    for letter in letters:
        line.blit(letter, (x, round((1 + BASELINE) * _TYPE_PIXELS) - font.get_ascent()))
        x += letter.width
    size = (max(1, round(caption.width * scale)), max(1, round(2 * caption.size * scale)))
    line = pygame.transform.smoothscale(line, size)
    return pygame.transform.rotozoom(line, caption.tilt, 1) if caption.tilt else line
