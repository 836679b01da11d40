"""Shows how to work a question out: the owl's tip, a picture and the steps."""

from collections.abc import Sequence

from game.decks.explanation import Counters, DotArray, Equation, Strips
from game.decks.notation import solved, with_blank
from game.decks.question import Question
from game.i18n import _
from game.minigames.duel import diagrams
from game.minigames.duel.answer_box import paint_solved
from game.minigames.duel.rules.answering import Answer, streaks
from game.ui import emoji, maths
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, MUTED

STEP_SIZE, STEP_HEIGHT, STACKED_HEIGHT = 36, 54, 80
LONGEST_SPOKEN = 220  # characters. A teacher's longer explanation needs the owl's room.


def paint_tip(canvas: Canvas, box: Box, tip: str, size: float = 24) -> None:
    has_owl = len(tip) <= LONGEST_SPOKEN
    bubble = box.trim(left=box.h + 12) if has_owl else box
    canvas.sticker(bubble, CREAM, radius=18, shadow=0, outline=2)
    if has_owl:
        emoji.draw(canvas, "duel/owl", box.left(box.h))
        canvas.icon("caret-left", (bubble.x - 5, bubble.centre[1]), 26)
    canvas.text(tip, bubble.inset(14, 6), size, heavy=False)


def paint_working(canvas: Canvas, box: Box, question: Question, *, told: bool) -> None:
    """Draw the picture and the steps. The last step's answer shows only if `told`."""
    _tip, figure, steps = question.explanation
    steps = steps or (Equation(question.formula, question.answer),)
    stacked = any("/" in formula + answer for formula, answer in steps)
    height = STACKED_HEIGHT if stacked else STEP_HEIGHT
    if figure is None:
        lines = box.centred(h=min(box.h, (height + 14) * len(steps))).rows(len(steps))
    elif isinstance(figure, diagrams.WIDE):
        diagrams.paint_figure(canvas, box.trim(bottom=height + 10), figure, told=told)
        lines = _in_a_row(canvas, box.bottom(height), steps)
    else:
        picture, side = box.centred(min(box.w, 860)).columns((4, 3), 14)
        lines = side.centred(h=min(box.h, (height + 14) * len(steps))).rows(len(steps))
        if isinstance(figure, DotArray | Strips) and len(steps) > len(figure.bands):
            lines = _beside(diagrams.paint_bands(canvas, picture, figure), side)
        else:
            diagrams.paint_figure(canvas, picture, figure)
    for step, line in zip(steps[:-1], lines, strict=False):
        maths.draw(canvas, solved(*step), line, STEP_SIZE)
    if told:
        paint_solved(canvas, lines[-1], *steps[-1], STEP_SIZE)
    else:
        maths.draw(canvas, with_blank(steps[-1].formula), lines[-1], STEP_SIZE, MUTED)


def _in_a_row(canvas: Canvas, box: Box, steps: Sequence[Equation]) -> list[Box]:
    widths = [maths.measure(canvas, solved(*step), STEP_SIZE).w + 24 for step in steps]
    places = box.centred(min(box.w, sum(widths) + 44 * len(steps))).columns(widths, 36)
    for place in places[1:]:
        canvas.icon("caret-right", (place.x - 18, place.centre[1]), 24, MUTED)
    return places


def _beside(bands: Sequence[Box], side: Box) -> list[Box]:
    """Each part's step stands beside it, and the last step under them."""
    lines = [side._replace(y=band.centre[1] - 27, h=STEP_HEIGHT) for band in bands]
    lines.append(side.bottom(STEP_HEIGHT))
    for n in reversed(range(len(bands))):
        lines[n] = lines[n]._replace(y=min(lines[n].y, lines[n + 1].y - STEP_HEIGHT))
    return lines


def paint_lesson(canvas: Canvas, box: Box, answers: Sequence[Answer]) -> None:
    """For a small child's results, draw their last mistake corrected, or else their streak."""
    missed = [answer.question for answer in answers if not answer.right]
    words, picture = box.centred(h=min(box.h, 130)).columns((2, 3), 16)
    title, line = words.top(30), words.trim(top=32)
    if missed:
        question = missed[-1]
        canvas.note(_("One to go over"), title, align="left")
        maths.draw(canvas, question.solved, line, 48, align="left")
        _paint_reason(canvas, picture, question)
    elif run := max(streaks(answers)):
        canvas.note(_("No mistakes. Well done!"), title, align="left")
        text = _("{n} in a row!", n=run) if run > 1 else _("One right!")
        canvas.text(text, line.centred(h=60), 42, align="left")
        for place in picture.centred(h=min(picture.h, 110)).grid(10, -(-run // 10), 4)[:run]:
            emoji.draw(canvas, "duel/star", place)
    else:
        canvas.text(_("Type the answer, and press Enter or the yellow key."), box, 28, heavy=False)


def _paint_reason(canvas: Canvas, box: Box, question: Question) -> None:
    tip, figure, steps = question.explanation
    if isinstance(figure, Counters):
        diagrams.paint_figure(canvas, box, figure)
    elif not steps or any("/" in formula + answer for formula, answer in steps):
        canvas.text(tip, box, 26, heavy=False)
    else:
        lines = box.centred(h=min(box.h, 40 * len(steps))).rows(len(steps))
        for step, line in zip(steps, lines, strict=True):
            maths.draw(canvas, solved(*step), line, 28)
