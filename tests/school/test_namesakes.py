"""Classmates whose names differ by an accent are two pupils, once each, on every PC."""

from itertools import product

import pytest

from game.school.model import Entry, Player
from game.school.people import identity
from game.school.people.enrolment import first_entry
from game.school.people.pupils import ids_like

MARIA, ACCENTED = Entry("Maria", "Paz", "3A"), Entry("María", "Paz", "3A")
BOTH = [ACCENTED, MARIA]
HISTORIES = {"both": [BOTH], "plain first": [[MARIA], BOTH], "accent first": [[ACCENTED], BOTH]}
LONE = {"plain alone": [[MARIA]], "accent alone": [[ACCENTED]]}


def names(school):
    return sorted(player.given for player in school.players.in_class("3A"))


def table(school):
    return {row.player.given: row.score[0] for row in school.rankings.table("duel", "3")}


@pytest.mark.parametrize("turn", [1, -1])
@pytest.mark.parametrize(("here", "there"), list(product(HISTORIES, HISTORIES | LONE)))
def test_each_is_there_once_with_her_own_rounds(pc, play, send, here, there, turn):
    # Which PC's facts win depends on their ids, so each takes both parts in turn.
    a, b = sorted((pc("a"), pc("b")), key=lambda school: school.store.pc_id)[::turn]
    for school, history in (a, here), (b, there):
        for entries in (HISTORIES | LONE)[history]:
            school.players.add(entries)
            for pupil in school.players.in_class("3A"):
                school.rounds.save(pupil.id, play(len(pupil.given.encode())))
    send(a, b)
    send(b, a)
    for school in a, b:
        assert names(school) == ["Maria", "María"]
        for played in school.rounds.all():
            assert played.play.score == (len(school.players.need(played.player).given.encode()),)
        assert school.players.add(BOTH) == 0


def test_one_typed_in_beside_the_other_on_two_pcs(pc, play, send):
    a, b = pc("a"), pc("b")
    for school, order in (a, BOTH), (b, BOTH[::-1]):
        for entry in order:
            school.rounds.save(school.players.add_one(entry).id, play(len(entry.given.encode())))
    send(a, b)
    assert (names(b), table(b)) == (["Maria", "María"], {"Maria": 5, "María": 6})


def test_a_list_without_accents_is_of_the_same_pupil(school):
    school.players.add([ACCENTED])
    assert school.players.add([Entry("MARIA", "PAZ", "3A")]) == 0
    assert names(school) == ["María"]


def test_a_corrected_name_keeps_its_rounds_when_the_other_arrives(school, play):
    first = school.players.add_one(MARIA)
    school.rounds.save(first.id, play(1))
    school.players.change(first.id, given="María")
    assert school.players.add(BOTH) == 1
    assert (names(school), table(school)) == (["Maria", "María"], {"María": 1})


def test_importing_again_mends_the_pupil_that_version_1_entered_twice(school):
    twice = zip(ids_like(ACCENTED), range(2), strict=False)
    pupils = [Player(key, "pupil", "María", "Paz", "", "3A") for key, _n in twice]
    school.store.correct(*map(first_entry, pupils))
    school.players.add(BOTH)
    assert [school.players.need(pupil.id).given for pupil in pupils] == ["María", "Maria"]


def test_erasing_one_leaves_the_other_her_rounds_and_no_more(pc, play, send):
    a, b = pc("a"), pc("b")
    a.players.add(BOTH)
    b.rounds.save(b.players.add_one(ACCENTED).id, play(6))
    send(b, a)
    maria = next(pupil for pupil in a.players.in_class("3A") if pupil.given == "Maria")
    a.rounds.save(maria.id, play(5))
    a.erase_player(maria.id)
    send(a, b)
    assert table(a) == table(b) == {"María": 6}
    assert b"Maria" not in a.store.path.read_bytes()


def test_claims_that_go_round_in_a_circle_still_leave_one_pupil():
    claims = {"d": "c", "c": "b", "b": "c", "x": "gone", "unused": "b"}
    assert identity.main_ids(claims, "bcdx".__contains__) == {"d": "b", "c": "b"}


def test_a_teacher_can_move_a_round_from_one_to_the_other(school, play):
    school.players.add(BOTH)
    ids = {pupil.given: pupil.id for pupil in school.players.in_class("3A")}
    school.rounds.move(school.rounds.save(ids["Maria"], play(1)).id, ids["María"])
    assert table(school) == {"María": 1}
