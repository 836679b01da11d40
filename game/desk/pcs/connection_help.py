"""What to try when a PC cannot find the main one, for the teacher at either end."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.desk.common.page import DeskPage
from game.desk.pcs.base import LinkPage
from game.i18n import N_, _
from game.link.folder.share_files import folder_in
from game.shell.arcade import Arcade
from game.shell.room.alone import room_of
from game.ui.canvas import Canvas
from game.ui.text_buffer import TextBuffer
from game.ui.theme import SUN
from game.ui.widgets import Button, Field, Widget

CAUSES = (
    (
        "shield-check",
        N_("The firewall"),
        N_(
            "The main PC must be allowed to listen. Someone with an administrator's password says"
            " yes to Windows once, on that PC only."
        ),
    ),
    (
        "wifi-slash",
        N_("The Wi-Fi"),
        N_(
            "School Wi-Fi often keeps PCs from seeing each other. Connect them all by cable, or ask"
            " for a network that allows it."
        ),
    ),
    (
        "usb",
        N_("Still nothing?"),
        N_("A shared folder or a stick needs nobody's permission. All works but live races."),
    ),
)


def has_share(where: Path) -> bool:
    return os.path.isdir(folder_in(where))  # noqa: PTH112 (it never raises)


class ConnectionHelp(DeskPage):
    """The main PC shows its address. Any other has a field to type it in."""

    def __init__(self, arcade: Arcade, opened_from: LinkPage) -> None:
        link = room_of(arcade).link
        self.addresses = link.view.addresses if link and link.is_main else None
        super().__init__(arcade, "address" if self.addresses is None else "folder")
        self.opened_from = opened_from
        self.address = TextBuffer(limit=80)

    def widgets(self) -> Iterator[Widget]:
        if self.addresses is None:
            row = self.foot.trim(right=450)
            label = _("The address that the main PC shows on this same page")
            yield Field("address", label, row.trim(right=190), self.address, self._join)
            yield Button("join", _("Join"), row.right(174), self._join, colour=SUN)
        label, pick = _("Use a stick or shared folder"), self.opened_from.pick_folder
        yield Button("folder", label, self.foot.right(420), partial(pick, self._share), size=22)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("When a PC cannot find the main one"))
        rows = self.body.trim(bottom=124).rows(len(CAUSES), 18)
        for (icon, title, advice), row in zip(CAUSES, rows, strict=True):
            canvas.sticker(row, shadow=0)
            canvas.icon(icon, row.left(120).centre, 56)
            words = row.trim(left=120, right=24).centred(h=108)
            canvas.text(_(title), words.top(38), 28, align="left")
            canvas.text(_(advice), words.trim(top=40), 23, align="left", heavy=False, top=True)
        if self.addresses is not None:
            row = self.foot.trim(right=450)
            label = _("On the other PC, type this address:") if self.addresses else ""
            canvas.note(label, row.top(28).move(0, -32), 20, align="left")
            found = "  ·  ".join(self.addresses[:2]) or _("This PC is on no network.")
            canvas.text(found, row, 44, align="left")

    def _join(self) -> None:
        self.opened_from.join(self.address.text)

    def _share(self, where: Path) -> None:
        self.opened_from.use_folder(where, lead=self.addresses is not None)
