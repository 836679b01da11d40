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


class TableCache:
    """Each shelf is read when first asked for. A list of rows is replaced, and never changed."""

    def __init__(self, read: Callable[[Callable[[Connection], Any]], Any]) -> None:
        self._read = read
        self._rows: dict[str, list[Any]] = {}
        self._views: dict[object, tuple[list[Any], Any]] = {}

    def rows(self, section: str) -> list[Any]:
        if section not in self._rows:
            self.reload([section])
        return self._rows[section]

    def view(self, section: str, build: Callable[[list[Any]], T]) -> T:
        """What `build` makes of a shelf's rows, worked out once for as long as they stay."""
        rows = self.rows(section)
        made = self._views.get(build)
        if made is None or made[0] is not rows:
            made = self._views[build] = rows, build(rows)
        value: T = made[1]
        return value

    def reload(self, sections: Iterable[str]) -> None:
        def work(db: Connection) -> None:
            for section in wanted:
                self._load(db, section)

        if wanted := [section for section in sections if section in _QUERIES]:
            self._read(work)

    def reload_from(self, db: Connection) -> None:
        for section in list(self._rows):
            # Whatever is wrong will be met, and mended, by the next query.
            with suppress(*schema.TROUBLE):
                self._load(db, section)

    def last_seen(self) -> tuple[list[row_format.Row], list[LocalRow]]:
        """The rows that travel, and the local ones."""
        section = self._rows.get
        rows: list[row_format.Row] = [row_format.Erased(*row) for row in section("erased", [])]
        rows += [row_format.Fact(*row) for kind in _FACT_KINDS for row in section(kind, [])]
        return rows, section("settings", []) + section("password", [])

    def _load(self, db: Connection, section: str) -> None:
        old = self._rows.get(section)
        rows = db.execute(_QUERIES[section]).fetchall()
        if rows == old:
            return
        # SQLite does not notice a changed byte inside a value, so that is looked for here.
        for row in set(rows).difference(old or ()):
            if section in _FACT_KINDS:
                row_format.check_fact(*row[:4])
            elif section != "erased":
                row_format.parse(row[3])
        self._rows[section] = rows
