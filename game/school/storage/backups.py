"""Rotating backups, and making a sound database out of whatever can still be read."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from game.school.storage import files, merging, row_format, schema, stamps
from game.school.storage.checks import Invalid, parse
from game.school.storage.snapshot import LocalRow, Snapshot
from game.school.storage.upgrades import database as upgrades

KEPT = 5
# Salvage gives up on a table after this many unreadable row numbers one after another.
_GAP = 20_000
_LOCAL = "kind, owner, key, value"


def newest_first(folder: Path) -> list[Path]:
    """List the backups by their numbers, because a school PC's clock cannot be trusted."""
    return sorted((folder / files.BACKUPS).glob(f"recreo-{'[0-9]' * 8}.sqlite3"), reverse=True)


def before_upgrades(folder: Path) -> list[Path]:
    """The database as each earlier version left it, the latest first. These do not rotate."""
    found = (folder / files.BACKUPS).glob("recreo-version-*.sqlite3")
    return sorted(found, key=schema.version_in_header, reverse=True)


def any_in(folder: Path) -> bool:
    return bool(newest_first(folder) or before_upgrades(folder))


def make(folder: Path, source: sqlite3.Connection) -> None:
    older = newest_first(folder)
    number = int(older[0].stem.removeprefix("recreo-")) + 1 if older else 1
    _copy(source, folder / files.BACKUPS / f"recreo-{number:08}.sqlite3")
    # A later version's backup may hold rounds that are nowhere else.
    ours = [path for path in older if schema.version_in_header(path) <= schema.VERSION]
    for old in ours[KEPT - 1 :]:
        files.delete(old)


def make_before_upgrade(folder: Path, source: sqlite3.Connection) -> None:
    _copy(source, folder / files.BACKUPS / f"recreo-version-{schema.version(source)}.sqlite3")


def _copy(source: sqlite3.Connection, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    with files.replacing(path) as draft, closing(schema.connect(draft, "rwc")) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy)


def delete_all(folder: Path) -> None:
    """Delete every backup after an erasure, and damaged copies too: they cannot be edited."""
    for name in files.BACKUPS, files.DAMAGED:
        # Not glob(), which takes a folder that it may not read for an empty one.
        for path in (folder / name).iterdir() if (folder / name).is_dir() else ():
            if path.name.startswith("recreo"):
                files.delete(path)
    files.unfinished(folder / files.DATABASE).unlink(missing_ok=True)


def copy_to_memory(path: Path, still_open: sqlite3.Connection | None) -> sqlite3.Connection | None:
    """Load a sound, upgraded copy of the database without writing to its folder, if possible."""
    if still_open and (copy := _sound_copy(still_open)):
        return copy
    import shutil
    import tempfile

    # After a crash the journal must be played back, which needs a folder that can be written.
    with suppress(*schema.TROUBLE), tempfile.TemporaryDirectory() as scratch:
        if not files.journal(path).exists():
            with closing(schema.connect(path, "ro")) as source:
                return _sound_copy(source)
        shutil.copyfile(files.journal(path), files.journal(Path(scratch, path.name)))
        with closing(schema.connect(shutil.copyfile(path, Path(scratch, path.name)))) as source:
            return _sound_copy(source)
    return None


def _sound_copy(source: sqlite3.Connection) -> sqlite3.Connection | None:
    copy = schema.connect(None)
    try:
        # Asked first, because backup() would wait for ever on a file that is locked.
        schema.version(source)
        source.backup(copy)
        schema.check_sound(copy)
        if upgrades.is_due(copy):
            upgrades.run(copy)
        Snapshot().after(copy)
    except schema.TROUBLE:
        copy.close()
        return None
    return copy


def rebuild(
    target: sqlite3.Connection,
    folder: Path,
    rows: Iterable[row_format.Row],
    local: Sequence[LocalRow],
) -> None:
    """Fill an empty database from the latest good backup, the file itself and the given rows."""
    schema.create(target)
    with ExitStack() as stack:
        sources, versions = [], []
        for path in *_best_backups(folder), folder / files.DATABASE:
            if schema.version_in_header(path) > schema.VERSION:
                continue
            with suppress(*schema.TROUBLE):
                sources.append(stack.enter_context(closing(schema.connect(path, "ro"))))
                versions.append(schema.version_in_header(path))
                # Without this, SQLite reads nothing at all from a file that was cut short.
                sources[-1].execute("PRAGMA writable_schema = ON")
        target.execute("BEGIN")
        for row in chain(*(_readable(db, "local", _LOCAL) for db in sources), local):
            # A cursor would vouch for rows that may be lost. Without it, they are sent again.
            if row[0] != "cursor":
                with suppress(Invalid):
                    parse(row[3])
                    target.execute("REPLACE INTO local VALUES (?, ?, ?, ?)", row)
        erasing = merging.get_local(target, "pc", "", "erasing", False)
        salvaged = [
            upgrades.salvaged(target, chain(*(_valid(db, t) for t in row_format.TABLES)), version)
            for db, version in zip(sources, versions, strict=True)
        ]
        merging.absorb(target, chain(rows, *salvaged), strays="drop")
        # No id is newly erased here, and the damaged file is about to be set aside to be kept.
        merging.put_local(target, "pc", "", "erasing", erasing)
        target.execute("COMMIT")


def restore(folder: Path, rows: Iterable[row_format.Row], local: Sequence[LocalRow]) -> None:
    """Set the damaged database aside and put a rebuilt one in its place."""
    path = folder / files.DATABASE
    for newest in newest_first(folder)[:1]:
        schema.refuse_newer(newest)
    with files.replacing(path) as draft:
        with closing(schema.connect(draft, "rwc")) as target:
            target.execute("PRAGMA journal_mode = OFF")
            rebuild(target, folder, rows, local)
        if path.exists():
            (folder / files.DAMAGED).mkdir(exist_ok=True)
            number = 1
            while (aside := folder / files.DAMAGED / f"recreo-{number}.sqlite3").exists():
                number += 1
            files.patiently(lambda: path.rename(aside))
            if files.journal(path).exists():
                files.journal(path).rename(files.journal(aside))


def _best_backups(folder: Path) -> list[Path]:
    """The latest good one and, if that is from before an upgrade, the one made for the upgrade."""
    with suppress(OSError):
        latest = list(islice(filter(_is_sound, newest_first(folder)), 1))
        if latest and schema.version_in_header(latest[0]) == schema.VERSION:
            return latest
        return [*latest, *islice(filter(_is_sound, before_upgrades(folder)), 1)]
    return []


def _is_sound(path: Path) -> bool:
    with suppress(*schema.TROUBLE), closing(schema.connect(path, "ro")) as db:
        schema.check_sound(db)
        return True
    return False


def _valid(db: sqlite3.Connection, table: str) -> Iterator[row_format.Row]:
    try:
        present = [column for _place, column, *_rest in db.execute(f"PRAGMA table_info({table})")]
    except schema.TROUBLE:
        return
    # By position, since an earlier version's rows lack the last columns, and name one otherwise.
    stored = [column for column in present if column != stamps.COLUMN[table]]
    columns = ", ".join(stored[: len(row_format.TABLES[table]._fields)])
    for values in _readable(db, table, columns) if columns else ():
        try:
            yield row_format.checked(table, values)
        except Invalid:
            continue


def _readable(db: sqlite3.Connection, table: str, columns: str) -> Iterator[Sequence[Any]]:
    """Yield the rows one by one, skipping those that cannot be read."""
    sql = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    last = misses = 0
    while misses < _GAP and last < 2**62:
        try:
            row = db.execute(sql, (last,)).fetchone()
        except schema.TROUBLE as error:
            if not schema.is_damage(error):
                return
            last, misses = last + 1, misses + 1
            continue
        if row is None:
            return
        last, misses = max(row[0], last + 1), 0
        yield row[1:]
