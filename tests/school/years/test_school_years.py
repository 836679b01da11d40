"""Whole school years on many PCs, checked against a model that shares no code with the product.

RECREO_YEARS=500 runs that many seeds. A failure prints the diary of all that was done.
"""

import itertools
import os
import random
from collections import defaultdict
from contextlib import closing

import pytest

from game.school import events, rounds
from game.school.people import players
from game.school.storage.database_file import DatabaseFile
from tests.school.years import cast
from tests.school.years import school_model as model
from tests.school.years.school_model import EITHER, NO, YES
from tests.school.years.simulation import OFFICE, Simulation


@pytest.fixture
def live(tmp_path, monkeypatch, contents):
    def two_years(seed, pcs, steps):
        repeatable(monkeypatch, seed, tmp_path)
        with closing(Simulation(tmp_path, seed, pcs)) as school:
            try:
                for year in 0, 1:
                    school.begin_year(year)
                    for _step in range(steps):
                        school.step()
                    # In half of the schools, some of the first year's results come a year late.
                    if year or seed % 2:
                        school.gather()
                        shown = contents(school.schools[OFFICE])
                        for pc in school.schools.values():
                            assert contents(pc) == shown
                        compare(school)
            except Exception:
                print(*school.diary, sep="\n")
                raise

    return two_years


def repeatable(monkeypatch, seed, folder):
    """Ids break ties, so they come from the seed. Nothing here pulls the plug, so none syncs."""
    rng, pcs, real_open = random.Random(seed), {}, DatabaseFile.open
    for module in events, players, rounds:
        monkeypatch.setattr(module, "new_id", lambda: f"{rng.getrandbits(96):024x}")
    real_id, numbers = DatabaseFile.pc_id, iter(rng.sample(range(1000, 9999), 1000))

    def pc_id(file, seed):
        real = real_id(file, seed)
        return pcs.get(real) or pcs.setdefault(real, f"pc{next(numbers)}")

    def open_unsynced(file):
        db = real_open(file)
        db.execute("PRAGMA synchronous = OFF")
        return db

    monkeypatch.setattr(DatabaseFile, "pc_id", pc_id)
    monkeypatch.setattr(DatabaseFile, "open", open_unsynced)
    monkeypatch.setattr(os, "fsync", lambda file: None)


def compare(simulation):
    school, known = simulation.schools[OFFICE], simulation.model.known(OFFICE)
    pupils = simulation.pupils(OFFICE)
    compare_pupils(simulation, known, pupils)
    plays, saved = {d["id"]: d for d in known["play"]}, {r.id: r for r in school.rounds.all()}
    assert saved.keys() <= plays.keys()
    for key, play in plays.items():
        assert model.is_kept(known, play) in (EITHER, YES if key in saved else NO), key
    child_of = {player.id: child for child, player in pupils}
    for event in school.events.all():
        own = defaultdict(list)
        for played in school.rounds.all(event.id):
            play = plays[played.id]
            assert played.play.score == play["score"]
            assert event.id == play["event"] or model.is_kept(known, play) == EITHER
            holders = model.holders(known, play)
            assert child_of[played.player] in holders, played.id
            own[played.player].append(play | {"reason": played.reason.name})
        compare_event(school, known, event, own, child_of)


def compare_pupils(simulation, known, pupils):
    for child in simulation.children:
        found = [player for each, player in pupils if each == child]
        assert len(found) <= 1, f"{child} is there twice"
        assert model.is_there(known, child) in (EITHER, YES if found else NO), child
        listed = {d["classes"][child] for d in known["list"] if child in d["classes"]}
        for player in found:
            classes = model.of_child(known, "class", child, listed)
            assert cast.class_of(player.school_class) in classes, child
            names = model.of_child(known, "name", child, {cast.plain(child.given)})
            assert cast.plain(player.given) in names, child
            if not any(child in erasure["children"] for erasure in known["erase"]):
                assert player.left == (not child.classes[simulation.year]), child
    classes = simulation.schools[OFFICE].players.classes()
    assert len(classes) == len(set(map(cast.class_of, classes))), "a class is there twice"


def compare_event(school, known, event, own, child_of):
    started = next((d for d in known["event"] if d["id"] == event.id), {"tries": 0, "groups": {}})
    assert event.tries in model.values(known, ("tries", event.id), started["tries"])
    groups = {name: getattr(event.division_of_class(name), "id", None) for name in cast.CLASSES}
    for name, group in groups.items():
        assert group in model.values(known, ("group", event.id, name), started["groups"].get(name))
    podiums, results = {}, defaultdict(list)
    for prize in school.rankings.prizes(event):
        table = getattr(prize.division, "id", None), prize.game, prize.category
        podiums[table] = {child_of[s.player.id]: (s.place, s.score) for s in prize.standings}
    for player, plays in own.items():
        child = child_of[player]
        may_be_in = {groups[name] for name in model.classes_in_event(known, child, event.id, plays)}
        compare_reasons(known, event, child, plays, {group is not None for group in may_be_in})
        for play in plays:
            if play["reason"] == "COUNTS":
                tables = [(group, play["game"], play["category"]) for group in may_be_in]
                stands_in = [table for table in tables if child in podiums.get(table, ())]
                assert len(stands_in) == 1, f"{child} should stand once in one of {tables}"
                results[stands_in[0]].append((child, play["score"]))
    assert podiums == {table: model.places(scores) for table, scores in results.items()}


def compare_reasons(known, event, child, plays, in_a_group):
    tries = defaultdict(list)
    for play in plays:
        voids = model.values(known, ("void", play["id"]), False)
        reasons = {model.uses_no_try(play, *each) for each in itertools.product(voids, in_a_group)}
        if play["reason"] not in reasons:
            assert None in reasons, (play["id"], play["reason"])
            tries[play["game"]].append(play)
    for at_one_game in tries.values():
        shown = {play["id"]: play["reason"] for play in at_one_game}
        limits = model.allowances(known, child, event.id, event.tries)
        assert any(shown in model.verdicts(known, at_one_game, n) for n in limits), (child, shown)


# Each of these has found a fault.
SEEDS = range(int(os.environ.get("RECREO_YEARS", 0))) or [19, 29, 47, 58, 62, 64]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_few_pcs_agree_with_the_model(live, seed):
    live(seed, pcs=2 + seed % 5, steps=90)


def test_thirty_pcs_agree_with_the_model(live):
    live(seed=30, pcs=30, steps=300)
