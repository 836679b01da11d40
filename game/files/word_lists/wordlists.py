"""Finds and reads the lists of answers for the word game: ours, or a teacher's own."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game import languages, resources
from game.files.tables import delimited, reading
from game.files.tables.sheets import Row, Sheet, TooManyColumns, TooManyRows, tidy
from game.files.word_lists import plain_lists, three_columns, word_tables
from game.i18n import _
from game.letters import fold
from game.refusal import Refusal

Line = tuple[str, ...]  # three words, or one in a plain list
Tell = Callable[[str], object]  # takes a note of what was left out

_FOREIGN_LETTERS = "ËÖÕÌÛîêš"  # none of our languages has them, but a wrong encoding gives them
_ENDINGS = re.compile(r"(\.(txt|csv|tsv|xlsx|xls|ods))*$")


class ListInUse(NamedTuple):
    lines: Sequence[Line]
    own: bool  # a teacher's
    problem: str = ""  # why a teacher's list was refused

    @property
    def words(self) -> list[str]:
        return [word for line in self.lines for word in line]

    @property
    def plain(self) -> bool:
        return len(self.lines[0]) == 1


class Choices(NamedTuple):
    """What the teacher has said about a file."""

    language: str = ""  # picks the column of a table in several languages
    encoding: str = ""
    column: int | None = None  # from 0, or word_tables.ALL
    spellings: bool = False  # see `plain_lists.read`


NO_CHOICES = Choices()


def read(
    path: Path, tell: Tell = lambda _note: None, choices: Choices = NO_CHOICES
) -> Sequence[Line]:
    """A list of either kind in lower case, or a Refusal that names the file and the cause."""
    return from_sheets(open_sheets(path, choices.encoding), path.name, tell, choices)


def open_sheets(path: Path, encoding: str = "") -> list[Sheet]:
    try:
        content = reading.text_or_sheets(path, encoding, _FOREIGN_LETTERS)
        sheets = [_split(content, path.name)] if isinstance(content, str) else content
    except TooManyRows:
        raise plain_lists.too_long(path.name) from None
    return [sheet for sheet in sheets if sheet.rows]


def _split(text: str, name: str) -> Sheet:
    if re.fullmatch(r"\s*([^\W\d]+ +(/ )?[^\W\d]+ *(\n\s*|$)){3,}", text[:20_000]):
        text = re.sub(r"(?<=\w) +(/ )?(?=\w)", "\t", text)  # a pair on every line is a table
    try:
        return delimited.parse(text, name)
    except TooManyColumns:  # hundreds of words on one line are no table, but make a good list
        return _whole_lines(text, name)


def _whole_lines(text: str, name: str) -> Sheet:
    if len(text) > plain_lists.MAX_CHARACTERS:
        raise plain_lists.too_long(name)
    lines = enumerate(map(tidy, text.replace("\t", ",").splitlines()), 1)
    return Sheet("", [Row(number, (line,)) for number, line in lines if line], ", ")


def from_sheets(sheets: list[Sheet], name: str, tell: Tell, choices: Choices) -> Sequence[Line]:
    headed = any(map(word_tables.is_headed, sheets))
    if choices.column is None and three_columns.matches(sheets, headed):
        return three_columns.read(sheets, name)
    kept = [word_tables.keep_words(s, name, tell, choices.language, choices.column) for s in sheets]
    return [(word,) for word in plain_lists.read(kept, name, tell, spellings=choices.spellings)]


def parse(text: str, name: str) -> Sequence[Line]:
    return from_sheets([_split(text, name)], name, lambda _note: None, NO_CHOICES)


def parse_typed(
    text: str, name: str, tell: Tell, language: str = "", *, spellings: bool = False
) -> Sequence[Line]:
    """Always a plain list, even if its words happen to fit the three columns."""
    sheet = _whole_lines(text, name)
    if "\t" in text and len(sheet.rows) > 1:  # pasted from a spreadsheet
        try:
            sheet = word_tables.keep_words(_split(text, name), name, tell, language, None)
        except word_tables.WhichColumn:
            raise Refusal(_("These words are in several columns. Paste just one.")) from None
    return [(word,) for word in plain_lists.read([sheet], name, tell, spellings=spellings)]


def as_text(lines: Iterable[Line]) -> str:
    """How a list is stored, and carried to other PCs."""
    return "".join("\t".join(line) + "\n" for line in lines)


def from_text(text: str, name: str) -> Sequence[Line]:
    """What `as_text` wrote has no heading, even if its first word is "words"."""
    lines = [tuple(line.split("\t")) for line in text.lower().splitlines()]
    sizes = {tuple(len(fold(word)) for word in line) for line in lines}
    regular = sizes == {three_columns.LENGTHS} or {*map(len, lines)} == {1}
    playable = all(plain_lists.is_playable(word) for line in lines for word in line)
    if regular and playable and len(lines) <= plain_lists.MAX_WORDS:
        return lines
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
            return ListInUse(read(path, choices=Choices(language)), own=True)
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
    return from_text(path.read_text(encoding="utf-8"), path.name)
