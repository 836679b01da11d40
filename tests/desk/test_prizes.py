"""What the desk says before prizes are given, and which of a pupil's two tries counts."""

import pytest

from game.desk.prizes.ceremony import Ceremony
from game.reports.diplomas import diplomas_of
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


def test_of_two_classes_both_show_and_the_winner_gets_a_cup_and_a_diploma(played):
    played.go("hall", "projector")
    played.wait(0.5)
    played.press("left")
    assert {"Class cup", "3º Primaria", "4º Primaria"} <= set(played.reads().split("\n"))
    played.press("escape")
    played.hold_ceremony()
    while "Class cup" not in played.reads():
        played.press("enter")
    played.press("enter")
    assert "Primaria" not in played.reads()  # the drum rolls
    played.press("enter")
    assert {"First place!", "3º Primaria", "4º Primaria"} <= set(played.reads().split("\n"))
    *_pupils, cup = diplomas_of(
        played.school, played.arcade.event, played.arcade.describe, everyone=False
    )
    assert cup == ("3º Primaria", "", None, [(1, "Class cup", "Ages 8–9 · 80.0 of 100")])


def test_houses_meet_across_classes(played):
    for given, house in {"Ana": "Oak", "Eva": "Oak", "Brais": "Elm", "Carla": "Elm"}.items():
        played.school.players.change(played.pupil(given).id, house=house)
    _classes, houses = played.school.rankings.cups(played.arcade.event)
    assert (houses.kind, houses.rows) == ("house", [(1, "Elm", 60), (2, "Oak", 50)])


def test_the_house_that_won_a_team_race_gets_a_cup_and_a_diploma(played):
    event = played.arcade.event
    played.school.rankings.races.save_teams("race", event.id, "house", {"Oak": 90, "Elm": 110})
    played.hold_ceremony()
    said = []
    while "Well done, everyone!" not in played.reads():
        said.append(set(played.reads().split("\n")))
        played.press("enter")
    assert {"First place!", "Elm", "Oak"} <= said[-1]
    diplomas = diplomas_of(played.school, event, played.arcade.describe, everyone=False)
    assert {"Elm", "Oak"} & {name for name, *_rest in diplomas} == {"Elm"}


SHOWS = [("hall", "projector"), ("prizes", "ceremony"), ("hall", "finals", "podium:0", "choice:2")]


@pytest.mark.parametrize(("show", "patience"), list(zip(SHOWS, (30, 90, 90), strict=True)))
@pytest.mark.parametrize("back_at_the_desk", [True, False])
def test_a_show_leads_back_to_the_desk_unless_the_teacher_has_gone(
    played, show, patience, back_at_the_desk
):
    played.go(*show)
    played.wait(patience + (-1 if back_at_the_desk else 1))
    played.press("escape")
    assert any(screen.behind_pin for screen in played.app.stack) == back_at_the_desk


def test_a_final_that_pupils_have_played_at_this_keyboard_leads_to_no_desk(played):
    played.go(*SHOWS[-1], "start")
    played.app.show(*played.app.stack[:2])
    played.send()
    played.press("escape")
    assert "desk" in played.names()


def test_a_finalist_is_told_so_and_not_that_it_is_just_for_fun(played):
    played.go(*SHOWS[-1])
    played.arcade.sign_out()
    played.send()
    played.click("play", "class:3º Primaria", f"pupil:{played.pupil('Ana').id}")
    assert "You're in the final!" in played.reads() and "fun" not in played.reads()
    played.click("yes")
    assert "You're in the final!" in played.reads() and "No ranked tries" not in played.reads()
