"""The files of a recreo-share folder. Several rooms can share one, each under its own code.

    room-<id>.room                 in the clear: how to find the main PC on the network
    room-<id>-<pc>.card            sealed: a PC, and the list of its pages
    room-<id>-<pc>-<digest>.page   sealed: rows

A page is named after its content, so a reader knows which pages it has had. Pages are written
before the card that lists them.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, NamedTuple

from game.link.wire.keys import is_key, short_name
from game.link.wire.messages import LARGE, MOST_PCS
from game.link.wire.packing import (
    Count,
    Flag,
    Id,
    Ids,
    Instant,
    Key,
    Malformed,
    Rows,
    Text,
    pack,
    unpack,
)
from game.link.wire.sealing import RoomSecret
from game.school.storage import checks, files
from game.school.storage.checks import like, list_of, or_none, yes_no

FOLDER = "recreo-share"
MOST_PAGES = 10_000
MOST_ROOMS = 20
LARGEST_CARD = 300_000
MOST_FILES = 50_000
_NAME = re.compile(
    r"room-([0-9a-f]{16})(\.room|-[0-9a-f]{16}(\.card|-[0-9a-f]{16}\.page))(\.unfinished)?"
)
_Addresses = Annotated[list[str], list_of(checks.name, 20)]
Listing = dict[str, tuple[int, int]]  # each file's size and time, by name


class RoomNotice(NamedTuple):
    key: Key
    addresses: _Addresses


class PcCard(NamedTuple):
    """A PC's index of its files. Later versions only add fields, so any can read `version`."""

    version: Count
    key: Key
    pc: Id
    name: Text
    is_main: Flag
    teacher: Flag  # its pages hold corrections too
    term: Count
    school: Ids
    ended: Ids
    event: Id
    edition: Count
    put_out: Annotated[list[str], list_of(is_key, MOST_PCS)] = []  # noqa: RUF012
    pin: Text = ""  # its hash
    locked: Annotated[bool | None, or_none(yes_no)] = None
    written: Instant = 0.0
    pages: Annotated[list[str], list_of(like("[0-9a-f]{16}"), MOST_PAGES)] = []  # noqa: RUF012
    erasures: Count = 0  # a checksum of those that it knew of when it wrote its first page
    # For the writer alone: how many pages are full, and the cursor after them. The last page is
    # written again until it is full.
    full: Count = 0
    cursor: Text = ""

    @property
    def stem(self) -> str:
        """The start of a PC's file names. It differs for two copies of one data folder."""
        return short_name(self.key + self.pc)


class SharedPage(NamedTuple):
    rows: Rows


def folder_in(where: Path) -> Path:
    """The share folder in `where`, which may be a stick or that folder itself."""
    where = where.absolute()
    return where if where.name.lower() == FOLDER else where / FOLDER


def listing(folder: Path) -> Listing:
    """List the folder. Raises OSError if it is out of reach."""
    found = {}
    with os.scandir(folder) as entries:
        for entry in islice(entries, MOST_FILES):
            with suppress(FileNotFoundError):  # its PC has just replaced it
                if entry.is_file():
                    status = entry.stat()
                    found[entry.name] = (status.st_size, status.st_mtime_ns)
    return found


def rooms(names: Iterable[str]) -> list[str]:
    return sorted({found[1] for found in map(_NAME.fullmatch, names) if found})


def read_notice(folder: Path, room_id: str) -> RoomNotice | None:
    with suppress(Malformed, OSError):
        return unpack(_read(folder / f"room-{room_id}.room", 10_000), [RoomNotice], 10_000)[0]
    return None


def leader(cards: Iterable[PcCard]) -> PcCard | None:
    """The room's main PC: the latest to have taken over."""
    mains = (card for card in cards if card.is_main)
    return max(mains, key=lambda card: (card.term, card.edition), default=None)


class RoomFiles:
    """One room's files, as a `listing` found them. Methods raise OSError or Malformed."""

    def __init__(self, folder: Path, secret: RoomSecret, found: Listing) -> None:
        self._folder, self._secret, self._prefix = folder, secret, f"room-{secret.id}"
        self.found = {name: mark for name, mark in found.items() if self._prefix in name}

    def card_name(self, stem: str) -> str:
        return f"{self._prefix}-{stem}.card"

    def page_name(self, stem: str, digest: str) -> str:
        return f"{self._prefix}-{stem}-{digest}.page"

    def names_of(self, stem: str) -> set[str]:
        return {name for name in self.found if name.startswith(f"{self._prefix}-{stem}")}

    def copies(self) -> set[str]:
        """What a sync tool or a file manager has made of the room's files, under other names."""
        return {name for name in self.found if not _NAME.fullmatch(name)}

    def cards(self) -> tuple[list[PcCard], list[str]]:
        """Read the PCs' cards. Returns those that are sound, and the names of the others."""
        cards, damaged = [], []
        names = sorted(name for name in self.found.keys() - self.copies() if name.endswith(".card"))
        for name in names[: 4 * MOST_PCS]:
            try:
                cards.append(self.read_card(name))
            except FileNotFoundError:
                continue  # the main PC has just removed it
            except (Malformed, OSError):
                damaged.append(name)
        return cards, damaged

    def read_card(self, name: str) -> PcCard:
        data = self._secret.unseal(_read(self._folder / name, LARGEST_CARD))
        card, _size = unpack(data, [PcCard], LARGEST_CARD)
        if name != self.card_name(card.stem):
            raise Malformed("name")
        return card

    def read_page(self, stem: str, digest: str) -> Rows:
        data = self._secret.unseal(_read(self._folder / self.page_name(stem, digest), LARGE))
        if self._secret.digest(data) != digest:
            raise Malformed("digest")
        return unpack(data, [SharedPage], LARGE)[0].rows

    def write_notice(self, notice: RoomNotice) -> None:
        if read_notice(self._folder, self._secret.id) != notice:
            self._write(f"{self._prefix}.room", pack(notice))

    def write_card(self, card: PcCard) -> None:
        self._write(self.card_name(card.stem), self._secret.seal(pack(card)))

    def write_page(self, stem: str, rows: Rows) -> str:
        """Write a page, and return its digest."""
        data = pack(SharedPage(rows))
        digest = self._secret.digest(data)
        try:
            self.read_page(stem, digest)
        except (Malformed, OSError):
            self._write(self.page_name(stem, digest), self._secret.seal(data))
        return digest

    def delete(self, names: Iterable[str]) -> None:
        for name in names:
            with suppress(OSError):  # another PC is reading it: next time
                (self._folder / name).unlink()
                self.found.pop(name, None)

    def _write(self, name: str, data: bytes) -> None:
        with files.replacing(self._folder / name) as draft:
            draft.write_bytes(data)


def _read(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most + 1)
