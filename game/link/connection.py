"""A station's socket: one connection to the main PC, which is thrown away when it fails."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

import zmq

from game.link import tcp
from game.link.keys import KeyPair
from game.link.messages import FROM_MAIN, LARGE
from game.link.network import Address
from game.link.packing import Malformed, pack, unpack

PATIENCE = 5.0  # seconds to wait for a connection


class Connection:
    """Only the holder of `main_key` can read what is sent, or answer.

    Within one connection nothing is lost or out of order. Both sides start afresh with the next,
    so neither has to guess what the other missed.
    """

    def __init__(self, address: Address, main_key: str, keys: KeyPair, now: float) -> None:
        self.address = address
        self.broken = False
        self._opened = now
        self._meter: tcp.Meter | None = None
        dealer: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.DEALER)
        self._dealer = dealer
        dealer.curve_serverkey = bytes.fromhex(main_key)
        dealer.curve_publickey = bytes.fromhex(keys.public)
        dealer.curve_secretkey = bytes.fromhex(keys.secret)
        dealer.routing_id = b"s" + os.urandom(16)
        dealer.maxmsgsize = LARGE
        dealer.rcvhwm = 64
        dealer.linger = 0
        self._monitor = dealer.get_monitor_socket(
            zmq.EVENT_CONNECTED | zmq.EVENT_DISCONNECTED, f"inproc://{os.urandom(8).hex()}"
        )
        dealer.connect(f"tcp://{address.host}:{address.port}")

    @property
    def sockets(self) -> list[Any]:
        return [self._dealer, self._monitor]

    def send(self, message: NamedTuple) -> None:
        try:
            self._dealer.send(pack(message), zmq.NOBLOCK)
        except zmq.Again:
            self.broken = True

    def receive(self, now: float, largest: int = LARGE) -> Iterator[Any]:
        """The messages that have come. Afterwards, look at `broken`."""
        for event, descriptor in tcp.events(self._monitor):
            if event == zmq.EVENT_CONNECTED:
                self._meter = tcp.Meter(descriptor, now)
            else:
                self.broken = True
        for _message in range(200):
            try:
                (data,) = self._dealer.recv_multipart(zmq.NOBLOCK)
                message, _size = unpack(data, FROM_MAIN, largest)
            except zmq.Again:
                break
            except (Malformed, ValueError):
                self.broken = True
                return
            if self._meter:
                self._meter.heard = now
            yield message
        if self._meter.overdue(now, 2 * largest) if self._meter else now - self._opened > PATIENCE:
            self.broken = True

    def close(self) -> None:
        self._dealer.disable_monitor()
        self._monitor.close(0)
        self._dealer.close()
