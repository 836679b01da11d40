import pytest

from game.decks.kinds.operations import operation
from game.minigames.duel import practice_results, results
from game.minigames.duel.game import Duel
from game.minigames.duel.rules.answering import Answer
from game.minigames.duel.rules.curriculum import deck_with
from game.minigames.duel.rules.detail import Milestones, to_detail
from game.minigames.duel.rules.drill import Drill
from game.minigames.values import Past, Result
from game.ui import emoji
from tests.minigames.duel.moves import answer, race

SUM = operation(2, "+", 2)


def played(marks, mode="contest", outcome="finished", level="1", **detail):
    """A round with a right answer for each Y, and a wrong one for each n."""
    answers = [Answer(SUM, "4" if mark == "Y" else "5", mark == "Y", 0) for mark in marks]
    return Past(
        None,
        mode,
        {"level": level},
        Result(outcome, (-marks.count("Y"),), to_detail(answers, **detail)),
    )


def table(times):
    answers = [Answer(operation(n, "*", 7), str(7 * n), True, 0) for n in times]
    return Past(None, "practice", {}, Result("finished", (), to_detail(answers)))


PRACTISED = played("n", "practice")
NEARLY_AND_EARNED = {
    "first": ([played("nnn")], [played("nY")]),
    "five": ([played("YYYYnYYYY"), played("Y")], [played("nYYYYY")]),
    "mended": ([PRACTISED], [played("n", "practice", mended=1)]),
    "better": (
        [played("n"), played("YY"), played("Y"), played("YY"), played("YYY", level="2")],
        [played("YYYY", "practice"), played("YY"), played("YYY")],
    ),
    "practice": ([PRACTISED] * 2 + [played("Y", "practice", "left"), played("Y")], [PRACTISED] * 3),
    "hundred": ([played("YYYn")] * 33, [played("YY")] * 50),
    "table": ([table(range(1, 10))], [table(range(1, 6)), table(range(6, 11))]),
    "skills": (
        [played("Y", "practice", milestones=Milestones(stars={"tens": 2}))],
        [played("Y", "practice", milestones=Milestones(stars={"tens": 3}))],
    ),
    "race": ([played("Y"), played("Y", "classic", "won")], [played("Y", outcome="won")]),
    "pc": (
        [played("Y", outcome="won"), played("Y", "classic", "won", company="pair")],
        [played("Y", "classic", "won")],
    ),
}


@pytest.mark.parametrize("sticker", Duel().album_stickers(), ids=lambda sticker: sticker.id)
def test_a_sticker_is_earned_by_what_it_says_and_kept(sticker):
    nearly, enough = NEARLY_AND_EARNED[sticker.id.removeprefix("duel-")]
    strange = Past(None, "other", {}, Result("?", (), {"answers": [7], "mended": "9"}))
    goal = sticker.goals[0]
    assert sticker.done([]) < goal and sticker.done([*nearly, strange]) < goal
    assert goal <= sticker.done(enough) <= sticker.done([*enough, strange, played("n")])
    assert emoji.render(sticker.picture, 32).get_bounding_rect().width


@pytest.mark.parametrize("mode", ["classic", "contest"])
def test_a_six_year_olds_first_game_ends_well(context, mode):
    runner = race(context(mode, level=1), 7, wrong=(1, 4, 6), ms=8000)
    assert results.cheer_race(runner) == ("4 right!", 2, "Next: can you get 5?")


@pytest.mark.parametrize(
    ("right", "slips", "best", "stars", "target"),
    [
        (0, 3, None, 1, "get one right"),
        (1, 3, None, 2, "get 2?"),
        (2, 0, 2, 1, "get 3?"),
        (3, 0, 20, 2, "get 4?"),
        (9, 1, 20, 1, "get 10?"),
        (10, 1, 20, 2, "get 11?"),
        (18, 1, 20, 2, "get 19?"),
        (19, 1, 20, 2, "get 21?"),
        (20, 1, 20, 2, "get 21?"),
        (28, 2, 30, 3, "get 29?"),
        (29, 1, 30, 3, "get 30?"),
        (30, 0, 30, 3, "try level 4"),
    ],
)
def test_stars_and_the_target_follow_the_players_own_best(
    context, right, slips, best, stars, target
):
    before = context("classic", best=best and (-best, 1, 0))
    cheer = results.cheer_race(race(before, right + slips, range(right, 30)))
    assert cheer.stars == stars and target in cheer.target


@pytest.mark.parametrize(
    ("score", "pace"), [((0, 0, 3), None), ((-3, 2000, 3), 20_000), ((-30, 45_000, 0), 1500)]
)
def test_a_pace_takes_the_whole_minute_unless_all_thirty_were_right(score, pace):
    assert Duel().pace_ms(score) == pace


def test_at_the_very_top_the_target_is_time(context):
    assert "in under 44 seconds" in results.cheer_race(race(context(level=5), 30, ms=1500)).target


@pytest.mark.parametrize(("every", "mends", "stars"), [(99, 0, 3), (3, 0, 2), (1, 1, 2), (1, 0, 1)])
def test_putting_mistakes_right_earns_stars_in_practice(context, every, mends, stars):
    drill = Drill(context("practice"))
    while not drill.is_over:
        answer(drill, right=mends if drill.misses else (drill.done + 1) % every)
    assert practice_results.cheer(drill).stars == stars


def test_rankings_learn_what_a_score_is_worth_and_which_ages_a_level_ranks():
    duel = Duel()
    assert (duel.score_points((-12, 5, 1)), duel.score_points(())) == (12, None)
    assert duel.is_zero_score((0, 0, 3)) and not duel.is_zero_score((-1, 5, 3))
    ages = [duel.oldest_ranked({"level": level}) for level in "12345?"]
    assert ages == ["6-7", "8-9", "10-11", "12-14", "", ""]
    skills = ("table-2", "table-3", "ratio", "index-laws")
    assert [duel.oldest_ranked({"level": each}) for each in skills] == ["6-7", "8-9", "12-14", ""]


def test_a_teacher_sees_facts_under_the_names_that_the_grids_and_practice_use():
    duel, answers = (
        Duel(),
        [Answer(operation(8, "*", 7), "54", False, 5), Answer(SUM, "4", True, 9)],
    )
    assert duel.facts_met(Result("won", (), to_detail(answers))) == [
        ("7 × 8", False),
        ("2 + 2", True),
    ]
    cells = {
        (grid.title, down, across): grid.fact(row, column)
        for grid in duel.fact_grids()
        for row, down in enumerate(grid.rows)
        for column, across in enumerate(grid.columns)
    }
    assert all(deck_with(fact) for fact in cells.values() if fact)
    assert cells["Times tables", "8", "7"] == cells["Times tables", "7", "8"] == "7 × 8"
    assert (cells["Taking away", "−5", "13"], cells["Taking away", "−5", "3"]) == ("13 − 5", "")
    assert (cells["Dividing", "÷8", "7"], cells["Squares and cubes", "x³", "4"]) == ("56 ÷ 8", "4³")
