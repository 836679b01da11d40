"""Wipes the passwords from a class list before anything else reads it, so that none can show."""

import re
from collections import Counter

from game.files.class_lists import columns
from game.files.class_lists.columns import NAME_ROLES
from game.files.class_lists.headings import Other, meaning_of
from game.files.class_lists.layout import Layout, Line
from game.files.tables.reading import Row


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
        _wipe(layout, hidden)
    return hidden


def _look_secret(cells: list[str], *, bare_words: bool) -> bool:
    """With no heading to go by, user names and ids are wiped too. Nobody needs them here."""
    repeated = len(set(cells)) * 2 <= len(cells)

    def secret(cell: str) -> bool:
        if columns.could_be_a_password(cell):
            return not (repeated and columns.is_class(cell))
        return bare_words and not repeated and bool(re.fullmatch(r"[a-z][^\sA-Z]{2,}|\d{4,}", cell))

    return sum(map(secret, cells)) * 2 > len(cells)


def _wipe(layout: Layout, hidden: set[int]) -> None:
    """With the passwords that a missing or extra cell has pushed under another heading."""
    beside = {n + step for n in hidden for step in (-1, 1)} & {*range(len(layout.headings))}
    counts = {n: Counter(line.row.cell(n) for line in layout.lines) for n in beside}

    def stray(line: Line, n: int) -> bool:
        cell = line.row.cell(n)
        if n not in counts or columns.is_full_class(cell):
            return False
        if line.extra > 0:
            return n - 1 in hidden
        # A short row may only lack its password, but then its last cell is like its neighbours'.
        last = 0 < n == len(line.row.cells) - 1 and n + 1 in hidden
        odd = line.extra < 0 and meaning_of(layout.headings[n]).role not in NAME_ROLES
        return last and counts[n][cell] == 1 and (odd or columns.could_be_a_password(cell))

    def wiped(line: Line) -> Line:
        gone = hidden | {n for n in beside if stray(line, n)}
        if line.extra > 1:
            gone |= {n + line.extra for n in hidden}
        kept = ("" if n in gone else cell for n, cell in enumerate(line.row.cells))
        return line._replace(row=Row(line.row.line, tuple(kept)))

    layout.lines = list(map(wiped, layout.lines))
    layout.passed_over = list(map(wiped, layout.passed_over))
