"""What two PCs do without seeing each other, and what a merge makes of it."""

from dataclasses import replace

import pytest

from game.school.model import Division, Event

CLASS = ("Ana Gómez/1A", "Bea Ruiz/1A")


def statuses(school):
    return [played.status for played in school.rounds.all()]


def set_aside(school, event_id):
    return [played for played in school.rounds.all(event_id) if played.status == "over_limit"]


def test_changes_to_different_fields_of_an_event_all_survive(pc, play, send):
    a, b = pc("a"), pc("b")
    event, divisions = a.events.start(Event(tries=1)), (Division("8-9", "8-9", ("1A",)),)
    send(a, b)
    for score in 1, 2:
        b.rounds.save("progra02", play(score))
    b.events.save(replace(event, sound=False))
    b.events.save(replace(event, sound=False, turn_seconds=120))
    a.events.save(replace(event, tries=2, divisions=divisions))
    send(a, b)
    send(b, a)
    wanted = replace(event, sound=False, turn_seconds=120, tries=2, divisions=divisions)
    assert a.events.current() == b.events.current() == wanted
    assert statuses(a) == statuses(b) == ["counted", "counted"]


def test_an_old_copy_of_an_event_saves_only_what_was_edited(school):
    old = school.events.start(Event(tries=1))
    school.events.save(replace(old, tries=2))
    school.events.save(replace(old, sound=False), edited_from=old)
    assert school.events.current() == replace(old, tries=2, sound=False)


def test_a_merge_counts_what_an_erasure_kept_out_or_deleted(pc, play, enrol, send):
    a, b = pc("a"), pc("b")
    ana, bea, cai = enrol(b, *CLASS, "Cai Sol/1B")
    send(b, a)
    for who in ana, bea:
        a.erase_player(who)
    b.players.change(ana, time_percent=150)
    for who in ana, ana, ana, cai:
        b.rounds.save(who, play(1))
    assert "2 players and 3 rounds" in send(b, a).warnings()[0] and a.rounds.count() == 1
    assert "2 players and 3 rounds" in send(a, b, erasures=True).warnings()[0]
    assert (b.rounds.count(), send(b, a).warnings()) == (1, [])


@pytest.mark.parametrize("forfeit_arrives_last", [False, True])
def test_a_forfeited_try_is_spent_on_every_pc(pc, play, send, forfeit_arrives_last):
    a, b = pc("a"), pc("b")
    a.events.start(Event(tries=1))
    send(a, b)
    spoilt = a.rounds.save("progra02", play(9, ranked=False, detail={"forfeited": True}))
    b.rounds.save("progra01", play(5))
    second = b.rounds.save("progra02", play(1))
    source, school = (a, b) if forfeit_arrives_last else (b, a)
    send(source, school)
    assert [played.id for played in set_aside(school, spoilt.event)] == [second.id]
    assert [row.score for row in school.rankings.table("duel", "3")] == [(5,)]
    school.rounds.grant_try("progra02")
    assert set_aside(school, spoilt.event) == []
    assert school.rounds.tries_left("progra02", "duel") == 0
    school.rounds.void(spoilt.id)
    assert school.rounds.tries_left("progra02", "duel") == 1


@pytest.mark.parametrize("own_event", [False, True])
def test_rounds_of_another_event_can_be_counted_in_this_one(
    pc, play, enrol, send, contents, own_event
):
    a, b, c = pc("a"), pc("b"), pc("c")
    ana, bea = enrol(b, *CLASS)
    a.rounds.save("progra02", play(0))  # free play, on another PC, stays out
    event = a.events.start(Event(tries=1))
    other = b.events.start(Event()) if own_event else b.events.current()
    b.rounds.grant_try(ana)
    for who, score in (ana, 5), (ana, 4), (bea, 3), (bea, 2):
        b.rounds.save(who, play(score))
    assert send(b, a).other_events == 4
    assert (other.id, b.store.pc_id, 4) in a.rounds.outside(event.id)
    a.rounds.bring_in(other.id, b.store.pc_id)
    assert a.rounds.outside(event.id) == [("open", a.store.pc_id, 1)]
    (prize,) = a.rankings.prizes(event)
    assert [(row.player.id, row.score) for row in prize.standings] == [(bea, (3,)), (ana, (4,))]
    assert [(r.player, r.event) for r in set_aside(a, event.id)] == [(bea, event.id)]
    for source, target in (a, c), (b, c), (a, b):
        send(source, target)
    assert contents(a) == contents(b) == contents(c)
