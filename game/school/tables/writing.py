"""Writes tables as .xlsx or .csv, so that text stays text when Excel opens them."""

import codecs
import csv
import datetime
import io
import re
import tempfile
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO, NamedTuple

from game import i18n

Cell = str | int | float | datetime.datetime
Row = Sequence[Cell]

_WIDEST = 70
_HEADING = {"bold": True, "font_color": "#1F2544", "bg_color": "#C3A6FF", "bottom": 2}
# Where Excel would see a formula, even if it split the line at another separator than ours.
_FORMULA = re.compile(r"(?:^|(?<=[;,\t\r\n]))(?=[ \"]*[=+\-@])")
# A class such as 1-2, 1E2 or 01, which Excel would turn into a date or a number.
_NUMERIC = re.compile(r"\d+([-/.,]\d+)+|\d+[eE]\d+|0\d+")


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Iterable[Row]


def write_csv(file: BinaryIO, table: Table, separator: str = "") -> None:
    # Excel needs the mark to see UTF-8, and semicolons wherever decimals take a comma.
    file.write(codecs.BOM_UTF8)
    writer = csv.writer(
        codecs.getwriter("utf-8")(file),
        delimiter=separator or ("," if i18n.language() == "en" else ";"),
    )
    writer.writerow(table.headings)
    writer.writerows(map(_csv_cell, row) for row in table.rows)


def _csv_cell(cell: Cell) -> str:
    if not isinstance(cell, str):
        return str(cell)
    return "'" + cell if _NUMERIC.fullmatch(cell) else _FORMULA.sub("'", cell)


def write_xlsx(file: BinaryIO, tables: Iterable[Table]) -> None:
    """One sheet for each table, filled in order."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    packed = io.BytesIO()
    # XlsxWriter's own scratch files hold names, so they go where they are sure to be removed.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch}
        try:
            with xlsxwriter.Workbook(packed, options) as book:
                for table in tables:
                    _fill_sheet(book, table)
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError that it wraps
    file.write(packed.getbuffer())


def _fill_sheet(book: Any, table: Table) -> None:
    sheet = book.add_worksheet(table.title)
    text = book.add_format({"num_format": "@"})
    number = book.add_format({"align": "center"})
    moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm", "align": "left"})
    sheet.write_row(0, 0, table.headings, book.add_format(_HEADING))
    widths = [len(heading) + 3 for heading in table.headings]  # with room for the filter's arrow
    line = 0
    for line, row in enumerate(table.rows, 1):
        for column, cell in enumerate(row):
            if isinstance(cell, datetime.datetime):
                sheet.write_datetime(line, column, cell, moment)
            elif not isinstance(cell, str):
                sheet.write_number(line, column, cell, number)
            elif cell:
                # XlsxWriter would copy "<r>…</r>" into the file as markup.
                sheet.write_string(line, column, f"{cell} " if cell[-4:] == "</r>" else cell, text)
            widths[column] = max(widths[column], len(str(cell)))
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width + 2, _WIDEST))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, line, len(widths) - 1)
    sheet.set_paper(9)  # A4
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
