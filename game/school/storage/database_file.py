"""Opening the data folder's database: locking it, making it, upgrading it or restoring it."""

import os
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path

from game.i18n import _
from game.refusal import Refusal
from game.school.storage import backups, files, row_format, schema
from game.school.storage.snapshot import LocalRow
from game.school.storage.upgrades import database as upgrades


class Outdated(OSError):
    """The database needs an upgrade, which a reader may only do to a copy in memory."""


class DatabaseFile:
    def __init__(self, folder: Path, read_only: bool) -> None:
        self.path = folder / files.DATABASE
        self._folder, self._read_only = folder, read_only
        self._lock = files.FolderLock(folder)
        self._folder_seen = False
        self._identity: tuple[int, int] | None = None

    def open(self) -> sqlite3.Connection:
        self._claim()
        db = schema.connect(self.path, "ro" if self._read_only else "rwc")
        try:
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA fullfsync = ON")
            db.execute("PRAGMA cache_size = -400")  # KB: the system keeps the pages for us anyway
            db.execute("PRAGMA cache_spill = 500")  # but this many may wait for one write
            # An empty file beside backups is not a new school: it is a lost database.
            if schema.is_blank(db) and not backups.any_in(self._folder):
                schema.create(db)
            if upgrades.is_due(db):
                self._upgrade(db)
            if not self._read_only:
                # A write that is taken back shows whether the folder accepts writes.
                db.executescript(f"BEGIN; PRAGMA user_version = {schema.VERSION}; ROLLBACK")
        except BaseException:
            db.close()
            raise
        self._identity = files.identity(self.path)
        return db

    def restore(self, rows: Sequence[row_format.Row], local: Sequence[LocalRow]) -> None:
        self._claim()
        backups.restore(self._folder, rows, local)

    def check_in_place(self) -> None:
        """Raise if the file was deleted or moved, which SQLite would not notice."""
        if files.identity(self.path) != self._identity:
            raise FileNotFoundError(self.path)

    def release(self) -> None:
        self._lock.release()

    def place(self, seed: str) -> str:
        """What the PC's id is made from: its seed and folder, so a copied folder is another PC."""
        if sys.platform == "win32":
            host = os.environ.get("COMPUTERNAME")
        else:
            host = os.uname().nodename
        inode = (files.identity(self._folder) or (0, 0))[1]
        return ascii((seed, host, os.path.realpath(self._folder), inode))

    def why_unread(self, error: Exception) -> Refusal:
        """The refusal for a command that needs the whole database and could not read it."""
        if schema.is_locked(error):
            text = _("Another program has locked {file}. Try again in a moment.", file=self.path)
        elif self.is_missing() and backups.any_in(self._folder):
            text = _("{file} is gone. Open Recreo once to restore it.", file=self.path)
        elif self.is_missing():
            text = _("There are no saved results in {folder}.", folder=self._folder)
        elif isinstance(error, schema.TooNew):
            return schema.newer(self.path)
        elif schema.is_damage(error):
            text = _("{file} is damaged. Open Recreo once to mend it.", file=self.path)
        else:
            text = _("{file} could not be read: {cause}.", file=self.path, cause=error)
        return Refusal(text)

    def is_missing(self) -> bool:
        try:
            return not self.path.stat().st_size
        except OSError as error:
            return isinstance(error, FileNotFoundError)

    def _claim(self) -> None:
        schema.refuse_newer(self.path)
        if not self._read_only:
            # A folder that has gone is waited for: a new one would hide the real one on its return.
            if not self._folder_seen:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._folder_seen = True
            self._lock.take()

    def _upgrade(self, db: sqlite3.Connection) -> None:
        if self._read_only:
            raise Outdated
        if schema.version(db) < schema.VERSION:
            schema.check_sound(db)
            backups.make_before_upgrade(self._folder, db)
        upgrades.run(db)
