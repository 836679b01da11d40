from random import Random

import pytest

from game.minigames.duel.questions import Question
from game.minigames.duel.rules.answering import Answer
from game.minigames.duel.rules.drill import LONGEST, Drill, mastery


def drill(signs="*", tables=(7,), known=None, level=3):
    return Drill(level, list(signs), tables, known or {}, Random(2))


def give(practice, number, took=0):
    practice.tick(took)
    for char in str(number):
        practice.type(char)
    practice.enter()


def test_only_the_chosen_operations_and_tables_come():
    questions = drill("*/", (7,)).questions
    assert {question.operator for question in questions} == {"*", "/"}
    assert all(7 in (question.left, question.right) for question in questions)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("sign", "+-*/^")
def test_every_operation_can_be_practised_at_every_level(level, sign):
    assert {question.operator for question in drill(sign, level=level).questions} == {sign}


@pytest.mark.parametrize(("off_by", "took", "back"), [(0, 2000, 0), (1, 2000, 1), (0, 7000, 1)])
def test_a_missed_or_slow_fact_comes_back_in_the_round(off_by, took, back):
    practice = drill(tables=range(2, 13))
    first = practice.question
    give(practice, first.answer + off_by, took)
    assert practice.questions[1:].count(first) == back


def test_a_round_ends_however_many_are_missed():
    practice = drill()
    while not practice.is_over:
        give(practice, -1)
    assert len(practice.answers) == LONGEST


def test_the_last_try_at_a_fact_decides_and_a_shaky_one_returns():
    hard, easy = Question(8, "*", 7), Question(6, "*", 6)
    known = mastery(
        [[Answer(easy, 35, 900)], [Answer(hard, 54, 900), Answer(easy, 36, 2000)]],
    )
    assert known == {hard.fact: False, easy: True}
    for seed in range(20):
        questions = Drill(3, ["*"], range(2, 13), known, Random(seed)).questions
        assert hard.fact in [question.fact for question in questions]
