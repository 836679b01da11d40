"""Pictures to count: counters, number lines, arrays, strips and cubes."""

import io
from fractions import Fraction
from itertools import accumulate, pairwise

import pygame

from game.decks.explanation import Counters, DotArray, NumberLine, Strips
from game.decks.notation import written
from game.ui.cache import cached
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import BLUE, FOCUS, INK, MUTED, PAPER, STONE, SUN, WHITE, Colour

PARTS = (BLUE, SUN)
LABEL = 26  # the room for a number beside a picture


def paint_dot(canvas: Canvas, cell: Box, fill: Colour) -> None:
    side = round(min(cell.w, cell.h) * 0.82)
    line = 3 if side > 28 else 2
    canvas.sticker(around(cell.centre, side), fill, radius=side, shadow=0, outline=line)


def paint_slash(canvas: Canvas, cell: Box) -> None:
    size = (round(min(cell.w, cell.h) * 0.8), 3)
    slash = canvas.sprite("slash", size, lambda on, box: on.patch(box, INK), angle=45)
    canvas.place(slash, cell.centre)


def paint_counters(canvas: Canvas, box: Box, counters: Counters) -> None:
    """Draw counters in frames of ten, split at five, so that they need no counting."""
    first, end = counters.first, counters.first + counters.change
    tens = -(-max(first, end) // 10)
    across = tens if box.w > 9 * box.h else 1  # in a low box they lie side by side
    rows = tens // across
    pitch = min(box.w / 11 / across, box.h / rows / 1.25, 72)
    frames = box.centred(pitch * 11 * across, pitch * 1.25 * rows).grid(across, rows)
    for ten, frame in enumerate(frames):
        fives = frame.centred(pitch * 10.6, pitch * 1.12).columns(2, pitch * 0.2)
        for half, five in enumerate(fives):
            canvas.sticker(five, PAPER, radius=pitch / 3, shadow=0, outline=2, ink=STONE)
            for column, cell in enumerate(five.inset(pitch * 0.1, 0).columns(5)):
                number = 10 * ten + 5 * half + column
                if number < end:
                    hollow = counters.asks_how_many and number >= first
                    paint_dot(canvas, cell, WHITE if hollow else PARTS[number >= first])
                elif number < first:
                    paint_dot(canvas, cell, STONE)
                    paint_slash(canvas, cell)


def paint_line(canvas: Canvas, box: Box, line: NumberLine) -> None:
    """Draw a number line. A longer jump looks longer, but nothing is to scale."""
    unit = Fraction(1, 10**line.places)
    stops = list(accumulate(line.jumps, initial=line.start))
    lengths = list(accumulate((abs(jump) ** 0.5 for jump in line.jumps), initial=0.0))
    road = box.trim(top=box.h - 46).top(4).inset(30, 0)
    shares = [length / lengths[-1] for length in lengths]
    xs = [road.x + road.w * (share if line.jumps[0] > 0 else 1 - share) for share in shares]
    canvas.patch(road.inset(-26, 0), INK)
    pitch = min(abs(a - b) for a, b in pairwise(xs))
    size = 30 if pitch > 80 else 22 if pitch > 56 else 18
    for jump, (start, end) in zip(line.jumps, pairwise(xs), strict=True):
        width = abs(end - start)
        height = min(box.h - 90, 20 + width / 3)
        arch = Box(min(start, end), road.y - height, width, height)
        _paint_arch(canvas, arch, rightwards=jump > 0)
        label = "+" * (jump > 0) + written(jump * unit)
        canvas.text(label, arch.top(36).move(0, -38), size, FOCUS)
    for number, (stop, x) in enumerate(zip(stops, xs, strict=True)):
        last = number == len(stops) - 1
        paint_dot(canvas, around((x, road.centre[1]), 22), SUN if last else BLUE)
        text = "?" if last and not line.asks_how_many else written(stop * unit)
        canvas.text(text, around((x, road.y2 + 28), min(pitch + 4, 90), 36), size)


def _paint_arch(canvas: Canvas, box: Box, *, rightwards: bool) -> None:
    w, h = round(box.w), round(box.h)
    size = (max(1, canvas.pixels(w)), max(1, canvas.pixels(h)))

    def make() -> pygame.Surface:
        middle, tip = w / 2, 7 if rightwards else -7
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}">'
            f'<path d="M2 {h}Q{middle} {16 - h} {w - 2} {h}M{middle - tip} 2l{tip * 1.4} 6'
            f'l{-tip * 1.4} 6" fill="none" stroke="rgb{FOCUS}" stroke-width="3.5" '
            'stroke-linecap="round" stroke-linejoin="round"/></svg>'
        )
        return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)

    canvas.place(cached(("arch", size, rightwards), make), box.centre)


def paint_layers(canvas: Canvas, box: Box, side: int) -> None:
    across = side if side <= 4 else 3
    cells = box.grid(across, -(-side // across), 14)
    for number, cell in enumerate(cells[:side]):
        square = around(cell.centre, min(cell.w, cell.h, 52 * side))
        canvas.sticker(square, PAPER, radius=10, shadow=0, outline=2, ink=MUTED)
        for place in square.inset(5).grid(side, side):
            paint_dot(canvas, place, PARTS[number > 0])


def paint_bands(canvas: Canvas, box: Box, figure: DotArray | Strips) -> list[Box]:
    """Draw the figure, and return the box of each band."""
    if isinstance(figure, Strips):
        return _paint_strips(canvas, box, figure)
    gap = 18 * (len(figure.bands) - 1)
    rows, columns = sum(figure.bands), figure.columns
    pitch = min(60, box.w / columns, (box.h - gap) / rows)
    bands = box.centred(pitch * columns, pitch * rows + gap).rows(figure.bands, gap)
    for count, band, colour in zip(figure.bands, bands, PARTS, strict=False):
        for cell in band.grid(columns, count):
            paint_dot(canvas, cell, colour)
    return bands


def _paint_strips(canvas: Canvas, box: Box, strips: Strips) -> list[Box]:
    whole = box.centred(min(box.w, 120 + 16 * strips.side), min(box.h, 420))
    whole = whole.trim(top=LABEL + 12, left=2 * LABEL)
    canvas.text(str(strips.side), whole.top(LABEL + 10).move(0, -LABEL - 12), 28)
    bands = whole.rows([max(rows, sum(strips.bands) / 4) for rows in strips.bands], 8)
    for rows, band, colour in zip(strips.bands, bands, PARTS, strict=True):
        canvas.sticker(band, colour, radius=10, shadow=0)
        canvas.text(str(rows), band.left(2 * LABEL).move(-2 * LABEL, 0).centred(h=36), 28)
        canvas.text(str(rows * strips.side), band.centred(h=40), 32)
    return bands
