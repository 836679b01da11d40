"""Serves the page, opens each browser's encrypted WebSocket, and enforces the limits."""

import asyncio
import logging
import re
import time
from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from typing import Any, Protocol

from nacl.exceptions import CryptoError
from nacl.public import PrivateKey
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from game.school.storage.checks import Invalid, require
from game.tablets.web import cipher, inputs
from game.tablets.web.browser import Browser
from game.tablets.web.page import PublicFiles, preferred_language

MOST_CONNECTIONS = 400  # Windows can watch 512 sockets
RATE, BURST = 100, 300  # messages a second from one browser, and at once
BYTE_RATE, BYTE_BURST = 10_000, 40_000
# Requests from one address, behind which there may be a whole class. Joining counts as several.
REQUEST_RATE, REQUEST_BURST, JOIN_COST = 50, 3000, 10
PING_EVERY, SILENCE, GREETING_WAIT = 1, 8, 10  # seconds
# The Host header must be an IP address or localhost, which prevents DNS rebinding.
_HOST = re.compile(r"([0-9]{1,3}(\.[0-9]{1,3}){3}|localhost)(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'self'; img-src 'self' blob:; connect-src 'self' ws://{host};"
    " frame-ancestors 'none'"
)
# Whatever anyone sends to the port would otherwise fill recreo.log.
_unlogged = logging.Logger("websockets", logging.CRITICAL)
log = logging.getLogger(__name__)


class BrowserHandler(Protocol):
    """What the server calls as a browser joins, sends messages and leaves."""

    def arrive(self, browser: Browser, secret: str) -> None: ...
    def hear(self, browser: Browser, sent_at: float, message: inputs.Received) -> None: ...
    def leave(self, browser: Browser) -> None: ...


class TokenBucket:
    """A rate limit: `rate` tokens a second, of which up to `burst` can be saved up."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, time.monotonic()

    def spend(self, amount: float) -> float:
        """Returns for how many seconds it is overdrawn, or 0."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate) - amount
        self._left, self._at = max(self._left, -self._burst), now
        return max(0.0, -self._left / self._rate)


@lru_cache(maxsize=1000)
def _requests_of(_host: str) -> TokenBucket:
    return TokenBucket(REQUEST_RATE, REQUEST_BURST)


class _LimitedConnection(ServerConnection):
    """A connection that is dropped if it sends too many bytes, or to make room for a newer one."""

    def __init__(self, everyone: dict["_LimitedConnection", str], *details: Any, **named: Any):
        super().__init__(*details, **named)
        self._everyone = everyone  # with their addresses, oldest first
        self._bytes = TokenBucket(BYTE_RATE, BYTE_BURST)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        everyone = self._everyone
        everyone[self] = (transport.get_extra_info("peername") or [""])[0]
        if _requests_of(everyone[self]).spend(1):
            self.transport.abort()
        elif len(everyone) > MOST_CONNECTIONS:
            ((greediest, _count),) = Counter(everyone.values()).most_common(1)
            theirs = [each for each, host in everyone.items() if host == greediest]
            dropped = next((each for each in theirs if each.request is None), theirs[-1])
            del everyone[dropped]
            dropped.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._everyone.pop(self, None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            self.transport.abort()
        else:
            super().data_received(data)


class WebServer:
    """The PC speaks first, with its public key and a salt. The browser answers with its own key
    and salt, and a sealed `Join`. Everything after that is sealed."""

    def __init__(self, key: PrivateKey, language: str, handler: BrowserHandler) -> None:
        self._key, self._language, self._handler = key, language, handler
        self._files = PublicFiles()

    async def listen(self, host: str, port: int) -> Server:
        limited: Any = partial(_LimitedConnection, {})
        return await serve(
            self._handle_connection,
            host,
            port,
            process_request=self._answer,
            create_connection=limited,
            compression=None,  # sealed bytes do not shrink
            server_header=None,
            max_size=inputs.LARGEST,
            ping_interval=PING_EVERY,
            ping_timeout=SILENCE,
            open_timeout=GREETING_WAIT,
            close_timeout=1,
            backlog=MOST_CONNECTIONS,
            logger=_unlogged,
        )

    def _language_of(self, request: Request) -> str:
        return preferred_language(_header(request, "Accept-Language"), self._language)

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """Returns None to go on with a WebSocket."""
        host = _header(request, "Host")
        if not _HOST.fullmatch(host):
            return connection.respond(HTTPStatus.FORBIDDEN, "Use the address that Recreo shows.\n")
        if request.path == "/seat":
            is_our_page = _header(request, "Origin") == f"http://{host}"
            return None if is_our_page else connection.respond(HTTPStatus.FORBIDDEN, "")
        file = self._files.find(request.path, self._language_of(request))
        if file is None:
            return connection.respond(HTTPStatus.NOT_FOUND, "Not found\n")
        headers = {
            "Content-Type": file.content_type,
            "Content-Length": str(len(file.content)),
            "Content-Security-Policy": _POLICY.format(host=host),
            "Cache-Control": "no-cache",
            "Connection": "close",
        }
        return Response(HTTPStatus.OK, "OK", Headers(headers), file.content)

    async def _handle_connection(self, connection: ServerConnection) -> None:
        try:
            with suppress(ConnectionClosed, TimeoutError):
                await self._greet_and_listen(connection)
        except (CryptoError, Invalid):
            connection.transport.abort()
        except Exception:
            log.exception("A tablet's connection failed")

    async def _greet_and_listen(self, connection: ServerConnection) -> None:
        require(not _requests_of(connection.remote_address[0]).spend(JOIN_COST), "rate")
        salt = cipher.new_salt()
        await connection.send(bytes(self._key.public_key) + salt)
        async with asyncio.timeout(GREETING_WAIT):
            greeting = await connection.recv(decode=False)
        sealed_from = cipher.KEY_BYTES + cipher.SALT_BYTES
        require(len(greeting) > sealed_from, "greeting")
        key, salts = greeting[: cipher.KEY_BYTES], salt + greeting[cipher.KEY_BYTES : sealed_from]
        box = cipher.Cipher(bytes(self._key), key, salts, cipher.FROM_PC)
        _sent_at, join = inputs.read(box.open(greeting[sealed_from:]))
        if not (isinstance(join, inputs.Join) and connection.request):
            raise Invalid("join")
        browser = Browser(connection, box, key.hex(), self._language_of(connection.request))
        messages = TokenBucket(RATE, BURST)
        try:
            self._handler.arrive(browser, join.secret)
            while True:
                sent_at, message = inputs.read(box.open(await connection.recv(decode=False)))
                require(not messages.spend(1), "rate")
                browser.note_message(sent_at)
                self._handler.hear(browser, sent_at, message)
        finally:
            self._handler.leave(browser)


def _header(request: Request, name: str) -> str:
    return ",".join(request.headers.get_all(name))
