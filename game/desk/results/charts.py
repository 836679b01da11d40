"""The heat map and the trend's bars. A sign or a figure says whatever a colour does."""

from collections.abc import Sequence
from datetime import datetime

from game.desk.results.knowledge import GameGrid, HeatMap
from game.desk.results.trend import Trend
from game.i18n import _, date_in_words, figure
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import BLUE, CORAL, CREAM, GREEN, INK, MUTED, STONE, SUN, WHITE, Colour, mix

KNOWN, UNMET = mix(GREEN, WHITE, 0.45), mix(STONE, WHITE, 0.5)
MOST_BARS = 30
TALLEST_CELL = 52


def _cell(canvas: Canvas, box: Box, met: int, missed: int, *, one_pupil: bool) -> None:
    warmth: Colour = CORAL if one_pupil or missed > 3 else SUN if missed > 1 else CREAM
    canvas.patch(box.inset(1.5), warmth if missed else KNOWN if met else UNMET, 5)
    if missed and not one_pupil:
        canvas.text(str(missed), box, 19)
    elif met:
        canvas.icon("x" if missed else "check", box.centre, min(20, box.h * 0.7))


def paint_heat(canvas: Canvas, box: Box, grid: GameGrid, heat: HeatMap, *, one_pupil: bool) -> None:
    """Draw the grid of facts, with its legend beneath."""
    rows, columns = grid.grid.rows, grid.grid.columns
    room = box.trim(bottom=38)
    room = room.centred(h=min(room.h, TALLEST_CELL * (len(rows) + 1)))
    top, *lines = (line.columns(len(columns) + 1) for line in room.rows(len(rows) + 1))
    for label, cell in zip(columns, top[1:], strict=True):
        canvas.text(label, cell, 18, MUTED)
    for row, (head, *cells) in enumerate(lines):
        canvas.text(rows[row], head, 18, MUTED)
        for column, cell in enumerate(cells):
            if fact := grid.fact(row, column):
                _cell(canvas, cell, heat.met[fact], heat.missed[fact], one_pupil=one_pupil)
    keys = (
        (1, 0, _("Known")),
        (3, 3, _("Missed last time") if one_pupil else _("Pupils who miss it")),
        (0, 0, _("Not met yet")),
    )
    widths = [canvas.measure(label, 18, heavy=False) + 44 for _met, _missed, label in keys]
    for (met, missed, label), key in zip(keys, box.bottom(28).columns(widths), strict=True):
        _cell(canvas, key.left(28), met, missed, one_pupil=one_pupil)
        canvas.note(label, key.trim(left=33), 18, align="left")


def _day(moment: str) -> str:
    return date_in_words(datetime.fromisoformat(moment))


def paint_trend(canvas: Canvas, box: Box, trend: Trend) -> None:
    bars: Sequence[float] = trend.bars(MOST_BARS)
    tallest = max(1.0, *bars)
    first, last = box.trim(left=48).bottom(24).columns(2)
    canvas.note(_day(trend.first.played_at), first, 18, align="left")
    canvas.note(_day(trend.last.played_at) if len(bars) > 1 else "", last, 18, align="right")
    box = box.trim(bottom=32)
    room = box.trim(left=48, top=12)
    canvas.note(figure(tallest), box.left(42).top(24), 18, align="right")
    canvas.note("0", box.left(42).bottom(24), 18, align="right")
    canvas.patch(room.top(1.5), STONE)
    for value, column in zip(bars, room.columns(len(bars), 3), strict=True):
        bar = column.centred(min(column.w, 60)).bottom(max(3, column.h * value / tallest))
        canvas.patch(bar, BLUE)
    canvas.patch(room.bottom(2), INK)
