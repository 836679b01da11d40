"""HistoricodeJugadas: every word played, in records of one size so that any is one seek away.

The rounds are the truth. The file is read only while it is known to agree with them.
"""

import datetime
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count as numbers
from itertools import islice
from sqlite3 import Connection
from typing import Any

from game.i18n import N_
from game.school.people.players import Players
from game.school.storage import files, merging
from game.school.storage.checks import Invalid
from game.school.storage.store import Store

VERSION = 1
_WORD_BYTES, _NAME_BYTES = 32, 83
# version, tries (-1: not found), year, month, day, word, player's name, player's id
_BODY = struct.Struct(f"<BiHBB{_WORD_BYTES}s{_NAME_BYTES}s32s")
RECORD_SIZE = _BODY.size + 4  # a CRC-32 ends each record
_KEY = "sequence, kiosk, round, item"
_WORDS = (
    f"SELECT {_KEY}, tries, day, word, (SELECT player FROM results WHERE n = words.n) FROM words"
)
_SET_ASIDE = N_(
    "This version of Recreo did not write the file HistoricodeJugadas. It is kept in the backups"
    " folder, and a new one has taken its place."
)


@dataclass(frozen=True)
class Record:
    tries: int | None  # None: gave up, or did not find it
    date: datetime.date
    word: str
    player: str  # the whole name
    player_id: str = field(default="", compare=False)  # for a public screen to show less of it


def _cut(text: str, size: int) -> bytes:
    return text.encode()[:size].decode(errors="ignore").encode()


def pack(record: Record) -> bytes:
    body = _BODY.pack(
        *(VERSION, -1 if record.tries is None else record.tries, *record.date.timetuple()[:3]),
        _cut(record.word, _WORD_BYTES),
        _cut(record.player, _NAME_BYTES),
        record.player_id.encode(),
    )
    return body + zlib.crc32(body).to_bytes(4, "little")


def unpack(data: bytes) -> Record:
    """Raises ValueError if the record is torn."""
    body, check = data[: _BODY.size], data[_BODY.size :]
    if len(data) != RECORD_SIZE or zlib.crc32(body) != int.from_bytes(check, "little"):
        raise ValueError("torn record")
    _version, tries, year, month, day, *texts = _BODY.unpack(body)
    word, player, player_id = (text.rstrip(b"\0").decode() for text in texts)
    date = datetime.date(year, month, day)
    return Record(None if tries < 0 else tries, date, word, player, player_id)


class History:
    """The history file. Every method touches the disk, so call them on the worker."""

    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players
        self._path = store.folder / files.HISTORY
        self._behind = False
        self._agreed: object = None  # how things stood when the file last agreed with the rounds

    def count(self) -> int:
        return int(self._store.fetch("SELECT count(*) FROM words")[0][0])

    def read(self, start: int, count: int) -> list[Record]:
        """Oldest first, numbered from 0."""
        start = max(start, 0)
        count = min(count, self.count() - start)
        if count <= 0:
            return []
        if self._agrees():
            try:
                with self._path.open("rb") as file:
                    file.seek(start * RECORD_SIZE)
                    return [unpack(file.read(RECORD_SIZE)) for _record in range(count)]
            except (OSError, ValueError):
                self._agreed = None
        return [unpack(data) for data in islice(self._derived(start), count)]

    def append(self, added: int) -> None:
        """Add the words of the round just saved."""
        if not self._store.on_disk:
            return
        agreed, self._agreed = self._agrees(), None
        before = self.count() - added
        with suppress(OSError), self._path.open("ab") as file:
            if file.tell() == before * RECORD_SIZE and (agreed or not self._is_foreign()):
                file.write(b"".join(self._derived(before)))
                file.close()
                self._agreed = self._state() if agreed else None
                return
        self.repair()

    def fall_behind(self) -> None:
        """Mark the file as out of date. Reads use the rounds until it is next checked."""
        self._agreed, self._behind = None, True

    def catch_up(self) -> None:
        if self._behind:
            self.repair()

    def check(self) -> None:
        if not self._agrees():
            self.repair()

    def repair(self) -> bool:
        """Write the file afresh if it differs from the rounds. Says whether it now agrees."""
        with self._store.writing:
            self._agreed, self._behind = None, False
            if self._store.read_only or not self._store.on_disk:
                return False
            try:
                files.unfinished(self._path).unlink(missing_ok=True)
                if not self._same():
                    self._keep_what_is_not_ours()
                    with files.replacing(self._path) as draft, draft.open("wb") as file:
                        file.writelines(self._derived(0))
            except OSError:
                return False
            self._agreed = self._state()
            return True

    def _is_foreign(self) -> bool:
        with self._path.open("rb") as file:
            return file.read(1) not in (b"", b"\0", bytes([VERSION]))  # a power cut can leave zeros

    def _keep_what_is_not_ours(self) -> None:
        """Copy aside a file that the rounds cannot make again: a foreign one, or a longer one."""
        if not self._path.is_file() or self._store.local("pc", "erasing"):
            return
        foreign = self._is_foreign()
        if foreign or self._path.stat().st_size // RECORD_SIZE > self.count():
            folder = self._store.folder / files.BACKUPS
            folder.mkdir(exist_ok=True)
            names = (folder / f"recreo-history-{number}" for number in numbers(1))
            with files.replacing(next(name for name in names if not name.exists())) as draft:
                import shutil

                shutil.copyfile(self._path, draft)
        if foreign:
            self._store.notices.append(_SET_ASIDE)

    def _same(self) -> bool:
        try:
            with self._path.open("rb") as file:
                same = all(file.read(RECORD_SIZE) == data for data in self._derived(0))
                return same and not file.read(1)
        except OSError:
            return False

    def _state(self) -> object:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return self._store.generation, status.st_ino, status.st_size, status.st_mtime_ns

    def _agrees(self) -> bool:
        return self._agreed is not None and self._agreed == self._state()

    def _derived(self, start: int) -> Iterator[bytes]:
        """The records that the file should hold, from number `start` on."""
        players = self._players.by_id()
        sql = (
            f"{_WORDS} WHERE ({_KEY}) > (?, ?, ?, ?) ORDER BY {_KEY} LIMIT {merging.PAGE} OFFSET ?"
        )
        after: tuple[Any, ...] = (0, "", "", 0)

        def page(db: Connection) -> list[tuple[tuple[Any, ...], bytes]]:
            packed = []
            for *key, tries, day, word, player_id in db.execute(sql, (*after, start)).fetchall():
                name = players[player_id].name if player_id in players else ""
                try:
                    record = Record(tries, datetime.date.fromisoformat(day), word, name, player_id)
                    packed.append((tuple(key), pack(record)))
                except (ValueError, TypeError, AttributeError, struct.error) as error:
                    raise Invalid("words") from error
            return packed

        while rows := self._store.read(page):
            after, start = rows[-1][0], 0
            yield from (data for _key, data in rows)
