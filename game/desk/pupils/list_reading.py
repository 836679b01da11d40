"""Computes what the preview of a class list shows. Runs on the worker."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.desk.pupils.list_review import Answers, Review, review
from game.files.class_lists.headings import Role
from game.files.class_lists.left_out import LeftOut
from game.files.class_lists.rosters import ClassList
from game.school.model import Entry
from game.school.people.players import Players


class Corrections(NamedTuple):
    roles: tuple[Role, ...]
    school_class: str  # for a list that names none
    taken_back: frozenset[int]


class Reading(NamedTuple):
    """What the list holds, with the columns and the class as the teacher now has them."""

    entries: Sequence[Entry] = ()
    left_out: Sequence[LeftOut] = ()
    review: Review | None = None
    classes: int = 0
    needs_class: bool = False  # the list names none
    either_order: int | None = None  # the column whose names may be back to front
    doubts: bool = False  # a row or a sheet was set aside as unclear
    problem: str = ""

    @property
    def new(self) -> Sequence[Entry]:
        return self.review.changes.new if self.review else ()

    @property
    def disturbs(self) -> bool:
        """Whether a pupil who is here would change class or leave."""
        return bool(self.review and (self.review.changes.moved or self.review.changes.left))


def read(found: ClassList, choices: Corrections, players: Players, answers: Answers) -> Reading:
    roll = found.roll(choices.roles, choices.taken_back)
    if not roll.pupils:
        return Reading(left_out=roll.left_out, problem=found.why_empty(roll))
    entries, needs_class = roll.pupils, not any(entry.school_class for entry in roll.pupils)
    if needs_class:
        entries = [replace(entry, school_class=choices.school_class) for entry in entries]
    return Reading(
        entries,
        roll.left_out,
        review(players, entries, answers),
        len({entry.school_class for entry in entries} - {""}),
        needs_class,
        found.either_order(choices.roles),
        bool(roll.doubts),
    )
