"""The files of a recreo-share folder: for each PC, one card and the pages of rows that it lists.

A page is named after its content, so a reader knows which pages it has had, and notices one that
a stick has spoilt. Pages are written before the card that lists them.
"""

import hashlib
import os
import re
import stat
from pathlib import Path
from typing import Annotated, NamedTuple

from game.link.keys import is_key, short_name
from game.link.messages import LARGE, MOST_PCS
from game.link.packing import (
    Count,
    Flag,
    Id,
    Instant,
    Key,
    Malformed,
    Rows,
    Text,
    is_line,
    like,
    pack,
    several,
    unpack,
)
from game.school.storage import files

MOST_PAGES = 10_000
LARGEST_CARD = 300_000
MOST_FILES = 50_000
_OURS = re.compile(r"[0-9a-f]{16}(\.card|-[0-9a-f]{16}\.page)(\.unfinished)?")


class PcCard(NamedTuple):
    """Later versions only add to it, so that any version can read `version`."""

    version: Count
    key: Key
    pc: Id
    name: Text
    is_main: Flag
    # The key of a station's main PC, or of the main PC that this one took over from.
    follows: Annotated[str, lambda value: value == "" or is_key(value)]
    event: Id
    edition: Count
    addresses: Annotated[list[str], several(is_line, 20)]
    put_out: Annotated[list[str], several(is_key, MOST_PCS)]
    written: Instant = 0.0
    pages: Annotated[list[str], several(like("[0-9a-f]{16}"), MOST_PAGES)] = []  # noqa: RUF012
    # For the writer alone: how many pages are full, the cursor after them, and how many
    # erasures it knew of. The last page is written again until it is full.
    full: Count = 0
    cursor: Text = ""
    erasures: Count = 0

    @property
    def stem(self) -> str:
        """Two copies of one station's data folder must not write over each other's results."""
        return short_name(self.key if self.is_main else self.key + self.pc)


class SharedPage(NamedTuple):
    rows: Rows


def listing(folder: Path) -> dict[str, tuple[int, int]]:
    """The size and time of each of our files. Anything else is left alone."""
    found = {}
    with os.scandir(folder) as entries:
        for entry, _n in zip(entries, range(MOST_FILES), strict=False):
            try:
                if _OURS.fullmatch(entry.name) and stat.S_ISREG((status := entry.stat()).st_mode):
                    found[entry.name] = (status.st_size, status.st_mtime_ns)
            except FileNotFoundError:
                continue  # its PC has just replaced it
    return found


def page_name(stem: str, digest: str) -> str:
    return f"{stem}-{digest}.page"


def stem_of(name: str) -> str:
    return re.split("[-.]", name)[0]


def read_card(path: Path) -> PcCard:
    card, _size = unpack(_read(path, LARGEST_CARD), [PcCard], LARGEST_CARD)
    if path.name != f"{card.stem}.card":
        raise Malformed("name")
    return card


def read_page(folder: Path, stem: str, digest: str) -> Rows:
    data = _read(folder / page_name(stem, digest), LARGE)
    if _digest(data) != digest:
        raise Malformed("digest")
    return unpack(data, [SharedPage], LARGE)[0].rows


def write_card(folder: Path, card: PcCard) -> None:
    _write(folder / f"{card.stem}.card", pack(card))


def write_page(folder: Path, stem: str, rows: Rows) -> str:
    data = pack(SharedPage(rows))
    path = folder / page_name(stem, digest := _digest(data))
    if not (path.is_file() and _read(path, LARGE) == data):
        _write(path, data)
    return digest


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _read(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most + 1)


def _write(path: Path, data: bytes) -> None:
    with files.replacing(path) as draft:
        draft.write_bytes(data)
