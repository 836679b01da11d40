"""Finding main PCs, at known addresses or by a broadcast. All of it is slow: a second or two."""

import os
import select
import socket
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress

import zmq

from game.link.connection import Connection
from game.link.keys import new_keys, pictures
from game.link.messages import SMALL, Here, Peek, Wait, Who
from game.link.network import Address, Network
from game.link.packing import Malformed, pack, unpack
from game.link.view import FoundMain

MOST_FOUND = 12
_ASKS, _GAP = 4, 0.25  # a datagram may be lost, so ask again after so many seconds


def ask(
    network: Network, known: Iterable[Address], *, broadcast: bool, wanted: str | None = None
) -> dict[str, Address]:
    """Who answers, by key. It stops early at the `wanted` key, where "" is any."""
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
        question = pack(Who(os.urandom(100).hex()))
        for _time in range(_ASKS):
            for sender, addresses in senders.items():
                for address in addresses:
                    with suppress(OSError):
                        sender.sendto(question, address)
            if _gather(list(senders), found, wanted):
                break
    return found


def _gather(senders: list[socket.socket], found: dict[str, Address], wanted: str | None) -> bool:
    end = time.monotonic() + _GAP
    while senders and (left := end - time.monotonic()) > 0:
        for sender in select.select(senders, [], [], left)[0]:
            with suppress(OSError, Malformed):
                data, source = sender.recvfrom(SMALL)
                key = unpack(data, [Here], SMALL)[0].key
                if key == wanted or len(found) < MOST_FOUND:
                    found.setdefault(key, Address(*source))
                if wanted in (key, ""):
                    return True
    return False


def describe(found: dict[str, Address]) -> list[FoundMain]:
    """Ask each for its event's name, which never travels in the clear. One that lied about its
    key cannot answer, and is left out."""
    keys, start = new_keys(), time.monotonic()
    lines = {key: Connection(address, key, keys, start) for key, address in found.items()}
    mains = []
    for line in lines.values():
        line.send(Peek())
    while lines and (now := time.monotonic()) < start + 2:
        zmq.select([each for line in lines.values() for each in line.sockets], [], [], 0.1)
        for key, line in list(lines.items()):
            answers = [each for each in line.receive(now, SMALL) if isinstance(each, Wait)]
            if answers:
                mains.append(FoundMain(str(line.address), key, pictures(key), answers[0].event))
            if answers or line.broken:
                lines.pop(key).close()
    for line in lines.values():
        line.close()
    return sorted(mains, key=lambda main: (main.event, main.address))
