"""Watching the TCP connection that ZeroMQ holds, for the one limit that ZeroMQ lacks.

It bounds a frame, but not how many frames make a message, and it shows nothing of a message
until the last. So one that never ends would fill the memory unseen. The system knows how many
bytes have come in, and a connection that takes in too many between two messages is cut.
"""

import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import zmq

SILENCE = 8.0  # seconds without a whole message; the only bound where the system keeps no count


class Meter:
    def __init__(self, descriptor: int, now: float) -> None:
        self.descriptor = descriptor
        self.heard = now
        self._checked = now
        self._base = 0
        self.peer = self._peer()

    def overdue(self, now: float, allowance: int) -> bool:
        """Call it several times a second, once the messages that have come are read."""
        received = self._received()
        if self.heard >= self._checked:
            self._base = received
        self._checked = now
        return received - self._base > allowance or now - self.heard > SILENCE

    def cut(self) -> None:
        # The system hands a number out again once ZeroMQ has closed it: make sure it is the same.
        if self.peer is not None and self._peer() == self.peer:
            with suppress(OSError), self._borrowed() as connection:
                connection.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def _borrowed(self) -> Iterator[socket.socket]:
        connection = socket.socket(socket.AF_INET, socket.SOCK_STREAM, 0, self.descriptor)
        try:
            yield connection
        finally:
            connection.detach()

    def _peer(self) -> tuple[str, int] | None:
        with suppress(OSError), self._borrowed() as connection:
            peer: tuple[str, int] = connection.getpeername()
            return peer
        return None

    def _received(self) -> int:
        if sys.platform == "linux":
            with suppress(OSError, struct.error), self._borrowed() as connection:
                info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 136)
                return int(struct.unpack_from("Q", info, 128)[0])  # tcpi_bytes_received
        elif sys.platform == "win32":
            import ctypes

            version, size = ctypes.c_uint32(0), ctypes.c_uint32()
            info = ctypes.create_string_buffer(88)  # TCP_INFO_v0, from Windows 10
            handle, tcp_info = ctypes.c_size_t(self.descriptor), ctypes.c_uint32(0xD8000027)
            asked = (ctypes.byref(version), 4, info, len(info), ctypes.byref(size), None, None)
            if ctypes.windll.ws2_32.WSAIoctl(handle, tcp_info, *asked) == 0:
                return int(struct.unpack_from("Q", info.raw, 56)[0])  # BytesIn
        return 0


def events(monitor: zmq.Socket[bytes]) -> Iterator[tuple[int, int]]:
    """What a socket's monitor has to tell, as (event, descriptor)."""
    while int(monitor.getsockopt(zmq.EVENTS)) & zmq.POLLIN:
        yield struct.unpack("=HI", monitor.recv_multipart()[0])
