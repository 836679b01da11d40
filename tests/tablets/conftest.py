import os

import pytest

from tools.qa.tablets.classroom import TabletClassroom


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog, tmp_path):
    """Both processes log an error and go on, which a test must not overlook."""
    yield
    logged = [each for each in caplog.get_records("call") if each.name.startswith("game")]
    assert not logged, "\n".join(map(caplog.handler.format, logged))
    assert [file.read_text() for file in tmp_path.rglob("recreo.log")] == []


@pytest.fixture
def room(tmp_path):
    with TabletClassroom(tmp_path) as classroom:
        yield classroom


@pytest.fixture
def need():
    def skip_or_fail(lacking):
        if lacking:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"It needs {lacking}.")

    return skip_or_fail
