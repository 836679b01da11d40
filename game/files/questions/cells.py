"""Cuts text into cells, and keeps the quotation marks that belong to a question.

The `csv` module would take them off `"Hola" means?`, which spreadsheets copy just as it is.
"""

import re

from game.files.tables.sheets import Limits, Records, Sheet

SEPARATORS = "\t;|,"


def separator(text: str) -> str:
    """The sign that most lines have between their cells, or "" if this is no table."""
    start = re.sub(r'(?<![^\t;|,\n])"[^"\t]*(""[^"\t]*)*"(?![^\t;|,\n])', "x", text[:200_000])
    lines = [line.strip(" ") for line in start.split("\n") if line.strip()][:500]
    # A comma or a semicolon with a space after it is part of a sentence, and 3,5 is a number.
    between = {"\t": r"\S *\t", ";": r";(?! )", "|": r"^\||\S\|\S", ",": r",(?![ \d])|\D,\d"}
    counts = {s: sum(bool(re.search(between[s], line)) for line in lines) for s in SEPARATORS}
    best = next(sign for sign in SEPARATORS if counts[sign] >= 0.6 * max(counts.values()))
    return best if 2 * counts[best] >= len(lines) > 0 else ""


def split(text: str, sign: str, file: str) -> Sheet:
    return Sheet("", Limits(file).rows(_records(text, sign)), sign)


def _records(text: str, sign: str) -> Records:
    sign = re.escape(sign)
    cell = re.compile(rf'(?: *+"((?:[^"\t]|"")*+)" *|([^{sign}\n]*))({sign}|\n|\Z)')
    line, breaks, cells = 1, 0, []
    for found in cell.finditer(text):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        breaks += found[0].count("\n")
        if found[3] in ("\n", ""):
            yield line, cells
            line, cells = breaks + 1, []
