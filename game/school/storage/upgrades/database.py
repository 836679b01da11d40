"""Bringing a database that an earlier version wrote up to this one.

A new field of a fact or of a round's `extra` needs no upgrade: it only needs a default. A step is
for a change to the stored tables, or for a value that earlier versions would refuse. Once released,
a step is never edited, which is why each spells out its own SQL.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from sqlite3 import Connection

from game.school.storage import merging, row_format, schema, stamps
from game.school.storage.refresh import rebuild
from game.school.storage.row_format import Fact, RoundRow, Row
from game.school.storage.upgrades import schools
from game.school.storage.upgrades.rows import Conversion, convert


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


def _from_2(db: Connection) -> None:
    """Whose each round is becomes a stored fact, and the data get a school."""
    db.execute("ALTER TABLE facts RENAME COLUMN part TO field")
    columns = "kind, subject, field, value, counter, kiosk, more"
    old = [Fact(*row) for row in db.execute(f"SELECT {columns} FROM facts ORDER BY stamp")]
    for fact in old:  # Damage must show as damage, and not as a slip of the conversion.
        row_format.check_fact(*fact[:4])
    schools.name_the_school(db, old)
    conversion = Conversion(old)
    gone = [fact[:3] for fact in set(old) - set(conversion.facts)]
    db.executemany("DELETE FROM facts WHERE kind = ? AND subject = ? AND field = ?", gone)
    new = sorted(set(conversion.facts) - set(old))
    waiting = merging.waiting(db)
    stored = merging.all_rows(lambda sql, values: db.execute(sql, values).fetchall())
    rounds = chain((row for _table, row in stored if isinstance(row, RoundRow)), waiting)
    for row in conversion.rounds(rounds):
        if isinstance(row, Fact):
            new.append(row)
        elif isinstance(row, RoundRow):
            sql = "UPDATE rounds SET ranked = ?, extra = ? WHERE id = ?"
            if not db.execute(sql, (row.ranked, row.extra, row.id)).rowcount:
                text = row_format.to_json(row)
                db.execute("UPDATE waiting SET row = ? WHERE id = ?", (text, row.id))
    last = stamps.last(db)
    for stamp, fact in enumerate(new, last + 1):
        db.execute("REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*fact, stamp))
    stamps.advance(db, last + len(new))
    db.execute("DELETE FROM local WHERE kind = 'cursor' AND key = 'held' OR key GLOB 'set_up_*'")


# Each step takes a database from that version to the next.
STEPS: dict[int, Callable[[Connection], None]] = {1: _from_1, 2: _from_2}


def salvaged(target: Connection, rows: Iterable[Row], version: int) -> Iterable[Row]:
    """The rows of a backup or a damaged file, for a new database. Version 0 is not known."""
    if version >= 3:
        return rows
    rows = list(rows)
    if not merging.get_local(target, "pc", "", "school", None):
        schools.name_the_school(target, [row for row in rows if isinstance(row, Fact)])
    return convert(rows) if version else rows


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
