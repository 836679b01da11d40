"""What the one-player screens share: the card with the operation, and keys to touch."""

from abc import abstractmethod
from collections.abc import Iterable

from game.engine.input import Input, Pointer
from game.i18n import _
from game.minigames.contract import Context, Round
from game.minigames.duel import coach
from game.minigames.duel.answer_box import AnswerBox, paint_correction
from game.minigames.duel.gauges import paint_streak
from game.minigames.duel.questions import Question
from game.minigames.duel.rules.answering import Quiz
from game.ui import keyboard
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import pill
from game.ui.theme import CORAL
from game.ui.widgets import Button

KEYPAD = "1234567890−" + keyboard.ERASE + keyboard.SEND


class CardRound(Round):
    """Shows a `Quiz`, which holds all the rules, and passes it the player's keys."""

    def __init__(self, context: Context, quiz: Quiz) -> None:
        super().__init__(context)
        self.quiz = quiz
        self.answer_box = AnswerBox(self, quiz)
        self.has_keypad = False

    @property
    @abstractmethod
    def stage(self) -> Box:
        """The room for the card and the keypad."""

    @abstractmethod
    def answered(self) -> None:
        """Called after each answer."""

    @property
    def question(self) -> Question | None:
        return self.quiz.question

    @property
    def typed(self) -> str:
        return self.quiz.typed

    @property
    def begun(self) -> bool:
        return bool(self.quiz.answers)

    def shown(self) -> None:
        self.has_keypad |= self.app.pointing

    @property
    def card(self) -> Box:
        room = self.stage.trim(bottom=76 if self.has_keypad else 0)
        return room.centred(min(room.w, 900), min(room.h, 330))

    def buttons(self) -> Iterable[Button]:
        if not self.has_keypad:
            return ()
        row = self.stage.centred(min(self.stage.w, 1040))._replace(y=self.card.y2 + 20, h=56)
        return keyboard.keys(row, [KEYPAD], lambda key: self.play(keyboard.as_input(key)))

    def play(self, event: Input) -> None:
        if isinstance(event, Pointer):
            self.has_keypad |= event.action == "release" and self.card.contains(event.pos)
        elif self.answer_box.press(event):
            self.answered()

    def paint_card(self, canvas: Canvas, label: str, instead: str = "", foot: str = "") -> None:
        """Draw the operation under its `label`, or a large word `instead` of it."""
        answer_box, card = self.answer_box, self.card
        canvas.sticker(card, radius=30, shadow=8)
        canvas.part(pill, label, (card.centre[0], card.y), CORAL)
        line, below = card.trim(top=26, bottom=56).inset(30, 0), card.inset(24, 12).bottom(42)
        line = line.move(answer_box.wobble, 0)
        if instead:
            canvas.text(instead, line, min(120, line.h * 0.8))
        else:
            answer_box.paint_sum(canvas, line)
        if mistake := answer_box.mistake:
            paint_correction(canvas, below, mistake)
        elif foot or self.over:
            canvas.note(foot, below, 24)
        elif not paint_streak(canvas, below, answer_box.streak, answer_box.settled):
            canvas.note(_("Type the answer and press Enter"), below, 21)

    def paint_lesson(self, canvas: Canvas, box: Box) -> None:
        coach.paint_lesson(canvas, box, self.quiz.answers)
