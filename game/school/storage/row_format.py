"""The three kinds of row that travel between PCs, and what each may hold.

Whatever is saved, merged or salvaged passes these checks, so the rest of the program can trust it.
"""

import datetime
import json
import math
import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from game.i18n import LANGUAGES, _
from game.refusal import Refusal
from game.school.model import AGE_BANDS, OPEN_EVENT, PORTRAITS

MAX_NAME = 200
MAX_WELCOME = 2_000
MAX_WORD_LIST = 100_000
MAX_JSON = 500_000
MAX_COUNTER = 10**15
MAX_DEPTH = 8
BUILTIN_IDS = ("progra01", "progra02", "progra03")


class Invalid(ValueError):
    """A value that the formats do not allow. The argument names its field."""


class Erased(NamedTuple):
    id: str


class Fact(NamedTuple):
    """Something that can be corrected. The highest (counter, kiosk, value) wins."""

    kind: str
    subject: str
    part: str
    value: str  # JSON
    counter: int
    kiosk: str


class RoundRow(NamedTuple):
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


Row = Erased | Fact | RoundRow
# In the order in which they are sent: an erasure or a correction comes before its round.
TABLES: dict[str, type[Row]] = {"erased": Erased, "facts": Fact, "rounds": RoundRow}
Rule = Callable[[Any], bool]


def new_id() -> str:
    return secrets.token_hex(12)


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=dict)


def _like(pattern: str) -> Rule:
    match = re.compile(pattern).fullmatch
    return lambda value: isinstance(value, str) and match(value) is not None


def _line(longest: int, shortest: int = 0) -> Rule:
    return _like(rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{{shortest},{longest}}}")


def _text(longest: int) -> Rule:
    return lambda value: isinstance(value, str) and len(value) <= longest


def _between(low: int, high: int) -> Rule:
    return lambda value: type(value) is int and low <= value <= high


def _one_of(*values: str) -> Rule:
    return lambda value: value in values


def _list_of(rule: Rule, most: int) -> Rule:
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(rule, value))


def _map_of(rule: Rule) -> Rule:
    return lambda value: (
        isinstance(value, dict)
        and len(value) <= 100
        and all(_label(key) and rule(item) for key, item in value.items())
    )


def _object(rules: Mapping[str, Rule]) -> Rule:
    def rule(value: Any) -> bool:
        if not isinstance(value, dict) or value.keys() != rules.keys():
            return False
        for name, allowed in rules.items():
            require(allowed(value[name]), name)
        return True

    return rule


def _yes_no(value: Any) -> bool:
    return isinstance(value, bool)


def _moment(value: Any) -> bool:
    try:
        return _iso_time(value) and datetime.datetime.fromisoformat(value).year > 0
    except ValueError:
        return False


def _word(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and _label(value.get("answer"))
        and _yes_no(value.get("found"))
        and _guesses(value.get("guesses"))
    )


def _detail(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and _words(value.get("words", []))
        and _missed(value.get("missed", []))
    )


def require(allowed: bool, field: str) -> None:
    if not allowed:
        raise Invalid(field)


is_id = _like(r"[A-Za-z0-9_-]{1,32}")
_iso_time = _like(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}")
_label = _line(MAX_NAME, 1)
_name = _line(MAX_NAME)
_flag = _like(r"[a-z0-9-]{0,16}")
_mode = _one_of("classic", "contest", "practice")
_options = _map_of(_name)
_counter = _between(1, MAX_COUNTER)
_guesses = _list_of(_name, 50_000)
_words = _list_of(_word, 1_000)
_missed = _list_of(_name, 50_000)

# What a teacher can correct about a player.
PLAYER_FIELDS: dict[str, Rule] = {
    "given": _label,
    "surname": _name,
    "username": _name,
    "school_class": _name,
    "portrait": _between(0, PORTRAITS - 1),
    "flag": _flag,
    "age_band": _one_of("", *AGE_BANDS),
    "time_percent": _between(100, 1_000),
}
_DIVISION = {
    "id": _label,
    "age_band": _one_of(*AGE_BANDS),
    "classes": _list_of(_name, 20_000),
    "options": _map_of(_options),
}
_open_modes = _map_of(_list_of(_mode, 3))
_EVENT = {
    "name": _name,
    "welcome": _text(MAX_WELCOME),
    "language": _one_of("", *LANGUAGES),
    "modes": lambda value: value is None or _open_modes(value),
    "tries": _between(0, 1_000),
    "turn_seconds": _between(0, 86_400),
    **dict.fromkeys(("sound", "reduced_motion", "guests", "builtins", "aliases"), _yes_no),
    "flag": _flag,
    "divisions": _list_of(_object(_DIVISION), 100),
}
# By kind and part. The empty part is the thing as a whole.
_FACTS: dict[tuple[str, str], Rule] = {
    ("player", ""): _object({"kind": _one_of("guest", "pupil"), **PLAYER_FIELDS}),
    **{("player", name): rule for name, rule in PLAYER_FIELDS.items()},
    ("player", "locked"): _yes_no,
    ("event", ""): _object(_EVENT),
    **{("event", name): rule for name, rule in _EVENT.items()},
    ("event", "number"): _counter,
    ("round", "void"): _yes_no,
    ("round", "player"): is_id,
    ("round", "event"): is_id,
    ("words", ""): lambda value: value is None or _text(MAX_WORD_LIST)(value),
}
_score = _list_of(_between(-(10**15), 10**15), 8)
_ROUND: dict[str, Rule] = {
    "id": is_id,
    "event": is_id,
    "kiosk": is_id,
    "sequence": _counter,
    "player": is_id,
    "played_at": _moment,
    "game": _label,
    "mode": _mode,
    "category": _name,
    "options": lambda text: _options(parse(text)),
    "outcome": _one_of("won", "lost", "finished", "gave_up", "left"),
    "score": lambda text: _score(parse(text)),
    "duration_ms": _between(0, 10**10),
    "ranked": _between(0, 1),
    "detail": lambda text: _detail(parse(text)),
}

_UNPRINTABLE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_STRING = re.compile(rb'"[^"]*"')
_DIGITS = bytes.maketrans(b"123456789{}", b"000000000[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]"))


def _finite(text: str) -> float:
    number = float(text)
    require(math.isfinite(number), "number")
    return number


_decode = json.JSONDecoder(parse_float=_finite, parse_constant=_finite).decode


def parse(text: Any) -> Any:
    """Read JSON that is shallow, with printable text and numbers of an ordinary size."""
    require(isinstance(text, str) and len(text) <= MAX_JSON, "size")
    try:
        # The text is checked, because walking every answer of every round is ten times slower.
        plain = text.replace("\\\\", "_").replace('\\"', "_")
        require(not _UNPRINTABLE.search(plain), "text")
        outline = _STRING.sub(b"", plain.encode()).translate(_DIGITS)
        require(b"0" * 25 not in outline, "number")
        brackets = outline.translate(None, _NOT_BRACKETS)
        for _level in range(MAX_DEPTH):
            brackets = brackets.replace(b"[]", b"")
        require(not brackets, "depth")
        return _decode(text)
    except (ValueError, RecursionError) as error:
        raise Invalid("JSON") from error


def check_fact(kind: Any, subject: Any, part: Any, value: Any) -> None:
    require(is_id(kind) and is_id(subject) and (part == "" or is_id(part)), "fact")
    # What every PC is born with has corrections, but no first entry.
    require(part != "" or subject not in (*BUILTIN_IDS, OPEN_EVENT), kind)
    # Each grant is a fact of its own, with a random part, so that two PCs' grants add up.
    rule = is_id if kind == "grant" else _FACTS.get((kind, part))
    require(rule is not None and rule(parse(value)), part or kind)


def checked(table: Any, values: Sequence[Any]) -> Row:
    """Make a row out of values that nobody has vouched for."""
    require(is_id(table) and table in TABLES and len(values) == len(TABLES[table]._fields), "row")
    row = TABLES[table](*values)
    if isinstance(row, RoundRow):
        for (name, rule), value in zip(_ROUND.items(), row, strict=True):
            require(rule(value), name)
    elif isinstance(row, Fact):
        check_fact(row.kind, row.subject, row.part, row.value)
        require(_counter(row.counter) and is_id(row.kiosk), "counter")
    else:
        require(is_id(row.id) and row.id not in (*BUILTIN_IDS, OPEN_EVENT), "id")
    return row


def refusal(error: Invalid) -> Refusal:
    return Refusal(_("That cannot be saved: “{field}” is too long or not valid.", field=error))
