"""Finds what each column of a table holds: from its header, or else from its shape."""

import re
from collections.abc import Sequence

from game.files.questions import answers, headings
from game.files.questions.headings import Holds
from game.files.tables.sheets import Row
from game.i18n import _
from game.letters import fold
from game.refusal import Refusal

HEADER_WITHIN = 30  # rows
_CLASS = re.compile(r"\d{1,2} ?[ºª°]? ?(ESO|EP)? ?-?[A-F]")
_NAME = re.compile(r"[A-ZÀ-Ý][^\d?_]+")


def find_header(rows: Sequence[Row]) -> tuple[int, list[Holds]] | None:
    """The header's place among the rows, and what it says that each column holds."""
    first = True
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        if len(row.filled) < 2:
            continue
        holds = list(map(headings.meaning, row.cells))
        # Below other rows, "word, palabra" is one more pair.
        sure = {Holds.RIGHT, Holds.OPTION} & set(holds) or "".join(row.cells)[0].isupper()
        if (first or (sure and Holds.PROMPT in holds)) and (settled := _settle(holds, row)):
            return at, settled
        first = False
    return None


def _settle(holds: list[Holds], header: Row) -> list[Holds] | None:
    """Leaves one column for the question, and one way to know its answer."""

    def rename(old: Holds, new: Holds, most: int = len(holds)) -> None:
        for _each in range(min(most, holds.count(old))):
            holds[holds.index(old)] = new

    # "7" and "a" are headings only in a row such as "Question, A, B, C".
    bare = "".join(
        c.lower()
        for c, h in zip(header.cells, holds, strict=True)
        if h is Holds.OPTION and len(c) == 1
    )
    if bare and not (len(bare) > 1 and (bare in "abcdefgh" or bare in "12345678")):
        return None
    if Holds.RIGHT in holds and holds.count(Holds.ANSWER) > 1:
        rename(Holds.ANSWER, Holds.OPTION)
    if Holds.PROMPT not in holds:
        rename(Holds.SIDE, Holds.PROMPT, 1)
    keyed = {Holds.RIGHT, Holds.ANSWER} & set(holds) and {Holds.OPTION, Holds.WRONG} & set(holds)
    if Holds.PROMPT not in holds and keyed:
        rename(Holds.OTHER, Holds.PROMPT, 1)
    for second_best in (Holds.ANSWER, Holds.SIDE):
        if Holds.RIGHT not in holds:
            rename(second_best, Holds.RIGHT, 1)
        rename(second_best, Holds.OTHER)
    if Holds.PROMPT in holds and (Holds.RIGHT in holds or holds.count(Holds.OPTION) > 1):
        return holds
    return None


def from_shape(rows: Sequence[Row], file: str, *, tabbed: bool) -> list[Holds]:
    """For a table with no header. Raises a Refusal if it is something else, or could be misread."""
    full = [row for row in rows if len(row.filled) > 1]
    start = min((row.cells.index(row.filled[0]) for row in full), default=0)
    start += _is_numbered(full, start)
    table = [row.cells[start:] for row in full if len(row.cells) > start + 1]
    _refuse_other_lists(rows, table, file)
    lead, width = [Holds.NUMBER] * start + [Holds.PROMPT], max(map(len, table), default=2)
    if width == 2:
        return [*lead, Holds.RIGHT]
    if _mostly(
        [
            len(r) > 6 and r[5].isdecimal() and int(r[5][:9]) >= 5 and bool(answers.labels(r[6]))
            for r in table
        ]
    ):
        # Blooket's columns, and Kahoot's.
        return [*lead, *[Holds.OPTION] * 4, Holds.SECONDS, Holds.RIGHT, Holds.OTHER, Holds.TYPE]
    if _mostly([len(answers.unmark(row[1:])[0]) == 1 for row in table if len(row) > 2]):
        return lead + [Holds.OPTION] * (width - 1)
    keyed = [row for row in table if len(row) == width > 3]
    by_text = [bool(answers.by_text(row[-1], row[2:-1]) or row[-1] == row[1]) for row in keyed]
    by_label = [bool(answers.by_label(row[-1], row[1:-1])) for row in keyed]
    if _mostly([len(row) == width for row in table]) and (_mostly(by_text) or _mostly(by_label)):
        # Among options that are all digits or letters, the last may be one more of them.
        alike = all(_shape(cell) == _shape(row[-1]) for row in keyed for cell in row[1:] if cell)
        if _mostly(by_text) or not alike:
            return [*lead, *[Holds.OPTION] * (width - 2), Holds.RIGHT]
        tabbed = tabbed and len(keyed) < 3 and width < 6
    # Only tabs are what `recreo questions` prints, with the right answer first.
    if tabbed and not _mostly([_has_a_key_elsewhere(row) for row in table if len(row) > 2]):
        return [*lead, Holds.RIGHT, *[Holds.WRONG] * (width - 2)]
    raise Refusal(
        _(
            "{file} does not say which column has the right answer. "
            "Add a first row such as: Question, Right answer, Wrong answer.",
            file=file,
        )
    )


def _mostly(tests: Sequence[bool]) -> bool:
    return 3 * sum(tests) >= 2 * len(tests) > 0


def _shape(cell: str) -> str:
    return "number" if re.fullmatch(r"[-−\d.,/ ]+", cell) else "letter" if len(cell) == 1 else ""


def _has_a_key_elsewhere(row: Sequence[str]) -> bool:
    """Options leave no gaps and are not repeated, so these cells are not only options."""
    return len(set(row[1:])) < len(row[1:]) or "" in row or fold(row[1]) == "multiple choice"


def _is_numbered(rows: Sequence[Row], column: int) -> bool:
    """Whether a column only counts the rows. It does not in "1, one" and "2, two"."""
    cells = [row.cell(column).rstrip(".)") for row in rows if len(row.cells) > column + 2]
    counts = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 5]
    rising = counts == sorted(set(counts)) and 2 * len(cells) >= len(rows)
    return rising and _mostly([cell.isdecimal() for cell in cells]) and counts[:1] < [1000]


def _refuse_other_lists(rows: Sequence[Row], table: Sequence[Sequence[str]], file: str) -> None:
    with_class = [
        bool(_NAME.fullmatch(row[0])) and any(map(_CLASS.fullmatch, row[1:])) for row in table
    ]
    if _mostly(with_class) or any(
        headings.is_about_pupils(row.cells) for row in rows[:10] if len(table) > 1
    ):
        raise Refusal(_("{file} seems to be a class list, and not questions.", file=file))
    if len(table) > 1 and _mostly(
        [[len(fold(cell)) for cell in row] == [4, 5, 6] for row in table]
    ):
        raise word_list(file)


def word_list(file: str) -> Refusal:
    return Refusal(_("{file} seems to be a list of words or names, with no answers.", file=file))
