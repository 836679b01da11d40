"""Finds the pupils' rows among a class list's titles, headers and footers."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from game.files.class_lists import columns, headings, surnames
from game.files.class_lists.columns import NAME_ROLES, Role
from game.files.class_lists.headings import Other, meaning_of, role_of
from game.files.tables.reading import Row, Sheet
from game.letters import fold

_TITLE = re.compile(
    r"\W*(#|(page|pagina|paxina|pag|hoja|folla)\W*\d|\d+ (de|of) \d+$|\d+ (alumn|pupil|student)"
    r"|n\w*\W* (de |d'|of )?(alumn|pupil|student)|[^\W\d][^:]*:"
    r"|((sub|grand )?total(es|s)?|listado|listaxe|llistat|l?lista|list|relacion?|class list"
    r"|printed|generated|exported|impreso|impres|generado|generat|xerado|fecha|firma|firmado|fdo"
    r"|signature|signatura|sinatura|end of|fin del?|report|informe|curso?|colegio|colexio|collegi"
    r"|escola|escuela|instituto?|ceip|ies|alumn(os|as|es|ado|at)|pupils|students)\b"
    r"|.* (school|academy|list|report|export)$)"
)
_LABEL = (
    r"(sub|grand )?total(es|s)?\b.*|[^\d,]+:|(t[ui]tor|profess?or|teacher)(/?a)?"
    r"|(\w+ )?(password|contrase(ñ|ny)a|contrasinal)\b.*"
)
_LONGEST_PREAMBLE = 40
ROWS_LOOKED_AT = 400


class Line(NamedTuple):
    row: Row  # with its cells under the list's headings
    sheet: str
    school_class: str  # as its sheet or a title above it says
    extra: int = 0  # how many more cells than the header it has in a text file, or fewer


@dataclass
class Layout:
    headings: list[str] = field(default_factory=list)  # empty texts where the file has none
    banners: list[str] = field(default_factory=list)  # what stands above each heading
    lines: list[Line] = field(default_factory=list)
    passed_over: list[Line] = field(default_factory=list)  # titles and totals among the pupils
    staff_sheets: list[str] = field(default_factory=list)
    has_header: bool = False
    numbered: bool = False  # each row begins with a number or a code
    odd_sheet: str | None = None  # one that may hold pupils, and was left out
    spilt: Row | None = None  # a row that a comma in a name may have pushed along

    def some_rows(self) -> list[Row]:
        """From all through the list."""
        return [line.row for line in self.lines[:: len(self.lines) // ROWS_LOOKED_AT + 1]]

    def sample(self) -> list[list[str]]:
        """For each column, what it holds in `some_rows`, without the empty cells."""
        rows = self.some_rows()
        return [[c for row in rows if (c := row.cell(n))] for n in range(len(self.headings))]


def find(sheets: list[Sheet]) -> Layout:
    sheets = [_rejoined(sheet) for sheet in _without_other_records(sheets)]
    headers = [0 if sheet.element else _header_of(sheet.rows) for sheet in sheets]
    layout = Layout(has_header=any(header is not None for header in headers))
    for sheet, header in zip(sheets, headers, strict=True):
        if header is not None or not layout.has_header:
            _add(layout, sheet, header, alone=len(sheets) == 1)
        elif columns.class_in_title([sheet.name]):
            layout.odd_sheet = sheet.name
    width = max((len(line.row.cells) for line in layout.lines), default=0)
    layout.headings += [""] * (width - len(layout.headings))
    layout.banners += [""] * (len(layout.headings) - len(layout.banners))
    _drop_summary_sheets(layout)
    layout.numbered = all(re.search(r"\d{3}|^\d+$", row.cell(0)) for row in layout.some_rows())
    return layout


def _without_other_records(sheets: list[Sheet]) -> list[Sheet]:
    """An XML file may list a school's teachers, rooms and subjects beside its pupils."""

    def merit(sheet: Sheet) -> tuple[bool, bool, int, int]:
        pupils, adults = headings.names_the_pupil, headings.names_an_adult
        known = _known_headings(sheet.rows[0])
        return not adults(sheet.element), pupils(sheet.element), known, len(sheet.rows)

    return [max(sheets, key=merit)] if sheets and sheets[0].element else sheets


def _rejoined(sheet: Sheet) -> Sheet:
    """A plain list of "Surname, Name" has one column, though it looks like two."""
    pairs = [row.cells for row in sheet.rows if len(row.cells) > 1]
    if sheet.separator != ", " or any(len(cells) > 2 for cells in pairs):
        return sheet
    if any(role_of(cell) is not Role.IGNORE for cells in pairs for cell in cells):
        return sheet
    if sum(columns.is_name(b) and columns.is_name(a) for a, b in pairs) * 2 <= len(pairs):
        return sheet
    return Sheet(sheet.name, [Row(row.line, (", ".join(row.cells),)) for row in sheet.rows])


def _header_of(rows: list[Row]) -> int | None:
    """The first row with the most known headings. A title like "Alumnado" has fewer."""
    known = [_known_headings(row) for row in rows[:_LONGEST_PREAMBLE]]
    best = max(known)
    if not best:
        return None
    at = next(n for n, count in enumerate(known) if count >= min(best, 4))
    if at + 1 < len(known) and known[at + 1] > known[at]:
        at += 1  # the first was a banner over the header
    below = [_filled(row) for row in rows[at + 1 : at + 6]]
    if _filled(rows[at]) == 1 and below and min(below) > 1 and len(rows[at].cells) == 1:
        return None
    return at


def _known_headings(row: Row) -> int:
    meanings = [meaning_of(cell) for cell in row.cells if cell]
    # One cell that merely has "surname" in it may be a title, and "Year 7" is a pupil's.
    loosely = sum(each.role in NAME_ROLES or each.other is not None for each in meanings) > 1
    roles = [m.role if m.sure or (loosely and m.role in NAME_ROLES) else None for m in meanings]
    known = sum(role is not None for role in roles)
    if not known and len(meanings) > 1 and not re.search(r"[\d:]", "".join(row.cells)):
        return int(any(each.other is Other.PASSWORD for each in meanings))
    if known == 1 and any(map(columns.is_class, row.cells[:2])):
        return 0  # "Grupo | 1A" is a title
    named = any(role in NAME_ROLES for role in roles)
    if named:
        return known + 1 + (len(roles) > 1)
    return 1 if known and not any(":" in c for c in row.cells) else 0


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _add(layout: Layout, sheet: Sheet, header: int | None, *, alone: bool) -> None:
    rows = sheet.rows
    named = columns.class_in_title([sheet.name])
    generic = re.fullmatch(r"(?i)(sheet|hoja|folla|full|table|tabla|taula) ?\d*", sheet.name)
    school_class = named or ("" if alone or generic else sheet.name)
    body = rows if header is None else rows[header + 1 :]
    usual = Counter(map(_filled, body)).most_common(1)[0][0] if body else 0
    places: list[int] = []
    preamble = rows[: header or 0]
    lower = header + 1 if header is not None and _goes_on(rows[header : header + 2]) else None
    announced_at = -2
    width = sheet.widths.get(rows[header or 0].line, 0)
    for n, row in enumerate(rows):
        apart = n > 1 and row.line - rows[n - 1].line > rows[n - 1].line - rows[n - 2].line
        if lower is not None and n >= lower and row.cells == rows[lower].cells:
            places = _place_headings(layout, _stacked(rows[lower - 1], row, both=True), None)
        elif lower is not None and row.cells == rows[lower - 1].cells:
            continue
        elif n == header or (header is not None and n > header and _repeats(row, rows[header])):
            above = rows[n - 1] if header and rows[n - 1].cells == rows[header - 1].cells else None
            places = _place_headings(layout, _stacked(above, row) if above else row, above)
        elif (header is not None and n < header) or _is_title(row, usual, preamble, apart):
            announced = columns.class_in_title(row.cells)
            # A sheet's own name is the surer of the two, until a title starts another class.
            if announced and not (named and (header is None or n < header)):
                # "Grado: 3" may have a row to itself, above "Grupo: A".
                letter = len(announced) == 1 and announced_at == n - 1
                school_class = columns.join_class((school_class if letter else "", announced))
                announced_at = n
            repeated = any(row.cells == title.cells for title in preamble)
            if not announced and not repeated and any(map(str.isalpha, "".join(row.cells))):
                layout.passed_over.append(Line(_moved(row, places), sheet.name, school_class))
        else:
            if places and sheet.separator.startswith(",") and len(row.cells) > len(places):
                layout.spilt = layout.spilt or row
            extra = sheet.widths.get(row.line, width) - width
            layout.lines.append(Line(_moved(row, places), sheet.name, school_class, extra))


def _goes_on(pair: list[Row]) -> bool:
    """Whether the row under a header says more of its names: "Surname / First name"."""
    if len(pair) < 2 or pair[0].cells == pair[1].cells:
        return False
    upper, lower = pair
    under_names = [c for n, c in enumerate(lower.cells) if role_of(upper.cell(n)) in NAME_ROLES]
    return bool(under_names) and all(role_of(cell) in NAME_ROLES for cell in under_names)


def _stacked(upper: Row, lower: Row, *, both: bool = False) -> Row:
    """One header from two rows. A heading that spans both stands in the upper one alone."""

    def heading(n: int) -> str:
        above, below = upper.cell(n), lower.cell(n)
        if meaning_of(above).other is Other.PASSWORD and not meaning_of(below).sure:
            return above if both or not below else below
        if both:
            return below if meaning_of(below).sure or not above else above
        known = meaning_of(above).sure or meaning_of(above).other is not None
        return below or (above if known and _filled(upper) > 1 and ":" not in above else "")

    cells = [heading(n) for n in range(max(len(upper.cells), len(lower.cells)))]
    while not cells[-1]:
        cells.pop()
    return Row(lower.line, tuple(cells))


def _repeats(row: Row, header: Row) -> bool:
    if row.cells == header.cells:
        return True
    return not any(map(str.isdigit, "".join(row.cells[:3]))) and (
        sum(role_of(cell) is not Role.IGNORE for cell in row.cells[:12]) >= 2
    )


def _is_title(row: Row, usual: int, preamble: list[Row], apart: bool) -> bool:
    """Whether a row is no pupil, given how many cells theirs fill and any gap above it."""
    cells = [cell for cell in row.cells if cell]
    if not any(map(str.isalpha, "".join(cells))):
        return True
    first = fold(cells[0][:100])
    if re.fullmatch(_LABEL, first):
        return True
    if len(cells) > max(1, usual - 1):
        return False
    if any(row.cells == title.cells for title in preamble):
        return True
    if "," in first and columns.is_name(first):
        return False
    if len(cells) == 1 and usual > 1 and (apart or not surnames.could_be_a_name(cells[0])):
        return True
    return bool(_TITLE.match(first) or (len(cells) == 1 and columns.class_in_title(cells)))


def _place_headings(layout: Layout, header: Row, above: Row | None) -> list[int]:
    """Where each of a sheet's columns goes, since two sheets may order them differently."""
    places: list[int] = []
    known = [_key(heading) for heading in layout.headings]
    banner = ""
    for n, heading in enumerate(header.cells):
        if above and len(above.cells) > 1:
            banner = above.cell(n) or banner  # a merged cell spans those after it
        free = (at for at, key in enumerate(known) if key == _key(heading) and at not in places)
        places.append(next(free, len(layout.headings)))
        if places[-1] == len(layout.headings):
            layout.headings.append(heading)
            layout.banners.append(banner)
    return places


def _key(heading: str) -> Role | str:
    role = role_of(heading)
    return fold(heading[:80]) if role is Role.IGNORE else role


def _moved(row: Row, places: list[int]) -> Row:
    if places == list(range(len(places))):
        return row
    cells = [""] * (max(places) + 1)
    for cell, place in zip(row.cells, places, strict=False):
        cells[place] = cell
    return Row(row.line, tuple(cells))


def _drop_summary_sheets(layout: Layout) -> None:
    """Leave out a sheet of staff, or one that only repeats pupils from the classes' sheets."""
    titles = {line.sheet for line in layout.lines}
    classes = {title for title in titles if columns.class_in_title([title])}
    seen = {line.row.cells for line in layout.lines if line.sheet in classes}
    new = {line.sheet for line in layout.lines if line.row.cells not in seen}
    staff = {title for title in titles - classes if headings.names_an_adult(title)}
    if keep := classes | (new - staff):
        layout.lines = [line for line in layout.lines if line.sheet in keep]
        layout.passed_over = [line for line in layout.passed_over if line.sheet in keep]
        layout.staff_sheets = sorted(staff)
