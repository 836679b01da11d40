"""Simulated pupils, who know some things, learn, forget, slip, and type at their own speed.

They see only what a child would: a question, and then whether it was explained. They know the list
of skills, as a school's curriculum, and nothing of the tutor. Every number here is a guess.
"""

import math
import random
from dataclasses import dataclass

from game.decks.question import Question
from game.decks.skills.catalogue import BY_ID, PATH, skill_with

DAY_S = 86_400


def _when_taught() -> dict[str, float]:
    """The age at which each skill is taught, with a year's skills spread over that year."""
    ages = {}
    for skill in PATH:
        year = [each for each in PATH if each.age == skill.age]
        ages[skill.id] = skill.age + (year.index(skill) + 0.5) / len(year)
    return ages


TAUGHT_AT = _when_taught()


def _logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))


@dataclass
class Memory:
    """Of one fact. The chance of recalling it halves in each `half_life`, in days."""

    half_life: float
    last_met: float

    def recall(self, now: float) -> float:
        return 0.5 ** ((now - self.last_met) / self.half_life)


@dataclass
class Method:
    """Of one skill. What school gave stays. What practice adds fades, less with each day of it."""

    from_school: float
    practised: float = 0
    days: int = 0
    last_met: float = 0

    def chance(self, now: float) -> float:
        kept = 0.5 ** ((now - self.last_met) / (7 * 2 ** min(self.days, 6)))
        return self.from_school + (1 - self.from_school) * self.practised * kept

    def learn(self, now: float, share: float) -> None:
        left = (self.chance(now) - self.from_school) / max(1e-9, 1 - self.from_school)
        self.days += int(now) != int(self.last_met)
        self.practised, self.last_met = left + (1 - left) * min(1, share), now


class Pupil:
    """`level` is the age whose work they can do. `talent` is 1 for an average learner."""

    def __init__(self, level: float, talent: float, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.talent = talent
        self.now = 0.4  # in days
        self.slips = rng.uniform(0.015, 0.045) / math.sqrt(talent)
        self.key_s = rng.uniform(0.25, 0.6) * (2 if level < 8 else 1)
        # Nobody's knowledge is even: each skill is some months ahead or behind.
        self.lead = {key: level - age + rng.gauss(0, 0.3) for key, age in TAUGHT_AT.items()}
        self.methods = {key: Method(_logistic(lead / 0.25)) for key, lead in self.lead.items()}
        self.memories: dict[str, Memory] = {}
        for skill in PATH:
            for key in skill.keys if skill.facts else ():
                first_taught = skill_with(key) is skill
                if first_taught and rng.random() < self.methods[skill.id].from_school:
                    self.memories[key] = Memory(rng.uniform(400, 2000), 0)

    def chance(self, skill_id: str, key: str) -> float:
        """Of a right answer just now, but for slips."""
        if not BY_ID[skill_id].facts:
            return self.methods[skill_id].chance(self.now)
        recall = self.recall(key)
        return recall + (1 - recall) * self._works_out(skill_id)

    def recall(self, key: str, days_later: float = 0) -> float:
        memory = self.memories.get(key)
        return memory.recall(self.now + days_later) if memory else 0

    def can_do(self, skill_id: str) -> bool:
        """Whether they would get four in five of a skill right."""
        skill = BY_ID[skill_id]
        keys = skill.keys if skill.facts else [""]
        return sum(self.chance(skill_id, key) for key in keys) / len(keys) >= 0.8

    def _works_out(self, skill_id: str) -> float:
        """The chance of reaching a forgotten fact the long way, as by counting."""
        return 0.7 * _logistic((self.lead[skill_id] + 0.75) / 0.4)

    def answer(self, question: Question) -> tuple[bool, float]:
        """Whether they get it right, and in how many seconds. A right answer teaches them too."""
        skill, rng = BY_ID[question.skill], self.rng
        if skill.facts:
            recall = self.recall(question.key)
            recalled = rng.random() < recall
            knows = recalled or rng.random() < self._works_out(skill.id)
            effort = 0.35 + 0.5 * (1 - recall) if recalled else 2
            if recalled:  # the harder it was to recall, the more that helps
                memory = self.memories[question.key]
                memory.half_life *= 1 + self.talent * (0.3 + 6 * (1 - recall))
                memory.last_met = self.now
            elif knows:
                self._notice(question.key)
        else:
            chance = self.methods[skill.id].chance(self.now)
            knows, effort = rng.random() < chance, 0.55 + 1.2 * (1 - chance)
            self.methods[skill.id].learn(self.now, 0.08 * self._readiness(skill.id) * knows)
        thinking = question.seconds * effort * rng.lognormvariate(0, 0.3)
        seconds = thinking + self.key_s * (len(question.answer) + 1)
        self.now += seconds / DAY_S
        return knows and rng.random() >= self.slips, seconds

    def is_shown(self, question: Question) -> None:
        """The coach explains it, after a mistake or as an example."""
        self.now += 20 / DAY_S
        if BY_ID[question.skill].facts:
            self._notice(question.key)
        else:
            self.methods[question.skill].learn(self.now, 0.2 * self._readiness(question.skill))

    def _readiness(self, skill_id: str) -> float:
        """A method is learnt more slowly without the three skills before it."""
        at = PATH.index(BY_ID[skill_id])
        before = [self.can_do(skill.id) for skill in PATH[max(0, at - 3) : at]]
        return self.talent * (1 + sum(before)) / (1 + len(before))

    def _notice(self, key: str) -> None:
        """Seeing an answer leaves a short memory, if they were attending."""
        if self.rng.random() < 0.85:
            memory = self.memories.get(key)
            before = memory.half_life if memory else 0
            self.memories[key] = Memory(0.7 * before + 0.5 * self.talent, self.now)
