"""What belongs to this PC alone: its lock, its PIN, its name and its data folder."""

from collections.abc import Iterator

from game.desk.common.controls import line, switch
from game.desk.common.dialogs import PATIENCE_S, Ask, Note
from game.desk.common.page import DeskPage
from game.i18n import _
from game.school.rankings import pc_name
from game.school.settings import KIOSK_SETTING
from game.shell.arcade import Arcade
from game.shell.pin import ChoosePin
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.widgets import Widget

PATH_LINE = 48  # characters; a path has no spaces to wrap at


def set_lock(arcade: Arcade, locked: bool) -> None:
    """Now, and at every later start."""
    arcade.save_setting(KIOSK_SETTING, locked)
    arcade.set_kiosk(locked)


def _paint_fact(canvas: Canvas, box: Box, label: str, value: str, size: float) -> None:
    box = box.centred(h=84)
    canvas.note(label, box.top(28), 20, align="left")
    canvas.text(value, box.trim(top=28), size, align="left", may_cut=True)


class ThisPC(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "kiosk")
        self.name = pc_name(self.school.store.pc_id)

    def _cards(self) -> list[Box]:
        """Three things to do and two things to know."""
        return self.body.rows(5, 16)

    def _halves(self) -> list[list[Box]]:
        """Each card has its thing on the left, and what it means on the right."""
        return [card.inset(24, 8).columns(2, 32) for card in self._cards()]

    def widgets(self) -> Iterator[Widget]:
        lock, pin, close = (left.centred(h=60).move(0, -2) for left, _right in self._halves()[:3])
        arcade = self.arcade
        yield switch(
            "kiosk",
            _("Lock this PC as a kiosk"),
            lock,
            arcade.kiosk,
            lambda: set_lock(arcade, not arcade.kiosk),
        )
        yield line("pin", _("Change the PIN"), pin, self._change_pin, icon="key")
        yield line("quit", _("Close Recreo"), close, self._ask_quit, icon="power")
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("This PC"))
        notes = (
            _(
                "Leaving Recreo needs the PIN, and a player who walks away is signed out. "
                "It stays locked the next time Recreo starts."
            ),
            _("Each PC has its own PIN."),
            _("Finished rounds are already saved.") if self.school.saving else "",
            _("Its files and its results carry this name."),
            _("Pupils, results and backups are kept here, and are never sent anywhere."),
        )
        for card, (_left, right), text in zip(self._cards(), self._halves(), notes, strict=True):
            canvas.sticker(card)
            canvas.note(text, right, 21, align="left")
        name, folder = (left for left, _right in self._halves()[3:])
        path = str(self.school.folder.absolute())
        lines = "\n".join(path[at : at + PATH_LINE] for at in range(0, len(path), PATH_LINE))
        _paint_fact(canvas, name, _("Name of this PC"), self.name, 36)
        _paint_fact(canvas, folder, _("Data folder"), lines, 21)

    def _change_pin(self) -> None:
        changed = Note(_("Saved"), _("The desk now opens with the new PIN."))
        dialog = ChoosePin(self.arcade, lambda: self.app.push(changed))
        dialog.patience_s = PATIENCE_S
        self.app.push(dialog)

    def _ask_quit(self) -> None:
        self.app.push(Ask(_("Leave Recreo"), _("Close the arcade?"), _("Exit"), self.arcade.quit))
