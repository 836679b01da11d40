"""Rows for linked PCs: those that follow a cursor go out in pages, and pages come in.

A PC asks for what follows the last row that it stored, and keeps its place in the same transaction
as the rows. So a lost page, or one that comes twice, costs only time. storage/stamps.py says what
a cursor is. Only `latest` and `check` are free of the disk.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from game.school.model import OPEN_EVENT
from game.school.school import School
from game.school.sharing.erasures import Erasures, Merged, take_in
from game.school.storage import derived, merging, row_format, stamps
from game.school.storage.checks import Invalid, is_id, parse
from game.school.storage.row_format import COLUMNS, TABLES, Erased, Fact, RoundRow, Row

MOST_ROWS = 2_000
MOST_BYTES = 1_000_000

_CHANGES = (
    " UNION ALL ".join(
        f"SELECT {stamp}, '{table}' FROM {table} WHERE {stamp} > :after"
        for table, stamp in stamps.COLUMN.items()
    )
    + " ORDER BY 1 LIMIT :most"
)


class FeedPage(NamedTuple):
    rows: list[list[Any]]  # ready for JSON
    cursor: str  # what to ask with next
    more: bool


def latest(school: School) -> str:
    """The cursor of a PC that has all of this one's changes."""
    return school.store.cache.snapshot.cursor


def read(
    school: School,
    after: str = "",
    *,
    as_station: bool = False,
    skip: Container[str] = (),
    most_rows: int = MOST_ROWS,
    most_bytes: int = MOST_BYTES,
) -> FeedPage:
    """What follows a cursor, or everything if the cursor is stale. Each page can be taken alone.

    A station gives only rounds and first entries, and none whose id is in `skip`. A page ends with
    the change that takes it to either limit, so it can pass them by that one change.
    """
    if after == latest(school) and not school.store.read_only:
        return FeedPage([], after, more=False)

    def work(db: Connection) -> FeedPage:
        start = done = stamps.position(db, after)
        changes = db.execute(_CHANGES, {"after": start, "most": most_rows}).fetchall()
        page = _Gathering(db, start, as_station, skip)
        for done, table in changes:
            page.add_change(table, done)
            if len(page.rows) >= most_rows or page.size >= most_bytes:
                break
        else:
            if len(changes) < most_rows:
                done = stamps.last(db)
        return FeedPage(page.lines(), stamps.cursor(db, done), more=done < stamps.last(db))

    return school.store.read(work)


class _Gathering:
    """The rows of one page: each change, with whatever it makes no sense without."""

    def __init__(self, db: Connection, start: int, as_station: bool, skip: Container[str]) -> None:
        self.rows: dict[int, Row] = {}  # by stamp
        self.size = 0
        self._db, self._start, self._as_station, self._skip = db, start, as_station, skip

    def add_change(self, table: str, stamp: int) -> None:
        ((_stamp, row),) = self._select(table, f"{stamps.COLUMN[table]} = ?", stamp)
        if isinstance(row, RoundRow):
            if row.id not in self._skip:
                self._add_round(stamp, row)
        elif self._as_station:
            # Other first entries go when a round needs them. A live race needs a guest's sooner.
            if isinstance(row, Fact) and _is_guest_or_pc(row) and row.subject not in self._skip:
                self._add_entry(row.kind, row.subject)
        else:
            self._add(stamp, row)
            if isinstance(row, Fact) and row.kind == "round":
                # The other PC may have dropped the round, when it belonged to an erased player.
                for found in self._select("rounds", "id = ?", row.subject):
                    self._add_round(*found)

    def lines(self) -> list[list[Any]]:
        order = list(TABLES.values())
        rows = sorted(self.rows.values(), key=lambda row: order.index(type(row)))
        return [row_format.to_line(row) for row in rows]

    def _add_round(self, stamp: int, row: RoundRow) -> None:
        event, player = row.event, row.player
        if not self._as_station:
            for found in self._select("facts", "kind = 'round' AND subject = ?", row.id):
                self._add(*found)
            event, player = derived.after_moves(self._db, row.id, event, player)
        self._add_entry("event", event)
        self._add_entry("player", player)
        self._add(stamp, row)

    def _add_entry(self, kind: str, subject: str) -> None:
        if self._as_station:
            # That a guest has a password goes too, or anyone could sign in as them elsewhere.
            which = "kind = ? AND subject = ? AND part IN ('', 'locked')"
            found = [] if subject in self._skip else self._select("facts", which, kind, subject)
        else:
            which = "kind = ? AND subject = ? AND part = '' AND stamp > ?"
            found = self._select("facts", which, kind, subject, self._start)
        for each in found:
            self._add(*each)

    def _add(self, stamp: int, row: Row) -> None:
        if stamp not in self.rows:
            # One row spoilt on this disk would have the other PC refuse this page for ever.
            line = row_format.to_line(row)
            self.rows[stamp] = row_format.from_line(line)
            self.size += len(row_format.to_json(line).encode())

    def _select(self, table: str, which: str, *values: object) -> list[tuple[int, Any]]:
        sql = f"SELECT {stamps.COLUMN[table]}, {COLUMNS[table]} FROM {table} WHERE {which}"
        return [(stamp, TABLES[table](*row)) for stamp, *row in self._db.execute(sql, values)]


def _is_guest_or_pc(fact: Fact) -> bool:
    if fact.part or fact.kind not in ("player", "pc"):
        return False
    return fact.kind == "pc" or parse(fact.value).get("kind") == "guest"


def check(lines: object, *, from_station: bool) -> list[Row]:
    """The rows of a page that has come. Raises Invalid if any is not allowed."""
    if not isinstance(lines, list):
        raise Invalid("rows")
    rows = list(map(row_format.from_line, lines))
    return list(filter(_a_station_may_send, rows)) if from_station else rows


def _a_station_may_send(row: Row) -> bool:
    if isinstance(row, Fact):
        is_entry = not row.part and row.kind in ("player", "event", "pc")
        return is_entry or (row.kind, row.part) == ("player", "locked")
    return not isinstance(row, Erased)


def take(
    school: School,
    rows: Sequence[Row],
    *,
    from_station: bool,
    erasures: Erasures = "apply",
    event: str | None = None,
    remember: Mapping[str, object] | None = None,
) -> Merged:
    """Take in checked rows, of one page or of many, in one commit.

    A station adds rounds, and players and events that are unknown here, and can change nothing. A
    round whose player or event is unknown waits until they come. The main PC's `event` comes into
    force as soon as it is known. What is in `remember` is stored with the rows; None forgets a key.
    """

    def work(db: Connection) -> merging.Arrivals:
        allowed = _only_additions(db, rows) if from_station else rows
        arrivals = take_in(school, db, allowed, erasures, strays="wait")
        if not from_station:
            _put_in_force(db, event)
        for key, value in (remember or {}).items():
            if value is None:
                db.execute("DELETE FROM local WHERE kind = 'cursor' AND key = ?", (key,))
            else:
                merging.put_local(db, "cursor", "", key, value)
        return arrivals

    with school.store.writing:
        arrivals = school.store.write(work)
        if school.store.local("pc", "erasing") and arrivals.deleted != merging.Deleted():
            school.tidy_up()
        elif rows:
            # Writing the history file afresh for every page would be far slower than the page.
            school.history.fall_behind()
    return Merged.of(school, arrivals)


def remembered(school: School) -> dict[str, Any]:
    """What `take` stored. It goes when the rows may have: on a restore, or on erasing this PC."""
    sql = "SELECT key, value FROM local WHERE kind = 'cursor'"
    return school.store.read(lambda db: {key: parse(text) for key, text in db.execute(sql)})


def _only_additions(db: Connection, rows: Iterable[Row]) -> Iterator[Row]:
    entered = set()
    allowed = list(filter(_a_station_may_send, rows))
    facts = sorted((row for row in allowed if isinstance(row, Fact)), key=lambda fact: fact.part)
    for fact in facts:
        # The lowest counter, so that nothing a station sends can outbid the teacher.
        if not fact.part and not merging.has_entry(db, fact.kind, fact.subject):
            entered.add(fact.subject)
            yield fact._replace(counter=1)
        elif fact.part and fact.subject in entered:
            yield fact._replace(counter=1)
    yield from (row for row in allowed if isinstance(row, RoundRow))


def _put_in_force(db: Connection, event: str | None) -> None:
    """An event that is named before its first entry comes is remembered until then."""
    wanted = event if is_id(event) else merging.get_local(db, "pc", "", "event_to_come", None)
    if wanted == OPEN_EVENT or (wanted and merging.has_entry(db, "event", wanted)):
        merging.put_local(db, "pc", "", "event", wanted)
        db.execute("DELETE FROM local WHERE kind = 'pc' AND key = 'event_to_come'")
    elif wanted:
        merging.put_local(db, "pc", "", "event_to_come", wanted)
