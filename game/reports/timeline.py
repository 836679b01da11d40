"""Reads rounds in order of time, by their PCs' clocks, and finds an event's date."""

import datetime
import re
from collections.abc import Iterator

from game.i18n import _, date_in_words, language
from game.school import round_rows
from game.school.model import StoredRound
from game.school.school import School

_BY_TIME = "s.played_at, s.sequence, s.kiosk, s.n"
_PAGE = 500


def rounds_by_time(school: School) -> Iterator[StoredRound]:
    """The rounds of every event, read a page at a time."""
    keys = [key for (key,) in school.store.fetch(f"SELECT n FROM results s ORDER BY {_BY_TIME}")]
    for start in range(0, len(keys), _PAGE):
        page = keys[start : start + _PAGE]
        which = f"s.n IN ({', '.join('?' * len(page))})"
        yield from round_rows.select(school.store, which, *page, order=_BY_TIME)


def day_of(school: School, event_id: str) -> str:
    """The day on which most rounds were played, since one PC's clock may be wrong."""
    days = school.store.fetch(
        "SELECT substr(played_at, 1, 10) AS day FROM results WHERE event = ?"
        " GROUP BY day ORDER BY count(*) DESC, day LIMIT 1",
        (event_id,),
    )
    try:
        return date_in_full(datetime.date.fromisoformat(days[0][0]))
    except (IndexError, ValueError):
        return ""


def date_in_full(date: datetime.date) -> str:
    """As a certificate has it: "14 de marzo de 2027"."""
    day, month, year = date_in_words(date).split()
    text = _("{day} {month} {year}", day=day, month=month, year=year)
    return re.sub("de (?=[ao])", "d'", text) if language() == "ca" else text
