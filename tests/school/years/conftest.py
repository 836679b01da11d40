import os

import pytest

from game.link.station import station_runner
from game.link.wire import sealing
from game.school.storage.database_file import DatabaseFile

pytest.register_assert_rewrite(
    *(f"tests.school.years.{name}" for name in ("checks", "copy_steps", "desk_steps", "link_steps"))
)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """Nothing here pulls the plug or guesses a code, so no file is synced and no key stretched."""
    real_open = DatabaseFile.open

    def open_unsynced(file):
        db = real_open(file)
        db.execute("PRAGMA synchronous = OFF")
        return db

    monkeypatch.setattr(DatabaseFile, "open", open_unsynced)
    monkeypatch.setattr(os, "fsync", lambda file: None)
    monkeypatch.setattr(sealing, "_PASSES", 1)
    monkeypatch.setattr(sealing, "_MEMORY", 8192)
    monkeypatch.setattr(station_runner, "NAP", 0.01)


@pytest.fixture(autouse=True)
def nothing_stumbles(caplog):
    """The link's threads log an error and go on, which a test must not overlook."""
    yield
    logged = caplog.get_records("call")
    assert not logged, "\n".join(map(caplog.handler.format, logged))
