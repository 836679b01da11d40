"""Finds where on the path a new player belongs, from their age and their first answers."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate

from game.decks.skills.catalogue import PATH, PLACE

# The chance of a right answer falls from the first to the second, over a few skills around a
# player's place. At the place itself it is about two in three.
IF_KNOWN, IF_NEW = 0.95, 0.15
WIDTH, SHIFT = 1.8, 1.5
SPREAD = 8  # skills: how far from their age's place a player is likely to be
LATEST = 6  # answers at each skill
AGE_IF_UNKNOWN = 8


def place_for_age(age_band: str) -> int:
    """The first skill of the band's youngest age."""
    youngest = age_band.partition("-")[0]
    age = int(youngest) if youngest.isdecimal() else AGE_IF_UNKNOWN
    return min(bisect_left(PATH, age, key=lambda skill: skill.age), len(PATH) - 1)


def likely_place(age_band: str, results: Mapping[str, Sequence[bool]]) -> int:
    """Estimate a player's place: the median of its probability, given their age and results.

    Asking there next works like a binary search, but one slip does little harm.
    """
    by_age = place_for_age(age_band)
    tried = [(PLACE[skill], marks[-LATEST:]) for skill, marks in results.items() if marks]
    if not tried:
        return by_age
    scores = [
        sum(_log_chance(at - place, right) for at, marks in tried for right in marks)
        - abs(place - by_age) / SPREAD
        for place in range(len(PATH))
    ]
    best = max(scores)
    weights = list(accumulate(math.exp(score - best) for score in scores))
    return bisect_left(weights, weights[-1] / 2)


@cache
def _log_chance(skills_ahead: int, right: bool) -> float:
    chance = IF_NEW + (IF_KNOWN - IF_NEW) / (1 + math.exp((skills_ahead - SHIFT) / WIDTH))
    return math.log(chance if right else 1 - chance)
