"""Animals, aliases, and what others may see of a player."""

import random

import pytest

from game import i18n
from game.animals import ANIMALS, FIRST_ANIMAL, animal_of
from game.i18n import _
from game.refusal import Refusal
from game.school.aliases import ADJECTIVES
from game.school.model import Entry, Event, Player
from game.school.people.enrolment import first_entry
from game.school.rules import names
from game.ui import emoji

OWL = FIRST_ANIMAL + [animal.name for animal in ANIMALS].index("Owl")
EVENT = Event("day")


def lines(count, school_class="3A", start=0):
    return [Entry(f"P{n}", school_class, school_class) for n in range(start, start + count)]


def looks(school):
    return {p.id: (p.face, p.alias) for p in school.players.all() if p.kind == "pupil"}


def faces(school, school_class="3A"):
    return [pupil.face for pupil in school.players.in_class(school_class)]


def enter_as_version_1(school, count):
    pupils = [Player(f"{n:024x}", "pupil", f"P{n}", "", "", "3A", n % 24) for n in range(count)]
    school.store.correct(*map(first_entry, pupils))


@pytest.mark.parametrize("count", [30, 36, 72])
@pytest.mark.parametrize("stored_before", [False, True])
def test_classmates_have_different_animals_as_far_as_they_go_round(school, count, stored_before):
    if stored_before:
        enter_as_version_1(school, count)
    else:
        school.players.add(lines(count))
    found = faces(school)
    assert min(found) >= FIRST_ANIMAL
    assert max(map(found.count, found)) == (2 if count > len(ANIMALS) else 1)


@pytest.mark.parametrize("stored_before", [False, True])
def test_nobodys_animal_or_alias_changes_as_others_come_and_go(school, stored_before):
    if stored_before:
        enter_as_version_1(school, 30)
    else:
        school.players.add(lines(30))
    before, pupils = looks(school), school.players.in_class("3A")
    for pupil in pupils[:8]:
        school.players.change(pupil.id, left=True)
    for entry in lines(10, start=100):
        school.players.add_one(entry)
    school.players.add(lines(30, "4A"))
    assert all(looks(school)[pupil.id] == before[pupil.id] for pupil in pupils[8:])
    assert len(set(faces(school))) == 32


def test_a_pupil_who_changes_class_keeps_their_animal_unless_it_is_taken(school):
    school.players.add(lines(18) + lines(18, "3B"))
    stayers, before = school.players.in_class("3B"), looks(school)
    taken = {pupil.face for pupil in stayers}
    for pupil in school.players.in_class("3A"):
        free = pupil.face not in faces(school, "3B")
        assert (school.players.change(pupil.id, school_class="3B").face == pupil.face) == free
    assert taken & {face for face, _alias in before.values()}
    assert len(set(faces(school, "3B"))) == 36
    assert all(looks(school)[pupil.id] == before[pupil.id] for pupil in stayers)


def test_a_class_that_moves_up_keeps_its_animals(school):
    school.players.add(lines(30) + lines(30, "4A"))
    before = looks(school)
    up = {"3A": "4A", "4A": "5A"}
    entries = lines(30) + lines(30, "4A")
    school.players.follow_list([Entry(e.given, e.surname, up[e.school_class]) for e in entries])
    assert looks(school) == before


def test_latecomers_on_two_pcs_end_with_different_animals_on_both(pc, send):
    a, b = pc("a"), pc("b")
    a.players.add(lines(30))
    send(a, b)
    for school, start in (a, 100), (b, 200):
        before = looks(school)
        school.players.add(lines(3, start=start))
    send(a, b)
    send(b, a)
    assert looks(a) == looks(b)
    assert before.items() <= looks(a).items()
    assert len(set(faces(a))) == 36


def test_chosen_faces_and_built_in_portraits_stay(school):
    enter_as_version_1(school, 3)
    first, second, third = school.players.in_class("3A")
    school.store.correct(("player", first.id, "portrait", 7))
    school.players.change(second.id, face=third.face)
    assert faces(school) == [7, third.face, third.face]
    assert school.players.change(third.id, face=2).face == 2
    assert school.players.register("Leo", 5, "", "8-9", "").face == 5
    assert [school.players.need(f"progra0{n}").face for n in (2, 1, 3)] == [0, 1, 2]
    for face in -1, 24, 99:
        with pytest.raises(Refusal):
            school.players.change(first.id, face=face)


def test_choosing_an_animal_takes_nobodys_alias(school):
    school.players.add(lines(36))
    for pupil in school.players.in_class("3A"):
        before = looks(school)
        assert school.players.change(pupil.id, face=OWL).alias.face == OWL
        assert {key for key, look in looks(school).items() if look != before[key]} <= {pupil.id}


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_600_aliases_differ_without_numbers_and_name_their_picture(school, language):
    school.players.add([entry for n in range(24) for entry in lines(25, f"C{n}")])
    i18n.set_language(language)
    shown = [names.public(player, Event(aliases=True)) for player in school.players.all()]
    assert len({name for name, _face in shown}) == 603
    for name, face in (*shown, *map(names.disguise, "abcdef")):
        assert face >= FIRST_ANIMAL
        assert _(animal_of(face).name) in name
        assert not any(map(str.isdigit, name))


def test_every_animal_has_its_picture():
    assert emoji.drawings("animals").keys() == {animal.picture for animal in ANIMALS}


def test_a_disguise_owes_nothing_to_the_players_own_face(school):
    school.players.add(lines(36))
    pupils = school.players.in_class("3A")
    assert sum(names.disguise(pupil.id).face == pupil.face for pupil in pupils) < 6


def test_with_aliases_on_neither_a_name_nor_a_portrait_shows(school):
    ana = school.players.add_one(Entry("Ana", "Gómez", "3A"))
    ana = school.players.change(ana.id, face=3)
    assert names.public(ana, EVENT) == ("Ana G.", 3)
    assert names.public(ana, Event(aliases=True)) == (ana.alias.name, ana.alias.face)


def test_a_typed_nickname_waits_for_a_teacher_during_an_event(pc, send):
    a, b = pc("a"), pc("b")
    guest = a.players.register("Ben Dover", 4, "", "8-9", "")
    assert names.public(guest, Event()) == ("Ben Dover", 4)
    assert names.public(guest, EVENT) == (guest.alias.name, guest.alias.face)
    send(a, b)
    assert b.players.awaiting_approval() == [guest]
    b.players.change(guest.id, approved=True)
    send(b, a)
    assert names.public(a.players.need(guest.id), EVENT) == ("Ben Dover", 4)
    other = a.players.change(a.players.register("Pun", OWL, "", "8-9", "").id, given="Leo")
    assert (names.public(other, EVENT), a.players.awaiting_approval()) == (("Leo", OWL), [])
    assert names.public(a.players.need("progra01"), EVENT) == ("Lúa Curiosa", 1)


def test_a_guest_joins_with_no_typing_and_comes_back_by_their_picture(pc):
    i18n.set_language("en")
    players = pc().players
    offered = players.free_alias(OWL, random.Random(1))
    guest = players.register_alias(offered, "gt", "6-7")
    assert names.public(guest, EVENT) == (guest.name, OWL) == (offered.name, guest.face)
    others = [players.register_alias(offered, "gt", "6-7") for _guest in ADJECTIVES]
    assert len({each.name for each in (guest, *others)}) == len(ADJECTIVES) + 1
    assert others[-1].name == f"{offered.name} 2"
    players.register("Leo", 0, "", "8-9", "secret")
    players = pc().players
    assert set(players.returning_guests()) == {guest, *others}
    assert players.count() == (0, len(ADJECTIVES) + 2, 0)
    assert players.change(guest.id, face=FIRST_ANIMAL).name.endswith("Badger")
    assert players.change(guest.id, given="Noa").name == "Noa"


def test_support_is_set_for_a_whole_class_in_one_step_or_not_at_all(pc, send):
    a, b = pc("a"), pc("b")
    a.players.add(lines(3))
    ids = [pupil.id for pupil in a.players.in_class("3A")]
    with pytest.raises(Refusal):
        a.players.change_many({ids[0]: {"no_strikes": True}, ids[1]: {"division": "3-5"}})
    a.players.change_many({key: {"practise": ["7 × 8"]} for key in ids})
    a.players.change(ids[2], no_strikes=True)
    send(a, b)
    found = [(pupil.practise, pupil.no_strikes) for pupil in b.players.in_class("3A")]
    assert found == [(("7 × 8",), strikes) for strikes in (False, False, True)]


def test_a_station_takes_the_main_pcs_pin_but_no_hash_that_could_hang_it(pc):
    main, station = pc("a").pin, pc("b").pin
    assert main.stored == ""
    main.set("2468")
    station.adopt(main.stored)
    for bad in "", "2468", main.stored.replace("$", "$99999", 1), main.stored + "\n":
        with pytest.raises(Refusal):
            station.adopt(bad)
    station.check("2468")


def test_a_latecomer_is_not_handed_an_animal_that_a_classmate_chose(school):
    first = school.players.add_one(*lines(1))
    chosen = school.players.change(first.id, face=OWL + (first.face == OWL)).face
    school.players.add(lines(34, start=1))
    assert faces(school).count(chosen) == 1
