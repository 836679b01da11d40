from random import Random

import pytest

from game.minigames.values import Context
from game.person import Person


@pytest.fixture
def context():
    """Makes all that a round may know, with any part of it changed."""

    def make(mode="contest", level=3, seed=1, name="Ana", **changes):
        options = {"deck" if mode == "practice" else "level": str(level)}
        fields = {"options": options, "rng": Random(seed), "words": None} | changes
        return Context(Person(name, 112, "es"), mode, **fields)

    return make


class Host:
    title, subtitle = "Maths duel", ""

    def __init__(self):
        self.calls = []

    def watch(self, *_arguments):
        """Every frame calls this, so it is not worth recording."""

    def __getattr__(self, name):
        return lambda *_arguments: self.calls.append(name)


@pytest.fixture
def show(player):
    """Puts a round on the screen with no shell around it, and records its sounds."""

    def put(round_):
        round_.host = Host()
        player.heard = []
        player.app.sound.play = player.heard.append
        player.app.show(round_)
        player.send()
        return round_

    return put
