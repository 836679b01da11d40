"""Bringing a database that an earlier version wrote up to this one.

A new field of a fact or of a round's `extra` needs no upgrade: it only needs a default. A step is
for a change to the stored tables, or for a value that earlier versions would refuse. Once released,
a step is never edited, which is why each spells out its own SQL.
"""

from collections.abc import Callable
from sqlite3 import Connection

from game.school.storage import schema, stamps
from game.school.storage.refresh import rebuild


def _from_1(db: Connection) -> None:
    """Rounds gain `extra`, and every row that travels gains `more` and a stamp."""
    for statement in (
        "ALTER TABLE rounds ADD COLUMN extra TEXT DEFAULT '{}'",
        "ALTER TABLE rounds ADD COLUMN more TEXT DEFAULT ''",
        "ALTER TABLE facts RENAME TO old_facts",
        "ALTER TABLE erased RENAME TO old_erased",
        """CREATE TABLE facts (
            kind TEXT, subject TEXT, part TEXT, value TEXT, counter INTEGER, kiosk TEXT,
            more TEXT DEFAULT '', stamp INTEGER PRIMARY KEY, UNIQUE (kind, subject, part))""",
        """CREATE TABLE erased (
            id TEXT NOT NULL UNIQUE, more TEXT DEFAULT '', stamp INTEGER PRIMARY KEY)""",
        "CREATE TABLE runs (first INTEGER PRIMARY KEY, last INTEGER, id TEXT)",
        "CREATE TABLE waiting (id TEXT NOT NULL UNIQUE, row TEXT)",
        "CREATE TABLE derivation (recipe TEXT)",
    ):
        db.execute(statement)
    (stamp,) = db.execute("SELECT coalesce(max(n), 0) FROM rounds").fetchone()
    for table in "erased", "facts":
        db.execute(f"INSERT INTO {table} SELECT *, '', rowid + ? FROM old_{table}", (stamp,))
        db.execute(f"DROP TABLE old_{table}")
        (stamp,) = db.execute(f"SELECT coalesce(max(stamp), ?) FROM {table}", (stamp,)).fetchone()
    stamps.advance(db, stamp)


# Each step takes a database from that version to the next.
STEPS: dict[int, Callable[[Connection], None]] = {1: _from_1}


def is_due(db: Connection) -> bool:
    return schema.version(db) < schema.VERSION or not schema.derived_is_current(db)


def run(db: Connection) -> None:
    """All in one transaction: stopped at any moment, it leaves the old database or the new."""
    db.execute("BEGIN IMMEDIATE")
    try:
        for version in range(schema.version(db), schema.VERSION):
            STEPS[version](db)
        _derive_afresh(db)
        db.execute(f"PRAGMA user_version = {schema.VERSION}")
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def _derive_afresh(db: Connection) -> None:
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    for (table,) in db.execute(sql).fetchall():
        if table not in schema.STORED:
            db.execute(f'DROP TABLE "{table}"')
    schema.create_derived(db)
    rebuild(db)
