"""The link of the main PC."""

import secrets
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Literal

from game.link.folder import share
from game.link.main.admissions import Admissions
from game.link.main.delivery import Delivery, Session
from game.link.main.live_room import HERE, LiveRoom
from game.link.main.members import Member
from game.link.runner import LinkRunner
from game.link.settings import Tie
from game.link.sync_store import Records
from game.link.view import Asking, Lane, LinkedPc, MainView, Order, Way
from game.link.wire import keys, messages
from game.link.wire.messages import (
    Admitted,
    Beat,
    Claim,
    ClaimAnswer,
    Do,
    Echo,
    Stride,
    Upload,
    Want,
)
from game.link.wire.network import Network
from game.link.wire.packing import tidy
from game.school.spelling import natural

PATROL_EVERY = 0.1  # seconds
LOOK_AROUND_EVERY = 3.0
SAVE_EVERY = 60.0
SWITCH_THREADS_EVERY = 0.001  # Windows rounds a shorter wait down to none, and the thread spins


class MainRunner(LinkRunner):
    """It lets stations in (`Admissions`), trades rows (`Delivery`) and runs the `LiveRoom`.

    `roles.MainLink` says what each command is for.
    """

    is_main: Literal[True] = True

    def __init__(self, records: Records, tie: Tie, network: Network, admit: int = 0) -> None:
        super().__init__(records, tie, network)
        # Python makes a thread wait this long after each call to a socket, whenever another is
        # busy. The usual 5 ms would stall every lane while a class's results are being stored.
        sys.setswitchinterval(SWITCH_THREADS_EVERY)
        self._secret = records.membership.found_room()
        self.view = MainView(keys.pictures(records.keys.public), self._secret.code)
        self._door = door = Admissions(records, network, self._admitted, self._left, admit)
        self._delivery = Delivery(records, self._disk, door.send, door.refuse)
        self._room = LiveRoom(door)
        self._addresses: tuple[str, ...] = ()
        self._saved_members = door.register.as_stored()
        self._gathering = False
        self._pin, self._edition = records.pin, 0
        self._next_patrol = self._next_look = self._next_save = 0.0
        self._look_around(time.monotonic())
        self._start()

    def listen(self, on: bool = True) -> None:
        def switch() -> None:
            self._retie(listening=on)
            if not on:
                self._door.stop()
            self._look_around(time.monotonic())

        self._post(switch)

    def let_in(self, *ids: str) -> None:
        self._manage(self._door.let_in, *ids)

    def put_out(self, pc: str) -> None:
        self._manage(self._door.put_out, pc)

    def forget(self, pc: str) -> None:
        self._manage(self._door.forget, pc)

    def rename(self, pc: str, name: str) -> None:
        def rename(key: str) -> None:
            if member := self._door.register.members.get(key):
                member.given, self._door.changed = tidy(name), True
                if key in self._door.sessions:
                    self._tell_state(self._door.sessions[key])

        self._manage(rename, pc)

    def call_class(self, school_class: str) -> None:
        self._post(lambda: self._announce(called=tidy(school_class, 200)))

    def lock(self, locked: bool) -> None:
        self._post(lambda: self._announce(locked=locked))

    def sign_everyone_out(self) -> None:
        self._orders.append(Order.SIGN_OUT)
        self._post(lambda: self._order(Order.SIGN_OUT))

    def close_stations(self) -> None:
        self._post(lambda: self._order(Order.CLOSE))

    def gather(self, on: bool) -> None:
        self._post(lambda: self._gather(on))

    def start_race(
        self,
        game: str,
        players: Sequence[str] | None = None,
        *,
        final: str = "",
        options: Mapping[str, str] | None = None,
        countdown: float = 5.0,
    ) -> str:
        race, start = secrets.token_hex(8), time.monotonic() + countdown
        chosen, settings = None if players is None else list(players), dict(options or {})

        def begin() -> None:
            racers = sorted(self._room.seats.everyone()) if chosen is None else chosen
            racers = list(dict.fromkeys(racers))
            self._room.start(messages.RaceOn(race, game, final, settings, racers, start))
            self._gather(False)

        self._post(begin)
        return race

    def end_race(self) -> None:
        self._post(lambda: self._room.start(None))

    def _manage(self, change: Callable[[str], None], *ids: str) -> None:
        def manage() -> None:
            for key in ids:
                change(key)
            self._next_save = self._next_visit = 0.0

        self._post(manage)

    def _gather(self, on: bool) -> None:
        if on != self._gathering:
            self._gathering = on
            self._announce()

    def _announce(self, **changes: Any) -> None:
        self._retie(**changes)
        for session in self._door.sessions.values():
            self._tell_state(session)

    def _tell_state(self, session: Session) -> None:
        locked = self._tie.locked and bool(self._pin)
        name, called = session.member.name, self._tie.called
        state = messages.RoomState(name, called, locked, self._pin, self._gathering)
        self._door.tell(session.caller, state)

    def _order(self, order: Order) -> None:
        for session in self._door.sessions.values():
            self._door.tell(session.caller, Do(order.value))

    def _admitted(self, session: Session) -> None:
        def welcome(cursor: str) -> None:
            if self._door.sessions.get(session.member.key) is session:
                school, secret = self._records.membership, self._secret
                admitted = Admitted(
                    cursor, school.ids, school.ended, secret.id, secret.code, self._tie.term
                )
                self._door.tell(session.caller, admitted)
                self._tell_state(session)
                self._room.catch_up(session.member.key)

        def fetch_cursor() -> None:
            self._save_members()  # first: a station that has been told it is in must stay in
            key, from_station = session.member.key, not session.member.teacher
            self._disk.submit(
                lambda: self._records.cursor_of(key, from_station=from_station),
                welcome,
                failed=lambda: welcome(""),
            )

        self._retie(term=max(self._tie.term, session.term))
        self._post(fetch_cursor)

    def _left(self, session: Session) -> None:
        self._room.seats.vacate(session.member.key)

    def _sockets(self) -> list[Any]:
        return self._door.listener.sockets if self._door.listener else []

    def _turn(self, now: float) -> float:
        # A turn looks at every station, so a large room lets a few messages gather first.
        time.sleep(len(self._door.sessions) / 50_000)
        for session, message, size in self._door.receive(now):
            self._hear(session, message, size, now)
        if now >= self._next_patrol:
            self._next_patrol = now + PATROL_EVERY
            self._door.patrol(now)
            if self._pin != self._records.pin:
                self._pin = self._records.pin
                self._announce()
        if now >= self._next_look:
            self._look_around(now)
        if now >= self._next_save:
            self._next_save = now + SAVE_EVERY
            self._save_members(everything=True)
            self._disk.submit(self._records.store_word_lists)
        self._room.turn(now)
        self._delivery.turn(list(self._door.sessions.values()), now)
        return 0.02 if self._room.busy else PATROL_EVERY

    def _hear(self, session: Session, message: object, size: int, now: float) -> None:
        member = session.member
        match message:
            case Beat(sent, players, playing, leaving):
                self._door.tell(session.caller, Echo(sent, time.monotonic()))
                self._room.seats.report(member.key, players, playing, leaving)
            case Want(after):
                session.wants = after
                if session.edition and session.edition != member.edition:
                    member.edition, self._door.changed = session.edition, True
            case Upload():
                self._delivery.accept(session, message, size)
            case Stride(race, lane):
                self._room.stride(member.key, race, Lane(*lane))
            case Claim(number, player):

                def answer(holder: str) -> None:
                    session.hurry = self._records.changes
                    elsewhere = "" if holder == member.key else self._name_of(holder)
                    self._door.tell(session.caller, ClaimAnswer(number, elsewhere, session.hurry))

                self._room.claim(player, member.key, now, answer)

    def _name_of(self, key: str) -> str:
        member = self._door.register.members.get(key)
        return member.name if member else self._records.name

    def _look_around(self, now: float) -> None:
        """A port may have come free, or this PC may have been given another address."""
        self._next_look = now + LOOK_AROUND_EVERY
        if self._tie.listening and not self._door.listener:
            self._door.listen(self._network.port or self._tie.port)
            if self._door.listener and not self._network.port:
                self._retie(port=self._door.listener.port)
        self._addresses = self._door.addresses()

    def _save_members(self, *, everything: bool = False) -> None:
        """When the PCs were last heard is worth a commit only now and then."""
        members = self._door.register.members
        if everything:
            for session in self._door.sessions.values():
                session.member.heard, self._door.changed = time.time(), True
        elif {key: each.teacher for key, each in members.items() if each.let_in} == {
            each["key"]: each["teacher"] for each in self._saved_members if each["let_in"]
        }:
            return
        stored = self._door.register.as_stored()
        if stored != self._saved_members:
            self._saved_members = stored
            self._disk.submit(lambda: self._records.save_members(stored))

    def _seat(self, players: tuple[str, ...], playing: bool) -> None:
        self._room.seats.report(HERE, players, playing, ())

    def _claim(self, player: str, answer: Future[str]) -> None:
        def settle(holder: str) -> None:
            answer.set_result("" if holder == HERE else self._name_of(holder))

        self._room.claim(player, HERE, time.monotonic(), settle)

    def _stride(self, race: str, lane: Lane) -> None:
        self._room.stride(HERE, race, lane)

    def _folder_job(self, folder: share.ShareFolder) -> Callable[[], share.Visit]:
        tie, out, addresses = self._tie, self._door.register.put_out(), self._addresses
        return lambda: folder.visit_as_main(tie, out, addresses)

    def _visited(self, visit: share.Visit) -> None:
        count = len(self._door.register.members)
        self._door.register.note_cards(visit.stations, self._door.sessions)
        self._door.changed = True
        if count != len(self._door.register.members):
            self._next_save = 0.0

    def _settled(self) -> bool:
        return not self._disk.busy

    def _shut(self) -> None:
        self._room.close()
        self._door.stop()
        self._save_members(everything=True)

    def _publish(self) -> None:
        door, tie, view = self._door, self._tie, self.view
        if door.changed or self._edition != self._delivery.edition:
            door.changed, self._edition = False, self._delivery.edition
            listed = (each for each in door.register.members.values() if not each.replaced)
            members = sorted(listed, key=lambda each: (natural(each.name), each.key))
            waiting = {
                Asking(caller.key, hello.name or hello.pc, hello.teacher)
                for caller, hello in door.waiting.items()
            }
            view = view._replace(
                waiting=tuple(sorted(waiting, key=lambda each: (each.name, each.id))),
                pcs=tuple(self._as_seen(member) for member in members if not member.put_out),
                put_out=tuple(Asking(each.key, each.name) for each in members if each.put_out),
            )
        view = view._replace(
            listening=door.listener is not None,
            addresses=self._addresses,
            folder=Path(tie.folder) if tie.folder else None,
            synced=self._visit.when,
            problems=(*door.problems(), *self._visit.problems),
            called=tie.called,
            locked=tie.locked,
            race=self._room.race,
            gathering=self._gathering,
        )
        if view != self.view:
            self.view = view

    def _as_seen(self, member: Member) -> LinkedPc:
        seated = self._room.seats.at(member.key)
        return LinkedPc(
            *(member.key, member.pc, member.name),
            way=Way.FOLDER if member.by_folder else Way.NETWORK,
            online=member.key in self._door.sessions,
            last_heard=member.heard,
            players=seated.players,
            playing=seated.playing,
            up_to_date=member.edition >= self._edition > 0,
        )
