"""Runs the very code that docs/programmers/adding-a-game.md shows."""

import re
from pathlib import Path

import pytest

from game.minigames.catalogue import GAMES
from game.minigames.contract import Round
from game.selfcheck import bots, layout

PAGE = Path(__file__).parents[1] / "docs/programmers/adding-a-game.md"


@pytest.fixture
def stars():
    (code,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert len(code.splitlines()) < 100
    names = {}
    exec(compile(code, str(PAGE), "exec"), names)
    return names["Stars"]()


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_example_gets_setup_help_pause_results_and_rankings(open_arcade, stars, size):
    player = open_arcade(games=[*GAMES, stars], size=size)

    def shows(text):
        player.wait(1)
        assert text in player.reads() and layout.problems(player) == []

    shows("Ten skies")
    player.log_in()
    shows("Count the stars")
    player.click("game:stars", "mode:contest", "most:5")
    shows("Up to 9")
    player.click("play", "pause")
    shows("Paused")
    player.click("help")
    shows("Press that number")
    player.click("done", "resume")
    shows("Contest · Up to 5")
    first, *others = player.sees(Round).skies
    player.click(f"count:{len(first)}")
    player.type("".join(str(len(sky)) for sky in others))
    bots.reach_results(player)
    shows("Well counted!")
    player.click("numbers", "rankings")
    shows("10 skies")
