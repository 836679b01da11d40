from types import SimpleNamespace

import pytest

from game.link import linking, runner, sync_command
from game.link.joining import FolderAnswers
from game.link.main import main_runner
from game.link.station import station_runner
from game.link.wire import sealing
from tools.qa.netroom import SchoolPcs, set_up


@pytest.fixture(autouse=True)
def nothing_stumbles(caplog):
    """The link's threads log an error and go on, which a test must not overlook."""
    yield
    logged = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    assert not logged, "\n".join(map(caplog.handler.format, logged))


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(runner, "FOLDER_EVERY", 0.05)
    monkeypatch.setattr(main_runner, "REFRESH_LISTENER_EVERY", 0.1)
    monkeypatch.setattr(station_runner, "HELLO_EVERY", 0.3)
    monkeypatch.setattr(station_runner, "LOOK_EVERY", 0.1)
    monkeypatch.setattr(station_runner, "REDIAL_AFTER", 0.05)
    monkeypatch.setattr(sealing, "_PASSES", 1)
    monkeypatch.setattr(sealing, "_MEMORY", 8192)


@pytest.fixture
def pcs(tmp_path):
    with SchoolPcs(tmp_path) as all_of_them:
        yield all_of_them


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def room(pcs, stick):
    """A main PC and two stations that the stick has visited, and their pupils."""
    main, *stations = (pcs.school(name) for name in ("main", "a", "b"))
    pupils = set_up(main, 6)
    code = sync_command.by_folder(main, stick).new_code
    for school in stations:
        sync_command.by_folder(school, stick, FolderAnswers(code))
    return main, *stations, pupils


@pytest.fixture
def main(pcs):
    """A main PC that is listening, with an event of one try for eight pupils."""
    school = pcs.school("main")
    pupils = set_up(school, 8)
    return SimpleNamespace(school=school, pupils=pupils, link=pcs.link(linking.become_main, school))
