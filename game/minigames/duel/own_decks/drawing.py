"""Draws a teacher's question: its text, its options, and what was wrong in an answer."""

import math
from collections.abc import Sequence

from game.decks.question import Question
from game.decks.typed import aligned
from game.i18n import _
from game.minigames.duel.rules.answering import Answer
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.plain_text import paint_plain
from game.ui.theme import CREAM, FOCUS, GREEN, INK, MUTED, PAPER, RED, STONE, WHITE

GAP = 14
SMALLEST_LETTER = (10.5, 23)  # about how wide and how high one is, wrapped at the smallest size


def option_places(box: Box, options: Sequence[str]) -> tuple[Box, list[Box]]:
    """The room for the question, and under it each option's. Long options take what they need."""
    rows, (letter_w, letter_h) = math.ceil(len(options) / 2), SMALLEST_LETTER
    lines = math.ceil(max(map(len, options)) * letter_w / (box.w / 2 - 70))
    needed, roomy = rows * (max(2, lines) * letter_h + 10 + GAP), min(rows * 130, box.h * 0.6)
    grid = box.bottom(min(max(needed, roomy) - GAP, box.h - 40))
    return box.trim(bottom=grid.h + GAP), grid.grid(2, rows, GAP)[: len(options)]


def option_labels(options: Sequence[str], digits_only: bool = False) -> Sequence[str]:
    """The key for each option. Among "2", "4" and "6", the 4 must not choose the fourth."""
    own = [option.upper() for option in options]
    keys = "0123456789" + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" * (not digits_only)
    if len(set(own) & set(keys)) == len(own):
        return own
    return "123456" if digits_only else "ABCDEF"


def paint_option(canvas: Canvas, box: Box, option: str, label: str, icon: str = "") -> None:
    """Beside the text is the key that chooses it or, in a correction, an `icon`."""
    cap = box.inset(8, 0).left(40).centred(h=40)
    if icon:
        canvas.badge(icon, cap.centre, 42, RED if icon == "x-circle" else INK)
    elif label != option.upper():
        canvas.sticker(cap, CREAM, radius=10, shadow=0, outline=2)
        canvas.text(label, cap, 24)
    size = 30 if box.w > 400 else 24
    paint_plain(canvas, option, box.trim(4, 4, 56, 8), size, align="left", heavy=False)


def paint_options_told(canvas: Canvas, box: Box, answer: Answer, labels: Sequence[str]) -> None:
    question, given = answer.question, answer.given
    words, places = option_places(box, question.options)
    paint_plain(canvas, question.prompt, words, 40)
    for option, label, place in zip(question.options, labels, places, strict=False):
        right, chosen = option in question.answers, option == given
        canvas.sticker(place, GREEN if right else WHITE if chosen else STONE, radius=18, shadow=0)
        icon = "check-circle" if right else "x-circle" if chosen else ""
        paint_option(canvas, place, option, label, icon)


def paint_field(canvas: Canvas, box: Box, typed: str, hint: str) -> None:
    canvas.sticker(box, PAPER, radius=16, shadow=0, ink=FOCUS)
    room, width = box.inset(18, 6), canvas.measure(typed, 40)
    paint_plain(canvas, typed, room, 40, align="left")
    if width < room.w:
        canvas.patch(room.left(4).centred(h=42).move(width + 2, 0), INK)
    if not typed:
        canvas.note(hint, room.trim(left=16), 22, align="left")


def paint_answer_told(canvas: Canvas, box: Box, question: Question, given: str) -> None:
    words, yours, right = box.rows((5, 2, 3), 8)
    paint_plain(canvas, question.prompt, words, 40)
    if given:
        paint_plain(canvas, _("You put: {answer}", answer=given), yours, 26, RED, heavy=False)
    right = right.centred(min(right.w, canvas.measure(question.answer, 40) + 150), min(right.h, 96))
    canvas.sticker(right, GREEN, radius=18, shadow=0)
    canvas.badge("check-circle", right.left(64).centre, 42)
    paint_plain(canvas, question.answer, right.trim(4, 4, 60, 16), 40)


def paint_spelling_told(canvas: Canvas, box: Box, answer: Answer) -> None:
    """What was written, over the word, letter by letter. Where they differ, both are marked."""
    letters = aligned(answer.given, answer.question.answer)
    side = min(92, box.w / len(letters))
    box = box.centred(h=min(box.h, 340))
    yours, right = (row.centred(side * len(letters)) for row in box.rows(2, 16))
    for row, label in ((yours, _("You wrote")), (right, _("It is spelt"))):
        canvas.note(label, box._replace(y=row.y, h=32), 24)
    for number, (written, wanted, same) in enumerate(letters):
        above, below = (
            row.trim(top=40).left(side).top(min(row.h - 40, side * 1.3)).move(side * number, 0)
            for row in (yours, right)
        )
        if not same:
            canvas.sticker(above.inset(2), WHITE, radius=8, shadow=0, ink=RED)
            canvas.badge("x-circle", (above.centre[0], above.y2 - 2), min(26, side / 2), RED)
        if wanted and not same:
            canvas.sticker(below.inset(2), GREEN, radius=8, shadow=0)
        canvas.text(written, above, side // 3 * 2, MUTED if same else RED)
        canvas.text(wanted, below, side // 3 * 2)
