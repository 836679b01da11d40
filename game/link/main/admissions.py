"""Who may talk to the main PC: listening, asking to join, being let in and being put out."""

import errno
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from game.link.main.delivery import Session
from game.link.main.members import Member, MemberList
from game.link.sync_store import SyncStore
from game.link.view import Problem, ProblemKind
from game.link.wire import messages
from game.link.wire.listener import TABLETS, Listener, Peer
from game.link.wire.messages import Hello, OtherVersion, Peek, PutOut, Wait
from game.link.wire.network import EVERYWHERE, Address, Network
from game.link.wire.packing import Malformed, pack, unpack

REMEMBER_OFFENCE = 60.0  # seconds
MOST_FROM_ONE_ADDRESS = 60  # waiting; a whole room may be behind one router
_FROM_ANYONE = (*messages.FROM_STRANGERS, *messages.FROM_STATIONS)


class Admissions:
    """Only what a station that is let in has said gets past here, and only such a one is told
    more than the event's name and the school's id."""

    def __init__(
        self,
        store: SyncStore,
        network: Network,
        admitted: Callable[[Session], None],
        left: Callable[[Session], None],
        admit: int,
    ) -> None:
        self.register = MemberList(store.members())
        self.sessions: dict[str, Session] = {}
        self.waiting: dict[Peer, Hello] = {}
        self.listener: Listener | None = None
        self.tablets_listener: Listener | None = None  # on loopback, while Tablets is open
        self.trouble: Problem | None = None  # why there is no listener
        self.changed = True
        self._store, self._network = store, network
        self._admitted, self._left, self._admit = admitted, left, admit
        self._offences: dict[str, tuple[Problem, float]] = {}

    def listen(self, port: int) -> None:
        self.changed = True
        try:
            host = self._network.listen_host()
            if host is None:
                raise OSError(errno.EADDRNOTAVAIL, self._network.host)
            self.listener, self.trouble = Listener(host, port, self._store.keys), None
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                self.trouble = Problem(ProblemKind.PORT_IN_USE, str(port))
            else:
                self.trouble = Problem(ProblemKind.CANNOT_LISTEN, error.strerror or str(error))

    def listen_for_tablets(self, key: str) -> int:
        """Let in the holder of this key, on a port of its own, and return that port."""
        self.tablets_listener = Listener("127.0.0.1", 0, self._store.keys, key)
        return self.tablets_listener.port

    def stop_for_tablets(self) -> None:
        if session := self.sessions.get(TABLETS):
            self._end(session)
        if self.tablets_listener:
            self.tablets_listener.close()
        self.tablets_listener, self.changed = None, True

    @property
    def listeners(self) -> list[Listener]:
        return [each for each in (self.listener, self.tablets_listener) if each]

    def _listener_of(self, peer: Peer) -> Listener | None:
        return self.tablets_listener if peer.key == TABLETS else self.listener

    def addresses(self) -> tuple[str, ...]:
        """It asks the system, so do not call it often."""
        if not self.listener:
            return ()
        host = self.listener.host
        hosts = self._network.own_hosts() if host == EVERYWHERE else [host]
        return tuple(str(Address(each, self.listener.port)) for each in hosts)

    def stop(self) -> None:
        for key in self.sessions.keys() - {TABLETS}:
            self._end(self.sessions[key])
        if self.listener:
            self.listener.close()
        self.listener, self.trouble, self.waiting, self.changed = None, None, {}, True

    def problems(self) -> list[Problem]:
        offences = dict.fromkeys(problem for problem, _when in self._offences.values())
        return [*([self.trouble] if self.trouble else []), *offences]

    def send(self, peer: Peer, data: bytes) -> None:
        if listener := self._listener_of(peer):
            listener.send(peer, data)

    def tell(self, peer: Peer, message: NamedTuple) -> None:
        self.send(peer, pack(message))

    def receive(self, now: float) -> Iterator[tuple[Session, Any, int]]:
        for listener in self.listeners:
            yield from self._receive(listener, now)
        self._handle_departures(now)

    def _receive(self, listener: Listener, now: float) -> Iterator[tuple[Session, Any, int]]:
        for peer, data in listener.receive(now):
            try:
                largest = messages.LARGE if peer.trusted else messages.SMALL
                message, size = unpack(data, _FROM_ANYONE, largest)
            except Malformed:
                listener.cut_off(peer, now)
                continue
            session = self.sessions.get(peer.key)
            may_be_large = isinstance(message, messages.Upload) or peer.key == TABLETS
            if size > messages.SMALL and not may_be_large:
                listener.cut_off(peer, now)
            elif session and session.peer is peer:
                yield session, message, size
            elif isinstance(message, Peek):
                self.tell(peer, self._wait())
            elif isinstance(message, Hello):
                self._handle_hello(peer, message, now)

    def patrol(self, now: float) -> None:
        for listener in self.listeners:
            listener.patrol(now)
        self._handle_departures(now)
        recent = {k: v for k, v in self._offences.items() if now - v[1] < REMEMBER_OFFENCE}
        self.changed |= recent != self._offences
        self._offences = recent

    def refuse(self, session: Session) -> None:
        if listener := self._listener_of(session.peer):
            listener.cut_off(session.peer, time.monotonic())

    def let_in(self, key: str) -> None:
        if member := self._member(key):
            member.let_in, member.put_out = True, False
            self.register.succeed(member, self.sessions)
            for peer in [each for each in self.waiting if each.key == key]:
                self._begin(peer, member, self.waiting[peer])

    def put_out(self, key: str) -> None:
        if member := self._member(key):
            member.let_in, member.put_out = False, True
            self.waiting = {each: hello for each, hello in self.waiting.items() if each.key != key}
            if session := self.sessions.get(key):
                self.tell(session.peer, self._put_out())
                self._end(session)

    def forget(self, key: str) -> None:
        self.register.members.pop(key, None)
        self.changed = True
        if self.listener and key in self.sessions:
            self.listener.drop(self.sessions[key].peer)

    def _member(self, key: str) -> Member | None:
        self.changed = True
        for peer, hello in self.waiting.items():
            if peer.key == key:
                return self.register.enter(key, hello.pc, hello.name)
        return self.register.members.get(key)

    def _handle_hello(self, peer: Peer, hello: Hello, now: float) -> None:
        member = self.register.members.get(peer.key)
        if member and member.put_out:
            self.tell(peer, self._put_out())
        elif hello.version != messages.VERSION:
            older = hello.version < messages.VERSION
            trouble = ProblemKind.UPDATE_OTHER if older else ProblemKind.UPDATE_THIS
            self._note(peer.key, Problem(trouble, member.name if member else hello.name), now)
            self.tell(peer, OtherVersion(messages.VERSION))
        elif peer.key == TABLETS:  # it is part of this PC, and so on no list
            self._begin(peer, Member(TABLETS, hello.pc, hello.name), hello)
        elif member and member.let_in and (member.teacher or not hello.teacher):
            self.register.enter(peer.key, hello.pc, hello.name)
            self._begin(peer, member, hello)
        else:
            if peer not in self.waiting and self._has_room_for(peer):
                self.waiting[peer], self.changed = hello, True
            if self._admit > 0 and peer in self.waiting:
                self._admit -= 1
                self.let_in(peer.key)
            else:
                self.tell(peer, self._wait())

    def _wait(self) -> Wait:
        membership = self._store.membership
        return Wait(self._store.event_name, membership.ids, membership.ended)

    def _put_out(self) -> PutOut:
        membership = self._store.membership
        return PutOut([*membership.ids, *membership.ended])

    def _has_room_for(self, peer: Peer) -> bool:
        neighbours = sum(each.host == peer.host for each in self.waiting)
        return len(self.waiting) < messages.MOST_PCS and neighbours < MOST_FROM_ONE_ADDRESS

    def _begin(self, peer: Peer, member: Member, hello: Hello) -> None:
        if (old := self.sessions.get(member.key)) and (listener := self._listener_of(peer)):
            listener.drop(old.peer)
            self._end(old)
        self.waiting.pop(peer, None)
        self._offences.pop(member.key, None)
        peer.trusted, self.changed = True, True
        member.by_folder, member.replaced, member.heard = False, False, time.time()
        member.teacher = hello.teacher
        secret = self._store.membership.secret
        term = hello.term if secret and secret.id == hello.room else 0
        self.sessions[member.key] = session = Session(peer, member, term)
        self._admitted(session)

    def _end(self, session: Session) -> None:
        del self.sessions[session.member.key]
        session.peer.trusted, self.changed = False, True
        session.wants = session.wants_ahead = session.upload = None
        session.member.heard = time.time() - (time.monotonic() - session.peer.heard)
        self._left(session)

    def _handle_departures(self, now: float) -> None:
        for peer in [peer for listener in self.listeners for peer in listener.departures()]:
            self.changed |= self.waiting.pop(peer, None) is not None
            session = self.sessions.get(peer.key)
            if session and session.peer is peer:
                self._end(session)
                if peer.offended:
                    self._note(peer.key, Problem(ProblemKind.REFUSED, session.member.name), now)

    def _note(self, key: str, problem: Problem, now: float) -> None:
        if key in self._offences or len(self._offences) < 50:
            self._offences[key], self.changed = (problem, now), True
