"""The main PC's sockets. Whatever comes out of here is small enough, and from a proven key."""

import errno
import socket
import sys
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import zmq

from game.link import tcp
from game.link.keys import KeyPair
from game.link.messages import LARGE, MOST_PCS, SMALL, Here, Who
from game.link.packing import Malformed, pack, unpack

RATE, BURST = 100, 400  # messages a second from one PC, and at once
SHUT_OUT = 5.0  # seconds for which a key that was cut off cannot connect
MOST_CONNECTIONS = MOST_PCS + 200
_LOOKS_A_PATROL = 50
_AT_A_TIME = 500  # messages, so that a flood cannot keep the thread from its other work


@dataclass(eq=False)
class Caller:
    """One connection. A station that connects again is another caller, with the same key."""

    meter: tcp.Meter
    key: str = ""
    # The caller picks this, so it proves nothing. Stations pick one that cannot be guessed.
    route: bytes = b""
    trusted: bool = False  # it has been let in, and may send pages
    gone: bool = False
    credit: float = BURST
    offended: bool = False

    @property
    def heard(self) -> float:
        return self.meter.heard

    @property
    def host(self) -> str:
        return self.meter.peer[0] if self.meter.peer else ""


class Listener:
    """ZeroMQ does the encryption, and proves each caller's key. This holds them to the limits."""

    def __init__(self, host: str, port: int, keys: KeyPair) -> None:
        self.host = host
        self._answer = pack(Here(keys.public))
        self._callers: dict[int, Caller] = {}
        self._shut_out: dict[str, float] = {}
        self._old_routes: deque[bytes] = deque(maxlen=MOST_CONNECTIONS)
        self._gone: list[Caller] = []
        self._patrols = 0
        self._context = zmq.Context()
        self._context.linger = 0
        self._udp = socket.socket(type=socket.SOCK_DGRAM)
        self._zap = self._context.socket(zmq.REP)
        self._zap.bind("inproc://zeromq.zap.01")
        self._router = router = self._context.socket(zmq.ROUTER)
        router.curve_secretkey = bytes.fromhex(keys.secret)
        router.curve_server = True
        router.zap_domain = b"recreo"
        router.maxmsgsize = LARGE
        router.rcvhwm, router.sndhwm = 16, 200
        router.router_mandatory = True
        router.backlog = MOST_PCS
        self._monitor = router.get_monitor_socket(zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED)
        try:
            self.port = self._bind(host, port)
        except OSError:
            self.close()
            raise

    def _bind(self, host: str, port: int) -> int:
        if sys.platform == "win32":
            self._udp.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        self._udp.setblocking(False)
        try:
            self._router.bind(f"tcp://{host}:{port or '*'}")
        except zmq.ZMQError as error:
            number = errno.EADDRINUSE if error.errno == zmq.EADDRINUSE else error.errno
            raise OSError(number, zmq.strerror(error.errno or 0)) from None
        port = int(self._router.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        self._udp.bind((host, port))
        return port

    @property
    def sockets(self) -> list[Any]:
        return [self._router, self._zap, self._monitor, self._udp]

    def receive(self, now: float) -> Iterator[tuple[Caller, bytes]]:
        self._answer_searches()
        self._check_keys(now)
        for _message in range(_AT_A_TIME):
            try:
                route = self._router.recv(zmq.NOBLOCK)
            except zmq.Again:
                break
            frame = self._router.recv(copy=False)
            whole = not frame.more
            while self._router.rcvmore:
                self._router.recv()
            self._note_connections(now)
            caller = self._identify(frame, route)
            if caller is None:
                continue
            caller.credit = min(BURST, caller.credit + (now - caller.meter.heard) * RATE) - 1
            caller.meter.heard = now
            if whole and caller.credit >= 0:
                yield caller, frame.bytes
            else:
                self.cut_off(caller, now)
        self._note_connections(now)

    def _identify(self, frame: Any, route: bytes) -> Caller | None:
        caller, key = self._callers.get(frame.get(zmq.SRCFD)), frame.get("User-Id")
        if caller and not caller.key and route not in self._old_routes:
            caller.key, caller.route = key, route
        # A message can outlive its connection, whose number may by now be another's.
        return caller if caller and (caller.key, caller.route) == (key, route) else None

    def send(self, caller: Caller, data: bytes) -> None:
        """It never waits. One that reads nothing is dropped, so that none goes on with a gap."""
        if not caller.gone:
            try:
                self._router.send(caller.route, zmq.SNDMORE | zmq.NOBLOCK)
                self._router.send(data, zmq.NOBLOCK)
            except zmq.ZMQError:
                self.drop(caller)

    def patrol(self, now: float) -> None:
        """Drop whoever is silent, or sends a message that does not end."""
        # Each look is a call to the system, so in a large room those let in take turns.
        known = [caller for caller in self._callers.values() if caller.trusted]
        turns, self._patrols = -(-len(known) // _LOOKS_A_PATROL) or 1, self._patrols + 1
        strangers = [caller for caller in self._callers.values() if not caller.trusted]
        for caller in strangers + known[self._patrols % turns :: turns]:
            if caller.meter.overdue(now, 2 * LARGE if caller.trusted else 16 * SMALL):
                self.drop(caller)
        self._shut_out = {key: until for key, until in self._shut_out.items() if until > now}

    def cut_off(self, caller: Caller, now: float) -> None:
        caller.offended = True
        self._shut_out[caller.key] = now + SHUT_OUT
        self.drop(caller)

    def drop(self, caller: Caller) -> None:
        if not caller.gone:
            caller.meter.cut()
            self._forget(caller.meter.descriptor)

    def departures(self) -> list[Caller]:
        gone, self._gone = self._gone, []
        return gone

    def close(self) -> None:
        self._router.linger = 300  # time for a last order to leave
        self._router.disable_monitor()
        self._udp.close()
        self._context.destroy()

    def _forget(self, descriptor: int) -> None:
        if caller := self._callers.pop(descriptor, None):
            caller.gone = True
            self._gone.append(caller)
            self._old_routes.append(caller.route)

    def _note_connections(self, now: float) -> None:
        for event, descriptor in tcp.events(self._monitor):
            self._forget(descriptor)
            if event == zmq.EVENT_ACCEPTED:
                self._callers[descriptor] = Caller(tcp.Meter(descriptor, now))
                if len(self._callers) > MOST_CONNECTIONS:
                    strangers = [each for each in self._callers.values() if not each.trusted]
                    crowds = Counter(each.host for each in strangers)
                    self.drop(max(strangers, key=lambda each: crowds[each.host]))

    def _check_keys(self, now: float) -> None:
        """Answer ZeroMQ's authentication protocol, which then marks each frame with its key."""
        for _request in range(_AT_A_TIME):
            if not self._zap.poll(0):
                break
            version, request, *_details, credentials = self._zap.recv_multipart()
            key = credentials.hex()
            status = b"400" if self._shut_out.get(key, 0) > now else b"200"
            self._zap.send_multipart([version, request, status, b"", key.encode(), b""])

    def _answer_searches(self) -> None:
        for _question in range(_AT_A_TIME):
            try:
                data, sender = self._udp.recvfrom(SMALL)
            except BlockingIOError:
                break
            except OSError:
                continue  # Windows reports here that an earlier answer found nobody.
            with suppress(Malformed, OSError):
                unpack(data, [Who], SMALL)
                if len(data) >= len(self._answer):
                    self._udp.sendto(self._answer, sender)
