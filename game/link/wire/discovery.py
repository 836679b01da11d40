"""Finding main PCs, at known addresses or by a broadcast. Each function blocks for up to 2 s."""

import os
import selectors
import socket
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress

import zmq

from game.link.view import FoundMain
from game.link.wire.connection import Connection
from game.link.wire.keys import new_keys, pictures
from game.link.wire.messages import SMALL, Here, Peek, Wait, Who
from game.link.wire.network import Address, Network
from game.link.wire.packing import Malformed, pack, unpack

MOST_FOUND = 12
_TRIES, _TRY_SECONDS = 4, 0.25  # a datagram may be lost


def ask(
    network: Network, known: Iterable[Address], *, broadcast: bool, wanted: str | None = None
) -> dict[str, Address]:
    """The main PCs that answer by UDP, by key. It stops early at the `wanted` key; "" is any."""
    hosts = [(network.resolve(address), address.port) for address in known]
    targets = [(host, port) for host, port in hosts if host]
    found: dict[str, Address] = {}
    with ExitStack() as stack:
        senders = {}
        # Unbound, a socket would listen on every network. A broadcast leaves by one card only.
        for own in ["127.0.0.1", *(network.own_hosts() if network.real and broadcast else [])]:
            with suppress(OSError):
                sender = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
                sender.bind((own, 0))
                if own.startswith("127."):
                    senders[sender] = [each for each in targets if each[0].startswith("127.")]
                    senders[sender] += [(own, network.port)] if broadcast and network.port else []
                else:
                    sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
                    ports = {network.port, *(port for _host, port in hosts)}
                    senders[sender] = [("255.255.255.255", port) for port in ports]
        if far := [each for each in targets if not each[0].startswith("127.")]:
            senders[stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))] = far
        selector = stack.enter_context(selectors.DefaultSelector())
        for sender in senders:
            selector.register(sender, selectors.EVENT_READ, data=sender)
        question = pack(Who(os.urandom(100).hex()))
        for _try in range(_TRIES):
            for sender, addresses in senders.items():
                for address in addresses:
                    with suppress(OSError):
                        sender.sendto(question, address)
            if _read_answers(selector, found, wanted):
                break
    return found


def _read_answers(
    selector: selectors.BaseSelector, found: dict[str, Address], wanted: str | None
) -> bool:
    """Add to `found` for the length of one try. True as soon as the `wanted` key answers."""
    end = time.monotonic() + _TRY_SECONDS
    while selector.get_map() and (left := end - time.monotonic()) > 0:
        for ready, _events in selector.select(left):
            with suppress(OSError, Malformed):
                data, source = ready.data.recvfrom(SMALL)
                key = unpack(data, [Here], SMALL)[0].key
                if key == wanted or len(found) < MOST_FOUND:
                    found.setdefault(key, Address(*source))
                if wanted in (key, ""):
                    return True
    return False


def describe(found: dict[str, Address]) -> list[FoundMain]:
    """Connect to each main PC and ask for its event's name, which is only ever sent encrypted.

    One that gave a false key cannot answer, and is left out.
    """
    keys, start = new_keys(), time.monotonic()
    pending = {key: Connection(address, key, keys, start, SMALL) for key, address in found.items()}
    mains = []
    for connection in pending.values():
        connection.send(Peek())
    while pending and (now := time.monotonic()) < start + 2:
        zmq.select([sock for each in pending.values() for sock in each.sockets], [], [], 0.1)
        for key, connection in list(pending.items()):
            answers = [each for each in connection.receive(now) if isinstance(each, Wait)]
            if answers:
                mains.append(FoundMain(str(found[key]), key, pictures(key), *answers[0]))
            if answers or connection.broken:
                pending.pop(key).close()
    for connection in pending.values():
        connection.close()
    return sorted(mains, key=lambda main: (main.event, main.address))
