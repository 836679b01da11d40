"""Small rules that say whether a value is allowed, and a careful reader of JSON.

A rule is a function from any value to yes or no. Bigger rules are made of smaller ones:

    scores = list_of(between(0, 30), most=8)
    scores([28, 2])  # True
"""

import datetime
import json
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

MAX_NAME = 200
MAX_JSON = 500_000
MAX_COUNTER = 10**15
MAX_DEPTH = 8
MAX_DIGITS = 24

Rule = Callable[[Any], bool]


class Invalid(ValueError):
    """A value that the formats do not allow. The argument names its field."""


def require(allowed: bool, field: str) -> None:
    if not allowed:
        raise Invalid(field)


def like(pattern: str) -> Rule:
    match = re.compile(pattern).fullmatch
    return lambda value: isinstance(value, str) and match(value) is not None


def line(longest: int, shortest: int = 0) -> Rule:
    return like(rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{{shortest},{longest}}}")


def text(longest: int) -> Rule:
    return lambda value: isinstance(value, str) and len(value) <= longest


def between(low: int, high: int) -> Rule:
    return lambda value: type(value) is int and low <= value <= high


def one_of(*values: str) -> Rule:
    return lambda value: value in values


def yes_no(value: Any) -> bool:
    return isinstance(value, bool)


def or_none(rule: Rule) -> Rule:
    return lambda value: value is None or rule(value)


def list_of(rule: Rule, most: int) -> Rule:
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(rule, value))


def tuple_of(*rules: Rule) -> Rule:
    """A list with one item for each rule."""
    return lambda value: (
        isinstance(value, list)
        and len(value) == len(rules)
        and all(rule(item) for rule, item in zip(rules, value, strict=True))
    )


def map_of(rule: Rule) -> Rule:
    return lambda value: (
        isinstance(value, dict)
        and len(value) <= 100
        and all(label(key) and rule(item) for key, item in value.items())
    )


def record(required: Mapping[str, Rule], optional: Mapping[str, Rule] | None = None) -> Rule:
    """An object with named fields. One that we do not know is a later version's, and passes."""
    rules = {**required, **(optional or {})}

    def rule(value: Any) -> bool:
        if not isinstance(value, dict) or not value.keys() >= required.keys():
            return False
        for key, item in value.items():
            if key in rules:
                require(rules[key](item), key)
        return True

    return rule


def moment(value: Any) -> bool:
    try:
        return _iso_time(value) and datetime.datetime.fromisoformat(value).year > 0
    except ValueError:
        return False


is_id = like(r"[A-Za-z0-9_-]{1,32}")
is_school = list_of(is_id, 8)  # a school has one id, unless it was upgraded
label = line(MAX_NAME, 1)
name = line(MAX_NAME)
counter = between(1, MAX_COUNTER)
_iso_time = like(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}")


def parse(source: Any) -> Any:
    """Read JSON that is shallow, with printable text and numbers of an ordinary size.

    The checks look at the text and not at the value, because walking through every answer of
    every round is ten times slower.
    """
    require(isinstance(source, str) and len(source) <= MAX_JSON, "size")
    try:
        plain = source
        if "\\" in source:
            plain = _without_escaped_quotes(source)
            require(not _NUL_OR_SURROGATE.search(plain), "text")
        outline = _outline(plain)
        require(b"0" * (MAX_DIGITS + 1) not in outline, "number")
        require(_is_shallow(outline), "depth")
        return _decode(source)
    except (ValueError, RecursionError) as error:
        raise Invalid("JSON") from error


_NUL_OR_SURROGATE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_STRING = re.compile(rb'"[^"]*"')
_ALL_ALIKE = bytes.maketrans(b"123456789{}", b"000000000[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]"))


def _without_escaped_quotes(source: str) -> str:
    """Blank out escaped quotes, so that every quote left begins or ends a string."""
    return source.replace("\\\\", "_").replace('\\"', "_")


def _outline(plain: str) -> bytes:
    """The shape alone: {"a":[12,"b"]} becomes [:[00,]]."""
    return _STRING.sub(b"", plain.encode()).translate(_ALL_ALIKE)


def _is_shallow(outline: bytes) -> bool:
    """Each pass peels off the innermost pairs of brackets. None may be left at the end."""
    brackets = outline.translate(None, _NOT_BRACKETS)
    for _level in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
        if not brackets:
            return True
    return False


def _finite(digits: str) -> float:
    number = float(digits)
    require(math.isfinite(number), "number")
    return number


_decode = json.JSONDecoder(parse_float=_finite, parse_constant=_finite).decode
