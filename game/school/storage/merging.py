"""How rows enter and leave a database, so that any order of arrival gives the same result."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

from game.school.model import OPEN_EVENT
from game.school.storage import derived
from game.school.storage.row_format import (
    BUILTIN_IDS,
    MAX_COUNTER,
    TABLES,
    Erased,
    Fact,
    Invalid,
    RoundRow,
    Row,
    parse,
    refusal,
    to_json,
)

PAGE = 200
Fetch = Callable[[str, Sequence[Any]], list[Any]]

_ADD_ROUND = f"INSERT OR IGNORE INTO rounds VALUES (NULL{', ?' * len(RoundRow._fields)})"
_ADD_FACT = """
    INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (kind, subject, part) DO UPDATE
    SET value = excluded.value, counter = excluded.counter, kiosk = excluded.kiosk
    WHERE (excluded.counter, excluded.kiosk, excluded.value) > (counter, kiosk, value)"""
_ERASED = "(SELECT id FROM erased)"


@dataclass
class Arrivals:
    """What was new among some rows, and what erasures kept out or deleted."""

    rounds: dict[str, int] = field(default_factory=dict)  # by event
    players: int = 0
    erased_players: set[str] = field(default_factory=set)
    erased_rounds: set[str] = field(default_factory=set)


def get_local(db: Connection, kind: str, owner: str, key: str, default: Any) -> Any:
    sql = "SELECT value FROM local WHERE kind = ? AND owner = ? AND key = ?"
    row = db.execute(sql, (kind, owner, key)).fetchone()
    return parse(row[0]) if row else default


def put_local(db: Connection, kind: str, owner: str, key: str, value: object) -> None:
    text = to_json(value)
    try:
        parse(text)
    except Invalid:
        raise refusal(Invalid(key)) from None
    db.execute("REPLACE INTO local VALUES (?, ?, ?, ?)", (kind, owner, key, text))


def correction(db: Connection, kiosk: str, kind: str, subject: str, part: str, value: str) -> Fact:
    """A fact that wins over whatever this PC has seen of the same thing."""
    (counter,) = db.execute(
        "SELECT max(counter) FROM facts WHERE kind = ? AND subject = ? AND part = ?",
        (kind, subject, part),
    ).fetchone()
    return Fact(kind, subject, part, value, min((counter or 0) + 1, MAX_COUNTER), kiosk)


def is_erased(db: Connection, *ids: str) -> bool:
    marks = ", ".join("?" * len(ids))
    return db.execute(f"SELECT 1 FROM erased WHERE id IN ({marks})", ids).fetchone() is not None


def all_rows(fetch: Fetch) -> Iterator[tuple[str, Row]]:
    """Everything that travels, read a page at a time so that no lock is held for long."""
    # Rounds saved from now on are left out, since their players may be.
    ((last_round,),) = fetch("SELECT max(n) FROM rounds", ())
    for table, make in TABLES.items():
        sql = (
            f"SELECT rowid, {', '.join(make._fields)} FROM {table}"
            f" WHERE rowid > ? AND rowid <= ? ORDER BY rowid LIMIT {PAGE}"
        )
        done, last = 0, last_round if make is RoundRow else 2**62
        while page := fetch(sql, (done, last)):
            done = page[-1][0]
            yield from ((table, make(*row[1:])) for row in page)


def absorb(
    db: Connection,
    rows: Iterable[Row],
    *,
    drop_strays: bool = False,
    step: Callable[[float], None] = lambda done: None,
) -> Arrivals:
    """Take rows in, inside the caller's transaction, and bring the derived tables up to date.

    A stray is a round whose player or event is unknown: it is dropped, or else Invalid is raised.
    `step` is told how much is derived, at moments when the tables are fit to be read.
    """
    arrivals = Arrivals()
    (last_old,) = db.execute("SELECT coalesce(max(n), 0) FROM rounds").fetchone()
    corrected: set[int] = set()
    unsettled: set[str] = set()
    erasures = False
    for row in rows:
        if isinstance(row, Erased):
            erasures |= db.execute("INSERT OR IGNORE INTO erased VALUES (?)", row).rowcount > 0
        elif isinstance(row, RoundRow):
            if is_erased(db, row.id, *derived.after_moves(db, row.id, row.event, row.player)):
                arrivals.erased_rounds.add(row.id)
            else:
                db.execute(_ADD_ROUND, row)
        elif is_erased(db, row.subject):
            if row.kind == "player":
                arrivals.erased_players.add(row.subject)
        else:
            known = row.part or derived.fact(db, row.kind, row.subject) is not None
            if db.execute(_ADD_FACT, row).rowcount:
                arrivals.players += row.kind == "player" and not known
                _note(db, row, corrected, unsettled)

    (last,) = db.execute("SELECT coalesce(max(n), 0) FROM rounds").fetchone()
    changed = sorted(corrected.union(range(last_old + 1, last + 1)))
    for done, n in enumerate(changed):
        round_id, event, player = db.execute(
            "SELECT id, event, player FROM rounds WHERE n = ?", (n,)
        ).fetchone()
        event, player = derived.after_moves(db, round_id, event, player)
        if is_erased(db, round_id, event, player):
            erasures = True
        elif not _knows(db, event, player):
            if not drop_strays:
                raise Invalid("player")
            unsettled |= _delete_rounds(db, "n = ?", n)
            continue
        elif n > last_old:
            arrivals.rounds[event] = arrivals.rounds.get(event, 0) + 1
        unsettled |= derived.enter(db, n)
        if done % PAGE == PAGE - 1:
            step(0.7 * done / len(changed))
    if erasures:
        unsettled |= _purge(db, arrivals)
    for done, player in enumerate(unsettled):
        derived.settle(db, player)
        if done % 20 == 19:
            step(0.7 + 0.3 * done / len(unsettled))
    return arrivals


def _note(db: Connection, fact: Fact, corrected: set[int], unsettled: set[str]) -> None:
    """Note what a fact that has just won makes out of date."""
    if fact.kind == "round":
        found = db.execute("SELECT n FROM rounds WHERE id = ?", (fact.subject,))
        corrected.update(n for (n,) in found)
    elif fact.kind == "grant":
        unsettled.add(fact.subject)
    elif fact.kind == "event":
        unsettled |= derived.players_in(db, fact.subject)


def _knows(db: Connection, event: str, player: str) -> bool:
    sql = "SELECT 1 FROM facts WHERE kind = ? AND subject = ? AND part = ''"
    return bool(
        (event == OPEN_EVENT or db.execute(sql, ("event", event)).fetchone())
        and (player in BUILTIN_IDS or db.execute(sql, ("player", player)).fetchone())
    )


def _delete_rounds(db: Connection, which: str, *values: object) -> set[str]:
    found = db.execute(f"SELECT DISTINCT player FROM results WHERE {which}", values)
    players = {player for (player,) in found}
    keys = f"SELECT sequence, kiosk, id FROM rounds WHERE {which}"
    db.execute(f"DELETE FROM words WHERE (sequence, kiosk, round) IN ({keys})", values)
    db.execute(f"DELETE FROM rounds WHERE {which}", values)
    db.execute(f"DELETE FROM results WHERE {which}", values)
    return players


def _purge(db: Connection, arrivals: Arrivals) -> set[str]:
    """Delete all that belongs to an erased id. Returns the players who lost rounds."""
    which = (
        f"n IN (SELECT n FROM results WHERE player IN {_ERASED} OR event IN {_ERASED}"
        f" UNION SELECT n FROM rounds WHERE id IN {_ERASED})"
    )
    players = db.execute(
        f"SELECT subject FROM facts WHERE kind = 'player' AND subject IN {_ERASED}"
    )
    arrivals.erased_players.update(key for (key,) in players)
    rounds = db.execute(f"SELECT id FROM rounds WHERE {which}")
    arrivals.erased_rounds.update(key for (key,) in rounds)
    # The fact that moved a round to an erased player or event stays: it is two ids, and it is
    # what stops the round from coming back where it was played.
    db.execute(f"DELETE FROM facts WHERE subject IN {_ERASED}")
    db.execute(f"DELETE FROM local WHERE owner IN {_ERASED}")
    # The backups are cleaned next. If that is cut short, this mark has it done again.
    put_local(db, "pc", "", "erasing", True)
    return _delete_rounds(db, which)
