from collections import Counter
from random import Random

import pytest

from game.minigames.duel.questions import Question
from game.minigames.duel.rules.answering import Answer
from game.minigames.duel.rules.drill import LONGEST, Drill, is_mastered, mastery
from game.minigames.values import Past, Result, Support
from tests.minigames.duel.moves import answer, give


def drill(signs="*", tables=(7,), known=None, level=3):
    return Drill(level, list(signs), tables, known or {}, Random(2))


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


@pytest.mark.parametrize(
    ("question", "slowest"),
    [((12, "*", 12), 6000), ((13, "^", 2), 12_000), ((40, "-", 13), 12_000)],
)
def test_beyond_the_tables_there_is_twice_the_time(question, slowest):
    right = Answer(Question(*question), Question(*question).answer, 0)
    assert is_mastered(right, slowest) and not is_mastered(right, slowest + 10)


def test_after_a_mistake_the_operation_stays_and_only_the_first_answer_counts():
    practice = drill(tables=range(2, 13))
    first, second = practice.questions[:2]
    give(practice, -1, 1000)
    assert (practice.question, practice.done, practice.answer_is_told) == (first, 0, False)
    answer(practice, 50_000)
    assert (practice.question, practice.questions[4]) == (second, first)
    answer(practice, 2000)
    assert [(a.right, a.at_ms) for a in practice.answers] == [(False, 1000), (True, 3000)]
    assert practice.shaky == [first.fact] and practice.result().detail["mended"] == 1


def test_the_second_miss_is_told_the_answer_and_the_third_moves_on():
    practice, seen = drill(), []
    for _ in range(3):
        give(practice, -1)
        seen.append((practice.done, practice.answer_is_told))
    assert seen == [(0, False), (0, True), (1, False)] and practice.mended == 0


def test_the_teachers_facts_lead_whatever_was_chosen(context):
    wanted = ["13 − 5", "6 × 8", "13 − 5", "no such fact", "1 ÷ 0"]
    questions = Drill.of(context("practice", support=Support(practise=wanted))).questions
    assert {str(question.fact) for question in questions[:2]} == {"13 − 5", "6 × 8"}
    assert len(questions) == 20 and all(7 in question for question in questions[2:])


def test_at_most_eight_old_misses_return_and_only_ones_that_we_deal():
    hard = [Question(40 + n, "+", 30) for n in range(12)]
    strange = [Question(n, "+", 10**9) for n in range(50)]
    known = {question.fact: False for question in (*hard, *strange)}
    facts = [question.fact for question in drill("+", known=known, level=1).questions]
    assert sum(fact in known for fact in facts) == 8
    assert all(fact.answer < 100 for fact in facts)


def test_an_old_miss_from_another_table_waits():
    questions = drill(known={Question(6, "*", 8): False}).questions
    assert all(7 in question for question in questions)


def test_the_newest_round_says_whether_a_fact_is_known(context):
    def past(given):
        return Past(None, "classic", {}, Result("lost", (), {"answers": [[7, "*", 8, given, 900]]}))

    assert Drill.of(context("practice", own=[past(56), past(54)])).known == {(7, "*", 8): True}


def test_an_old_miss_of_another_operation_waits():
    questions = drill("+", known={Question(9, "-", 2): False}).questions
    assert {question.operator for question in questions} == {"+"}


def test_one_table_comes_round_evenly():
    assert set(Counter(question.fact for question in drill().questions).values()) == {2}


def test_a_long_list_from_the_teacher_does_not_lengthen_the_round(context):
    wanted = [f"{a} × {b}" for a in range(2, 7) for b in range(7, 13)]
    questions = Drill.of(context("practice", support=Support(practise=wanted))).questions
    assert len({str(question.fact) for question in questions} & set(wanted)) == len(questions) == 20
