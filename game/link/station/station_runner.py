"""The link of a station."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Literal

from game.link.folder import share
from game.link.runner import LinkRunner
from game.link.settings import Tie
from game.link.station import finding
from game.link.station.presence import Presence
from game.link.station.station_sync import Trade
from game.link.sync_store import Records
from game.link.view import Contact, FoundMain, Lane, Order, Problem, StationView, Trouble, Way
from game.link.wire import keys, messages
from game.link.wire.connection import Connection
from game.link.wire.messages import (
    Admitted,
    Do,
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
    """It finds the main PC, asks to join, and then runs a `Trade` and a `Presence` over the line.

    Nothing that it does is needed for play, which goes on from this PC's own disk. Unless it may
    `roam`, it tries only the address that it was given: no broadcast, and no folder.
    """

    is_main: Literal[False] = False

    def __init__(self, records: Records, tie: Tie, network: Network, *, roam: bool = True) -> None:
        super().__init__(records, tie, network)
        self.view = StationView()
        self._roam = roam
        self._scout = self._new_worker("link-search")
        self._presence = Presence()
        self._line: Connection | None = None
        self._trade: Trade | None = None
        self._key = tie.key  # stored only once that PC has let us in
        self._address: Address | None = None
        self._answer: Wait | PutOut | OtherVersion | None = None  # to our last `Hello`
        self._other: FoundMain | None = None
        self._name = records.name
        self._school: Sequence[str] = ()  # the main PC's, when it let us in
        self._other_school = self._put_out = False
        self._ready = self._unsent = self._spoilt = self._gathering = False
        self._examined = -1
        self._next_hello = self._next_look = self._next_dial = 0.0
        self._start(with_folder=roam)

    @property
    def exchanged(self) -> int | None:
        """Once each side has all that the other held: how many rounds were new here."""
        trade = self._trade
        return trade.rounds if trade and trade.has >= 0 and trade.flushed else None

    def _sockets(self) -> list[Any]:
        return self._line.sockets if self._line else []

    def _turn(self, now: float) -> float:
        if self._line:
            for message in self._line.receive(now):
                self._hear(message, time.monotonic())
            if self._line.broken or (self._trade and self._trade.spoilt):
                self._hang_up(now)
        if not self._line and self._address and now >= self._next_dial:
            self._other_school = False
            self._line = Connection(self._address, self._key, self._records.keys, now)
            self._next_hello = now
        if self._line and self._trade:
            trade = self._trade
            trade.turn(now)
            self._ready |= trade.has >= 0
            self._unsent = trade.unsent
            due = self._presence.turn(self._line.send, trade.sent, trade.has, time.monotonic())
            return max(0.001, due - now)
        if self._line and now >= self._next_hello and not self._other_school:
            self._next_hello = now + HELLO_EVERY
            self._line.send(self._hello())
        if not self._answer and now >= self._next_look and not self._scout.busy:
            self._look(now)
        if self._examined != self._records.changes and not self._disk.busy:
            self._examined = self._records.changes
            self._disk.submit(self._records.has_unsent, lambda yes: setattr(self, "_unsent", yes))
        self._presence.give_up_claims()
        return NAP

    def _hello(self) -> messages.Hello:
        records, tie, secret = self._records, self._tie, self._records.membership.secret
        room = secret.id if secret else ""
        return messages.Hello(
            messages.VERSION, records.name, records.pc, tie.teacher, room, tie.term
        )

    def _look(self, now: float) -> None:
        def seen(sighting: finding.Sighting) -> None:
            self._next_look = time.monotonic() + LOOK_EVERY
            if self._answer or self._trade or key != self._key:
                return
            self._other = sighting.other
            address = sighting.address or self._address or sighting.guess
            if address != self._address:
                self._hang_up(now)
                self._key, self._address, self._next_dial = key or sighting.key, address, 0.0

        notice, key = self._visit.notice, self._key
        hints = [*filter(None, [self._tie.address]), *(notice.addresses if notice else ())]
        if hints:  # a main PC that only uses a folder gives none, and then nothing is sent
            self._scout.submit(
                lambda: finding.look_for(self._network, key, hints, roam=self._roam), seen
            )

    def _hang_up(self, now: float) -> None:
        if self._line:
            self._line.close()
        spoilt = bool(self._trade and self._trade.spoilt)
        self._spoilt |= spoilt
        self._next_dial = now + REDIAL_AFTER * (10 if spoilt else 1)
        self._line = self._trade = self._answer = None
        self._examined = -1

    def _hear(self, message: object, now: float) -> None:
        match message:
            case Wait() | PutOut() | OtherVersion():
                self._answer, self._trade, self._other = message, None, None
                self._presence.race_off()
                if isinstance(message, PutOut) and self._tie.admitted:
                    schools = message.schools
                    self._disk.submit(lambda: self._records.membership.be_put_out(schools))
            case Admitted() if self._line and not self._trade:
                self._admitted(message)
            case _ if not self._trade:
                pass
            case Download() if message.school != self._school:
                if self._line:  # The main PC has been erased, which its next welcome will say.
                    self._line.broken, self._trade = True, None
            case Download() if self._trade:
                self._trade.download(message)
            case Stored() if self._trade:
                self._trade.stored()
            case RoomState(name, called, locked, pin, gathering):
                self._gathering = gathering

                def adopted(has_pin: bool) -> None:
                    self._name = name
                    self._retie(called=called, locked=locked and has_pin)

                school = self._school
                self._disk.submit(lambda: self._records.adopt_pin(pin, school), adopted)
            case Do(order):
                self._orders.append(Order(order))
            case RaceOff():
                self._presence.race_off()
            case _:
                self._presence.hear(message, now)

    def _admitted(self, message: Admitted) -> None:
        membership, tie, key = self._records.membership, self._tie, self._key
        if not membership.may_enter(message.school, message.ended, tie):
            self._other_school = True
            return
        address, secret = self._address_to_keep(), RoomSecret(message.room, message.code)
        teacher = tie.teacher and membership.is_ours(message.school)
        # Jobs run in order, so the old school is gone before the trade reads or sends a row.
        self._disk.submit(
            lambda: membership.enter(message.school, message.ended, secret, tie),
            lambda _nothing: self._joined(key, address=address, term=message.term, teacher=teacher),
        )
        self._trade = Trade(
            self._records, self._disk, self._sender(), key, message.cursor, teacher=teacher
        )
        self._school, self._answer, self._other = message.school, None, None
        self._presence.reconnected()

    def _joined(self, key: str, **changes: Any) -> None:
        self._put_out = False
        self._retie(**self._tie.joined(key)._asdict() | changes)

    def _sender(self) -> Callable[[Any], None]:
        """A job that ends after its connection has must not speak on the next one."""
        line = self._line
        return lambda message: line.send(message) if line and line is self._line else None

    def _address_to_keep(self) -> str:
        """A computer's name outlasts its address."""
        typed = self._tie.address
        return typed if any(map(str.isalpha, typed)) else str(self._address)

    def _seat(self, players: tuple[str, ...], playing: bool) -> None:
        self._presence.seat(players, playing, self._records.changes)

    def _claim(self, player: str, answer: Future[str]) -> None:
        self._presence.claim(player, answer, time.monotonic())

    def _stride(self, race: str, lane: Lane) -> None:
        self._presence.stride(race, lane)

    def _folder_job(self, folder: share.ShareFolder) -> Callable[[], share.Visit]:
        tie, offline = self._tie._replace(key=self._key), self._trade is None
        return lambda: folder.visit_as_station(tie, take=offline)

    def _visited(self, visit: share.Visit) -> None:
        self._put_out |= visit.put_out
        if visit.joined and self._key in ("", visit.joined):
            self._key, self._ready = visit.joined, self._ready or visit.whole
            self._joined(self._key, **visit.orders)

    def _settled(self) -> bool:
        return not self._disk.busy and (self._trade is None or self._trade.flushed)

    def _shut(self) -> None:
        self._presence.give_up_claims()
        if self._line:
            self._line.close()
        self._scout.finish(0)

    def _contact(self, other: FoundMain | None) -> tuple[Contact, Way | None]:
        card = self._visit.main
        if self._trade:
            return Contact.LINKED, Way.NETWORK
        if isinstance(self._answer, PutOut) or self._put_out:
            return Contact.PUT_OUT, None
        if self._other_school or self._visit.other_school:
            return Contact.OTHER_SCHOOL, None
        if isinstance(self._answer, OtherVersion) or any(
            problem.trouble in (Trouble.UPDATE_OTHER, Trouble.UPDATE_THIS)
            for problem in self._visit.problems
        ):
            return Contact.WRONG_VERSION, None
        if card and self._ready and not self._visit.other_main:
            return Contact.LINKED, Way.FOLDER
        if self._answer:
            return Contact.WAITING, None
        if other:
            return Contact.KEY_CHANGED, None
        if self._visit.needs_code:
            return Contact.NEEDS_CODE, None
        return (Contact.MAIN_AWAY if self._tie.admitted else Contact.SEARCHING), None

    def _publish(self) -> None:
        tie, answer, problems = self._tie, self._answer, list(self._visit.problems)
        if isinstance(answer, OtherVersion):
            older = answer.version < messages.VERSION
            problems.append(Problem(Trouble.UPDATE_OTHER if older else Trouble.UPDATE_THIS))
        self._spoilt &= not (self._trade and self._trade.has >= 0)
        if self._spoilt:
            problems.append(Problem(Trouble.REFUSED))
        other = self._other
        if card := self._visit.other_main:
            notice, pictures = self._visit.notice, keys.pictures(card.key)
            address = notice.addresses[0] if notice and notice.addresses else ""
            other = FoundMain(address, card.key, pictures, "", card.school, card.ended)
        state, way = self._contact(other)
        view = StationView(
            state=state,
            way=way,
            member=tie.admitted,
            needs_code=self._visit.needs_code and not self._trade,
            asking=isinstance(answer, Wait),
            ready=self._ready,
            unsent=self._unsent,
            name=self._name,
            event=answer.event if isinstance(answer, Wait) else self._records.event_name,
            pictures=keys.pictures(self._key) if self._key else (),
            address=str(self._address or tie.address),
            other=other if state is Contact.KEY_CHANGED else None,
            folder=Path(tie.folder) if tie.folder else None,
            synced=self._visit.when,
            problems=tuple(problems),
            called=tie.called,
            locked=tie.locked,
            race=self._presence.race,
            gathering=self._gathering and self._trade is not None,
        )
        if view != self.view:
            self.view = view
