"""Preparing and saving are jobs of plain values, so these need no screen."""

import pytest

from game.minigames.catalogue import GAMES
from game.minigames.contract import Result
from game.school.model import Event
from game.school.school import School
from game.shell.play import report
from game.shell.play.preparing import prepare
from game.shell.turn import Preferences

DUEL = GAMES[0]


@pytest.fixture
def school(tmp_path):
    with School(tmp_path) as school:
        yield school


def play(school, right, mode="contest", who="progra02", level="5"):
    player, preferences = school.players.need(who), Preferences("", None, {})
    prepared = prepare(school, DUEL, mode, player, preferences, seed=1, options={"level": level})
    played = report.as_play(DUEL, prepared, Result("finished", (-right, 0, 0), duration_ms=1000))
    return prepared, report.save(school, DUEL, [(prepared, played)])[0]


@pytest.mark.parametrize("mode", ["classic", "contest", "practice"])
def test_a_record_must_beat_the_last_and_practice_sets_none(school, mode):
    records = [play(school, right, mode)[1].record for right in (5, 5, 6)]
    assert records == [False, False, mode != "practice"]


def test_rivals_are_contest_rounds_with_the_same_options(school):
    play(school, 1, who="progra01")
    play(school, 2, who="progra01", level="4")
    play(school, 3, "classic", who="progra01")
    assert [past.result.score[0] for past in play(school, 9)[0].context.others] == [-1]


def test_a_round_that_does_not_count_is_not_given_an_earlier_rounds_place(school):
    school.events.start(Event(tries=1))
    play(school, 1, who="progra01")
    assert [play(school, right)[1].place for right in (5, 9)] == [1, None]


def test_a_place_is_given_only_to_one_who_is_ahead_of_somebody(school):
    rounds = [(5, "progra02"), (4, "progra01"), (6, "progra02"), (5, "progra03")]
    assert [play(school, right, who=who)[1].place for right, who in rounds] == [None, None, 1, 2]
