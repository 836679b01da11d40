"""The large number before a race, which the hall screen and every station show alike."""

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import Colour


def paint_count(canvas: Canvas, box: Box, count: int, colour: Colour) -> None:
    disc = box.centred(box.h)
    canvas.sticker(disc, colour, radius=disc.h, shadow=10, outline=5)
    canvas.text(str(count), disc, disc.h * 0.62)
