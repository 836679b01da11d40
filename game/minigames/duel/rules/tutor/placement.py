"""Finds where on the path a new player belongs, from their age and their first answers."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate

from game.decks.skills.catalogue import PATH

# The chance of a right answer at a skill that lies behind a player's place, and at any other.
IF_KNOWN, IF_NEW = 0.9, 0.35
SPREAD = 8  # skills: how far from their age's place a player is likely to be
LATEST = 6  # answers at each skill
AGE_IF_UNKNOWN = 8


def place_for_age(age_band: str) -> int:
    """The first skill of the band's youngest age."""
    youngest = age_band.partition("-")[0]
    age = int(youngest) if youngest.isdecimal() else AGE_IF_UNKNOWN
    return min(bisect_left(PATH, age, key=lambda skill: skill.age), len(PATH) - 1)


def likely_place(age_band: str, results: Mapping[str, Sequence[bool]]) -> int:
    """The place that is as likely to be too early as too late, given the results at each skill.

    Asking there next halves the doubt, as in guessing a number, and one slip does little harm.
    """
    if_right, if_wrong = math.log(IF_KNOWN / IF_NEW), math.log((1 - IF_KNOWN) / (1 - IF_NEW))
    evidence = (
        sum(if_right if right else if_wrong for right in results.get(skill.id, ())[-LATEST:])
        for skill in PATH[:-1]
    )
    by_age = place_for_age(age_band)
    if not any(results.values()):
        return by_age
    scores = [
        behind - abs(place - by_age) / SPREAD
        for place, behind in enumerate(accumulate(evidence, initial=0.0))
    ]
    best = max(scores)
    weights = list(accumulate(math.exp(score - best) for score in scores))
    return bisect_left(weights, weights[-1] / 2)
