"""Word lists as teachers write them: one a line, or separated, numbered or bulleted.

Nothing is dropped in silence. Whatever is not taken as a word is named in a note.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from game.files.tables import reading
from game.i18n import N_, _
from game.letters import fold, is_word, mend_double_l
from game.refusal import Refusal

MAX_WORDS = 5000
SHORTEST, LONGEST = 3, 10
MOST_NAMED = 30  # in one note
MAX_CHARACTERS = 200 * MAX_WORDS  # with their numbers, meanings and examples

_BULLET = r"[-–—•·*+>#○◦●▪▫■□☐☑☒✓✔➢➤→\ue000-\uf8ff]"  # Word's own bullets are private characters
_NUMBER = r"\(?\d{1,4}[ºª°]?(?:[.):]-?|-| |$)|\(?[a-zA-Z]\)|[a-z]\. "
_MARKER = re.compile(rf"(?:{_BULLET}+|o,? (?=\w+$)|\[[ xX]?\]|{_NUMBER}) ?")
_NEXT_NUMBER = re.compile(r"(?<=\w) (?=\d{1,4}[.)] ?[^\W\d])")  # "1. stem 2. stone"
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SEPARATOR = re.compile(r"[,;|/•]| · ")
_EXPLAINED = re.compile(r": ?| [-–—=→] ")  # "moss: a small plant", "Week 1: moss, river"
_AND = re.compile(r"(?<=\w) (?:and|y|e|i|&) (?=\w+\W?$)")
_AROUND = " .!?¡¿*_\"“”«»‘’'…"
# A word that can only be a heading, and one that is a heading only in the company of others.
_HEADING = re.compile(
    r"words|spellings?|vocabulary|vocab|(palabra|lista)s?|paraul(a|es)|llista|vocabulario?"
    r"|ortografia|dicta(do|t)|ditado|lexico?"
)
_LABEL = re.compile(
    rf"{_HEADING.pattern}|word|lists?|week|term|unit|year|topic|lesson|name|date|class|page"
    r"|semana|setmana|tema|unidade?|unitat|trimestre|nombre|nome?|fecha|data|curso?|pagina"
)
_OTHER_COLUMN = re.compile(
    r"\b(meaning|definition|sentence|example|translation|notes?|type|picture|level|week"
    r"|significa(do|t)|definicion?|frase|oracion?|ejemplo|exempl[eo]|traduc?cion?|notas?"
    r"|tip(o|us)|categor(y|ia)|tema|topic|nivell?|semana|setmana)\b"
)


class Omission(Enum):
    NOT_A_WORD = N_("Left out, as headings or more than one word: {words}")
    LENGTH = N_("Left out, as a word needs 3 to 10 letters: {words}")
    CHARACTER = N_("Left out, for a character that is not on the game's keyboard: {words}")
    BRACKETS = N_("Left out, as they are in brackets: {words}")
    REPEATED = N_("Listed more than once, and kept once: {words}")


class _Entry(NamedTuple):
    """A line, cut into the pieces that may each be a word."""

    text: str
    pieces: list[str]
    asides: list[tuple[Omission, str]]
    marked: bool  # with a number or a bullet
    apart: bool  # an empty line follows


def read(sheets: list[reading.Sheet], name: str, tell: Callable[[str], object]) -> list[str]:
    """The words in order and in lower case. `tell` gets a note for each kind of thing left out."""
    if sum(len(" ".join(row.cells)) for s in sheets for row in s.rows) > MAX_CHARACTERS:
        raise too_long(name)
    words: dict[str, None] = {}
    left_out: dict[Omission, dict[str, None]] = {reason: {} for reason in Omission}
    for sheet in sheets:
        for reason, text in _sort(sheet):
            word = unicodedata.normalize("NFC", text.lower())
            if reason or word in words:
                left_out[reason or Omission.REPEATED][text] = None
            else:
                words[word] = None
            if len(words) > MAX_WORDS:
                raise too_long(name)
    if not words:
        raise Refusal(_("{file} has no words of 3 to 10 letters.", file=name))
    for reason, texts in left_out.items():
        if texts:
            tell(_(reason.value, words=_named(list(texts))))
    return list(words)


def too_long(name: str) -> Refusal:
    return Refusal(_("{file} is too long. A list holds {n} words at most.", file=name, n=MAX_WORDS))


def is_playable(text: str) -> bool:
    return len(text) <= 2 * LONGEST and _fault(text) is None


def has_headed_columns(sheet: reading.Sheet) -> bool:
    """Whether it is a table under "Word" and "Meaning", or under "Week 1" and "Week 2"."""
    weeks = (
        sum(_is_titled(cell) and bool(_OTHER_COLUMN.search(fold(cell[:40]))) for cell in row.cells)
        for row in sheet.rows[:5]
    )
    return any(count > 1 for count in weeks) or bool(_word_columns(sheet.rows)[1])


def _named(texts: list[str]) -> str:
    named = ", ".join(f"“{reading.excerpt(text)}”" for text in texts[:MOST_NAMED])
    more = len(texts) - MOST_NAMED
    return _("{words} and {n} more", words=named, n=more) if more > 0 else named


def _fault(text: str) -> Omission | None:
    if " " in text:
        return Omission.NOT_A_WORD
    word = unicodedata.normalize("NFC", text[:100].lower())
    if not word.replace("l·l", "ll").isalpha() or not is_word(fold(word)):
        return Omission.CHARACTER
    return None if SHORTEST <= len(fold(word)) <= LONGEST else Omission.LENGTH


def _sort(sheet: reading.Sheet) -> Iterator[tuple[Omission | None, str]]:
    """Each piece of a sheet in order, with the reason if it is no word for the game."""
    rows, dropped = _word_columns(sheet.rows)
    yield from ((Omission.NOT_A_WORD, text) for text in dropped)
    followed = {row.line - 1 for row in sheet.rows}
    entries = [_entry(row, apart=row.line not in followed) for row in rows]
    headings = _headings(entries)
    listed = [entry for at, entry in enumerate(entries) if at not in headings]
    pieces = [piece for entry in listed for piece in entry.pieces]
    # Where words stand alone, "red squirrel" is a phrase. Where next to none do, spaces separate.
    alone = sum(" " not in piece for piece in pieces)
    spaced = not any(entry.marked for entry in listed) and (
        alone == 0 or (alone == 1 and " " not in pieces[-1] and len(listed) == len(pieces) > 2)
    )
    for at, entry in enumerate(entries):
        if at in headings:
            yield Omission.NOT_A_WORD, entry.text
            continue
        yield from entry.asides
        for piece in entry.pieces:
            parts = (part.strip(_AROUND) for part in piece.split()) if spaced else [piece]
            yield from ((_fault(part), part) for part in parts if part)


def _word_columns(rows: list[reading.Row]) -> tuple[list[reading.Row], list[str]]:
    """Under headings such as "Word" and "Meaning": the words, and the headings left out."""
    for at, row in enumerate(rows[:5]):
        titles = [fold(cell[:40]) for cell in row.cells]
        wanted = [n for n, t in enumerate(titles) if _HEADING.fullmatch(t) or t == "word"]
        if wanted and any(map(_OTHER_COLUMN.search, titles)) and rows[at + 1 :]:
            below = [reading.Row(r.line, tuple(map(r.cell, wanted))) for r in rows[at + 1 :]]
            return below, [", ".join(filter(None, r.cells)) for r in rows[: at + 1]]
    return rows, []


def _entry(row: reading.Row, *, apart: bool) -> _Entry:
    # Put together again, since a comma inside brackets separates nothing.
    whole = mend_double_l(", ".join(filter(None, row.cells)))
    marker = _MARKER.match(whole)
    text = _NEXT_NUMBER.sub(", ", whole[marker.end() :] if marker else whole).lstrip(", ")
    asides = [(Omission.BRACKETS, found) for found in _BRACKETS.findall(text) if len(found) > 3]
    text = _BRACKETS.sub("", text)
    head, *tails = parts = [part for part in _EXPLAINED.split(text) if part.strip()] or [""]
    tail = ", ".join(tails)
    if len(parts) > 2 and all(" " not in part.strip() for part in parts):
        text = ", ".join(parts)  # "moss - river - bog"
    elif len(listed := _pieces(tail)) > 1 and 2 * sum(" " in p for p in listed) < len(listed):
        text = tail  # "Week 1: moss, river, bog"
        asides.append((Omission.NOT_A_WORD, head))
    elif tail and (marker or not _LABEL.fullmatch(fold(head.strip()))):
        text = head  # "moss: a small plant"
        asides.append((Omission.NOT_A_WORD, tail))
    marked = bool(marker) and not whole.startswith("#")
    return _Entry(whole, _pieces(text), asides, marked, apart)


def _pieces(text: str) -> list[str]:
    parts = _SEPARATOR.split(text)
    if len(parts) > 1:
        parts[-1:] = _AND.split(parts[-1])
    bare = (
        part[m.end() :] if (m := _MARKER.match(part)) else part for part in map(str.strip, parts)
    )
    return [piece for part in bare if (piece := " ".join(part.strip(_AROUND).split()))]


def _headings(entries: list[_Entry]) -> set[int]:
    """Which lines are titles, such as "Spellings, term 1", or "Animals" above a numbered list."""
    numbered = 2 * sum(entry.marked for entry in entries) > len(entries)
    found = set()
    for at, entry in enumerate(entries):
        text, pieces = entry.text, entry.pieces
        labels = all(_LABEL.fullmatch(fold(piece)) or _is_titled(piece) for piece in pieces)
        dated = labels and any(map(_is_titled, pieces)) and re.search(r"\d", " ".join(pieces))
        if text.startswith("#") or (
            not entry.marked and (text.endswith(":") or dated or (numbered and len(pieces) == 1))
        ):
            found.add(at)
    first = next((at for at in range(len(entries)) if at not in found), len(entries))
    if entries[first + 1 :] and _is_title(entries[first], entries[first + 1 : first + 50]):
        found.add(first)
    return found


def _is_titled(piece: str) -> bool:
    """Such as "Week 3", or "Words of the forest"."""
    words = fold(piece[:100]).split()
    return len(words) > 1 and any(_LABEL.fullmatch(word.strip(":")) for word in words)


def _is_title(entry: _Entry, below: list[_Entry]) -> bool:
    """The first line is a title if it says so, or if it stands out from the lines below."""
    if entry.marked or not entry.pieces:
        return False
    if all(_HEADING.fullmatch(fold(piece)) or _is_titled(piece) for piece in entry.pieces):
        return True
    rest = " ".join(piece for other in below for piece in other.pieces)
    if len(entry.pieces) > 1 or entry.text.islower():
        return False
    if fold(entry.text) == "word":
        return True
    other_capitals = rest.islower() or (rest.isupper() and not entry.text.isupper())
    set_apart = entry.apart and not all(other.apart for other in below[:-1])
    return len(rest.split()) >= 3 and (other_capitals or set_apart or len(below[0].pieces) > 1)
