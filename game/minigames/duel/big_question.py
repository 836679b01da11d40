"""Draws any question for the back row of a class, and then its answer with the explanation."""

import math

from game.decks.notation import with_blank
from game.decks.question import AnswerForm, Question
from game.minigames.duel import coach
from game.minigames.duel.answer_box import paint_solved
from game.minigames.duel.own_decks.drawing import option_labels
from game.ui import maths
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.plain_text import paint_plain, showable
from game.ui.theme import (
    BLUE,
    CORAL,
    DIAMOND,
    GREEN,
    LILAC,
    MUTED,
    STONE,
    SUN,
    WHITE,
    Colour,
    mix,
)

GAP = 16
# No option is green until it is the right one.
OPTION_COLOURS = [mix(each, WHITE, 0.45) for each in (CORAL, BLUE, SUN, LILAC, DIAMOND, STONE)]
SHORT_OPTION = 24  # characters, which a third of the width holds
MOST_A_UNIT = 3  # characters that can be read in each unit of height
CROWDED = 200  # characters. Past that, only the right options stay beside the explanation.


def paint_question(canvas: Canvas, box: Box, question: Question, *, told: bool = False) -> None:
    if question.formula:
        canvas.sticker(box, radius=24)
        (_paint_worked if told else _paint_formula)(canvas, box.inset(20, 12), question)
        return
    if told and (tip := question.explanation.tip):
        room = box.bottom(box.h * (0.3 if len(tip) > 140 else 0.22))
        coach.paint_tip(canvas, room, showable(tip), 32)
        box = box.trim(bottom=room.h + GAP)
    if question.options:
        _paint_choice(canvas, box, question, told=told)
    elif told and question.form is not AnswerForm.SPELLING:
        words, answer = box.rows((3, 2), GAP)
        _paint_card(canvas, words, question.prompt, 52)
        _paint_card(canvas, answer, question.answer, 72, GREEN)
    else:
        size = 130 if question.form is AnswerForm.SPELLING else 72
        _paint_card(canvas, box, question.prompt, size, GREEN if told else WHITE)


def _paint_card(canvas: Canvas, box: Box, text: str, size: float, fill: Colour = WHITE) -> None:
    canvas.sticker(box, fill, radius=24)
    paint_plain(canvas, text, box.inset(20, 6), size)


def _paint_formula(canvas: Canvas, box: Box, question: Question) -> None:
    if question.prompt:
        canvas.text(question.prompt, box.top(box.h * 0.36), 56)
        box = box.trim(top=box.h * 0.36)
    maths.draw(canvas, with_blank(question.formula), box.inset(0, 16), 140)


def _paint_worked(canvas: Canvas, box: Box, question: Question) -> None:
    tip = box.bottom(min(90, box.h * 0.2))
    line, working = box.trim(bottom=tip.h + 8).columns((2, 3), 24)
    if question.prompt:
        canvas.text(question.prompt, line.top(line.h * 0.36), 32, MUTED)
        line = line.trim(top=line.h * 0.36)
    paint_solved(canvas, line.inset(0, 8), question.formula, question.answer, 88)
    canvas.patch(working.left(3).move(-12, 0), STONE)
    coach.paint_working(canvas, working, question, told=True)
    coach.paint_tip(canvas, tip, question.explanation.tip, 32)


def _paint_choice(canvas: Canvas, box: Box, question: Question, *, told: bool) -> None:
    shown = list(
        zip(question.options, option_labels(question.options), OPTION_COLOURS, strict=False)
    )
    texts = (question.prompt, *question.options, question.explanation.tip)
    if told and sum(map(len, texts)) > CROWDED:
        shown = [each for each in shown if each[0] in question.answers]
    longest = max(len(option) for option, *_rest in shown)
    columns = 3 if len(shown) in (3, 5, 6) and longest <= SHORT_OPTION else min(2, len(shown))
    rows = math.ceil(len(shown) / columns)
    # The height is shared by how much there is to read.
    shares = (max(80, len(question.prompt)), rows * max(70, 1.2 * columns * longest))
    words, grid = box.rows(shares, GAP)
    if told and sum(shares) > MOST_A_UNIT * box.h:
        grid = box  # the class has read the question already
    else:
        _paint_card(canvas, words, question.prompt, 56)
    for (option, label, fill), place in zip(shown, grid.grid(columns, rows, GAP), strict=False):
        if told:
            fill = GREEN if option in question.answers else STONE
        canvas.sticker(place, fill, shadow=5)
        cap = place.inset(12, 0).left(min(60, place.h - 12)).centred(h=min(60, place.h - 12))
        if label != option.upper():
            canvas.sticker(cap, radius=cap.h, shadow=0)
            canvas.text(label, cap, cap.h * 0.6)
        room = place.inset(0, place.h * 0.04).trim(left=cap.w + 24, right=10)
        if fill == GREEN:
            canvas.badge("check-circle", room.right(cap.w).centre, cap.h)
            room = room.trim(right=cap.w)
        paint_plain(canvas, option, room, 44, align="left")
