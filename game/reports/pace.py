"""Right answers a minute, compared like with like. docs/teachers/progress.md explains it.

An answer is only ever set against the same pupil's answers on the same topic. So harder work, or
a quick pupil's absence, moves nothing.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple

from game.minigames.values import Tally

FEWEST_ANSWERS = 8  # answers on each side of a comparison, and right ones in all
TIME_SPREAD = 0.3  # of one pupil's times on one topic, as a share of their mean. It is a guess.
Z_THRESHOLD = 1.65  # standard errors: chance alone gives such a fall 1 time in 20
LEAST_GAIN = 1.1
NOTHING: Tally = (0, 0, 0)

Days = Mapping[str, Tally]  # one pupil's answers on one topic, by day


class Comparison(NamedTuple):
    """The same mix of topics, earlier and later."""

    then: Tally
    now: Tally

    @property
    def answers(self) -> float:
        """The number of answers on each side."""
        return self.now[0]

    @property
    def is_enough(self) -> bool:
        return self.answers >= FEWEST_ANSWERS

    @property
    def ratio(self) -> float:
        """Half an answer is added to each side, since either may have had none right."""
        then, now = (_pace(_plus(side, (0, 0.5, 0))) for side in self)
        return now / then

    def differs_from(self, ratio: float) -> bool:
        """Whether `self.ratio` differs from `ratio` by more than chance, on a log scale."""
        right = self.then[1] + self.now[1]
        if not self.is_enough or right < FEWEST_ANSWERS:
            return False
        wrong = 2 * self.answers - right
        error = math.sqrt(2 * (wrong / right + TIME_SPREAD**2) / self.answers)
        return abs(math.log(self.ratio / ratio)) > Z_THRESHOLD * error

    @property
    def paces(self) -> tuple[float, float]:
        return round(_pace(self.then), 1), round(_pace(self.now), 1)

    @property
    def gain(self) -> float:
        """How many more are right in a minute, or 0 if luck could explain that."""
        if not self.differs_from(1) or self.ratio < LEAST_GAIN:
            return 0
        then, now = self.paces
        return round(now - then, 1)


class WeekPace(NamedTuple):
    pace: float
    is_new: bool  # too few of its topics were asked before, so it repeats the last week's pace


def _pace(tally: Tally) -> float:
    _asked, right, ms = tally
    return 60_000 * right / ms


def _plus(total: Tally, more: Tally, weight: float = 1) -> Tally:
    return total[0] + weight * more[0], total[1] + weight * more[1], total[2] + weight * more[2]


def _total(tallies: Iterable[Tally]) -> Tally:
    return reduce(_plus, tallies)


def _compare(pairs: Iterable[tuple[Tally, Tally]]) -> Comparison:
    """Each topic weighs the same on both sides: as many answers as its smaller side has."""
    then = now = NOTHING
    for before, after in pairs:
        weight = min(before[0], after[0])
        then = _plus(then, before, weight / before[0])
        now = _plus(now, after, weight / after[0])
    return Comparison(then, now)


def then_and_now(topics: Iterable[Days]) -> Comparison:
    """For each topic, the earlier half of the days on which it was asked against the later half."""
    in_order = ([days[day] for day in sorted(days)] for days in topics if len(days) > 1)
    halves = ((each[: len(each) // 2], each[len(each) // 2 :]) for each in in_order)
    return _compare((_total(before), _total(after)) for before, after in halves)


def by_week(topics: Iterable[Days], week_of: Mapping[str, int]) -> dict[int, WeekPace]:
    """Each week's pace, compared with earlier weeks. A change that may be chance is ignored.

    The comparisons give only ratios between weeks. These are then scaled so that their total
    matches the right answers that were really given.
    """
    weeks: dict[int, dict[int, Tally]] = defaultdict(dict)
    for topic, days in enumerate(topics):
        for day, tally in days.items():
            week = weeks[week_of[day]]
            week[topic] = _plus(week.get(topic, NOTHING), tally)
    earlier: dict[int, Tally] = {}  # with the time that they would have taken in the first week
    found: dict[int, WeekPace] = {}
    level = 1.0
    for number, week in sorted(weeks.items()):
        same = _compare((earlier[topic], week[topic]) for topic in week if topic in earlier)
        level = same.ratio if same.differs_from(level) else level
        found[number] = WeekPace(level, is_new=bool(found) and not same.is_enough)
        for topic, (asked, right, ms) in week.items():
            earlier[topic] = _plus(earlier.get(topic, NOTHING), (asked, right, ms * level))
    scale = _pace(_total(earlier.values())) if earlier else 0
    return {number: each._replace(pace=each.pace * scale) for number, each in found.items()}


def compared(weeks: Mapping[int, WeekPace]) -> list[float]:
    """The pace of the first week, and of each that could be set against an earlier one."""
    return [each.pace for each in weeks.values() if not each.is_new]
