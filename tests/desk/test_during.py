"""Players, their rounds, the projector and this PC."""

import pytest

from game.animals import FIRST_ANIMAL
from game.desk.home import Desk
from game.desk.pupils.players import PlayerPage, PlayersPage
from game.refusal import Refusal
from game.school.model import Entry, Reason
from game.school.rules.wording import REASONS
from game.selfcheck import layout
from game.shell.entry.welcome import Welcome
from game.shell.hall.projector import Projector


def listed(teacher):
    return [player.given for player in teacher.sees(PlayersPage).players]


def statuses(teacher, given):
    return [each.status for each in teacher.school.rounds.of_player(teacher.pupil(given).id)]


def test_a_player_is_found_by_class_or_by_any_part_of_their_name(ready):
    ready.click("pupils", "class", "choice:4º Primaria")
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
    ready.click("pupils", "add")
    ready.type("Zoe\nMas\n\n")
    assert "needs a class" in ready.reads()
    ready.type("2 eso\n")
    assert ready.pupil("Zoe").school_class == "2º ESO" and "Zoe" in listed(ready)


def test_by_touch_alone_a_pupil_is_found_and_given_extra_time(ready):
    ready.click("pupils", "search", touch=True)
    for letter in "fiz":
        key = next(
            w for w in ready.screen.visible_widgets() if getattr(w, "label", "").lower() == letter
        )
        ready.click(key.name, touch=True)
    assert listed(ready) == ["Fiz"]
    ready.click(f"player:{ready.pupil('Fiz').id}", "help", "time", "choice:150", touch=True)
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


def test_secret_pictures_are_reset(teacher):
    ana, belongings = (
        teacher.school.players.add_one(Entry("Ana", "Gil", "1A")),
        teacher.school.belongings,
    )
    belongings.choose_secret(ana.id, ("sun", "key"))
    teacher.look_up("ana gil")
    teacher.wait(0.5)
    assert layout.problems(teacher) == []
    teacher.click("secret", "yes")
    assert not belongings.has_secret(ana.id) and "secret" not in teacher.names()


def test_a_round_is_voided_restored_and_moved(ready):
    name = f"round:{ready.record('Ana', 20).id}"
    ready.look_up("ana nu")
    assert "0 tries left" in ready.reads()
    ready.click(name, "void")
    assert statuses(ready, "Ana") == ["void"] and "1 try left" in ready.reads()
    ready.click(name, "restore", name, "move", f"player:{ready.pupil('Fiz').id}")
    assert "a podium of its own" in ready.reads()
    ready.click("cancel", f"player:{ready.pupil('Eva').id}")
    assert "a podium of its own" not in ready.reads()
    ready.click("yes")
    assert ready.sees(PlayerPage).rounds == [] and statuses(ready, "Eva") == ["counted"]


def test_each_round_says_why_it_counts_or_not(ready):
    first, second = ready.record("Ana", 10), ready.record("Ana", 25)
    ready.look_up("ana nu")
    assert REASONS[Reason.COUNTS] in ready.reads() and REASONS[Reason.NO_TRIES] in ready.reads()
    ready.click(f"round:{second.id}", "count")
    assert statuses(ready, "Ana") == ["over_limit", "counted"]
    ready.click(f"round:{second.id}", "void", f"round:{first.id}")
    assert REASONS[Reason.COUNTS] in ready.reads() and "count" not in ready.names()


def test_a_granted_try_is_one_to_play_whatever_was_played_too_often(ready):
    ready.record("Ana", 10)
    ready.record("Ana", 25)
    ready.look_up("ana nu")
    ready.click("grant", "yes")
    assert "1 try left" in ready.reads()
    ready.record("Ana", 12)
    assert statuses(ready, "Ana") == ["counted", "over_limit", "counted"]


def test_pupils_are_counted_apart_from_everyone_else(ready):
    ready.school.players.register("Zipi", 0, "es", "8-9", "")
    ready.click("pupils")
    assert "6 pupils · 1 guest · 3 example users" in ready.reads()
    ready.click("back")
    assert "6 in 3 classes" in ready.reads()


def test_a_pupil_who_has_left_keeps_their_results_and_can_come_back(ready):
    ready.record("Eva", 10)
    ready.look_up("eva")
    ready.click("left")
    ready.go("pupils")
    assert "5 pupils · 1 has left" in ready.reads() and statuses(ready, "Eva") == ["counted"]
    ready.look_up("eva")
    ready.click("left")
    assert ready.pupil("Eva") in ready.school.players.in_class("4º Primaria")


def test_a_typed_nickname_shows_in_public_once_it_is_approved(ready):
    players = ready.school.players
    zipi, zape = (players.register(name, 0, "es", "8-9", "") for name in ("Zipi", "Zape"))

    def public_person():
        return {ready.arcade.person(players.need(each.id)).name for each in (zipi, zape)}

    ready.go("pupils")
    assert not public_person() & {"Zipi", "Zape"}
    ready.click("nicknames", f"approve:{zipi.id}")
    assert public_person() & {"Zipi", "Zape"} == {"Zipi"}
    ready.click("all", f"approve:{zipi.id}")  # the second press takes it back
    assert public_person() & {"Zipi", "Zape"} == {"Zape"}
    ready.go()
    assert "1 nickname to check" in ready.reads()


def test_a_pupil_is_given_another_animal_or_a_portrait(ready):
    ready.look_up("eva")
    assert ready.pupil("Eva").face >= FIRST_ANIMAL
    for face in (7, FIRST_ANIMAL + 12):
        ready.click("face", f"face:{face}")
        assert ready.pupil("Eva").face == ready.sees(PlayerPage).player.face == face


def test_one_pupil_is_privately_moved_to_an_easier_age_group_and_back(ready):
    def level(given):
        return ready.arcade.event.division_of(ready.pupil(given)).options["duel"]["level"]

    ready.look_up("eva")
    ready.click("help", "no-strikes", "division")
    assert [name for name in ready.names() if "choice" in name] == ["choice:", "choice:6-7"]
    ready.click("choice:6-7")  # an age group that has no classes
    assert (level("Eva"), level("Dani")) == ("1", "2")
    assert ready.pupil("Eva").no_strikes and not ready.pupil("Dani").no_strikes
    assert ready.pupil("Eva").school_class == "4º Primaria"
    ready.go("event", "events", "new")
    assert (level("Eva"), level("Dani")) == ("1", "2")  # in the next event too
    ready.look_up("eva")
    ready.click("help", "no-strikes", "division", "choice:")
    assert level("Eva") == "2" and not ready.pupil("Eva").no_strikes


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
    ready.click("hall", "projector")
    ready.wait(0.5)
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


def test_this_pc_is_given_a_name_that_its_files_and_results_carry(ready, second):
    second.go("this-pc", "name")
    second.retype("text", "Library\n")
    assert "Library" in second.reads()
    second.record("Ana", 12)
    results = second.export()
    ready.drop(results)
    assert "Library" in results.name and "1 new round" in ready.reads()
    assert ready.school.pcs.name_of(second.school.store.pc_id) == "Library"
