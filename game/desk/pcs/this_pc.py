"""What belongs to this PC alone: its lock, its name, its PIN and its data."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.controls import switch_tile, tile
from game.desk.common.dialogs import Ask, AskText, Note
from game.desk.common.page import DeskPage
from game.desk.common.screen import IDLE_TIMEOUT_S
from game.desk.pcs.erasing import ask_to_erase_everything
from game.i18n import _
from game.school.settings import KIOSK_SETTING
from game.school.storage.fields import MAX_PC_NAME
from game.shell.arcade import Arcade
from game.shell.pin import ChoosePin
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Widget

PATH_LINE = 44  # characters; a path has no spaces to wrap at


def set_lock(arcade: Arcade, locked: bool) -> None:
    """Now, and at every later start."""
    arcade.save_setting(KIOSK_SETTING, locked)
    arcade.set_kiosk(locked)


class ThisPC(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "kiosk")

    def _cells(self) -> list[Box]:
        return self.body.top(min(600, self.body.h)).grid(2, 3, 22)

    def widgets(self) -> Iterator[Widget]:
        arcade, school = self.arcade, self.school
        lock, name, pin, close, erase, _folder = self._cells()
        yield switch_tile(
            "kiosk", _("Lock this PC as a kiosk"),
            _("Leaving Recreo needs the PIN, even after a restart."),
            lock, arcade.kiosk, partial(set_lock, arcade, not arcade.kiosk),
        )  # fmt: skip
        yield tile(
            "name", _("Name"), school.pcs.name, _("Its files and its results carry this name."),
            name, self._rename, icon="tag",
        )  # fmt: skip
        yield tile(
            "pin", _("Change the PIN"), "", _("It opens this desk and unlocks the kiosk."),
            pin, self._change_pin, icon="key",
        )  # fmt: skip
        yield tile(
            "quit", _("Leave Recreo"), "",
            _("Finished rounds are already saved.") if school.saving else "",
            close, self._ask_quit, icon="power",
        )  # fmt: skip
        yield tile(
            "erase", _("Erase everything"), "", _("For when you no longer need the pupils' names."),
            erase, partial(ask_to_erase_everything, self), icon="trash",
        )  # fmt: skip
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("This PC"))
        room = self._cells()[-1].inset(8, 6)
        text = _("Pupils, results and backups are kept in this folder:")
        canvas.note(text, room.top(54), 20, align="left")
        path = str(self.school.folder.absolute())
        lines = "\n".join(path[at : at + PATH_LINE] for at in range(0, len(path), PATH_LINE))
        canvas.text(lines, room.trim(top=54), 20, align="left", top=True, may_cut=True)

    def _rename(self) -> None:
        pcs = self.school.pcs
        label, typed = _("A name that you will know it by"), TextBuffer(pcs.name, MAX_PC_NAME)
        save = partial(pcs.rename, self.school.store.pc_id)
        self.app.push(AskText(_("Name of this PC"), label, typed, save, lambda _name: None))

    def _change_pin(self) -> None:
        if self.arcade.room.sets_the_pin:
            self.app.push(
                Note(_("Change the PIN"), _("Change it on the main PC, and it will come here."))
            )
            return
        changed = Note(_("Saved"), _("The desk now opens with the new PIN."))
        dialog = ChoosePin(self.arcade, lambda: self.app.push(changed))
        dialog.idle_timeout_s = IDLE_TIMEOUT_S
        self.app.push(dialog)

    def _ask_quit(self) -> None:
        self.app.push(Ask(_("Leave Recreo"), _("Close the arcade?"), _("Exit"), self.arcade.quit))
