"""What a player knows, worked out afresh from their saved rounds of every mode."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from game.decks.card_deck import is_card
from game.decks.skill import Skill
from game.decks.skills.catalogue import BY_ID, PATH, PLACE
from game.minigames.duel.rules.answering import SavedAnswer, times
from game.minigames.duel.rules.curriculum import PATH_OPTIONS
from game.minigames.duel.rules.detail import Milestones, ahead_in, from_detail, milestones_in
from game.minigames.duel.rules.tutor.placement import likely_place
from game.minigames.values import TUTORED_ROUNDS, Learner

PLACING_ANSWERS = 40  # two rounds
DAYS_TO_KNOW = 2
GAPS = (1, 1, 1.5, 3, 6, 14, 40, 90)  # days until it is due, by the days on which it went well
PASS_SHARE = 0.85  # of a skill's facts
SLOWEST_KEY_MS = 1200


@dataclass(slots=True)
class Recall:
    """How well a player remembers one fact, or one skill that is tracked as a whole."""

    right: bool = False  # the last time
    by_heart: bool = True  # it has never been missed or slow
    was_hard: bool = False  # it has been missed, and not by a slip
    day: int = 0  # when it was last asked
    round: int = 0
    right_days: int = 0  # the days on which it was right, since it was last missed
    quick_days: int = 0
    right_on: int = -1
    quick_on: int = -1

    @property
    def known(self) -> bool:
        return self.quick_days >= DAYS_TO_KNOW

    def went_well(self, day: int, *, quick: bool) -> None:
        self.right_days += day != self.right_on
        self.right_on, self.by_heart = day, self.by_heart and quick
        if quick:
            self.quick_days += day != self.quick_on
            self.quick_on = day

    def was_missed(self) -> None:
        """One miss of something well known is more likely a slip. A second starts it afresh."""
        if not (self.right and (self.known or self.by_heart)):
            self.right_days = self.quick_days = 0
            self.was_hard, self.by_heart = True, False


@dataclass(slots=True)
class Miss:
    """A question that must come back, until it is right in a later round."""

    round: int
    rounds: int = 1  # the number of rounds in a row in which it was missed


class Mastery:
    """A player's knowledge of each fact and skill. A round in play updates it with `add`."""

    def __init__(self, learner: Learner) -> None:
        self.age_band = learner.age_band
        self.recalls: dict[str, Recall] = {}  # by a fact's or a card's key, or a whole skill's id
        self.results: dict[str, list[bool]] = defaultdict(list)  # by skill, oldest first
        self.missed: dict[str, Miss] = {}  # by key, oldest first
        self.start: int | None = None  # where they were placed
        self.path_answers = 0
        self.round = 0
        self._stars: dict[str, int] = {}  # those in saved milestones
        self._passed: set[str] = set()  # a later slip does not take a pass back
        for past in reversed(learner.rounds):
            self._apply_milestones(milestones_in(past.result.detail))
        latest = learner.rounds[:TUTORED_ROUNDS]
        rounds = [(past, from_detail(past.result.detail)) for past in reversed(latest)]
        self.key_ms = _typing_speed([marks for _past, marks in rounds[-10:]])
        for past, marks in rounds:
            self.today, ahead = _ordinal(past.day), ahead_in(past.result.detail)
            for number, (mark, took_ms) in enumerate(zip(marks, times(marks), strict=True)):
                self.add(mark, took_ms, ahead=number in ahead)
            self.path_answers += len(marks) * (past.options == PATH_OPTIONS)
            self.round += 1
        self.today = _ordinal(learner.today)

    def add(self, mark: SavedAnswer, took_ms: int, *, ahead: bool = False) -> bool:
        """Record an answer, and return whether it was right and quick. `ahead` is never a miss."""
        skill = BY_ID.get(mark.skill) or _skills_by_fact().get(mark.key)
        typing_ms = self.key_ms * (len(mark.given) + 1)
        quick = mark.right and took_ms - typing_ms <= 1000 * (skill.seconds if skill else 3)
        miss = self.missed.get(mark.key)
        # A question that has been met before says little about the rest of its skill.
        if skill and skill.facts:
            if mark.key not in self.recalls:
                self.results[skill.id].append(mark.right)
            self._record(mark.key, right=mark.right, steady=mark.right, quick=quick)
        elif skill and not miss:
            results = self.results[skill.id]
            results.append(mark.right)
            self._record(skill.id, right=mark.right, steady=sum(results[-4:]) >= 3, quick=quick)
        elif is_card(mark.key):  # reading takes each child their own time, so speed says nothing
            self._record(mark.key, right=mark.right, steady=mark.right, quick=mark.right)
        if ahead or (mark.right and miss and miss.round < self.round):
            self.missed.pop(mark.key, None)
        elif not mark.right and (miss is None or miss.round < self.round):
            self.missed[mark.key] = Miss(self.round, miss.rounds + 1 if miss else 1)
        return quick

    def _record(self, name: str, *, right: bool, steady: bool, quick: bool) -> None:
        recall = self.recalls.get(name) or self.recalls.setdefault(name, Recall())
        if not steady:
            recall.was_missed()
        elif right:
            recall.went_well(self.today, quick=quick)
        recall.right, recall.day, recall.round = right, self.today, self.round

    def overdue(self, recall: Recall) -> float:
        """The time since it was asked, over its review interval. It is due at 1 or more."""
        good_days = (recall.right_days + recall.quick_days) // 2  # a slow day counts half
        gap = GAPS[-1 if recall.by_heart else min(good_days, len(GAPS) - 1)]
        return (max(0, self.today - recall.day) + (self.round - recall.round) / 4) / gap

    # Skills

    def share(self, skill: Skill) -> float:
        """How near the player's own answers are to passing a skill, from 0 to 1."""
        results = self.results.get(skill.id, [])
        if not skill.facts:
            return max(sum(results[-10:]) / 9, len(results) / 5 if all(results) else 0)
        right = sum(
            key in self.recalls and self.recalls[key].right and key not in self.missed
            for key in skill.keys
        )
        # Nobody has to go through every fact of a skill that they plainly have.
        at_first_sight = len(results) / 8 if all(results) else 0
        return max(right / len(skill.keys) / PASS_SHARE, at_first_sight)

    def stars(self, skill: Skill) -> int:
        """One for passing it, two for being right on two days, and three for knowing it."""
        earned = int(skill.id in self._passed)
        if self.share(skill) >= 1:
            names = skill.keys if skill.facts else [skill.id]
            recalls = [self.recalls[name] for name in names if name in self.recalls]
            right = sum(recall.right_days >= DAYS_TO_KNOW for recall in recalls)
            known = sum(recall.known for recall in recalls)
            earned = 1 + sum(count >= PASS_SHARE * len(names) for count in (right, known))
        return max(earned, self._stars.get(skill.id, 0))

    def has_passed(self, skill: Skill) -> bool:
        """A skill that was skipped opens again if it turns out to be a gap."""
        if skill.id in self._stars or skill.id in self._passed:
            return True
        if self.share(skill) >= 1:
            self._passed.add(skill.id)
            return True
        skipped = self.start is not None and PLACE[skill.id] < self.start
        return skipped and self.results.get(skill.id, [])[-5:].count(False) < 2

    @property
    def placing(self) -> bool:
        return self.start is None

    def place(self) -> int:
        """The skill to work on: the first that is not passed, or else the last."""
        if self.placing:
            return likely_place(self.age_band, self.results)
        to_pass = (at for at, skill in enumerate(PATH) if not self.has_passed(skill))
        return next(to_pass, len(PATH) - 1)

    @property
    def has_finished(self) -> bool:
        """Whether the whole path is passed, so that all that is left is to go over it."""
        return not self.placing and all(map(self.has_passed, reversed(PATH)))

    def milestones(self) -> Milestones:
        """The placement and stars that no saved round records yet."""
        stars = {skill.id: self.stars(skill) for skill in PATH}
        placed = self.placing and self.path_answers >= PLACING_ANSWERS
        return Milestones(
            PATH[self.place()].id if placed else "",
            {key: count for key, count in stars.items() if count > self._stars.get(key, 0)},
        )

    def _apply_milestones(self, milestones: Milestones) -> None:
        self.start = PLACE.get(milestones.start, self.start)
        for key, count in milestones.stars.items():
            self._stars[key] = max(count, self._stars.get(key, 0))


@cache
def _skills_by_fact() -> Mapping[str, Skill]:
    """The skill of each fact, so that 7 × 8 in a level's race counts towards its table."""
    return {key: skill for skill in reversed(PATH) if skill.facts for key in skill.keys}


def _typing_speed(rounds: Sequence[Sequence[SavedAnswer]]) -> float:
    """The time for one key, from the quickest answers: those needed next to no thought."""
    speeds = sorted(
        took_ms / (len(mark.given) + 1)
        for marks in rounds
        for mark, took_ms in zip(marks, times(marks), strict=True)
        if mark.right and mark.given
    )
    return min(speeds[len(speeds) // 10], SLOWEST_KEY_MS) if speeds else SLOWEST_KEY_MS


def _ordinal(day: str) -> int:
    return datetime.date.fromisoformat(day).toordinal() if day else 0
