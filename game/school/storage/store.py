"""The open database: shared by two threads, and replaced by one in memory when the disk fails."""

import hashlib
import json
import os
import sqlite3
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from game.i18n import N_, _
from game.refusal import Refusal
from game.school.settings import KIOSK_SETTING
from game.school.storage import backups, files, merging, row_format, schema
from game.school.storage.table_cache import TableCache

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
_RESTORED = N_(
    "The saved results were damaged. Recreo has restored all it could from the damaged file and"
    " the latest backup."
)
_NOT_KEPT = N_("Some players or rounds were not kept, because they had been erased.")
_LOCKS = {("pc", "", "pin"), ("pc", "", "pin_failures"), ("setting", "", KIOSK_SETTING)}


class Store:
    def __init__(self, folder: Path, read_only: bool) -> None:
        self.folder, self.read_only = folder, read_only
        self.path = folder / files.DATABASE
        self.notices: list[str] = []  # not yet translated
        self.on_disk = False
        self.generation = 0  # goes up whenever another database takes this one's place
        self.changes = 0
        self.needs_backup = True
        # Whoever changes the database or its companions holds `writing`. Only `_lock` stops a read.
        self.writing = threading.RLock()
        self._lock = threading.RLock()
        self._folder_lock = files.FolderLock(folder)
        self._folder_seen = False
        self._identity: tuple[int, int] | None = None
        self._local_before: set[backups.LocalRow] = set()
        self._db = schema.connect(None)
        self.cache = TableCache(self.read)
        try:
            self._use(self._open_file(), on_disk=True)
        except schema.TROUBLE as error:
            self._move_to_memory(schema.is_damage(error))
        except Refusal:
            self.close()
            raise
        self.cache.rows("settings")
        self.cache.rows("event")
        self.pc_id = self._pc_id()

    def read(self, work: Work[T]) -> T:
        """Run a query, and again on a mended database if the disk or the file lets it down."""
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

    def write(self, work: Work[T], sections: Iterable[str] = ()) -> T:
        """Run `work` as one transaction, perhaps more than once. Name the shelves it changes."""
        if self.read_only:
            raise Refusal(_("The data folder is open for reading only."))

        def transaction(db: sqlite3.Connection) -> T:
            self._check_in_place()
            db.execute("BEGIN IMMEDIATE")
            try:
                result = work(db)
                db.execute("COMMIT")
            finally:
                if db.in_transaction:
                    db.execute("ROLLBACK")
            self._check_in_place()
            return result

        with self.writing:
            self.needs_backup = True
            try:
                return self.read(transaction)
            finally:
                self.cache.reload(sections)
                self.changes += 1

    def let_readers_in(self) -> None:
        """For a long transaction to call now and then, so that the screen keeps moving."""
        self._lock.release()
        try:
            time.sleep(0.0005)
        finally:
            self._lock.acquire()

    def inspect(self, work: Work[object]) -> None:
        """Do slow reading on a connection of its own, where it holds up no query."""
        with self.writing:
            if self.on_disk:
                try:
                    self._check_in_place()
                    with closing(schema.connect(self.path, "ro")) as db:
                        work(db)
                except schema.TROUBLE as error:
                    self.recover(error)

    def recover(self, error: Exception) -> None:
        self._recover(self._db, error)

    def _recover(self, db: sqlite3.Connection, error: Exception) -> None:
        if isinstance(error, sqlite3.ProgrammingError):
            raise error
        with self.writing, self._lock:
            if db is not self._db:
                return  # The other thread met the same trouble first.
            damaged = schema.is_damage(error)
            if damaged and self.on_disk and not self.read_only:
                db.close()  # Windows cannot move an open file.
                with suppress(*schema.TROUBLE, Refusal):
                    self._use(self._open_file(damaged=True), on_disk=True)
                    return
            if self.on_disk or damaged:
                self._move_to_memory(damaged)

    def retry(self) -> bool:
        """Merge what is in memory back into the file, if the file can be written again."""
        with self.writing:
            if self.on_disk or self.read_only:
                return self.on_disk
            for damaged in False, True:
                try:
                    self._return_to_disk(self._open_file(damaged))
                    return True
                except (*schema.TROUBLE, Refusal) as error:
                    if isinstance(error, Refusal) or not schema.is_damage(error):
                        break
            return False

    def close(self) -> None:
        with self.writing, self._lock:
            self._db.close()
            self._folder_lock.release()

    def _open_file(self, damaged: bool = False) -> sqlite3.Connection:
        schema.refuse_newer(self.path)
        if not self.read_only:
            # A folder that has gone is waited for: a new one would hide the real one on its return.
            if not self._folder_seen:
                self.folder.mkdir(parents=True, exist_ok=True)
                self._folder_seen = True
            self._folder_lock.take()
        if not damaged:
            try:
                return self._connect()
            except schema.TROUBLE as error:
                if self.read_only or not schema.is_damage(error):
                    raise
        backups.restore(self.folder, *self.cache.last_seen())
        self.notices.append(_RESTORED)
        return self._connect()

    def _connect(self) -> sqlite3.Connection:
        db = schema.connect(self.path, "ro" if self.read_only else "rwc")
        try:
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA fullfsync = ON")
            if schema.is_blank(db) and not backups.newest_first(self.folder):
                schema.create(db)
            schema.check_ours(db)
            if not self.read_only:
                # A write that is taken back shows whether the folder accepts writes.
                db.executescript(f"BEGIN; PRAGMA user_version = {schema.VERSION}; ROLLBACK")
        except BaseException:
            db.close()
            raise
        self._identity = files.identity(self.path)
        return db

    def _check_in_place(self) -> None:
        # SQLite would carry on with a file that has been deleted or moved.
        if self.on_disk and files.identity(self.path) != self._identity:
            raise FileNotFoundError(self.path)

    def _use(self, db: sqlite3.Connection, *, on_disk: bool) -> None:
        with self._lock:
            self._db.close()
            self._db, self.on_disk, self.needs_backup = db, on_disk, True
            self.generation += 1
            self.cache.reload_from(db)

    def _move_to_memory(self, damaged: bool) -> None:
        db = None if damaged else backups.copy_to_memory(self.path, self._db)
        if db is None:
            db = schema.connect(None)
            backups.rebuild(db, self.folder, *self.cache.last_seen())
        if damaged and self.read_only:
            self.notices.append(_RESTORED)
        self._local_before = set(db.execute("SELECT * FROM local"))
        self._use(db, on_disk=False)

    def _return_to_disk(self, db: sqlite3.Connection) -> None:
        local = set(self.fetch("SELECT * FROM local"))
        gone = [row[:3] for row in self._local_before - local]
        try:
            fresh = not db.execute("SELECT 1 FROM local WHERE key != 'seed'").fetchone()
            # What changed in memory wins over the file. What did not only fills its gaps.
            changed = local if fresh else local - self._local_before
            # Anyone can choose a PIN while the file is unread, so that must not replace its own.
            unseen = _LOCKS - {row[:3] for row in self._local_before}
            changed = {row for row in changed if row[:3] not in unseen}
            db.execute("BEGIN IMMEDIATE")
            db.executemany("DELETE FROM local WHERE kind = ? AND owner = ? AND key = ?", gone)
            db.executemany("INSERT OR IGNORE INTO local VALUES (?, ?, ?, ?)", local)
            db.executemany("REPLACE INTO local VALUES (?, ?, ?, ?)", changed)
            rows = (row for _table, row in merging.all_rows(self.fetch))
            arrivals = merging.absorb(db, rows, drop_strays=True)
            db.execute("COMMIT")
        except BaseException:
            db.close()
            raise
        self._use(db, on_disk=True)
        if arrivals.erased_players or arrivals.erased_rounds:
            self.notices.append(_NOT_KEPT)

    def local(self, kind: str, key: str, default: Any = None) -> Any:
        """A value of this PC's, from memory. Its kind is "pc" (ours) or "setting" (the shell's)."""
        text = self.cache.view("settings", _by_key).get((kind, key))
        return default if text is None else json.loads(text)

    def set_local(self, kind: str, key: str, value: object) -> None:
        self.write(lambda db: merging.put_local(db, kind, "", key, value), ["settings"])

    def correct(
        self, *facts: tuple[str, str, str, object], also: Work[object] | None = None
    ) -> None:
        """Record (kind, subject, part, value) facts, and do `also` in the same transaction."""
        texts = [(*fact[:3], row_format.to_json(fact[3])) for fact in facts]
        try:
            for text in texts:
                row_format.check_fact(*text)
        except row_format.Invalid as error:
            raise row_format.refusal(error) from None

        def work(db: sqlite3.Connection) -> None:
            merging.absorb(db, [merging.correction(db, self.pc_id, *text) for text in texts])
            if also:
                also(db)

        self.write(
            work, {fact[0] for fact in facts} | ({"settings", "password"} if also else set())
        )

    def _pc_id(self) -> str:
        """Depends on where the folder is, so that a copy of it counts as another PC."""
        if sys.platform == "win32":
            host = os.environ.get("COMPUTERNAME")
        else:
            host = os.uname().nodename
        inode = (files.identity(self.folder) or (0, 0))[1]
        place = ascii((self.local("pc", "seed"), host, os.path.realpath(self.folder), inode))
        return hashlib.sha256(place.encode()).hexdigest()[:12]


def _by_key(rows: list[Any]) -> dict[tuple[str, str], str]:
    return {(kind, key): value for kind, _owner, key, value in rows}
