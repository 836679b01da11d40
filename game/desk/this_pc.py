"""What belongs to this PC alone: its lock, its PIN, its name and its data folder."""

from collections.abc import Iterator

from game.desk.controls import line, switch
from game.desk.dialogs import PATIENCE_S, Ask, Note
from game.desk.page import DeskPage
from game.i18n import _
from game.school.erasing import KIOSK_SETTING
from game.school.rankings import kiosk_name
from game.shell.arcade import Arcade
from game.shell.pin import ChoosePin
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.widgets import Widget

PATH_LINE = 48  # characters; a path has no spaces to wrap at


def set_lock(arcade: Arcade, locked: bool) -> None:
    """Now, and at every later start."""
    arcade.keep(KIOSK_SETTING, locked)
    arcade.set_kiosk(locked)


class ThisPC(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "kiosk")
        self.name = kiosk_name(self.school.store.kiosk)

    def _parts(self) -> list[Box]:
        """Three things to do, each in its card, and two things to know."""
        left, right = self.body.columns(2, 22)
        return [*left.rows((3, 2, 2), 20), *right.rows((3, 4.2), 20)]

    def widgets(self) -> Iterator[Widget]:
        lock, pin, close = (card.inset(24, 20).top(58) for card in self._parts()[:3])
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
        *cards, name, folder = self._parts()
        notes = (
            _(
                "Leaving Recreo needs the PIN, and a player who walks away is signed out. "
                "It stays locked the next time Recreo starts."
            ),
            _("Each PC has its own PIN."),
            _("Finished rounds are already saved.") if self.school.saving else "",
        )
        for card, text in zip(cards, notes, strict=True):
            canvas.sticker(card)
            canvas.note(text, card.inset(24, 12).trim(top=78), 21, align="left")
        room = titled_card(canvas, name, _("Name of this PC"))
        canvas.text(self.name, room.trim(bottom=56), 52)
        canvas.note(_("Its files and its results carry this name."), room.bottom(56), 21)
        room = titled_card(canvas, folder, _("Data folder"))
        path = str(self.school.folder.absolute())
        lines = "\n".join(path[at : at + PATH_LINE] for at in range(0, len(path), PATH_LINE))
        canvas.text(lines, room.trim(bottom=84), 21, align="left", heavy=False, may_cut=True)
        text = _("Pupils, results and backups are kept here, and are never sent anywhere.")
        canvas.note(text, room.bottom(80), 21, align="left")

    def _change_pin(self) -> None:
        changed = Note(_("Saved"), _("The desk now opens with the new PIN."))
        dialog = ChoosePin(self.arcade, lambda: self.app.push(changed))
        dialog.patience_s = PATIENCE_S
        self.app.push(dialog)

    def _ask_quit(self) -> None:
        self.app.push(Ask(_("Leave Recreo"), _("Close the arcade?"), _("Exit"), self.arcade.quit))
