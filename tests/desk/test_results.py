"""What a class knows, who needs help, a pupil's trend, and setting practice."""

import pytest

from game.desk.results.class_page import ClassResults
from game.desk.results.knowledge import GameFact
from game.desk.results.pupil_page import PupilResults
from game.desk.results.trend import Trend
from game.school.model import Play
from game.selfcheck import bots

HARD = ((7, 8), (6, 7), (8, 9))
EASY = tuple((2, n) for n in range(2, 11))


def answer(teacher, given, right=(), wrong=()):
    """A duel of multiplications."""
    rows = [[a, "*", b, a * b] for a, b in right] + [[a, "*", b, 0] for a, b in wrong]
    return teacher.record(given, len(right), [[*row, 900 * n] for n, row in enumerate(rows, 1)])


def times(a, b):
    return GameFact("duel", f"{a} × {b}")


def practising(teacher):
    return {p.given: p.practise for p in teacher.school.players.all() if p.practise}


@pytest.fixture
def taught(ready):
    """Carla misses three facts, Dani has made one slip, and Eva has not played."""
    answer(ready, "Carla", EASY, HARD)
    answer(ready, "Dani", (*EASY, *HARD[1:]), HARD[:1])
    ready.click("results", "class", "choice:4º Primaria")
    return ready


def test_a_class_shows_who_has_not_played_who_needs_help_and_with_what(taught):
    page = taught.sees(ClassResults)
    assert [player.given for player in page.record.in_need] == ["Carla"]
    assert "Carla Puig" in taught.reads() and "7 × 8,  6 × 7,  8 × 9" in taught.reads()
    assert "1 has not played\nEva Souto" in taught.reads()
    assert page.heat.missed == {times(7, 8): 2, times(6, 7): 1, times(8, 9): 1}
    assert page.heat.met[times(2, 5)] == 2 and page.grid.grid.title == "Times tables"
    taught.click("absent")
    assert [player.given for player in taught.screen.players] == ["Eva"]


def test_the_heat_map_writes_how_many_miss_each_fact(taught):
    def figures():
        return [line for line in taught.reads().split("\n") if line in ("1", "2")]

    with_misses = figures()
    for given in ("Carla", "Dani"):
        answer(taught, given, HARD)
    taught.wait(6)
    # The three facts are in the grid both ways round.
    assert len(with_misses) - len(figures()) == 6
    assert "Nobody stands out" in taught.reads()


def test_a_pupil_who_scores_nothing_needs_help_until_they_score(taught):
    def finds(words):
        options = {"language": "en", "length": "5"}
        play = Play("words", "contest", "x", options, "finished", (-words, 18, 9000), 1, True, {})
        taught.school.rounds.save(taught.pupil("Eva").id, play)
        taught.wait(6)
        return taught.reads()

    assert "Eva Souto\nNo score in Word finder" in finds(0)
    assert "No score" not in finds(1)


def test_a_void_round_teaches_nothing_and_an_earlier_event_still_does(taught):
    (played,) = taught.school.rounds.of_player(taught.pupil("Dani").id)
    taught.school.rounds.void(played.id)
    taught.go("event", "events", "afresh", "yes", "results")
    assert taught.screen.heat.missed[times(7, 8)] == 1 and "3 have not played" in taught.reads()


def test_one_press_sets_a_class_to_practise_and_another_takes_it_back(taught):
    taught.click("practise")
    assert practising(taught) == {
        "Carla": ("7 × 8", "6 × 7", "8 × 9"),
        "Dani": ("7 × 8",),  # not the two that he knows
        "Eva": ("7 × 8", "6 × 7", "8 × 9"),  # her classmates'
    }
    assert taught.arcade.event.modes == {"duel": ("contest", "practice")}
    assert taught.widget("practise").label == "Undo"
    taught.click("practise")
    assert practising(taught) == {} and taught.arcade.event.modes == {"duel": ("contest",)}


def test_the_pupil_is_then_dealt_what_they_missed(taught):
    taught.click("practise", "back", "play", "choice:unlocked")
    carla = taught.pupil("Carla")
    taught.click("play", "class:4º Primaria", f"pupil:{carla.id}", "yes")
    if "game:duel" in taught.names():
        taught.start("duel", "practice")
    for _question in range(6):
        bots.answer(taught, 1)
        taught.wait(1)
    dealt = {answer.question.key for answer in taught.screen.drill.answers}
    assert dealt >= {"7 × 8", "6 × 7", "8 × 9"}


def test_undoing_a_classs_practice_leaves_what_one_pupil_was_set(taught):
    taught.click(f"player:{taught.pupil('Carla').id}", "practise", "back")
    assert practising(taught).keys() == {"Carla"}
    taught.click("practise", "practise")
    assert practising(taught).keys() == {"Carla"}
    assert "practice" in taught.arcade.event.modes["duel"]
    taught.click(f"player:{taught.pupil('Carla').id}")
    assert taught.widget("practise").label == "Stop the practice"
    taught.click("practise")
    assert practising(taught) == {} and taught.arcade.event.modes == {"duel": ("contest",)}


def test_practice_that_the_teacher_opened_stays_open(taught):
    taught.go("event", "games", "mode:duel:practice")
    taught.go("results", "practise", "practise")
    assert taught.arcade.event.modes == {"duel": ("contest", "practice")}


def test_a_pupils_trend_and_grid_cover_all_their_rounds(ready):
    answer(ready, "Ana", EASY[:4], HARD[:1])  # 60 rounds ago
    for n in range(1, 61):
        ready.record("Ana", 4 + n // 5)
    ready.look_up("ana nu")
    ready.click("results")
    page = ready.sees(PupilResults)
    assert "At first 4; now 15 right answers" in ready.reads() and "61 rounds" in ready.reads()
    assert page.heat.missed == {times(7, 8): 1}


@pytest.mark.parametrize(
    ("points", "bars"),
    [([5], [5]), ([1, 2, 3], [1, 2, 3]), ([1, 3, 5, 7, 9, 11, 13], [2, 6, 11])],
)
def test_every_round_is_in_one_bar(points, bars):
    assert Trend(None, None, "", points).bars(3) == bars


def test_results_open_on_a_school_with_nothing_in_it(teacher):
    teacher.click("results")
    assert "No rounds to go by yet" in teacher.reads() and not teacher.widget("practise").enabled


def test_a_round_with_no_move_is_not_where_a_pupil_began(ready):
    for right in (0, 22, 19):
        ready.record("Ana", right, moved=right > 0)
    ready.look_up("ana nu")
    ready.click("results")
    assert "At first 22; now 19 right answers" in ready.reads()
