"""What to try when a PC cannot find the main one, for the teacher at either end."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.desk.common.items import Item, Notice, PushButton, TextField, headline
from game.desk.common.layouts import Bar, Form, Frame, labelled
from game.desk.common.page import DeskPage
from game.desk.pcs.base import LinkPage
from game.i18n import _
from game.link.folder.share_files import folder_in
from game.shell.arcade import Arcade
from game.shell.room.alone import room_of
from game.ui.text_buffer import TextBuffer
from game.ui.theme import SUN


def _causes() -> Iterator[Notice]:
    note = _(
        "The main PC must be allowed to listen. Someone with an administrator's password says"
        " yes to Windows once, on that PC only."
    )
    yield Notice(_("The firewall"), note, icon="shield-check")
    note = _(
        "School Wi-Fi often keeps PCs from seeing each other. Connect them all by cable, or ask"
        " for a network that allows it."
    )
    yield Notice(_("The Wi-Fi"), note, icon="wifi-slash")
    note = _("A shared folder or a stick needs nobody's permission. All works but live races.")
    yield Notice(_("Still nothing?"), note, icon="usb")


def has_share(where: Path) -> bool:
    return os.path.isdir(folder_in(where))  # noqa: PTH112 (it never raises)


class ConnectionHelp(DeskPage):
    """The main PC shows its address. Any other has a field to type it in."""

    def __init__(self, arcade: Arcade, opened_from: LinkPage) -> None:
        link = room_of(arcade).lasting_link
        self.addresses = link.view.addresses if link and link.is_main else None
        super().__init__(arcade, "address" if self.addresses is None else "folder")
        self.opened_from = opened_from
        self.address = TextBuffer(limit=80)

    def content(self) -> Frame:
        address: Item
        if self.addresses is None:
            label = _("The address that the main PC shows on this same page")
            field = TextField("address", label, self.address, self._join)
            address = Bar(field, PushButton("join", _("Join"), self._join, colour=SUN))
        else:
            label = _("On the other PC, type this address:") if self.addresses else ""
            found = "  ·  ".join(self.addresses[:2]) or _("This PC is on no network.")
            address = labelled(label, headline(found, 44))
        pick = partial(self.opened_from.pick_folder, self._share)
        folder = PushButton("folder", _("Use a stick or shared folder"), pick)
        title = _("When a PC cannot find the main one")
        return Frame(title, Form(_causes()), hint=address, actions=[folder])

    def _join(self) -> None:
        self.opened_from.join(self.address.text)

    def _share(self, where: Path) -> None:
        self.opened_from.use_folder(where, lead=self.addresses is not None)
