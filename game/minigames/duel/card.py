"""What the one-player screens share: the card with the question, and keys to touch."""

from abc import abstractmethod
from collections.abc import Iterable

from game.decks.explanation import Counters
from game.decks.question import Question
from game.engine.input import Input, Pointer
from game.i18n import _
from game.minigames.contract import CLASSIC, Context, Round
from game.minigames.duel import coach, keypad
from game.minigames.duel.answer_box import STREAK_SHOWS, AnswerBox
from game.minigames.duel.diagrams import paint_figure
from game.minigames.duel.gauges import paint_streak
from game.minigames.duel.rules.answering import Quiz
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import pill
from game.ui.theme import CORAL
from game.ui.widgets import Button

YOUNGEST = "6-7"


class CardRound(Round):
    """Shows a `Quiz`, which holds all the rules, and passes it the player's keys."""

    box_type = AnswerBox
    keypad_top = 104  # below whatever stands in the top right corner

    def __init__(self, context: Context, quiz: Quiz) -> None:
        super().__init__(context)
        self.quiz = quiz
        self.answer_box = self.box_type(self, quiz)
        self.has_keypad = False
        self._keypad: tuple[object, list[Button]] = (None, [])

    @property
    @abstractmethod
    def card(self) -> Box:
        """Where the question goes, inside `room`."""

    @property
    @abstractmethod
    def signs(self) -> str:
        """The keys that the keypad needs beside its digits, such as "-" or "/"."""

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
    def room(self) -> Box:
        """All of the screen that the keypad leaves."""
        return self.area.trim(right=keypad.WIDTH + 24 if self.has_keypad else 0)

    def buttons(self) -> Iterable[Button]:
        if not self.has_keypad:
            return ()
        side = self.area.trim(top=self.keypad_top).right(keypad.WIDTH)
        wanted = (side.bottom(min(side.h, 660)), self.signs)
        if wanted != self._keypad[0]:  # a race asks for them in every frame
            self._keypad = (wanted, list(keypad.keypad(*wanted, self.play)))
        return self._keypad[1]

    def play(self, event: Input) -> None:
        if isinstance(event, Pointer):
            self.has_keypad |= event.action == "release" and self.card.contains(event.pos)
        elif self.answer_box.press(event):
            self.answered()

    @property
    def counters(self) -> Counters | None:
        """The youngest can count the question on show, except in Classic, which has no aids."""
        figure = self.question and self.question.explanation.figure
        helps = self.context.age_band == YOUNGEST and self.context.mode != CLASSIC
        return figure if helps and isinstance(figure, Counters) else None

    def paint_card(self, canvas: Canvas, label: str, instead: str = "", foot: str = "") -> None:
        """Draw the question under its `label`, or a large word `instead` of it."""
        answer_box, card = self.answer_box, self.card
        canvas.sticker(card, radius=30, shadow=8)
        canvas.part(pill, label, (card.centre[0], card.y), CORAL)
        line, below = card.trim(top=28, bottom=72).inset(30, 0), card.inset(24, 8).bottom(60)
        if counters := self.counters:
            frames = line.bottom(line.h * 0.4)
            line = line.trim(bottom=frames.h + 4)
            canvas.part(paint_figure, frames, counters)
        line = line.move(answer_box.wobble, 0)
        if instead:
            canvas.text(instead, line, min(120, line.h * 0.8))
        else:
            answer_box.paint_question(canvas, line)
        if foot:
            canvas.note(foot, below, 24)
            return
        if answer_box.streak >= STREAK_SHOWS and not self.over:
            canvas.part(paint_streak, below.right(230), answer_box.streak, answer_box.settled)
            below = below.trim(right=230)
        if not answer_box.paint_feedback(canvas, below) and not (self.begun or self.over):
            tap = _("Tap the answer, and then the yellow key")
            press = _("Type the answer and press Enter")
            canvas.note(tap if self.has_keypad and self.app.pointing else press, below, 21)

    def paint_lesson(self, canvas: Canvas, box: Box) -> None:
        coach.paint_lesson(canvas, box, self.quiz.answers)
