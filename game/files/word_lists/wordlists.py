"""Finds and reads the lists of answers for the word game: ours, or a teacher's own."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game import languages, resources
from game.files.tables import reading, workbooks
from game.files.tables.decoding import decode
from game.files.word_lists import plain_lists, three_columns
from game.letters import fold
from game.refusal import Refusal

Line = tuple[str, ...]  # three words, or one in a plain list
Tell = Callable[[str], object]  # takes a note of what was left out

_ENDINGS = re.compile(r"(\.(txt|csv|tsv|xlsx|xls|ods))*$")


class ListInUse(NamedTuple):
    lines: Sequence[Line]
    own: bool  # a teacher's
    problem: str = ""  # why a teacher's list was passed over

    @property
    def words(self) -> list[str]:
        return [word for line in self.lines for word in line]

    @property
    def plain(self) -> bool:
        return len(self.lines[0]) == 1


def read(path: Path, tell: Tell = lambda _note: None) -> Sequence[Line]:
    """A list of either kind in lower case, or a Refusal that names the file and the cause."""
    try:
        sheets = reading.read(path)
    except reading.TooManyRows:
        raise plain_lists.too_long(path.name) from None
    except Refusal:
        if (text := _text_with_long_lines(path)) is None:
            raise
        return parse_plain(text, path.name, tell)
    return _lines(sheets, path.name, tell)


def parse(text: str, name: str, tell: Tell = lambda _note: None) -> Sequence[Line]:
    return _lines([reading.parse(text, name)], name, tell)


def parse_plain(text: str, name: str, tell: Tell) -> Sequence[Line]:
    """As a plain list, even if its words happen to fit the three columns."""
    if len(text) > plain_lists.MAX_CHARACTERS:
        raise plain_lists.too_long(name)
    lines = enumerate(text.replace("\t", ",").splitlines(), 1)
    rows = (reading.Row(number, (reading.tidy(line),)) for number, line in lines)
    sheet = reading.Sheet("", [row for row in rows if row.cells[0]], ",")
    return [(word,) for word in plain_lists.read([sheet], name, tell)]


def as_text(lines: Iterable[Line]) -> str:
    """How a list is stored, and carried to other PCs."""
    return "".join("\t".join(line) + "\n" for line in lines)


def from_text(text: str, name: str) -> Sequence[Line]:
    """What `as_text` wrote has no heading, even if its first word is "words"."""
    words = text.splitlines()
    if 0 < len(words) <= plain_lists.MAX_WORDS and all(map(plain_lists.is_playable, words)):
        return [(word.lower(),) for word in words]
    return parse(text, name)


def teachers_file(folder: Path, language: str) -> Path | None:
    """The teacher's list for a language. Of several, the one saved last."""
    wanted = fold(languages.BY_CODE[language].word_file)
    try:
        found = [
            path
            for path in sorted(folder.iterdir())
            if _ENDINGS.sub("", fold(path.name)).strip() == wanted and path.is_file()
        ]
        return max(found, key=lambda path: path.stat().st_mtime, default=None)
    except OSError:
        return None


def load(folder: Path, language: str, carried: str | None = None) -> ListInUse:
    """The folder's file comes first, then the text that the school has stored, then ours."""
    name, problem = languages.BY_CODE[language].word_file, ""
    if path := teachers_file(folder, language):
        try:
            return ListInUse(read(path), own=True)
        except Refusal as refusal:
            problem = str(refusal)
    if carried is not None:
        try:
            return ListInUse(from_text(carried, name), True, problem)
        except Refusal as refusal:
            problem = problem or str(refusal)
    return ListInUse(_ours(resources.WORDLISTS / name), False, problem)


@cache
def _ours(path: Path) -> Sequence[Line]:
    """Unlike a teacher's, our own lists cannot change while the program runs."""
    return read(path)


def _lines(sheets: list[reading.Sheet], name: str, tell: Tell) -> Sequence[Line]:
    if three_columns.seems_meant(sheets):
        return three_columns.read(sheets, name)
    # A few good lines among titles and footers are three columns too, unless lone words abound.
    with suppress(Refusal):
        lines = three_columns.read(sheets, name)
        rows = (row for sheet in sheets for row in sheet.rows)
        lone = sum(len(three_columns.words_in(row)) == 1 for row in rows)
        if lone <= 2 * len(lines) or three_columns.has_columns(sheets):
            return lines
    return [(word,) for word in plain_lists.read(sheets, name, tell)]


def _text_with_long_lines(path: Path) -> str | None:
    """Hundreds of words on one line are too many columns for a table, but make a good list."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= reading.MAX_MEGABYTES * 2**20:
            data = path.read_bytes()
            text = "" if workbooks.is_workbook(data) else decode(data) or ""
            widths = (sum(map(line.count, ",;|\t")) for line in text.split("\n", reading.MAX_ROWS))
            if max(widths) >= reading.MAX_COLUMNS and not text.lstrip().startswith(("<", "{", "%")):
                return text
    return None
