"""The link of a station."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Literal

from game.link.folder import share
from game.link.runner import LinkRunner
from game.link.settings import LinkSettings
from game.link.station import finding
from game.link.station.presence import Presence
from game.link.station.station_sync import StationSync
from game.link.sync_store import SyncStore
from game.link.view import (
    FoundMain,
    Lane,
    Order,
    Problem,
    ProblemKind,
    StationState,
    StationView,
    Tablet,
    Transport,
    Vote,
)
from game.link.wire import keys, messages
from game.link.wire.connection import Connection
from game.link.wire.messages import (
    Admitted,
    AheadPage,
    Command,
    Download,
    OtherVersion,
    PutOut,
    RaceOff,
    RoomState,
    Stored,
    Wait,
)
from game.link.wire.network import Address, Network
from game.link.wire.sealing import RoomSecret

HELLO_EVERY = 2.0  # seconds
LOOK_EVERY = 2.0
REDIAL_AFTER = 0.5
NAP = 0.25  # while it is not linked


class StationRunner(LinkRunner):
    """Finds the main PC, asks to join, and then runs a `StationSync` and a `Presence`.

    Nothing that it does is needed for play, which goes on from this PC's own disk. Unless it may
    `roam`, it tries only the address that it was given: no broadcast, and no folder. Told where
    to `dial`, it never searches.
    """

    is_main: Literal[False] = False

    def __init__(
        self,
        store: SyncStore,
        settings: LinkSettings,
        network: Network,
        *,
        roam: bool = True,
        dial: Address | None = None,
    ) -> None:
        super().__init__(store, settings, network)
        self.view = StationView()
        self._roam = roam
        self._searcher = self._new_worker("link-search")
        self._presence = Presence()
        self._connection: Connection | None = None
        self._sync: StationSync | None = None
        self._key = settings.key  # stored only once that PC has let us in
        self._address = dial
        self._answer: Wait | PutOut | OtherVersion | None = None  # to our last `Hello`
        self._other: FoundMain | None = None
        self._name = store.name
        self._school: Sequence[str] = ()  # the main PC's, when it let us in
        self._other_school = self._put_out = self._catching_up = False
        self._ready = self._unsent = self._refused_a_page = self._gathering = False
        self._examined = -1
        self._next_hello = self._next_dial = 0.0
        self._next_look = math.inf if dial else 0.0
        self._start(with_folder=roam)

    @property
    def exchanged(self) -> int | None:
        """Once each side has all that the other held: how many rounds were new here."""
        sync = self._sync
        done = sync and sync.has >= 0 and sync.flushed and not self._settings.teacher
        return sync.rounds if sync and done else None

    def report_tablets(self, tablets: Sequence[Tablet]) -> None:
        """As `report`, for the main PC's own station, which has many seats."""
        listed = tuple(tablets)
        self._post(lambda: self._presence.seat_tablets(listed, self._store.changes))

    def vote(self, vote: Vote) -> None:
        self._post(lambda: self._presence.vote(vote))

    def _sockets(self) -> list[Any]:
        return self._connection.sockets if self._connection else []

    def _turn(self, now: float) -> float:
        if self._connection:
            for message in self._connection.receive(now):
                self._handle(message, time.monotonic())
            if self._connection.broken or (self._sync and self._sync.failed):
                self._disconnect(now)
        if not self._connection and self._address and now >= self._next_dial:
            self._other_school = False
            self._connection = Connection(self._address, self._key, self._store.keys, now)
            self._next_hello = now
        if self._connection and self._sync:
            sync = self._sync
            sync.turn(self._presence.granted, now)
            if sync.ready:
                self._ready, self._catching_up = True, sync.behind
            self._unsent = sync.unsent
            if self._settings.teacher and sync.has >= 0 and sync.flushed:
                self._update_settings(teacher=False)  # the main PC has stored its corrections
            due = self._presence.turn(self._connection.send, sync, time.monotonic())
            return max(0.001, due - now)
        if self._connection and now >= self._next_hello and not self._other_school:
            self._next_hello = now + HELLO_EVERY
            self._connection.send(self._hello())
        if not self._answer and now >= self._next_look and not self._searcher.busy:
            self._look(now)
        if self._examined != self._store.changes and not self._disk.busy:
            self._examined = self._store.changes
            self._disk.submit(self._store.has_unsent, lambda yes: setattr(self, "_unsent", yes))
        self._presence.give_up_claims()
        return NAP

    def _hello(self) -> messages.Hello:
        store, settings, secret = self._store, self._settings, self._store.membership.secret
        room = secret.id if secret else ""
        return messages.Hello(
            messages.VERSION, store.name, store.pc, settings.teacher, room, settings.term
        )

    def _look(self, now: float) -> None:
        def seen(result: finding.MainAddress) -> None:
            self._next_look = time.monotonic() + LOOK_EVERY
            if self._answer or self._sync or key != self._key:
                return
            self._other = result.other
            address = result.address or self._address or result.guess
            if address != self._address:
                self._disconnect(now)
                self._key, self._address, self._next_dial = key or result.key, address, 0.0

        notice, key = self._visit.notice, self._key
        hints = [*filter(None, [self._settings.address]), *(notice.addresses if notice else ())]
        if hints:  # a main PC that only uses a folder gives none, and then nothing is sent
            self._searcher.submit(
                lambda: finding.look_for(self._network, key, hints, roam=self._roam), seen
            )

    def _disconnect(self, now: float) -> None:
        if self._connection:
            self._connection.close()
        failed = bool(self._sync and self._sync.failed)
        self._refused_a_page |= failed
        self._next_dial = now + REDIAL_AFTER * (10 if failed else 1)
        self._connection = self._sync = self._answer = None
        self._examined = -1

    def _handle(self, message: object, now: float) -> None:
        match message:
            case Wait() | PutOut() | OtherVersion():
                self._answer, self._sync, self._other = message, None, None
                self._presence.race_off()
                if isinstance(message, PutOut) and self._settings.admitted:
                    schools = message.schools
                    self._disk.submit(lambda: self._store.membership.be_put_out(schools))
            case Admitted() if self._connection and not self._sync:
                self._admitted(message)
            case _ if not self._sync:
                pass
            case Download() | AheadPage() if message.school != self._school:
                # The main PC has been erased, which its next welcome will say.
                if self._connection:
                    self._connection.broken, self._sync = True, None
            case Download() if self._sync:
                self._sync.download(message)
            case AheadPage() if self._sync:
                self._sync.ahead(message)
            case Stored() if self._sync:
                self._sync.stored()
            case RoomState(name, called, locked, pin, gathering):
                self._gathering = gathering

                def adopted(has_pin: bool) -> None:
                    self._name = name
                    self._update_settings(called=called, locked=locked and has_pin)

                school = self._school
                self._disk.submit(lambda: self._store.adopt_pin(pin, school), adopted)
            case Command(order):
                self._orders.append(Order(order))
            case RaceOff():
                self._presence.race_off()
            case _:
                self._presence.hear(message, now)

    def _admitted(self, message: Admitted) -> None:
        membership, settings, key = self._store.membership, self._settings, self._key
        if not membership.may_enter(message.school, message.ended, settings):
            self._other_school = True
            return
        address, secret = self._address_to_keep(), RoomSecret(message.room, message.code)
        teacher = settings.teacher and membership.is_ours(message.school)
        # Jobs run in order, so the old school is gone before the trade reads or sends a row.
        self._disk.submit(
            lambda: membership.enter(message.school, message.ended, secret, settings),
            lambda _nothing: self._joined(key, address=address, term=message.term, teacher=teacher),
        )
        self._sync = StationSync(
            self._store, self._disk, self._sender(), key, message.cursor, teacher=teacher
        )
        self._school, self._answer, self._other = message.school, None, None
        self._presence.reconnected()

    def _joined(self, key: str, **changes: Any) -> None:
        self._put_out = False
        self._update_settings(**self._settings.joined(key)._asdict() | changes)

    def _sender(self) -> Callable[[Any], None]:
        """Make a function that sends only on this connection, since a job may outlive it."""
        connection = self._connection
        return lambda message: (
            connection.send(message) if connection and connection is self._connection else None
        )

    def _address_to_keep(self) -> str:
        """The address to store: the computer's name if one was typed, as IP addresses change."""
        typed = self._settings.address
        return typed if any(map(str.isalpha, typed)) else str(self._address)

    def _seat(self, players: tuple[str, ...], playing: bool) -> None:
        self._presence.seat(players, playing, self._store.changes)

    def _claim(self, player: str, answer: Future[str]) -> None:
        self._presence.claim(player, answer, time.monotonic())

    def _report_progress(self, race: str, lane: Lane) -> None:
        self._presence.report_progress(race, lane)

    def _folder_job(self, folder: share.ShareFolder) -> Callable[[], share.Visit]:
        settings, offline = self._settings._replace(key=self._key), self._sync is None
        return lambda: folder.visit_as_station(settings, take=offline)

    def _visited(self, visit: share.Visit) -> None:
        self._put_out |= visit.put_out
        if visit.joined and self._key in ("", visit.joined):
            self._key, self._ready = visit.joined, self._ready or visit.whole
            self._catching_up &= not (visit.whole and self._sync is None)
            self._joined(self._key, **visit.orders)

    def _is_idle(self) -> bool:
        return not self._disk.busy and (self._sync is None or self._sync.flushed)

    def _shut_down(self) -> None:
        self._presence.give_up_claims()
        if self._connection:
            self._connection.close()
        self._searcher.finish(0)

    def _contact(self, other: FoundMain | None) -> tuple[StationState, Transport | None]:
        card = self._visit.main
        if self._sync:
            return StationState.LINKED, Transport.NETWORK
        if isinstance(self._answer, PutOut) or self._put_out:
            return StationState.PUT_OUT, None
        if self._other_school or self._visit.other_school:
            return StationState.OTHER_SCHOOL, None
        if isinstance(self._answer, OtherVersion) or any(
            problem.kind in (ProblemKind.UPDATE_OTHER, ProblemKind.UPDATE_THIS)
            for problem in self._visit.problems
        ):
            return StationState.WRONG_VERSION, None
        if card and self._ready and not (self._catching_up or self._visit.other_main):
            return StationState.LINKED, Transport.FOLDER
        if self._answer:
            return StationState.WAITING, None
        if other:
            return StationState.KEY_CHANGED, None
        if self._visit.needs_code:
            return StationState.NEEDS_CODE, None
        return (StationState.MAIN_AWAY if self._settings.admitted else StationState.SEARCHING), None

    def _publish(self) -> None:
        settings, answer, problems = self._settings, self._answer, list(self._visit.problems)
        if isinstance(answer, OtherVersion):
            older = answer.version < messages.VERSION
            problems.append(Problem(ProblemKind.UPDATE_OTHER if older else ProblemKind.UPDATE_THIS))
        self._refused_a_page &= not (self._sync and self._sync.has >= 0)
        if self._refused_a_page:
            problems.append(Problem(ProblemKind.REFUSED))
        other = self._other
        if card := self._visit.other_main:
            notice, pictures = self._visit.notice, keys.pictures(card.key)
            address = notice.addresses[0] if notice and notice.addresses else ""
            other = FoundMain(address, card.key, pictures, "", card.school, card.ended)
        state, way = self._contact(other)
        view = StationView(
            state=state,
            way=way,
            member=settings.admitted,
            needs_code=self._visit.needs_code and not self._sync,
            asking=isinstance(answer, Wait),
            ready=self._ready,
            catching_up=self._catching_up,
            unsent=self._unsent,
            name=self._name,
            event=answer.event if isinstance(answer, Wait) else self._store.event_name,
            pictures=keys.pictures(self._key) if self._key else (),
            address=str(self._address or settings.address),
            other=other if state is StationState.KEY_CHANGED else None,
            folder=Path(settings.folder) if settings.folder else None,
            synced=self._visit.when,
            problems=tuple(problems),
            called=settings.called,
            locked=settings.locked,
            race=self._presence.race,
            gathering=self._gathering and self._sync is not None,
            poll=self._presence.poll if self._sync else None,
        )
        if view != self.view:
            self.view = view
