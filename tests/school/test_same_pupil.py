"""The matcher on another school's file, and the teacher's Same pupil."""

from itertools import product

import pytest

from game.refusal import Refusal
from game.school.model import Division, Entry, Event
from game.school.rules.register import main_ids

MARIA, ACCENTED = Entry("Maria", "Paz", "3A"), Entry("María", "Paz", "3A")
BOTH = [ACCENTED, MARIA]
HISTORIES = {"both": [BOTH], "plain first": [[MARIA], BOTH], "accent first": [[ACCENTED], BOTH]}
LONE = {"plain alone": [[MARIA]], "accent alone": [[ACCENTED]]}
PLAN = Event(tries=1, divisions=(Division("y", "8-9", ("4A",)), Division("o", "10-11", ("5A",))))


def scores(school, player):
    return sorted(played.play.score[0] for played in school.rounds.of_player(player))


@pytest.mark.parametrize(("here", "there"), list(product(HISTORIES, HISTORIES | LONE)))
def test_maria_and_maría_are_there_once_each_with_her_own_rounds(pc, play, send, here, there):
    a, b = pc("a"), pc("b")
    for school, history in (a, here), (b, there):
        for entries in (HISTORIES | LONE)[history]:
            school.players.follow_list(entries)
            for pupil in school.players.in_class("3A"):
                school.rounds.save(pupil.id, play(len(pupil.given.encode())))
    send(a, b)
    send(b, a)
    for school in a, b:
        assert sorted(pupil.given for pupil in school.players.in_class("3A")) == ["Maria", "María"]
        for played in school.rounds.all():
            assert played.play.score == (len(school.players.need(played.player).given.encode()),)


def test_a_list_without_accents_is_of_the_same_pupil(school):
    school.players.add([ACCENTED])
    school.players.follow_list([Entry("MARIA", "PAZ", "3A")])
    assert [pupil.given for pupil in school.players.in_class("3A")] == ["María"]


def test_classmates_with_one_name_are_matched_by_their_animals(pc, play, send):
    a, b = pc("a"), pc("b")
    for school in a, b:
        for pupil in school.players.add([MARIA] * 3):
            school.rounds.save(pupil.id, play(pupil.face))
    assert send(b, a).matched == 3
    assert all(scores(a, pupil.id) == [pupil.face] * 2 for pupil in a.players.in_class("3A"))


def test_merging_another_schools_file_again_adds_nothing(pc, play, enrol, send, contents):
    a, b = pc("a"), pc("b")
    enrol(a, "Ana Paz/4A", "Bea Paz/4A")
    b.rounds.save(enrol(b, "Ana Paz/4A", "Cai Paz/4A")[0], play(1))
    first = send(b, a)
    before, changes = contents(a), a.store.cache.snapshot.stamp
    again = send(b, a)
    assert [(m.rounds, m.players, m.matched) for m in (first, again)] == [(1, 1, 1), (0, 0, 0)]
    assert (contents(a), a.store.cache.snapshot.stamp) == (before, changes)


def test_a_lone_namesake_stays_two_until_the_teacher_says_otherwise(pc, play, enrol, send):
    a, b = pc("a"), pc("b")
    (ours, *_rest), (theirs,) = (
        enrol(a, "Ana Paz/4A", "Bea Paz/4A", "Cai Paz/4A"),
        enrol(b, "Ana Paz/5A"),
    )
    event = b.events.start(PLAN)
    b.players.change(theirs, time_percent=150)
    b.rounds.save(theirs, play(2))
    assert send(b, a).unsure == ["Ana Paz"] and a.players.count().pupils == 4

    a.players.join(ours, theirs)
    assert (scores(a, ours), a.players.need(ours).time_percent) == ([2], 150)
    (prize,) = a.rankings.prizes(event)
    assert (prize.division.id, prize.standings[0].player.id) == ("o", ours)
    assert a.rounds.tries_left(ours, "duel") == 0

    a.players.separate(theirs)
    send(b, a)
    assert (scores(a, ours), scores(a, theirs)) == ([], [2])


def test_the_pupil_who_has_not_left_stays_and_a_guest_cannot_be_joined(school, enrol):
    (old,), (new,) = enrol(school, "Ana Paz/4A"), enrol(school, "Anna Paz/5A")
    school.players.change(old, left=True)
    school.players.join(old, new)
    assert school.players.need(old).id == new
    for other in old, "progra01":
        with pytest.raises(Refusal, match="another pupil"):
            school.players.join(new, other)


def test_an_erasure_reaches_a_record_that_was_joined_meanwhile(pc, play, enrol, send):
    a, b = pc("a"), pc("b")
    ana, anna = enrol(a, "Ana Paz/4A", "Anna Paz/4A")
    send(a, b)
    b.rounds.save(anna, play(1))
    b.players.join(ana, anna)
    a.erase_player(ana)
    send(a, b, erasures=True)
    assert (b.players.count().pupils, b.rounds.count()) == (0, 0)


def test_joins_that_go_round_in_a_circle_still_leave_one_pupil():
    joins = {"d": "c", "c": "b", "b": "c", "x": "gone", "unused": "b"}
    assert main_ids(joins, "bcdx".__contains__) == {"d": "b", "c": "b"}
