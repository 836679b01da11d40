"""Excel and LibreOffice files. Rows are read one by one, so that `Limits` can stop a vast sheet."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import parse

from game.files.tables.sheets import MAX_COLUMNS, MAX_UNPACKED, Limits, Records

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)

# openpyxl warns of each feature of Excel that it skips, and we need none of them.
warnings.filterwarnings("ignore", module="openpyxl")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def read(data: bytes, limits: Limits) -> Iterator[tuple[str, Records]]:
    """The name and the records of each visible sheet."""
    if data.startswith(_XLS):
        return _xls(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise limits.too_large()
    return _ods(archive, limits) if "content.xml" in archive.namelist() else _xlsx(data)


def _xlsx(data: bytes) -> Iterator[tuple[str, Records]]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    # These are the steps of load_workbook, which gives up on the styles that some systems write.
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    with suppress(TypeError, ValueError, IndexError):  # then dates stay numbers
        apply_stylesheet(reader.archive, reader.wb)
    reader.read_worksheets()
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the declared size may be wrong
            yield sheet.title, enumerate((list(map(_shown, row)) for row in sheet.rows), 1)


def _shown(cell: Any) -> str:
    """A spreadsheet keeps 25% as 0.25, and may keep 1/4 so too."""
    if type(cell.value) in (int, float):
        with suppress(IndexError, ValueError, OverflowError):  # no styles, or no finite number
            if cell.number_format.endswith("%"):
                return f"{100 * cell.value:.10g}%"
            if "?/" in cell.number_format:
                whole, part = divmod(Fraction(abs(cell.value)).limit_denominator(1000), 1)
                mixed = " ".join(str(each) for each in (whole, part) if each) or "0"
                return f"-{mixed}" if cell.value < 0 else mixed
    return _text(cell.value)


def _xls(data: bytes) -> Iterator[tuple[str, Records]]:
    import xlrd

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return _text(xlrd.xldate_as_datetime(float(cell.value), book.datemode))
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else _text(cell.value)

    _check_small_streams(data)
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, on_demand=True
    )
    for sheet in book:
        if not sheet.visibility:
            yield sheet.name, enumerate((list(map(text, row)) for row in sheet.get_rows()), 1)


def _check_small_streams(data: bytes) -> None:
    """If damage makes a loop of a small stream's sectors, xlrd follows it until memory runs out."""
    from xlrd.compdoc import CompDoc

    document = CompDoc(data, logfile=io.StringIO())
    smallest_large = int.from_bytes(data[56:60], "little")
    for entry in document.dirlist:
        if entry.name.lower() in ("workbook", "book") and entry.tot_size < smallest_large:
            sector, seen = entry.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("the sectors form a loop")
                seen.add(sector)
                sector = document.SSAT[sector]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # a spreadsheet keeps year 1 as 1.0
        return str(int(value))
    if isinstance(value, float):  # and shows 15 digits, so that 0.1 + 0.2 is 0.3
        return f"{value:.15g}"
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def _ods(archive: zipfile.ZipFile, limits: Limits) -> Iterator[tuple[str, Records]]:
    root = parse(archive.open("content.xml"))
    tables = root.findall(f".//{_OFFICE}spreadsheet/{_TABLE}table")
    if not tables:
        raise ValueError("not a spreadsheet")
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iterfind(f".//{_STYLE}table-properties[@{_TABLE}display='false']/..")
    }
    for table in tables:
        if table.get(f"{_TABLE}style-name") not in hidden:
            yield table.get(f"{_TABLE}name", ""), _ods_records(table, limits)


def _ods_records(table: Element, limits: Limits) -> Records:
    """LibreOffice pads a sheet to its very end with repeated empty cells and rows."""
    line = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        column = 0
        for cell in row:
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            shown = " ".join(map(_ods_text, cell.iterfind(f"{_TEXT}p"))).strip()
            if text := cell.get(f"{_OFFICE}date-value", shown):
                if column + repeats > MAX_COLUMNS:
                    raise limits.too_wide()
                cells += [""] * (column - len(cells)) + [text] * repeats
            column += repeats
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if cells:
            yield from ((line + n, cells) for n in range(repeats))
        line += repeats


def _ods_text(element: Element) -> str:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    return (element.text or "") + "".join(_ods_text(part) + (part.tail or "") for part in element)
