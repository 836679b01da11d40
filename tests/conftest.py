import gc
import os
import sys
import threading
import time
import traceback
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest

from game import i18n
from game.cli.wiring import assemble, unseen_arcade
from game.engine.app import App
from game.engine.window import Display
from game.engine.worker import Worker
from game.school.people import passwords
from game.school.school import School
from game.school.storage import schema
from game.school.storage.store import Store
from game.selfcheck.driver import Driver

os.environ["SDL_AUDIODRIVER"] = "dummy"


def pytest_collection_finish():
    gc.freeze()  # what the imports made stays, so the collection before each round is quick


@pytest.fixture(autouse=True)
def english():
    i18n.set_language("en")
    yield
    i18n.set_language("en")


SCRYPT = cache(passwords._scrypt)


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    """A real hash takes 0.2 s. New ones cost less, and a built-in account's is worked out once."""
    monkeypatch.setattr(passwords, "_COST", (16, 1, 1))
    monkeypatch.setattr(passwords, "_scrypt", SCRYPT)


class DiskWatch(threading.local):
    """Notes each place where the loop touches the database, or a file in the test's folder."""

    on_loop = False
    folder = ""
    places = None

    @contextmanager
    def loop(self, on_loop):
        before, self.on_loop = self.on_loop, on_loop
        try:
            yield
        finally:
            self.on_loop = before

    def touched(self):
        if self.on_loop:
            with self.loop(False):
                ours = [f for f in traceback.extract_stack() if "game" in Path(f.filename).parts]
            callers = [f for f in ours if "school" not in Path(f.filename).parts]
            self.places.add(f"{callers[-1].filename}:{callers[-1].lineno} {callers[-1].line}")

    def audit(self, event, details):
        if self.on_loop and event in FILE_EVENTS and str(details[0]).startswith(self.folder):
            self.touched()


FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename"}
WATCH = DiskWatch()
sys.addaudithook(WATCH.audit)


@pytest.fixture
def disk_on_the_loop(monkeypatch, tmp_path):
    """Fails the test if a frame touches the disk, other than through a job for the worker."""

    def wrap(kind, name, on_loop=None):
        real = getattr(kind, name)

        def watched(*arguments, **options):
            if on_loop is None:
                WATCH.touched()
            with WATCH.loop(bool(on_loop)):
                return real(*arguments, **options)

        monkeypatch.setattr(kind, name, watched)

    WATCH.folder, WATCH.places = str(tmp_path), set()
    wrap(App, "frame", on_loop=True)
    wrap(App, "draw", on_loop=True)
    wrap(Worker, "submit", on_loop=False)  # an inline worker does the job there and then
    for name in "read", "write", "inspect":
        wrap(Store, name)
    yield WATCH.places
    assert not WATCH.places, "The loop waited for the disk at:\n" + "\n".join(sorted(WATCH.places))


class SlowDriver(Driver):
    """A player at a PC whose worker is a real thread, and whose disk takes a second to commit."""

    patient = True  # waits for the worker after every action
    frames_while_committing = 0
    committing = False

    def send(self, *events, ms=0):
        super().send(*events, ms=ms)
        self.frames_while_committing += self.committing
        if self.patient:
            self.settle()

    def settle(self):
        """Let the loop run, with the game's clock stopped, until every job has been delivered."""
        while self.app.worker.busy:
            time.sleep(0.01)
            Driver.send(self)
            self.frames_while_committing += self.committing


@pytest.fixture
def open_slow_arcade(tmp_path, monkeypatch, disk_on_the_loop):
    """Opens an arcade as the real program does. `prepare(school)` runs before the disk slows."""
    drivers = []

    def commit_slowly(statement):
        for driver in drivers if statement == "COMMIT" else ():
            driver.committing = True
            time.sleep(1)
            driver.committing = False

    def connect(*arguments, real=schema.connect):
        db = real(*arguments)
        db.set_trace_callback(commit_slowly)
        return db

    monkeypatch.setattr(schema, "connect", connect)
    with ExitStack() as stack:

        def open_one(prepare=lambda school: None):
            school = stack.enter_context(School(tmp_path / "slow"))
            prepare(school)
            app = App(Display((1280, 720)), Worker())
            stack.callback(app.worker.finish)
            stack.callback(drivers.clear)
            drivers.append(SlowDriver(assemble(app, school, 1, forgiving=False), draws=False))
            return drivers[0]

        yield open_one


@pytest.fixture
def open_arcade(tmp_path, disk_on_the_loop):
    """Opens an arcade with no window, on a new data folder unless it is given one."""
    with ExitStack() as stack:
        folders = (tmp_path / f"data-{n}" for n in range(100))

        def open_one(folder=None, **options):
            school = stack.enter_context(School(folder or next(folders)))
            return Driver(unseen_arcade(school, **options))

        yield open_one


@pytest.fixture
def player(open_arcade):
    """Someone at the welcome screen."""
    return open_arcade()


@pytest.fixture
def pupil(player):
    """Someone who has logged in as progra02."""
    player.log_in()
    return player
