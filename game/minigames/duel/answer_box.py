"""An operation with its answer box: the keys that go into it, and how it is drawn."""

from game.engine.input import ENTER, Input, Text, erases
from game.minigames.duel.questions import written
from game.minigames.duel.rules.answering import Answer, Quiz, streaks
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import shake
from game.ui.screen import Screen
from game.ui.theme import FOCUS, GREEN, INK, MUTED, PAPER, RED, mix

FEEDBACK_MS, CORRECTION_MS = 400, 2500
STREAK_SHOWS, STREAK_RINGS = 3, 5  # a run shows from 3, and every fifth answer of it rings


class AnswerBox:
    """Joins one player's `Quiz` to a screen: keys become moves, and answers get feedback."""

    def __init__(self, screen: Screen, quiz: Quiz) -> None:
        self.screen = screen
        self.quiz = quiz
        self.streak = 0
        self._last: Answer | None = None
        self._answered_at = 0.0

    def press(self, event: Input) -> Answer | None:
        """Pass a key to the quiz. Returns the answer, if this key submitted one."""
        if erases(event):
            self.quiz.erase()
        elif isinstance(event, Text):
            self.quiz.type(event.char)
        elif event == ENTER and (answer := self.quiz.enter()):
            self._react(answer)
            return answer
        return None

    def _react(self, answer: Answer) -> None:
        self._last, self._answered_at = answer, self.screen.age
        self.streak = streaks(self.quiz.answers)[-1]
        rings = self.streak and self.streak % STREAK_RINGS == 0
        self.screen.app.sound.play("streak" if rings else "right" if answer.right else "wrong")
        self.screen.animate(FEEDBACK_MS if answer.right else CORRECTION_MS)

    @property
    def settled(self) -> float:
        """From 0 to 1 while the feedback on the last answer fades."""
        return self.screen.progress(self._answered_at, FEEDBACK_MS) if self._last else 1

    @property
    def wobble(self) -> float:
        return shake(self.settled) if self._last and not self._last.right else 0

    @property
    def mistake(self) -> Answer | None:
        """The last answer, for a little while, if it was wrong."""
        fresh = self.screen.age - self._answered_at < CORRECTION_MS
        return self._last if self._last and fresh and not self._last.right else None

    def paint_sum(self, canvas: Canvas, line: Box) -> None:
        text = f"{self.quiz.question} ="
        size = min(104, line.h * 0.8, line.w / 8.4) // 2 * 2
        needed = canvas.measure(text, size) + 8 + size * 2.95
        if needed > line.w:  # such as two negative numbers
            size = size * line.w / needed // 2 * 2
        sum_width, box_width = canvas.measure(text, size) + 8, size * 2.7
        row = line.centred(sum_width + size / 4 + box_width, size * 1.2)
        canvas.text(text, row.left(sum_width), size)
        self.paint_box(canvas, row.right(box_width))

    def paint_box(self, canvas: Canvas, box: Box) -> None:
        glows = self._last and self._last.right and self.settled < 0.6
        fill = mix(PAPER, GREEN, 0.4) if glows else PAPER
        canvas.sticker(box, fill, radius=box.h / 5.5, shadow=0, ink=FOCUS)
        typed = self.quiz.typed.replace("-", "−")
        size = box.h * (0.6 if len(typed) > 3 else 0.8)
        canvas.text(typed, box.inset(10, 0), size)
        caret = box.centred(4, box.h * 0.64)
        canvas.patch(caret.move(canvas.measure(typed, size) / 2 + 6, 0), INK)


def paint_struck(canvas: Canvas, box: Box, number: int, size: float) -> None:
    """Draw a wrong answer, struck out. Nothing else in the duel is written in red."""
    text = written(number)
    width = min(box.w, canvas.measure(text, size) + size * 0.4)
    canvas.text(text, box, size, RED)
    stroke = (round(width), max(3, round(size / 11)))
    line = canvas.sprite("struck", stroke, lambda on, all_of: on.patch(all_of, RED), angle=14)
    canvas.place(line, box.centre)


def paint_true(canvas: Canvas, box: Box, number: int, size: float) -> None:
    canvas.sticker(box, GREEN, radius=box.h / 4, shadow=0)
    canvas.text(written(number), box.inset(4, 0), size)


def paint_correction(canvas: Canvas, box: Box, answer: Answer, size: float = 30) -> None:
    """The operation, what was given struck out, and the right answer in green."""
    asked = f"{answer.question} ="
    texts = (asked, written(answer.given), written(answer.question.answer))
    widths = [canvas.measure(text, size) + size * 0.7 for text in texts]
    sum_box, given, right = box.centred(min(box.w, sum(widths)), size * 1.4).columns(widths)
    canvas.text(asked, sum_box, size, MUTED)
    paint_struck(canvas, given.move(-size / 5, 0), answer.given, size)
    paint_true(canvas, right, answer.question.answer, size)
