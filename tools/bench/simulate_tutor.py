"""How the tutor serves the simulated pupils of pupils.py.

python -m tools.bench.simulate_tutor [SEED]

Each pupil plays two rounds on every school day. A round is the game's own rules, and the tutor
knows of earlier ones only what they would have saved.
"""

import datetime
import json
import random
import statistics
import sys
from collections.abc import Iterator
from dataclasses import replace

from game.decks.skills.catalogue import BY_ID, PATH
from game.minigames.duel.game import Duel
from game.minigames.duel.rules.curriculum import PATH_OPTIONS
from game.minigames.duel.rules.drill import Drill
from game.minigames.values import PRACTICE, Context, Learner, Options, Past
from game.person import Person
from game.school.model import AGE_BANDS
from tools.bench.pupils import Pupil

A_MONDAY = datetime.date(2026, 1, 5)
NOBODY = Person("", None, "")
# Years ahead of their age, and talent
KINDS = {"Weak": (-1.5, 0.6), "Average": (0, 1.0), "Strong": (1.5, 1.6)}
AGES = (7, 8, 9, 10, 11, 12)
PLACING_ROUNDS, ROUNDS = 2, 20
NEAR = 2  # skills, of the 56
TABLES = BY_ID["tables"]
GIVE_UP = 300  # rounds


class Course:
    """One pupil's rounds, day after day."""

    def __init__(self, pupil: Pupil, age: int, seed: int) -> None:
        self.pupil, self.rng = pupil, random.Random(seed)
        self.band = next(band for band in AGE_BANDS if age <= int(band.partition("-")[2]))
        self.saved: list[Past] = []  # newest first
        self.rounds = self.examples = 0

    def _begin_round(self) -> str:
        weeks, days = divmod(self.rounds // 2, 5)
        self.pupil.now = max(self.pupil.now, 7 * weeks + days + 0.4)
        self.rounds += 1
        return (A_MONDAY + datetime.timedelta(int(self.pupil.now))).isoformat()

    def practise(self, options: Options = PATH_OPTIONS) -> Drill:
        today, pupil = self._begin_round(), self.pupil
        context = Context(NOBODY, PRACTICE, options, self.rng, None, own=self.saved)
        drill = Drill(replace(context, age_band=self.band, today=today))
        while not drill.is_over:
            if drill.example:
                pupil.is_shown(drill.example)
                self.examples += 1
                drill.go_on()
            question = drill.question
            right, seconds = pupil.answer(question)
            drill.tick(round(seconds * 1000))
            if not right:
                _type(drill, "9876")
                pupil.is_shown(question)
            _type(drill, question.answer)
        result = drill.result()
        stored = replace(result, detail=json.loads(json.dumps(result.detail)))
        self.saved.insert(0, Past(NOBODY, PRACTICE, options, stored, today))
        return drill

    def practise_at_random(self) -> None:
        """Twenty different table facts, with the same coach after a mistake."""
        self._begin_round()
        for key in self.rng.sample(TABLES.keys, 20):
            question = TABLES.question(key, self.rng)
            if not self.pupil.answer(question)[0]:
                self.pupil.is_shown(question)

    @property
    def step(self) -> int:
        return Duel().path(Learner(self.band, self.saved[0].day, self.saved)).at


def _type(drill: Drill, text: str) -> None:
    for char in text:
        drill.type(char)
    drill.enter()


def _courses(
    ages: tuple[int, ...], lead: float, talent: float, n: int, seed: int
) -> Iterator[Course]:
    rng = random.Random(f"{seed} {lead} {talent}")
    for number in range(n):
        age = ages[number % len(ages)]
        pupil = Pupil(age + rng.random() + lead, talent, rng.getrandbits(32))
        yield Course(pupil, age, rng.getrandbits(32))


def shares_right(kind: str, pupils: int, seed: int) -> list[float]:
    """Of each round after placement."""
    shares = []
    for course in _courses(AGES, *KINDS[kind], pupils, seed):
        rounds = [course.practise().answers for _round in range(PLACING_ROUNDS + ROUNDS)]
        shares += [statistics.fmean(a.right for a in each) for each in rounds[PLACING_ROUNDS:]]
    return shares


def distances(lead: int, pupils: int, seed: int) -> list[int]:
    """After three rounds, from the first skill that each pupil cannot do to the tutor's step."""
    found = []
    for course in _courses(
        tuple(range(6, 14) if lead > 0 else range(9, 17)), lead, 1, pupils, seed
    ):
        for _round in range(3):
            course.practise()
        cannot = (at for at, skill in enumerate(PATH) if not course.pupil.can_do(skill.id))
        found.append(course.step - next(cannot, len(PATH) - 1))
    return found


def _knows_the_tables(pupil: Pupil) -> bool:
    """Whether they would recall nine in ten of the 66 facts a week later."""
    return statistics.fmean(pupil.recall(key, days_later=7) for key in TABLES.keys) >= 0.9


def questions_to_know(way: str, talent: float, pupils: int, seed: int) -> float:
    """The mean, for eight-year-olds. A worked example counts as a question."""
    counts = []
    for course in _courses((8,), 0, talent, pupils, seed):
        while not _knows_the_tables(course.pupil) and course.rounds < GIVE_UP:
            if way == "random":
                course.practise_at_random()
            else:
                course.practise({"deck": way})
        counts.append(20 * course.rounds + course.examples)
    return statistics.fmean(counts)


def _share(values: list[float] | list[int], low: float, high: float) -> str:
    return f"{statistics.fmean(low <= value <= high for value in values):.0%}"


def main(seed: int = 1) -> None:
    print(
        "| Pupils | Rounds with 80 to 95% right | Fewer | More | Mean |\n|---|---:|---:|---:|---:|"
    )
    for kind in KINDS:
        shares = shares_right(kind, 36, seed)
        cells = (_share(shares, *band) for band in ((0.8, 0.95), (0, 0.79), (0.96, 1)))
        print(f"| {kind} | {' | '.join(cells)} | {statistics.fmean(shares):.0%} |", flush=True)
    print(
        f"\n| After three rounds | At their step | Within {NEAR} | Within 5 |\n|---|---:|---:|---:|"
    )
    for name, lead in (("Three years behind", -3), ("Three years ahead", 3)):
        found = distances(lead, 96, seed)
        print(f"| {name} | {' | '.join(_share(found, -n, n) for n in (0, NEAR, 5))} |", flush=True)
    print("\n| Questions to know the tables | Random | Tutor | Share |\n|---|---:|---:|---:|")
    counts = {
        kind: [questions_to_know(way, talent, 36, seed) for way in ("random", "tables")]
        for kind, (_lead, talent) in KINDS.items()
    }
    counts["All"] = [statistics.fmean(each) for each in zip(*counts.values(), strict=True)]
    for kind, (chance, tutor) in counts.items():
        print(f"| {kind} | {chance:.0f} | {tutor:.0f} | {tutor / chance:.0%} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
