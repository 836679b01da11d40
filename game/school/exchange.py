"""The one file that carries an event to other PCs and brings their results back."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from typing import Any, BinaryIO

from game.i18n import _, plural
from game.refusal import Refusal
from game.school import erasing
from game.school.model import OPEN_EVENT
from game.school.saving import Progress
from game.school.school import School
from game.school.storage import derived, files, merging, row_format, table_cache

SUFFIX = ".recreo"
MAGIC = b"RECREO\r\n"
VERSION = 1
MAX_FILE = 100_000_000
MAX_UNPACKED = 1_000_000_000
MAX_LINE = 4_000_000
MAX_ROWS = 1_000_000
_START = len(MAGIC) + 2 + 32  # the version and a SHA-256 follow the magic


@dataclass(frozen=True)
class Merged:
    rounds: int  # that were new here
    players: int  # that were new here
    other_events: int = 0  # how many of the new rounds are not of the event now in force
    erased_players: int = 0  # that an erasure kept out of this PC, or deleted from it
    erased_rounds: int = 0
    leftovers: str = ""  # a warning, if the backups still hold something erased

    def warnings(self) -> list[str]:
        """Why the rankings may not be what the teacher expects."""
        texts = [in_other_events(self.other_events)] if self.other_events else []
        if self.erased_players or self.erased_rounds:
            texts.append(
                _(
                    "Erased on one of the PCs, and so not kept: {players} and {rounds}.",
                    players=plural("{n} player", "{n} players", self.erased_players),
                    rounds=plural("{n} round", "{n} rounds", self.erased_rounds),
                )
            )
        return [*texts, self.leftovers] if self.leftovers else texts


def in_other_events(rounds: int) -> str:
    return plural(
        "{n} round belongs to another event, so it is not in these rankings.",
        "{n} rounds belong to another event, so they are not in these rankings.",
        rounds,
    )


def export(
    school: School,
    path: Path,
    progress: Progress | None = None,
    word_lists: Mapping[str, str] | None = None,
) -> None:
    """Write every event, player, round, correction and erasure. No PIN or password goes.

    `word_lists`, by language, go too, even if they are not in the database.
    """
    if files.is_ours(school.store.folder, path):
        raise Refusal(
            _("{file} is one of Recreo's own files. Choose another name.", file=path.name)
        )
    store, report = school.store, progress or (lambda done: None)
    try:
        if path.exists() and not path.is_file():
            raise Refusal(_("{file} is not a file. Choose another name.", file=path))
        with store.writing, files.replacing(path) as draft:
            # If the database is mended on the way, its rows are numbered afresh: start again.
            generation = None
            while generation != store.generation:
                generation = store.generation
                try:
                    with draft.open("w+b") as file:
                        _write(school, file, path, report, word_lists or {})
                except row_format.Invalid as damage:
                    store.recover(damage)
    except OSError as error:
        raise Refusal(
            _("{file} could not be written: {cause}.", file=path, cause=error.strerror or error)
        ) from error
    report(1.0)


def _write(
    school: School, file: BinaryIO, path: Path, report: Progress, word_lists: Mapping[str, str]
) -> None:
    def unstored(db: Connection) -> list[tuple[str, row_format.Row]]:
        pc = school.store.pc_id
        return [
            (
                "facts",
                merging.correction(db, pc, "words", language, "", row_format.to_json(text)),
            )
            for language, text in word_lists.items()
            if text != derived.fact(db, "words", language)
        ]

    fetch, extra = school.store.fetch, school.store.read(unstored)
    total = len(extra) + sum(
        fetch(f"SELECT count(*) FROM {name}")[0][0] for name in row_format.TABLES
    )
    file.write(MAGIC + VERSION.to_bytes(2) + bytes(32))
    with gzip.GzipFile("", "wb", 3, file, mtime=0) as packed:
        packed.write(_line({"event": school.events.current().id}))
        for done, (table, row) in enumerate(chain(merging.all_rows(fetch), extra)):
            # One row spoilt on this disk would have every other PC refuse the whole file.
            packed.write(_line([table, *row_format.checked(table, row)]))
            if done % merging.PAGE == 0:
                report(done / max(total, done + 1))
        unpacked = packed.tell()
    if total > MAX_ROWS or unpacked > MAX_UNPACKED or file.tell() > MAX_FILE:
        raise _too_large(path)
    digest = _digest(file)
    file.seek(_START - len(digest))
    file.write(digest)


def merge(
    school: School, path: Path, *, adopt: bool = False, progress: Progress | None = None
) -> Merged:
    """Take in a file, whole or not at all. With `adopt`, its event comes into force here."""
    store, report = school.store, progress or (lambda done: None)
    adopt = adopt or len(school.events.all()) == 1

    def step(done: float) -> None:
        report(done)
        store.let_readers_in()

    def rows(lines: Iterator[Any]) -> Iterator[row_format.Row]:
        for line in lines:
            row_format.require(isinstance(line, list) and len(line) > 1, "row")
            yield row_format.checked(line[0], line[1:])

    def work(db: Connection) -> merging.Arrivals:
        try:
            lines = _lines(file, path, lambda done: step(0.6 * done))
            header = next(lines, None)
            event = header.get("event") if isinstance(header, dict) else None
            row_format.require(row_format.is_id(event), "event")
            arrivals = merging.absorb(db, rows(lines), step=lambda done: step(0.6 + 0.35 * done))
        except row_format.Invalid as error:
            raise _damaged(path) from error
        # A file from a PC with no event of its own must not end the event here.
        if adopt and event != OPEN_EVENT and derived.fact(db, "event", str(event)):
            merging.put_local(db, "pc", "", "event", event)
        return arrivals

    try:
        if path.exists() and not path.is_file():
            raise _foreign(path)
        with path.open("rb") as file:
            _check_envelope(file, path)
            arrivals = store.write(work, table_cache.ALL)
    except OSError as error:
        raise _unreadable(path, error) from error
    school.tidy_up()
    report(1.0)
    new = sum(arrivals.rounds.values())
    return Merged(
        rounds=new,
        players=arrivals.players,
        other_events=new - arrivals.rounds.get(school.events.current().id, 0),
        erased_players=len(arrivals.erased_players),
        erased_rounds=len(arrivals.erased_rounds),
        leftovers=erasing.leftovers(store),
    )


def _line(value: object) -> bytes:
    return row_format.to_json(value).encode() + b"\n"


def _digest(file: BinaryIO) -> bytes:
    file.seek(_START)
    digest = hashlib.sha256()
    while chunk := file.read(2**20):
        digest.update(chunk)
    return digest.digest()


def _check_envelope(file: BinaryIO, path: Path) -> None:
    start = file.read(_START)
    if not start.startswith(MAGIC):
        raise _foreign(path)
    version = int.from_bytes(start[len(MAGIC) : len(MAGIC) + 2])
    if version > VERSION:
        raise Refusal(
            _("A newer version of Recreo wrote {file}. Update Recreo to open it.", file=path.name)
        )
    if path.stat().st_size > MAX_FILE:
        raise _too_large(path)
    if version != VERSION or _digest(file) != start[-32:]:
        raise _damaged(path)


def _lines(file: BinaryIO, path: Path, step: Progress) -> Iterator[Any]:
    """The file's lines, decoded one by one. Its faults must not be taken for the database's."""
    try:
        size = file.seek(0, 2)
        file.seek(_START)
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            unpacked = 0
            for number, line in enumerate(iter(lambda: packed.readline(MAX_LINE), b"")):
                unpacked += len(line)
                if number > MAX_ROWS or unpacked > MAX_UNPACKED:
                    raise _too_large(path)
                row_format.require(line.endswith(b"\n"), "line")
                yield json.loads(line.decode())
                if number % merging.PAGE == 0:
                    step(file.tell() / size)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise _damaged(path) from error
    except OSError as error:
        raise _unreadable(path, error) from error


def _foreign(path: Path) -> Refusal:
    return Refusal(_("{file} is not a Recreo event or results file.", file=path.name))


def _damaged(path: Path) -> Refusal:
    return Refusal(_("{file} is damaged. Export it again from its PC.", file=path.name))


def _unreadable(path: Path, error: OSError) -> Refusal:
    return Refusal(
        _("{file} could not be read: {cause}.", file=path, cause=error.strerror or error)
    )


def _too_large(path: Path) -> Refusal:
    return Refusal(
        _("{file} is too large: the limit is 100 MB and a million records.", file=path.name)
    )
