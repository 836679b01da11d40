"""Draws the coach's pictures."""

from game.decks import explanation as figures
from game.minigames.duel.diagrams import counting, parts, symbols
from game.minigames.duel.diagrams.counting import paint_bands
from game.ui.canvas import Canvas
from game.ui.layout import Box

__all__ = ["WIDE", "paint_bands", "paint_figure"]

# These have their steps beneath them, and the rest at their side.
WIDE = (
    figures.Counters, figures.NumberLine, figures.Between, figures.Bars, figures.PlaceValue,
    figures.NumberLists, figures.Balance,
)  # fmt: skip


def paint_figure(canvas: Canvas, box: Box, figure: figures.Figure, *, told: bool = False) -> None:
    match figure:
        case figures.Counters():
            counting.paint_counters(canvas, box, figure)
        case figures.NumberLine():
            counting.paint_line(canvas, box.centred(h=min(box.h, 210)), figure)
        case figures.DotArray() | figures.Strips():
            paint_bands(canvas, box, figure)
        case figures.Layers():
            counting.paint_layers(canvas, box, figure.side)
        case figures.Bars():
            parts.paint_bars(canvas, box, figure)
        case figures.Overlap():
            parts.paint_overlap(canvas, box, figure)
        case figures.HundredSquare():
            parts.paint_hundred_square(canvas, box, figure.coloured)
        case figures.Between():
            symbols.paint_between(canvas, box, figure)
        case figures.PlaceValue():
            symbols.paint_place_value(canvas, box, figure, told=told)
        case figures.Balance():
            symbols.paint_balance(canvas, box, figure)
        case figures.NumberLists():
            symbols.paint_lists(canvas, box, figure)
