"""Events, which one is in force on this PC, and the teacher's word lists."""

import json
from dataclasses import replace
from typing import Any

from game.i18n import _
from game.refusal import Refusal
from game.school import ledger, pupils
from game.school.model import OPEN_EVENT, Division, Event
from game.school.records import new_id
from game.school.store import Store


def _from_json(event_id: str, fields: dict[str, Any]) -> Event:
    if fields["modes"] is not None:
        fields["modes"] = {game: tuple(modes) for game, modes in fields["modes"].items()}
    fields["divisions"] = tuple(
        Division(**{**division, "classes": tuple(division["classes"])})
        for division in fields["divisions"]
    )
    return Event(event_id, **fields)


def as_fact(event: Event) -> tuple[str, str, str, object]:
    fields = vars(event) | {"divisions": [vars(division) for division in event.divisions]}
    del fields["id"]
    return "event", event.id, "", fields


def _by_id(facts: list[Any]) -> dict[str, Event]:
    events, numbers = {OPEN_EVENT: Event()}, {}
    for _kind, event_id, part, text, *_order in facts:
        if part == "number":
            numbers[event_id] = json.loads(text)
        else:
            events[event_id] = _from_json(event_id, json.loads(text))
    numbers[OPEN_EVENT] = -1
    return {key: events[key] for key in sorted(events, key=lambda key: (numbers.get(key, 0), key))}


class Events:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, event_id: str) -> Event | None:
        return self._store.shelves.view("event", _by_id).get(event_id)

    def current(self) -> Event:
        return self.get(self._store.local("pc", "event", OPEN_EVENT)) or self.all()[0]

    def all(self) -> list[Event]:
        """The open event, then the others from oldest to newest."""
        return list(self._store.shelves.view("event", _by_id).values())

    def save(self, event: Event) -> None:
        if (event.id,) in self._store.shelves.rows("erased"):
            raise Refusal(_("That event is no longer here."))
        self._store.correct(as_fact(replace(event, name=pupils.tidy(event.name))))

    def start(self, event: Event) -> Event:
        """Make a new event like this one, with fresh rankings, and put it in force."""
        event = replace(event, id=new_id(), name=pupils.tidy(event.name))
        self._store.correct(
            as_fact(event),
            ("event", event.id, "number", len(self.all())),
            also=lambda db: ledger.put_local(db, "pc", "", "event", event.id),
        )
        return self.current()

    def choose(self, event_id: str) -> None:
        if self.get(event_id) is None:
            raise Refusal(_("That event is no longer here."))
        self._store.set_local("pc", "event", event_id)

    def word_lists(self) -> dict[str, str]:
        texts = {row[1]: json.loads(row[3]) for row in self._store.shelves.rows("words")}
        return {language: text for language, text in texts.items() if text is not None}

    def set_word_list(self, language: str, text: str | None) -> None:
        self._store.correct(("words", language, "", text))
