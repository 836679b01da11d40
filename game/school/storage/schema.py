"""The database's tables, and how to open and judge a database file."""

import json
import sqlite3
from pathlib import Path

from game.i18n import _
from game.refusal import Refusal
from game.school.storage.row_format import Invalid, new_id, to_json

VERSION = 1
APPLICATION_ID = int.from_bytes(b"RCRO")

_TABLES = """
CREATE TABLE rounds (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, event TEXT, kiosk TEXT, sequence INTEGER,
    player TEXT, played_at TEXT, game TEXT, mode TEXT, category TEXT, options TEXT, outcome TEXT,
    score TEXT, duration_ms INTEGER, ranked INTEGER, detail TEXT);
CREATE TABLE facts (
    kind TEXT, subject TEXT, part TEXT, value TEXT, counter INTEGER, kiosk TEXT,
    UNIQUE (kind, subject, part));
CREATE TABLE erased (id TEXT NOT NULL UNIQUE);
CREATE TABLE local (kind TEXT, owner TEXT, key TEXT, value TEXT, UNIQUE (kind, owner, key));

CREATE TABLE results (
    n INTEGER PRIMARY KEY, sequence INTEGER, kiosk TEXT, event TEXT, player TEXT, game TEXT,
    mode TEXT, category TEXT, outcome TEXT, rank BLOB, status TEXT);
CREATE INDEX results_in_order ON results (sequence);
CREATE INDEX results_by_game ON results (game, sequence, mode, category, status);
CREATE INDEX results_by_player ON results (player, game, sequence);
CREATE INDEX results_by_event ON results (event, player, status, game);
CREATE INDEX results_by_kiosk ON results (event, kiosk);
CREATE TABLE bests (
    event TEXT, game TEXT, category TEXT, player TEXT, rank BLOB, round TEXT,
    PRIMARY KEY (event, game, category, player)) WITHOUT ROWID;
CREATE INDEX bests_by_player ON bests (player);
CREATE TABLE words (
    sequence INTEGER, kiosk TEXT, round TEXT, item INTEGER, n INTEGER, tries INTEGER, day TEXT,
    word TEXT, PRIMARY KEY (sequence, kiosk, round, item)) WITHOUT ROWID;
"""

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


def is_damage(error: BaseException) -> bool:
    """Whether the fault is in the file's content, and not in the disk that holds it."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return not isinstance(error, OSError) and code not in _DISK_CODES


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """Open a file ("ro", "rw", or "rwc" to create it), or with no path a database in memory."""
    # SQLite wants a Windows network path as file:////server/share, with no host before it.
    name = path.absolute().as_uri().removeprefix("file://") if path else ":memory:"
    name = name if name[0] in "/:" else f"//{name}"
    address = f"file://{name}?mode={mode}" if path else name
    db = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA secure_delete = ON")
    return db


def create(db: sqlite3.Connection) -> None:
    db.executescript(
        f"BEGIN; {_TABLES} PRAGMA application_id = {APPLICATION_ID};"
        f" PRAGMA user_version = {VERSION};"
    )
    db.execute("INSERT INTO local VALUES ('pc', '', 'seed', ?)", (to_json(new_id()),))
    db.execute("COMMIT")


def is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def check_ours(db: sqlite3.Connection) -> None:
    found = [
        db.execute(f"PRAGMA {key}").fetchone()[0] for key in ("application_id", "user_version")
    ]
    if found != [APPLICATION_ID, VERSION]:
        raise sqlite3.DatabaseError("not a Recreo database")


def check_sound(db: sqlite3.Connection) -> None:
    """Read every page. Slow on a large file."""
    check_ours(db)
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def refuse_newer(path: Path) -> None:
    """Look at the header alone: merely opening the file with SQLite could change it."""
    try:
        with path.open("rb") as file:
            header = file.read(72)
    except OSError:
        return
    if int.from_bytes(header[68:72]) == APPLICATION_ID and int.from_bytes(header[60:64]) > VERSION:
        raise Refusal(
            _("A newer version of Recreo wrote {file}. Update Recreo to open it.", file=path)
        )
