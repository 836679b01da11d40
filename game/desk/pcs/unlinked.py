"""The pages of a PC that is not linked: choosing its role, and joining a main PC."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.desk.common import drives
from game.desk.common.items import Item, Label, Placeholder, PushButton, Tile
from game.desk.common.layouts import Form, Frame, Listing
from game.desk.pcs.base import LinkPage, paint_pictures
from game.desk.pcs.connection_help import ConnectionHelp, has_share
from game.desk.pcs.copies import Copies
from game.desk.pcs.main_pc import MainPcPage
from game.i18n import _
from game.link import linking
from game.link.view import FoundMain
from game.link.wire.network import Network
from game.shell.arcade import Arcade
from game.shell.room.alone import room_of
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import INK, SUN, WHITE, Colour

SEARCH_EVERY_MS = 3000


class UnlinkedPage(LinkPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "main")

    def content(self) -> Frame:
        text = _("This PC plays alone. Linked PCs share their pupils, settings and results.")
        intro = Label(text, 24, height=32)
        copies = PushButton("files", _("Copies"), self.opens(Copies))
        return Frame(_("Other PCs"), intro, Form(self._tiles()), actions=[copies])

    def _tiles(self) -> Iterator[Tile]:
        note = _("The other PCs join it by network. If Windows asks about the firewall, allow it.")
        yield Tile(
            "main", _("Make this the main PC"), note, self._lead, icon="broadcast", colour=SUN
        )
        note = _("With no network, or if the firewall is closed. There are no live races this way.")
        pick = partial(self.pick_folder, self.use_folder)
        yield Tile("folder", _("Use a stick or shared folder"), note, pick, icon="usb")
        note = _("If the event was set up on another PC.")
        yield Tile("join", _("Join a main PC"), note, self.opens(JoinPage), icon="link")

    def _lead(self) -> None:
        room = room_of(self.arcade)
        if room.link and room.link.is_main:  # it has one already, for its tablets
            room.link.listen()
            self.app.replace(MainPcPage(self.arcade, room.link))
        else:
            self.change_link(partial(linking.become_main, self.school, room.network()))


class SearchResult(NamedTuple):
    mains: list[FoundMain]
    sticks: list[drives.Place]


def search(network: Network) -> SearchResult:
    sticks = [place for place in drives.places() if has_share(place.path)]
    return SearchResult(linking.search(network), sticks)


class JoinPage(LinkPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "help")
        self.found = SearchResult([], [])
        self._searched_at: float | None = -SEARCH_EVERY_MS

    def step(self) -> None:
        if self._searched_at is not None and self.age - self._searched_at >= SEARCH_EVERY_MS:
            self._searched_at = None
            self.in_background(partial(search, room_of(self.arcade).network()), self.take)

    def take(self, found: SearchResult) -> None:
        changed, self.found, self._searched_at = found != self.found, found, self.age
        if changed:
            self.focus = next(self.widgets()).name

    def content(self) -> Frame:
        text = _("On the teacher's PC, open the desk, then Other PCs, then Make this the main PC.")
        looking = Placeholder("hall/desktop-computer", _("Looking for the main PC…"), text)
        text = _("Choose the one with the same three pictures as the teacher's screen.")
        intro = Label(text if self.found.mains else "", 24, height=32)
        found: list[FoundMain | drives.Place] = [*self.found.mains, *self.found.sticks]
        choices = Listing(found, self._row, row_height=116, empty=looking)
        trouble = self.opens(partial(ConnectionHelp, opened_from=self))
        main = PushButton(
            "help", _("I cannot see the main PC"), trouble, icon="lifebuoy", colour=WHITE
        )
        return Frame(_("Join a main PC"), intro, choices, main=main)

    def _row(self, choice: FoundMain | drives.Place) -> Item:
        mains, sticks = self.found
        colour = SUN if len(mains) + len(sticks) == 1 else WHITE
        if isinstance(choice, FoundMain):
            join, face = partial(self.join, choice), partial(_paint_main, choice, colour)
            return PushButton(f"join:{mains.index(choice)}", "", join, colour=colour, face=face)
        name, title = f"stick:{sticks.index(choice)}", _("Join by stick or shared folder")
        use = partial(self.use_folder, choice.path, lead=False)
        return Tile(name, title, choice.name, use, icon="usb", colour=colour)


def _paint_main(main: FoundMain, colour: Colour, canvas: Canvas, box: Box) -> None:
    room = box.inset(24, 16)
    plate = room.left(250).move(-6, 0)  # on yellow, a picture's yellow parts would vanish
    canvas.patch(plate, WHITE, 14)
    paint_pictures(canvas, plate.inset(10, 6), main.pictures)
    words = room.trim(left=276, right=170).centred(h=72)
    canvas.text(main.event or _("World Maths Day"), words.top(42), 32, align="left", may_cut=True)
    canvas.text(main.address, words.bottom(28), 20, INK, align="left", heavy=False)
    canvas.text(_("Join"), room.right(160), 30, align="right")
