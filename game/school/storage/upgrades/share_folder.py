"""Reading the share folder of format 2, which was not sealed.

Each PC had a card and the pages of rows that it listed, all of them deflated JSON.
"""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from game.school.storage import checks, row_format
from game.school.storage.row_format import Erased, Fact, Row
from game.school.storage.upgrades import schools
from game.school.storage.upgrades.rows import convert

_LARGEST = 6_000_000
_MOST_CARDS = 2_000
_hex = checks.like("[0-9a-f]{0,64}")
_is_card = checks.record(
    {
        "key": _hex,
        "follows": _hex,
        "name": checks.name,
        "is_main": checks.yes_no,
        "event": checks.is_id,
        "edition": checks.between(0, 2**53),
        "put_out": checks.list_of(_hex, 500),
        "pages": checks.list_of(_hex, 10_000),
    }
)


class OldCard(NamedTuple):
    stem: str  # begins the name of each of the PC's files
    key: str
    follows: str  # the key of a station's main PC, or of the one that a main PC took over from
    name: str
    is_main: bool
    event: str
    edition: int
    put_out: list[str]
    pages: list[str]


class OldRoom(NamedTuple):
    """What a main PC and its stations wrote, converted."""

    school: list[str]
    rows: list[Row]  # the main PC's
    from_stations: list[Row]
    damaged: list[str]  # the names of the files that could not be read


def is_old_file(name: str) -> bool:
    """True for a sync tool's copies too, which add to a name."""
    return "room-" not in name and bool(re.search(r"[0-9a-f]{16}.*\.(card|page)", name))


def cards(folder: Path, names: Iterable[str]) -> list[OldCard]:
    found = []
    for name in sorted(n for n in names if re.fullmatch(r"[0-9a-f]{16}\.card", n))[:_MOST_CARDS]:
        with suppress(OSError, ValueError):
            card = _unpack(_read(folder / name))
            if _is_card(card):
                found.append(OldCard(name[:16], *(card[key] for key in OldCard._fields[1:])))
    return found


def leader(found: Iterable[OldCard]) -> OldCard | None:
    mains = [card for card in found if card.is_main]
    replaced = {card.follows for card in mains}
    return max(mains, key=lambda card: (card.key not in replaced, card.edition), default=None)


def of_room(found: Iterable[OldCard], main_keys: set[str]) -> list[OldCard]:
    return [card for card in found if (card.key if card.is_main else card.follows) in main_keys]


def read(folder: Path, found: list[OldCard], main_keys: set[str], *, erasures: bool) -> OldRoom:
    room, damaged = of_room(found, main_keys), []
    put_out = {key for card in room for key in card.put_out}
    rows: dict[bool, list[Row]] = {True: [], False: []}
    for card in (card for card in room if card.key not in put_out):
        for digest in card.pages:
            name = f"{card.stem}-{digest}.page"
            try:
                data = _read(folder / name)
                checks.require(hashlib.sha256(data).hexdigest()[:16] == digest, "digest")
                rows[card.is_main] += map(row_format.from_line, _unpack(data)["rows"])
            except (OSError, ValueError, KeyError, TypeError):
                damaged.append(name)
    facts = [row for row in rows[True] if isinstance(row, Fact)]
    own = [row for row in rows[True] if erasures or not isinstance(row, Erased)]
    return OldRoom(
        schools.of_room(sorted(main_keys), facts), convert(own), convert(rows[False]), damaged
    )


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_LARGEST)


def _unpack(data: bytes) -> Any:
    try:
        _kind, fields = json.loads(zlib.decompressobj().decompress(data, _LARGEST))
    except (zlib.error, TypeError, RecursionError) as error:
        raise ValueError(error) from None
    return fields
