"""A station's page: the state of its link, and how to repair or end it."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.dialogs import Ask
from game.desk.common.items import Item, Label, Picture, PushButton, headline
from game.desk.common.layouts import Bar, Frame, Section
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
from game.ui.theme import INK, SUN, WHITE
from game.ui.widgets import Action

CLOSE_AFTER_MS = 2500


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
        if self._ready_at is not None and self.age - self._ready_at > CLOSE_AFTER_MS:
            self.close()

    def content(self) -> Frame:
        view, remedy = self.link.view, self._remedy()
        linked = view.state is StationState.LINKED
        state = _("Linked as {pc}", pc=view.name) if linked else station_status(view)
        pictures = (view.other or view).pictures
        card = Section(
            Picture(lambda canvas, box: paint_pictures(canvas, box.centred(420, 120), pictures)),
            headline(state, 40, align="centre", may_cut=True),
            Label(view.event, 28, INK, align="centre", may_cut=True, height=44),
            Label(self._detail(), 23, INK, align="centre", may_cut=True, height=96),
            Bar(Item(), remedy, Item()),
        )
        asks = remedy and remedy.colour == SUN
        done = PushButton("done", _("Done"), self.back, colour=WHITE if asks else SUN)
        return Frame(_("This PC is a station"), card, actions=self._actions(), main=done)

    def _remedy(self) -> PushButton | None:
        """The button that gets this PC linked, if it is not."""
        view = self.link.view
        if view.other:
            join = self._guarded(partial(self.join, view.other))
            return PushButton("join", _("Join the new main PC"), join, colour=SUN)
        if view.state is StationState.OTHER_SCHOOL:
            return PushButton("join", _("Join"), self._ask_to_change_school, colour=SUN)
        if view.folder and view.needs_code:
            ask = self._guarded(partial(self.use_folder, view.folder, lead=False))
            return PushButton("code", _("Type the room code"), ask, colour=SUN)
        if view.state in (StationState.SEARCHING, StationState.MAIN_AWAY):
            trouble = self._guarded(self.opens(partial(ConnectionHelp, opened_from=self)))
            return PushButton("help", _("I cannot see the main PC"), trouble, icon="lifebuoy")
        return None

    def _actions(self) -> Iterator[PushButton]:
        yield PushButton("unlink", _("Unlink this PC"), self._with_room_pin(self._ask_unlink))
        if self.link.view.state is StationState.MAIN_AWAY or self.link.view.way is Transport.FOLDER:
            take_over = self._with_room_pin(self._ask_take_over)
            yield PushButton("take-over", _("Make this the main PC"), take_over)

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

    def _with_room_pin(self, action: Action) -> Action:
        """Refuse until the room has a PIN: once unlinked, anyone could choose one here."""
        if room_of(self.arcade).sets_the_pin and not self.school.pin.is_set:
            return partial(self.refuse, no_room_pin())
        return self._guarded(action)

    def _ask_to_change_school(self) -> None:
        network = room_of(self.arcade).network()
        leave = partial(
            self.change_link, partial(linking.give_up_school, self.school, self.link, network)
        )
        self.in_background(
            partial(OtherSchool, self.school), lambda why: self.ask_to_leave(why, leave)
        )

    def _ask_unlink(self) -> None:
        warning = _("Some of its results have not reached the main PC.")
        self.ask_to_unlink(self.link, warning if self.link.view.unsent else "")

    def _ask_take_over(self) -> None:
        text = _(
            "Do this only if the main PC will not come back. "
            "Then join each other PC to this one, from its link button."
        )
        job = partial(linking.take_over, self.school, self.link, room_of(self.arcade).network())
        title = _("Make this the main PC")
        self.app.push(Ask(title, text, _("Take over"), partial(self.change_link, job)))
