"""The statistics of a round, which are a press away from its prizes."""

from game.minigames.contract import Round, Summary
from game.shell.play.report import RoundReport
from game.shell.results.screen import paint_chip, ranking_chip, record_chip
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, WHITE


def paint_numbers(
    canvas: Canvas, room: Box, played: Round, summary: Summary, report: RoundReport
) -> None:
    canvas.text(summary.headline, room.inset(250, 0).top(62), 54, may_cut=True)
    canvas.note(summary.note, room.trim(top=64).top(32), 23)
    paint_chip(canvas, room.top(58).left(236), ranking_chip(report))
    paint_chip(canvas, room.top(58).right(236), record_chip(report))
    paint_figures(canvas, room.trim(top=106).top(84), summary, gap=22)
    played.paint_results(canvas, room.trim(top=214))


def paint_figures(canvas: Canvas, row: Box, summary: Summary, gap: float) -> None:
    boxes = row.columns(len(summary.figures), gap)
    for number, ((value, label), box) in enumerate(zip(summary.figures, boxes, strict=True)):
        canvas.sticker(box, WHITE if number else CREAM, shadow=5)
        canvas.text(value, box.inset(10, 4).top(50), 42)
        canvas.text(label, box.inset(6, 4).trim(top=46), 20, heavy=False)
