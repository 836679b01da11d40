"""Shows how to work an operation out: the owl's tip, a picture and the steps."""

from collections.abc import Sequence

from game.i18n import _
from game.minigames.duel import diagrams
from game.minigames.duel.answer_box import paint_true
from game.minigames.duel.questions import Question, written
from game.minigames.duel.rules.answering import Answer, streaks
from game.minigames.duel.rules.explaining import Counters, DotArray, Strips, explain
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, INK, MUTED

STEP_SIZE, STEP_HEIGHT = 36, 54


def paint_tip(canvas: Canvas, box: Box, question: Question) -> None:
    emoji.draw(canvas, "duel/owl", box.left(88))
    bubble = box.trim(left=100)
    canvas.sticker(bubble, CREAM, radius=18, shadow=0, outline=2)
    canvas.icon("caret-left", (bubble.x - 5, bubble.centre[1]), 26)
    canvas.text(explain(question).tip, bubble.inset(14, 8), 24, heavy=False)


def paint_working(canvas: Canvas, box: Box, question: Question, *, told: bool) -> None:
    """Draw the picture and the steps. The last step's answer shows only if `told`."""
    _tip, figure, steps = explain(question)
    *solved, last = steps or (question,)
    if isinstance(figure, DotArray | Strips):
        picture, side = box.columns((4, 3), 14)
        bands = diagrams.paint_bands(canvas, picture, figure)
        # Each part's sum stands beside it, and the last step under them.
        lines = [side._replace(y=band.centre[1] - 27, h=STEP_HEIGHT) for band in bands]
        lines = [*lines[: len(solved)], side.bottom(STEP_HEIGHT) if solved else side]
        for n in reversed(range(len(solved))):
            lines[n] = lines[n]._replace(y=min(lines[n].y, lines[n + 1].y - STEP_HEIGHT))
    else:
        height = STEP_HEIGHT * (len(solved) + 1)
        diagrams.paint_figure(canvas, box.trim(bottom=height + 12), figure)
        lines = box.bottom(height).rows(len(solved) + 1)
    for step, line in zip(solved, lines, strict=False):
        canvas.text(f"{step} = {written(step.answer)}", line.centred(h=46), STEP_SIZE)
    _paint_last_step(canvas, lines[-1].centred(h=48), last, told=told)


def _paint_last_step(canvas: Canvas, box: Box, step: Question, *, told: bool) -> None:
    if not told:
        canvas.text(f"{step} = ?", box, STEP_SIZE, MUTED)
        return
    widths = [canvas.measure(text, STEP_SIZE) + 20 for text in (f"{step} =", written(step.answer))]
    asked, answer = box.centred(min(box.w, sum(widths))).columns(widths)
    canvas.text(f"{step} =", asked, STEP_SIZE)
    paint_true(canvas, answer, step.answer, STEP_SIZE)


def paint_lesson(canvas: Canvas, box: Box, answers: Sequence[Answer]) -> None:
    """For a small child's results, draw their last mistake corrected, or else their streak."""
    missed = [answer.question for answer in answers if not answer.right]
    words, picture = box.centred(h=min(box.h, 130)).columns((2, 3), 16)
    title, line = words.top(30), words.trim(top=32).centred(h=60)
    if missed:
        question = missed[-1]
        canvas.note(_("One to go over"), title, align="left")
        canvas.text(f"{question} = {written(question.answer)}", line, 48, align="left")
        _paint_reason(canvas, picture, question)
    elif run := max(streaks(answers)):
        canvas.note(_("No mistakes. Well done!"), title, align="left")
        text = _("{n} in a row!", n=run) if run > 1 else _("One right!")
        canvas.text(text, line, 42, align="left")
        for place in picture.centred(h=min(picture.h, 110)).grid(10, -(-run // 10), 4)[:run]:
            emoji.draw(canvas, "duel/star", place)
    else:
        canvas.text(_("Type the answer and press Enter"), box, 28, heavy=False)


def _paint_reason(canvas: Canvas, box: Box, question: Question) -> None:
    tip, figure, steps = explain(question)
    if isinstance(figure, Counters):
        diagrams.paint_figure(canvas, box, figure)
    elif not steps:
        canvas.text(tip, box, 26, heavy=False)
    else:
        lines = box.centred(h=min(box.h, 38 * len(steps))).rows(len(steps))
        for step, line in zip(steps, lines, strict=True):
            canvas.text(f"{step} = {written(step.answer)}", line, 28, INK, heavy=False)
