"""Which events keep a pupil's old class when it changes, so that their podiums stand."""

import datetime
from collections.abc import Iterable

from game.school.model import OPEN_EVENT
from game.school.rules import event_facts
from game.school.rules.matching import ListedPupil
from game.school.rules.register import Register
from game.school.spelling import class_key, class_mark
from game.school.storage.store import Store

_STILL_ON = datetime.timedelta(days=7)


def in_force(store: Store) -> str:
    return str(store.local("pc", "event", OPEN_EVENT))


def who_played(store: Store, event: str) -> set[str]:
    """The players with rounds in an event. Free play has no podium, so it has none."""
    sql = "SELECT DISTINCT player FROM results WHERE event = ? AND event != ?"
    return {key for (key,) in store.fetch(sql, (event, OPEN_EVENT))}


def events_of(store: Store, player_id: str) -> dict[str, int | None]:
    """The events that a player has played in, each with the mark of their class then."""
    sql = "SELECT event, played_in FROM results WHERE player = ?"
    return dict(store.fetch(sql, (player_id,)))


def to_keep(store: Store, register: Register, moved: Iterable[ListedPupil]) -> dict[str, set[str]]:
    """For each pupil whom a list moves, the events in which they stay as they were.

    A round that comes later says itself where it was played, unless their class was corrected.
    """
    sql = "SELECT event, played_in FROM results WHERE player = ? AND event != ?"
    past, kept = past_events(store), {}
    for player, entry in moved:
        listed = class_key(register.as_listed(player.id).school_class)
        played = store.fetch(sql, (player.id, OPEN_EVENT))
        kept[player.id] = {event for event, _mark in played}
        if listed not in map(class_key, (player.school_class, *player.former_classes)):
            kept[player.id].update(past)
        if listed != class_key(entry.school_class):
            # On a PC that had the list sooner, they may have played in their new class already.
            new = class_mark(entry.school_class)
            kept[player.id] -= {event for event, mark in played if mark == new}
        former = set(map(class_mark, player.former_classes)) - {class_mark(player.school_class)}
        kept[player.id] -= {event for event, mark in played if mark in former}
    return kept


def past_events(store: Store, today: datetime.date | None = None) -> list[str]:
    """The events that are not in force, and have been played or are older than the current.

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
