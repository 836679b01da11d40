"""The database's tables, and how to open and judge a database file."""

import json
import sqlite3
from pathlib import Path

from game.i18n import _
from game.refusal import Refusal
from game.school.storage import derived
from game.school.storage.checks import Invalid
from game.school.storage.row_format import new_id, to_json

VERSION = 3
APPLICATION_ID = int.from_bytes(b"RCRO")

# To change one of these, raise VERSION and add a step to upgrades/database.py.
STORED = {
    "rounds": """
        n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, event TEXT, kiosk TEXT, sequence INTEGER,
        player TEXT, played_at TEXT, game TEXT, mode TEXT, category TEXT, options TEXT,
        outcome TEXT, score TEXT, duration_ms INTEGER, ranked INTEGER, detail TEXT,
        extra TEXT DEFAULT '{}', more TEXT DEFAULT ''""",
    "facts": """
        kind TEXT, subject TEXT, field TEXT, value TEXT, counter INTEGER, kiosk TEXT,
        more TEXT DEFAULT '', stamp INTEGER PRIMARY KEY, UNIQUE (kind, subject, field)""",
    "erased": "id TEXT NOT NULL UNIQUE, more TEXT DEFAULT '', stamp INTEGER PRIMARY KEY",
    "local": "kind TEXT, owner TEXT, key TEXT, value TEXT, UNIQUE (kind, owner, key)",
    "runs": "first INTEGER PRIMARY KEY, last INTEGER, id TEXT",
    "waiting": "id TEXT NOT NULL UNIQUE, row TEXT",
    "derivation": "recipe TEXT",
}

# What a bad disk or a damaged file can raise in the middle of any query.
TROUBLE = (sqlite3.DatabaseError, OSError, json.JSONDecodeError, UnicodeDecodeError, Invalid)
_DISK_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class TooNew(OSError):
    """A later version's database. Like one on a failing disk, it is left alone."""


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: BaseException) -> bool:
    """Whether the fault is in the file's content, and not in the disk that holds it."""
    return not isinstance(error, OSError) and _code(error) not in _DISK_CODES


def is_locked(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """Open a file ("ro", "rw", or "rwc" to create it), or with no path a database in memory."""
    # SQLite wants a Windows network path as file:////server/share, with no host before it.
    name = path.absolute().as_uri().removeprefix("file://") if path else ":memory:"
    name = name if name[0] in "/:" else f"//{name}"
    address = f"file://{name}?mode={mode}" if path else name
    db = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA secure_delete = ON")
    run = new_id()[:16]
    db.create_function("this_run", 0, lambda: run)
    return db


def create(db: sqlite3.Connection) -> None:
    db.execute("BEGIN")
    for table, columns in STORED.items():
        db.execute(f"CREATE TABLE {table} ({columns})")
    create_derived(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")
    db.execute("INSERT INTO local VALUES ('pc', '', 'seed', ?)", (to_json(new_id()),))
    db.execute("COMMIT")


def create_derived(db: sqlite3.Connection) -> None:
    # One by one, because executescript() would end the caller's transaction.
    statement = ""
    for piece in derived.TABLES.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute("DELETE FROM derivation")
    db.execute("INSERT INTO derivation VALUES (?)", (_recipe(),))


def _recipe() -> str:
    return f"{derived.VERSION} {' '.join(derived.TABLES.split())}"


def derived_is_current(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT recipe FROM derivation").fetchall() == [(_recipe(),)]


def is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def version(db: sqlite3.Connection) -> int:
    """Which version wrote this database. Raises if it is not ours, or is a later one's."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID or found < 1:
        raise sqlite3.DatabaseError("not a Recreo database")
    if found > VERSION:
        raise TooNew
    return int(found)


def check_sound(db: sqlite3.Connection) -> None:
    """Read every page. Slow on a large file."""
    version(db)
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def version_in_header(path: Path) -> int:
    """Read the version without SQLite, which could change the file. 0 if there is none."""
    try:
        with path.open("rb") as file:
            header = file.read(72)
    except OSError:
        return 0
    return int.from_bytes(header[60:64]) if int.from_bytes(header[68:72]) == APPLICATION_ID else 0


def newer(file: Path | str) -> Refusal:
    return Refusal(
        _("A newer version of Recreo wrote {file}. Update Recreo to open it.", file=file)
    )


def refuse_newer(path: Path) -> None:
    if version_in_header(path) > VERSION:
        raise newer(path)
