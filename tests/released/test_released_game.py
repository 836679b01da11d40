"""A game written for release 0dc7337 keeps working. Never edit stars.py.txt."""

import random
from pathlib import Path

import pytest

from game.minigames import contract as c
from game.minigames.catalogue import GAMES
from game.school.model import Division, Entry, Event
from game.selfcheck import bots, layout

SOURCE = Path(__file__).with_name("stars.py.txt").read_text("utf-8")


@pytest.fixture
def stars():
    names = {}
    exec(compile(SOURCE, "stars.py", "exec"), names)
    return names["Stars"]()


def count_them_all(player):
    player.type("".join(str(len(sky)) for sky in player.sees(c.Round).skies))
    return bots.reach_results(player)


def test_it_gets_setup_help_pause_results_and_rankings(open_arcade, stars):
    player = open_arcade(games=[*GAMES, stars])

    def shows(text):
        player.wait(1)
        assert text in player.reads() and layout.problems(player) == []

    shows("Ten skies")
    player.log_in()
    player.click("game:stars", "mode:contest", "most:5")
    shows("Up to 9")
    player.click("play", "pause", "help")
    shows("Press that number")
    player.click("done", "resume")
    shows("Contest · Up to 5")
    count_them_all(player)
    shows("Well counted!")
    player.click("numbers", "rankings")
    shows("10 skies")


def test_a_small_child_gets_stars_for_it_although_it_has_no_cheer(open_arcade, stars):
    player = open_arcade(games=[stars])
    school = player.arcade.school
    ana = school.players.add_one(Entry("Ana", "Souto", "1A"))
    school.events.start(Event(divisions=(Division("small", "6-7", ("1A",)),)))
    player.wait(0.1)
    player.click("play", "class:1A", f"pupil:{ana.id}", "yes", "game:stars", "play")
    assert count_them_all(player).cheer.stars == 3
    assert "Well counted!" in player.reads() and layout.problems(player) == []
    assert [saved.status for saved in school.rounds.recent("stars")] == ["counted"]
    player.click("numbers")
    assert "seconds" in player.reads()


PERSON, RESULT = c.Person("Ana", 3, "es"), c.Result("won", (1,))
RELEASED_FIELDS = {
    c.Person: {"name": "Ana", "portrait": 3, "flag": "es"},
    c.Option: {
        "key": "k", "label": "K", "choices": {"a": "A"}, "default": "a", "many": True,
        "notes": {"a": "!"},
    },
    c.Result: {"outcome": "won", "score": (1, 2), "detail": {"v": 1}},
    c.Past: {"person": PERSON, "mode": c.CLASSIC, "options": {"k": "a"}, "result": RESULT},
    c.Summary: {"headline": "H", "note": "N", "figures": [("1", "one")]},
    c.Context: {
        "player": PERSON, "mode": c.CONTEST, "options": {"k": "a"}, "rng": random.Random(1),
        "words": object(), "time_percent": 150, "own": ["own"], "others": ["others"],
        "best": (4,), "memory": {"m": 1},
    },
    c.Box: {"x": 1, "y": 2, "w": 3, "h": 4},
    c.Button: {"name": "n", "label": "L", "box": c.Box(0, 0, 1, 1), "action": print},
    c.Text: {"char": "a"},
    c.Pointer: {"action": "press", "pos": (1, 2), "button": 3, "touch": True},
}  # fmt: skip
REQUIRED = {c.Option: 4, c.Result: 2, c.Context: 5, c.Pointer: 2}


@pytest.mark.parametrize("kind", RELEASED_FIELDS, ids=lambda kind: kind.__name__)
def test_values_are_built_by_position_and_by_keyword(kind):
    fields = RELEASED_FIELDS[kind]
    for value in (kind(*fields.values()), kind(**fields)):
        assert {name: getattr(value, name) for name in fields} == fields
    required = dict(list(fields.items())[: REQUIRED.get(kind)])
    assert kind(*required.values()) == kind(**required)


def test_the_defaults_are_as_released():
    context, option = (
        c.Context(PERSON, c.CLASSIC, {}, random.Random(), None),
        c.Option("", "", {}, ""),
    )
    assert (context.time_percent, context.own, context.others) == (100, (), ())
    assert (context.best, context.memory, RESULT.detail) == (None, {}, {})
    assert (option.many, option.notes) == (False, {})
    assert tuple(PERSON) == ("Ana", 3, "es")
