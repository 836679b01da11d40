"""Who wins a live race, whether teams are fair, and voiding a race whole."""

import random

import pytest

from game.school.model import Event, Reason
from game.school.prizes.race_rules import balance, places, team_points


def test_places_follow_each_racers_own_ranking():
    scores = {"a": (-20, 5), "b": (-20, 5), "c": (-9, 1), "young": (-30, 9), "younger": (-3, 1)}
    tables = {"a": 3, "b": 3, "c": 3, "young": 1, "younger": 1}
    assert places(scores, tables) == {"a": 1, "b": 1, "c": 3, "young": 1, "younger": 2}


def test_nobody_wins_by_being_alone_at_their_level():
    assert places({"a": (-9,), "b": (-8,), "c": (-2,)}, {"a": 3, "b": 3, "c": 1})["c"] == 3


def test_teams_are_of_one_size_and_pace_and_stay_together():
    usual = {f"p{n:02}": 4 + n * 0.8 for n in range(30)}
    teams = balance(usual, 4)
    assert sorted(map(len, teams)) == [7, 7, 8, 8]
    means = [sum(map(usual.get, team)) / len(team) for team in teams]
    assert max(means) - min(means) < 2.5
    later = balance(dict.fromkeys([*usual, "late"], 9), 4, teams)
    assert [[p for p in team if p != "late"] for team in later] == teams
    assert sorted(map(len, later)) == [7, 8, 8, 8]


def share_won(ours, theirs, *, effort=1.0, flat=0):
    """Of 2,000 duels between two teams with these true paces. Recreo sees five earlier rounds."""
    rng, won = random.Random(1), 0

    def play(pace):
        return min(30, max(0, round(rng.gauss(pace, 1 + pace / 8))))

    def points(paces, effort):
        usual = [sum(play(pace) for _round in range(5)) / 5 for pace in paces]
        return team_points(zip([play(pace * effort) for pace in paces], usual, strict=True))

    for _race in range(2000):
        lead = points(ours[flat:], effort) - points(theirs, 1)
        won += (lead > 0) + (lead == 0) / 2
    return won / 2000


MIXED = [20, 16, 14, 12, 10, 8]


@pytest.mark.parametrize(
    ("ours", "theirs", "flat"),
    [
        (MIXED[2:4], MIXED * 2, 0),
        ([*MIXED, 2, 3], MIXED, 0),
        ([5] * 6, [20] * 6, 0),
        (MIXED, MIXED, 2),
    ],
    ids=["a small team", "two slow children", "a slow team", "two flat batteries"],
)
def test_neither_size_nor_pace_nor_a_flat_battery_decides_a_team_race(ours, theirs, flat):
    assert 0.46 < share_won(ours, theirs, flat=flat) < 0.54


def test_doing_better_than_usual_does_decide_it():
    assert share_won([5] * 12, [20] * 12, effort=1.25) > 0.9


def test_a_voided_race_gives_back_its_tries_on_every_pc_whenever_its_rounds_arrive(
    school, pc, send, play, enrol
):
    ana, brais = enrol(school, "Ana X/1A", "Brais X/1A")
    event, station = school.events.start(Event(tries=1)), pc("b")
    send(school, station)
    school.rounds.save(ana, play(-24, race="r1"))
    second = school.rounds.save(ana, play(-30, race="r2"))
    station.rounds.save(brais, play(-9, race="r1"))
    school.rankings.races.void("r1")
    send(station, school)
    send(school, station)
    for each in school, station:
        assert each.rounds.need(second.id).reason is Reason.COUNTS
        assert each.rounds.tries_left(brais, "duel") == 1
    listed = school.rankings.races.latest(event.id)
    assert {race.id: (len(race.players), race.void) for race in listed} == {
        "r1": (2, True),
        "r2": (1, False),
    }
    school.rankings.races.void("r1", False)
    assert [row.score for row in school.rankings.table("duel", "3")] == [(-24,), (-9,)]


def test_team_races_won_make_a_cup_unless_they_are_voided(school):
    event, races = school.events.current(), school.rankings.races
    for race, oak in ("r1", 120), ("r2", 90), ("r3", 101):
        races.save_teams(race, event.id, "house", {"Oak": oak, "Elm": 100})
    races.save_teams("r4", "another", "house", {"Oak": 1, "Elm": 100})
    assert school.rankings.cups(event)[0].rows == [(1, "Oak", 2), (2, "Elm", 1)]
    races.void("r1")
    assert school.rankings.cups(event)[0].rows == [(1, "Elm", 1), (1, "Oak", 1)]
