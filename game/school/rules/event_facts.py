"""Converting an event to facts, and facts to events.

Each field is a fact of its own. So is each division, each class's place in one, and each option
of each division: if one teacher moves a class while another adds a late one, both changes hold.
These lie over the `divisions` field, which holds the divisions that the event began with.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from game.school.model import AGE_BANDS, OPEN_EVENT, Division, Event
from game.school.spelling import class_key, digest

# How the fields of those facts begin. A digest of what they are about follows.
DIVISION, CLASS, OPTION = "group-", "class-", "option-"
_FIELDS = {each.name for each in fields(Event)} - {"id"}


def as_json(event: Event) -> dict[str, Any]:
    values = vars(event) | {"divisions": [vars(division) for division in event.divisions]}
    del values["id"]
    return values


def by_event(facts: Iterable[Any]) -> dict[str, dict[str, Any]]:
    """What is stored about each event, by field."""
    by_field: dict[str, dict[str, Any]] = {OPEN_EVENT: {"": {}}}
    for _kind, event_id, field, text, *_order in facts:
        by_field.setdefault(event_id, {})[field] = json.loads(text)
    return by_field


def read_all(facts: Iterable[Any]) -> dict[str, Event]:
    """The open event, then the others from oldest to newest."""
    by_field = by_event(facts)
    started = [key for key in by_field if "" in by_field[key]]
    started.sort(key=lambda key: (key != OPEN_EVENT, by_field[key].get("number", 0), key))
    return {key: _read(key, by_field[key]) for key in started}


def _read(event_id: str, by_field: Mapping[str, Any]) -> Event:
    stored = by_field[""] | dict(by_field)
    values = {key: stored[key] for key in stored.keys() & _FIELDS}
    if values.get("modes") is not None:
        values["modes"] = {game: tuple(modes) for game, modes in values["modes"].items()}
    values["divisions"] = _divisions(values.get("divisions", ()), by_field)
    return Event(event_id, **values)


def _divisions(first: Iterable[Any], by_field: Mapping[str, Any]) -> tuple[Division, ...]:
    def changes(prefix: str) -> list[Any]:
        return [
            by_field[field]
            for field in sorted(by_field)
            if field.startswith(prefix) and by_field[field]
        ]

    plans = {plan["id"]: plan for plan in first}
    places: dict[str, tuple[str, str]] = {}
    for plan in plans.values():
        for name in plan["classes"]:
            places.setdefault(class_key(name), (name, plan["id"]))
    if added := {plan["id"]: plan for plan in changes(DIVISION)}:
        kept = [plan for plan in (plans | added).values() if plan["age_band"]]
        kept.sort(key=lambda plan: AGE_BANDS.index(plan["age_band"]))
        plans = {plan["id"]: plan for plan in kept}
    for each in changes(CLASS):
        places[class_key(each["name"])] = each["name"], each["division"]
    options = {
        key: {game: dict(chosen) for game, chosen in plan["options"].items()}
        for key, plan in plans.items()
    }
    for each in changes(OPTION):
        games = options.get(each["division"], {})
        if each["value"] is not None:
            games.setdefault(each["game"], {})[each["key"]] = each["value"]
        elif each["key"] in games.get(each["game"], {}):
            del games[each["game"]][each["key"]]
            if not games[each["game"]]:
                del games[each["game"]]
    return tuple(
        Division(
            key,
            plan["age_band"],
            tuple(name for name, division in places.values() if division == key),
            options[key],
        )
        for key, plan in plans.items()
    )


def differences(old: Event, new: Event, stored: Mapping[str, Any]) -> dict[str, Any]:
    """The facts, by field, of editing `old` into `new`. `stored` are those that it has now."""
    before, after = (as_json(replace(event, divisions=())) for event in (old, new))
    facts = {name: value for name, value in after.items() if value != before[name]}

    was, now = ({d.id: d for d in event.divisions} for event in (old, new))
    for key in was.keys() - now.keys():
        facts[DIVISION + digest(key)] = {"id": key, "age_band": "", "options": {}}
        # Its options go with it, or they would come back with a new division of that id.
        options = (field for field in stored if field.startswith(OPTION) and stored[field])
        facts |= {field: None for field in options if stored[field]["division"] == key}
    there = {division.id for division in _read(new.id, stored).divisions}
    for key, division in now.items():
        if key not in was and key in there:
            continue  # made meanwhile on another PC, and our defaults must not undo its choices
        if key not in was or division.age_band != was[key].age_band:
            plan = {"id": key, "age_band": division.age_band, "options": division.options}
            facts[DIVISION + digest(key)] = plan
        if key in was:
            facts |= _option_changes(was[key], division)

    old_places, new_places = _places(old), _places(new)
    for key, (name, _division) in (old_places | new_places).items():
        place = new_places.get(key, ("", ""))[1]
        if place != old_places.get(key, ("", ""))[1]:
            facts[CLASS + digest(key)] = {"name": name, "division": place}
    return facts


def _places(event: Event) -> dict[str, tuple[str, str]]:
    """The name and the division's id of each class, by its key."""
    return {class_key(name): (name, d.id) for d in event.divisions[::-1] for name in d.classes}


def _option_changes(old: Division, new: Division) -> dict[str, Any]:
    before, after = (
        {(game, key): value for game, chosen in d.options.items() for key, value in chosen.items()}
        for d in (old, new)
    )
    return {
        OPTION + digest(new.id, game, key): {
            "division": new.id,
            "game": game,
            "key": key,
            "value": after.get((game, key)),
        }
        for game, key in before | after
        if before.get((game, key)) != after.get((game, key))
    }
