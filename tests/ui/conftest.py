from types import SimpleNamespace

import pytest

from game.engine.app import App
from game.engine.window import Display
from game.engine.worker import Worker
from game.selfcheck.driver import Driver


@pytest.fixture
def show():
    """Puts one screen up with no arcade around it, and gives the person in front of it."""

    def put_up(screen):
        app = App(Display((1280, 720)), Worker(inline=True))
        app.reduced_motion = True
        app.show(screen)
        return Driver(SimpleNamespace(app=app))

    return put_up
