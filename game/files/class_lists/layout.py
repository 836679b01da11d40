"""Finds the pupils' rows among a class list's sheets, titles, headers and footers."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from game.files.class_lists import headings, shapes, surnames
from game.files.class_lists.class_names import class_in_title, join_class
from game.files.class_lists.headings import CLASS_ROLES, NAME_ROLES, Other, Role, meaning_of
from game.files.tables.sheets import Row, Sheet
from game.i18n import N_
from game.letters import fold

_TITLE = re.compile(
    r"\W*(#|(page|pagina|paxina|pag|hoja|folla)\W*\d|\d+ (de|of) \d+$|\d+ (alumn|pupil|student)"
    r"|n\w*\W* (de |d'|of )?(alumn|pupil|student)|[^\W\d][^:]*:"
    r"|(listado|listaxe|llistat|l?lista|list|relacion?|class list"
    r"|printed|generated|exported|impreso|impres|generado|generat|xerado|fecha|firma|firmado|fdo"
    r"|signature|signatura|sinatura|end of|fin del?|report|informe|curso?|colegio|colexio|collegi"
    r"|escola|escuela|instituto?|ceip|ies|alumn(os|as|es|ado|at)|pupils|students)\b"
    r"|.* (school|academy|list|report|export)$)"
)
_LABEL = re.compile(
    r"(sub|grand )?total(es|s)?\b.*|[^\d,]+:|(t[ui]tor|profess?or|teacher|staff)(/?a)?"
    r"|(\w+ )?(password|contrase(ñ|ny)a|contrasinal)\b.*"
)
_LONGEST_PREAMBLE = 40
_SAMPLE = 400


class Doubt(Enum):
    """Why a row or a sheet is set aside until the teacher has looked at it."""

    TITLE = N_("May be a title")
    EXTRA_CELLS = N_("More cells than the header, as if a name had a comma")
    SHEET = N_("Not laid out like the other sheets")


class Line(NamedTuple):
    row: Row  # with its cells under the list's headings
    sheet: str
    school_class: str  # as its sheet or a title above it says
    extra: int = 0  # in a text file, how many more cells than the header it has, or fewer
    doubt: Doubt | None = None


@dataclass
class Layout:
    has_header: bool
    headings: list[str] = field(default_factory=list)  # empty texts where the file has none
    lines: list[Line] = field(default_factory=list)
    titles: list[Line] = field(default_factory=list)  # and totals, among the pupils
    unread_sheets: dict[str, Doubt | None] = field(default_factory=dict)

    def sample_lines(self) -> list[Line]:
        """From all through the list."""
        lines = [line for line in self.lines if not line.doubt] or self.lines
        return lines[:: len(lines) // _SAMPLE + 1]

    def sample_cells(self) -> list[list[str]]:
        """For each column, its cells in `sample_lines`, without the empty ones."""
        rows = [line.row for line in self.sample_lines()]
        return [[c for row in rows if (c := row.cell(n))] for n in range(len(self.headings))]


def find(sheets: list[Sheet]) -> Layout:
    if sheets and sheets[0].element:  # XML may list teachers, rooms and subjects beside the pupils
        sheets = [max(sheets, key=_likeness_to_pupils)]
    tables = [(sheet, _header_rows(sheet)) for sheet in map(_rejoined, sheets)]
    others = [sheet.name for sheet, _header in tables if len(tables) > 1 and _is_not_pupils(sheet)]
    tables = [(sheet, header) for sheet, header in tables if sheet.name not in others]
    layout = Layout(any(header for _sheet, header in tables), unread_sheets=dict.fromkeys(others))
    has_classes = any(_has_a_class_column(header) for _sheet, header in tables)
    for sheet, header in tables:
        is_a_class = bool(class_in_title([sheet.name]))
        if layout.has_header and not header:
            names = sum(any(map(surnames.is_whole_name, row.cells)) for row in sheet.rows)
            layout.unread_sheets[sheet.name] = Doubt.SHEET if is_a_class or names > 2 else None
            continue
        odd = has_classes and not _has_a_class_column(header) and not is_a_class
        _add(layout, sheet, header, Doubt.SHEET if odd else None, alone=len(tables) == 1)
    width = max((len(line.row.cells) for line in layout.lines), default=0)
    layout.headings += [""] * (width - len(layout.headings))
    _drop_summary_sheets(layout)
    return layout


def _likeness_to_pupils(sheet: Sheet) -> tuple[bool, bool, int, int]:
    adults, pupils = headings.names_adults(sheet.element), headings.names_pupils(sheet.element)
    return not adults, pupils, len(_roles_in(sheet.rows[0])), len(sheet.rows)


def _is_not_pupils(sheet: Sheet) -> bool:
    """A sheet of staff, or a template's instructions, which list the headings down a column."""
    if headings.names_adults(sheet.name) and not class_in_title([sheet.name]):
        return True
    listed = {meaning_of(row.filled[0]) for row in sheet.rows[:_LONGEST_PREAMBLE]}
    roles = [each for each in listed if isinstance(each, Role)]
    return len(roles) > 1 and not any(len(_roles_in(row)) > 1 for row in sheet.rows[:10])


def _rejoined(sheet: Sheet) -> Sheet:
    """A plain list of "Surname, Name" has one column, though it looks like two."""
    pairs = [row for row in sheet.rows if len(row.cells) > 1]
    if sheet.separator != ", " or any(len(row.cells) > 2 or _roles_in(row) for row in pairs):
        return sheet
    seconds = [row.cells[1] for row in pairs]
    repeats = len(set(seconds)) <= min(len(seconds) / 2, 12)  # "Ana Gil, Owls"
    if repeats or not shapes.mostly(surnames.could_be_a_name, seconds):
        return sheet
    return Sheet(sheet.name, [Row(row.line, (", ".join(row.cells),)) for row in sheet.rows])


def _roles_in(row: Row) -> list[Role]:
    return [role for cell in row.filled if isinstance(role := meaning_of(cell), Role)]


def _has_a_class_column(header: list[Row]) -> bool:
    return any(role in CLASS_ROLES for row in header for role in _roles_in(row))


def _header_rows(sheet: Sheet) -> list[Row]:
    """The row with the most known headings, with any second row of the same header."""
    rows = sheet.rows[: _LONGEST_PREAMBLE + 1]
    if sheet.element:
        return rows[:1]
    scores = [_header_score(sheet.rows, n) for n in range(len(rows))]
    if not any(scores):
        return []
    at = next(n for n, score in enumerate(scores) if score >= min(max(scores), 4))
    row, above, below = rows[at], rows[max(0, at - 1) : at], rows[at + 1 : at + 2]
    if below and _continues(row, below[0]):
        return [row, *below]
    if above and len(above[0].cells) > 1 and ":" not in "".join(above[0].cells):
        return [row] if class_in_title(above[0].cells) else [*above, row]
    return [row]


def _header_score(rows: list[Row], at: int) -> int:
    row, below = rows[at], rows[at + 1 : at + 6]
    roles = _roles_in(row)
    if len(row.cells) == 1 and below and all(len(each.filled) > 1 for each in below):
        return 0  # "Alumnado" above a table is its title
    beside = [each for each in rows[max(0, at - 1) : at + 2] if each.cells != row.cells]
    pupil_columns = [n for n, cell in enumerate(row.cells) if headings.names_pupils(cell)]
    if len(roles) == 1 and any(
        each.cell(n) == row.cell(n) for each in beside for n in pupil_columns
    ):
        return 0  # "Student" in every row is their position
    if len(roles) == 1 and any(shapes.is_class(c) or ":" in c for c in row.cells[:2]):
        return 0  # "Grupo | 1A" is a title
    if any(role in NAME_ROLES for role in roles):
        return len(roles) + 1 + (len(row.filled) > 1)
    has_passwords = Other.PASSWORD in map(meaning_of, row.filled) and len(row.filled) > 1
    return int(bool(roles) or (has_passwords and not re.search(r"[\d:]", "".join(row.cells))))


def _continues(upper: Row, lower: Row) -> bool:
    """Whether the second row says more of the first one's names: "Surname | First name"."""
    under = [c for n, c in enumerate(lower.cells) if meaning_of(upper.cell(n)) in NAME_ROLES]
    return bool(under) and all(meaning_of(cell) in NAME_ROLES for cell in under)


def _headings(header: list[Row]) -> list[str]:
    """One heading for each column. Under a merged cell "Mother", "Name" is "Mother Name"."""
    upper, lower = header[0], header[-1]
    found, banner = [], ""
    for n in range(max(len(upper.cells), len(lower.cells))):
        above, below = upper.cell(n), lower.cell(n)
        banner = above or banner
        is_anyones = meaning_of(below) in NAME_ROLES and not headings.names_pupils(below)
        if is_anyones and meaning_of(banner) is Other.ADULT:
            found.append(f"{banner} {below}")
        else:
            found.append(above if meaning_of(above) and not meaning_of(below) else below or above)
    return found


def _add(layout: Layout, sheet: Sheet, header: list[Row], doubt: Doubt | None, alone: bool) -> None:
    generic = re.fullmatch(r"(?i)(sheet|hoja|folla|full|table|tabla|taula) ?\d*", sheet.name)
    named = class_in_title([sheet.name])
    school_class = named or ("" if alone or generic else sheet.name)
    start = sheet.rows.index(header[-1]) + 1 if header else 0
    preamble, body = {row.cells for row in sheet.rows[:start]}, sheet.rows[start:]
    usual = Counter(len(row.filled) for row in body).most_common(1)[0][0] if body else 0
    places = _place(layout, _headings(header)) if header else []
    width = header[-1].width if header and sheet.separator else 0
    first, announced_at = len(layout.lines), -2
    for n, row in enumerate(sheet.rows):
        lines = [each.line for each in sheet.rows[max(0, n - 2) : n + 1]]
        after_a_gap = n > 1 and lines[2] - lines[1] > lines[1] - lines[0]
        if any(row.cells == each.cells for each in header):
            places = _place(layout, _headings(header))
        elif n >= start and header and _is_another_header(row):
            places, width = _place(layout, list(row.cells)), width and row.width
        elif n < start or row.cells in preamble or _is_title(row, usual, after_a_gap):
            announced = class_in_title(row.cells)
            # A sheet's own name is the surer of the two, until a title starts another class.
            if announced and not (named and n < (start or len(sheet.rows))):
                # "Grado: 3" may have a row to itself, above "Grupo: A".
                is_letter = len(announced) == 1 and announced_at == n - 1
                school_class = join_class(school_class if is_letter else "", announced)
                announced_at = n
            elif not announced and row.cells not in preamble and _has_letters(row):
                layout.titles.append(Line(_moved(row, places), sheet.name, school_class))
        else:
            extra = row.width - width if width else 0
            pushed = sheet.separator.startswith(",") and len(row.cells) > len(places) > 0
            why = Doubt.EXTRA_CELLS if pushed else doubt
            layout.lines.append(Line(_moved(row, places), sheet.name, school_class, extra, why))
    if not header and _stands_out([line.row for line in layout.lines[first : first + 20]]):
        layout.lines[first] = layout.lines[first]._replace(doubt=Doubt.TITLE)


def _is_another_header(row: Row) -> bool:
    return not re.search(r"\d", "".join(row.cells[:3])) and len(set(_roles_in(row))) > 1


def _has_letters(row: Row) -> bool:
    return any(map(str.isalpha, "".join(row.cells)))


def _is_title(row: Row, usual: int, after_a_gap: bool) -> bool:
    """Whether a row is no pupil, given how many cells theirs usually fill."""
    cells = row.filled
    first = fold(cells[0][:100])
    if not _has_letters(row) or _LABEL.fullmatch(first):
        return True
    if len(cells) > max(1, usual - 1) or ("," in first and surnames.could_be_a_name(cells[0])):
        return False
    if len(cells) == 1 and usual > 1 and (after_a_gap or not surnames.could_be_a_name(cells[0])):
        return True
    return bool(_TITLE.match(first) or (len(cells) == 1 and class_in_title(cells)))


def _stands_out(rows: list[Row]) -> bool:
    """Whether the first row may be a header unknown to us: all below it have a digit or a space."""
    return len(rows) > 1 and any(
        not re.search(sign, cell) and all(re.search(sign, row.cell(n)) for row in rows[1:])
        for n, cell in enumerate(rows[0].cells)
        for sign in ((r"\d", " ") if len(rows) > 3 else (r"\d",))
        if cell
    )


def _place(layout: Layout, own_headings: list[str]) -> list[int]:
    """Where each of a sheet's columns goes, since two sheets may order them differently."""

    def key(heading: str) -> Role | str:
        return role if isinstance(role := meaning_of(heading), Role) else fold(heading[:80])

    places: list[int] = []
    known = list(map(key, layout.headings))
    for heading in own_headings:
        free = (n for n, each in enumerate(known) if each == key(heading) and n not in places)
        places.append(next(free, len(layout.headings)))
        if places[-1] == len(layout.headings):
            layout.headings.append(heading)
    return places


def _moved(row: Row, places: list[int]) -> Row:
    if places == list(range(len(places))):
        return row
    cells = dict(zip(places, row.cells, strict=False))
    return Row(row.line, tuple(cells.get(n, "") for n in range(max(places) + 1)))


def _drop_summary_sheets(layout: Layout) -> None:
    """Leave out a sheet that only repeats pupils from the classes' own sheets."""
    classes = {name for name in {line.sheet for line in layout.lines} if class_in_title([name])}
    seen = {line.row.cells for line in layout.lines if line.sheet in classes}
    kept = classes | {line.sheet for line in layout.lines if line.row.cells not in seen}
    layout.lines = [line for line in layout.lines if line.sheet in kept]
