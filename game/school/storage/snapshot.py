"""The small tables, cached in memory so that the loop never waits for the disk.

They are in *sections*: one for each kind of fact but "round", and "erased", "settings" and
"password". A snapshot is never changed. A transaction prepares the next one, which takes over in
a single assignment after the commit, so a reader sees all of a merge or none of it.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, TypeVar

from game.school.storage import row_format, stamps
from game.school.storage.checks import Invalid, parse

T = TypeVar("T")
LocalRow = tuple[str, str, str, str]

_FACTS = "SELECT subject, field, value, counter, kiosk FROM facts WHERE kind = ? ORDER BY 1, 2"
_LOCAL = "SELECT kind, owner, key, value FROM local WHERE kind IN ({}) ORDER BY kind, owner, key"
_OTHERS = {
    "erased": "SELECT id FROM erased",
    "settings": _LOCAL.format("'pc', 'setting'"),
    "password": _LOCAL.format("'password'"),
}


def _facts(db: Connection, kind: str) -> list[Any]:
    """Load the facts of one kind, sharing repeated strings to save memory."""
    texts: dict[Any, Any] = {}
    once = texts.setdefault
    return [
        (kind, once(subject, subject), once(field, field), value, counter, once(pc, pc))
        for subject, field, value, counter, pc in db.execute(_FACTS, (kind,)).fetchall()
    ]


@dataclass(repr=False, eq=False)
class _Section:
    """Rows, and what has been worked out from them so far."""

    name: str
    rows: list[Any]
    checked: bool = False
    views: dict[Callable[[list[Any]], Any], Any] = field(default_factory=dict)

    def check(self, trusted: Iterable[Any] = ()) -> None:
        """Validate the rows, since SQLite does not notice a changed byte inside a value."""
        for row in set(self.rows).difference(trusted):
            if self.name not in _OTHERS:
                row_format.check_fact(*row[:4])
            elif self.name != "erased":
                parse(row[3])
        self.checked = True


@dataclass(frozen=True)
class Snapshot:
    sections: Mapping[str, _Section] = field(default_factory=dict)
    stamp: int = 0
    cursor: str = ""

    def after(self, db: Connection) -> "Snapshot":
        """The snapshot that follows this one. Sections that have not changed are shared."""
        settings = self._load(db, "settings")
        # Rows that were deleted leave no stamp, but only an erasure deletes any.
        deleting = ("pc", "", "erasing", "true") in settings.rows
        since = 0 if deleting else self.stamp
        kinds = db.execute("SELECT DISTINCT +kind FROM facts WHERE stamp > ?", (since,)).fetchall()
        names = {kind for (kind,) in kinds} - {"round", *_OTHERS} | {"password"}
        if db.execute("SELECT 1 FROM erased WHERE stamp > ?", (since,)).fetchone():
            names.add("erased")
        sections = {} if deleting else dict(self.sections)
        names |= {"player"} - sections.keys()  # even empty, it remembers what is asked of it
        sections |= {name: self._load(db, name) for name in names} | {"settings": settings}
        stamp = stamps.last(db)
        return Snapshot(sections, stamp, stamps.cursor(db, stamp))

    def _load(self, db: Connection, name: str) -> _Section:
        rows = db.execute(_OTHERS[name]).fetchall() if name in _OTHERS else _facts(db, name)
        old, new = self.sections.get(name), _Section(name, rows)
        if old and old.rows == new.rows:
            return old
        # Checking thousands of pupils would slow the start, so that waits until they are asked for.
        if old and old.checked:
            new.check(trusted=old.rows)
            # Whatever has been asked for is ready beforehand, or the loop would have to build it.
            new.views = {build: build(new.rows) for build in list(old.views)}
        elif name == "settings":
            new.check()
        return new

    def salvage(self) -> tuple[list[row_format.Row], list[LocalRow]]:
        """Return the valid synced rows and the local ones, to rebuild a lost database."""
        rows, local = [], []
        for name, section in self.sections.items():
            if name in ("settings", "password"):
                local += section.rows
                continue
            for row in section.rows:
                with suppress(Invalid):
                    rows.append(row_format.checked(name if name == "erased" else "facts", row))
        return rows, local


class Cache:
    """The latest snapshot, for any thread to read with no lock."""

    def __init__(self, mend: Callable[[Exception], None]) -> None:
        self.snapshot = Snapshot()
        self._mend = mend
        self._empty: dict[str, _Section] = {}

    def rows(self, section: str) -> list[Any]:
        """A section's rows. Do not change the list: it is shared until the section changes."""
        return self._section(section).rows

    def view(self, section: str, build: Callable[[list[Any]], T]) -> T:
        """Return `build(rows)` for a section, cached until its rows change."""
        found = self._section(section)
        if build not in found.views:
            found.views[build] = build(found.rows)
        value: T = found.views[build]
        return value

    def glance(self, section: str, build: Callable[[list[Any]], T]) -> T:
        """Like `view`, but without validating the rows first, so that the start is quick."""
        found = self._latest(section)
        if build not in found.views:
            try:
                found.views[build] = build(found.rows)
            except (ValueError, TypeError, LookupError, AttributeError):
                return self.view(section, build)  # which checks the rows, and has them mended
        value: T = found.views[build]
        return value

    def check_all(self) -> None:
        for name in self.snapshot.sections:
            self._section(name)

    def _section(self, name: str) -> _Section:
        section = self._latest(name)
        if not section.checked:
            try:
                section.check()
            except Invalid as damage:
                self._mend(damage)
                return self._latest(name)
        return section

    def _latest(self, name: str) -> _Section:
        found = self.snapshot.sections.get(name)
        return found or self._empty.setdefault(name, _Section(name, [], checked=True))
