import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from game import i18n
from game.cli.main import main
from game.decks import explanation as figures
from game.decks.kinds import fractions, operations
from game.decks.question import Verdict
from game.decks.skills.catalogue import BY_ID, PATH, skill_with
from tests.decks.arithmetic import holds

each_skill = pytest.mark.parametrize("skill", PATH, ids=lambda skill: skill.id)


def questions_of(skill, most=120):
    """All of a small skill, and an even sample of a large one."""
    rng = random.Random(1)
    return [skill.question(key, rng) for key in skill.keys[:: 1 + len(skill.keys) // most]]


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("2/7 + 3/7", "5/7", "5/14"),
        ("1/2 ÷ 3/4", "2/3", "1/24"),
        ("7 + ? = 10", "3", "17"),
        ("15% of 60", "9", "900"),
        ("3.5 km = ? m", "3500", "350"),
        ("27^(−2/3)", "1/9", "-9"),
        ("(−3)²", "9", "-9"),
        ("5x − 1 = x + 7; x = ?", "2", "1"),
        ("Simplify: 6/8", "3/4", "6/8"),
        ("Round to the nearest 10: 45 ≈ ?", "50", "40"),
        ("Lowest common multiple: LCM(4, 6)", "12", "24"),
    ],
)
def test_the_separate_arithmetic_tells_right_from_wrong(question, right, wrong):
    assert holds(question, right) and not holds(question, wrong)


@each_skill
def test_every_answer_and_every_step_of_its_working_is_true(skill):
    for question in questions_of(skill):
        tip, _figure, steps = question.explanation
        assert tip and holds(str(question), question.answer), question
        assert all(holds(*step) for step in steps), question
        assert not steps or steps[-1].answer == question.answer, question
        assert set(question.answer.replace("−", "-")) <= set("0123456789" + skill.signs), question


@each_skill
def test_a_picture_shows_the_questions_own_answer(skill):
    for question in questions_of(skill):
        answer = Fraction(question.answer.replace("−", "-"))
        match question.explanation.figure:
            case figures.Counters(first, change, asks):
                assert answer in ((change,) if asks else (first + change, first)), question
            case figures.NumberLine(start, jumps, asks, places):
                end = Fraction(start + sum(jumps), 10**places)
                assert answer in ((len(jumps), sum(jumps)) if asks else (end,)), question
                assert 1 <= len(jumps) <= 12 and len({n > 0 for n in jumps}) == 1, question
            case figures.DotArray(bands, across, asks) | figures.Strips(bands, across, asks):
                assert answer == sum(bands) * (1 if asks else across), question
            case figures.Overlap(rows, columns, down, across):
                assert answer == Fraction(down * across, rows * columns), question
            case figures.PlaceValue(digits, exponent, shift):
                assert answer in (digits * Fraction(10) ** (exponent + shift), shift), question
            case figures.Balance((xs, number), (other_xs, other)):
                assert xs * answer + number == other_xs * answer + other, question
            case figures.Bars((*_above, (parts, first, change, each)), whole) if each:
                assert answer in ((first + change) * int(each), change * int(each)), question
                assert not whole or int(whole) == parts * int(each), question
            case figures.Bars((*_above, (parts, first, change, _))) if "÷" not in question.formula:
                whole = int(question.explanation.figure.whole or 1)
                assert answer == Fraction(first + change, parts) * whole, question
            case figures.NumberLists(_of, (first, second)):
                assert answer in set(first) & set(second), question


@each_skill
def test_every_deal_is_thirty_with_an_even_mix_and_few_repeats(skill):
    for seed in range(3):
        keys = [question.key for question in skill.deal(random.Random(seed))]
        assert len(keys) == 30 and all(first != second for first, second in pairwise(keys))
        for pool in skill.pools:
            counts = Counter(key for key in keys if key in pool)
            assert counts.total() == 30 // len(skill.pools)
            assert max(counts.values()) == -(-counts.total() // len(pool))


@each_skill
def test_a_key_finds_its_question_again_and_a_spare_is_another(skill):
    rng = random.Random(2)
    dealt = skill.deal(rng)
    assert skill_with(dealt[0].key).question(dealt[0].key, rng).answer == dealt[0].answer
    assert skill.spare(dealt[0], dealt, rng).key != dealt[0].key


def test_a_key_that_we_never_dealt_finds_nothing():
    assert [skill_with(key) for key in ("", "ratio", "ratio:share:1:0:9", "99 × 99")] == [None] * 4


def test_ids_are_unique_and_ages_run_from_6_to_16():
    ages = [skill.age for skill in PATH]
    assert len(BY_ID) == len(PATH) >= 40 and ages == sorted(ages) and set(ages) == set(range(6, 17))


@pytest.mark.parametrize(
    ("question", "verdicts"),
    [
        (
            fractions.like_fractions(1, "+", 1, 4),
            {"RIGHT": "2/4 1/2 0.5 0,5 .5", "WRONG": "2/8 24"},
        ),
        (fractions.simplify(3, 4, 4), {"RIGHT": "3/4", "OTHER_FORM": "6/8 12/16 0.75"}),
        (fractions.equivalent(25, "fraction", "decimal"), {"RIGHT": "0.250", "OTHER_FORM": "1/4"}),
        (fractions.equivalent(25, "percent", "fraction"), {"RIGHT": "2/8", "OTHER_FORM": ".25"}),
        (fractions.fraction_of(1, 4, 5), {"RIGHT": "5 05 5.0 5.", "OTHER_FORM": "20/4"}),
        (operations.operation(3, "-", 8), {"RIGHT": "-5", "UNFINISHED": "- . 3/ 3/0 /4 x"}),
    ],
)
def test_any_equal_value_is_right_unless_the_question_is_about_form(question, verdicts):
    for verdict, typed in verdicts.items():
        assert {question.judge(each) for each in typed.split()} == {Verdict[verdict]}


@pytest.mark.parametrize("language", ["es", "gl", "ca"])
def test_a_deal_is_the_same_in_every_language_but_for_its_words_and_comma(language):
    def dealt():
        return [question for skill in PATH for question in skill.deal(random.Random(3))[:3]]

    english = dealt()
    i18n.set_language(language)
    for ours, theirs in zip(english, dealt(), strict=True):
        assert (ours.key, ours.answer.replace(".", ",")) == (theirs.key, theirs.answer)
        assert theirs.judge(ours.answer) is Verdict.RIGHT
        assert theirs.explanation.tip != ours.explanation.tip


def printed(capsys, *arguments):
    assert main(["--lang", "en", *arguments]) == 0
    return [line.split("\t") for line in capsys.readouterr().out.splitlines()]


def test_the_command_lists_the_skills_and_prints_a_true_deal(capsys):
    assert printed(capsys, "skills")[2] == ["bonds-10", "6", "Bonds to 10"]
    deal = printed(capsys, "skills", "add-negatives", "--seed", "5")
    assert len(deal) == 30 and all(holds(*line) and line[1].isascii() for line in deal)
    assert deal == printed(capsys, "--seed", "5", "skills", "add-negatives")
    assert deal != printed(capsys, "skills", "add-negatives", "--seed", "6")


def test_the_command_refuses_an_unknown_skill(capsys):
    assert main(["--lang", "en", "skills", "juggling"]) == 2
    assert "no skill called juggling" in capsys.readouterr().err
