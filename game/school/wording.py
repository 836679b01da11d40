"""The names that reports, diplomas and the desk all give to things."""

from collections.abc import Callable

from game.i18n import N_, _
from game.school.model import OPEN_EVENT, Division, Event, Options, Player
from game.school.players import natural

# From (game, options, score) to words such as ("Maths duel", "Level 3", "24 right").
Describe = Callable[[str, Options, tuple[int, ...]], tuple[str, str, str]]

STATUS_NAMES = {
    "counted": N_("Ranked"),
    "unranked": N_("Not ranked"),
    "void": N_("Void"),
    "over_limit": N_("Set aside"),
}


def by_class(player: Player) -> tuple[object, ...]:
    """The order of a register, with those in no class at the end."""
    name = natural(f"{player.surname}, {player.given}".lstrip(", "))
    return not player.school_class, natural(player.school_class), player.school_class, name


def event_name(event: Event) -> str:
    if event.id == OPEN_EVENT:
        return _("Free play")
    return event.name or _("World Maths Day")


def division_name(division: Division | None) -> str:
    return _("Ages {band}", band=division.age_band.replace("-", "–")) if division else ""
