"""Reads a class list as schools export it: only names, classes, years and houses."""

import datetime
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game.files.class_lists import class_names, headings, layout, left_out, passwords, surnames
from game.files.class_lists.columns import Columns
from game.files.class_lists.headings import CLASS_ROLES, NAME_ROLES, WHOLE_NAMES, Role
from game.files.class_lists.left_out import Exclusion, LeftOut, Why
from game.files.class_lists.shapes import before_any_password, mostly
from game.files.tables import accents, reading
from game.files.tables.sheets import TooManyRows, column_label, excerpt
from game.i18n import _
from game.refusal import Refusal
from game.school.model import Entry
from game.school.storage.row_format import MAX_NAME

MAX_PUPILS = 20_000
MAX_CLASS = 60
_SAMPLES = 5
_NOTHING = re.compile(r"[-–—._*?,]+|#?[Nn]/[AaD]|NULL|null|NaN|#[¡¿]?[A-Z/0]+[!?]")


class Column(NamedTuple):
    heading: str  # empty when the file has no header
    samples: tuple[str, ...]  # from the same rows in every column
    hidden: bool = False  # it may hold passwords, so its cells are gone


class Roll(NamedTuple):
    pupils: list[Entry]  # in the file's order
    left_out: list[LeftOut]

    @property
    def doubts(self) -> list[LeftOut]:
        return [each for each in self.left_out if isinstance(each.reason.why, layout.Doubt)]


def read(
    path: Path,
    tell: Callable[[str], object] = lambda _note: None,
    *,
    encoding: str = "",
    answers: Mapping[int, Role] | None = None,
) -> list[Entry]:
    """The pupils, or a Refusal if any question is open. `tell` gets a note for each row left out.

    `answers` gives columns, counted from 0, their roles.
    """
    found, answers = open_list(path, encoding), answers or {}
    if (last := max(answers, default=0)) >= len(found.columns):
        raise Refusal(_("{file} has no column {n}.", file=path.name, n=last + 1))
    roles = [answers.get(n, role) for n, role in enumerate(found.roles)]
    if unanswered := [n for n in found.questions if n not in answers]:
        advice = _(
            "Give it a heading such as First name, Surname or Class, or say what it holds, as in "
            "--column {n}={role} (see recreo roster --help).",
            n=unanswered[0] + 1,
            role=roles[unanswered[0]].option,
        )
        raise _unclear(path.name, *(found.questions[n] for n in unanswered), advice)
    if not any(role in NAME_ROLES for role in roles):
        raise _unclear(path.name, _("No heading says which column holds the pupils' names."))
    roll = found.roll(roles)
    for doubt in roll.doubts[:1]:
        cause = f"{doubt.label}: {doubt.reason}."
        raise _unclear(path.name, cause, _("Mend the file, or import it at the teacher's desk."))
    for note in filter(None, (not answers and found.assumed, *roll.left_out)):
        tell(f"{path.name}: {note}")
    if not roll.pupils:
        raise Refusal(found.why_empty(roll))
    return roll.pupils


def _unclear(file: str, *causes: str) -> Refusal:
    return Refusal(_("{file} is not clear. {cause}", file=file, cause=" ".join(causes)))


def open_list(path: Path, encoding: str = "", today: datetime.date | None = None) -> "ClassList":
    """A pupil whose leaving date is after `today` is still enrolled."""
    too_many = Refusal(_("{file} has more than 20,000 pupils.", file=path.name))
    try:
        sheets = reading.read(path, encoding)
    except TooManyRows:
        raise too_many from None
    found = layout.find(sheets)
    if len(found.lines) > MAX_PUPILS:
        raise too_many
    if not found.lines:
        raise Refusal(_("There are no pupils in {file}.", file=path.name))
    return ClassList(path.name, found, today or datetime.date.today(), sheets[0].has_accents)


class ClassList:
    """A list as it was understood, for the teacher to check and correct."""

    def __init__(
        self, file: str, found: layout.Layout, today: datetime.date, has_accents: bool
    ) -> None:
        self.has_accents = has_accents
        self._file, self._layout = file, found
        hidden = passwords.wipe(found)
        self._statuses = left_out.StatusColumns(found, today)
        columns = Columns(found)
        self.roles = tuple(columns.roles)
        self.questions = {
            n: _(question.value, column=column_label(n, found.headings[n]))
            for n, question in sorted(columns.questions.items())
        }
        self.assumed = ""
        if not found.has_header and not self.questions and Role.GIVEN in self.roles:
            self.assumed = _(
                "There is no header, so column {n} is taken for the first names.",
                n=self.roles.index(Role.GIVEN) + 1,
            )
        names = [n for n, role in enumerate(self.roles) if role in NAME_ROLES]
        rows = [line.row for line in found.lines[: 4 * _SAMPLES]]
        rows = [row for row in rows if not left_out.is_label([row.cell(n) for n in names])]
        self.columns = tuple(
            Column(h, tuple(before_any_password(r.cell(n)) for r in rows[:_SAMPLES]), n in hidden)
            for n, h in enumerate(found.headings)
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
        pupils, classes, out = [], [], []
        for at, (line, cells) in enumerate(
            zip(self._layout.lines, self._cells(roles), strict=True)
        ):
            given, surname = _name(cells)
            parts = [text for role, text in cells.items() if role in NAME_ROLES]
            if not given or left_out.is_label(parts):
                out.append(_not_a_person(parts if given else [], line))
                continue
            class_cell = "/".join(cells.get(role, "") for role in CLASS_ROLES).strip("/")
            reason = self._statuses.reason(line.row) or left_out.reason_in_class(class_cell)
            if reason := reason or (line.doubt and Exclusion(line.doubt)):
                out.append(LeftOut(excerpt(f"{given} {surname}".strip()), _where(line), reason, at))
            if not reason or at in taken_back:
                pupils.append((given, surname, cells.get(Role.HOUSE, "")[:MAX_CLASS], line))
                classes.append(class_names.parts_of(cells, line.sheet, line.school_class))
        entries = []
        names = class_names.names(classes)
        for (given, surname, house, line), name, each in zip(pupils, names, classes, strict=True):
            entries.append(Entry(given, surname, name, self._year(each, roles), house))
            self._check(entries[-1], line)
        out += (_not_a_person(line.row.filled[:1], line) for line in self._layout.titles)
        for sheet, doubt in self._layout.unread_sheets.items():
            out.append(LeftOut("", excerpt(sheet), Exclusion(doubt or Why.SHEET)))
        # People first: they are what a teacher should check.
        return Roll(entries, sorted(out, key=lambda each: each.at is None))

    def either_order(self, roles: Sequence[Role]) -> int | None:
        """The column of whole names, if neither they nor their heading say which part is first."""
        for n, role in enumerate(roles):
            if role in WHOLE_NAMES and not headings.gives_the_order(self.columns[n].heading):
                names = [cell for line in self._layout.lines if (cell := line.row.cell(n))]
                if mostly(surnames.has_unclear_order, names):
                    return n
        return None

    def _cells(self, roles: Sequence[Role]) -> Iterator[dict[Role, str]]:
        """For each line, the text of each role. Two columns with one role are joined."""
        used = [
            (role, self._values(n, role)) for n, role in enumerate(roles) if role != Role.IGNORE
        ]
        for at in range(len(self._layout.lines)):
            cells: dict[Role, str] = {}
            for role, values in used:
                cells[role] = f"{cells.get(role, '')} {values[at]}".strip()
            yield cells

    def _values(self, column: int, role: Role) -> list[str]:
        values = [_value(line.row.cell(column)) for line in self._layout.lines]
        filled = list(filter(None, values))
        # A class in a merged cell stands beside its first pupil only.
        merged = 1 < len(filled) <= len(values) / 2 and all(a != b for a, b in pairwise(filled))
        if role not in (*NAME_ROLES, Role.HOUSE) and values[0] and merged:
            for at in range(1, len(values)):
                values[at] = values[at] or values[at - 1]
        return values

    def _year(self, parts: class_names.ClassParts, roles: Sequence[Role]) -> str:
        """With its stage or its heading, since Year 3, Grade 3 and 3º ESO are different ages."""
        year = parts.year[:MAX_CLASS]
        if year.isdigit() and Role.YEAR in roles:
            heading = self.columns[roles.index(Role.YEAR)].heading
            for word, pattern in (("Year", "year|yr"), ("Grade", "grades?|standard")):
                if headings.has_word(heading, pattern):
                    return f"{word} {year}"
        return f"{year} {parts.stage[:MAX_CLASS]}".strip() if year else ""

    def _check(self, entry: Entry, line: layout.Line) -> None:
        for text in (entry.name, entry.school_class, entry.house):
            accents.check(text, self._file)
        if len(entry.name) > MAX_NAME:
            cause = _("“{text}” is too long for a name.", text=excerpt(entry.name))
        elif len(entry.school_class) > MAX_CLASS:
            cause = _("“{text}” is too long for a class.", text=excerpt(entry.school_class))
        else:
            return
        file = f"{self._file} ({line.sheet})" if line.sheet else self._file
        raise Refusal(_("{file}, line {line}: {cause}", file=file, line=line.row.line, cause=cause))


def _where(line: layout.Line) -> str:
    where = _("Line {n}", n=line.row.line)
    return f"{where} ({excerpt(line.sheet)})" if line.sheet else where


def _not_a_person(cells: Sequence[str], line: layout.Line) -> LeftOut:
    text = excerpt(before_any_password(" ".join(filter(None, cells))))
    why = Why.NOT_A_PERSON if cells else Why.NAMELESS
    return LeftOut(text and f"“{text}”", _where(line), Exclusion(why))


def _value(cell: str) -> str:
    """A cell without what spreadsheets and offices write for "nothing", or around a plain value."""
    if kept := re.fullmatch(r'="(.*)"|(\d+)(?:[.,]0+|(?:[.,]0+)?E\+00)', cell):
        return kept[1] or kept[2] or ""
    return "" if _NOTHING.fullmatch(cell) else cell


def _name(cells: dict[Role, str]) -> tuple[str, str]:
    given = f"{cells.get(Role.GIVEN, '')} {cells.get(Role.SECOND_GIVEN, '')}".strip()
    surname = f"{cells.get(Role.SURNAME, '')} {cells.get(Role.SECOND_SURNAME, '')}".strip()
    for role in WHOLE_NAMES:
        if cells.get(role) and not (cells.get(Role.GIVEN) and surname):
            whole = re.sub(r"^\d{1,3}[.)-]* ", "", cells[role])  # a numbered list
            if not given and not surname:
                return surnames.split(whole, surname_first=role is Role.SURNAME_FIRST)
            if cells.get(Role.GIVEN):
                return given, whole
            return f"{whole} {given}".strip(), surname
    return (given, surname) if given else (surname, "")
