"""A question with its answer box: the keys that go into it, and how it is drawn."""

import unicodedata

from game.decks.notation import as_shown, with_blank
from game.decks.question import AnswerForm, Question
from game.engine.input import ENTER, Input, Text, erases
from game.i18n import _
from game.minigames.duel.rules.answering import Answer, Quiz, streaks
from game.ui import maths
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import shake
from game.ui.screen import Screen
from game.ui.theme import FOCUS, GREEN, INK, MUTED, PAPER, RED, Colour

FEEDBACK_MS, PRAISE_MS, CORRECTION_MS = 400, 1200, 2500
STREAK_SHOWS, STREAK_RINGS = 3, 5  # a streak shows from 3, and every fifth answer chimes
LARGEST = 104
ONE_LINE, FOR_A_FRACTION = (2.7, 1.2), (2.1, 2.2)  # the box, as `maths.Gap`


class AnswerBox:
    """Joins one player's `Quiz` to a screen: keys become moves, and answers get feedback."""

    gives_feedback = True

    def __init__(self, screen: Screen, quiz: Quiz) -> None:
        self.screen = screen
        self.quiz = quiz
        self.streak = 0
        self._last: Answer | None = None
        self._answered_at = 0.0

    def press(self, event: Input) -> Answer | None:
        """Pass a key to the quiz. Returns the answer, if this key submitted one."""
        question = self.quiz.question
        # The number pad's dot erases, except where it is wanted as a decimal mark.
        is_a_mark = event == Text(".") and question and question.form is not AnswerForm.WHOLE
        if erases(event) and not is_a_mark:
            self.quiz.erase()
        elif isinstance(event, Text):
            self.quiz.type(_meant(event))
        elif event == ENTER and (answer := self.quiz.enter()):
            self._react(answer)
            return answer
        return None

    def _react(self, answer: Answer) -> None:
        if not self.gives_feedback:
            return
        self._last, self._answered_at = answer, self.screen.age
        self.streak = streaks(self.quiz.answers)[-1]
        rings = self.streak and self.streak % STREAK_RINGS == 0
        self.screen.app.sound.play("streak" if rings else "right" if answer.right else "wrong")
        self.screen.animate(PRAISE_MS if answer.right else CORRECTION_MS)

    @property
    def settled(self) -> float:
        """From 0 to 1 while the feedback on the last answer fades."""
        return self.screen.progress(self._answered_at, FEEDBACK_MS) if self._last else 1

    @property
    def praise(self) -> str:
        """A word for a right answer, while it is fresh."""
        is_fresh = self.screen.age - self._answered_at < PRAISE_MS
        if not (self._last and self._last.right and is_fresh):
            return ""
        return _("{n} in a row!", n=self.streak) if self.streak >= STREAK_SHOWS else _("Right!")

    @property
    def wobble(self) -> float:
        return shake(self.settled) if self._last and not self._last.right else 0

    def paint_question(self, canvas: Canvas, box: Box) -> Box:
        """Draw the question on show with what is typed, and return where its formula is."""
        question = self.quiz.question
        assert question
        box = paint_prompt(canvas, box, question)
        gap = FOR_A_FRACTION if "/" in question.signs else ONE_LINE
        size = min(LARGEST, box.h * 0.8) // 2 * 2
        drawn = canvas.part(maths.draw, with_blank(question.formula), box, size, gap=gap)
        if drawn.gap:
            canvas.part(_paint_box, drawn.gap, as_shown(self.quiz.typed), drawn.size)
        return drawn.box

    def paint_feedback(self, canvas: Canvas, box: Box) -> bool:
        """Say how the last answer went, while it is fresh, and return whether it was."""
        last, question = self._last, self.quiz.question
        if self.quiz.other_form and question:
            canvas.text(other_form_advice(question), box, 24, FOCUS)
            return True
        if not last or self.screen.age - self._answered_at >= (
            PRAISE_MS if last.right else CORRECTION_MS
        ):
            return False
        canvas.part(paint_correction, box, last)
        return True


def _meant(event: Text) -> str:
    char = event.digit or unicodedata.normalize("NFKC", event.char)
    if char.isdigit() and not event.digit:  # such as "²", which lies beside a French 1
        return ""
    return "-" if event.place == "-" else char


def other_form_advice(question: Question) -> str:
    if question.form is AnswerForm.SIMPLEST:
        return _("That is equal. Now write it as the simplest fraction.")
    if question.form is AnswerForm.FRACTION:
        return _("That is equal. Now write it as a fraction.")
    return _("That is equal. Now write it without a fraction.")


def paint_prompt(canvas: Canvas, box: Box, question: Question) -> Box:
    """Draw any words above the formula, and return the room that is left for it."""
    if not question.prompt:
        return box
    lines = 1 + canvas.measure(question.prompt, 28) // box.w
    words = box.top(min(box.h * 0.6, 36 * lines))
    canvas.text(question.prompt, words, 28, MUTED)
    return box.trim(top=words.h)


def _paint_box(canvas: Canvas, box: Box, typed: str, size: float) -> None:
    canvas.sticker(box, PAPER, radius=size / 4.5, shadow=0, ink=FOCUS)
    end = maths.draw(canvas, typed, box.inset(size / 6, 4), min(size, box.h * 0.8) // 2 * 2).end
    canvas.patch(end.right(0).move(6, 0).centred(4, end.h * 0.64), INK)


def paint_struck(canvas: Canvas, box: Box, given: str, size: float) -> None:
    """Draw a wrong answer, struck out. Nothing else in the duel is written in red."""
    drawn = maths.draw(canvas, as_shown(given), box, size, RED)
    stroke = (round(min(box.w, drawn.box.w + size * 0.4)), max(3, round(size / 11)))
    angle = 40 if "/" in given else 14
    line = canvas.sprite("struck", stroke, lambda on, all_of: on.patch(all_of, RED), angle=angle)
    canvas.place(line, box.centre)


def paint_solved(
    canvas: Canvas,
    box: Box,
    formula: str,
    answer: str,
    size: float,
    colour: Colour = INK,
    *,
    instead_of: str = "",
) -> None:
    """Draw a formula with its answer in green, after any wrong answer that it corrects."""
    shown = [maths.measure(canvas, text, size) for text in (instead_of, answer) if text]
    widths = [each.w / size + 0.7 for each in shown]
    gap = (sum(widths), max(each.h for each in shown) / size + 0.1)
    drawn = maths.draw(canvas, with_blank(formula), box, size, colour, gap=gap)
    if drawn.gap is None:
        return
    *wrong, right = drawn.gap.columns(widths)
    for place in wrong:
        paint_struck(canvas, place.trim(right=size / 5), instead_of, drawn.size)
    canvas.sticker(right, GREEN, radius=min(right.h, right.w) / 4, shadow=0)
    maths.draw(canvas, answer, right.inset(3, 0), drawn.size)


def paint_correction(canvas: Canvas, box: Box, answer: Answer, size: float = 30) -> None:
    """The question that was answered, with its box in green, and any mistake struck out."""
    formula, given = answer.question.formula, answer.given
    if answer.right:
        paint_solved(canvas, box, formula, as_shown(given), size, MUTED)
    else:
        paint_solved(canvas, box, formula, answer.question.answer, size, MUTED, instead_of=given)
