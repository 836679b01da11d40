"""Turning a named tuple into bytes, and untrusted bytes back into one.

The bytes are deflated JSON: `[kind, {field: value}]`. Each field's annotation carries the rule
that it must pass. A field that we do not know is passed over, and one with a default may
be missing, so that a later version can add one.
"""

import json
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

from game.link.wire.keys import is_key
from game.school.storage import checks
from game.school.storage.checks import Rule, between, is_id, list_of, yes_no

T = TypeVar("T", bound=NamedTuple)


class Malformed(ValueError):
    """Bytes that are not one of the things expected, within its limits."""


def is_instant(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e11


is_count = between(0, 2**53 - 1)

Id = Annotated[str, is_id]
Text = Annotated[str, checks.name]
Key = Annotated[str, is_key]
Count = Annotated[int, is_count]
Flag = Annotated[bool, yes_no]
Ids = Annotated[Sequence[str], lambda value: value == () or list_of(is_id, 120)(value)]
Instant = Annotated[float, is_instant]
# The school checks each row as it takes it in, exactly as it checks a file's.
Rows = Annotated[list[Any], list_of(lambda row: isinstance(row, list) and len(row) > 1, 20_000)]


def tidy(text: str, longest: int = 40) -> str:
    """Make a text fit for a `Text` field."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).strip()[:longest]


def pack(value: NamedTuple) -> bytes:
    whole = [type(value).__name__, value._asdict()]
    return zlib.compress(json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode(), 1)


def unpack(data: bytes, kinds: Iterable[type[T]], largest: int) -> tuple[T, int]:
    """One of `kinds`, and its size once unpacked. No more than `largest` bytes are unpacked."""
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(data, largest)
        if not inflater.eof or inflater.unused_data:
            raise Malformed("size")
        whole = json.loads(text.decode())
    except (zlib.error, ValueError, RecursionError) as error:
        raise Malformed(str(error)) from None
    if not (isinstance(whole, list) and len(whole) == 2 and isinstance(whole[1], dict)):
        raise Malformed("shape")
    name, fields = whole
    kind = next((kind for kind in kinds if kind.__name__ == name), None)
    if kind is None:
        raise Malformed("kind")
    values = kind._field_defaults | fields
    for field, check in _checks(kind).items():
        if not check(values.get(field, ...)):
            raise Malformed(field)
    return kind._make(values[field] for field in kind._fields), len(text)


@cache
def _checks(kind: type) -> dict[str, Rule]:
    hints = get_type_hints(kind, include_extras=True)
    return {field: hint.__metadata__[0] for field, hint in hints.items()}
