"""A station's connection to the main PC. When it breaks, the station makes a new one."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

import zmq

from game.link.wire import relay
from game.link.wire.keys import KeyPair
from game.link.wire.messages import FROM_MAIN, LARGE
from game.link.wire.network import Address
from game.link.wire.packing import Malformed, pack, unpack

_BATCH = 200  # messages read in one call


class Connection:
    """Only the holder of `main_key` can read what is sent, or answer. Use it on one thread.

    Within one connection nothing is lost or out of order. Both sides start afresh with the next,
    so neither has to guess what the other missed. `largest` limits a message's unpacked bytes.
    """

    def __init__(
        self, address: Address, main_key: str, keys: KeyPair, now: float, largest: int = LARGE
    ) -> None:
        self.broken = False
        self._heard, self._largest = now, largest
        dealer: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.DEALER)
        self._dealer = dealer
        dealer.curve_serverkey = bytes.fromhex(main_key)
        dealer.curve_publickey = bytes.fromhex(keys.public)
        dealer.curve_secretkey = bytes.fromhex(keys.secret)
        dealer.routing_id = b"s" + os.urandom(16)
        dealer.maxmsgsize = LARGE
        dealer.rcvhwm = 64
        dealer.linger = 0
        self._disconnected = dealer.get_monitor_socket(
            zmq.EVENT_DISCONNECTED, f"inproc://{os.urandom(8).hex()}"
        )
        self._relay = relay.Relay(dealer, address, lambda: 2 * largest)

    @property
    def sockets(self) -> list[Any]:
        """Call `receive` when one of these is readable."""
        return [self._dealer, self._disconnected]

    def send(self, message: NamedTuple) -> None:
        try:
            self._dealer.send(pack(message), zmq.NOBLOCK)
        except zmq.Again:
            self.broken = True

    def receive(self, now: float) -> Iterator[Any]:
        """Yield the messages that have arrived, without waiting. Check `broken` afterwards."""
        if self._disconnected.poll(0):
            self.broken = True
        for _message in range(_BATCH):
            try:
                (data,) = self._dealer.recv_multipart(zmq.NOBLOCK)
                message, _size = unpack(data, FROM_MAIN, self._largest)
            except zmq.Again:
                break
            except (Malformed, ValueError):
                self.broken = True
                return
            self._heard = now
            self._relay.message_arrived()
            yield message
        if now - self._heard > relay.SILENCE:
            self.broken = True

    def close(self) -> None:
        self._dealer.disable_monitor()
        self._disconnected.close(0)
        self._dealer.close()
        self._relay.close()
