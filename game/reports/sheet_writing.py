"""Writes tables as .xlsx or .csv, so that text stays text when Excel opens them."""

import codecs
import csv
import datetime
import io
import re
import tempfile
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any, BinaryIO, NamedTuple

from game import i18n

Cell = str | int | float | datetime.datetime
Row = Sequence[Cell]

_WIDEST = 34  # letters. A longer text wraps, so that the sheet prints large enough to read.
_LINE = 15  # points
_HEADING = {"bold": True, "font_color": "#1F2544", "bg_color": "#C3A6FF", "bottom": 2}
# Where Excel would see a formula, even if it split the line at another separator than ours.
_FORMULA = re.compile(r"(?:^|(?<=[;,\t\r\n]))(?=[ \"]*[=+\-@])")
# A class such as 1-2, 1E2 or 01, which Excel would turn into a date or a number.
_NUMERIC = re.compile(r"\d+([-/.,]\d+)+|\d+[eE]\d+|0\d+")


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Iterable[Row]
    covers: str = ""  # printed at the top of each page


def write_csv(file: BinaryIO, table: Table, separator: str = "") -> None:
    # Excel needs the mark to see UTF-8, and semicolons wherever decimals take a comma.
    file.write(codecs.BOM_UTF8)
    separator = separator or ("," if i18n.language() == "en" else ";")
    point = "," if separator == ";" else "."
    writer = csv.writer(codecs.getwriter("utf-8")(file), delimiter=separator)
    writer.writerow(table.headings)
    writer.writerows([_csv_cell(cell, point) for cell in row] for row in table.rows)


def _csv_cell(cell: Cell, point: str) -> str:
    if isinstance(cell, float):
        return str(cell).replace(".", point)
    if not isinstance(cell, str):
        return str(cell)
    return "'" + cell if _NUMERIC.fullmatch(cell) else _FORMULA.sub("'", cell)


def write_xlsx(file: BinaryIO, sheets: Iterable[Table | Callable[[Any], object]]) -> None:
    """Each in order: a table, or a function that adds its own sheet to XlsxWriter's workbook."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    packed = io.BytesIO()
    # XlsxWriter's own scratch files hold names, so they go where they are sure to be removed.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch}
        try:
            with xlsxwriter.Workbook(packed, options) as book:
                for sheet in sheets:
                    if isinstance(sheet, Table):
                        _fill_sheet(book, sheet)
                    else:
                        sheet(book)
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError that it wraps
    file.write(packed.getbuffer())


def _fill_sheet(book: Any, table: Table) -> None:
    sheet = book.add_worksheet(table.title)
    text = book.add_format({"num_format": "@", "align": "left"})
    long_text = book.add_format({"num_format": "@", "align": "left", "text_wrap": True})
    number = book.add_format({"align": "center"})
    moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm", "align": "left"})
    styles = {str: text, datetime.datetime: moment}
    sheet.write_row(0, 0, table.headings, book.add_format(_HEADING))
    widths = [len(heading) + 3 for heading in table.headings]  # with room for the filter's arrow
    line = 0
    for line, row in enumerate(table.rows, 1):
        long = [cell for cell in row if isinstance(cell, str) and len(cell) > _WIDEST]
        if long:  # LibreOffice would let them run into the row above
            sheet.set_row(line, _LINE * max(len(textwrap.wrap(cell, _WIDEST)) for cell in long))
        for column, cell in enumerate(row):
            if length := len(str(cell)):
                style = long_text if length > _WIDEST else styles.get(type(cell), number)
                put(sheet, line, column, cell, style)
                widths[column] = max(widths[column], length)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width, _WIDEST) + 1)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, line, len(widths) - 1)
    sheet.repeat_rows(0)
    set_up_printing(sheet, table.covers)


def put(sheet: Any, line: int, column: int, cell: Cell, style: Any) -> None:
    """Text is never taken for a formula, a link or a number."""
    if isinstance(cell, datetime.datetime):
        sheet.write_datetime(line, column, cell, style)
    elif not isinstance(cell, str):
        sheet.write_number(line, column, cell, style)
    elif cell:
        # XlsxWriter would copy "<r>…</r>" into the file as markup.
        sheet.write_string(line, column, f"{cell} " if cell[-4:] == "</r>" else cell, style)
    else:
        sheet.write_blank(line, column, None, style)


def set_up_printing(sheet: Any, covers: str) -> None:
    """As wide as an A4 page on its side, with the sheet's name and what it covers at the top."""
    sheet.set_paper(9)
    sheet.set_landscape()
    sheet.set_margins(left=0.4, right=0.4)
    sheet.fit_to_pages(1, 0)
    # In a header "&" begins a code, and the whole may have 255 characters.
    sheet.set_header("&L&A · " + covers[:100].replace("&[", "& [").replace("&", "&&"))
    sheet.set_footer("&LRecreo&R&P / &N")
