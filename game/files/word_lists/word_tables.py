"""Finds the words in a table: the column that a heading names, or the only one that has any.

Where several columns could be the words, as in a list with translations, the teacher is asked.
"""

import re
from collections.abc import Callable

from game import languages
from game.files.tables.sheets import Row, Sheet, column_label, excerpt
from game.files.word_lists import plain_lists
from game.i18n import _
from game.letters import fold
from game.refusal import Refusal

ALL = -1  # in place of a column: every one holds words

_WORDS = (
    r"((spelling|key|target|head|root|new|vocab\w*) ?)?words?|spellings?|vocab(ulary|ulario?)?"
    r"|(palabra|termino)s?|paraul(a|es)|terms?|(word|spelling) list"
)
_LANGUAGES = {each.code: "|".join([each.code, *each.headings.split()]) for each in languages.ALL}
_NOT_WORDS = (
    r"meaning|definition|sentence|example|translation|notes?|type|picture|level|week|group|clue"
    r"|hint|part of speech|difficulty|significa(do|t)|definicion?|frase|oracion?|ejemplo|exempl[eo]"
    r"|traduc?cion?|notas?|tip(o|us)|categor(y|ia)|tema|topic|nivell?|semana|setmana|grupo?|pista"
)
_WEEK = r"(week|list|set|group|unit|year|level|semana|setmana|l?lista|grupo?|tema|unidade?) ?\d.*"


class WhichColumn(Refusal):
    """Several columns could be the words."""


def is_headed(sheet: Sheet) -> bool:
    return _header(sheet) is not None


def columns_of(sheets: list[Sheet]) -> dict[int, list[str]]:
    """The first few cells of each column that has words, for the teacher to choose from."""
    found: dict[int, list[str]] = {}
    for rows in map(_table_rows, sheets):
        for n in _playable_columns(rows):
            found.setdefault(n, [excerpt(row.cell(n)) for row in rows if row.cell(n)][:4])
    return found


def keep_words(
    sheet: Sheet, name: str, tell: Callable[[str], object], language: str, column: int | None
) -> Sheet:
    """The sheet without its header and its other columns, which `tell` hears of."""
    header = _header(sheet)
    above = [row for row in sheet.rows if header and row.line <= header.line]
    body = sheet._replace(rows=sheet.rows[len(above) :])
    rows = body.rows if header else _table_rows(sheet)
    every = list(range(max((len(row.cells) for row in rows), default=0)))
    if column is not None:
        kept = every if column == ALL else [column]
    elif header:
        kept = _headed_columns(header, rows, name, language)
    elif len(playable := _playable_columns(rows)) > 1 and not _is_numbered(rows, playable):
        raise _which_column(name, playable, rows[0])
    else:
        kept = playable if len(playable) == 1 else every
    if above:
        titles = ", ".join(f"“{excerpt(', '.join(row.filled))}”" for row in above)
        tell(_(plain_lists.Omission.NOT_A_WORD.value, words=titles))
    dropped = [n for n in every if n not in kept and _has_text(rows, n)]
    if dropped:
        labels = ", ".join(column_label(n, (header or rows[0]).cell(n)) for n in dropped[:10])
        tell(_("Columns left out: {columns}", columns=labels))
    elif column in (None, ALL):
        return body
    # With no header, a line of one cell may be a title or a word, and the plain reader decides.
    narrow = (
        Row(row.line, tuple(map(row.cell, kept))) if header or len(row.cells) > 1 else row
        for row in body.rows
    )
    return body._replace(rows=[row for row in narrow if row.filled])


def _header(sheet: Sheet) -> Row | None:
    """A row of several cells, above others, that names its columns."""
    known = "|".join((_WORDS, _NOT_WORDS, _WEEK, *_LANGUAGES.values()))
    for row in sheet.rows[:-1][:5]:
        named = _called(row, known)
        # "word, work, week" and "Spellings, term 1" are not headers.
        typed = sheet.separator == ", " and len(named) < len(row.filled)
        is_a_pair = len(named) > 1 or _called(row, _WORDS)
        has_columns = sum(len(each.cells) > 1 for each in sheet.rows[:50]) > 1
        if len(row.filled) > 1 and is_a_pair and has_columns and not typed:
            return None if _called(row, r"(word|palabra|paraula) ?\d|\d+ le?tt?[er].*") else row
    return None


def _called(header: Row, pattern: str) -> list[int]:
    titles = (re.sub(r"\(.*\)|[_:*]", " ", fold(cell[:40])).strip() for cell in header.cells)
    return [n for n, title in enumerate(titles) if re.fullmatch(pattern, title)]


def _headed_columns(header: Row, rows: list[Row], name: str, language: str) -> list[int]:
    playable = _playable_columns(rows)
    words, weeks = _called(header, _WORDS), _called(header, _WEEK)
    in_language = _called(header, _LANGUAGES[language]) if language in _LANGUAGES else []
    if len({fold(header.cell(n)) for n in words + in_language}) > 1:
        raise _which_column(name, sorted(words + in_language), header)
    others = _called(header, _NOT_WORDS)
    unknown = [n for n in playable if n not in others]
    if not (words or in_language or weeks) and len(unknown) > 1:
        raise _which_column(name, unknown, header)
    return words or in_language or weeks or unknown


def _table_rows(sheet: Sheet) -> list[Row]:
    """The rows with several cells, unless they are words that were typed with commas between."""
    rows = [row for row in sheet.rows if len(row.filled) > 1]
    is_typed = sheet.separator == ", " and (len(rows) < 3 or {len(r.cells) for r in rows} != {2})
    return [] if is_typed or len(rows) < 2 or 2 * len(rows) < len(sheet.rows) else rows


def _playable_columns(rows: list[Row]) -> list[int]:
    """Those in which a fair share of the cells are words for the game."""
    sample = rows[:100]
    found = []
    for n in range(max((len(row.cells) for row in sample), default=0)):
        cells = [row.cell(n) for row in sample if row.cell(n)]
        if cells and 3 * sum(bool(plain_lists.first_word(cell)) for cell in cells) >= len(cells):
            found.append(n)
    return found


def _is_numbered(rows: list[Row], columns: list[int]) -> bool:
    """Whether every word has its own number or bullet, as in a list set in two columns."""
    return all(
        plain_lists.is_numbered(row.cell(n)) or (n and row.cell(n - 1).rstrip(".)").isdigit())
        for row in rows
        for n in columns
        if row.cell(n)
    )


def _has_text(rows: list[Row], column: int) -> bool:
    return any(re.search(r"[^\W\d]{2}", row.cell(column)) for row in rows)


def _which_column(name: str, columns: list[int], first: Row) -> Refusal:
    return WhichColumn(
        _(
            "{file} has words in columns {columns}. Keep just the one that you want, "
            "or choose it: at the desk, or with --column {n} or --column all.",
            file=name,
            columns=", ".join(column_label(n, first.cell(n)) for n in columns[:4]),
            n=columns[0] + 1,
        )
    )
