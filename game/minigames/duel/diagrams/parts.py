"""Pictures of a whole in equal parts: bars and squares."""

from game.decks.explanation import Bars, FractionBar, Overlap
from game.minigames.duel.diagrams.counting import PARTS, paint_slash
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import BLUE, GREEN, INK, MUTED, PAPER, STONE, SUN, Colour, mix


def paint_bars(canvas: Canvas, box: Box, bars: Bars) -> None:
    label, count = 46 if bars.whole else 0, len(bars.rows)
    box = box.centred(min(box.w, 760), min(box.h, label + 84 * count))
    if bars.whole:
        brace, width = box.top(36), canvas.measure(bars.whole, 28) + 28
        canvas.text(bars.whole, brace, 28)
        for half in (brace.left((brace.w - width) / 2), brace.right((brace.w - width) / 2)):
            canvas.patch(half.centred(h=3), MUTED)
        for end in (brace.left(3), brace.right(3)):
            canvas.patch(end.bottom(19), MUTED)
    for bar, row in zip(bars.rows, box.trim(top=label).rows(count, 10), strict=True):
        _paint_bar(canvas, row, bar)


def _paint_bar(canvas: Canvas, box: Box, bar: FractionBar) -> None:
    end = bar.first + bar.change
    for number, cell in enumerate(box.columns(bar.parts, 3)):
        taken = end <= number < bar.first
        fill = PARTS[number >= bar.first] if number < end else STONE if taken else PAPER
        _cell(canvas, cell, fill)
        if taken:
            paint_slash(canvas, cell)
        elif number < end:
            canvas.text(bar.each, cell.inset(-1, 0), 26)


def _cell(canvas: Canvas, box: Box, fill: Colour) -> None:
    ink = MUTED if fill == PAPER else INK
    canvas.sticker(box, fill, radius=min(8, box.w / 5), shadow=0, outline=2, ink=ink)


def paint_overlap(canvas: Canvas, box: Box, overlap: Overlap) -> None:
    """The parts that are in both a coloured row and a coloured column are green, with a dot."""
    fills = {(True, False): mix(BLUE, PAPER, 0.4), (False, True): mix(SUN, PAPER, 0.4)}
    square = around(box.centre, min(box.w, box.h, 340))
    for number, cell in enumerate(square.grid(overlap.columns, overlap.rows, 2)):
        row, column = divmod(number, overlap.columns)
        inside = (row < overlap.coloured_rows, column < overlap.coloured_columns)
        _cell(canvas, cell, GREEN if all(inside) else fills.get(inside, PAPER))
        if all(inside):
            canvas.patch(around(cell.centre, 8), INK, 4)


def paint_hundred_square(canvas: Canvas, box: Box, coloured: int) -> None:
    for number, cell in enumerate(around(box.centre, min(box.w, box.h, 340)).grid(10, 10, 2)):
        _cell(canvas, cell, BLUE if number < coloured else PAPER)
