"""A real window on Wayland, with no X server."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pygame
import pytest

from game.engine import window
from tools.qa.xserver import wait_for

SCREEN = [1280, 800]


class Weston:
    """A desktop with no monitor and no keyboard. It stands in for an `XServer` in `sit`."""

    def __init__(self, started):
        self._started = started
        # Not in tmp_path, since a socket's path must be short.
        self._folder = Path(started.enter_context(tempfile.TemporaryDirectory()))
        size = [f"--width={SCREEN[0]}", f"--height={SCREEN[1]}"]
        options = ["--backend=headless-backend.so", "--use-pixman", "--no-config", "--debug"]
        self.launch(["weston", *options, *size, "--socket=screen"], stderr=subprocess.DEVNULL)
        wait_for((self._folder / "screen").exists, "Weston")

    def environment(self):
        elsewhere = ("DISPLAY", "SDL_", "WAYLAND_", "DBUS_")
        env = {key: value for key, value in os.environ.items() if not key.startswith(elsewhere)}
        env["SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR"] = "0"  # installed with no plugin, it complains
        return env | {"XDG_RUNTIME_DIR": str(self._folder), "WAYLAND_DISPLAY": "screen"}

    def launch(self, command, **options):
        options.setdefault("env", self.environment())
        process = self._started.enter_context(subprocess.Popen(command, **options))
        self._started.callback(process.terminate)
        return process

    def screenshot(self):
        self.launch(["weston-screenshooter"], cwd=self._folder).wait(60)
        (file,) = self._folder.glob("*.png")
        picture = pygame.image.load(file)
        file.unlink()
        return picture


@pytest.fixture
def weston():
    if not shutil.which("weston"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs Debian's weston.")
    with ExitStack() as started:
        yield Weston(started)


def test_it_fills_the_screen_and_ends_cleanly(weston, sit):
    def shows_our_paper():
        picture = weston.screenshot()
        corners = [(0, 0), (SCREEN[0] - 1, SCREEN[1] - 1)]
        return all(min(picture.get_at(corner)[:3]) > 200 for corner in corners)

    seat = sit(weston)
    seat.until(lambda now: (now.screen, now.size) == ("Welcome", SCREEN))
    wait_for(shows_our_paper, "a full picture")
    seat.process.terminate()
    assert seat.ends() == (0, "")


@pytest.mark.parametrize(("driver", "hint"), [("x11", "0"), ("cocoa", None), ("windows", None)])
def test_only_x11_goes_without_the_graphics_driver(monkeypatch, driver, hint):
    """macOS cannot be tried here. Like Wayland, it shows nothing if this hint is "0"."""
    monkeypatch.setattr(os, "environ", {"SDL_VIDEODRIVER": driver})
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    window._start_video()
    assert os.environ.get("SDL_FRAMEBUFFER_ACCELERATION") == hint
