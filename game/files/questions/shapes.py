"""Finds what the columns of a table hold when it has no header."""

import re
from collections.abc import Iterable, Sequence

from game.files.questions import answers, headings
from game.files.questions.headings import Holds
from game.files.tables.sheets import Row
from game.i18n import _
from game.letters import fold
from game.refusal import Refusal

Cells = tuple[str, ...]

_SAMPLE = 500  # rows
_BLOOKET = [*[Holds.OPTION] * 4, Holds.SECONDS, Holds.RIGHT, Holds.OTHER, Holds.TYPE]  # and Kahoot
_CLASS = re.compile(r"\d{1,2} ?[ºª°]? ?(ESO|EP)? ?-?[A-F]")
_NAME = re.compile(r"[A-ZÀ-Ý][^\d?_]+")
_ID = re.compile(r"[3-9]\d{3}|\d{5,}")  # and no year
_ONE = {"one", "uno", "un", "u", "um", "une", "eins", "bat", "i", "first", "primero"}
_NUMBER = re.compile(r"[-−]?\d[\d.,/]*")


def columns(rows: Sequence[Row], file: str, *, tabbed: bool) -> list[Holds]:
    """Raises a Refusal if the table is something else, or could be misread."""
    full = [row for row in rows if len(row.filled) > 1]
    start = min((row.cells.index(row.filled[0]) for row in full), default=0)
    start += _is_numbered([row.cells[start:] for row in full[:_SAMPLE]])
    table = [row.cells[start:] for row in full if len(row.cells) > start + 1]
    _refuse_other_lists(table[:_SAMPLE], file)
    if len(rows) > 3 and full == rows[:1] and headings.is_of_pupils(rows[0].filled[0]):
        raise word_list(file)  # only its header has a second column
    width = max(map(len, table), default=2)
    found = _after_the_question(table[:_SAMPLE], width, tabbed)
    if found and not any(map(_is_half_a_header, table[: headings.HEADER_WITHIN])):
        return [*[Holds.NUMBER] * start, Holds.PROMPT, *found]
    raise Refusal(
        _(
            "{file} does not say which columns have the question and its right answer. "
            "Add a first row such as: Question, Right answer, Wrong answer.",
            file=file,
        )
    )


def _after_the_question(table: list[Cells], width: int, tabbed: bool) -> list[Holds]:
    if width == 2 or (not tabbed and _mostly(len(row) == 2 for row in table)):
        return [Holds.RIGHT]
    if _mostly(map(_has_seconds_and_key, table)):
        return _BLOOKET
    wide = [row for row in table if len(row) > 2]
    if _mostly(len(answers.unmark(row[1:])[0]) == 1 for row in wide):
        return [Holds.OPTION] * (width - 1)
    keyed = [*[Holds.OPTION] * (width - 2), Holds.RIGHT]
    if width > 3 and _mostly(len(row) == width and row[-1] in row[1:-1] for row in table):
        return keyed
    points = [len(row) == width > 3 and bool(answers.by_label(row[-1], row[1:-1])) for row in table]
    if _mostly(points) and not all(map(_ends_like_an_option, table)):
        return keyed
    may_be_keyed = all(points) and (len(table) > 2 or width > 5)
    # Only tabs are what `recreo questions` prints, with the right answer first.
    if tabbed and not may_be_keyed and not _mostly(map(_has_more_than_options, wide)):
        return [Holds.RIGHT, *[Holds.WRONG] * (width - 2)]
    return []


def _mostly(tests: Iterable[object]) -> bool:
    passed = list(map(bool, tests))
    return 3 * sum(passed) >= 2 * len(passed) > 0


def _is_half_a_header(row: Cells) -> bool:
    """One that names the answers, but not the question."""
    named = [headings.meaning(cell) for cell in row if len(cell) > 1]
    return Holds.RIGHT in named and named.count(Holds.OPTION) > 1


def _has_seconds_and_key(row: Cells) -> bool:
    return len(row) > 6 and bool(re.fullmatch(r"5|\d{2,3}", row[5]) and answers.labels(row[6]))


def _ends_like_an_option(row: Cells) -> bool:
    """A 2 after other numbers, or a b after other letters, may be one more of them."""
    if row[-1].isalpha():
        return any(len(cell) == 1 and cell.isalpha() for cell in row[1:-1])
    return any(map(_NUMBER.fullmatch, row[1:-1]))


def _has_more_than_options(row: Cells) -> bool:
    """Options leave no gaps and are not repeated."""
    return len(set(row[1:])) < len(row[1:]) or "" in row or fold(row[1]) == "multiple choice"


def _is_numbered(table: list[Cells]) -> bool:
    """Whether the first column only counts the rows. It does not in "1, one" and "2, two"."""
    firsts = [r[0].rstrip(".)") for r in table if len(r) > 2 and not _NUMBER.fullmatch(r[1])]
    counts = [int(cell) for cell in firsts if cell.isdecimal() and len(cell) < 5]
    rising = counts == sorted(set(counts)) and counts[:1] < [1000]  # which years are not
    return rising and 2 * len(firsts) >= len(table) and _mostly(map(str.isdecimal, firsts))


def is_header(rows: Sequence[Row]) -> bool:
    """Whether the first row is "Country, Currency", or is "Battle, Fought" above only numbers."""
    words = rows[0].filled if len(rows) > 3 else []
    if len(words) != 2 or not all(word.isalpha() and word.istitle() for word in words):
        return False
    is_known = {*map(headings.meaning, words)} & {Holds.SIDE, Holds.PROMPT, Holds.ANSWER}
    return bool(is_known) or all(_NUMBER.fullmatch(row.cells[-1]) for row in rows[1:])


def _refuse_other_lists(table: list[Cells], file: str) -> None:
    headers = [at for at, row in enumerate(table[:3]) if any(map(headings.is_of_pupils, row))]
    if _mostly(map(_is_a_pupil, table)) or any(_has_names(*table[at:]) for at in headers):
        raise Refusal(_("{file} seems to be a class list, and not questions.", file=file))
    if len(table) > 1 and _mostly([len(fold(c)) for c in row] == [4, 5, 6] for row in table):
        raise word_list(file)
    # "1, climb" and "2, knock" are numbered words. "1, one" and "2, two" are questions.
    words = [row for row in table if len(row) == 2 and row[0].isdecimal() and row[1][0].isalpha()]
    if len(words) > max(2, len(table) - 2) and words[0][0] == "1" and fold(words[0][1]) not in _ONE:
        raise word_list(file)


def _is_a_pupil(row: Cells) -> bool:
    """A name and a class, or a long number and two names."""
    if _NAME.fullmatch(row[0]):
        return any(map(_CLASS.fullmatch, row[1:]))
    return len(row) == 3 and bool(_ID.fullmatch(row[0])) and all(map(_NAME.fullmatch, row[1:]))


def _has_names(header: Cells, *below: Cells) -> bool:
    """Below "Name, Nombre" there may be only more words to learn."""
    column = next(at for at, cell in enumerate(header) if headings.is_of_pupils(cell))
    names = [row[column] for row in below if len(row) > column]
    surnames = sum(bool(re.search(r"surname|last|apel+ido|cognom", fold(c))) for c in header)
    sure = len(header) > 2 or surnames == 1 or _mostly(" " in name for name in names)
    return sure and _mostly(map(_NAME.fullmatch, names))


def word_list(file: str) -> Refusal:
    return Refusal(_("{file} seems to be a list of words or names, with no answers.", file=file))
