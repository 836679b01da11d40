"""A real window on a real X server, and a person who waits to see what each key did."""

import json
import math
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.engine.pointers import DOUBLE_CLICK_MS
from game.school.school import School
from tools.qa import xserver
from tools.qa.xserver import XServer, wait_for

ROOT = Path(__file__).resolve().parents[2]


class Seat:
    def __init__(self, x, folder, notes, arguments, env):
        self.x, self.folder, self.notes = x, folder, notes
        self._clicked_at = (0, 0)
        self.errors = notes.with_suffix(".errors")
        watched = [sys.executable, Path(__file__).with_name("watched.py"), notes]
        with self.errors.open("wb") as errors:
            self.process = x.launch(
                [*watched, "--data-dir", folder, *arguments],
                env=x.environment() | {"PYTHONPATH": str(ROOT), "SDL_AUDIODRIVER": "dummy"} | env,
                stderr=errors,
            )
        wait_for(lambda: self._is_running() and notes.exists(), "the first frame")

    def _is_running(self):
        assert self.process.poll() is None, f"Recreo has ended: {self.errors.read_text()}"
        return True

    @property
    def now(self):
        return SimpleNamespace(**json.loads(self.notes.read_text()))

    def until(self, holds):
        try:
            return wait_for(lambda: self._is_running() and holds(n := self.now) and n, "a screen")
        except TimeoutError:
            pytest.fail(f"still looking at {self.now}")

    def sees(self, screen):
        return self.until(lambda now: now.screen == screen and now.focused)

    def settle(self):
        """Wait until all the input so far has been dealt with. F9 means nothing to the arcade."""
        before = self.now.marks
        self.x.keys("F9")
        return self.until(lambda now: now.marks > before and not now.busy)

    def press(self, *keys):
        self.x.keys(*keys)
        return self.settle()

    def type(self, text):
        self.x.type(text)
        return self.settle()

    def click(self, *names):
        for name in names:
            self.click_and_go(name)
            self.settle()

    def click_and_go(self, name):
        """Does not wait for an answer, which Exit would never give."""
        place = self.until(lambda now: name in now.buttons).buttons[name]
        if math.dist(place, self._clicked_at) < 60:  # or it would be a double click
            time.sleep(DOUBLE_CLICK_MS / 1000)
        self.x.click(*place)
        self._clicked_at = place

    def log_in(self):
        self.sees("Welcome")
        self.press("Return")
        self.type("progra02\nslot33\n")
        self.sees("Lobby")

    def start(self, game, mode):
        """From the lobby into a round, past its guide or help."""
        self.click(f"game:{game}", f"mode:{mode}", "play")
        while past := [name for name in ("skip", "done") if name in self.now.buttons]:
            self.click(past[0])

    def playing(self):
        """The round, resumed if a busy machine has made it pause itself."""
        while (now := self.now).screen == "Pause":
            self.press("Escape")
        return now

    def ends(self):
        """The exit status, and all that was written to standard error."""
        return self.process.wait(xserver.PATIENCE_S), self.errors.read_text()

    def saved(self, game):
        with School(self.folder, read_only=True) as school:
            return [stored.play for stored in school.rounds.recent(game, player="progra02")]


@pytest.fixture
def display():
    """Starts a display with these monitors, and a Spanish keyboard."""

    def start(*monitors):
        if missing := xserver.missing(len(monitors)):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"a real window needs these Debian packages: {' '.join(missing)}")
        return started.enter_context(XServer(*monitors, keyboard="es"))

    with ExitStack() as started:
        yield start


@pytest.fixture
def x(display):
    return display((1366, 768))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "datos de la clase"


@pytest.fixture
def sit(tmp_path, folder):
    """Opens the arcade on a display."""
    notes = (tmp_path / f"screen-{number}.json" for number in range(100))
    return lambda x, *arguments, **env: Seat(x, folder, next(notes), arguments, env)


@pytest.fixture
def recreo(folder):
    """Runs the plain program until it ends."""

    def run(x, *arguments, typed=""):
        return subprocess.run(
            [sys.executable, "-m", "game", *arguments, "--data-dir", folder],
            cwd=ROOT,
            env=x.environment(),
            input=typed,
            capture_output=True,
            text=True,
            timeout=xserver.PATIENCE_S,
        )

    return run
