"""Passes one TCP connection to ZeroMQ and back, so that we can count its bytes and close it.

ZeroMQ limits the size of a frame but not the number of frames in a message, so a message that
never ends would fill the memory. Nor can it be told to drop one peer that it has accepted, and
on Windows it aborts the process if one of its own sockets is shut down. So the connection to the
other PC is ours, and ZeroMQ sees only a loopback connection that carries the same encrypted bytes.
"""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import zmq

from game.link.network import Address

SILENCE = 8.0  # seconds without a whole message, after which either side closes a connection
_CHUNK = 65_536
_NEVER_MS = 10**9


class Relay:
    """Copies bytes on two threads of its own, one for each direction.

    It closes when either end does, or when more than `limit()` bytes have come from the other PC
    since the last call of `message_arrived`. `remote` is connected already, unless `connect_to`
    is given. Create it and call it on the thread that owns `zmq_socket`.
    """

    def __init__(
        self,
        zmq_socket: zmq.Socket[bytes],
        remote: socket.socket,
        limit: Callable[[], int],
        connect_to: Address | None = None,
    ) -> None:
        self.closed = False
        self._remote, self._limit = remote, limit
        self._received = self._received_at_last_message = 0
        self._closing = threading.Lock()
        server = socket.create_server(("127.0.0.1", 0))
        self.endpoint = f"tcp://127.0.0.1:{server.getsockname()[1]}"
        zmq_socket.reconnect_ivl = _NEVER_MS  # the port serves one connection only
        zmq_socket.connect(self.endpoint)
        self._thread = threading.Thread(
            target=self._run, args=(server, connect_to), name="link-relay", daemon=True
        )
        self._thread.start()

    def message_arrived(self) -> None:
        self._received_at_last_message = self._received

    def close(self, wait: float = 0) -> None:
        """`wait` is how many seconds to allow for what a closed ZeroMQ socket had still to send."""
        self._thread.join(wait)
        self._shut_down()

    def _shut_down(self) -> None:
        self.closed = True
        with self._closing, suppress(OSError):
            self._remote.shutdown(socket.SHUT_RDWR)

    def _run(self, server: socket.socket, connect_to: Address | None) -> None:
        with suppress(OSError), server:
            server.settimeout(SILENCE)
            with server.accept()[0] as local:
                server.close()
                self._remote.settimeout(SILENCE)
                if connect_to:
                    self._remote.connect(connect_to)
                self._copy_both_ways(local)
        self.closed = True
        with self._closing:  # or a shutdown could reach another socket that reuses the descriptor
            self._remote.close()

    def _copy_both_ways(self, local: socket.socket) -> None:
        for each in (local, self._remote):
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        inward = threading.Thread(
            target=self._copy_inward, args=(local,), name="link-relay", daemon=True
        )
        inward.start()
        with suppress(OSError):
            while data := local.recv(_CHUNK):
                self._remote.sendall(data)
        self._shut_down()
        inward.join()

    def _copy_inward(self, local: socket.socket) -> None:
        with suppress(OSError):
            while data := self._remote.recv(_CHUNK):
                self._received += len(data)
                if self._received - self._received_at_last_message > self._limit():
                    break
                local.sendall(data)
        # ZeroMQ reads what is left and closes its end, and that ends the other thread.
        with suppress(OSError):
            local.shutdown(socket.SHUT_WR)
