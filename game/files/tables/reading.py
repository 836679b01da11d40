"""The one place that turns a user's file into rows of tidy text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.files.tables import markup, workbooks
from game.files.tables.decoding import decode
from game.files.tables.markup import MAX_COLUMNS as MAX_COLUMNS
from game.files.tables.markup import MAX_ROWS as MAX_ROWS
from game.files.tables.workbook_size import TooLarge
from game.i18n import _
from game.refusal import Refusal

MAX_MEGABYTES = 10

# Names hold commas, so a comma separates only when nothing before it in this list does.
_SEPARATORS = "\t;|,"
_QUOTED = re.compile(r'"[^"]*"')
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_DOCUMENTS = (b"%PDF", b"{\\rtf", b"MIME-Version:")
_WEB_PAGE = re.compile(r"<(html|body|t[dh])[\s>]", re.IGNORECASE)


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: tuple[str, ...]  # the last one is never empty

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str  # none for a text file
    rows: list[Row]  # without the empty ones
    separator: str = ""  # ", " when every comma has a space after it, as in typed text
    element: str = ""  # what an XML list calls each row
    widths: Mapping[int, int] = {}  # in delimited text, each line's cells with the empty ones


class TooManyRows(Refusal):
    """A reader with a lower limit of its own catches this, to name that limit instead."""


def read(path: Path) -> list[Sheet]:
    """The visible sheets that hold anything. A file is known by its content, not its name."""
    data = _contents(path)
    if workbooks.is_workbook(data):
        sheets: list[Sheet] = []
        room = MAX_ROWS
        for title, cells in workbooks.sheets(data, path.name):
            rows = _tidy_rows(enumerate(cells, 1), path.name, room)
            room -= len(rows)
            sheets.append(_unpacked(Sheet(tidy(title), rows), path.name))
    else:
        text = None if data.startswith(_DOCUMENTS) else decode(data)
        if text is None:
            raise workbooks.unreadable(path.name)
        marked_up = text.lstrip().startswith("<")
        sheets = _from_markup(text.lstrip(), path.name) if marked_up else [parse(text, path.name)]
    return [sheet for sheet in sheets if sheet.rows]


def parse(text: str, name: str) -> Sheet:
    """Split delimited text. `name` is what messages call it."""
    declared = re.match(r'\ufeff?"?sep=(.)"?[;,\t ]*\r?(?=\n)', text, re.IGNORECASE)
    if declared and declared[1] not in '"\r':
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text)
    widths: dict[int, int] = {}
    try:
        rows = _tidy_rows(_records(text, separator[0]), name, widths=widths)
    except csv.Error:  # a stray quote must not swallow the lines after it
        lines = enumerate(io.StringIO(text), 1)
        rows = _tidy_rows(
            ((n, _split(line, separator[0])) for n, line in lines), name, widths=widths
        )
    return _unpacked(Sheet("", rows, separator, widths=widths), name)


def tidy(cell: str) -> str:
    """One form for each accent, one plain space between words, and nothing invisible."""
    cell = _INVISIBLE.sub("", " ".join(cell.split()))
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def excerpt(text: str) -> str:
    """Enough of a cell to find it by."""
    return text if len(text) <= 40 else text[:39] + "…"


def _contents(path: Path) -> bytes:
    limit = MAX_MEGABYTES * 2**20
    try:
        if not path.is_file():
            raise Refusal(_("There is no file called {file}.", file=path))
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(
            _("{file} could not be opened: {cause}.", file=path.name, cause=error.strerror)
        ) from error
    if len(data) > limit:
        raise Refusal(
            _("{file} is larger than the limit of {size} MB.", file=path.name, size=MAX_MEGABYTES)
        )
    return data


def _from_markup(text: str, name: str) -> list[Sheet]:
    from game.files.tables import web_pages, xml_lists  # most lists need neither parser

    try:
        grids = web_pages.read(text) if _WEB_PAGE.search(text) else xml_lists.read(text)
    except markup.TooLong:
        raise _too_long(name) from None
    except markup.TooWide:
        raise _too_wide(name) from None
    except TooLarge:
        raise workbooks.too_large(name) from None
    except xml_lists.Declares:
        raise Refusal(
            _(
                "{file} has XML entities, which are not read. Save it again as .xlsx or .csv.",
                file=name,
            )
        ) from None
    except ValueError:
        raise workbooks.unreadable(name) from None
    return [Sheet(tidy(g.name), _tidy_rows(g.rows, name), element=g.element) for g in grids]


def _too_long(name: str) -> Refusal:
    return TooManyRows(_("{file} has more than {n} rows.", file=name, n=MAX_ROWS))


def _too_wide(name: str) -> Refusal:
    return Refusal(_("{file} has more than {n} columns.", file=name, n=MAX_COLUMNS))


def _separator(text: str) -> str:
    start = _QUOTED.sub("x", text[:200_000])
    lines = list(islice(filter(str.strip, start.split("\n")), 500))
    counts = {sign: sum(sign in line for line in lines) for sign in _SEPARATORS}
    best = next(sign for sign in _SEPARATORS if counts[sign] >= 0.6 * max(counts.values()))
    return ", " if best == "," and not re.search(r",\S", start) else best


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _split(line: str, separator: str) -> list[str]:
    try:
        if '"' in line and line.count('"') % 2 == 0:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        pass
    return line.replace('"', "").split(separator)


def _unpacked(sheet: Sheet, name: str) -> Sheet:
    """Split again what Excel, expecting another separator, left whole in its first column."""
    if any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    separator = _separator("\n".join(row.cells[0] for row in sheet.rows))
    packed = sum(separator in row.cells[0] for row in sheet.rows)
    if separator == ", " or packed * 2 <= len(sheet.rows):
        return sheet
    records = ((row.line, _split(row.cells[0], separator)) for row in sheet.rows)
    return Sheet(sheet.name, _tidy_rows(records, name), separator)


def _tidy_rows(
    records: Iterable[tuple[int, Sequence[str]]],
    name: str,
    room: int = MAX_ROWS,
    widths: dict[int, int] | None = None,
) -> list[Row]:
    rows: list[Row] = []
    for line, raw in records:
        if not any(raw):
            continue
        if "".join(raw[MAX_COLUMNS:]).strip():
            raise _too_wide(name)
        cells = [cell and tidy(cell) for cell in raw[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, tuple(cells)))
            if widths is not None:
                widths[line] = len(raw)
        if len(rows) > room:
            raise _too_long(name)
    return rows
