"""A short, seeded run of the soak. `python tools/run.py soak` is the whole day."""

import pytest

from game.school.rounds import Rounds
from game.selfcheck.driver import Failed
from game.shell.pin import AskPin
from tools.qa.soak import soak


def test_a_short_day_goes_well(tmp_path):
    figures = soak(tmp_path, players=12, inputs=18_000, hours=0.2, seed=7)
    assert figures["Random inputs"] == 18_000
    assert figures["Rounds finished, all saved"] >= 12
    assert figures["Kinds of screen seen"] >= 15


def test_it_notices_a_way_past_the_pin(tmp_path, monkeypatch):
    monkeypatch.setattr(AskPin, "back", lambda screen: screen.then())
    with pytest.raises(Failed, match="without the PIN"):
        soak(tmp_path, players=2, inputs=4000, hours=0, seed=7)


def test_it_notices_a_lost_round(tmp_path, monkeypatch):
    every = Rounds.all
    monkeypatch.setattr(Rounds, "all", lambda rounds: list(every(rounds))[1:])
    with pytest.raises(Failed, match="rounds saved"):
        soak(tmp_path, players=2, inputs=20, hours=0, seed=7)
