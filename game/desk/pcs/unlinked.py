"""The pages of a PC that is not linked: choosing its role, and joining a main PC."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.desk.common import drives
from game.desk.common.controls import quiet_ink, tile
from game.desk.pcs.base import LinkPage, paint_pictures
from game.desk.pcs.connection_help import ConnectionHelp, has_share
from game.desk.pcs.copies import Copies
from game.i18n import _
from game.link import linking
from game.link.view import FoundMain
from game.link.wire.network import Network
from game.shell.arcade import Arcade
from game.shell.room.alone import room_of
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import SUN, WHITE, Colour
from game.ui.widgets import Button, Widget

LOOK_EVERY_MS = 3000
MOST_SHOWN = 3


class UnlinkedPage(LinkPage):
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
        yield tile("join", _("Join a main PC"), "", why, join, self.opens(JoinPage), icon="link")
        yield Button("files", _("Copies"), self.foot.left(300), self.opens(Copies), size=22)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Other PCs"))
        text = _("This PC plays alone. Linked PCs share their pupils, settings and results.")
        canvas.note(text, self.body.top(44), 24)

    def _lead(self) -> None:
        self.change_link(partial(linking.become_main, self.school, room_of(self.arcade).network()))


class SearchResult(NamedTuple):
    mains: list[FoundMain]
    sticks: list[drives.Place]


def look(network: Network) -> SearchResult:
    sticks = [place for place in drives.places() if has_share(place.path)]
    return SearchResult(linking.search(network), sticks)


class JoinPage(LinkPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "help")
        self.found: SearchResult | None = None
        self._looked_at: float | None = -LOOK_EVERY_MS

    def step(self) -> None:
        if self._looked_at is not None and self.age - self._looked_at >= LOOK_EVERY_MS:
            self._looked_at = None
            self.in_background(partial(look, room_of(self.arcade).network()), self.take)

    def take(self, found: SearchResult) -> None:
        changed, self.found, self._looked_at = found != self.found, found, self.age
        if changed:
            self.focus = next(self.widgets()).name

    def _choices(self) -> Iterator[Button]:
        found = self.found or SearchResult([], [])
        boxes = iter(self.body.trim(top=70, bottom=100).centred(960).top(396).rows(MOST_SHOWN, 24))
        colour = SUN if len(found.mains) + len(found.sticks) == 1 else WHITE
        for number, (main, box) in enumerate(zip(found.mains, boxes, strict=False)):
            join, face = partial(self.join, main), partial(_paint_main, main, colour)
            yield Button(f"join:{number}", "", box, join, colour=colour, face=face)
        for number, (stick, box) in enumerate(zip(found.sticks, boxes, strict=False)):
            title, join = (
                _("Join by stick or shared folder"),
                partial(self.use_folder, stick.path, lead=False),
            )
            yield tile(
                f"stick:{number}", title, "", stick.name, box, join, icon="usb", colour=colour
            )

    def widgets(self) -> Iterator[Widget]:
        yield from self._choices()
        label = _("I cannot see the main PC")
        yield Button("help", label, self.foot.right(460), self._help, icon="lifebuoy", size=24)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Join a main PC"))
        if self.found and any(self.found):
            text = _("Choose the one with the same three pictures as the teacher's screen.")
            canvas.note(text if self.found.mains else "", self.body.top(44), 24)
            return
        room = self.body.trim(bottom=100).centred(900, 340)
        emoji.draw(canvas, "hall/desktop-computer", room.top(170))
        canvas.text(_("Looking for the main PC…"), room.trim(top=186).top(56), 36)
        text = _("On the teacher's PC, open the desk, then Other PCs, then Make this the main PC.")
        canvas.note(text, room.bottom(80), 24)

    def _help(self) -> None:
        self.app.push(ConnectionHelp(self.arcade, self))


def _paint_main(main: FoundMain, colour: Colour, canvas: Canvas, box: Box) -> None:
    room = box.inset(24, 16)
    plate = room.left(250).move(-6, 0)  # on yellow, a picture's yellow parts would vanish
    canvas.patch(plate, WHITE, 14)
    paint_pictures(canvas, plate.inset(10, 6), main.pictures)
    words = room.trim(left=276, right=170).centred(h=72)
    canvas.text(main.event or _("World Maths Day"), words.top(42), 32, align="left", may_cut=True)
    canvas.text(main.address, words.bottom(28), 20, quiet_ink(colour), align="left", heavy=False)
    canvas.text(_("Join"), room.right(160), 30, align="right")
