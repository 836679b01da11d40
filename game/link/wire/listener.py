"""The main PC's sockets: it accepts stations, answers searches and enforces the limits."""

import socket
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import count
from typing import Any

import zmq

from game.link.wire import relay
from game.link.wire.keys import KeyPair
from game.link.wire.messages import LARGE, MOST_PCS, SMALL, Here, Who
from game.link.wire.packing import Malformed, pack, unpack

RATE, BURST = 100, 400  # messages a second from one PC, and at once
BAN = 5.0  # seconds for which a key that was cut off cannot connect
TABLETS = "tablets"  # stands for the key of the main PC's own station, which is new in each run
MOST_CONNECTIONS = MOST_PCS + 200
LINGER = 0.3  # seconds for the last messages to leave, on closing
# What one call of `receive` handles, so that a flood cannot keep the thread from its other work.
_MESSAGE_BATCH, _CONNECTION_BATCH = 500, 20


class Peer:
    """One accepted connection. A station that connects again is a new peer with the same key."""

    def __init__(
        self, router: zmq.Socket[bytes], route: bytes, remote: socket.socket, host: str, now: float
    ) -> None:
        self.route, self.host = route, host
        self.heard = now  # when its last message arrived
        self.key = ""  # known from its first message
        self.trusted = False  # it has been let in, and may send pages
        self.offended = False  # it was cut off for something that it sent
        self.credit: float = BURST  # messages that it may still send at once
        router.connect_routing_id = route
        self.relay = relay.Relay(router, remote, lambda: 2 * LARGE if self.trusted else 16 * SMALL)


class Listener:
    """ZeroMQ encrypts, and proves each peer's key. A peer that passes a limit is dropped, and
    no other is. Use it on one thread; only `close` waits for another PC.

    Given a `tablets_key`, it accepts no other. That peer speaks for a whole class, so it has no
    limit of rate.
    """

    def __init__(self, host: str, port: int, keys: KeyPair, tablets_key: str = "") -> None:
        self._tablets_key = tablets_key
        _allow_open_files(5 * MOST_CONNECTIONS)
        self._tcp, self._udp = _bind(host, port)
        self.host, self.port = host, int(self._tcp.getsockname()[1])
        self._search_answer = pack(Here(keys.public))
        self._peers: dict[bytes, Peer] = {}  # by route
        self._numbers = count()
        self._banned_until: dict[str, float] = {}  # by key
        self._dropped: list[Peer] = []
        self._context = zmq.Context()
        self._context.linger = 0
        self._zap = self._context.socket(zmq.REP)
        self._zap.bind("inproc://zeromq.zap.01")
        self._router = router = self._context.socket(zmq.ROUTER)
        router.curve_secretkey = bytes.fromhex(keys.secret)
        router.curve_server = True
        router.zap_domain = b"recreo"
        router.maxmsgsize = LARGE
        router.rcvhwm, router.sndhwm = 16, 200
        router.router_mandatory = True

    @property
    def sockets(self) -> list[Any]:
        """Call `receive` when one of these is readable."""
        return [self._router, self._zap, self._tcp, self._udp]

    def receive(self, now: float) -> Iterator[tuple[Peer, bytes]]:
        """Answer searches, accept connections, and yield the messages that have arrived."""
        self._answer_searches()
        self._accept(now)
        self._authenticate(now)
        for _message in range(_MESSAGE_BATCH):
            try:
                route = self._router.recv(zmq.NOBLOCK)
            except zmq.Again:
                break
            frame: Any = self._router.recv(copy=False)
            while self._router.rcvmore:
                self._router.recv()
            peer = self._peers.get(route)
            if peer is None:  # dropped since it sent this
                continue
            peer.relay.message_arrived()
            peer.key = frame.get("User-Id")
            peer.credit = min(BURST, peer.credit + (now - peer.heard) * RATE) - 1
            peer.heard = now
            if frame.more or (peer.credit < 0 and peer.key != TABLETS):
                self.cut_off(peer, now)
            else:
                yield peer, frame.bytes

    def send(self, peer: Peer, data: bytes) -> None:
        """A peer whose queue is full is dropped, so that none goes on with a message missing."""
        if peer.route in self._peers:
            try:
                self._router.send(peer.route, zmq.SNDMORE | zmq.NOBLOCK)
                self._router.send(data, zmq.NOBLOCK)
            except zmq.ZMQError:
                self.drop(peer)

    def patrol(self, now: float) -> None:
        """Drop the peers that are silent or disconnected. Call it several times a second."""
        for peer in list(self._peers.values()):
            if peer.relay.closed or now - peer.heard > relay.SILENCE:
                self.drop(peer)
        self._banned_until = {key: end for key, end in self._banned_until.items() if end > now}

    def cut_off(self, peer: Peer, now: float) -> None:
        """Drop a peer for something that it sent, and refuse its key for a while."""
        peer.offended = True
        self._banned_until[peer.key] = now + BAN
        self.drop(peer)

    def drop(self, peer: Peer) -> None:
        if self._peers.pop(peer.route, None):
            self._router.disconnect(peer.relay.endpoint)
            peer.relay.close()
            self._dropped.append(peer)

    def departures(self) -> list[Peer]:
        """The peers that have been dropped since the last call."""
        dropped, self._dropped = self._dropped, []
        return dropped

    def close(self) -> None:
        self._tcp.close()
        self._udp.close()
        self._router.linger = round(1000 * LINGER)
        self._context.destroy()
        deadline = time.monotonic() + LINGER
        for peer in self._peers.values():
            peer.relay.close(wait=deadline - time.monotonic())

    def _accept(self, now: float) -> None:
        for _connection in range(_CONNECTION_BATCH):
            try:
                remote, (host, _port) = self._tcp.accept()
            except BlockingIOError:
                break
            except OSError:
                continue  # The other PC gave up while it waited. Each system has its own error.
            route = b"%d" % next(self._numbers)
            self._peers[route] = Peer(self._router, route, remote, host, now)
            if len(self._peers) > MOST_CONNECTIONS:
                strangers = [each for each in self._peers.values() if not each.trusted]
                per_host = Counter(each.host for each in strangers)
                self.drop(max(strangers, key=lambda each: per_host[each.host]))

    def _authenticate(self, now: float) -> None:
        """Answer ZeroMQ's authentication protocol, which then marks each frame with its key."""
        for _request in range(_MESSAGE_BATCH):
            if not self._zap.poll(0):
                break
            version, request, *_details, credentials = self._zap.recv_multipart()
            key = credentials.hex()
            status = b"400" if self._banned_until.get(key, 0) > now else b"200"
            if self._tablets_key:
                status, key = b"200" if key == self._tablets_key else b"400", TABLETS
            self._zap.send_multipart([version, request, status, b"", key.encode(), b""])

    def _answer_searches(self) -> None:
        for _question in range(_MESSAGE_BATCH):
            try:
                data, sender = self._udp.recvfrom(SMALL)
            except BlockingIOError:
                break
            except OSError:
                continue  # Windows reports here that an earlier answer found nobody.
            with suppress(Malformed, OSError):
                unpack(data, [Who], SMALL)
                if len(data) >= len(self._search_answer):
                    self._udp.sendto(self._search_answer, sender)


def _bind(host: str, port: int) -> tuple[socket.socket, socket.socket]:
    """Non-blocking TCP and UDP sockets on one port, which a restart can bind again at once."""
    with ExitStack() as on_error:
        tcp = on_error.enter_context(socket.socket())
        udp = on_error.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        if sys.platform == "win32":
            # Not for TCP, whose port would then stay taken while old connections wind down.
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        tcp.bind((host, port))
        tcp.listen(MOST_PCS)
        udp.bind(tcp.getsockname())
        tcp.setblocking(False)
        udp.setblocking(False)
        on_error.pop_all()
    return tcp, udp


def _allow_open_files(wanted: int) -> None:
    """A connection takes four sockets. A process starts with 1,024 on Linux, and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard)), hard))
