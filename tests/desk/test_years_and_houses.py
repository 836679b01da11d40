from collections import Counter

import pytest

from game.desk.event import planning
from game.desk.event.divisions import Divisions
from game.desk.pupils.houses import HousesPage
from game.files.class_lists import rosters
from game.school.model import Entry, Event
from game.school.rules import names

OWLS = """Forename,Surname,Year,Class,House
Ana,Souto,Year 2,2 Owls,Oak
Brais,Puig,Year 2,2 Owls,OAK
Carme,Vidal,Year 6,6 Hawks,Elm
Dani,Rey,,Robins,
"""


def bring_in(teacher, text):
    teacher.school.players.follow_list(rosters.read(teacher.file("list.csv", text)))
    return {player.given: player for player in teacher.school.players.all()}


def test_the_year_of_a_class_list_gives_the_age_group(teacher):
    pupils, school = bring_in(teacher, OWLS), teacher.school
    assert school.events.age_band(pupils["Ana"]) == "6-7"
    assert planning.bands_of(planning.new_event(teacher.arcade)) == {
        "2 Owls": "6-7",
        "6 Hawks": "10-11",
    }
    late = school.players.add_one(Entry("Eva", "Roca", "2 Owls"))
    moved = school.players.change(pupils["Brais"].id, school_class="6 Hawks")
    assert [school.events.age_band(each) for each in (late, moved)] == ["6-7", "10-11"]


def test_a_later_list_brings_the_year_that_an_earlier_one_lacked(teacher):
    ana = bring_in(teacher, "Forename,Surname,Class\nAna,Souto,2 Owls\nBrais,Puig,2 Owls\n")["Ana"]
    assert teacher.school.events.age_band(ana) == ""
    later = bring_in(teacher, OWLS)["Ana"]
    assert (later.id, later.house, teacher.school.events.age_band(later)) == (ana.id, "Oak", "6-7")


def test_group_for_me_names_the_classes_that_it_cannot_place(teacher):
    bring_in(teacher, OWLS)
    teacher.school.events.start(Event())
    teacher.app.push(Divisions(teacher.arcade))
    teacher.send()
    teacher.click("suggest", "yes")
    assert "cannot tell the age of: Robins." in teacher.reads()
    assert planning.bands_of(teacher.arcade.event) == {"2 Owls": "6-7", "6 Hawks": "10-11"}


def test_a_new_event_keeps_the_groups_that_were_set_by_hand(teacher):
    bring_in(teacher, OWLS)
    arcade, events, by_hand = (
        teacher.arcade,
        teacher.school.events,
        {"Robins": "8-9", "2 Owls": "8-9"},
    )
    events.start(planning.regroup(arcade.ranked_games(), planning.new_event(arcade), by_hand))
    events.choose("open")
    assert planning.bands_of(planning.new_event(arcade)) == {"6 Hawks": "10-11", **by_hand}


def test_houses_come_from_a_class_list_in_one_spelling(teacher):
    pupils = bring_in(teacher, OWLS)
    assert [pupils[name].house for name in ("Ana", "Brais", "Carme", "Dani")] == [
        *("Oak", "Oak", "Elm", "")
    ]


def test_a_house_number_is_not_kept(teacher):
    bring_in(teacher, "Nombre,Apellidos,Clase,Casa\nAna,Souto,2A,12\nBrais,Puig,2A,3 B\n")
    assert teacher.school.players.houses() == []


def test_houses_are_shared_out_with_one_press_and_corrected_by_ticking(teacher):
    players = teacher.school.players
    players.add([Entry(f"N{n}", "", name) for name in ("1A", "1B", "1C") for n in range(7)])
    teacher.wait(1.5)
    teacher.click("pupils", "houses", "count", "choice:3", "main")
    assert Counter(p.house for p in players.all() if p.house) == {"Red": 7, "Green": 7, "Blue": 7}
    assert sorted(Counter(p.house for p in players.in_class("1B")).values()) == [2, 2, 3]
    red = next(pupil for pupil in players.in_class("1A") if pupil.house == "Red")
    teacher.click("house:Blue", f"pupil:{red.id}", "rename")
    teacher.retype("text", "Oak")
    teacher.click("ok")
    assert players.need(red.id).house == "Oak"
    assert teacher.sees(HousesPage).houses == players.houses() == ["Green", "Oak", "Red"]


@pytest.mark.parametrize(
    ("surnames", "shown"),
    [
        (["López", "Lara", "Mata"], ["Joel Ló.", "Joel La.", "Joel M."]),
        (["López", "Lopes", "Lara"], ["Joel López", "Joel Lopes", "Joel La."]),
        (["López Gil", "López Ruiz"], ["Joel López G.", "Joel López R."]),
        (["Li", "Lin", "de la Luz"], ["Joel Li", "Joel Lin", "Joel Lu."]),
        (["López", "López", "Mata"], ["Joel L.", "Joel L.", "Joel M."]),
        (["Álvarez", "Arias"], ["Joel Ál.", "Joel Ar."]),
    ],
)
def test_classmates_get_as_many_letters_as_tell_them_apart(teacher, surnames, shown):
    players = teacher.school.players
    added = [players.add_one(Entry("Joel", surname, "4A")).id for surname in surnames]
    other = players.add_one(Entry("Joel", "Lobo", "4B"))
    assert [names.public_name(players.need(key), Event()) for key in added] == shown
    assert names.public_name(other, Event()) == "Joel L."
