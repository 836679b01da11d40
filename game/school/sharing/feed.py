"""Rows for linked PCs: those that follow a cursor go out in pages, and pages come in.

A PC asks for what follows the last row that it stored, and keeps its place in the same transaction
as the rows. So a lost page, or one that comes twice, costs only time. storage/stamps.py says what
a cursor is. Only `latest` and `check` are free of the disk.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from game.school import ownership
from game.school.model import OPEN_EVENT
from game.school.school import School
from game.school.storage import derived, fields, merging, row_format, stamps
from game.school.storage.checks import Invalid, is_id, parse
from game.school.storage.row_format import COLUMNS, TABLES, Erased, Fact, RoundRow, Row

MOST_ROWS = 2_000
MOST_BYTES = 1_000_000

_IN_ORDER = " ORDER BY 1 LIMIT :most"
# Each of these lists changes, as a stamp and a table.
_CHANGES = " UNION ALL ".join(
    f"SELECT {stamp}, '{table}' FROM {table} WHERE {stamp} > :after"
    for table, stamp in stamps.COLUMN.items()
)
# With the round that is listed last, so that whatever the other PC plays next is listed after it.
_FACTS = """
    SELECT stamp, 'erased' FROM erased WHERE stamp > :after
    UNION ALL SELECT stamp, 'facts' FROM facts WHERE stamp > :after
    UNION ALL SELECT n, 'rounds' FROM (SELECT n FROM results ORDER BY sequence DESC LIMIT 1)
        WHERE n > :after"""
_OF_A_PLAYER = """SELECT n, 'rounds' FROM results INDEXED BY results_by_player
    WHERE player = :player AND n > :after"""


class WrongSchool(Exception):
    """The rows are not of this PC's school, and none was taken."""


class FeedPage(NamedTuple):
    rows: list[list[Any]]  # ready for JSON
    cursor: str  # what to ask with next
    more: bool
    school: list[str]  # whose rows they are


def latest(school: School) -> str:
    """The cursor of a PC that has all of this one's changes."""
    return school.store.cache.snapshot.cursor


def read(
    school: School,
    after: str = "",
    *,
    as_station: bool = False,
    skip: Container[str] = (),
    played_on: Container[str] | None = None,
    most_rows: int = MOST_ROWS,
    most_bytes: int = MOST_BYTES,
) -> FeedPage:
    """What follows a cursor, or everything if the cursor is stale. Each page can be taken alone.

    A station gives only rounds, first entries and what players have chosen for themselves there.
    Rounds whose id is in `skip` are left out, and so are those of any PC but the ones that they
    must be `played_on`. A page ends with the change that takes it to either limit, so it can pass
    them by that one change.
    """
    ids = school.ownership.ids
    if after == latest(school) and not school.store.read_only:
        return FeedPage([], after, more=False, school=ids)

    def is_wanted(row: RoundRow | Fact) -> bool:
        if isinstance(row, Fact):
            return row.kiosk in (played_on or {school.store.pc_id})
        return row.id not in skip and (played_on is None or row.kiosk in played_on)

    def work(db: Connection) -> FeedPage:
        return _Gathering(db, after, as_station, is_wanted).page(_CHANGES, most_rows, most_bytes)

    return school.store.read(work)


def read_ahead(school: School, after: str, player: str, most_bytes: int = MOST_BYTES) -> FeedPage:
    """As `read`, but only a player's rounds or, with no player, only the facts and erasures.

    Its cursor has passed over other rows, so it is good only for the next call of the same kind.
    """
    changes = _OF_A_PLAYER if player else _FACTS
    known = school.players.get(player)  # perhaps by another id, if they have just been joined
    return school.store.read(
        lambda db: _Gathering(db, after).page(
            changes, MOST_ROWS, most_bytes, player=known.id if known else player
        )
    )


def own_rows(school: School, played_on: Container[str]) -> list[Row]:
    """The rounds of these PCs, with the players and events that they need."""
    rows: dict[Row, None] = {}
    page = FeedPage([], "", more=True, school=[])
    while page.more:
        page = read(school, page.cursor, as_station=True, played_on=played_on)
        rows |= dict.fromkeys(map(row_format.from_line, page.rows))
    return list(rows)


class _Gathering:
    """Collects one page: each change, with the players and events that it refers to."""

    def __init__(
        self,
        db: Connection,
        after: str,
        as_station: bool = False,
        is_wanted: Callable[[RoundRow | Fact], bool] = lambda row: True,
    ) -> None:
        self._rows: dict[int, Row] = {}  # by stamp
        self._size = 0
        self._db, self._start = db, stamps.position(db, after)
        self._as_station, self._is_wanted = as_station, is_wanted

    def page(self, listing: str, most_rows: int, most_bytes: int, player: str = "") -> FeedPage:
        db, done = self._db, self._start
        values = {"after": self._start, "most": most_rows, "player": player}
        changes = db.execute(listing + _IN_ORDER, values).fetchall()
        for done, table in changes:
            self._add_change(table, done)
            if len(self._rows) >= most_rows or self._size >= most_bytes:
                break
        else:
            if len(changes) < most_rows:
                done = stamps.last(db)
        more = done < stamps.last(db)
        return FeedPage(self._lines(), stamps.cursor(db, done), more, ownership.stored_ids(db))

    def _add_change(self, table: str, stamp: int) -> None:
        ((_stamp, row),) = self._select(table, f"{stamps.COLUMN[table]} = ?", stamp)
        if isinstance(row, RoundRow):
            if self._is_wanted(row):
                self._add_round(stamp, row)
        elif self._as_station:
            # Other first entries go when a round needs them. A live race needs a guest's sooner.
            if isinstance(row, Fact) and _is_guest_or_pc(row):
                self._add_entry(row.kind, row.subject)
            elif isinstance(row, Fact) and _is_own_choice(row) and self._is_wanted(row):
                self._add(stamp, row)
        else:
            self._add(stamp, row)
            if isinstance(row, Fact) and row.kind == "round":
                # The other PC may have dropped the round, when it belonged to an erased player.
                for found in self._select("rounds", "id = ?", row.subject):
                    self._add_round(*found)

    def _lines(self) -> list[list[Any]]:
        order = list(TABLES.values())
        rows = sorted(self._rows.values(), key=lambda row: order.index(type(row)))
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
            which = "kind = ? AND subject = ? AND field IN ('', 'locked')"
            found = self._select("facts", which, kind, subject)
        else:
            which = "kind = ? AND subject = ? AND field = '' AND stamp > ?"
            found = self._select("facts", which, kind, subject, self._start)
        for each in found:
            self._add(*each)

    def _add(self, stamp: int, row: Row) -> None:
        if stamp not in self._rows:
            # One row spoilt on this disk would have the other PC refuse this page for ever.
            line = row_format.to_line(row)
            self._rows[stamp] = row_format.from_line(line)
            self._size += len(row_format.to_json(line).encode())

    def _select(self, table: str, which: str, *values: object) -> list[tuple[int, Any]]:
        sql = f"SELECT {stamps.COLUMN[table]}, {COLUMNS[table]} FROM {table} WHERE {which}"
        return [(stamp, TABLES[table](*row)) for stamp, *row in self._db.execute(sql, values)]


def _is_guest_or_pc(fact: Fact) -> bool:
    if fact.field or fact.kind not in ("player", "pc"):
        return False
    return fact.kind == "pc" or parse(fact.value).get("kind") == "guest"


def _is_own_choice(fact: Fact) -> bool:
    return fields.is_own_choice(fact.kind, fact.field)


def check(lines: object, *, from_station: bool) -> list[Row]:
    """The rows of a page that has come. Raises Invalid if any is not allowed."""
    if not isinstance(lines, list):
        raise Invalid("rows")
    rows = list(map(row_format.from_line, lines))
    return list(filter(_a_station_may_send, rows)) if from_station else rows


def _a_station_may_send(row: Row) -> bool:
    if isinstance(row, Fact):
        is_entry = not row.field and row.kind in ("player", "event", "pc")
        return is_entry or _is_own_choice(row) or (row.kind, row.field) == ("player", "locked")
    return not isinstance(row, Erased)


def take(
    school: School,
    rows: Sequence[Row],
    *,
    of_school: Sequence[str],
    from_station: bool,
    event: str | None = None,
    remember: Mapping[str, object] | None = None,
) -> int:
    """Merge checked rows in one commit, and return how many rounds were new. Raises WrongSchool.

    A station adds rounds, and players and events that are unknown here. It can change only what
    players choose for themselves. A round whose player or event is unknown waits until they come.
    The main PC's `event` comes into force as soon as it is known. What is in `remember` is stored
    with the rows.
    """

    def work(db: Connection) -> merging.Arrivals:
        # Checked in the transaction, since this PC may be erased while a page is on its way.
        if not ownership.is_same(ownership.stored_ids(db), of_school):
            raise WrongSchool
        allowed = _allowed_from_station(db, rows) if from_station else rows
        arrivals = merging.absorb(db, allowed, strays="wait")
        if not from_station:
            _put_in_force(db, event)
        for key, value in (remember or {}).items():
            merging.put_local(db, "cursor", "", key, value)
        return arrivals

    with school.store.writing:
        arrivals = school.store.write(work)
        if arrivals.deleted or any(isinstance(row, Erased) for row in rows):
            school.tidy_up()
        elif rows:
            # Writing the history file afresh for every page would be far slower than the page.
            school.history.fall_behind()
    return arrivals.rounds.total()


def _allowed_from_station(db: Connection, rows: Iterable[Row]) -> Iterator[Row]:
    entered = set()
    allowed = list(filter(_a_station_may_send, rows))
    facts = sorted((row for row in allowed if isinstance(row, Fact)), key=lambda fact: fact.field)
    for fact in facts:
        # The lowest counter, so that nothing a station sends can outbid the teacher.
        if not fact.field and not merging.has_entry(db, fact.kind, fact.subject):
            entered.add(fact.subject)
            yield fact._replace(counter=1)
        elif _is_own_choice(fact):
            yield fact  # with its own counter, or the PCs would never agree on it
        elif fact.field and fact.subject in entered:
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
