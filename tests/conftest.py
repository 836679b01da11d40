import gc
import os
from contextlib import ExitStack

import pytest

from game import i18n
from game.cli.wiring import unseen_arcade
from game.school.school import School
from game.selfcheck.driver import Driver

os.environ["SDL_AUDIODRIVER"] = "dummy"


def pytest_collection_finish():
    gc.freeze()  # as the real program does after its imports, so that collections are quick


@pytest.fixture(autouse=True)
def english():
    i18n.set_language("en")
    yield
    i18n.set_language("en")


@pytest.fixture
def open_arcade(tmp_path):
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
