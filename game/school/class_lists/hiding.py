"""Wipes the passwords from a class list before anything else reads it, so that none can show."""

import re
from collections import Counter

from game.school.class_lists import columns
from game.school.class_lists.columns import CLASS_ROLES, NAME_ROLES
from game.school.class_lists.headings import Other, meaning_of
from game.school.class_lists.layout import Layout, Line
from game.school.tables.reading import Row


def wipe_passwords(layout: Layout) -> set[int]:
    """Returns the columns that were wiped whole."""
    cells = layout.sample()
    capitals = any(cell[0].isupper() and columns.is_name(cell) for each in cells for cell in each)
    hidden = set()
    for n, heading in enumerate(layout.headings):
        meaning = meaning_of(heading)
        unexplained = meaning.other is None and not meaning.sure
        if meaning.other is Other.PASSWORD or (
            unexplained and _look_secret(cells[n], bare_words=capitals and not layout.has_header)
        ):
            hidden.add(n)
    if hidden:
        strays = _strays(layout, hidden)
        for lines in (layout.lines, layout.passed_over):
            lines[:] = [_wiped(line, hidden, strays, layout.widths) for line in lines]
    return hidden


def _look_secret(cells: list[str], *, bare_words: bool) -> bool:
    """With no heading to go by, user names and ids are wiped too. Nobody needs them here."""
    repeated = len(set(cells)) * 2 <= len(cells)

    def secret(cell: str) -> bool:
        if columns.could_be_a_password(cell):
            return not (repeated and columns.is_class(cell))
        return bare_words and not repeated and bool(re.fullmatch(r"[a-z][^\sA-Z]{2,}|\d{4,}", cell))

    return sum(map(secret, cells)) * 2 > len(cells)


def _strays(layout: Layout, hidden: set[int]) -> set[str]:
    """Passwords that a missing or extra cell has pushed under another heading."""
    strays: set[str] = set()
    for n, heading in enumerate(layout.headings):
        shown_to_all = meaning_of(heading).role in (*NAME_ROLES, *CLASS_ROLES)
        if n not in hidden and (shown_to_all or hidden & {n - 1, n + 1}):
            counts = Counter(line.row.cell(n) for line in layout.lines)
            odd = [cell for cell in counts if columns.could_be_a_password(cell)]
            if len(odd) * 2 <= len(counts):
                strays.update(cell for cell in odd if counts[cell] == 1)
    return strays


def _wiped(line: Line, hidden: set[int], strays: set[str], widths: dict[str, int]) -> Line:
    cells = line.row.cells
    # A comma in a name pushes the rest of its row along.
    extra = max(0, len(cells) - widths.get(line.sheet, len(cells)))
    gone = {n + shift for n in hidden for shift in (0, extra)}
    kept = ("" if n in gone or cell in strays else cell for n, cell in enumerate(cells))
    return line._replace(row=Row(line.row.line, tuple(kept)))
