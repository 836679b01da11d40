"""The names that reports, diplomas and the desk all give to things."""

from collections.abc import Callable
from typing import NamedTuple

from game.i18n import N_, _, decimal, plural
from game.school.model import (
    OPEN_EVENT,
    Cup,
    CupRow,
    Division,
    Event,
    Options,
    Player,
    Reason,
    Score,
    Status,
)
from game.school.rules import school_years
from game.school.spelling import natural


class Described(NamedTuple):
    """A score in its game's own words."""

    game: str  # "Maths duel"
    category: str  # "Level 3"
    score: str  # "24 right answers"


Describe = Callable[[str, Options, Score], Described]

STATUS_NAMES: dict[Status, str] = {
    "counted": N_("Ranked"),
    "unranked": N_("Not ranked"),
    "void": N_("Void"),
    "over_limit": N_("Set aside"),
}
# For a teacher, about a round that has been played.
REASONS = {
    Reason.COUNTS: N_("It counts for the ranking."),
    Reason.VOID: N_("A teacher voided it, so it uses no try."),
    Reason.NOT_CONTEST: N_("Only Contest rounds count for the ranking."),
    Reason.FINAL: N_("It is part of a final, so it uses no try."),
    Reason.FOR_FUN: N_("Its race was for teams or for fun, so it uses no try."),
    Reason.NO_MOVE: N_("Nothing was played in it, so it uses no try."),
    Reason.TOO_EASY: N_("Its level is for younger players, so it does not count."),
    Reason.NO_TRIES: N_("The player had no tries left, so it does not count."),
    Reason.NOTHING: N_("It used a try, but with no points it is not in the ranking."),
    Reason.FORFEITED: N_("It used a try, but it was paused twice, so it does not count."),
}


def by_class(player: Player) -> tuple[object, ...]:
    """The order of a register, youngest class first, with those in no class at the end."""
    name = natural(f"{player.surname}, {player.given}".lstrip(", "))
    return school_years.order(player.school_class), name


def event_name(event: Event) -> str:
    if event.id == OPEN_EVENT:
        return _("Free play")
    return event.name or _("World Maths Day")


def division_name(division: Division | None) -> str:
    return _("Ages {band}", band=division.age_band.replace("-", "–")) if division else ""


def describe_cup(cup: Cup, row: CupRow) -> Described:
    title = _("Class cup") if cup.kind == "class" else _("House cup")
    if cup.raced:
        wins = plural("{n} race won", "{n} races won", int(row.points))
        return Described(title, _("Team races"), wins)
    return Described(title, division_name(cup.division), _("{n} of 100", n=decimal(row.points, 1)))
