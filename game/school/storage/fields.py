"""What each fact, and each field in a round's `extra`, may hold.

Whatever is not named here may be a later version's, so it is kept and passed on unread.
"""

from typing import Any

from game.animals import FIRST_ANIMAL
from game.decks.card import MAX_OPTION, MAX_PROMPT
from game.school.model import AGE_BANDS, PORTRAITS
from game.school.rules import logo
from game.school.rules.event_facts import CLASS, DIVISION, OPTION
from game.school.rules.register import BUILTINS, FORMER, LENT, SEAT
from game.school.storage.checks import (
    MAX_COUNTER,
    Rule,
    between,
    counter,
    is_id,
    label,
    like,
    line,
    list_of,
    map_of,
    moment,
    name,
    one_of,
    or_none,
    record,
    text,
    tuple_of,
    yes_no,
)

MAX_WELCOME = 2_000
MAX_WORD_LIST = 200_000  # 5,000 words of 20 letters, with their accents
MAX_PRACTISE = 500
MAX_PC_NAME = 40
MAX_FINAL = 20_000
CARDS, CARDS_A_PAGE = "cards-", 100
OWN = "own"  # the kind of the facts in people/belongings.py
SECRET = "secret-"  # with the id of the teacher's last reset, the field of the secret pictures

_flag = like(r"[a-z0-9-]{0,16}")
_band = one_of(*AGE_BANDS)
_band_or_none = one_of("", *AGE_BANDS)
_card = between(0, 10**6)
_moment = between(0, 10**15)
_options = map_of(map_of(name))
_portrait, _animal = between(0, PORTRAITS - 1), between(FIRST_ANIMAL, 999)


def _seat(value: Any) -> bool:
    rules = is_id, name, _band_or_none, _band_or_none
    return (
        isinstance(value, list)
        and len(value) >= len(rules)
        and all(rule(item) for rule, item in zip(rules, value, strict=False))
    )


def _loan(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 4 and all(map(is_id, value[:2]))


def _logo(value: Any) -> bool:
    return isinstance(value, str) and logo.fits(logo.from_text(value))


def _final(value: Any) -> bool:
    return isinstance(value, dict) and len(repr(value)) <= MAX_FINAL


def _day(value: Any) -> bool:
    return isinstance(value, str) and moment(f"{value}T00:00:00")


# Every first entry has these.
PLAYER_FIELDS: dict[str, Rule] = {
    "given": label,
    "surname": name,
    "username": name,
    "school_class": name,
    "portrait": lambda value: _portrait(value) or _animal(value),
    "flag": _flag,
    "age_band": _band_or_none,
    "time_percent": between(100, 1_000),
}
_OPTIONAL_PLAYER_FIELDS: dict[str, Rule] = {
    **dict.fromkeys(("no_strikes", "approved", "left", "generated"), yes_no),
    "division": _band_or_none,
    "year": name,
    "house": name,
    "practise": list_of(label, MAX_PRACTISE),
    "animal": or_none(_card),
    "adjective": or_none(_card),
}
_DIVISION = {"id": label, "age_band": _band, "classes": list_of(name, 20_000), "options": _options}
_EVENT_FIELDS: dict[str, Rule] = {
    "name": name,
    "welcome": text(MAX_WELCOME),
    "language": like(r"[A-Za-z0-9_-]{0,32}"),
    "modes": or_none(map_of(list_of(is_id, 20))),
    "tries": between(0, 1_000),
    "turn_seconds": between(0, 86_400),
    **dict.fromkeys(("sound", "reduced_motion", "guests", "builtins", "aliases"), yes_no),
    "flag": _flag,
    "divisions": list_of(record(_DIVISION), 100),
    "school_name": name,
    "pcs": between(0, 10_000),
}
_pc_name = line(MAX_PC_NAME)
_DECK = {"name": label, "kind": one_of("questions", "spellings"), "language": name, "saved": _day}
_choices = list_of(line(MAX_OPTION, 1), 20)
_question = tuple_of(
    line(MAX_PROMPT, 1), lambda answers: answers and _choices(answers), _choices, line(MAX_PROMPT)
)
_ASSIGNMENT = {
    "deck": label,
    "class": name,
    "pupils": list_of(is_id, 10_000),
    "whole": yes_no,
    "at": moment,
}

# By kind, then by field. The empty field is the thing as it was first entered.
_FACTS: dict[str, dict[str, Rule]] = {
    "player": {
        "": record({"kind": one_of("guest", "pupil"), **PLAYER_FIELDS}, _OPTIONAL_PLAYER_FIELDS),
        **PLAYER_FIELDS,
        **_OPTIONAL_PLAYER_FIELDS,
        "kind": lambda value: False,  # a guest never becomes a pupil
        "locked": yes_no,
        "same_as": or_none(is_id),
    },
    OWN: {
        "bought": or_none(map_of(_card)),
        "worn": or_none(list_of(label, 20)),
        "age": or_none(_band),
        "reset": or_none(like(r"[0-9a-f]{16}")),
    },
    "event": {"": record({}, _EVENT_FIELDS), **_EVENT_FIELDS, "number": counter},
    "round": {
        "void": yes_no,
        "player": is_id,
        "event": is_id,
        "moment": _moment,
        "ruling": or_none(between(-1, MAX_COUNTER)),
    },
    "race": {
        "void": yes_no,
        "teams": record({"event": is_id, "kind": name, "points": map_of(between(0, 10**6))}),
    },
    "words": {"": or_none(text(MAX_WORD_LIST))},
    "logo": {"": or_none(_logo)},
    "deck": {"": or_none(record(_DECK))},
    "assignment": {"": or_none(record(_ASSIGNMENT))},
    "pc": {"": _pc_name, "name": _pc_name, "retired": yes_no},
}
# By kind, and how the field begins.
_FAMILIES: dict[tuple[str, str], Rule] = {
    ("player", SEAT): or_none(_seat),
    ("player", FORMER): or_none(name),
    ("player", LENT): or_none(_loan),
    (OWN, SECRET): or_none(list_of(label, 2)),
    ("event", DIVISION): or_none(
        record({"id": label, "age_band": _band_or_none, "options": _options})
    ),
    ("event", CLASS): or_none(record({"name": name, "division": name})),
    ("event", OPTION): or_none(
        record({"division": label, "game": label, "key": label, "value": or_none(name)})
    ),
    ("deck", CARDS): or_none(list_of(_question, CARDS_A_PAGE)),
    # Each grant has a random field, so that two PCs' grants add up.
    ("grant", ""): or_none(is_id),
    ("final", ""): or_none(_final),
}

EXTRA: dict[str, Rule] = {
    "moment": _moment,
    "played_in": between(0, 2**16),
    "seed": between(-(10**20), 10**20),
    "moved": yes_no,
    "nothing": yes_no,
    "oldest_ranked": name,
    "race": name,
    "final": name,
    "stars": between(0, 3),
    "daily": name,
}


def rule_for(kind: str, field: str) -> Rule | None:
    """The rule for a fact's value, or None if this version does not know the fact."""
    if rule := _FACTS.get(kind, {}).get(field):
        return rule
    return next(
        (r for (k, start), r in _FAMILIES.items() if k == kind and field.startswith(start)), None
    )


def is_own_choice(kind: str, field: str) -> bool:
    """Whether players choose it for themselves, at any seat. All else is the teacher's to say."""
    if kind == OWN:
        return field in ("bought", "worn", "age") or field.startswith(SECRET)
    return kind == "player" and field in ("portrait", "adjective")


def as_shipped(account: str, field: str) -> object:
    """The value that undoes a correction to a built-in account."""
    if field in (*PLAYER_FIELDS, *_OPTIONAL_PLAYER_FIELDS, "locked"):
        return (vars(BUILTINS[account]) | {"locked": True}).get(field)
    return None
