"""The school's name and logo, the event and its date, for the top of each printed page."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from game.refusal import Refusal
from game.reports.logo_file import as_logo
from game.reports.timeline import day_of
from game.school.model import OPEN_EVENT, Event
from game.school.rules.wording import event_name
from game.school.school import School


class Letterhead(NamedTuple):
    school: str
    logo: bytes | None
    event: str  # none in free play
    day: str  # in words; none until someone has played


def letterhead(school: School, event: Event) -> Letterhead:
    name = "" if event.id == OPEN_EVENT else event_name(event)
    return Letterhead(
        event.school_name, _checked_logo(school.events.logo()), name, day_of(school, event.id)
    )


@lru_cache(maxsize=1)
def _checked_logo(logo: bytes | None) -> bytes | None:
    """A logo from another PC was checked only as far as its header. A broken one is left out."""
    with suppress(Refusal):
        return logo and as_logo(logo)
    return None
