"""The three kinds of row that travel between PCs.

Whatever is saved, merged or salvaged passes `checked`, so the rest of the program can trust it.
What a later version added is no fault: an unknown fact or field is stored as it came, and unknown
columns are kept in `more`, so that this PC passes all of it on.
"""

import json
import os
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from game.i18n import _
from game.refusal import Refusal
from game.school.model import OPEN_EVENT
from game.school.storage import checks, fields
from game.school.storage.checks import MAX_NAME as MAX_NAME
from game.school.storage.checks import Invalid, Rule, is_id, parse, require

BUILTIN_IDS = ("progra01", "progra02", "progra03")


class Erased(NamedTuple):
    """The id of a player, an event or a round that must go, and never come back."""

    id: str
    more: str = ""


class Fact(NamedTuple):
    """Something that can be corrected. The highest (counter, kiosk, value) wins."""

    kind: str
    subject: str
    field: str  # empty for the thing as it was first entered
    value: str  # JSON
    counter: int
    kiosk: str  # the PC that said so
    more: str = ""


class RoundRow(NamedTuple):
    """A round as it was played. It is never edited: facts about it say what has changed."""

    id: str
    event: str
    kiosk: str
    sequence: int
    player: str
    played_at: str
    game: str
    mode: str
    category: str
    options: str  # JSON
    outcome: str
    score: str  # JSON
    duration_ms: int
    ranked: int
    detail: str  # JSON
    extra: str = "{}"  # JSON: every field that version 1 did not have
    more: str = ""


Row = Erased | Fact | RoundRow
# In the order in which they are sent: an erasure or a correction comes before its round.
TABLES: dict[str, type[Row]] = {"erased": Erased, "facts": Fact, "rounds": RoundRow}
COLUMNS = {table: ", ".join(kind._fields) for table, kind in TABLES.items()}
ROUND_COLUMNS = ", ".join(f"r.{column}" for column in RoundRow._fields)
_TABLE_OF = {kind: table for table, kind in TABLES.items()}


def new_id() -> str:
    return os.urandom(12).hex()


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=dict)


def _json(rule: Rule) -> Rule:
    return lambda text: rule(parse(text))


def _remembered(rule: Rule) -> Rule:
    """Cache a rule's results, for a column whose few values thousands of rounds repeat."""
    check_text = lru_cache(maxsize=256)(rule)
    return lambda value: isinstance(value, str) and check_text(value)


_texts = checks.list_of(checks.name, 50_000)
_word = checks.record({"answer": checks.label, "found": checks.yes_no, "guesses": _texts})
_ROUND: dict[str, Rule] = {
    "id": is_id,
    "event": is_id,
    "kiosk": is_id,
    "sequence": checks.counter,
    "player": is_id,
    "played_at": checks.moment,
    "game": checks.label,
    "mode": checks.one_of("classic", "contest", "practice"),
    "category": checks.name,
    "options": _remembered(_json(checks.map_of(checks.name))),
    "outcome": checks.one_of("won", "lost", "finished", "gave_up", "left"),
    "score": _json(checks.list_of(checks.between(-(10**15), 10**15), 8)),
    "duration_ms": checks.between(0, 10**10),
    "ranked": checks.between(0, 1),
    "detail": _json(checks.record({}, {"words": checks.list_of(_word, 1_000), "missed": _texts})),
    "extra": _json(checks.record({}, fields.EXTRA)),
}


def check_fact(kind: Any, subject: Any, field: Any, value: Any) -> None:
    require(is_id(kind) and is_id(subject) and (field == "" or is_id(field)), "fact")
    if kind in ("player", "event") and not field:
        # What every PC is born with has corrections, but no first entry.
        require(subject not in (*BUILTIN_IDS, OPEN_EVENT), kind)
    require(field != "same_as" or subject not in BUILTIN_IDS or value == "null", field)
    parsed, rule = parse(value), fields.rule_for(kind, field)
    require(rule is None or rule(parsed), field or kind)


def checked(table: Any, values: Sequence[Any]) -> Row:
    """Validate untrusted values and return them as a row. Raises Invalid."""
    require(isinstance(table, str) and table in TABLES, "row")
    kind = TABLES[table]
    require(0 <= len(kind._fields) - len(values) <= len(kind._field_defaults), "row")
    row = kind(*values)
    require(row.more == "" or isinstance(parse(row.more), list), "row")
    if isinstance(row, RoundRow):
        for (name, rule), value in zip(_ROUND.items(), row[:-1], strict=True):
            if not rule(value):
                raise Invalid(name)
    elif isinstance(row, Fact):
        check_fact(row.kind, row.subject, row.field, row.value)
        require(checks.counter(row.counter) and is_id(row.kiosk), "counter")
    else:
        require(is_id(row.id) and row.id not in (*BUILTIN_IDS, OPEN_EVENT), "id")
    return row


def to_line(row: Row) -> list[Any]:
    """A row as it travels: its table's name, then its values."""
    return [_TABLE_OF[type(row)], *row[:-1], *(parse(row.more) if row.more else ())]


def from_line(line: Any) -> Row:
    require(isinstance(line, list) and len(line) > 1 and isinstance(line[0], str), "row")
    table, *values = line
    require(table in TABLES, "row")
    known = len(TABLES[table]._fields) - 1
    if len(values) > known:
        try:
            values[known:] = [json.dumps(values[known:], ensure_ascii=False)]
        except (TypeError, ValueError, RecursionError) as error:
            raise Invalid("row") from error
    return checked(table, values)


def refusal(error: Invalid) -> Refusal:
    return Refusal(_("That cannot be saved: “{field}” is too long or not valid.", field=error))
