"""The first question on a PC that is not linked: what is it to be?"""

from collections.abc import Iterator
from functools import partial

from game.desk.common.controls import tile
from game.desk.pcs.copies import Copies
from game.desk.pcs.link_join import Join
from game.desk.pcs.link_parts import LinkPage
from game.i18n import _
from game.link import linking
from game.shell.arcade import Arcade
from game.shell.room.alone import room_of
from game.ui.canvas import Canvas
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget


class LinkChoice(LinkPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "main")

    def widgets(self) -> Iterator[Widget]:
        room = self.body.trim(top=64, bottom=92).centred(960)
        main, folder, join = room.top(min(440, room.h)).rows(3, 24)
        why = _("The other PCs join it by network. If Windows asks about the firewall, allow it.")
        title = _("Make this the main PC")
        yield tile("main", title, "", why, main, self._lead, icon="broadcast", colour=SUN)
        why = _("With no network, or if the firewall is closed. There are no live races this way.")
        title, pick = _("Use a stick or shared folder"), partial(self.pick_folder, self.use_folder)
        yield tile("folder", title, "", why, folder, pick, icon="usb")
        why = _("If the event was set up on another PC.")
        yield tile("join", _("Join a main PC"), "", why, join, self.opens(Join), icon="link")
        yield Button("files", _("Copies"), self.foot.left(300), self.opens(Copies), size=22)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Other PCs"))
        text = _("This PC plays alone. Linked PCs share their pupils, settings and results.")
        canvas.note(text, self.body.top(44), 24)

    def _lead(self) -> None:
        self.change_link(partial(linking.become_main, self.school, room_of(self.arcade).network()))
