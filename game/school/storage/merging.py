"""Merging rows into a database, so that any order of arrival gives the same result.

There is one way in, `absorb`. A round just played, a teacher's correction, a file from a stick and
a message from a linked PC all take it. It has three rules:

1. A round is added, unless its id is here already.
2. Of two facts about the same thing, the higher (counter, PC, value) wins.
3. An erased id removes all that belongs to it, whether that came earlier or comes later.

None of them asks what arrived first, or what a clock says. So PCs with the same rows agree.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from sqlite3 import Connection
from typing import Any, Literal

from game.school.model import OPEN_EVENT
from game.school.storage import stamps
from game.school.storage.checks import MAX_COUNTER, Invalid, parse
from game.school.storage.refresh import CorrectedRound, Refresh, corrected_rounds
from game.school.storage.row_format import (
    BUILTIN_IDS,
    COLUMNS,
    TABLES,
    Erased,
    Fact,
    RoundRow,
    Row,
    new_id,
    refusal,
    to_json,
)

PAGE = 200
MAX_WAITING = 10_000
Fetch = Callable[[str, Sequence[Any]], list[Any]]
# What becomes of a stray: a round whose player or event is unknown here.
Strays = Literal["refuse", "drop", "wait"]

_ERASED = "(SELECT id FROM erased)"
# The PC that erased a pupil may not have known that another record is theirs too.
_JOINED_TO_ERASED = f"""SELECT subject FROM facts WHERE kind = 'player' AND field = 'same_as'
    AND trim(value, '"') IN {_ERASED} AND subject NOT IN {_ERASED}"""


def _insert(table: str) -> str:
    marks = "?, " * len(TABLES[table]._fields)
    return f"INSERT INTO {table} ({COLUMNS[table]}, {stamps.COLUMN[table]}) VALUES ({marks}?)"


_ADD = {
    Erased: f"""{_insert("erased")} ON CONFLICT (id) DO UPDATE
        SET more = excluded.more WHERE excluded.more > more""",
    RoundRow: f"{_insert('rounds')} ON CONFLICT (id) DO NOTHING",
    Fact: f"""{_insert("facts")} ON CONFLICT (kind, subject, field) DO UPDATE
        SET value = excluded.value, counter = excluded.counter, kiosk = excluded.kiosk,
            more = excluded.more, stamp = excluded.stamp
        WHERE (excluded.counter, excluded.kiosk, excluded.value, excluded.more)
            > (counter, kiosk, value, more)""",
}


@dataclass(repr=False, eq=False)
class Arrivals:
    """What was new among some rows, and what erasures kept out or deleted."""

    rounds: Counter[str] = field(default_factory=Counter)  # by event
    erased_players: set[str] = field(default_factory=set)
    erased_rounds: set[str] = field(default_factory=set)
    deleted: bool = False  # something that was here has gone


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


def counter_of(db: Connection, kind: str, subject: str, field: str) -> int:
    """The counter of the fact that this PC holds, or 0 if it holds none."""
    sql = "SELECT max(counter) FROM facts WHERE kind = ? AND subject = ? AND field = ?"
    return db.execute(sql, (kind, subject, field)).fetchone()[0] or 0


def correction(db: Connection, pc: str, kind: str, subject: str, field: str, value: str) -> Fact:
    """Make a fact whose counter beats that of the fact which this PC holds."""
    counter = min(counter_of(db, kind, subject, field) + 1, MAX_COUNTER)
    return Fact(kind, subject, field, value, counter, pc)


def is_erased(db: Connection, *ids: str) -> bool:
    marks = ", ".join("?" * len(ids))
    return db.execute(f"SELECT 1 FROM erased WHERE id IN ({marks})", ids).fetchone() is not None


def has_entry(db: Connection, kind: str, subject: str) -> bool:
    sql = "SELECT 1 FROM facts WHERE kind = ? AND subject = ? AND field = ''"
    return db.execute(sql, (kind, subject)).fetchone() is not None


def _is_known(db: Connection, kind: str, subject: str) -> bool:
    born_with = BUILTIN_IDS if kind == "player" else (OPEN_EVENT,)
    return subject in born_with or has_entry(db, kind, subject)


def founds_a_school(fact: Fact) -> bool:
    """Whether a fact gives a PC its school id: a first pupil, event or deck, but no guest."""
    if fact.field or fact.kind not in ("player", "event", "deck"):
        return False
    return fact.kind != "player" or parse(fact.value)["kind"] == "pupil"


def all_rows(fetch: Fetch) -> Iterator[tuple[str, Row]]:
    """Yield every row that is synced, a page at a time so that no lock is held for long."""
    # Rounds saved from now on are left out, since their players may be.
    ((last_round,),) = fetch("SELECT max(n) FROM rounds", ())
    for table, make in TABLES.items():
        sql = (
            f"SELECT rowid, {COLUMNS[table]} FROM {table}"
            f" WHERE rowid > ? AND rowid <= ? ORDER BY rowid LIMIT {PAGE}"
        )
        done, last = 0, last_round if make is RoundRow else 2**62
        while page := fetch(sql, (done, last)):
            done = page[-1][0]
            yield from ((table, make(*row[1:])) for row in page)


def waiting(db: Connection) -> list[RoundRow]:
    """The strays that are kept until their player and their event are known."""
    return [RoundRow(*json.loads(row)) for (row,) in db.execute("SELECT row FROM waiting")]


def absorb(
    db: Connection,
    rows: Iterable[Row],
    *,
    strays: Strays = "refuse",
    step: Callable[[float], None] = lambda done: None,
) -> Arrivals:
    """Merge checked rows in the caller's transaction, and update the derived tables.

    A refused stray raises Invalid. `step` is told how much of the deriving is done, from 0 to 1.
    """
    intake = _Intake(db, strays)
    for row in rows:
        intake.store(row)
    intake.wake_strays()
    intake.derive_rounds(lambda done: step(0.7 * done))
    intake.delete_erased()
    intake.refresh.settle(lambda done: step(0.7 + 0.3 * done))
    stamps.advance(db, intake.stamp)
    return intake.arrivals


class _Intake:
    """One run of `absorb`. All rows are stored before any is judged, so any order will do."""

    def __init__(self, db: Connection, strays: Strays) -> None:
        self.arrivals = Arrivals()
        self._first_stamp = self.stamp = stamps.last(db)
        self.refresh = Refresh(db, after=self.stamp)
        self._db, self._strays = db, strays
        self._woken: set[str] = set()
        self._news = False  # a fact or an erasure came, which may decide a stray's fate
        self._erasing = False

    def store(self, row: Row) -> None:
        if isinstance(row, RoundRow):
            self._add(row)
        elif isinstance(row, Fact):
            self._store_fact(row)
        elif self._add(row):
            self._erasing = self._news = True

    def _add(self, row: Row) -> bool:
        """Says whether the row was new, or won."""
        added = self._db.execute(_ADD[type(row)], (*row, self.stamp + 1)).rowcount > 0
        self.stamp += added
        return added

    def _store_fact(self, fact: Fact) -> None:
        if is_erased(self._db, fact.subject):
            if fact.kind == "player":
                self.arrivals.erased_players.add(fact.subject)
            return
        if self._add(fact):
            self._erasing |= fact.field == "same_as" and is_erased(self._db, parse(fact.value))
            if founds_a_school(fact) and not get_local(self._db, "pc", "", "school", None):
                put_local(self._db, "pc", "", "school", [new_id()])
            self._news = True
            self.refresh.note(fact)

    def wake_strays(self) -> None:
        if self._news and (rows := waiting(self._db)):
            self._db.execute("DELETE FROM waiting")
            for row in rows:
                self._woken.add(row.id)
                self._add(row)

    def derive_rounds(self, step: Callable[[float], None]) -> None:
        """Enter the new rounds, and those that a fact has corrected, in the derived tables."""
        db, first = self._db, self._first_stamp
        gone, known = cache(partial(is_erased, db)), cache(partial(_is_known, db))
        sql = "SELECT id FROM rounds CROSS JOIN erased USING (id) WHERE n > ?"
        erased = {key for (key,) in db.execute(sql, (first,))}
        unwanted: list[tuple[int]] = []
        strays: list[CorrectedRound] = []

        def is_wanted(played: CorrectedRound) -> bool:
            is_new = played.n > first
            if is_new and played.n % PAGE == 0:
                step((played.n - first) / (self.stamp - first))
            if played.id in erased or gone(played.event) or gone(played.player):
                if is_new:
                    self.arrivals.erased_rounds.add(played.id)
                    unwanted.append((played.n,))
                else:  # It is entered all the same, for delete_erased to find.
                    self._erasing = True
                return not is_new
            if not (known("event", played.event) and known("player", played.player)):
                strays.append(played)
                return False
            self.arrivals.rounds[played.event] += is_new
            return True

        self.refresh.enter(filter(is_wanted, corrected_rounds(db, first, self.refresh.corrected)))
        db.executemany("DELETE FROM rounds WHERE n = ?", unwanted)
        for played in strays:
            self._turn_away(played.n, played.id)

    def _turn_away(self, n: int, round_id: str) -> None:
        db = self._db
        strays = "wait" if round_id in self._woken else self._strays
        if strays == "refuse":
            raise Invalid("player")
        if strays == "wait":
            (count,) = db.execute("SELECT count(*) FROM waiting").fetchone()
            row = db.execute(f"SELECT {COLUMNS['rounds']} FROM rounds WHERE n = ?", (n,)).fetchone()
            # Past the limit a newcomer is dropped: the PC that played it still has it.
            if count < MAX_WAITING or n <= self._first_stamp:
                db.execute("INSERT OR IGNORE INTO waiting VALUES (?, ?)", (round_id, to_json(row)))
        self._delete_rounds("n = ?", n)

    def delete_erased(self) -> None:
        if not self._erasing:
            return
        db, arrivals = self._db, self.arrivals
        while joined := db.execute(_JOINED_TO_ERASED).fetchall():
            for (key,) in joined:
                self._add(Erased(key))
        doomed = (
            f"n IN (SELECT n FROM results WHERE holder IN {_ERASED} OR event IN {_ERASED}"
            f" UNION SELECT n FROM rounds WHERE id IN {_ERASED})"
        )
        players = f"SELECT subject FROM facts WHERE kind = 'player' AND subject IN {_ERASED}"
        arrivals.erased_players.update(key for (key,) in db.execute(players))
        rounds = f"SELECT id FROM rounds WHERE {doomed}"
        arrivals.erased_rounds.update(key for (key,) in db.execute(rounds))
        before = db.total_changes
        # The fact that moved a round to an erased player or event stays: it is two ids, and it is
        # what stops the round from coming back where it was played.
        db.execute(f"DELETE FROM facts WHERE subject IN {_ERASED}")
        db.execute(f"DELETE FROM local WHERE owner IN {_ERASED}")
        self._delete_rounds(doomed)
        if db.total_changes > before:
            arrivals.deleted = True
            self.refresh.erased()
            # The backups are cleaned next. If that is cut short, this mark has it done again.
            put_local(db, "pc", "", "erasing", True)

    def _delete_rounds(self, which: str, *values: object) -> None:
        db = self._db
        losers = db.execute(f"SELECT DISTINCT player FROM results WHERE {which}", values)
        self.refresh.players |= {player for (player,) in losers}
        keys = f"SELECT sequence, kiosk, id FROM rounds WHERE {which}"
        db.execute(f"DELETE FROM words WHERE (sequence, kiosk, round) IN ({keys})", values)
        # Listed first, because `which` may look at both of the tables that are about to shrink.
        numbers = db.execute(f"SELECT n FROM rounds WHERE {which}", values).fetchall()
        db.executemany("DELETE FROM rounds WHERE n = ?", numbers)
        db.executemany("DELETE FROM results WHERE n = ?", numbers)
