"""Class lists as schools export them. Only each pupil's name and class come out."""

import datetime
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game.files.class_lists import class_names, hiding, layout, left_out, surnames
from game.files.class_lists.columns import NAME_ROLES, WHOLE_NAMES, before_any_password
from game.files.class_lists.columns import Role as Role
from game.files.class_lists.guess import Guess
from game.files.class_lists.headings import gives_the_order
from game.files.class_lists.left_out import Grounds, LeftOut, Why
from game.files.tables import reading
from game.i18n import _
from game.refusal import Refusal
from game.school.model import Entry
from game.school.storage.row_format import MAX_NAME

MAX_PUPILS = 20_000
MAX_CLASS = 60
_SAMPLES = 5
_NOTHING = re.compile(r"[-–—._*?,]+|#?[Nn]/[AaD]|NULL|null|NaN|#[¡¿]?[A-Z/0]+[!?]")


@dataclass(frozen=True)
class Column:
    heading: str  # empty when the file has no header
    samples: tuple[str, ...]  # from the same rows in every column
    hidden: bool = False  # it may hold passwords, so its cells are gone


class Roll(NamedTuple):
    pupils: list[Entry]  # in the file's order
    left_out: list[LeftOut]


def read(path: Path, tell: Callable[[str], object] = lambda _note: None) -> list[Entry]:
    """The pupils, provided that the columns leave no doubt. `tell` hears who was left out."""
    found = open_list(path)
    if found.doubt:
        raise Refusal(found.doubt)
    roll = found.roll(found.roles)
    for note in filter(None, (found.assumed, *roll.left_out)):
        tell(f"{path.name}: {note}")
    if not roll.pupils:
        raise Refusal(found.why_empty(roll))
    return roll.pupils


def open_list(path: Path, today: datetime.date | None = None) -> "ClassList":
    """A pupil whose leaving date is after `today` is still here."""
    try:
        found = layout.find(reading.read(path))
    except reading.TooManyRows:
        raise _too_many(path.name) from None
    if not found.lines:
        raise Refusal(_("There are no pupils in {file}.", file=path.name))
    if len(found.lines) > MAX_PUPILS:
        raise _too_many(path.name)
    return ClassList(path.name, found, today or datetime.date.today())


def _too_many(file: str) -> Refusal:
    return Refusal(_("{file} has more than 20,000 pupils.", file=file))


class ClassList:
    """A list as we understood it, for the teacher to check and correct."""

    def __init__(self, file: str, found: layout.Layout, today: datetime.date) -> None:
        self._file = file
        self._found = found
        hidden = hiding.wipe_passwords(found)
        self._sieve = left_out.Sieve(found, today)
        guess = Guess(found)
        self.roles: tuple[Role, ...] = tuple(guess.roles)
        self.assumed = guess.assumed
        self.doubt: str | None = guess.doubt and _(
            "{file} is not clear. {cause}", file=file, cause=guess.doubt
        )
        names = [n for n, role in enumerate(self.roles) if role in NAME_ROLES]
        first = [line.row for line in found.lines[: 4 * _SAMPLES]]
        rows = [row for row in first if not left_out.is_nobody([row.cell(n) for n in names])]
        self.columns = tuple(
            Column(
                heading,
                tuple(before_any_password(row.cell(n)) for row in rows[:_SAMPLES]),
                hidden=n in hidden,
            )
            for n, heading in enumerate(found.headings)
        )

    def why_empty(self, roll: Roll) -> str:
        if people := [each for each in roll.left_out if each.at is not None]:
            why = people[0].reason
            return _("Everyone in {file} is left out. {why}.", file=self._file, why=why)
        return _("There are no names in those columns of {file}.", file=self._file)

    def roll(self, roles: Sequence[Role], taken_back: Collection[int] = ()) -> Roll:
        """Who is in and who is out. Those `taken_back` (see `LeftOut.at`) are in both lists."""
        if not any(role in NAME_ROLES for role in roles):
            raise Refusal(_("Choose the column that holds the pupils' names."))
        chosen = [
            (role, self._values(n, role)) for n, role in enumerate(roles) if role is not Role.IGNORE
        ]
        pupils, places, out = [], [], []
        for at, line in enumerate(self._found.lines):
            cells: dict[Role, str] = {}
            for role, values in chosen:
                cells[role] = f"{cells.get(role, '')} {values[at]}".strip()
            given, surname = _name(cells)
            parts = [text for role, text in cells.items() if role in NAME_ROLES]
            if not given:
                out.append(LeftOut("", _where(line), Grounds(Why.NAMELESS)))
                continue
            if left_out.is_nobody(parts):
                out.append(_nobody(parts, line))
                continue
            if why := self._sieve.reason(line.row) or left_out.by_class(cells.get(Role.CLASS, "")):
                who = reading.excerpt(f"{given} {surname}".strip())
                out.append(LeftOut(who, _where(line), why, at))
            if not why or at in taken_back:
                pupils.append((given, surname, line))
                places.append(class_names.place(cells, line))
        entries = []
        for (given, surname, line), name in zip(pupils, class_names.names(places), strict=True):
            entries.append(Entry(given, surname, name))
            self._check(entries[-1], line)
        # People first: they are what a teacher should check.
        return Roll(entries, sorted([*out, *self._not_read()], key=lambda each: each.at is None))

    def _not_read(self) -> Iterator[LeftOut]:
        for sheet in self._found.staff_sheets:
            yield LeftOut("", reading.excerpt(sheet), Grounds(Why.SHEET))
        for line in self._found.passed_over:
            yield _nobody(list(filter(None, line.row.cells))[:1], line)

    def either_order(self, roles: Sequence[Role]) -> int | None:
        """The column of whole names, if neither they nor their heading say which part is first."""
        for n, role in enumerate(roles):
            if role in WHOLE_NAMES and not gives_the_order(self.columns[n].heading):
                names = [cell for line in self._found.lines if (cell := line.row.cell(n))]
                if sum(map(surnames.hides_its_order, names)) * 2 > len(names):
                    return n
        return None

    def _values(self, column: int, role: Role) -> list[str]:
        values = [_value(line.row.cell(column)) for line in self._found.lines]
        filled = list(filter(None, values))
        # A class in a merged cell stands beside its first pupil only.
        merged = 1 < len(filled) <= len(values) / 2 and all(a != b for a, b in pairwise(filled))
        if role not in NAME_ROLES and values[0] and merged:
            for at in range(1, len(values)):
                values[at] = values[at] or values[at - 1]
        return values

    def _check(self, entry: Entry, line: layout.Line) -> None:
        if len(entry.name) > MAX_NAME:
            cause = _("“{text}” is too long for a name.", text=reading.excerpt(entry.name))
        elif len(entry.school_class) > MAX_CLASS:
            cause = _("“{text}” is too long for a class.", text=reading.excerpt(entry.school_class))
        else:
            return
        place = f"{self._file} ({line.sheet})" if line.sheet else self._file
        raise Refusal(
            _("{file}, line {line}: {cause}", file=place, line=line.row.line, cause=cause)
        )


def _where(line: layout.Line) -> str:
    where = _("Line {n}", n=line.row.line)
    return f"{where} ({reading.excerpt(line.sheet)})" if line.sheet else where


def _nobody(cells: Sequence[str], line: layout.Line) -> LeftOut:
    text = reading.excerpt(before_any_password(" ".join(filter(None, cells))))
    return LeftOut(text and f"“{text}”", _where(line), Grounds(Why.NOBODY))


def _value(cell: str) -> str:
    """A cell without what spreadsheets and offices write for "nothing", or around a plain value."""
    if kept := re.fullmatch(r'="(.*)"|(\d+)(?:[.,]0+|(?:[.,]0+)?E\+00)', cell):
        return kept[1] or kept[2] or ""
    return "" if _NOTHING.fullmatch(cell) else cell


def _name(cells: dict[Role, str]) -> tuple[str, str]:
    given = f"{cells.get(Role.GIVEN, '')} {cells.get(Role.SECOND_GIVEN, '')}".strip()
    surname = f"{cells.get(Role.SURNAME, '')} {cells.get(Role.SECOND_SURNAME, '')}".strip()
    for role in WHOLE_NAMES:
        if cells.get(role) and not (given and surname):
            whole = re.sub(r"^\d{1,3}[.)-]* ", "", cells[role])  # a numbered list
            if given or not surname:
                return surnames.split(whole, surname_first=role is Role.SURNAME_FIRST)
            given = whole
    return (given, surname) if given else (surname, "")
