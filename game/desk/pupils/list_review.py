"""Works out what importing a class list would do, and does it. Runs on the worker."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from game.desk.event import planning
from game.files.class_lists.headings import Role
from game.files.class_lists.left_out import LeftOut
from game.files.class_lists.rosters import ClassList
from game.i18n import _, plural
from game.minigames.contract import CONTEST, Game
from game.school.model import OPEN_EVENT, Entry
from game.school.people.players import Players
from game.school.rules import school_years
from game.school.rules.matching import ListChanges, ListedPupil
from game.school.school import School
from game.school.sharing.exchange import maybe_twice

_A_FEW = 3  # fewer pupils than this can go down a year, or leave, with nothing amiss


@dataclass(frozen=True)
class Answers:
    """Where the teacher overrules the list. The sets hold players' ids."""

    settled: frozenset[str] = frozenset()  # on another of the lists that were chosen with this one
    whole_school: bool = False
    unmoved: frozenset[str] = frozenset()  # they stay where they are
    namesakes: frozenset[str] = frozenset()  # the list's pupil is someone else
    staying: frozenset[str] = frozenset()  # not on the list, but they have not left

    @property
    def apart(self) -> frozenset[str]:
        return self.settled | self.unmoved | self.namesakes


class Review(NamedTuple):
    entries: Sequence[Entry]  # with the unmoved in their own classes
    changes: ListChanges
    moves: list[ListedPupil]  # including overruled ones; moves that nobody shares come first
    warning: str


class Outcome(NamedTuple):
    added: int
    moved: int
    left: int
    unsure: list[str]  # the names of new pupils who may be here already

    def notes(self) -> list[str]:
        """What else changed, in sentences."""
        moved = plural("{n} pupil changed class.", "{n} pupils changed class.", self.moved)
        left = plural("{n} pupil has left.", "{n} pupils have left.", self.left)
        notes = (self.moved, moved), (self.left, left), (self.unsure, maybe_twice(self.unsure))
        return [text for count, text in notes if count]


def review(players: Players, entries: Sequence[Entry], answers: Answers) -> Review:
    compare = partial(players.compare, whole_school=answers.whole_school)
    first = changes = compare(entries, apart=answers.settled)
    if answers.unmoved or answers.namesakes:
        entries = [*first.new, *(each.entry for each in first.same)]
        for player, entry in first.moved:
            if player.id not in answers.unmoved:
                entries.append(entry)
            elif not player.left:
                entries.append(replace(entry, school_class=player.school_class))
        changes = compare(entries, apart=answers.apart)
    changes = changes._replace(left=[p for p in changes.left if p.id not in answers.settled])
    moves = list({each.player.id: each for each in (*first.moved, *changes.moved)}.values())
    company = Counter(map(_route, moves))
    moves.sort(key=lambda each: (company[_route(each)] > 1, school_years.order(_route(each)[0])))
    return Review(entries, changes, moves, _warning(changes))


def suggested(first: Review, answers: Answers) -> Answers:
    """The default answers: a pupil whom the list gives no class keeps the one that they have."""
    classless = {p.id for p, entry in first.moves if not entry.school_class and not p.left}
    return replace(answers, unmoved=frozenset(classless))


def outcome(changes: ListChanges, answers: Answers) -> Outcome:
    left = sum(player.id not in answers.staying for player in changes.left)
    unsure = [each.entry.name for each in changes.unsure]
    return Outcome(len(changes.new), len(changes.moved), left, unsure)


def follow(
    school: School, games: Iterable[Game], entries: Sequence[Entry], answers: Answers
) -> Outcome:
    """Store the list, and put each new class in the age group that its name suggests."""
    players, event = school.players, school.events.current()
    known, seen = players.classes(), review(players, entries, answers)
    players.follow_list(
        seen.entries,
        whole_school=answers.whole_school,
        apart=answers.apart,
        staying=answers.staying | answers.settled,
    )
    hints = players.age_hints()
    new = {c: hints[c] for c in hints if c not in known and not event.division_of_class(c)}
    bands = planning.suggestions(new, school_years.likely_stage(hints.values()))
    if bands and event.id != OPEN_EVENT:
        ranked = [game for game in games if CONTEST in game.modes]
        school.events.save(planning.regroup(ranked, event, bands))
    return outcome(seen.changes, answers)


def on_the_list(players: Players, entries: Sequence[Entry]) -> frozenset[str]:
    return frozenset(each.player.id for each in players.compare(entries).same)


def _route(move: ListedPupil) -> tuple[str, str]:
    return move.player.school_class, move.entry.school_class


def _warning(changes: ListChanges) -> str:
    """Why this may be the wrong list."""
    routes = [_route(each) for each in changes.moved if not each.player.left]
    stage = school_years.likely_stage({name for route in routes for name in route})
    ages = [[school_years.age(name, stage) for name in route] for route in routes]
    down = sum(now < was for was, now in ages if was and now)
    if down >= _A_FEW and down * 2 > len(routes):
        return _("Most of these pupils would go down a year. Is this last year's list?")
    back = len(changes.moved) - len(routes)
    if min(back, len(routes), len(changes.left)) >= _A_FEW and not changes.new:
        return _("Pupils who had left would come back. Is this last year's list?")
    if len(changes.left) >= _A_FEW and not changes.same and not changes.moved:
        return _("Nobody on this list is here already. Is it the right one, with names as before?")
    return ""


class Corrections(NamedTuple):
    roles: tuple[Role, ...]
    school_class: str  # for a list that names none
    taken_back: frozenset[int]


class ListContents(NamedTuple):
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
    def moves_or_removes(self) -> bool:
        """Whether a pupil who is here would change class or leave."""
        return bool(self.review and (self.review.changes.moved or self.review.changes.left))


def read_contents(
    found: ClassList, choices: Corrections, players: Players, answers: Answers
) -> ListContents:
    roll = found.roll(choices.roles, choices.taken_back)
    if not roll.pupils:
        return ListContents(left_out=roll.left_out, problem=found.why_empty(roll))
    entries, needs_class = roll.pupils, not any(entry.school_class for entry in roll.pupils)
    if needs_class:
        entries = [replace(entry, school_class=choices.school_class) for entry in entries]
    return ListContents(
        entries,
        roll.left_out,
        review(players, entries, answers),
        len({entry.school_class for entry in entries} - {""}),
        needs_class,
        found.either_order(choices.roles),
        bool(roll.doubts),
    )
