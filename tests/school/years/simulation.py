"""Some PCs with real data folders, some sticks, and what the model says of each."""

import itertools
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path

from game.school.school import School
from tests.school.years import cast, reading
from tests.school.years.room_model import MAIN, Fresh, Pc
from tests.school.years.school_model import HANDOVERS


@dataclass(eq=False)
class Computer:
    number: int
    folder: Path
    children: list  # whose list its teacher has
    school: School = None
    model: Pc = field(default_factory=Pc)
    drift: timedelta = timedelta()
    image: Pc = None  # as it was when its disk was copied
    port: int = 0
    kept: frozenset = frozenset()  # its rounds, when it was last checked

    @property
    def rows(self):
        return self.model.rows

    def __repr__(self):
        return f"PC {self.number} ({self.model.role} of {self.model.school})"


@dataclass(eq=False)
class Stick:
    """Or a shared drive. All take turns at one path, as sticks do at one drive letter."""

    folder: Path
    model: dict = field(default_factory=dict)
    strays: dict = field(default_factory=dict)  # by room: the surnames in a sync tool's copies

    def __repr__(self):
        return self.folder.name


class Simulation:
    def __init__(self, folder, seed, pcs):
        self.folder, self.rng = folder, random.Random(seed)
        self.year, self.time = 0, datetime(2026, 9, 14, 9)
        self.diary, self.all_sticks, self.codes = [], [], {}
        self.numbers = itertools.count()
        self.tries = Counter()
        self.agreed = set()  # the rounds that someone has agreed to lose
        self.schools_of = defaultdict(set)  # for each id, the schools that someone put it in
        self.given_to = defaultdict(set)  # whose each round or record has been, on any PC
        self.born = set()  # every school so far
        self.ended = set()  # those that were erased on every PC
        self.bans = set()  # on any main PC
        self.classes = defaultdict(set)  # every class that each child has been in, on any PC
        self.reseated = set()  # the children whose class or records a teacher has corrected
        self.sticks = [self.new_stick(), self.new_stick()]  # those in use, then old copies
        ours, theirs = cast.children(self.rng, "a"), cast.children(self.rng, "b")
        self.children = ours + theirs
        self.pcs = [
            Computer(number, folder / str(number), theirs if number % 4 == 2 else ours)
            for number in range(pcs)
        ]
        for pc in self.pcs:
            self.restart(pc)

    def close(self):
        for pc in self.pcs:
            pc.school.close()

    def note(self, pc, *what):
        self.diary.append(f"{pc}: {' '.join(map(str, what))}")

    def restart(self, pc):
        if pc.school:
            pc.school.close()
        pc.school = school = School(pc.folder)
        school.rounds.now = lambda: self.clock(pc)
        school.players.today = lambda: self.clock(pc).date()
        self.labels(pc)

    def clock(self, pc):
        return self.time + pc.drift + timedelta(milliseconds=pc.number + 1)

    def new_stick(self):
        stick = Stick(self.folder / f"stick {next(self.numbers)}")
        stick.folder.mkdir()
        self.all_sticks.append(stick)
        return stick

    def labels(self, pc):
        """Hand the model the random ids that the product has just made up."""
        keys, room = (pc.school.settings.get(name) for name in ("link_keys", "link_room"))
        pc.model = replace(
            pc.model,
            id=pc.school.store.pc_id,
            key=keys["keys"][0] if keys else "",
            played_as=frozenset(keys["pcs"] if keys else ()),
        )
        number, school = next(self.numbers), reading.school_of(pc.school)
        is_new_room = bool(room) and room[1] not in self.codes
        fresh = Fresh(
            school if school and school not in self.born else f"a new school {number}",
            room[1] if is_new_room else f"a new room {number}",
            number,
        )
        self.born.add(school)
        if is_new_room:
            self.codes[room[1]] = room[0]
        return fresh

    def add(self, pc, rows):
        """Something was entered on this PC. A school is born with its first pupil or event."""
        if not (pc.model.school or rows.is_empty):
            school = self.labels(pc).school
            pc.model = replace(pc.model, school=school)
        pc.model = pc.model.taking(rows)
        self.bring(pc, rows)

    def bring(self, pc, rows):
        for key in rows.of_kind("pupil", "event"):
            self.schools_of[key].add(pc.model.school)
        for play in rows.plays.values():
            self.given_to[play.id] |= {play.player, rows.holder(play)}

    def correct(self, pc, subject, name, value):
        self.note(pc, "sets", name, "of", subject, "to", value)
        if name in HANDOVERS and value:
            self.given_to[subject].add(value)
        pc.model = replace(pc.model, rows=pc.rows.corrected(pc.model.id, subject, name, value))

    def some_pc(self, *roles, but=None):
        found = [pc for pc in self.pcs if pc is not but and (not roles or pc.model.role in roles)]
        return self.rng.choice(found) if found else None

    def main_of(self, pc):
        mains = (each for each in self.pcs if each.model.role == MAIN)
        return next((each for each in mains if each.model.key == pc.model.follows), None)
