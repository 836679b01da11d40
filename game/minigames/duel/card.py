"""What every duel mode shares: the card with the operation, and typing its answer."""

from abc import abstractmethod
from collections.abc import Iterable

from game.engine.input import BACKSPACE, ENTER, Input, Pointer, Text
from game.i18n import _
from game.minigames.contract import Context, Round
from game.minigames.duel.questions import Question, written
from game.ui import keyboard
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import shake
from game.ui.parts import pill
from game.ui.theme import CORAL, FOCUS, GREEN, INK, PAPER, RED, mix
from game.ui.widgets import Button

KEYPAD = "1234567890−" + keyboard.ERASE + keyboard.SEND
MOST_DIGITS = 4
FEEDBACK_MS, CORRECTION_MS = 400, 2500


class CardRound(Round):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.typed = ""
        self.has_keypad = False
        self._last: tuple[Question, bool, float] | None = None  # the question, if right, and when

    @property
    @abstractmethod
    def question(self) -> Question | None:
        """The operation on show, if there is one to answer."""

    @property
    @abstractmethod
    def stage(self) -> Box:
        """The room for the card and the keypad."""

    @abstractmethod
    def submit(self, given: int) -> None: ...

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
        elif self.question is None or self.over:
            return
        elif event == BACKSPACE:
            self.typed = self.typed[:-1]
        elif event == ENTER and self.typed.strip("-"):
            given, self.typed = int(self.typed), ""
            right = given == self.question.answer
            self._last = (self.question, right, self.age)
            self.app.sound.play("right" if right else "wrong")
            self.animate(FEEDBACK_MS if right else CORRECTION_MS)
            self.submit(given)
        elif event in (Text("-"), Text("−")) and not self.typed:
            self.typed = "-"
        elif isinstance(event, Text) and event.char in "0123456789":
            self.typed += event.char if len(self.typed.strip("-")) < MOST_DIGITS else ""

    def paint_card(self, canvas: Canvas, label: str, instead: str = "") -> None:
        """The operation under its `label`, or a large word `instead` of it."""
        card, glow = self.card, 0.0
        foot = card.inset(24, 12).bottom(38)
        correction = ""
        if self._last:
            asked, right, when = self._last
            share = self.progress(when, FEEDBACK_MS)
            glow = (share < 0.6) * 0.4 if right else 0
            card = card.move(0 if right else shake(share), 0)
            if not right and self.age - when < CORRECTION_MS:
                correction = f"{asked} = {written(asked.answer)}"
        canvas.sticker(card, radius=30, shadow=8)
        pill(canvas, label, (card.centre[0], card.y), CORAL)
        line = card.trim(top=30, bottom=50).inset(30, 0)
        if instead:
            canvas.text(instead, line, min(120, line.h * 0.9))
        elif self.question:
            self._paint_sum(canvas, line, f"{self.question} =", glow)
        if correction:
            width = canvas.measure(correction, 30) + 50
            canvas.icon("x-circle", foot.centred(width).left(34).centre, 32, RED)
            canvas.text(correction, foot.centred(width).trim(left=40), 30, RED)
        elif not self.over:
            canvas.note(_("Type the answer and press Enter"), foot, 21)

    def _paint_sum(self, canvas: Canvas, line: Box, text: str, glow: float) -> None:
        size = min(104, line.h * 0.8, line.w / 8.4) // 2 * 2
        sum_width, box_width = canvas.measure(text, size) + 8, size * 2.7
        row = line.centred(sum_width + 28 + box_width, size * 1.2)
        canvas.text(text, row.left(sum_width), size)
        box = row.right(box_width)
        canvas.sticker(box, mix(PAPER, GREEN, glow), radius=22, shadow=0, ink=FOCUS)
        typed, small = self.typed.replace("-", "−"), len(self.typed) > 3
        size *= 0.72 if small else 0.96
        canvas.text(typed, box.inset(10, 0), size)
        caret = box.centred(4, box.h * 0.64)
        canvas.patch(caret.move(canvas.measure(typed, size) / 2 + 6, 0), INK)
