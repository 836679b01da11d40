"""Class lists as schools export them. Only each pupil's name and class come out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from game.i18n import _
from game.refusal import Refusal
from game.school.class_lists import class_names, layout, surnames
from game.school.class_lists.columns import NAME_ROLES, WHOLE_NAMES, gives_the_order
from game.school.class_lists.columns import Role as Role
from game.school.class_lists.guess import Guess
from game.school.model import Entry
from game.school.storage.row_format import MAX_NAME
from game.school.tables import reading

MAX_PUPILS = 20_000
MAX_CLASS = 60
_SAMPLES = 5
_NOTHING = re.compile(r"[-–—._*?,]+|#?[Nn]/[AaD]|NULL|null|NaN|#[¡¿]?[A-Z/0]+[!?]")


@dataclass(frozen=True)
class Column:
    heading: str  # empty when the file has no header
    samples: tuple[str, ...]  # from the same rows in every column


def read(path: Path) -> list[Entry]:
    """The pupils in the file's order, provided that the columns leave no doubt."""
    found = open_list(path)
    if found.doubt:
        raise Refusal(found.doubt)
    return found.entries(found.roles)


def open_list(path: Path) -> "ClassList":
    try:
        found = layout.find(reading.read(path))
    except reading.TooManyRows:
        raise _too_many(path.name) from None
    if not found.lines:
        raise Refusal(_("There are no pupils in {file}.", file=path.name))
    if len(found.lines) > MAX_PUPILS:
        raise _too_many(path.name)
    return ClassList(path.name, found)


def _too_many(file: str) -> Refusal:
    return Refusal(_("{file} has more than 20,000 pupils.", file=file))


class ClassList:
    """A list as we understood it, for the teacher to check and correct."""

    def __init__(self, file: str, found: layout.Layout) -> None:
        self._file = file
        self._found = found
        self.columns = tuple(
            Column(heading, tuple(line.row.cell(n) for line in found.lines[:_SAMPLES]))
            for n, heading in enumerate(found.headings)
        )
        guess = Guess(found)
        self.roles: tuple[Role, ...] = tuple(guess.roles)
        self.doubt: str | None = guess.doubt and _(
            "{file} is not clear. {cause}", file=file, cause=guess.doubt
        )

    def entries(self, roles: Sequence[Role]) -> list[Entry]:
        """The pupils, given one role for each column."""
        if not any(role in NAME_ROLES for role in roles):
            raise Refusal(_("Choose the column that holds the pupils' names."))
        chosen = [
            (role, self._values(n, role)) for n, role in enumerate(roles) if role is not Role.IGNORE
        ]
        pupils, places = [], []
        for at, line in enumerate(self._found.lines):
            cells: dict[Role, str] = {}
            for role, values in chosen:
                cells[role] = f"{cells.get(role, '')} {values[at]}".strip()
            given, surname = _name(cells)
            if given:
                pupils.append((given, surname, line))
                places.append(class_names.place(cells, line))
        entries = []
        for (given, surname, line), name in zip(pupils, class_names.names(places), strict=True):
            entries.append(Entry(given, surname, name))
            self._check(entries[-1], line)
        if not entries:
            raise Refusal(_("There are no names in those columns of {file}.", file=self._file))
        return entries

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


def _value(cell: str) -> str:
    """A cell without what spreadsheets and offices write for "nothing", or around a plain value."""
    if kept := re.fullmatch(r'="(.*)"|(\d+)(?:[.,]0+|(?:[.,]0+)?E\+00)', cell):
        return kept[1] or kept[2] or ""
    return "" if _NOTHING.fullmatch(cell) else cell


def _name(cells: dict[Role, str]) -> tuple[str, str]:
    given = cells.get(Role.GIVEN, "")
    surname = f"{cells.get(Role.SURNAME, '')} {cells.get(Role.SECOND_SURNAME, '')}".strip()
    for role in WHOLE_NAMES:
        if cells.get(role) and not (given and surname):
            whole = re.sub(r"^\d{1,3}[.)-]* ", "", cells[role])  # a numbered list
            if given or not surname:
                return surnames.split(whole, surname_first=role is Role.SURNAME_FIRST)
            given = whole
    return (given, surname) if given else (surname, "")
