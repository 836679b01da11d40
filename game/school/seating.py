"""Which events keep a pupil's old class when it changes, so that their podiums stand."""

import datetime

from game.school import event_facts
from game.school.model import OPEN_EVENT
from game.school.spelling import class_mark
from game.school.storage.store import Store

_STILL_ON = datetime.timedelta(days=7)


def in_force(store: Store) -> str:
    return str(store.local("pc", "event", OPEN_EVENT))


def who_played(store: Store, event: str) -> set[str]:
    """Free play has no podium to keep, so nobody has played there."""
    sql = "SELECT DISTINCT player FROM results WHERE event = ? AND event != ?"
    return {key for (key,) in store.fetch(sql, (event, OPEN_EVENT))}


def played_in(store: Store, player_id: str, school_class: str) -> set[str]:
    """The events in which a pupil has played as one of this class."""
    sql = "SELECT event FROM results WHERE player = ? AND played_in = ?"
    return {event for (event,) in store.fetch(sql, (player_id, class_mark(school_class)))}


def past_events(store: Store, today: datetime.date | None = None) -> list[str]:
    """Those that are not in force, and have been played or are older than the one that is.

    Given `today`, one that is still on is left out: played today or, if it is the newest, in the
    last week. A teacher who corrects a class means that event too, whichever this PC has in force.
    """
    events, current = list(store.cache.view("event", event_facts.read_all)), in_force(store)
    older = events[: events.index(current)] if current in events else []

    def was_played(event: str, first: str = "", last: str = "9999") -> bool:
        sql = "SELECT 1 FROM results WHERE event = ? AND played_at BETWEEN ? AND ? LIMIT 1"
        return bool(store.fetch(sql, (event, first, f"{last}~")))

    def is_on(event: str, day: datetime.date) -> bool:
        return was_played(event, str(day - _STILL_ON if event == events[-1] else day), str(day))

    return [
        event
        for event in events[1:]
        if event != current and (event in older or was_played(event))
        if not (today and is_on(event, today))
    ]
