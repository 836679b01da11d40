"""The open database: shared by the threads, and replaced by one in memory when the disk fails."""

import json
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from game.i18n import N_, _
from game.refusal import Refusal
from game.school.spelling import digest
from game.school.storage import backups, merging, row_format, schema
from game.school.storage.checks import Invalid
from game.school.storage.database_file import DatabaseFile, Outdated
from game.school.storage.snapshot import Cache, LocalRow, Snapshot

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
# Whether the PC is locked as a kiosk. Like the PIN, it outlives "erase everything".
KIOSK_SETTING = "kiosk"
# What a copy in memory may add to the file, but not replace there unseen.
_LOCKS = {
    ("pc", "", "pin"),
    ("pc", "", "pin_failures"),
    ("pc", "", "school"),
    ("setting", "", KIOSK_SETTING),
}
_RESTORED = N_(
    "The saved results were damaged. Recreo has restored all it could from the damaged file and"
    " the latest backup."
)
_PATCHED = N_("The saved results are damaged. This is what could be read, with the latest backup.")
_TOO_NEW = N_(
    "A newer version of Recreo has taken over the data folder, so this one saves nothing."
    " Save a copy before closing, then update Recreo."
)
_NOT_KEPT = N_("Some players or rounds were not kept, because they had been erased.")


class Store:
    """Runs every query and write, and recovers from a failing disk or a damaged file.

    The store always has a database that works. When a query fails, it gets another and runs the
    query again, and the caller never knows:

        the file is damaged              -> a new file, from the backup and what can still be read
        the disk is full, locked or gone -> a copy in memory, and play goes on
        the disk is back (`retry`)       -> the file again, with the copy merged into it

    `cache` and `local` answer from memory, on any thread. All else may wait for the disk, and is
    not for the loop. A `strict` store refuses to go on with less than all that the file holds.
    """

    def __init__(self, folder: Path, read_only: bool, strict: bool = False) -> None:
        self.folder, self.read_only = folder, read_only
        self.file = DatabaseFile(folder, read_only)
        self.path = self.file.path
        self.notices: list[str] = []  # not yet translated
        self.on_disk = False
        self.outdated = False  # read from an earlier version's file, which must stay as it is
        self.unread: Exception | None = None  # why the copy in memory may lack rounds
        self.generation = 0  # goes up whenever another database takes this one's place
        self.changes = 0
        self.watchers: list[Callable[[], object]] = []  # told of each commit, on its thread
        self.needs_backup = True
        # Whoever changes the database or its companions holds `writing`, and takes it first.
        self.writing = threading.RLock()
        self._lock = threading.RLock()  # the connection serves one thread at a time
        self._strict = strict
        self._local_before: set[LocalRow] = set()
        self._db = schema.connect(None)
        self.cache = Cache(self.recover)
        try:
            self._open()
        except Refusal:
            self.close()
            raise
        self._place = self.file.place(self.local("pc", "seed"))

    @cached_property
    def pc_id(self) -> str:
        return digest(self._place)[:12]

    def read(self, work: Work[T]) -> T:
        """Run a query. If the disk or the file fails, recover and run it again."""
        for _attempt in range(3):
            with self._lock:
                db = self._db
                try:
                    return work(db)
                except schema.TROUBLE as error:
                    trouble = error
            self._recover(db, trouble)
        raise trouble

    def fetch(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        return self.read(lambda db: db.execute(sql, values).fetchall())

    def write(self, work: Work[T]) -> T:
        """Run `work` as one transaction. It may be retried, so it must have no other effect."""
        if self.read_only:
            raise Refusal(_("The data folder is open for reading only."))

        def transaction(db: sqlite3.Connection) -> T:
            self._check_in_place()
            db.execute("BEGIN IMMEDIATE")
            try:
                schema.version(db)
                result = work(db)
                snapshot = self.cache.snapshot.after(db)
                db.execute("COMMIT")
            finally:
                if db.in_transaction:
                    db.execute("ROLLBACK")
            self._publish(snapshot)
            self._check_in_place()
            return result

        with self.writing:
            return self.read(transaction)

    def inspect(self, work: Work[object]) -> None:
        """Run a slow check on a connection of its own, so that it blocks no query."""
        with self.writing:
            if self.on_disk:
                try:
                    self._check_in_place()
                    with closing(schema.connect(self.path, "ro")) as db:
                        work(db)
                except schema.TROUBLE as error:
                    self.recover(error)

    def local(self, kind: str, key: str, default: Any = None) -> Any:
        """A value of this PC's, from memory. Its kind is "pc" (ours) or "setting" (the shell's)."""
        text = self.cache.view("settings", _by_key).get((kind, key))
        return default if text is None else json.loads(text)

    def set_local(self, kind: str, key: str, value: object) -> None:
        self.write(lambda db: merging.put_local(db, kind, "", key, value))

    def correct(
        self, *facts: tuple[str, str, str, object], also: Work[object] | None = None
    ) -> None:
        """Record (kind, subject, field, value) facts, and do `also` in the same transaction."""
        texts = [(*fact[:3], row_format.to_json(fact[3])) for fact in facts]
        try:
            for text in texts:
                row_format.check_fact(*text)
        except Invalid as error:
            raise row_format.refusal(error) from None

        def work(db: sqlite3.Connection) -> None:
            merging.absorb(db, [merging.correction(db, self.pc_id, *text) for text in texts])
            if also:
                also(db)

        self.write(work)

    def recover(self, error: Exception) -> None:
        self._recover(self._db, error)

    def retry(self) -> bool:
        """Merge what is in memory back into the file, if the file can be written again."""
        with self.writing:
            if not self.on_disk and not self.read_only:
                with suppress(*schema.TROUBLE, Refusal):
                    self._with_sound_file(self._return_to_disk)
            return self.on_disk

    def close(self) -> None:
        with self.writing, self._lock:
            self._db.close()
            self.file.release()

    def _open(self) -> None:
        try:
            self._with_sound_file(self._use_file)
        except schema.TROUBLE as error:
            older = 0 < schema.version_in_header(self.path) < schema.VERSION
            self.outdated = older or isinstance(error, Outdated)
            self._move_to_memory(error)

    def _with_sound_file(self, use: Work[None]) -> None:
        """Open the file for `use`. If either finds damage, restore the file and try once more."""
        try:
            use(self.file.open())
        except schema.TROUBLE as error:
            if self.read_only or not schema.is_damage(error):
                raise
            use(self._restored())

    def _restored(self) -> sqlite3.Connection:
        self.file.restore(*self.cache.snapshot.salvage())
        self.notices.append(_RESTORED)
        return self.file.open()

    def _recover(self, failed: sqlite3.Connection, error: Exception) -> None:
        if isinstance(error, sqlite3.ProgrammingError):
            raise error  # Our own mistake, which another database would not mend.
        with self.writing, self._lock:
            if failed is not self._db:
                return  # Another thread met the same trouble first.
            if self.on_disk and schema.version_in_header(self.path) > schema.VERSION:
                error = schema.TooNew()
            damaged = schema.is_damage(error)
            if damaged and self.on_disk and not self.read_only:
                failed.close()  # Windows cannot move an open file.
                with suppress(*schema.TROUBLE, Refusal):
                    self._use_file(self._restored())
                    return
            if self.on_disk or damaged:
                self._move_to_memory(error)

    def _move_to_memory(self, error: Exception) -> None:
        """Go on with a copy of the file or, failing that, with whatever can be pieced together."""
        if self.read_only and schema.is_locked(error):
            raise self.file.why_unread(error)  # Every other way to read it would wait as long.
        db = None if schema.is_damage(error) else backups.copy_to_memory(self.path, self._db)
        if db is None:
            if isinstance(error, Outdated):
                error = sqlite3.DatabaseError("it could not be upgraded")
            if self._strict:
                raise self.file.why_unread(error)
            self.unread, db = error, schema.connect(None)
            backups.rebuild(db, self.folder, *self.cache.snapshot.salvage())
        if isinstance(error, schema.TooNew):
            self.notices.append(_TOO_NEW)
        elif schema.is_damage(error) and self.read_only:
            self.notices.append(_PATCHED)
        self._local_before = _local_rows(db)
        self._use(db, on_disk=False)

    def _return_to_disk(self, db: sqlite3.Connection) -> None:
        try:
            db.execute("BEGIN IMMEDIATE")
            _carry_local(db, self._local_before, self.read(_local_rows))
            rows = (row for _table, row in merging.all_rows(self.fetch))
            arrivals = merging.absorb(db, rows, strays="wait")
            merging.absorb(db, self.read(merging.waiting), strays="wait")
            db.execute("COMMIT")
        except BaseException:
            db.close()
            raise
        self._use_file(db)
        if arrivals.erased_players or arrivals.erased_rounds:
            self.notices.append(_NOT_KEPT)

    def _use_file(self, db: sqlite3.Connection) -> None:
        self._use(db, on_disk=True)
        self.unread = None

    def _use(self, db: sqlite3.Connection, *, on_disk: bool) -> None:
        try:
            snapshot = Snapshot().after(db)
        except BaseException:
            db.close()
            raise
        with self._lock:
            self._db.close()
            self._db, self.on_disk = db, on_disk
            self.generation += 1
            self._publish(snapshot)

    def _publish(self, snapshot: Snapshot) -> None:
        self.cache.snapshot = snapshot
        self.needs_backup = True
        self.changes += 1
        for watcher in list(self.watchers):
            watcher()

    def _check_in_place(self) -> None:
        if self.on_disk:
            self.file.check_in_place()


def _by_key(rows: list[Any]) -> dict[tuple[str, str], str]:
    return {(kind, key): value for kind, _owner, key, value in rows}


def _local_rows(db: sqlite3.Connection) -> set[LocalRow]:
    return set(db.execute("SELECT kind, owner, key, value FROM local"))


def _carry_local(file: sqlite3.Connection, before: set[LocalRow], now: set[LocalRow]) -> None:
    """Merge the local table: values changed in memory win, and the rest only fill gaps."""
    fresh = not file.execute("SELECT 1 FROM local WHERE key != 'seed'").fetchone()
    changed = now if fresh else now - before
    # Anyone can choose a PIN while the file is unread, so that must not replace its own.
    unseen = _LOCKS - {row[:3] for row in before}
    gone = [row[:3] for row in before - now]
    file.executemany("DELETE FROM local WHERE kind = ? AND owner = ? AND key = ?", gone)
    file.executemany("INSERT OR IGNORE INTO local VALUES (?, ?, ?, ?)", now)
    winners = [row for row in changed if row[:3] not in unseen]
    file.executemany("REPLACE INTO local VALUES (?, ?, ?, ?)", winners)
