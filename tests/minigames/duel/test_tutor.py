"""The tutor over many rounds. tools/bench/simulate_tutor.py measures it with pupils who learn."""

import ast
import datetime
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from game.decks.skills.catalogue import BY_ID, PATH, PLACE
from game.minigames.duel import practice_results
from game.minigames.duel.rules.drill import Drill
from game.minigames.duel.rules.tutor.mastery import Mastery
from game.minigames.values import TUTORED_ROUNDS, Learner, Past
from tests.minigames.duel.moves import answer
from tools.bench import pupils


class Child:
    """Knows the skills before `knows`, and nothing of the rest."""

    def __init__(self, context, band, knows=None, ms=1500):
        self.context, self.band, self.ms = context, band, ms
        self.knows = PLACE[knows] if knows else len(PATH)
        self.saved, self.day = [], datetime.date(2030, 1, 7)

    def play(self, deck="path", misses=lambda drill: False, days_later=0):
        self.day += datetime.timedelta(days_later)
        about = {"own": self.saved, "age_band": self.band, "today": str(self.day)}
        context = self.context("practice", deck, len(self.saved), **about)
        drill = Drill(context)
        while not drill.is_over:
            drill.go_on()
            knows = PLACE.get(drill.question.skill, 0) < self.knows and not misses(drill)
            answer(drill, self.ms, knows or bool(drill.misses))
        result = drill.result()
        stored = replace(result, detail=json.loads(json.dumps(result.detail)))
        self.saved.insert(0, Past(None, "practice", context.options, stored, str(self.day)))
        return drill

    @property
    def mastery(self):
        return Mastery(Learner(self.band, str(self.day), self.saved))


def asked(drill):
    return [each.question for each in drill.answers]


@pytest.mark.parametrize(
    ("band", "knows"),
    [("6-7", "scaled-facts"), ("10-11", "tens"), ("10-11", "equations"), ("15-17", "simplify")],
)
def test_a_child_years_from_their_age_is_placed_in_two_rounds(context, band, knows):
    child = Child(context, band, knows)
    child.play()
    assert child.mastery.placing
    child.play()
    assert not child.mastery.placing and abs(child.mastery.place() - child.knows) <= 1


def test_a_sixteen_year_old_is_asked_no_table(context):
    child = Child(context, "15-17")
    ages = [BY_ID[each.skill].age for _round in range(6) for each in asked(child.play())]
    assert min(ages) >= 12


def test_perfect_practice_moves_on_every_day_and_the_next_round_is_a_button(context):
    child, places = Child(context, "8-9", "table-3"), []
    child.play(), child.play()
    child.knows = len(PATH)
    for _day in range(12):
        drill = child.play(days_later=1)
        places.append(child.mastery.place())
        assert practice_results.next_round(drill).options == {"deck": "path"}
    assert places == sorted(set(places))


def test_at_the_end_of_the_path_a_round_goes_over_many_skills(context):
    child = Child(context, "15-17")
    for _day in range(8):
        drill = child.play(days_later=1)
    assert child.mastery.place() == len(PATH) - 1 and child.mastery.has_finished
    assert max(Counter(each.skill for each in asked(drill)).values()) <= 8
    assert practice_results.cheer(drill).target == "Next: go over it all, to keep it fresh"


def test_a_slow_six_year_old_who_is_right_gets_variety_and_praise(context):
    child = Child(context, "6-7", ms=7000)
    for deck in ("path", "path", "path", "add-10", "add-10"):
        drill = child.play(deck)
        assert len({each.key for each in asked(drill)}) >= 18
        assert practice_results.cheer(drill)[:2] == ("20 right!", 3)


@pytest.mark.parametrize(
    ("ms", "days_later", "stars"), [(1500, 0, 1), (1500, 1, 3), (4500, 1, 3), (9000, 1, 2)]
)
def test_known_takes_two_days_and_quick_allows_for_typing(context, ms, days_later, stars):
    child = Child(context, "8-9", ms=ms)
    child.play("table-7"), child.play("table-7", days_later=days_later)
    assert child.mastery.stars(BY_ID["table-7"]) == stars


def test_a_fact_that_was_missed_returns_at_widening_gaps(context):
    child, gaps = Child(context, "8-9"), []
    first = asked(child.play("table-7", misses=lambda drill: not drill.answers))[0]
    for _day in range(6):
        child.play("table-7", days_later=1)
        mastery = child.mastery
        mastery.today, mastery.round = mastery.today + 1, mastery.round - 1
        gaps.append(1 / mastery.overdue(mastery.recalls[first.key]))
    assert gaps == sorted(set(gaps)) and gaps[-1] > 30


def test_a_round_brings_at_most_four_facts_that_are_new_to_the_child(context):
    child = Child(context, "8-9", "table-6")
    child.play(), child.play()
    for _round in range(4):
        drill = child.play(days_later=1)
        assert 1 <= len({each.question.key for each in drill.answers if not each.right}) <= 4


def test_a_fact_that_is_missed_again_and_again_waits_for_another_round(context):
    drill = Child(context, "8-9", "table-6").play("tables")
    assert max(Counter(each.key for each in asked(drill)).values()) == 3


def test_after_many_mistakes_no_one_method_fills_the_round(context):
    child = Child(context, "10-11", "metric-units")
    child.play(), child.play()
    drill = child.play(misses=lambda drill: len(drill.answers) < 4)
    methods = Counter(each.skill for each in asked(drill) if not BY_ID[each.skill].facts)
    assert max(methods.values()) <= 6


def test_a_missed_month_takes_away_no_step_and_no_star(context):
    child = Child(context, "8-9", "rounding")
    for _round in range(5):
        child.play(days_later=1)
    before = child.mastery
    child.day += datetime.timedelta(35)
    assert child.mastery.place() == before.place()
    assert [*map(child.mastery.stars, PATH)] == [*map(before.stars, PATH)]


def test_the_start_and_the_stars_outlast_the_rounds_that_the_tutor_reads(context):
    child = Child(context, "8-9", "rounding")
    for deck in ("path", "path", "table-7", "table-7"):
        child.play(deck, days_later=1)
    start = child.mastery.start
    child.play("1"), child.play("1")
    child.saved[:0] = child.saved[:1] * TUTORED_ROUNDS
    assert (child.mastery.start, child.mastery.stars(BY_ID["table-7"])) == (start, 3)


def test_the_simulated_pupils_know_nothing_of_the_tutor():
    nodes = ast.walk(ast.parse(Path(pupils.__file__).read_text(encoding="utf-8")))
    ours = {each.module for each in nodes if isinstance(each, ast.ImportFrom)} - {"dataclasses"}
    assert ours == {"game.decks.question", "game.decks.skills.catalogue"}
