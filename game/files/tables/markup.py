"""What the readers of web pages and of XML share: the table that they fill, and its limits."""

from collections.abc import Iterable
from typing import NamedTuple

from game.files.tables.workbook_size import MAX_CELLS, MAX_SHEETS, MAX_UNPACKED, TooLarge

MAX_ROWS = 50_000
MAX_COLUMNS = 256
MAX_TAGS = 1_000_000


class RawSheet(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]  # each with the number that a spreadsheet would give it
    element: str = ""  # what an XML list calls each row


class TooLong(Exception):
    pass


class TooWide(Exception):
    pass


class Budget:
    """A few bytes of markup can stand for many cells, so they are counted as they are made."""

    def __init__(self) -> None:
        self._sheets = self._rows = self._cells = self._characters = 0

    def new_sheet(self, name: str = "", element: str = "") -> RawSheet:
        self._sheets += 1
        if self._sheets > MAX_SHEETS:
            raise TooLarge
        return RawSheet(name, [], element)

    def add(self, sheet: RawSheet, line: int, cells: Iterable[tuple[int, str]]) -> None:
        """Add a row, given the column and the text of each of its cells."""
        given = dict(cells)
        filled = {column: text for column, text in given.items() if text and not text.isspace()}
        width = max(filled, default=-1) + 1
        if width > MAX_COLUMNS:
            raise TooWide
        self._rows += bool(filled)
        self._cells += max(width, len(given))
        self._characters += sum(map(len, given.values()))
        if self._rows > MAX_ROWS:
            raise TooLong
        if self._cells > MAX_CELLS or self._characters > MAX_UNPACKED:
            raise TooLarge
        if filled:
            sheet.rows.append((line, [filled.get(column, "") for column in range(width)]))


def whole_number(text: str | None, usual: int) -> int:
    """An attribute's number, or `usual` if it holds anything else."""
    digits = (text or "").strip()
    return int(digits[:9]) if digits.isdecimal() else usual
