"""Passes one TCP connection to ZeroMQ and back, so that we can count its bytes and close it.

ZeroMQ limits the size of a frame but not the number of frames in a message, so a message that
never ends would fill the memory. Nor can it be told to drop one peer that it has accepted, and
on Windows it aborts the process if one of its own sockets is shut down. So the connection to the
other PC is ours, and ZeroMQ sees only a loopback connection that carries the same encrypted bytes.
"""

import asyncio
import socket
import threading
from collections.abc import Callable
from concurrent import futures
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

import zmq

from game.link.wire.network import Address

SILENCE = 8.0  # seconds without a whole message, after which either side closes a connection
_CHUNK = 65_536
_NEVER_MS = 10**9


class Relay:
    """It closes when either end does, or when more than `limit()` bytes have come from the other
    PC since the last call of `message_arrived`.

    `remote` is an accepted socket, or an address to connect to. Create and use the relay on the
    thread that owns `zmq_socket`. The copying, and `limit`, run on a thread that all relays share.
    """

    def __init__(
        self,
        zmq_socket: zmq.Socket[bytes],
        remote: socket.socket | Address,
        limit: Callable[[], int],
    ) -> None:
        self._limit = limit
        self._received = self._received_at_last_message = 0
        # Kept until `close`: if another relay were given this port, ZeroMQ would disconnect both.
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.settimeout(SILENCE)
        self.endpoint = f"tcp://127.0.0.1:{self._server.getsockname()[1]}"
        zmq_socket.reconnect_ivl = _NEVER_MS  # the port serves one connection only
        zmq_socket.connect(self.endpoint)
        local, _address = self._server.accept()  # ZeroMQ's own thread connects at once
        self._task = asyncio.run_coroutine_threadsafe(self._run(local, remote), _event_loop())

    @property
    def closed(self) -> bool:
        return self._task.done()

    def message_arrived(self) -> None:
        self._received_at_last_message = self._received

    def close(self, wait: float = 0) -> None:
        """Call it after disconnecting or closing the ZeroMQ socket, even if `closed` is true.

        `wait` is how many seconds to allow for what ZeroMQ had still to send.
        """
        futures.wait([self._task], wait)
        self._task.cancel()
        self._server.close()

    async def _run(self, local: socket.socket, remote: socket.socket | Address) -> None:
        with suppress(OSError), local, ExitStack() as cleanup:
            if isinstance(remote, socket.socket):
                cleanup.enter_context(remote)
            from_zmq, to_zmq = await _streams(local, cleanup)
            from_pc, to_pc = await _streams(remote, cleanup)
            cleanup.callback(asyncio.create_task(self._copy_inward(from_pc, to_zmq)).cancel)
            while data := await from_zmq.read(_CHUNK):
                to_pc.write(data)
                await to_pc.drain()

    async def _copy_inward(
        self, from_pc: asyncio.StreamReader, to_zmq: asyncio.StreamWriter
    ) -> None:
        with suppress(OSError):
            while data := await from_pc.read(_CHUNK):
                self._received += len(data)
                if self._received - self._received_at_last_message > self._limit():
                    break
                to_zmq.write(data)
                await to_zmq.drain()
        # ZeroMQ reads what is left and closes its end, and that ends `_run`.
        with suppress(OSError):
            to_zmq.write_eof()


async def _streams(
    end: socket.socket | Address, cleanup: ExitStack
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    if isinstance(end, Address):
        reader, writer = await asyncio.open_connection(end.host, end.port)
    else:
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # From here on asyncio closes the socket, in its own time, so nothing else may.
        handed_over = socket.socket(end.family, end.type, end.proto, end.detach())
        reader, writer = await asyncio.open_connection(sock=handed_over)
    cleanup.callback(writer.transport.abort)
    return reader, writer


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """One thread serves every relay: with one each, a large room would fight over the GIL."""

    def log_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # A lost connection is no error, but on Windows asyncio reports some here.
        if not isinstance(context.get("exception"), OSError):
            loop.default_exception_handler(context)

    loop = asyncio.new_event_loop()
    loop.set_exception_handler(log_error)
    threading.Thread(target=loop.run_forever, name="link-relay", daemon=True).start()
    return loop
