"""Addresses, and which network a link may use. Only game/cli passes in more than loopback."""

import ipaddress
import re
import socket
import struct
import sys
from contextlib import suppress
from typing import NamedTuple

from game.i18n import _
from game.refusal import Refusal

PORT = 24711  # TCP for the link, and UDP to ask who is there
EVERYWHERE = "0.0.0.0"


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return self.host if self.port == PORT else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ipaddress.IPv4Address(self.host).is_loopback
        return self.host.lower() == "localhost"


def parse_address(text: str, lowest_port: int = 1) -> Address:
    """An IPv4 address or a computer's name, with or without a port."""
    match = re.fullmatch(r"((?:[\w-]{1,63}\.){0,8}[\w-]{1,63})(?::([0-9]{1,5}))?", text.strip())
    if match and text.isascii() and lowest_port <= (port := int(match[2] or PORT)) < 2**16:
        with suppress(ValueError):
            if re.fullmatch("[0-9.]+", match[1]):
                ipaddress.IPv4Address(match[1])
            return Address(match[1], port)
    raise Refusal(_("“{text}” is not an address. One looks like 192.168.1.20.", text=text[:80]))


class Network(NamedTuple):
    """Every socket of the link gets its address from here.

    The default is this machine alone: it listens on loopback, sends no broadcast, looks no name
    up, and reaches no other address, whatever is typed or a file says.
    """

    real: bool = False
    port: int = 0  # to listen on and to search; 0 is any that is free
    host: str = ""  # to listen on; empty is every address that this network has

    def listen_host(self) -> str | None:
        if self.host:
            return self.resolve(Address(self.host, self.port))
        return EVERYWHERE if self.real else "127.0.0.1"

    def resolve(self, address: Address) -> str | None:
        """The IP address, or None if it is unknown or not on this network. A name may block."""
        if address.is_loopback:
            return address.host if address.host[0].isdigit() else "127.0.0.1"
        if self.real:
            with suppress(OSError, UnicodeError):
                return socket.gethostbyname(address.host)
        return None

    def own_hosts(self) -> list[str]:
        """This PC's addresses, with the self-assigned ones (169.254.x.x) last."""
        if not self.real:
            return ["127.0.0.1"]
        hosts = {host for host in _interface_addresses() if not host.startswith("127.")}
        return sorted(hosts, key=lambda host: (host.startswith("169.254."), host))


LOOPBACK = Network()
SCHOOL_NETWORK = Network(real=True, port=PORT)


def _interface_addresses() -> list[str]:
    hosts = []
    if sys.platform == "linux":
        import fcntl

        get_address = 0x8915  # SIOCGIFADDR
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            for _index, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(probe, get_address, name.encode().ljust(40, b"\0"))
                    hosts.append(socket.inet_ntoa(answer[20:24]))
    elif sys.platform == "win32":
        import ctypes

        table, size = ctypes.create_string_buffer(4 + 24 * 100), ctypes.c_ulong(4 + 24 * 100)
        if ctypes.windll.iphlpapi.GetIpAddrTable(table, ctypes.byref(size), False) == 0:
            rows, unplugged = int.from_bytes(table.raw[:4], "little"), 0x08 | 0x40
            for address, state in struct.iter_unpack("4s18xH", table.raw[4 : 4 + 24 * rows]):
                if any(address) and not state & unplugged:
                    hosts.append(socket.inet_ntoa(address))
    else:
        with suppress(OSError, UnicodeError):
            hosts = socket.gethostbyname_ex(socket.gethostname())[2]
    return hosts
