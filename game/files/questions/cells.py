"""Cuts text into cells, and keeps the quotation marks that belong to a question.

The `csv` module would take them off `"Hola" means?`, which spreadsheets copy just as it is.
"""

import re

from game.files.tables.sheets import Limits, Records, Sheet

SEPARATORS = "\t;|,"

_QUOTED = re.compile(r'(?<![^\t;|,\n])"(?:[^"\t]|"")*+"(?![^\t;|,\n])')
# A comma or a semicolon with a space after it is part of a sentence, and "7 : 2 = 3,5" is a sum.
_BETWEEN = {
    "\t": re.compile(r"\S *\t"),
    ";": re.compile(r";(?! |$)|^[^=]*;$"),
    "|": re.compile(r"^\||^[^=]*\S\|\S"),
    ",": re.compile(r",(?![ \d])|\D,\d|^(?!.*(=|[-–:?] )).*,\d"),
}


def find_separator(text: str) -> tuple[str, str]:
    """The text without a first line such as "sep=;", and its separator, or "" if it is no table."""
    if declared := re.match(r'"?sep=([^"\n])"?[;,\t ]*(?=\n)', text, re.I):
        return text[declared.end() :], declared[1]
    if re.fullmatch(r"([^,;\t\n]+[,\t][^,;\t\n]+;){2,}+[^;\n]*+\s*", text):
        text = text.replace(";", "\n")  # Quizlet can put every card on one line
    start = _QUOTED.sub("x", text[:200_000])
    lines = [line[:2_000].strip(" ") for line in start.split("\n") if line.strip()][:500]
    counts = {sign: sum(map(bool, map(found.search, lines))) for sign, found in _BETWEEN.items()}
    best = next(sign for sign in SEPARATORS if counts[sign] >= 0.6 * max(counts.values()))
    return text, best if 2 * counts[best] >= len(lines) > 0 else ""


def split(text: str, sign: str, file: str) -> Sheet:
    return Sheet("", Limits(file).rows(_records(text, sign)), sign)


def _records(text: str, sign: str) -> Records:
    sign = re.escape(sign)
    cell = re.compile(rf'(?: *+"((?:[^"]|"")*+)" *|([^{sign}\n]*))({sign}|\n|\Z)')
    line, breaks, cells = 1, 0, []
    for found in cell.finditer(text):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        breaks += found[0].count("\n")
        if found[3] in ("\n", ""):
            yield line, cells
            line, cells = breaks + 1, []
