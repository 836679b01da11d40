"""What the desk says before prizes are given, and which of a pupil's two tries counts."""

import pytest

from game.desk.prizes.ceremony import Ceremony
from game.school.model import StoredRound

SCORES = {"Ana": 20, "Brais": 18, "Carla": 16, "Dani": 14, "Eva": 2, "Fiz": 9}


@pytest.fixture
def played(ready):
    for given, right in SCORES.items():
        ready.record(given, right)
    return ready


def winner(teacher):
    return teacher.school.rankings.prizes(teacher.arcade.event)[0].standings[0].player.given


def test_with_nothing_missing_the_ceremony_just_starts(played):
    played.go("prizes")
    assert "Nothing is missing" in played.reads() and "1. Ana Núñez" in played.reads()
    played.click("ceremony")
    played.sees(Ceremony)


@pytest.mark.parametrize("prize", ["ceremony", "diplomas"])
def test_results_from_one_pc_of_many_are_not_enough(played, prize):
    played.click("event", "pcs", "choice:27")
    played.go("prizes", prize)
    assert "Only 1 of 27 PCs" in played.reads() and played.screen.focus == "cancel"


def test_pupils_with_no_result_are_missed(ready):
    ready.record("Ana", 5)
    ready.click("prizes", "ceremony")
    assert "No result yet for 5 of 6 pupils" in ready.reads()


@pytest.mark.parametrize(("press", "first"), [("count", "Eva"), ("keep", "Ana")])
def test_a_double_try_that_decides_a_podium_waits_for_one_press(played, press, first):
    (counted,) = played.school.rounds.of_player(played.pupil("Eva").id)
    other = played.record("Eva", 28)
    played.record("Dani", 1)  # a double too, but one that changes no podium
    played.go("prizes", "ceremony")
    assert "1 double try could change a podium" in played.reads()
    played.click("cancel", "doubles")
    assert "2 right answers" in played.reads() and "28 right answers" in played.reads()
    played.click(f"round:{(other if press == 'count' else counted).id}")
    assert winner(played) == first
    played.click("back", "ceremony")
    played.sees(Ceremony)


def test_picking_the_other_try_can_be_taken_back(played):
    (counted,) = played.school.rounds.of_player(played.pupil("Eva").id)
    other = played.record("Eva", 28)
    played.go("prizes", "doubles", f"round:{other.id}", f"round:{counted.id}")
    assert winner(played) == "Ana"


def test_a_final_that_has_not_ended_comes_before_the_prizes(played):
    rankings, event = played.school.rankings, played.arcade.event
    rankings.finals.call(event.id, rankings.prizes(event)[0], 2, together=False)
    played.go("prizes", "ceremony")
    assert "A final has not ended" in played.reads()
    assert played.next_step == "hall"


def test_only_a_few_of_a_great_many_rounds_set_aside_are_read(played, monkeypatch):
    for _round in range(60):
        played.record("Eva", 1)
    made = []
    monkeypatch.setattr(StoredRound, "__init__", lambda self, *_values: made.append(self))
    played.go("prizes", "doubles")
    assert "Eva Souto" in played.reads() and 0 < len(made) < 10
