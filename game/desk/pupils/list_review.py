"""What following a class list would do, given the teacher's answers, and then doing it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from game.desk.event import planning
from game.i18n import _
from game.school import school_years
from game.school.model import OPEN_EVENT, Entry
from game.school.people.list_changes import ListChanges, ListedPupil
from game.school.people.players import Players
from game.shell.arcade import Arcade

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
    moves: list[ListedPupil]  # with those that the teacher has overruled; the odd ones first
    warning: str


class Outcome(NamedTuple):
    added: int
    moved: int
    left: int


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


def outcome(changes: ListChanges, answers: Answers) -> Outcome:
    left = sum(player.id not in answers.staying for player in changes.left)
    return Outcome(len(changes.new), len(changes.moved), left)


def follow(arcade: Arcade, entries: Sequence[Entry], answers: Answers) -> Outcome:
    """Store the list, and put each class that is new among its own age. Runs off the loop."""
    players, event = arcade.school.players, arcade.event
    known, seen = players.classes(), review(players, entries, answers)
    players.follow_list(
        seen.entries,
        whole_school=answers.whole_school,
        apart=answers.apart,
        staying=answers.staying | answers.settled,
    )
    classes = players.classes()
    new = [name for name in classes if name not in known and not event.division_of_class(name)]
    bands = planning.suggestions(new, school_years.likely_stage(classes))
    if bands and event.id != OPEN_EVENT:
        arcade.school.events.save(planning.regroup(arcade, event, bands))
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
