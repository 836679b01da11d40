"""Rows of tidy text, and the limits on their size, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.i18n import _
from game.refusal import Refusal

MAX_ROWS = 50_000
MAX_COLUMNS = 256
MAX_SHEETS = 500
MAX_CELLS = 2_000_000  # empty ones too
MAX_UNPACKED = 50 * 2**20

Records = Iterable[tuple[int, Sequence[str]]]  # each line's number and its raw cells

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: tuple[str, ...]  # without the empty ones at the end
    width: int = 0  # with them

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    name: str  # empty for a text file
    rows: list[Row]  # without the empty ones
    separator: str = ""  # of delimited text; ", " when every comma has a space after it
    element: str = ""  # in an XML list, the tag of each row

    @property
    def has_accents(self) -> bool:
        """Whether it came from a text that another encoding would have read differently."""
        return not self.name and not all("".join(row.cells).isascii() for row in self.rows)


class TooManyRows(Refusal):
    """A reader with a lower limit of its own catches this, to name that limit instead."""


class TooManyColumns(Refusal):
    pass


class Limits:
    """Counts what one file unpacks to, since a few bytes can stand for millions of cells."""

    def __init__(self, file: str) -> None:
        self.file = file
        self._sheets = self._rows = self._cells = self._characters = 0

    def rows(self, records: Records) -> list[Row]:
        """Tidy one sheet's records. Raises a Refusal as soon as the file passes a limit."""
        rows = []
        self._sheets += 1
        for line, raw in records:
            self._cells += max(1, len(raw))
            self._characters += sum(map(len, raw))
            if self._cells > MAX_CELLS or self._characters > MAX_UNPACKED:
                raise self.too_large()
            if not any(raw):
                continue
            if "".join(raw[MAX_COLUMNS:]).strip():
                raise self.too_wide()
            cells = [cell and tidy(cell) for cell in raw[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, tuple(cells), len(raw)))
                self._rows += 1
            if self._rows > MAX_ROWS:
                raise TooManyRows(_("{file} has more than {n} rows.", file=self.file, n=MAX_ROWS))
        if self._sheets > MAX_SHEETS:
            raise self.too_large()
        return rows

    def too_wide(self) -> Refusal:
        return TooManyColumns(_("{file} has more than {n} columns.", file=self.file, n=MAX_COLUMNS))

    def too_large(self) -> Refusal:
        return Refusal(
            _(
                "{file} is too large once opened. Copy just the list into a new workbook.",
                file=self.file,
            )
        )


def tidy(cell: str) -> str:
    """One form for each accent, one plain space between words, and nothing invisible."""
    cell = _INVISIBLE.sub("", " ".join(cell.split()))
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def excerpt(text: str) -> str:
    """Enough of a cell to find it by."""
    return text if len(text) <= 40 else text[:39] + "…"


def column_label(column: int, heading: str) -> str:
    """How a message names a column: 3 (“Team”)."""
    return f"{column + 1} (“{excerpt(heading)}”)" if heading else str(column + 1)


def whole_number(attribute: str | None, default: int) -> int:
    digits = (attribute or "").strip()
    return int(digits[:9]) if digits.isdecimal() else default
