"""The Classic game's word list: on each line, a word of 4 letters, one of 5 and one of 6."""

import re
import unicodedata
from operator import eq

from game.files.tables import accents
from game.files.tables.sheets import Row, Sheet, excerpt
from game.i18n import _, plural
from game.letters import fold, is_word, mend_double_l
from game.refusal import Refusal

Words = tuple[str, str, str]

LENGTHS = (4, 5, 6)
MAX_LINES = 100

# What titles and headers are made of, once folded.
_LABEL = re.compile(
    r"\W*(\d.*|words?|letters?|lists?|(palabra|letra|lista)s?|paraul(a|es)|lletr(a|es)|llista"
    r"|four|five|six|cuatro|catro|quatre|cinco?|seis|sis|de|of|con|amb|with|id|no|nº|total"
    r"|short|medium|long|c[ou]rta|mediana|media|mitjana|l?larga|longa"
    r"|english|ingles|castellano|español|gall?ego|catalan?"
    r"|(col|columna?|word|palabra|paraula|letters|letras|lletres|len)_?\d.*|)\W*"
)


def matches(sheets: list[Sheet], headed: bool) -> bool:
    """Whether a list is of this kind, mistakes and all, by its header, its lengths or its shape.

    A table that is `headed`, as with "Word" and "Meaning", is of this kind only by its lengths.
    """
    tops = (" ".join(row.cells) for sheet in sheets for row in sheet.rows[:5])
    if any(re.findall(r"\d+", text) == ["4", "5", "6"] for text in tops):
        return True
    rows = [row for sheet in sheets for row in _word_columns(sheet.rows[: 2 * MAX_LINES])]
    lines = [_words_in(row) for row in _without_titles(rows)]
    fitting = [_fitting(words) for words in lines if len(words) == 3]
    typed = all(sheet.separator == ", " for sheet in sheets)  # "cat, house, garden"
    in_cells = not typed and any(len(row.cells) >= 3 for row in rows)
    lone_words = sum(len(_words_in(row)) == 1 for row in rows)
    if in_cells:
        lines = [words for words in lines if len(words) > 1]  # the rest may be titles
    elif lone_words > 2 * len(fitting):
        return False
    if headed or 2 * fitting.count(3) >= len(lines):
        return 2 * fitting.count(3) >= len(lines) > 0
    if 3 not in fitting and (typed or (len(lines) == 1 and fitting != [2])):
        return len(fitting) == 1 and in_cells and sheets[0].separator in ("\t", "")
    widths = (2, 3, 4) if 3 in fitting and not typed else (3,)
    shaped = sum(len(words) in widths and not any(map(_explains, words)) for words in lines)
    return 2 * shaped > len(lines)


def _fitting(words: list[str]) -> int:
    """How many have their column's length. A word too many or too few shifts the others."""
    sizes = [len(fold(word)) for word in words]
    return max(sum(map(eq, sizes, LENGTHS)), sum(map(eq, sizes[::-1], LENGTHS[::-1])))


def _explains(word: str) -> bool:
    """As in "moss: small plant", "moss - plant" and "wander (-ed, -ing)"."""
    return bool(re.search(r"[:/(]|^[^\w]+$|^\d+[.)]$|^\w\)$", word))


def read(sheets: list[Sheet], name: str) -> list[Words]:
    """The lines in lower case, or a Refusal that names the file, the line and the cause."""
    if sum(len(sheet.rows) for sheet in sheets) > 10 * MAX_LINES:  # too many to be titles
        raise Refusal(_("{file} has more than {n} lines of words.", file=name, n=MAX_LINES))
    lines: list[Words] = []
    for sheet in sheets:
        place = f"{name} ({sheet.name})" if len(sheets) > 1 else name
        for row in _without_titles(_word_columns(sheet.rows)):
            words = _words_in(row)
            for word in words:
                accents.check(word, name)
            fault = _fault(words)
            if len(lines) == MAX_LINES:
                fault = _("A list holds {n} lines of words at most.", n=MAX_LINES)
            if fault:
                raise Refusal(
                    _("{file}, line {line}: {cause}", file=place, line=row.line, cause=fault)
                )
            four, five, six = (unicodedata.normalize("NFC", word.lower()) for word in words)
            lines.append((four, five, six))
    if not lines:
        raise Refusal(
            _("{file} has no words. Each line needs three, of 4, 5 and 6 letters.", file=name)
        )
    return lines


def _words_in(row: Row) -> list[str]:
    text = mend_double_l(" ".join(row.cells)[:1000])
    words = re.findall(r"[^ ,;|\"“”]+", text)
    numbered = words and re.fullmatch(r"\d+[.)-]*|[-•*]", words[0])
    return words[1:] if numbered else words


def _fault(words: list[str]) -> str | None:
    if len(words) != len(LENGTHS):
        return plural(
            "“{text}” is {n} word, and a line needs three.",
            "“{text}” is {n} words, and a line needs three.",
            len(words),
            text=excerpt(" ".join(words)),
        )
    for word, length in zip(words, LENGTHS, strict=True):
        shown, letters = excerpt(word), fold(word)
        if not is_word(letters) or "·" in word.lower().replace("l·l", ""):
            return _("“{word}” has a character that is not on the game's keyboard.", word=shown)
        if len(letters) != length:
            return plural(
                "“{word}” has {n} letter, and that column needs {length}.",
                "“{word}” has {n} letters, and that column needs {length}.",
                len(letters),
                word=shown,
                length=length,
            )
    return None


def _word_columns(rows: list[Row]) -> list[Row]:
    """Put a spreadsheet's three columns of words in order, and leave out its other columns."""
    sample = [row for row in rows[: MAX_LINES + 20] if len(row.cells) >= 3 and not _is_header(row)]
    found: dict[int, list[int]] = {length: [] for length in LENGTHS}
    for column in range(max((len(row.cells) for row in sample), default=0)):
        cells = [fold(row.cell(column)[:20]) for row in sample if row.cell(column)]
        for length, columns in found.items():
            if sum(len(cell) == length and is_word(cell) for cell in cells) * 2 > len(cells):
                columns.append(column)
    if len(sample) < 2 or any(len(columns) != 1 for columns in found.values()):
        return rows
    return [
        Row(row.line, tuple(row.cell(columns[0]) for columns in found.values()))
        if len(row.cells) >= 3 and _fault(_words_in(row)) and not row.cells[0].startswith("#")
        else row
        for row in rows
    ]


def _without_titles(rows: list[Row]) -> list[Row]:
    """From the first line meant as words to the last, less comments and repeated headers."""
    rows = [
        row for row in rows if not row.cells[0].startswith(("#", "```")) and not _is_header(row)
    ]
    model = next((_words_in(row) for row in rows if not _fault(_words_in(row))), None)
    meant = [n for n, row in enumerate(rows) if _is_line_of_words(row, model)]
    return rows[meant[0] : meant[-1] + 1] if meant else []


def _is_header(row: Row) -> bool:
    words = _words_in(row)
    return all(_LABEL.fullmatch(fold(word)) for word in words) and bool(_fault(words))


def _is_line_of_words(row: Row, model: list[str] | None) -> bool:
    """Tell a line with a mistake from a title. In doubt it is words, so that it is reported."""
    words = [fold(word) for word in _words_in(row)]
    fitting = _fitting(words)
    labelled = any(_LABEL.fullmatch(word) for word in words)
    filled = sum(map(bool, row.cells))
    in_columns = filled >= 3 or filled == len(words) == 2
    like_the_rest = in_columns or model is None or _capitals(_words_in(row)) == _capitals(model)
    if not _fault(words):
        return True
    if fitting >= 2:
        return like_the_rest or fitting == 3 or (len(words) <= 4 and not labelled)
    if labelled:
        return False
    if len(words) >= 3 and (in_columns or (like_the_rest and len(words) == 3)):
        return any(len(word) > 2 for word in words)
    return like_the_rest and all(3 <= len(word) <= 7 for word in words)


def _capitals(words: list[str]) -> tuple[bool, bool]:
    text = " ".join(words)
    return text.islower(), text.isupper()
