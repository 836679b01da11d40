"""Picks what to go over: the most urgent thing that is not too likely to be missed."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.decks.question import Question
from game.decks.skill import Skill
from game.decks.skills.catalogue import PLACE
from game.minigames.duel.rules.tutor.mastery import Mastery, Recall

RESTS_FOR = 3  # questions, before a fact is asked again in the same round
MOST_TIMES = 3  # for one fact in one round
FAR_BEHIND = 8  # skills: from there, what was skipped is very likely known
SLIP = 0.04  # the chance of missing what one knows
FADING = 0.1  # added to that chance for each review interval that has passed
REHEARSAL = 0.3  # the urgency of a once-missed fact that has already been asked today
REPEAT_COSTS = 0.05  # for each question of the same whole skill, so that a round is varied


class Candidate(NamedTuple):
    urgency: float  # from 1 it is due
    risk: float  # a rough chance of a mistake
    skill: Skill
    key: str  # of a fact; "" is any question of a whole skill


def choose(
    mastery: Mastery,
    skills: Sequence[Skill],
    asked: Sequence[Question],
    most_risk: float,
    rng: random.Random,
) -> Candidate | None:
    """`skills` end with the one being learnt, and `asked` is this round so far."""
    found = list(_candidates(mastery, skills, asked))
    rng.shuffle(found)  # to break ties
    if allowed := [each for each in found if each.risk <= most_risk]:
        return max(allowed, key=lambda each: each.urgency)
    return min(found, key=lambda each: each.risk, default=None)


def _candidates(
    mastery: Mastery, skills: Sequence[Skill], asked: Sequence[Question]
) -> Iterator[Candidate]:
    keys = [question.key for question in asked]
    for skill in skills:
        passed = mastery.has_passed(skill)
        # What was skipped in placing gets checked, the nearest first.
        is_far = PLACE[skills[-1].id] - PLACE[skill.id] >= FAR_BEHIND
        unchecked = (
            Candidate(0.2, 2 * SLIP, skill, "") if is_far else Candidate(0.8, 0.3, skill, "")
        )
        if passed and not skill.facts:
            yield _whole_skill(mastery, unchecked, sum(each.skill == skill.id for each in asked))
        for key in skill.keys if skill.facts else ():
            recall = mastery.recalls.get(key)
            if recall is None and passed:
                yield unchecked._replace(key=key)
            elif recall and recall.right and (urgency := _urgency(mastery, recall, key, keys)):
                yield Candidate(urgency, SLIP + _faded(mastery, recall), skill, key)


def _urgency(mastery: Mastery, recall: Recall, key: str, asked: Sequence[str]) -> float:
    """0 if it must not be asked. Only a fact that has been missed comes twice in a round."""
    if not (recall.was_hard and recall.day == mastery.today):
        return 0 if key in asked else mastery.overdue(recall)
    if key in asked[-RESTS_FOR:] or asked.count(key) >= MOST_TIMES:
        return 0
    return REHEARSAL / (1 + recall.quick_days / 2 + asked.count(key) / 10)


def _faded(mastery: Mastery, recall: Recall) -> float:
    return 0 if recall.by_heart else min(0.45, FADING * mastery.overdue(recall))


def _whole_skill(mastery: Mastery, unchecked: Candidate, times_asked: int) -> Candidate:
    urgency, risk, skill, _key = unchecked
    if recall := mastery.recalls.get(skill.id):
        results = mastery.results[skill.id][-10:]
        urgency = mastery.overdue(recall)
        # The first guess at the risk weighs as much as two answers.
        risk = (results.count(False) + 2 * risk) / (len(results) + 2) + _faded(mastery, recall)
    stale = REPEAT_COSTS * times_asked
    return Candidate(urgency - stale, risk + stale / 3, skill, "")
