"""Keeps a soak to its own ports and its scratch folder, and hears of errors on other threads."""

import logging
import os
import socket
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import zmq

from game.desk.common import drives
from game.desk.common.picker import FileBrowser
from game.desk.tablets import page as tablets_page
from game.link.wire.network import Address, Network
from game.selfcheck.driver import Failed

HOME = "127.0.0.1"
_ADDRESSED = {"socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOK_UPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


class OwnNetwork(Network):
    """One port of loopback. The monkey may type another, where some other program listens."""

    def resolve(self, address: Address) -> str | None:
        return HOME if address == (HOME, self.port) else None


class Fence(logging.Handler):
    """A breach is stopped before it happens, and noted too, since the product may catch it."""

    standing: "Fence | None" = None

    def __init__(self, scratch: Path) -> None:
        super().__init__()
        self.scratch = scratch.resolve()
        self.stick = self.scratch / "USB"
        self.ports: set[int] = set()
        self.faults: list[str] = []

    def network(self) -> Network:
        with socket.socket() as probe:
            probe.bind((HOME, 0))
            port = probe.getsockname()[1]
        self.ports.add(port)
        return OwnNetwork(port=port)

    def check(self) -> None:
        if self.faults:
            raise Failed(self.faults[0])

    def emit(self, record: logging.LogRecord) -> None:
        self.faults.append(f"an error was logged: {self.format(record)}")

    def crashed(self, how: Any) -> None:
        trace = "".join(traceback.format_exception(how.exc_value))
        self.faults.append(f"an error that nothing caught: {trace}")

    def _stop(self, what: str) -> None:
        self.faults.append(f"{what}\n{''.join(traceback.format_stack(limit=12))}")
        raise Failed(what)

    def reach(self, host: str, port: int) -> None:
        """Port 0 asks the system for any that is free."""
        if host != HOME or (port and port not in self.ports):
            self._stop(f"{host}:{port} is not the soak's own network")

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _ADDRESSED:
            self.reach(*arguments[1][:2])
        elif event in _LOOK_UPS:
            self._stop(f"looking up {arguments[0]} would leave the soak's own network")
        elif event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            self._write(arguments[0])

    def _write(self, file: Any) -> None:
        if not isinstance(file, int) and file != os.devnull:
            path = Path(os.fsdecode(file)).resolve()
            if not path.is_relative_to(self.scratch) and "__pycache__" not in path.parts:
                self._stop(f"{path} is outside the scratch folder")

    def guard(self, real: Callable[..., Any]) -> Callable[..., Any]:
        """ZeroMQ's sockets are not Python's, so no audit event tells of them."""

        def guarded(sock: object, address: str) -> Any:
            if not address.startswith("inproc://"):
                host, _colon, port = address.removeprefix("tcp://").rpartition(":")
                self.reach(host, int(port) if port.isdigit() else -1)
            return real(sock, address)

        return guarded


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if Fence.standing:
        Fence.standing.audit(event, arguments)


sys.addaudithook(_audit)  # for good: Python cannot take one away


def _wait_for_earlier_searches() -> None:
    """A station closes without waiting for its search, which goes on for a second or two."""
    for thread in threading.enumerate():
        if thread.name.startswith("link-search"):
            thread.join(10)


@contextmanager
def fenced(scratch: Path) -> Iterator[Fence]:
    _wait_for_earlier_searches()
    fence, go, bind = Fence(scratch), FileBrowser.go, socket.socket.bind

    def stay_on_the_stick(browser: FileBrowser, folder: Path) -> None:
        go(browser, folder if folder.is_relative_to(fence.stick) else fence.stick)

    def bind_and_own(sock: socket.socket, address: Any) -> None:
        bind(sock, address)
        fence.ports.add(sock.getsockname()[1])  # a search is answered at the port that asked

    swaps = (
        (Fence, "standing", fence),
        (socket.socket, "bind", bind_and_own),
        (zmq.Socket, "bind", fence.guard(zmq.Socket.bind)),
        (zmq.Socket, "connect", fence.guard(zmq.Socket.connect)),
        (tablets_page, "PORT", 0),
        (drives, "places", lambda: [drives.Place("USB", "usb", fence.stick)]),
        (FileBrowser, "go", stay_on_the_stick),
        (tempfile, "tempdir", str(fence.scratch)),
        (threading, "excepthook", fence.crashed),
        (sys, "unraisablehook", fence.crashed),
    )
    with ExitStack() as stack:
        for owner, name, value in swaps:
            stack.enter_context(patch.object(owner, name, value))
        logging.root.addHandler(fence)
        stack.callback(logging.root.removeHandler, fence)
        yield fence
    fence.check()
