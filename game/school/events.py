"""Events, which one is in force on this PC, and the teacher's word lists."""

import json
from collections import defaultdict
from dataclasses import replace
from typing import Any

from game.i18n import _
from game.refusal import Refusal
from game.school import pupils
from game.school.model import OPEN_EVENT, Division, Event
from game.school.storage import merging
from game.school.storage.row_format import new_id
from game.school.storage.store import Store


def _from_json(event_id: str, fields: dict[str, Any]) -> Event:
    if fields["modes"] is not None:
        fields["modes"] = {game: tuple(modes) for game, modes in fields["modes"].items()}
    fields["divisions"] = tuple(
        Division(**{**division, "classes": tuple(division["classes"])})
        for division in fields["divisions"]
    )
    return Event(event_id, **fields)


def as_json(event: Event) -> dict[str, Any]:
    fields = vars(event) | {"divisions": [vars(division) for division in event.divisions]}
    del fields["id"]
    return fields


def _by_id(facts: list[Any]) -> dict[str, Event]:
    first, numbers = {OPEN_EVENT: as_json(Event())}, {}
    corrections: dict[str, dict[str, Any]] = defaultdict(dict)
    for _kind, event_id, part, text, *_order in facts:
        value = json.loads(text)
        if not part:
            first[event_id] = value
        elif part == "number":
            numbers[event_id] = value
        else:
            corrections[event_id][part] = value
    numbers[OPEN_EVENT] = -1
    in_order = sorted(first, key=lambda key: (numbers.get(key, 0), key))
    return {key: _from_json(key, first[key] | corrections[key]) for key in in_order}


class Events:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, event_id: str) -> Event | None:
        return self._store.cache.view("event", _by_id).get(event_id)

    def current(self) -> Event:
        return self.get(self._store.local("pc", "event", OPEN_EVENT)) or self.all()[0]

    def all(self) -> list[Event]:
        """The open event, then the others from oldest to newest."""
        return list(self._store.cache.view("event", _by_id).values())

    def need(self, event_id: str) -> Event:
        event = self.get(event_id)
        if event is None:
            raise Refusal(_("That event is no longer here."))
        return event

    def save(self, event: Event, edited_from: Event | None = None) -> None:
        """Record the fields that differ from `edited_from`, or else from the stored event.

        The rest are left alone, so that this undoes no other change, here or on another PC.
        """
        stored = self.need(event.id)
        old, new = (
            as_json(replace(each, name=pupils.tidy(each.name)))
            for each in (edited_from or stored, event)
        )
        changed = [("event", event.id, key, new[key]) for key in new if new[key] != old[key]]
        self._store.correct(*changed)

    def start(self, event: Event) -> Event:
        """Make a new event like this one, with fresh rankings, and put it in force."""
        event = replace(event, id=new_id(), name=pupils.tidy(event.name))
        self._store.correct(
            ("event", event.id, "", as_json(event)),
            ("event", event.id, "number", len(self.all())),
            also=lambda db: merging.put_local(db, "pc", "", "event", event.id),
        )
        return self.current()

    def choose(self, event_id: str) -> None:
        self._store.set_local("pc", "event", self.need(event_id).id)

    def word_lists(self) -> dict[str, str]:
        texts = {row[1]: json.loads(row[3]) for row in self._store.cache.rows("words")}
        return {language: text for language, text in texts.items() if text is not None}

    def set_word_list(self, language: str, text: str | None) -> None:
        self._store.correct(("words", language, "", text))
