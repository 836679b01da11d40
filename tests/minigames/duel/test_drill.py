"""One round of Practice. test_tutor.py follows a player over many."""

import pytest

from game.minigames.duel import practice_results
from game.minigames.duel.rules.drill import Drill
from game.minigames.duel.rules.tutor.choosing import LENGTH
from game.minigames.values import Past, Result, Support
from tests.minigames.duel.moves import answer, give


@pytest.fixture
def drill(context):
    def start(deck="tables", **changes):
        practice = Drill(context("practice", deck, **changes))
        practice.go_on()
        return practice

    return start


def play(practice, right=lambda practice: True, ms=1000):
    while not practice.is_over:
        practice.go_on()
        answer(practice, ms, right(practice))
    return [each.question for each in practice.answers]


@pytest.mark.parametrize("deck", ["1", "5", "table-7", "add-fractions"])
@pytest.mark.parametrize("right", [True, False])
def test_a_chosen_level_or_skill_deals_only_its_own(drill, deck, right):
    practice = drill(deck)
    asked = play(practice, lambda _practice: right)
    assert len(asked) == LENGTH and all(each.key in practice.tutor.chosen for each in asked)


def test_a_missed_question_comes_back_in_the_round_and_a_slow_one_does_not(drill):
    missed = play(drill(), lambda practice: bool(practice.answers))
    assert missed[0] == missed[4]
    assert len({question.key for question in play(drill(), ms=7000)}) == LENGTH


def test_after_a_mistake_the_question_stays_and_only_the_first_answer_counts(drill):
    practice = drill()
    first = practice.question
    give(practice, -1, 1000)
    assert (practice.question, practice.done, practice.answer_is_told) == (first, 0, False)
    answer(practice, 50_000)
    answer(practice, 2000)
    assert [(a.right, a.at_ms) for a in practice.answers] == [(False, 1000), (True, 3000)]
    assert practice.result().detail["mended"] == 1


def test_the_second_miss_is_told_the_answer_and_the_third_moves_on(drill):
    practice, seen = drill(), []
    for _ in range(3):
        give(practice, -1)
        seen.append((practice.done, practice.answer_is_told))
    assert seen == [(0, False), (0, True), (1, False)] and practice.mended == 0


def test_asking_to_be_shown_is_a_miss_that_needs_no_guess(drill):
    practice = drill("5")
    for _ in range(5):
        practice.ask_for_help()
    assert practice.answer_is_told and [(a.given, a.right) for a in practice.answers] == [
        ("", False)
    ]
    assert practice.result().detail["missed"] == [practice.question.key]


@pytest.mark.parametrize(
    ("right", "headline", "stars"),
    [
        (lambda practice: True, "20 right!", 3),
        (lambda practice: practice.answer_is_told, "You kept going!", 1),
        (lambda practice: practice.misses, "You put 20 right!", 2),
        (lambda practice: practice.done % 4 or practice.answer_is_told, "15 right!", 2),
    ],
)
def test_a_copied_answer_is_neither_right_nor_mended(drill, right, headline, stars):
    practice = drill("path", age_band="6-7")
    play(practice, right)
    assert practice_results.cheer(practice)[:2] == (headline, stars)
    assert ("mended" in practice.result().detail) == headline.startswith("You put")


def test_a_new_skill_opens_with_another_question_worked_out_and_no_clock(context):
    practice = Drill(context("practice", "ratio"))
    example = practice.example
    give(practice, 1, 9000)
    assert (practice.question, practice.now_ms, practice.answers) == (None, 0, [])
    assert example.skill == "ratio" and example.key not in [each.key for each in play(practice)]
    again = [Past(None, "practice", {"deck": "ratio"}, practice.result())]
    assert Drill(context("practice", "ratio", own=again)).example is None


def test_an_equal_answer_in_another_form_gets_a_second_go_and_is_no_mistake(drill):
    practice = drill("simplify")
    unsimplified = practice.question.formula
    assert give(practice, unsimplified) is None and practice.other_form == unsimplified
    assert answer(practice).right and (practice.other_form, len(practice.answers)) == ("", 1)


@pytest.mark.parametrize(
    ("deck", "keys", "typed"),
    [
        ("add-fractions", "/3//4.", "3/4"),
        ("add-decimals", "-.5.-/1", "-.51"),
        ("standard-form", "12345678", "123456"),
        ("table-7", "3/4.", "34"),
    ],
)
def test_only_what_could_be_a_number_can_be_typed(drill, deck, keys, typed):
    practice = drill(deck)
    for key in keys:
        practice.type(key)
    assert practice.typed == typed


def test_the_teachers_facts_and_skills_lead_whatever_was_chosen(drill):
    wanted = ["13 − 5", "6 × 8", "13 − 5", "no such fact", "1 ÷ 0", "rounding"]
    asked = play(drill("table-7", support=Support(practise=wanted)))
    led = sorted(each.key.partition(":")[0] for each in asked[:5])
    assert led == ["13 − 5", "6 × 8", "rounding", "rounding", "rounding"]
    assert {each.skill for each in asked[5:]} == {"table-7"}


def test_a_long_list_from_the_teacher_does_not_lengthen_the_round(drill):
    wanted = [f"{a} × {b}" for a in range(2, 7) for b in range(7, 13)]
    assert (
        len({each.key for each in play(drill(support=Support(practise=wanted)))} & {*wanted}) == 20
    )


def race_with(*rows):
    return [Past(None, "contest", {"level": "5"}, Result("finished", (), {"answers": [*rows]}))]


@pytest.mark.parametrize(("deck", "returns"), [("path", True), ("5", True), ("table-7", False)])
def test_a_miss_in_a_race_comes_back_unless_something_else_was_chosen(drill, deck, returns):
    asked = play(drill(deck, own=race_with([16, "*", 11, 170, 900]), age_band="8-9"))
    assert ("11 × 16" in [each.key for each in asked]) == returns


def test_a_miss_that_we_never_dealt_does_not_come_back(drill):
    strange = race_with([7, "+", 10**9, 0, 5], ["ratio", "ratio:x", "1", False, 9])
    assert not {"7 + 1000000000", "ratio:x"} & {q.key for q in play(drill("path", own=strange))}
