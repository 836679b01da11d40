"""The Tablets page, which goes on the projector: the code to scan, and every seat."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.dialogs import Ask, menu
from game.desk.common.items import Item, Label, Notice, Picture, PushButton, headline
from game.desk.common.layouts import Frame, Listing, Section, Split, Stack
from game.desk.common.page import DeskPage
from game.desk.hall.race_plan import RacePlan
from game.desk.hall.start_line import open_start_line
from game.desk.pcs.station_commands import call_class, sign_everyone_out, still_playing
from game.desk.pcs.status import main_link
from game.desk.tablets.connection_help import TabletHelp
from game.desk.tablets.pictures import SeatFace, paint_qr_code
from game.i18n import _, plural
from game.link import linking
from game.link.roles import MainLink
from game.link.view import Tablet
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.room.alone import room_of
from game.shell.room.linked import use_link
from game.tablets.control import PORT
from game.tablets.process import Tablets, TabletsView, tablets_of
from game.ui.theme import CREAM, SUN

LOOK_EVERY_MS = 3000  # for this PC's addresses, since the Wi-Fi may come on meanwhile


def show_tablets(over: DeskPage, plan: RacePlan | None) -> None:
    """Open Tablets, unless it is open. A PC that is alone gets a link for as long as that lasts."""
    arcade, network = over.arcade, room_of(over.arcade).network()

    def show(link: MainLink) -> None:
        if link is not main_link(arcade):
            use_link(arcade, link)
        where = network._replace(port=PORT)
        tablets = tablets_of(link) or Tablets(
            arcade.school, link, where, seed=arcade.seed, any_port=True
        )
        if over in arcade.app.planned:
            arcade.app.push(TabletsPage(arcade, link, tablets, plan))

    if link := main_link(arcade):
        show(link)
    else:
        # The screen waits behind the job, but the link is used even if it has gone by then.
        arcade.app.worker.submit(partial(linking.for_tablets, arcade.school, network), show)
        over.in_background(lambda: None, lambda _nothing: None, wait=True)


class TabletsPage(DeskPage):
    """Leaving it leaves the tablets playing. Only Close Tablets, or leaving Recreo, ends them."""

    idle_timeout_s = 600  # the teacher is walking round the room

    def __init__(
        self, arcade: Arcade, link: MainLink, tablets: Tablets, plan: RacePlan | None = None
    ) -> None:
        super().__init__(arcade, "race")
        self.link, self.tablets, self.plan = link, tablets, plan
        self.hosts: list[str] | None = None  # until they have been read
        self._chosen_host = ""
        self._looked_at = -float(LOOK_EVERY_MS)
        self._seen: tuple[TabletsView, tuple[Tablet, ...]] = (TabletsView(), ())

    @property
    def host(self) -> str:
        hosts = self.hosts or [""]
        return self._chosen_host if self._chosen_host in hosts else hosts[0]

    def step(self) -> None:
        super().step()
        if self.age - self._looked_at >= LOOK_EVERY_MS:
            self._looked_at = self.age
            self.in_background(self.tablets.hosts, partial(setattr, self, "hosts"))
        if (seen := (self.tablets.view, self.link.view.tablets)) != self._seen:
            self._seen, self.stale = seen, True
            if self.focus == "let-in" and not seen[0].waiting:
                self.focus = "race"

    def content(self) -> Frame:
        help_page = partial(TabletHelp, self.arcade, self.hosts or [], self.host, self._use_host)
        race = partial(open_start_line, self.arcade, self.link, self.plan)
        buttons = Split(
            PushButton("help", _("A tablet cannot connect"), lambda: self.app.push(help_page())),
            PushButton("race", _("Start a race"), race, icon="play", colour=SUN, size=26),
            shares=(6, 5),
        )
        return Frame(
            _("Tablets"),
            Split(self._code(), Stack(self._seats(), self._asking(), buttons), shares=(2, 3)),
            subtitle=_("Chromebooks and iPads, on the same Wi-Fi"),
            tools=self._tools(),
        )

    def _tools(self) -> Iterator[PushButton]:
        call = PushButton("call", _("Call a class"), partial(call_class, self.arcade, self.link))
        sign_out = partial(sign_everyone_out, self.arcade, self.link)
        choices = menu(
            _("All the tablets…"),
            call,
            PushButton("sign-out", _("Sign everyone out"), sign_out),
            PushButton("close", _("Close Tablets"), self._ask_close),
        )
        yield PushButton("all", _("All the tablets…"), partial(self.app.push, choices))

    def _code(self) -> Section:
        view = self.tablets.view
        if view.problem:
            return Section(Label(view.problem, 26, align="centre", may_cut=True), colour=CREAM)
        if not view.port or self.hosts is None:
            return Section(Label(_("One moment…"), 30, align="centre"))
        if not self.host:
            text = _("This PC is on no network. Connect it to the same one as the tablets.")
            return Section(Label(text, 26, align="centre"), colour=CREAM)
        return Section(
            headline(_("Scan with the camera"), 28, align="centre"),
            Picture(partial(paint_qr_code, self.tablets.url(self.host))),
            Label(_("or type"), 20, align="centre", height=22),
            headline(f"{self.host}:{view.port}", 38, align="centre"),
        )

    def _seats(self) -> Section:
        seats = self.link.view.tablets
        count = plural("{n} tablet", "{n} tablets", sum(seat.online for seat in seats))
        columns, height = (5, 92) if len(seats) <= 15 else (7, 68)
        empty = Label(_("Each tablet that comes in appears here."), 24, align="centre")
        return Section(
            headline(joined(count, self.link.view.called), 27, may_cut=True),
            Listing(seats, self._face, columns=columns, row_height=height, empty=empty),
        )

    def _face(self, seat: Tablet) -> Item:
        player = self.school.players.get(seat.players[0]) if seat.players else None
        person = self.arcade.person(player) if player else None
        return SeatFace(
            seat, person, partial(self._ask_put_out, seat, person.name if person else "")
        )

    def _asking(self) -> Notice | None:
        waiting = self.tablets.view.waiting
        text = plural(
            "{n} typed the address and is waiting",
            "{n} typed the address and are waiting",
            len(waiting),
        )
        label = plural("Let this one in", "Let them in", len(waiting))
        let_in = PushButton("let-in", label, partial(self.tablets.let_in, waiting))
        return Notice(text, colour=CREAM, buttons=[let_in], height=78) if waiting else None

    def _use_host(self, host: str) -> None:
        self._chosen_host = host

    def _ask_put_out(self, seat: Tablet, name: str) -> None:
        text = _("Its round is saved as it stands, and it must ask you before it can come back.")
        put_out = partial(self.tablets.put_out, seat.number)
        self.app.push(Ask(joined(seat.name, name), text, _("Remove it"), put_out))

    def _ask_close(self) -> None:
        text = _("Every tablet stops, and the code will no longer work.")
        text = f"{text} {still_playing(self.link.view.tablets)}".strip()
        self.app.push(Ask(_("Close Tablets"), text, _("Close Tablets"), self._close_tablets))

    def _close_tablets(self) -> None:
        arcade, link = self.arcade, self.link
        if link.view.alone:
            arcade.app.worker.submit(link.close, lambda _nothing: use_link(arcade, None))
        else:
            arcade.app.worker.submit(link.close_tablets)
        self.in_background(lambda: None, lambda _nothing: self.close(), wait=True)
