"""Keeps a linked PC's arcade in step with the room."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from game.i18n import _
from game.link.roles import Link
from game.link.view import Order, Poll, StationState, StationView, Transport
from game.link.wire.network import Network
from game.school.model import Player
from game.school.settings import KIOSK_SETTING
from game.shell.arcade import Arcade, OpenScreen
from game.shell.labels import joined
from game.shell.room.alone import GathersRacers, LinkableRoom, PollsTheRoom, room_of
from game.shell.room.racing import Racing
from game.shell.room.voting import Voting
from game.ui.layout import Box
from game.ui.widgets import Button


class _Claim(NamedTuple):
    reply: Future[str]
    answer: Callable[[str], object]


class LinkedRoom(LinkableRoom):
    """Once a frame, on the loop, reports who is at this PC and runs the main PC's orders.

    The link works on a thread of its own. Nothing here waits for it.
    """

    link: Link

    def __init__(
        self, arcade: Arcade, link_page: OpenScreen, network: Callable[[], Network], link: Link
    ) -> None:
        super().__init__(arcade, link_page, network)
        self.link = link
        self.racing = Racing(arcade, link)
        self.voting = None if link.is_main else Voting(arcade, link)
        self._poll: Poll | None = None
        self._view: object = None
        self._locked: bool | None = None
        self._gathering = False
        self._event = arcade.event
        self._claims: list[_Claim] = []
        self._reported: tuple[list[str], bool] = ([], False)

    @property
    def sets_the_pin(self) -> bool:
        return not self.link.is_main and self.link.view.member

    def watch(self, elapsed_ms: float) -> None:
        arcade, view = self.arcade, self.link.view
        if view is not self._view:
            self._view, arcade.app.top.stale = view, True
            self._follow_lock()
        if arcade.event != self._event and not arcade.turn:
            if self.link.is_main and arcade.event.id != self._event.id:
                self.link.call_class("")  # or next term's stations would offer one class
            self._event = arcade.event
            arcade.apply_event()
        self._answer_claims()
        while order := self.link.next_order():
            self._run_order(order)
        self._gather()
        self.racing.watch()
        self._follow_poll()
        self._report()

    def admit(self, player: Player, answer: Callable[[str], object]) -> None:
        self._claims.append(_Claim(self.link.claim(player.id), answer))

    def called_class(self) -> str | None:
        return self.link.view.called or None

    def holds_player(self) -> bool:
        return self.racing.holds_player or bool(self.voting and self.voting.holds_player)

    def is_catching_up(self) -> bool:
        return not self.link.is_main and self.link.view.catching_up

    def cost_of_closing(self) -> str:
        has_tablets = self.link.is_main and any(each.online for each in self.link.view.tablets)
        return _("Every tablet stops, and the code will no longer work.") if has_tablets else ""

    def status(self) -> str:
        return "" if self.link.is_main else station_status(self.link.view)

    def button(self, box: Box) -> Button | None:
        is_needed = self.arcade.at_pc and not self.link.is_main  # the desk has the main PC's
        return super().button(box) if is_needed else None

    def _answer_claims(self) -> None:
        for claim in [claim for claim in self._claims if claim.reply.done()]:
            self._claims.remove(claim)
            where = claim.reply.result()
            claim.answer(where and _("This player is on {pc}. Finish there first.", pc=where))

    def _follow_lock(self) -> None:
        """Apply the room's lock only when it changes, so one station can be unlocked by hand."""
        arcade, locked = self.arcade, self.link.view.locked
        if self.link.is_main or locked is None or locked == self._locked:
            return
        self._locked = locked
        if arcade.school.pin.is_set or not locked:
            arcade.save_setting(KIOSK_SETTING, locked)
            arcade.set_kiosk(locked)

    def _gather(self) -> None:
        """Make stations wait for a race exactly while a screen that gathers racers is open."""
        wanted = any(isinstance(s, GathersRacers) and s.gathers for s in self.arcade.app.planned)
        if self.link.is_main and wanted != self._gathering:
            self._gathering = wanted
            self.link.gather(wanted)
            if not wanted:
                self.link.end_race()

    def _follow_poll(self) -> None:
        if self.voting:
            self.voting.watch()
        elif self.link.is_main:
            polls = (s.poll for s in self.arcade.app.planned if isinstance(s, PollsTheRoom))
            if (poll := next(polls, None)) != self._poll:
                self._poll = poll
                self.link.set_poll(poll)

    def _run_order(self, order: Order) -> None:
        arcade = self.arcade
        if arcade.turn:
            arcade.sign_out()
        if order is Order.CLOSE and not self.link.is_main:
            arcade.quit()

    def _report(self) -> None:
        arcade = self.arcade
        here = [turn.player.id for turn in (arcade.turn, arcade.partner) if turn]
        if arcade.app.worker.busy:  # a pupil is free to play elsewhere only once their try is saved
            here = here or self._reported[0]
        now = (here, arcade.round is not None and not arcade.round.over)
        if now != self._reported:
            self._reported = now
            self.link.report(*now)


def station_status(view: StationView) -> str:
    """A station's state, for the welcome screen, in words that a child can read out."""
    if view.way is Transport.FOLDER and view.ready and not (view.unsent or view.problems):
        return joined(view.name, _("Up to date"))  # so the stick can go on to the next PC
    return {
        StationState.SEARCHING: _("Looking for the main PC…"),
        StationState.WAITING: _("Waiting for the teacher to let this PC in"),
        StationState.LINKED: view.name,
        StationState.MAIN_AWAY: _("The main PC is away. You can still play."),
        StationState.PUT_OUT: _("This PC is no longer in the room"),
        StationState.WRONG_VERSION: _("One of the PCs needs a newer Recreo"),
        StationState.KEY_CHANGED: _("There is a new main PC"),
        StationState.NEEDS_CODE: _("This PC needs the room code"),
        StationState.OTHER_SCHOOL: _("The main PC holds another school"),
    }[view.state]


def use_link(arcade: Arcade, link: Link | None) -> None:
    """Give the arcade the room for this link, or for none. Call it on the loop."""
    old = room_of(arcade)
    if link is None:
        arcade.room = LinkableRoom(arcade, old.link_page, old.network)
    else:
        arcade.room = LinkedRoom(arcade, old.link_page, old.network, link)
