"""A station's page: how it stands with the main PC, and the ways out."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.dialogs import Ask
from game.desk.pcs.base import LinkPage, paint_pictures
from game.desk.pcs.connection_help import ConnectionHelp
from game.i18n import _
from game.link import linking
from game.link.joining import OtherSchool
from game.link.problems import explain
from game.link.roles import StationLink
from game.link.view import StationState, Transport
from game.shell.arcade import Arcade
from game.shell.pin import no_room_pin
from game.shell.room.alone import room_of
from game.shell.room.linked import station_status
from game.ui.canvas import Canvas
from game.ui.theme import SUN, WHITE
from game.ui.widgets import Action, Button, Widget

SEEN_MS = 2500


class StationPage(LinkPage):
    def __init__(self, arcade: Arcade, link: StationLink) -> None:
        super().__init__(arcade, "done")
        self.link = link
        # A PC that has just asked to join goes back to its welcome screen by itself.
        self._joining = not link.view.ready
        self._ready_at: float | None = None

    def step(self) -> None:
        if self._joining and self.link.view.ready and self._ready_at is None:
            self._ready_at = self.age
        if self._ready_at is not None and self.age - self._ready_at > SEEN_MS:
            self.close()

    def widgets(self) -> Iterator[Widget]:
        view = self.link.view
        box = self.body.trim(bottom=120).bottom(70).centred(520)
        if view.other:
            join = self._guarded(partial(self.join, view.other))
            yield Button("join", _("Join the new main PC"), box, join, colour=SUN)
        elif view.state is StationState.OTHER_SCHOOL:
            yield Button("join", _("Join"), box, self._ask_to_give_up, colour=SUN)
        elif view.folder and view.needs_code:
            ask = self._guarded(partial(self.use_folder, view.folder, lead=False))
            yield Button("code", _("Type the room code"), box, ask, colour=SUN)
        elif view.state in (StationState.SEARCHING, StationState.MAIN_AWAY):
            label = _("I cannot see the main PC")
            yield Button("help", label, box, self._guarded(self._help), icon="lifebuoy", size=24)
        asks = view.other or view.needs_code or view.state is StationState.OTHER_SCHOOL
        unlink, take_over, _gap, done = self.foot.columns((3, 4, 1, 3), 20)
        yield Button("done", _("Done"), done, self.back, colour=WHITE if asks else SUN)
        yield Button(
            "unlink", _("Unlink this PC"), unlink, self._for_the_room(self._ask_unlink), size=22
        )
        if view.state is StationState.MAIN_AWAY or view.way is Transport.FOLDER:
            label, ask = _("Make this the main PC"), self._for_the_room(self._ask_take_over)
            yield Button("take-over", label, take_over, ask, size=22)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        view = self.link.view
        self.paint_title(canvas, _("This PC is a station"))
        card = self.body.trim(bottom=96)
        canvas.sticker(card)
        room = card.trim(bottom=100).centred(1000, 360)
        paint_pictures(
            canvas, room.top(140).trim(top=20).centred(420), (view.other or view).pictures
        )
        linked = view.state is StationState.LINKED
        headline = _("Linked as {pc}", pc=view.name) if linked else station_status(view)
        canvas.text(headline, room.trim(top=146).top(60), 40, may_cut=True)
        canvas.text(view.event, room.trim(top=210).top(44), 28, heavy=False, may_cut=True)
        canvas.text(self._detail(), room.bottom(96), 23, heavy=False, may_cut=True)

    def _detail(self) -> str:
        view = self.link.view
        if view.problems:
            return explain(view.problems[0])
        if view.state in (StationState.WAITING, StationState.KEY_CHANGED):
            return _(
                "On the main PC, open Other PCs. Check that it shows these three pictures, "
                "then let this PC in."
            )
        if view.state is StationState.NEEDS_CODE:
            return _("The main PC shows it under Other PCs")
        if view.unsent:
            return _("Some results are only on this PC. They go when the main PC is back.")
        if view.way is Transport.FOLDER:
            return _("The folder is up to date. If it is on a stick, you can take it out.")
        return _("Every result has been handed in.") if view.state is StationState.LINKED else ""

    def _guarded(self, action: Action) -> Action:
        return partial(self.with_pin, _("Other PCs"), action)

    def _for_the_room(self, action: Action) -> Action:
        """A station that left its room with no PIN would give its desk to whoever chose one."""
        if room_of(self.arcade).sets_the_pin and not self.school.pin.is_set:
            return partial(self.refuse, no_room_pin())
        return self._guarded(action)

    def _ask_to_give_up(self) -> None:
        network = room_of(self.arcade).network()
        leave = partial(
            self.change_link, partial(linking.give_up_school, self.school, self.link, network)
        )
        self.in_background(
            partial(OtherSchool, self.school), lambda why: self.ask_to_leave(why, leave)
        )

    def _help(self) -> None:
        self.app.push(ConnectionHelp(self.arcade, self))

    def _ask_unlink(self) -> None:
        text = _("It keeps its pupils and results, and plays alone from now on.")
        if self.link.view.unsent:
            text += " " + _("Some of its results have not reached the main PC.")
        unlink = partial(self.change_link, partial(linking.unlink, self.school, self.link))
        self.app.push(Ask(_("Unlink this PC?"), text, _("Unlink"), unlink))

    def _ask_take_over(self) -> None:
        text = _(
            "Do this only if the main PC will not come back. "
            "Then join each other PC to this one, from its link button."
        )
        job = partial(linking.take_over, self.school, self.link, room_of(self.arcade).network())
        title = _("Make this the main PC")
        self.app.push(Ask(title, text, _("Take over"), partial(self.change_link, job)))
