"""Takes one answer to one question at a pupil's seat, and does not say whether it is right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from game.decks.question import Question
from game.engine.input import Input, Key, Pointer, Text
from game.engine.scene import STEP_MS
from game.minigames.duel import keypad
from game.minigames.duel.answer_box import AnswerBox
from game.minigames.duel.own_decks.text_answer import TextAnswerBox
from game.minigames.duel.rules.answering import Answer, Quiz
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.widgets import Widget


class _OneQuestion(Quiz):
    def __init__(self, question: Question, send: Callable[[str], object]) -> None:
        super().__init__()
        self._question, self._send = question, send
        self._answers: list[Answer] = []

    @property
    def question(self) -> Question | None:
        return None if self.is_over else self._question

    @property
    def answers(self) -> Sequence[Answer]:
        return self._answers

    @property
    def is_over(self) -> bool:
        return bool(self._answers)

    def tick(self, ms: int) -> None:
        self.now_ms += ms

    def _take(self, answer: Answer) -> None:
        self._answers.append(answer)
        self._send(answer.given)


class OneAnswer(Screen):
    """A pupil's answer screen in a team game. Esc does nothing: the caller closes it."""

    ignores_hammered_keys = True

    def __init__(self, question: Question, title: str, send: Callable[[str], object]) -> None:
        super().__init__()
        self.question, self.title = question, title
        self.quiz = _OneQuestion(question, send)
        self.box = (
            AnswerBox(self, self.quiz) if question.formula else TextAnswerBox(self, self.quiz)
        )
        self.box.gives_feedback = False

    @property
    def card(self) -> Box:
        card = self.area.trim(top=72, right=keypad.WIDTH + 24 if self.question.formula else 0)
        return card.centred(h=min(card.h, 680))

    def shown(self) -> None:
        if isinstance(self.box, TextAnswerBox):
            self.box.has_keyboard = self.app.pointing

    def step(self) -> None:
        was_open = self.quiz.may_answer
        self.quiz.tick(STEP_MS)
        self.stale |= self.quiz.may_answer != was_open

    def react(self, event: Input) -> bool:
        if isinstance(event, Pointer) and event.touch and event.action == "release":
            self.shown()
        elif isinstance(event, Key | Text):
            self.box.press(event)
        return not isinstance(event, Pointer)

    def clicked(self, name: str) -> None:
        """The keys go to the question, so nothing takes the focus."""

    def widgets(self) -> Iterator[Widget]:
        if isinstance(self.box, TextAnswerBox):
            buttons = self.box.buttons(self.card.inset(22), self.box.press)
        else:
            side = self.card._replace(x=self.card.x2 + 24, w=keypad.WIDTH)
            buttons = keypad.keypad(side, self.question.signs, self.box.press)
        return (replace(button, focusable=False) for button in buttons)

    def paint(self, canvas: Canvas) -> None:
        canvas.text(self.title, self.area.top(52), 34, align="left")
        canvas.sticker(self.card, radius=30, shadow=8)
        if isinstance(self.box, TextAnswerBox):
            self.box.paint(canvas, self.card.inset(22))
        elif self.quiz.question:
            self.box.paint_question(canvas, self.card.inset(30, 0).centred(h=340))
            self.box.paint_feedback(canvas, self.card.inset(24, 8).bottom(60))
