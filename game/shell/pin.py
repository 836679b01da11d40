"""Asking for the teacher's PIN, and choosing one."""

from collections.abc import Iterator

from game.i18n import _
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog, Message
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Action, Field, Widget


def empty_pin() -> TextBuffer:
    return TextBuffer(limit=12, secret=True, digits=True)


def no_room_pin() -> str:
    return _("This needs the room's PIN. Choose one on the main PC, and it will come here.")


def ask_for_pin(arcade: Arcade, title: str, then: Action) -> None:
    """On a PC with no PIN, whoever asks first chooses it, unless that is for a main PC to do."""
    if arcade.school.pin.is_set:
        arcade.app.push(AskPin(arcade, title, then))
    elif arcade.room.sets_the_pin:
        arcade.app.push(Message(title, no_room_pin()))
    else:
        arcade.app.push(ChoosePin(arcade, then))


def lock_kiosk(arcade: Arcade, cancelled: Action | None = None) -> None:
    """There is no default PIN, so the teacher chooses one before the kiosk first locks."""
    if arcade.school.pin.is_set:
        arcade.set_kiosk(True)
    else:
        arcade.app.push(ChoosePin(arcade, lambda: arcade.set_kiosk(True), cancelled))


class AskPin(Dialog):
    def __init__(self, arcade: Arcade, title: str, then: Action) -> None:
        super().__init__(title, (540, 372), "pin")
        self.arcade = arcade
        self.then = then
        self.pin = empty_pin()

    def widgets(self) -> Iterator[Widget]:
        box = self.body.trim(top=36).top(62)
        yield Field("pin", _("Teacher's PIN"), box, self.pin, self._check)
        yield from self.cancel_or("ok", _("OK"), self._check)

    def _check(self) -> None:
        if self.pin.text:
            typed, self.pin = self.pin.text, empty_pin()
            self.in_background(
                lambda: self.arcade.school.pin.check(typed), self._accept, self._refuse, wait=True
            )

    def _accept(self, _nothing: None) -> None:
        self.close()
        self.then()

    def _refuse(self, why: str) -> None:
        self.problem = why
        self.focus = "pin"


class ChoosePin(Dialog):
    def __init__(self, arcade: Arcade, then: Action, cancelled: Action | None = None) -> None:
        super().__init__(_("Choose a teacher's PIN"), (640, 550), "pin")
        self.arcade = arcade
        self.then = then
        self.cancelled = cancelled
        self.pin, self.again = empty_pin(), empty_pin()

    def widgets(self) -> Iterator[Widget]:
        first = self.body.trim(top=106).top(62)
        yield Field("pin", _("PIN (4 to 12 digits)"), first, self.pin)
        yield Field("again", _("The same PIN again"), first.move(0, 108), self.again, self._save)
        yield from self.cancel_or("ok", _("Save"), self._save)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        text = _("It opens the teacher's desk and unlocks the kiosk. Keep it from the pupils.")
        canvas.note(text, self.body.top(60))

    def back(self) -> None:
        super().back()
        if self.cancelled:
            self.cancelled()

    def _save(self) -> None:
        typed = self.pin.text
        if typed == self.again.text:
            self.in_background(
                lambda: self.arcade.school.pin.set(typed), self._saved, self._refuse, wait=True
            )
        else:
            self._refuse(_("The two PINs are not the same."))

    def _saved(self, _nothing: None) -> None:
        self.close()
        self.then()

    def _refuse(self, why: str) -> None:
        self.problem = why
        self.pin, self.again, self.focus = empty_pin(), empty_pin(), "pin"
