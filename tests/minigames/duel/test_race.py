from random import Random

import pytest

from game.decks.kinds.operations import operation
from game.minigames.duel.questions import Level
from game.minigames.duel.rules.answering import Answer
from game.minigames.duel.rules.detail import from_detail, to_detail
from game.minigames.duel.rules.race import PC, Race, Run, place


def race(times, wrong=()):
    played = Race(Level(3).deal(Random(1)))
    for number, at_ms in enumerate(times):
        given = str(int(played.question.answer) + (number in wrong))
        played.submit(Answer(played.question, given, number not in wrong, at_ms))
    return played


def test_the_pc_answers_every_two_seconds_exactly():
    assert [PC.until(ms).right for ms in (1999, 2000, 59_999, 60_000)] == [0, 1, 29, 30]


@pytest.mark.parametrize(
    ("last_ms", "wrong", "wins"),
    [(59_990, (), True), (60_000, (), False), (59_990, (3, 9), True), (40_000, (3, 9, 29), False)],
)
def test_getting_through_first_wins_unless_struck_out(last_ms, wrong, wins):
    assert race([*range(1000, 30_000, 1000), last_ms], wrong).beat_the_pc is wins


def test_nothing_counts_after_the_third_mistake():
    assert len(race(range(1000, 9000, 1000), wrong=(0, 1, 3)).answers) == 4


def test_rank_is_right_answers_then_time_then_mistakes():
    best_first = [
        Run(((10, True), (90, True))),
        Run(((10, True),)),
        Run(((10, True), (20, False))),
        Run(((11, True),)),
    ]
    assert [place(run, best_first) for run in best_first] == [1, 2, 3, 4]


def test_answers_survive_being_stored():
    answers = race([900, 2500, 4000], wrong=[1]).answers
    assert from_detail(to_detail(answers)) == [each.mark for each in answers]
    assert to_detail(answers)["missed"] == [answers[1].question.key]


@pytest.mark.parametrize(
    "rows",
    [None, 7, [[1, "/", 0, 1, 5]], [[9, "^", 10**9, 1, 5]], [["1"]], [[1, "+", 1, 2, -5]]],
)
def test_a_strange_round_from_another_pc_is_passed_over(rows):
    assert from_detail({"answers": rows}) == []


def test_a_missed_fact_has_one_name_whichever_way_round_it_came():
    assert to_detail([Answer(operation(8, "*", 7), "54", False, 900)])["missed"] == ["7 × 8"]
