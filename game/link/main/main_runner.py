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
from game.link.roles import Closable
from game.link.runner import LinkRunner
from game.link.settings import LinkSettings
from game.link.sync_store import SyncStore
from game.link.view import (
    Lane,
    LinkedPc,
    MainView,
    Order,
    Poll,
    RaceResult,
    RaceState,
    RaceTeam,
    Tablet,
    Transport,
    Vote,
    WaitingPc,
)
from game.link.wire import keys, messages
from game.link.wire.listener import TABLETS
from game.link.wire.messages import (
    Admitted,
    AheadRequest,
    Claim,
    ClaimAnswer,
    Command,
    Heartbeat,
    HeartbeatReply,
    PageRequest,
    Progress,
    Upload,
    Voted,
)
from game.link.wire.network import Network
from game.link.wire.packing import tidy
from game.school.spelling import natural

PATROL_EVERY = 0.1  # seconds
REFRESH_LISTENER_EVERY = 3.0
SAVE_EVERY = 60.0
SWITCH_THREADS_EVERY = 0.001  # Windows rounds a shorter wait down to none, and the thread spins


class MainRunner(LinkRunner):
    """It lets stations in (`Admissions`), trades rows (`Delivery`) and runs the `LiveRoom`.

    `roles.MainLink` says what each command is for.
    """

    is_main: Literal[True] = True

    def __init__(
        self, store: SyncStore, settings: LinkSettings, network: Network, admit: int = 0
    ) -> None:
        super().__init__(store, settings, network)
        # Python makes a thread wait this long after each call to a socket, whenever another is
        # busy. The usual 5 ms would stall every lane while a class's results are being stored.
        sys.setswitchinterval(SWITCH_THREADS_EVERY)
        self._secret = store.membership.found_room(for_good=not settings.alone)
        self.tablets: Closable | None = None
        self.view = MainView(keys.pictures(store.keys.public), self._secret.code)
        self._admissions = admissions = Admissions(
            store, network, self._admitted, self._left, admit
        )
        self._delivery = Delivery(store, self._disk, admissions.send, admissions.refuse)
        self._room = LiveRoom(admissions)
        self._addresses: tuple[str, ...] = ()
        self._saved_members = admissions.register.as_stored()
        self._gathering = False
        self._pin, self._edition = store.pin, 0
        self._next_patrol = self._next_look = self._next_save = 0.0
        self._refresh_listener(time.monotonic())
        self._start()

    def listen(self, on: bool = True) -> None:
        def switch() -> None:
            if self._settings.alone:
                self._disk.submit(lambda: self._store.membership.keep(self._secret))
            self._update_settings(listening=on, alone=False)
            if not on:
                self._admissions.stop()
            self._refresh_listener(time.monotonic())

        self._post(switch)

    def open_for_tablets(self, key: str, tablets: Closable) -> Future[tuple[int, str]]:
        opened: Future[tuple[int, str]] = Future()

        def listen() -> None:
            try:
                port = self._admissions.listen_for_tablets(key)
                opened.set_result((port, self._store.keys.public))
            except OSError as error:
                opened.set_exception(error)

        self.tablets = tablets
        self._post(listen)
        return opened

    def close_tablets(self) -> None:
        if tablets := self.tablets:
            tablets.close()
            self.tablets = None
            self._post(self._admissions.stop_for_tablets)

    def close(self) -> None:
        self.close_tablets()  # first, so that they can hand over their last rounds
        super().close()

    def let_in(self, *ids: str) -> None:
        self._manage(self._admissions.let_in, *ids)

    def put_out(self, pc: str) -> None:
        self._manage(self._admissions.put_out, pc)

    def forget(self, pc: str) -> None:
        self._manage(self._admissions.forget, pc)

    def rename(self, pc: str, name: str) -> None:
        def rename(key: str) -> None:
            if member := self._admissions.register.members.get(key):
                member.given, self._admissions.changed = tidy(name), True
                if key in self._admissions.sessions:
                    self._tell_state(self._admissions.sessions[key])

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
        ranked: bool = True,
        teams: Sequence[RaceTeam] = (),
        countdown: float = 5.0,
    ) -> str:
        race, start = secrets.token_hex(8), time.monotonic() + countdown
        chosen, settings = None if players is None else list(players), dict(options or {})

        def begin() -> None:
            racers = sorted(self._room.seats.everyone()) if chosen is None else chosen
            racers = list(dict.fromkeys(racers))
            terms = (race, game, final, settings, racers, start, ranked, list(teams))
            self._room.start(messages.RaceOn(*terms, RaceState.RUNNING, places=[], points=[]))

        self._post(begin)
        return race

    def set_race_state(self, state: RaceState, result: RaceResult | None = None) -> None:
        self._post(lambda: self._room.set_state(state, result or RaceResult()))

    def end_race(self) -> None:
        self._post(lambda: self._room.start(None))

    def set_poll(self, poll: Poll | None) -> None:
        self._post(lambda: self._room.set_poll(poll))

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
        self._update_settings(**changes)
        for session in self._admissions.sessions.values():
            self._tell_state(session)

    def _tell_state(self, session: Session) -> None:
        locked = self._settings.locked and bool(self._pin)
        name, called = session.member.name, self._settings.called
        state = messages.RoomState(name, called, locked, self._pin, self._gathering)
        self._admissions.tell(session.peer, state)

    def _order(self, order: Order) -> None:
        for session in self._admissions.sessions.values():
            self._admissions.tell(session.peer, Command(order.value))

    def _admitted(self, session: Session) -> None:
        def welcome(cursor: str) -> None:
            if self._admissions.sessions.get(session.member.key) is session:
                school, secret = self._store.membership, self._secret
                admitted = Admitted(
                    cursor, school.ids, school.ended, secret.id, secret.code, self._settings.term
                )
                self._admissions.tell(session.peer, admitted)
                self._tell_state(session)
                self._room.catch_up(session.member.key)

        def fetch_cursor() -> None:
            self._save_members()  # first: a station that has been told it is in must stay in
            key, from_station = session.member.key, not session.member.teacher
            self._disk.submit(
                lambda: self._store.cursor_of(key, from_station=from_station),
                welcome,
                failed=lambda: welcome(""),
            )

        self._update_settings(term=max(self._settings.term, session.term))
        self._post(fetch_cursor)

    def _left(self, session: Session) -> None:
        self._room.seats.vacate(session.member.key)

    def _sockets(self) -> list[Any]:
        return [each for listener in self._admissions.listeners for each in listener.sockets]

    def _turn(self, now: float) -> float:
        # A turn looks at every station, so a large room lets a few messages gather first.
        time.sleep(len(self._admissions.sessions) / 50_000)
        for session, message, size in self._admissions.receive(now):
            self._handle(session, message, size, now)
        if now >= self._next_patrol:
            self._next_patrol = now + PATROL_EVERY
            self._admissions.patrol(now)
            if self._pin != self._store.pin:
                self._pin = self._store.pin
                self._announce()
        if now >= self._next_look:
            self._refresh_listener(now)
        if now >= self._next_save and not self._settings.alone:
            self._next_save = now + SAVE_EVERY
            self._save_members(everything=True)
            self._disk.submit(self._store.store_word_lists)
        self._room.turn(now)
        self._delivery.turn(list(self._admissions.sessions.values()), now)
        return 0.02 if self._room.busy else PATROL_EVERY

    def _handle(self, session: Session, message: object, size: int, now: float) -> None:
        member = session.member
        match message:
            case Heartbeat(sent, players, playing, leaving, listed):
                self._admissions.tell(session.peer, HeartbeatReply(sent, time.monotonic()))
                tablets = [Tablet(n, tuple(who), *rest) for n, who, *rest in listed]
                tablets = tablets if member.key == TABLETS else []
                self._room.seats.report(member.key, players, playing, leaving, tablets)
            case PageRequest(after):
                session.wants = after
                if session.edition and session.edition != member.edition:
                    member.edition, self._admissions.changed = session.edition, True
            case AheadRequest():
                session.wants_ahead = message
            case Upload():
                self._delivery.accept(session, message, size)
            case Progress(race, lane):
                self._room.report_progress(member.key, race, Lane(*lane))
            case Voted(vote):
                self._room.vote(member.key, Vote(*vote))
            case Claim(number, player):

                def answer(holder: str) -> None:
                    session.hurry = self._store.changes
                    elsewhere = "" if holder == member.key else self._name_of(holder, player)
                    self._admissions.tell(
                        session.peer, ClaimAnswer(number, elsewhere, session.hurry)
                    )

                self._room.claim(player, member.key, now, answer)

    def _name_of(self, key: str, player: str) -> str:
        for tablet in self._room.seats.at(key).tablets:
            if player in tablet.players:
                return tablet.name
        member = self._admissions.register.members.get(key)
        return member.name if member else self._store.name

    def _refresh_listener(self, now: float) -> None:
        """A port may have come free, or this PC may have been given another address."""
        self._next_look = now + REFRESH_LISTENER_EVERY
        if self._settings.listening and not self._admissions.listener:
            self._admissions.listen(self._network.port or self._settings.port)
            if self._admissions.listener and not self._network.port:
                self._update_settings(port=self._admissions.listener.port)
        self._addresses = self._admissions.addresses()

    def _save_members(self, *, everything: bool = False) -> None:
        """When the PCs were last heard is worth a commit only now and then."""
        members = self._admissions.register.members
        if everything:
            for session in self._admissions.sessions.values():
                session.member.heard, self._admissions.changed = time.time(), True
        elif {key: each.teacher for key, each in members.items() if each.let_in} == {
            each["key"]: each["teacher"] for each in self._saved_members if each["let_in"]
        }:
            return
        stored = self._admissions.register.as_stored()
        if stored != self._saved_members:
            self._saved_members = stored
            self._disk.submit(lambda: self._store.save_members(stored))

    def _seat(self, players: tuple[str, ...], playing: bool) -> None:
        self._room.seats.report(HERE, players, playing, ())

    def _claim(self, player: str, answer: Future[str]) -> None:
        def settle(holder: str) -> None:
            answer.set_result("" if holder == HERE else self._name_of(holder, player))

        self._room.claim(player, HERE, time.monotonic(), settle)

    def _report_progress(self, race: str, lane: Lane) -> None:
        self._room.report_progress(HERE, race, lane)

    def _folder_job(self, folder: share.ShareFolder) -> Callable[[], share.Visit]:
        settings = self._settings
        out = self._admissions.register.put_out()
        addresses = self._addresses
        return lambda: folder.visit_as_main(settings, out, addresses)

    def _visited(self, visit: share.Visit) -> None:
        count = len(self._admissions.register.members)
        self._admissions.register.note_cards(visit.stations, self._admissions.sessions)
        self._admissions.changed = True
        if count != len(self._admissions.register.members):
            self._next_save = 0.0

    def _is_idle(self) -> bool:
        return not self._disk.busy

    def _shut_down(self) -> None:
        self._room.close()
        self._admissions.stop()
        self._admissions.stop_for_tablets()
        self._save_members(everything=True)
        if self._settings.alone:
            self._disk.submit(self._store.membership.leave_room_for_tablets)

    def _publish(self) -> None:
        admissions, settings, view = self._admissions, self._settings, self.view
        if admissions.changed or self._edition != self._delivery.edition:
            admissions.changed, self._edition = False, self._delivery.edition
            listed = (each for each in admissions.register.members.values() if not each.replaced)
            members = sorted(listed, key=lambda each: (natural(each.name), each.key))
            waiting = {
                WaitingPc(peer.key, hello.name or hello.pc, hello.teacher)
                for peer, hello in admissions.waiting.items()
            }
            view = view._replace(
                waiting=tuple(sorted(waiting, key=lambda each: (each.name, each.id))),
                pcs=tuple(self._as_seen(member) for member in members if not member.put_out),
                put_out=tuple(WaitingPc(each.key, each.name) for each in members if each.put_out),
                tablets=self._room.seats.at(TABLETS).tablets,
            )
        view = view._replace(
            listening=admissions.listener is not None,
            addresses=self._addresses,
            folder=Path(settings.folder) if settings.folder else None,
            synced=self._visit.when,
            problems=(*admissions.problems(), *self._visit.problems),
            called=settings.called,
            locked=settings.locked,
            race=self._room.race,
            gathering=self._gathering,
            votes=self._room.ballot.votes,
            tablets_open=admissions.tablets_listener is not None,
            alone=settings.alone,
        )
        if view != self.view:
            self.view = view

    def _as_seen(self, member: Member) -> LinkedPc:
        seated = self._room.seats.at(member.key)
        return LinkedPc(
            id=member.key,
            pc=member.pc,
            name=member.name,
            way=Transport.FOLDER if member.by_folder else Transport.NETWORK,
            online=member.key in self._admissions.sessions,
            last_heard=member.heard,
            players=seated.players,
            playing=seated.playing,
            up_to_date=member.edition >= self._edition > 0,
        )
