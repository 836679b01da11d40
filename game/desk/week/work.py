"""What can be set, by its id: a skill, a quiz or a spelling list."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from game.decks.own import OwnDeck
from game.decks.skills.catalogue import BY_ID
from game.i18n import _, plural
from game.school.assignments import EVERYONE, Assignment
from game.school.school import School

LAST_WEEK = timedelta(days=5)  # Friday's work for next week does not push out Monday's


class Work(NamedTuple):
    assignment: Assignment
    kind: str  # "skill", "questions" or "spellings"
    name: str
    size: str  # such as "15 questions". A skill has none.


class Audience(NamedTuple):
    """A class or, with `pupils`, some of it."""

    school_class: str
    pupils: Collection[str] = ()

    @property
    def name(self) -> str:
        if self.pupils:
            return plural("{n} pupil", "{n} pupils", len(self.pupils))
        return class_name(self.school_class)


def class_name(school_class: str) -> str:
    return _("Everyone") if school_class == EVERYONE else school_class


def audience_of(assignment: Assignment) -> Audience:
    return Audience(assignment.school_class, () if assignment.whole_class else assignment.pupils)


def size_of(deck: OwnDeck) -> str:
    if deck.kind == "spellings":
        return plural("{n} word", "{n} words", len(deck.cards))
    return plural("{n} question", "{n} questions", len(deck.cards))


def described(school: School, assignments: Iterable[Assignment]) -> list[Work]:
    """Look up each assignment's deck. Those whose deck has been deleted are left out."""
    found = []
    for each in assignments:
        if skill := BY_ID.get(each.deck):
            found.append(Work(each, "skill", skill.name, ""))
        elif deck := school.decks.get(each.deck):
            found.append(Work(each, deck.kind, deck.name, size_of(deck)))
    return found


def set_work(school: School, deck_id: str, audience: Audience, now: datetime) -> list[Work]:
    """Assign a deck, on the worker. Returns the older work of its kind that it replaces."""
    deck = school.decks.get(deck_id)
    kind = deck.kind if deck else "skill"
    stale = [
        work
        for work in described(school, school.assignments.of_class(audience.school_class))
        if work.kind == kind
        and work.assignment.deck != deck_id
        and set(audience_of(work.assignment).pupils) == set(audience.pupils)
        and now - datetime.fromisoformat(work.assignment.set_at) >= LAST_WEEK
    ]
    replacing = [work.assignment for work in stale]
    school.assignments.set(deck_id, *audience, replacing=replacing, now=now)
    return stale
