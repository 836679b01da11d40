"""Text whose cells are separated by tabs, semicolons, bars or commas."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice

from game.files.tables.sheets import Limits, Records, Sheet

# Names hold commas, so a comma separates only when nothing before it in this list does.
_SEPARATORS = "\t;|,"


def parse(text: str, file: str) -> Sheet:
    """`file` is what refusals call the text."""
    declared = re.match(r'"?sep=([^"\r\n])"?[;,\t ]*\r?(?=\n)', text, re.IGNORECASE)
    separator = declared[1] if declared else _separator(text)
    text = text[declared.end() :] if declared else text
    try:
        rows = Limits(file).rows(_records(text, separator[0]))
    except csv.Error:  # a stray quote must not swallow the lines after it
        lines = enumerate(io.StringIO(text), 1)
        rows = Limits(file).rows((n, _split(line, separator[0])) for n, line in lines)
    return split_packed(Sheet("", rows, separator), file)


def split_packed(sheet: Sheet, file: str) -> Sheet:
    """Split the lines that Excel, expecting another separator, left whole in its first column."""
    if any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    separator = _separator("\n".join(row.cells[0] for row in sheet.rows))
    packed = sum(separator in row.cells[0] for row in sheet.rows)
    if separator == ", " or packed * 2 <= len(sheet.rows):
        return sheet
    records = ((row.line, _split(row.cells[0], separator)) for row in sheet.rows)
    return Sheet(sheet.name, Limits(file).rows(records), separator)


def _separator(text: str) -> str:
    start = re.sub(r'"[^"]*"', "x", text[:200_000])
    lines = list(islice(filter(str.strip, start.split("\n")), 500))
    counts = {sign: sum(sign in line for line in lines) for sign in _SEPARATORS}
    best = next(sign for sign in _SEPARATORS if counts[sign] >= 0.6 * max(counts.values()))
    return ", " if best == "," and not re.search(r",\S", start) else best


def _records(text: str, separator: str) -> Records:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _split(line: str, separator: str) -> list[str]:
    if '"' in line and line.count('"') % 2 == 0:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.replace('"', "").split(separator)
