"""Debian's Chromium and WebKitGTK, driven over WebDriver. Neither can look up a name."""

import base64
import io
import json
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self

import pygame

from game.tablets.web.inputs import BrowserWindow
from tools.qa.netlab import LabPc
from tools.qa.netroom import free_port
from tools.qa.xserver import XServer, end_program, wait_for

PACKAGES = {
    "chromium": ("chromedriver", "chromium-driver"),
    "webkit": ("WebKitWebDriver", "webkit2gtk-driver"),
}
CHROMIUM_FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --no-proxy-server --mute-audio
""".split()  # noqa: SIM905
_KEYS = {"\n": "\ue006", "\b": "\ue003", "\x1b": "\ue00c", "\t": "\ue004"}
_LAYOUT = "const c = document.getElementById('screen'); return [c.width, c.height, c.clientWidth]"


def missing(kind: str) -> str:
    """The Debian package that has yet to be installed, if any."""
    driver, package = PACKAGES[kind]
    return "" if shutil.which(driver) else package


class WebBrowser:
    """One window. `size` is that of its seat, in whose pixels it taps and gives pictures."""

    def __init__(self, window: BrowserWindow) -> None:
        self.window, self.size = window, (1280, 720)
        self._open, self._session = ExitStack(), "/session"
        self._dial: Callable[[], socket.socket]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        with self._open, suppress(OSError, RuntimeError):
            self.call("DELETE", "")

    def start_chromium(self, language: str = "en", pc: LabPc | None = None) -> Self:
        """With a `pc`, it runs in that network namespace."""
        width, height, density, touch = self.window
        profile = self._open.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        ours = "EXCLUDE 10.77.0.*" if pc else "EXCLUDE 127.0.0.1"
        flags = [*CHROMIUM_FLAGS, f"--host-resolver-rules=MAP * ~NOTFOUND, {ours}"]
        flags += [f"--user-data-dir={profile}", f"--accept-lang={language}"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        metrics = {"width": width, "height": height, "pixelRatio": density / 100}
        device = {"deviceMetrics": metrics | {"touch": touch, "mobile": touch}}
        options = {"binary": shutil.which("chromium"), "args": flags, "mobileEmulation": device}
        self._start("chromedriver", {"goog:chromeOptions": options}, pc=pc)
        return self

    def start_webkit(self) -> Self:
        x = self._open.enter_context(XServer((self.window.width, self.window.height)))
        home = self._open.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        env = {k: v for k, v in x.environment().items() if "proxy" not in k.lower()}
        env |= {"HOME": home, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        binary = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        options = {"binary": str(binary), "args": ["--automation"]}
        self._start("WebKitWebDriver", {"webkitgtk:browserOptions": options}, env=env)
        self.call("POST", "/window/maximize")
        wait_for(lambda: self.run("return innerWidth") == self.window.width, "the window to grow")
        self.window = BrowserWindow(*self.run("return [innerWidth, innerHeight]"), 100, False)
        return self

    def call(self, method: str, path: str, **body: object) -> Any:
        connection = HTTPConnection("127.0.0.1", self._port)
        with self._dial() as connection.sock:
            connection.request(
                method, self._session + path, json.dumps(body) if method == "POST" else None
            )
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(value)
        return value

    def visit(self, url: str) -> None:
        self.call("POST", "/url", url=url)

    def run(self, script: str, *arguments: object) -> Any:
        return self.call("POST", "/execute/sync", script=script, args=arguments)

    @property
    def notice(self) -> str:
        """The name of the one on show, or none at a seat."""
        state = self.run("return document.body.dataset.state") or "connecting"
        return "" if state == "seated" else state

    def tap(self, x: float, y: float) -> None:
        width, height, across = self.run(_LAYOUT)
        margins = (width - self.size[0]) // 2, (height - self.size[1]) // 2
        self.tap_window(
            *((at + margin) * across / width for at, margin in zip((x, y), margins, strict=True))
        )

    def tap_window(self, x: float, y: float) -> None:
        kind = "touch" if self.window.touch else "mouse"
        actions = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
        actions += [{"type": action, "button": 0} for action in ("pointerDown", "pointerUp")]
        pointer = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}}
        self.call("POST", "/actions", actions=[pointer | {"actions": actions}])

    def type(self, text: str) -> None:
        keys = [_KEYS.get(char, char) for char in text]
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("POST", "/actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def picture(self) -> pygame.Surface:
        """The seat's part of the canvas."""
        url = self.run("return document.getElementById('screen').toDataURL()")
        canvas = pygame.image.load(io.BytesIO(base64.b64decode(url.partition(",")[2])), "png")
        seat = pygame.Surface(self.size, depth=32)
        seat.blit(canvas, [-((c - s) // 2) for c, s in zip(canvas.size, self.size, strict=True)])
        return seat

    def screenshot(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(base64.b64decode(self.call("GET", "/screenshot")))

    def _start(
        self, driver: str, wanted: dict[str, Any], *, env: Any = None, pc: LabPc | None = None
    ) -> None:
        self._port = free_port()
        address, command = ("127.0.0.1", self._port), [driver, f"--port={self._port}"]
        self._dial = lambda: (pc.connect if pc else socket.create_connection)(address)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = pc.command(*command) if pc else command
        process = subprocess.Popen(command, env=env, start_new_session=True, **quiet)
        self._open.callback(end_program, process)

        def answers() -> bool:
            with suppress(ConnectionRefusedError), self._dial():
                return True
            return False

        wait_for(answers, driver)
        session = self.call("POST", "", capabilities={"alwaysMatch": wanted})
        self._session += f"/{session['sessionId']}"
