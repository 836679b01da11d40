"""Dialogs: a card over another screen."""

from collections.abc import Iterator

from game.i18n import _
from game.ui import typeface
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import PAPER, RED, SUN
from game.ui.widgets import Action, Button, Widget


class Dialog(Screen):
    overlay = True

    def __init__(self, title: str, size: tuple[float, float], focus: str) -> None:
        super().__init__(focus)
        self.title = title
        self.size = size
        self.problem = ""  # shown in red, just above the buttons

    @property
    def card(self) -> Box:
        return self.area.centred(*self.size)

    @property
    def body(self) -> Box:
        """The room between the title and the buttons."""
        return self.card.inset(40, 0).trim(top=96, bottom=116)

    @property
    def button_row(self) -> Box:
        return self.card.inset(40, 36).bottom(66)

    def cancel_or(self, name: str, label: str, action: Action) -> Iterator[Button]:
        """Make the usual two buttons: Cancel, and the main action."""
        left, right = self.button_row.columns(2, 22)
        yield Button("cancel", _("Cancel"), left, self.back)
        yield Button(name, label, right, action, colour=SUN)

    def paint(self, canvas: Canvas) -> None:
        canvas.sticker(self.card, PAPER, radius=28, shadow=8)
        canvas.text(self.title, self.card.inset(30).top(54), 38, may_cut=True)
        canvas.text(self.problem, self.body.bottom(50), 20, RED, heavy=False)


class Message(Dialog):
    def __init__(self, title: str, text: str) -> None:
        lines = len(typeface.fit(text, typeface.BOLD, 24, 640, 1000, 1).lines)
        super().__init__(title, (720, min(640, 240 + 30 * lines)), "ok")
        self.text = text

    def widgets(self) -> Iterator[Widget]:
        yield Button("ok", _("OK"), self.button_row.centred(260), self.back, colour=SUN)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(self.text, self.body, 24, heavy=False, may_cut=True)


class Confirm(Message):
    """Asks before something that cannot be undone. The focus starts on the safe answer."""

    def __init__(self, title: str, text: str, label: str, action: Action) -> None:
        super().__init__(title, text)
        self.focus = "cancel"
        self.label = label
        self.action = action

    def widgets(self) -> Iterator[Widget]:
        return self.cancel_or("yes", self.label, self._agree)

    def _agree(self) -> None:
        self.close()
        self.action()
