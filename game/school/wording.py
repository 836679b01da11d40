"""What reports, diplomas and the desk have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from game.i18n import N_, _
from game.refusal import Refusal
from game.school.model import OPEN_EVENT, Division, Event, Options, Player
from game.school.players import natural
from game.school.storage import files

# From (game, options, score) to words such as ("Maths duel", "Level 3", "24 right").
Describe = Callable[[str, Options, tuple[int, ...]], tuple[str, str, str]]
# Told how much is done, from 0 to 1.
Progress = Callable[[float], None]

STATUS_NAMES = {
    "counted": N_("Ranked"),
    "unranked": N_("Not ranked"),
    "void": N_("Void"),
    "over_limit": N_("Set aside"),
}


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` whole, or leaves it as it was."""
    try:
        with files.replacing(path) as draft, draft.open("wb") as file:
            yield file
    except PermissionError as error:
        raise Refusal(
            _(
                "{file} could not be written. Close it if it is open, or choose another folder.",
                file=path,
            )
        ) from error
    except OSError as error:
        raise Refusal(
            _("{file} could not be written: {cause}.", file=path, cause=error.strerror or error)
        ) from error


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
