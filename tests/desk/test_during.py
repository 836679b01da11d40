"""Players, their rounds, the projector and this PC."""

import pytest

from game.desk.home import Desk
from game.desk.pupils.players import PlayerPage, PlayersPage
from game.refusal import Refusal
from game.shell.entry.welcome import Welcome
from game.shell.hall.projector import Projector


def listed(teacher):
    return [player.given for player in teacher.sees(PlayersPage).pager.items]


def statuses(teacher, given):
    return [each.status for each in teacher.school.rounds.of_player(teacher.pupil(given).id)]


def test_a_player_is_found_by_class_or_by_any_part_of_their_name(ready):
    ready.click("players", "class", "choice:4º Primaria")
    assert listed(ready) == ["Carla", "Dani", "Eva"]
    ready.click("class", "choice:")
    ready.type("NUNEZ a")
    assert listed(ready) == ["Ana"]
    ready.press("enter")
    assert ready.sees(PlayerPage).player.name == "Ana Núñez"


def test_a_pupil_is_renamed_and_moved_to_another_class(ready):
    ready.look_up("brais")
    ready.click("edit")
    ready.retype("given", "Blas")
    ready.click("classes", "choice:2º ESO", "ok")
    assert "Blas Otero" in ready.reads() and "2º ESO · Ages 12 to 14" in ready.reads()


def test_a_late_pupil_joins_the_class_however_it_is_typed(ready):
    ready.click("players", "add")
    ready.type("Zoe\nMas\n\n")
    assert "needs a class" in ready.reads()
    ready.type("2 eso\n")
    assert ready.pupil("Zoe").school_class == "2º ESO" and "Zoe" in listed(ready)


def test_by_touch_alone_a_pupil_is_found_and_given_extra_time(ready):
    ready.click("players", "search", touch=True)
    for letter in "fiz":
        key = next(w for w in ready.screen.on_view() if getattr(w, "label", "").lower() == letter)
        ready.click(key.name, touch=True)
    assert listed(ready) == ["Fiz"]
    ready.click(f"player:{ready.pupil('Fiz').id}", "time", "choice:150", touch=True)
    assert ready.pupil("Fiz").time_percent == 150 and "50% more time" in ready.reads()


def test_a_password_is_reset(teacher):
    players = teacher.school.players
    guest = players.register("Zipi", 0, "es", "8-9", "forgotten")
    teacher.look_up("zipi")
    teacher.click("password")
    teacher.type("fresh\n")
    assert players.sign_in("Zipi", "fresh") == guest
    with pytest.raises(Refusal):
        players.sign_in("Zipi", "forgotten")


def test_a_round_is_voided_restored_and_moved(ready):
    name = f"round:{ready.record('Ana', 20).id}"
    ready.look_up("ana nu")
    assert "0 ranked tries left" in ready.reads()
    ready.click(name, "void")
    assert statuses(ready, "Ana") == ["void"] and "1 ranked try left" in ready.reads()
    ready.click(name, "restore", name, "move", f"player:{ready.pupil('Fiz').id}")
    assert "a podium of its own" in ready.reads()
    ready.click("cancel", f"player:{ready.pupil('Eva').id}")
    assert "a podium of its own" not in ready.reads()
    ready.click("yes")
    assert ready.sees(PlayerPage).pager.items == [] and statuses(ready, "Eva") == ["counted"]


def test_a_try_set_aside_is_shown_and_counts_once_granted(ready):
    ready.record("Ana", 10)
    second = ready.record("Ana", 25)
    ready.click("set-aside")
    assert "Ana Núñez" in ready.reads() and "lowest numbers count" in ready.reads()
    ready.click(f"round:{second.id}", "grant", "yes", "back")
    assert statuses(ready, "Ana") == ["counted", "counted"]
    assert "No tries have been set aside" in ready.reads()


def test_a_pupil_is_erased_only_after_asking(ready):
    ready.record("Dani", 10)
    ready.look_up("dani")
    ready.click("erase")
    ready.press("enter")  # the safe answer
    assert statuses(ready, "Dani") == ["counted"]
    ready.click("erase", "yes")
    assert listed(ready) == [] and ready.school.rounds.count() == 0


def test_leaving_the_projector_does_not_lead_back_to_the_desk(ready):
    ready.record("Ana", 10)
    ready.click("projector")
    assert "Ana N." in ready.reads()
    assert [type(scene) for scene in ready.app.stack] == [Welcome, Projector]


def test_this_pc_is_locked_unlocked_given_a_new_pin_and_closed(teacher):
    teacher.click("this-pc", "kiosk")
    assert teacher.arcade.kiosk and teacher.school.settings.get("kiosk") is True
    assert str(teacher.school.folder) in teacher.reads().replace("\n", "")
    teacher.click("kiosk", "pin")
    assert not teacher.arcade.kiosk and teacher.school.settings.get("kiosk") is False
    teacher.type("9911\n9911\n")
    teacher.click("ok", "back", "back")
    teacher.unlock("9911")
    teacher.sees(Desk)
    teacher.click("this-pc", "kiosk", "quit", "yes")
    assert not teacher.app.running
