"""Wipes the passwords from a class list before anything else reads it, so that none can show."""

import re
from collections import Counter

from game.files.class_lists import shapes
from game.files.class_lists.headings import NAME_ROLES, Other, meaning_of
from game.files.class_lists.layout import Layout, Line


def wipe(layout: Layout) -> set[int]:
    """Returns the columns that were wiped."""
    cells = layout.sample_cells()
    # Among names with capitals and no header, a column of lower-case words is a password too.
    bare_words = not layout.has_header and any(c.istitle() for each in cells for c in each)
    hidden = {
        n
        for n, meaning in enumerate(map(meaning_of, layout.headings))
        if meaning is Other.PASSWORD or (not meaning and _look_secret(cells[n], bare_words))
    }
    counts = Counter(each for line in layout.lines if hidden for each in enumerate(line.row.cells))

    def wiped(line: Line) -> Line:
        """A cell too many or too few has moved a password under another heading."""
        row, gone = line.row, set(hidden)
        if line.extra > 0:
            moved = {n + step for n in hidden for step in range(1, line.extra + 1)}
            gone |= {n for n in moved if not shapes.is_class(row.cell(n))}
        last, text = len(row.cells) - 1, row.cells[-1]
        if last and last + 1 in hidden and counts[last, text] == 1 and not shapes.is_class(text):
            is_name = meaning_of(layout.headings[last]) in NAME_ROLES
            if shapes.could_be_a_password(text) or (line.extra < 0 and not is_name):
                gone.add(last)
        kept = tuple("" if n in gone else cell for n, cell in enumerate(row.cells))
        return line._replace(row=row._replace(cells=kept))

    if hidden:
        layout.lines = list(map(wiped, layout.lines))
        layout.titles = list(map(wiped, layout.titles))
    return hidden


def _look_secret(cells: list[str], bare_words: bool) -> bool:
    """With no heading to go by, user names and ids are wiped too. Nobody needs them here."""
    if len(set(cells)) * 2 > len(cells) and bare_words:
        word = re.compile(r"[a-z][^\sA-Z]{2,}|\d{4,}").fullmatch
        return shapes.mostly(lambda cell: word(cell) or shapes.could_be_a_password(cell), cells)
    return shapes.mostly(shapes.could_be_a_password, cells)
