"""A PC on loopback whose message never ends, for tests of the link's limits."""

import select
import socket
import threading
from contextlib import suppress
from typing import Self

from game.link.wire.messages import LARGE
from game.link.wire.network import Address

MOST = 7 * LARGE  # bytes that the proxy passes on
FRAMES = [bytes(50_000)] * 1_000  # more than that


class Proxy:
    """ZeroMQ sends only whole messages, so this holds back the end of one that is made of `FRAMES`.

    It takes one connection at `address`, and passes it on to `target`.
    """

    def __init__(self, target: Address) -> None:
        self.passed = 0
        self.hung_up = False  # by either end
        self._stop = False
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.settimeout(30)
        self.address = Address(*self._server.getsockname())
        self._thread = threading.Thread(target=self._run, args=(target,))

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stop = True
        self._thread.join()

    def _run(self, target: Address) -> None:
        with self._server, self._server.accept()[0] as near, socket.socket() as far:
            far.connect(target)
            with suppress(ConnectionError):
                while not self._stop and self._pass_on(near, far):
                    pass
            self.hung_up = not self._stop

    def _pass_on(self, near: socket.socket, far: socket.socket) -> bool:
        for source in select.select([near, far], [], [], 0.05)[0]:
            if not (data := source.recv(65_536)):
                return False
            if self.passed < MOST:
                (far if source is near else near).sendall(data)
                self.passed += len(data)
        return True
