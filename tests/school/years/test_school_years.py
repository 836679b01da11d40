"""Whole school years on many PCs, checked against a model that shares no code with the product.

RECREO_YEARS=500 runs that many seeds. A failure prints the diary of all that was done.
"""

import os
import random
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from game.school.storage import row_format, store
from game.school.storage.database_file import DatabaseFile
from tests.school.years import checks
from tests.school.years import copy_steps as copies
from tests.school.years import desk_steps as desk
from tests.school.years import link_steps as link
from tests.school.years.room_model import MAIN, STATION
from tests.school.years.simulation import Simulation

# How often each step is taken.
ON_ANY_PC = {
    desk.play: 34, link.by_folder: 22, link.by_network: 6, desk.guest_plays: 2,
    link.copy_stick: 2, link.conflict_copies: 1.5, link.take_over: 2.5, link.unlink: 0.7,
    link.erase_here: 0.7, copies.take_image: 2.5, copies.put_back: 2, copies.set_clock: 2,
    copies.restart: 1.5,
}  # fmt: skip
NOT_ON_A_STATION = {
    copies.open_copy: 5, desk.import_list: 2, copies.open_saved_school: 1.5, desk.void: 3,
    desk.move: 2.5, desk.prefer: 3, desk.grant: 2.5, desk.edit_event: 2, desk.rename: 1,
    desk.change_class: 1, desk.same_pupil: 1.5, desk.not_the_same: 1, desk.erase_pupil: 2.5,
    link.put_out: 2, link.erase_everywhere: 0.8,
}  # fmt: skip


@pytest.fixture
def live(tmp_path, monkeypatch, contents):
    def two_years(seed, pcs, steps):
        repeatable(monkeypatch, seed)
        with closing(Simulation(tmp_path, seed, pcs)) as sim:
            # Each seed leaves out some of the rarer things, so that the rest is seen clearly.
            weights = (ON_ANY_PC | NOT_ON_A_STATION).items()
            weights = {step: w for step, w in weights if w > 4 or sim.rng.random() < 0.7}
            try:
                for year in 0, 1:
                    begin_year(sim, year)
                    for step in sim.rng.choices(list(weights), weights.values(), k=steps):
                        roles = () if step in ON_ANY_PC else ("main", "alone")
                        if pc := sim.some_pc(*roles):
                            do(sim, step, pc)
                    # In half of the seeds, some of the first year's results come a year late.
                    if year or seed % 2:
                        gather(sim, contents)
            except BaseException:
                print(*sim.diary, sep="\n")
                raise

    return two_years


def repeatable(monkeypatch, seed):
    """Ids break ties, so they come from the seed."""
    rng, pcs, real_id = random.Random(seed), {}, DatabaseFile.place
    numbers = iter(rng.sample(range(1000, 9999), 1000))

    def pc_id(file, seed):
        real = real_id(file, seed)
        return pcs.get(real) or pcs.setdefault(real, f"pc{next(numbers)}")

    monkeypatch.setattr(row_format, "os", SimpleNamespace(urandom=rng.randbytes))
    monkeypatch.setattr(DatabaseFile, "place", pc_id)
    monkeypatch.setattr(store, "digest", str)


def do(sim, step, pc, *arguments):
    """Take a step, and check each PC that it has touched."""
    sim.time += timedelta(minutes=1)
    before = {each: (each.school, each.school.changes, each.model) for each in sim.pcs}
    step(sim, pc, *arguments)
    for each, (school, changes, was) in before.items():
        if (each.school, each.school.changes) != (school, changes) or each.model is not was:
            checks.check_rounds_kept(sim, each, was)
            checks.check_pc(sim, each)
            if step is not desk.play:
                checks.check_names(each)


def begin_year(sim, year):
    """PC 0 sets up its room. Some PCs import a list by themselves, and some wait."""
    sim.year, office = year, sim.pcs[0]
    sim.time += timedelta(days=300 * year)
    for pc in sim.pcs:
        if not year:
            pc.school.pin.set(f"{pc.number:04}")
        if pc.model.role != STATION and (pc is office or sim.rng.random() < 1.5 / len(sim.pcs)):
            do(sim, link.set_up, pc)
    if not year and sim.rng.random() < 0.3:
        do(sim, copies.open_version_1, office)
    do(sim, link.by_folder, office, sim.sticks[0])
    for pc in sim.pcs[1:]:
        if sim.rng.random() < 0.7:
            do(sim, link.by_folder, pc, sim.sticks[0])


def gather(sim, contents):
    """The PCs of each school meet under one main PC, and must then show the same."""
    for pc in sim.pcs:
        checks.check_rankings(sim, pc)
    for school in dict.fromkeys(pc.model.school for pc in sim.pcs if not pc.rows.is_empty):
        pcs = [pc for pc in sim.pcs if pc.model.school == school and not pc.rows.is_empty]
        main = sim.rng.choice([pc for pc in pcs if pc.model.role == MAIN] or pcs)
        do(sim, link.take_over, main)
        stations = meet(sim, main, [pc for pc in pcs if pc is not main])
        for pc in stations:
            # A station cannot send back corrections that its main PC has lost.
            if main.rows | pc.rows != main.rows:
                do(sim, copies.open_copy, main, pc, True)
        meet(sim, main, stations)
        checks.check_rankings(sim, main)
        shown = contents(main.school), main.school.pin.stored
        for pc in stations:
            assert (contents(pc.school), pc.school.pin.stored) == shown, f"{pc} is not as {main}"


def meet(sim, main, others):
    """Its own stations use a new stick, and the rest the network. Returns those that it lets in."""
    stick = sim.new_stick()
    do(sim, link.by_folder, main, stick)
    for pc in others:
        if (pc.model.follows, pc.model.room) == (main.model.key, main.model.room):
            do(sim, link.by_folder, pc, stick)
        else:
            do(sim, link.by_network, pc, main, True)
    do(sim, link.by_folder, main, stick)
    return [pc for pc in others if not main.model.bans(pc.model)]


# Each of these has found a fault, or one that was put in on purpose.
SEEDS = range(int(os.environ.get("RECREO_YEARS", 0))) or [0, 3, 7, 10, 334]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_few_pcs_agree_with_the_model(live, seed):
    live(seed, pcs=2 + seed % 5, steps=90)


def test_thirty_pcs_agree_with_the_model(live):
    live(seed=30, pcs=30, steps=300)
