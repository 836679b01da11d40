"""Where the data goes, and where the details go when something breaks."""

import logging
import sys
from pathlib import Path

import psutil
import pytest

from game.cli import folder
from game.cli.window import LogFile

NO_PYGAME = "sys.modules['pygame'] = None"
# The welcome screen fails once. The program then reports what it shows, and is shut down.
ONE_BAD_FRAME = """
import signal
from game.shell.entry.welcome import Welcome
from game.ui.dialog import Message
def fail_once(screen):
    del Welcome.step
    raise ValueError("niño")
def report(screen):
    print(screen.title)
    del Message.step
    signal.raise_signal(signal.SIGTERM)
Welcome.step, Message.step = fail_once, report
"""


def databases(place):
    return [file.relative_to(place).parts[0] for file in place.rglob("recreo.sqlite3")]


def test_data_goes_to_the_users_own_folder(recreo, tmp_path):
    (tmp_path / "recreo-data").write_text("a file of this name is not a portable folder")
    recreo("pin", typed="2580")
    assert databases(tmp_path) == ["home"]


def test_a_portable_folder_comes_before_the_users_and_after_the_one_asked_for(recreo, tmp_path):
    (tmp_path / "recreo-data").mkdir()
    recreo("pin", "--data-dir", "mi carpeta ñ", typed="2580")
    assert databases(tmp_path) == ["mi carpeta ñ"]
    recreo("pin", typed="2580")
    assert sorted(databases(tmp_path)) == ["mi carpeta ñ", "recreo-data"]


def test_a_checkout_is_portable_too(tmp_path, monkeypatch):
    (tmp_path / "recreo-data").mkdir()
    monkeypatch.setattr(folder, "__file__", str(tmp_path / "game" / "cli" / "folder.py"))
    assert folder.data_folder(None) == tmp_path.resolve() / "recreo-data"


@pytest.mark.parametrize("exists", [True, False], ids=["data folder", "no data folder"])
def test_a_failure_at_start_up_names_a_log_that_has_the_details(recreo, tmp_path, exists):
    if exists:
        (tmp_path / "data").mkdir()
    done = recreo("--data-dir", "data", first=NO_PYGAME)
    cause, log = done.stderr.removesuffix("\n").split(". The details are in ")
    assert done.returncode == 1
    assert cause.startswith("recreo: Recreo could not go on: ") and "\n" not in cause
    assert Path(log).is_relative_to(tmp_path / ("data" if exists else "temporary"))
    assert "ModuleNotFoundError" in Path(log).read_text("utf-8")


def test_a_failure_of_the_translations_is_told_in_english(recreo):
    broken = "import game.i18n\ngame.i18n.Catalogue = lambda text: int('no catalogue')"
    done = recreo("--lang", "es", first=broken, SDL_VIDEODRIVER="dummy")
    assert done.returncode == 1
    assert done.stderr.startswith("recreo: Recreo could not go on: invalid literal")


def test_an_error_in_a_scene_is_logged_and_the_arcade_goes_on(recreo, tmp_path):
    done = recreo("--data-dir", "data", first=ONE_BAD_FRAME, SDL_VIDEODRIVER="dummy")
    assert (done.returncode, done.stdout, done.stderr) == (0, "Oops!\n", "")
    assert "ValueError: niño" in (tmp_path / "data" / "recreo.log").read_text("utf-8")


def test_the_log_rotates_and_keeps_the_newest(tmp_path):
    log = LogFile(tmp_path)
    for number in range(200):
        log.handle(logging.makeLogRecord({"msg": f"{'x' * 10_000} number {number}"}))
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == ["recreo.log", *(f"recreo.log.{n}" for n in (1, 2, 3))]
    assert all(file.stat().st_size < 215_000 for file in files)
    assert files[0].read_text().endswith("number 199\n")


def test_the_log_returns_to_a_data_folder_that_comes_back(tmp_path):
    log = LogFile(tmp_path / "stick")
    log.handle(logging.makeLogRecord({"msg": "unplugged"}))
    (tmp_path / "stick").mkdir()
    log.handle(logging.makeLogRecord({"msg": "back"}))
    assert (tmp_path / "stick" / "recreo.log").read_text().endswith(" back\n")
    held = [file.path for file in psutil.Process().open_files()]
    assert str(log.path) not in held  # so the stick can be ejected


@pytest.mark.skipif(sys.platform == "win32", reason="it would borrow the real console")
def test_a_command_with_nowhere_to_print_still_gives_its_status(recreo):
    nowhere = "sys.stdin = sys.stdout = sys.stderr = None"
    assert recreo("history", first=nowhere).returncode == 0
    assert recreo("pin", first=nowhere).returncode == 2


def test_a_job_stuck_on_a_dead_folder_does_not_hold_up_the_exit(recreo):
    stuck = """
import time
from game.engine.worker import Worker
worker = Worker()
worker.submit(lambda: (time.sleep(60), print("waited")))
worker.finish(timeout=0.05)
"""
    done = recreo("pin", typed="2580", first=stuck)
    assert (done.returncode, done.stdout) == (0, "The PIN is set.\n")
