"""A tablet with no browser. It speaks the real protocol, encrypted, and can paint what it sees."""

import base64
import io
import json
import socket
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import Any
from urllib.parse import urlsplit

import pygame
from nacl.public import PrivateKey
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from game.engine.painting import Painting
from game.tablets.seats.frames import KINDS
from game.tablets.web import cipher
from game.tablets.web.inputs import BrowserWindow

Dial = Callable[[tuple[str, int]], socket.socket]
IPAD, CHROMEBOOK = BrowserWindow(1180, 740, 200, True), BrowserWindow(1366, 650, 100, False)
KEY_NAMES = {"\n": "Enter", "\b": "Backspace", "\x1b": "Escape", "\t": "Tab"}
_PAINTERS = {kind: (paint, len(colours)) for paint, (kind, colours) in KINDS.items()}


class SeenScreen:
    """Follows the PC's messages, as assets/tablets/screen.js does."""

    def __init__(self) -> None:
        self.size = (1280, 720)
        self.strokes: list[list[Any]] = []
        self.files: dict[int, bytes] = {}

    def take(self, message: dict[str, Any], files: bytes) -> None:
        held, at = dict(self.files) if "pictures" in message else self.files, 0
        for number, length in message.get("pictures", ()):
            held[number], at = files[at : at + length], at + length
        for number in message.get("forget", ()):
            del held[number]
        self.files, self.size = held, tuple(message.get("size", self.size))
        if "strokes" in message:
            last, strokes = self.strokes, []
            for each in message["strokes"]:
                strokes += last[each[0] : sum(each)] if len(each) == 2 else [each]
            self.strokes = strokes

    def picture(self) -> pygame.Surface:
        surface, painting = pygame.Surface(self.size, depth=32), Painting(self.size)
        for kind, x, y, width, height, *details in self.strokes:
            paint, implied = _PAINTERS[kind]
            if kind in ("picture", "tiles"):
                details = [pygame.image.load(io.BytesIO(self.files[n]), "png") for n in details]
            details = [tuple(pygame.Color(v))[:3] if isinstance(v, str) else v for v in details]
            painting.add(pygame.Rect(x, y, width, height), paint, *details[: -implied or None])
        painting.render(surface)
        return surface


class TabletClient:
    """Opens `url`. Give the `key` of an earlier one to come back as the same browser."""

    def __init__(
        self,
        url: str,
        window: BrowserWindow | None = CHROMEBOOK,
        *,
        key: PrivateKey | None = None,
        dial: Dial = socket.create_connection,
        language: str = "en",
    ) -> None:
        self.url, self.window, self.key = url, window, key or PrivateKey.generate()
        self.screen = SeenScreen()
        self.notice, self.sounds, self.closed = "", [], False
        self.bytes = self.frames = 0  # received; drawn by the seat, as of the last confirmation
        self.confirms = True
        self.heard: Callable[[dict[str, Any]], object] = lambda _message: None
        self._sending, self._open = threading.Lock(), ExitStack()
        place = urlsplit(url)
        self.socket = self._open.enter_context(
            connect(
                f"ws://{place.netloc}/seat",
                sock=dial((place.hostname, place.port)),
                origin=f"http://{place.netloc}",
                additional_headers={"Accept-Language": language},
                max_size=None,
                ping_interval=None,
                open_timeout=60,
                close_timeout=0.2,
            )
        )
        self.socket.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        hello, salt = self.socket.recv(60), cipher.new_salt()
        pc_key, salts = hello[: cipher.KEY_BYTES], hello[cipher.KEY_BYTES :] + salt
        self.cipher = cipher.Cipher(bytes(self.key), pc_key, salts, cipher.FROM_BROWSER)
        join = self._sealed(["join", base64.urlsafe_b64decode(place.fragment)[:16].hex()])
        self.socket.send(bytes(self.key.public_key) + salt + join)
        if window:  # or else it takes a seat, and is sent no frame
            self.send("window", *window)
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, *message: object) -> None:
        with self._sending, suppress(ConnectionClosed):
            self.socket.send(self._sealed(message))

    def send_unsealed(self, data: str | bytes | Iterable[bytes]) -> None:
        with self._sending:  # the reading thread sends too, to confirm frames
            self.socket.send(data)

    def tap(self, x: float, y: float) -> None:
        for action in ("down", "up"):
            pointer = ("finger", action, 0) if self.window.touch else ("mouse", action, 1)
            self.send(*pointer, round(x), round(y))

    def type(self, text: str) -> None:
        for char in text:
            self.send("key", KEY_NAMES.get(char, char), True, False, False)
            if char not in KEY_NAMES:
                self.send("text", char)
            self.send("key", KEY_NAMES.get(char, char), False, False, False)

    def picture(self) -> pygame.Surface:
        return self.screen.picture()

    def close(self) -> None:
        self._open.close()

    def _sealed(self, message: Any) -> bytes:
        return self.cipher.seal(json.dumps([round(time.monotonic() * 1000), *message]).encode())

    def _read(self) -> None:
        with suppress(ConnectionClosed):
            for data in self.socket:
                self.bytes += len(data) + 2 + 2 * (len(data) > 125)  # with the WebSocket's header
                line, _end, files = self.cipher.open(data).partition(b"\n")
                message = json.loads(line)
                self.screen.take(message, files)
                self.notice = message.get("notice", "")
                self.sounds += message.get("sounds", ())
                self.heard(message)
                if "confirm" in message and self.confirms:
                    self.frames = message["confirm"]
                    self.send("shown", self.frames)
        self.closed = True
