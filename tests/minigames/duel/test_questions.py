import zlib
from collections import Counter
from random import Random

import pytest

from game.decks.operation import Operation
from game.minigames.duel.questions import LEVELS, Level, blueprint, deal


@pytest.mark.parametrize("level", LEVELS)
def test_every_deal_of_a_level_has_the_same_make_up(level):
    pools = blueprint(level)
    for seed in range(60):
        questions = deal(level, Random(seed))
        assert len({question.fact for question in questions}) == len(questions) == 30
        counts = [sum(q.fact in pool for q in questions) for _count, pool in pools]
        assert counts == [count for count, _pool in pools]


@pytest.mark.parametrize("level", LEVELS)
def test_answers_are_exact_whole_numbers(level):
    for _count, pool in blueprint(level):
        for question in pool:
            sign = question.operator.replace("^", "**")
            assert eval(f"({question.left}) {sign} ({question.right})") == question.answer


def test_levels_hold_what_their_ages_have_learnt():
    signs = {level: {q.operator for q in deal(level, Random(1))} for level in LEVELS}
    assert signs == {1: set("+-"), 2: set("+-*/"), **{n: set("+-*/^") for n in (3, 4, 5)}}
    for level in (1, 2, 3, 4):
        numbers = [n for _c, pool in blueprint(level) for q in pool for n in (q.left, q.answer)]
        assert min(numbers) >= 0
        assert level > 1 or max(numbers) == 20
    assert any(question.answer < 0 for question in deal(5, Random(1)))


def test_a_slow_player_gets_a_fair_mix_too():
    for seed in range(50):
        first_half = Counter(question.operator for question in deal(3, Random(seed))[:15])
        assert set(first_half) == set("+-*/^")
        assert max(first_half.values()) <= 6


def test_a_seed_repeats_its_deal():
    assert deal(3, Random(4)) == deal(3, Random(4)) != deal(3, Random(5))


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="level"):
        deal(6, Random())


@pytest.mark.parametrize(
    ("question", "text"),
    [((-3, "^", 3), "(−3)³"), ((-7, "-", -2), "−7 − (−2)"), ((56, "/", 8), "56 ÷ 8")],
)
def test_operations_are_written_as_at_school(question, text):
    assert str(Operation(*question)) == text and Operation.parse(text) == question


def test_a_level_deals_from_a_seed_just_what_the_last_release_did():
    def checksum(level):
        dealt = (question for seed in range(5) for question in Level(level).deal(Random(seed)))
        return zlib.crc32(" ".join(map(str, dealt)).encode())

    assert list(map(checksum, LEVELS)) == [
        1514099733,
        2839909352,
        3897855192,
        1883983388,
        1303614757,
    ]
