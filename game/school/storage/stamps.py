"""Numbering a database's changes, so that another PC can ask for those it has not yet seen.

Every row that is added or replaced takes the next *stamp*. A stamp alone would mislead once a disk
had been put back from an image: the same numbers would be given again, to other rows. So each
opening of the database is a *run* with a random id, the table `runs` says which stamps each run
gave, and a *cursor* names both. A database that never gave that stamp in that run knows that the
cursor is not its own.
"""

from sqlite3 import Connection

# The column that holds each table's stamp.
COLUMN = {"erased": "stamp", "facts": "stamp", "rounds": "n"}


def last(db: Connection) -> int:
    row = db.execute("SELECT last FROM runs ORDER BY first DESC LIMIT 1").fetchone()
    return int(row[0]) if row else 0


def advance(db: Connection, to: int) -> None:
    """Record that this run has given every stamp up to this one."""
    before = last(db)
    if to > before:
        go_on = "UPDATE runs SET last = ? WHERE id = this_run() AND last = ?"
        if not db.execute(go_on, (to, before)).rowcount:
            db.execute("INSERT INTO runs VALUES (?, ?, this_run())", (before + 1, to))


def start_afresh(db: Connection) -> None:
    """Make every cursor that was ever handed out stale."""
    stamp = last(db) + 1
    db.execute("DELETE FROM runs")
    db.execute("INSERT INTO runs VALUES (?, ?, this_run())", (stamp, stamp))


def cursor(db: Connection, stamp: int) -> str:
    sql = "SELECT id, last FROM runs WHERE first <= ? ORDER BY first DESC LIMIT 1"
    run = db.execute(sql, (stamp,)).fetchone()
    return f"{run[0]}:{stamp}" if run and stamp <= run[1] else ""


def position(db: Connection, given: str) -> int:
    """The stamp that a cursor stands for, or 0 if it is stale or was never ours."""
    digits = given.partition(":")[2]
    if not (digits.isascii() and digits.isdigit() and len(digits) < 19):
        return 0
    return int(digits) if cursor(db, int(digits)) == given else 0
