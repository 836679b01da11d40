"""The small tables, kept in memory: quick to ask, and still there if the disk goes away."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, TypeVar

from game.school.storage import row_format, schema
from game.school.storage.backups import LocalRow

T = TypeVar("T")

_FACT_KINDS = ("player", "event", "words", "grant")
_QUERIES = {
    **{kind: f"SELECT * FROM facts WHERE kind = '{kind}'" for kind in _FACT_KINDS},
    "erased": "SELECT * FROM erased",
    "settings": "SELECT * FROM local WHERE kind IN ('pc', 'setting')",
    "password": "SELECT * FROM local WHERE kind = 'password'",
}
ALL = tuple(_QUERIES)


class Shelves:
    """Each shelf is read when first asked for. A list of rows is replaced, and never changed."""

    def __init__(self, read: Callable[[Callable[[Connection], Any]], Any]) -> None:
        self._read = read
        self._rows: dict[str, list[Any]] = {}
        self._views: dict[object, tuple[list[Any], Any]] = {}

    def rows(self, shelf: str) -> list[Any]:
        if shelf not in self._rows:
            self.reload([shelf])
        return self._rows[shelf]

    def view(self, shelf: str, build: Callable[[list[Any]], T]) -> T:
        """What `build` makes of a shelf's rows, worked out once for as long as they stay."""
        rows = self.rows(shelf)
        made = self._views.get(build)
        if made is None or made[0] is not rows:
            made = self._views[build] = rows, build(rows)
        value: T = made[1]
        return value

    def reload(self, shelves: Iterable[str]) -> None:
        def work(db: Connection) -> None:
            for shelf in wanted:
                self._load(db, shelf)

        if wanted := [shelf for shelf in shelves if shelf in _QUERIES]:
            self._read(work)

    def reload_from(self, db: Connection) -> None:
        for shelf in list(self._rows):
            # Whatever is wrong will be met, and mended, by the next query.
            with suppress(*schema.TROUBLE):
                self._load(db, shelf)

    def last_seen(self) -> tuple[list[row_format.Row], list[LocalRow]]:
        """The rows that travel, and the local ones."""
        shelf = self._rows.get
        rows: list[row_format.Row] = [row_format.Erased(*row) for row in shelf("erased", [])]
        rows += [row_format.Fact(*row) for kind in _FACT_KINDS for row in shelf(kind, [])]
        return rows, shelf("settings", []) + shelf("password", [])

    def _load(self, db: Connection, shelf: str) -> None:
        old = self._rows.get(shelf)
        rows = db.execute(_QUERIES[shelf]).fetchall()
        if rows == old:
            return
        # SQLite does not notice a changed byte inside a value, so that is looked for here.
        for row in set(rows).difference(old or ()):
            if shelf in _FACT_KINDS:
                row_format.check_fact(*row[:4])
            elif shelf != "erased":
                row_format.parse(row[3])
        self._rows[shelf] = rows
