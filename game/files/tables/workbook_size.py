"""Measures a workbook before it is opened.

Calamine lays each sheet out as a full grid, and when that does not fit in memory it ends the
whole program. One stray cell in a far corner of a tiny file is enough, so we look first.
A damaged file may raise anything here.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

ZIP = b"PK\x03\x04"
XLS = b"\xd0\xcf\x11\xe0"

MAX_UNPACKED = 50 * 2**20
MAX_CELLS = 2_000_000  # from A1 to each sheet's furthest cell, added up
MAX_SHEETS = 500
MAX_TEXT = 200_000_000  # characters, were every cell a copy of the longest


class TooLarge(Exception):
    pass


def check(data: bytes) -> None:
    size = _Size()
    if data.startswith(XLS):
        _measure_xls(_xls_stream(data), size)
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        _at_most(sum(part.file_size for part in parts), MAX_UNPACKED)
        if not {"xl/workbook.xml", "content.xml"} & {part.filename.lower() for part in parts}:
            raise ValueError("neither .xlsx nor .ods")
        for part in parts:
            if part.filename.lower().endswith(".xml"):
                _XmlPart(size).measure(archive.read(part))


def _at_most(amount: int, limit: int) -> None:
    if not 0 <= amount <= limit:
        raise TooLarge


class _Size:
    def __init__(self) -> None:
        self.sheets = self.earlier_cells = self.height = self.width = 0
        self.filled = self.longest = 0

    def new_sheet(self) -> None:
        self.sheets += 1
        self.earlier_cells += self.height * self.width
        self.height = self.width = 0
        _at_most(self.sheets, MAX_SHEETS)

    def fill(self, row: int, column: int, copies: int = 1) -> None:
        self.height, self.width = max(self.height, row), max(self.width, column)
        self.filled += copies
        _at_most(self.earlier_cells + self.height * self.width, MAX_CELLS)
        _at_most(self.filled * self.longest, MAX_TEXT)

    def text(self, length: int) -> None:
        self.longest = max(self.longest, length)
        _at_most(max(1, self.filled) * self.longest, MAX_TEXT)


class _XmlPart:
    """Follows the rows and cells of one part of an .xlsx or .ods file."""

    def __init__(self, size: _Size) -> None:
        self.size = size
        self.row = self.column = 0
        self.rows_repeated = 1
        self.length: int | None = None  # of the cell's text, once inside a cell

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = lambda text: self._lengthen(len(text))
        parser.Parse(xml, True)

    def _element(self, tag: str, values: dict[str, str]) -> None:
        match tag if tag.startswith(("table:", "text:")) else tag.rpartition(":")[2]:
            case "c":
                self.length = 0
                self.column += 1
                if place := re.fullmatch(r"([A-Za-z]{1,6})(\d+)", values.get("r", "")):
                    self.column, self.row = _column_number(place[1]), int(place[2])
            case "v" | "is":
                self.size.fill(self.row, self.column)
            case "row":
                self.row, self.column = int(values.get("r", self.row + 1)), 0
            case "si":
                self.length = 0
            case "sst":
                _at_most(int(values.get("uniqueCount", 0)), MAX_CELLS)
            case "sheetData" | "table:table":
                self.size.new_sheet()
                self.row = 0
            case "table:table-row":
                self.rows_repeated = _count(values, "table:number-rows-repeated")
                self.row, self.column = self.row + self.rows_repeated, 0
            case "table:table-cell" | "table:covered-table-cell":
                repeated = _count(values, "table:number-columns-repeated")
                self.column += repeated
                self.length = len(values.get("office:string-value", ""))
                if any(key.startswith(("office:", "table:formula")) for key in values):
                    self.size.text(self.length)
                    self.size.fill(self.row, self.column, repeated * self.rows_repeated)
            case "text:s":
                self._lengthen(_count(values, "text:c"))

    def _lengthen(self, characters: int) -> None:
        if self.length is not None:
            self.length += characters
            self.size.text(self.length)


def _count(values: dict[str, str], key: str) -> int:
    return abs(int(values.get(key, 1)))


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


# The records of an .xls file that matter here. Those of a cell begin with its row and column.
_BEGIN, _SHEET, _DIMENSIONS, _STRINGS, _RUN_OF_NUMBERS = 0x809, 0x85, 0x200, 0xFC, 0xBD
_CELLS = {0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _RUN_OF_NUMBERS}
_LAST_SECTOR = 0xFFFFFFFA  # higher numbers end a chain


def _measure_xls(stream: bytes, size: _Size) -> None:
    starts, promised = set(), set()
    at = 0
    while at + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, at)
        body = stream[at + 4 : at + 4 + length]
        if kind == _BEGIN:
            starts.add(at)
        elif kind == _SHEET:
            promised.add(_number(body, 0))
        elif kind == _STRINGS:
            _at_most(_number(body, 4), MAX_CELLS)
        elif kind == _DIMENSIONS:
            size.new_sheet()
            top, bottom, left, right = struct.unpack_from("<IIHH" if length > 10 else "<4H", body)
            if top > bottom or left > right:
                raise ValueError("a sheet ends before it starts")
            _at_most(bottom * right, 65_536 * 256)  # room is set aside for these, but not used
        elif kind in _CELLS:
            row, column = struct.unpack_from("<HH", body)
            size.fill(row + 1, column + (length // 6 if kind == _RUN_OF_NUMBERS else 1))
        at += 4 + length
    if not promised <= starts:
        raise ValueError("a sheet lies where we did not measure")


def _xls_stream(data: bytes) -> bytes:
    """The workbook inside an .xls file, which is a small disk with chains of sectors."""
    step = {9: 512, 12: 4096}[data[30]]
    for count in (40, 44, 64, 72):  # the header's counts of sectors
        if _number(data, count) > len(data) // step:
            raise ValueError("more sectors than the file has")
    disk = data[step:]

    def sector(n: int) -> tuple[int, ...]:
        return _numbers(disk[n * step : (n + 1) * step])

    index, more = list(_numbers(data[76:512])), _number(data, 68)
    for _ in range(_number(data, 72)):
        *listed, more = sector(more)
        index += listed
    used = [n for n in index if n <= _LAST_SECTOR]
    if more <= _LAST_SECTOR or max(used) * step >= len(disk) or len(used) * step > len(disk):
        raise ValueError("the index of sectors runs off the file")
    links = tuple(link for n in used for link in sector(n))
    entries = b"".join(_chain(disk, step, links, _number(data, 48)))
    small_disk = b"".join(_chain(disk, step, links, _number(entries, 116)))
    small_links = _numbers(b"".join(_chain(disk, step, links, _number(data, 60))))
    for at in range(0, len(entries), 128):
        name = entries[at : at + 64].decode("utf-16-le", "replace").partition("\0")[0]
        start, length = _number(entries, at + 116), _number(entries, at + 120)
        if name.lower() in ("workbook", "book") and max(length, _number(entries, 120)) < len(data):
            where = (small_disk, 64, small_links) if length < 4096 else (disk, step, links)
            return b"".join(_chain(*where, start))[:length]
    raise ValueError("no workbook inside")


def _chain(disk: bytes, step: int, links: tuple[int, ...], n: int) -> Iterator[bytes]:
    seen = set()
    while n <= _LAST_SECTOR:
        if n in seen or n * step >= len(disk):
            raise ValueError("a chain of sectors loops or runs off the file")
        seen.add(n)
        yield disk[n * step : (n + 1) * step]
        n = links[n]


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def _number(data: bytes, at: int) -> int:
    return _numbers(data[at : at + 4])[0]
