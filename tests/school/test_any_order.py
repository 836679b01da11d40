"""Whatever three PCs do to a few much-confused pupils, all end as if they had derived it afresh."""

import datetime
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from game.refusal import Refusal
from game.school.model import Division, Entry, Event
from game.school.storage.refresh import rebuild

NAMES = ("Maria", "María", "Ana", "Eva")
CLASSES = ("3A", "3º A", "4A", "5a")


def derived_tables(db):
    return [sorted(db.execute(f"SELECT * FROM {t}")) for t in ("results", "bests", "doubles")]


def derived_afresh(db):
    for table in "results", "bests", "doubles":
        db.execute(f"DELETE FROM {table}")
    rebuild(db)
    return derived_tables(db)


def act(school, rng, play):
    players, rounds, events = school.players, school.rounds, school.events
    who, name = rng.choice(players.all()).id, rng.choice(CLASSES)
    entries = [Entry(given, "Paz", name) for given in rng.sample(NAMES, rng.randint(1, 4))]
    some = rng.choice([each.id for each in rounds.all()] or ["none"])
    rounds.now = lambda: datetime.datetime(rng.choice([2001, 2026, 2026]), 1, rng.randint(1, 9))
    played = play(rng.randint(1, 9), oldest_ranked=rng.choice(["", "8-9"]))
    division = Division(band := rng.choice(["8-9", "12-14"]), band, (name,))
    actions = [
        *[lambda: rounds.save(who, played)] * 6,
        lambda: players.add(entries),
        lambda: players.follow_list(entries, whole_school=rng.random() < 0.5),
        lambda: players.change(who, school_class=name, division=rng.choice(["", band])),
        lambda: players.join(who, rng.choice(players.all()).id),
        lambda: [players.separate(key) for key in players.joined_to(who)],
        lambda: rounds.void(some),
        lambda: rounds.move(some, who),
        lambda: rounds.prefer(some),
        lambda: rounds.grant_try(who, fresh=rng.random() < 0.5),
        lambda: events.save(replace(events.current(), divisions=(division,))),
        lambda: events.choose(rng.choice(events.all()).id),
        lambda: rng.random() < 0.4 and school.erase_player(who),
    ]
    with suppress(Refusal):
        rng.choice(actions)()


@pytest.mark.parametrize("seed", range(3))
def test_every_pc_agrees_with_a_fresh_derivation(pc, play, send, contents, seed):
    rng, pcs = random.Random(seed), [pc(name) for name in "abc"]
    pcs[0].events.start(Event(tries=1))
    for school in pcs:
        send(pcs[0], school)
        school.events.start(Event(tries=1 + seed))
        school.players.add([Entry(rng.choice(NAMES), "Paz", "3A")])
    for _step in range(120):
        school, other = rng.sample(pcs, 2)
        if rng.random() < 0.08:
            send(other, school, erasures=rng.random() < 0.5)
        else:
            act(school, rng, play)
        assert school.store.read(derived_tables) == school.store.write(derived_afresh)
    a, b, c = pcs
    for source, target in ((b, a), (c, a), (a, b), (a, c)) * 2:
        send(source, target, erasures=True)
    assert contents(a) == contents(b) == contents(c)
    assert a.rounds.count() > 5
