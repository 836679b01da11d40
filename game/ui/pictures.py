"""Faces and flags."""

import io
import math
from functools import cache, partial

import pygame

from game.animals import FIRST_ANIMAL, animal_of
from game.resources import ASSETS, files_in, read
from game.ui import emoji, shapes
from game.ui.cache import cached
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import PARTY, STONE, WHITE, Colour, mix

WAVE_PHASES = 20


@cache
def _files() -> dict[str, bytes]:
    # Held in memory, so that they still draw when the stick we run from is pulled out.
    files = (file for kind in ("portraits", "flags") for file in files_in(ASSETS / kind, ".png"))
    return {f"{file.parent.name}/{file.stem}": read(file) for file in files}


def _framed(canvas: Canvas, box: Box, name: str, fill: Colour, radius: float, line: float) -> None:
    """A picture cut to a rounded shape, inside an outline."""
    original = pygame.image.load(io.BytesIO(_files()[name]), "picture.png")
    flat = pygame.Surface(original.size, pygame.SRCALPHA)
    flat.fill(fill)
    flat.blit(original, (0, 0))
    rect = canvas.rect(box.inset(line / 2))
    picture = pygame.transform.smoothscale(flat, rect.size)
    mask = shapes.blank(rect.size, WHITE)
    shapes.rounded(mask, mask.get_rect(), canvas.pixels(radius - line / 2), WHITE, 0, WHITE)
    picture.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    canvas.stamp(picture, rect.topleft)
    canvas.sticker(box, None, radius=radius, shadow=0, outline=line)


def portrait(canvas: Canvas, number: int | None, box: Box, fill: Colour | None = None) -> None:
    def paint(canvas: Canvas, box: Box) -> None:
        if number is None:
            canvas.sticker(box, STONE, radius=box.w, shadow=0)
            canvas.icon("robot", box.centre, box.w * 0.62)
        elif number >= FIRST_ANIMAL:
            tint = mix(fill or PARTY[number % len(PARTY)], WHITE, 0.6)
            canvas.sticker(box, tint, radius=box.w, shadow=0)
            emoji.draw(canvas, f"animals/{animal_of(number).picture}", box.inset(box.w * 0.15))
        else:
            colour = fill or PARTY[(number + 1) % len(PARTY)]
            _framed(canvas, box, f"portraits/{number}", colour, box.w, 3)

    side = round(min(box.w, box.h))
    canvas.place(canvas.sprite(("portrait", number, fill), (side, side), paint), box.centre)


def flag(canvas: Canvas, code: str, box: Box, wave_ms: float | None = None) -> None:
    """A flag as wide as the box, or nothing for one that we do not have."""
    name = f"flags/{code}"
    if name not in _files():
        return
    size = (round(box.w), round(box.w * 0.75))
    picture = canvas.sprite(name, size, lambda on, box: _framed(on, box, name, WHITE, 6, 2))
    if wave_ms is not None:
        phase = int(wave_ms / 60) % WAVE_PHASES
        picture = cached((name, picture.size, phase), partial(_waving, picture, phase))
    canvas.place(picture, box.centre)


def _waving(picture: pygame.Surface, phase: int) -> pygame.Surface:
    swing = max(1, picture.height // 13)
    waved = shapes.blank((picture.width, picture.height + 2 * swing))
    for x in range(picture.width):
        along = x / picture.width
        rise = swing * along * math.sin(math.tau * phase / WAVE_PHASES - along * 5)
        waved.blit(picture, (x, swing + round(rise)), (x, 0, 1, picture.height))
    return waved
