"""Word lists as teachers write them: one a line, or separated, numbered or bulleted.

Nothing is dropped in silence. Whatever is not taken as a word is named in a note.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from game.files.tables import accents
from game.files.tables.sheets import Row, Sheet, excerpt
from game.i18n import N_, _
from game.letters import fold, is_word, mend_double_l
from game.refusal import Refusal

MAX_WORDS = 5000
SHORTEST, LONGEST = 3, 20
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


class Omission(Enum):
    NOT_A_WORD = N_("Left out, as headings or more than one word: {words}")
    LENGTH = N_("Left out, as a word needs 3 to 20 letters: {words}")
    CHARACTER = N_("Left out, for a character that is not on the game's keyboard: {words}")
    BRACKETS = N_("Left out, as they are in brackets: {words}")
    REPEATED = N_("Listed more than once, and kept once: {words}")


class _Line(NamedTuple):
    """A line, cut into the pieces that may each be a word."""

    text: str
    pieces: list[str]
    left_out: list[tuple[Omission, str]]
    marked: bool  # with a number or a bullet
    apart: bool  # an empty line follows


def read(
    sheets: list[Sheet], name: str, tell: Callable[[str], object], *, spellings: bool = False
) -> list[str]:
    """The words in order and in lower case. `tell` gets a note for each kind of thing left out.

    `spellings` need not suit the word game: they may be "is", "don't" or "February".
    """
    if sum(len(" ".join(row.cells)) for s in sheets for row in s.rows) > MAX_CHARACTERS:
        raise too_long(name)
    words: dict[str, str] = {}  # as each was written
    left_out: dict[Omission, dict[str, None]] = {reason: {} for reason in Omission}
    for sheet in sheets:
        for reason, text in _classify(sheet, _spelling_fault if spellings else _fault):
            if reason is not Omission.NOT_A_WORD and reason is not Omission.BRACKETS:
                accents.check(text, name)
            word = unicodedata.normalize("NFC", text.lower())
            if reason or word in words:
                left_out[reason or Omission.REPEATED][text] = None
            else:
                words[word] = unicodedata.normalize("NFC", text)
            if len(words) > MAX_WORDS:
                raise too_long(name)
    if not words:
        raise Refusal(_("{file} has no words of 3 to 20 letters.", file=name))
    for reason, texts in left_out.items():
        if texts:
            tell(_(reason.value, words=_quoted(list(texts))))
    # A word processor puts a capital on every line. Among small letters, a capital is meant.
    meant = spellings and 2 * sum(map(str.islower, words.values())) > len(words)
    return list(words.values() if meant else words)


def too_long(name: str) -> Refusal:
    return Refusal(_("{file} is too long. A list holds {n} words at most.", file=name, n=MAX_WORDS))


def is_playable(text: str) -> bool:
    return len(text) <= 2 * LONGEST and _fault(text) is None


def first_word(cell: str) -> str:
    """The first playable word of a cell such as "1. moss (n.)" or "mouse/mice", if it has one."""
    pieces = _split_line(Row(0, (cell[:200],)), apart=False).pieces
    return pieces[0] if pieces and is_playable(pieces[0].replace("\ufffd", "a")) else ""


def is_numbered(cell: str) -> bool:
    return bool(_MARKER.match(cell))


def _quoted(texts: list[str]) -> str:
    named = ", ".join(f"“{excerpt(text)}”" for text in texts[:MOST_NAMED])
    more = len(texts) - MOST_NAMED
    return _("{words} and {n} more", words=named, n=more) if more > 0 else named


def _fault(text: str) -> Omission | None:
    if " " in text:
        return Omission.NOT_A_WORD
    word = unicodedata.normalize("NFC", text[:100].lower())
    if not word.replace("l·l", "ll").isalpha() or not is_word(fold(word)):
        return Omission.CHARACTER
    return None if SHORTEST <= len(fold(word)) <= LONGEST else Omission.LENGTH


def _spelling_fault(text: str) -> Omission | None:
    letters = re.sub(r"(?<=\w)['’-](?=\w)", "", text)
    fault = _fault(letters)
    return None if fault is Omission.LENGTH and len(letters) < SHORTEST else fault


def _classify(
    sheet: Sheet, fault: Callable[[str], Omission | None]
) -> Iterator[tuple[Omission | None, str]]:
    """Each piece of a sheet in order, with the reason if it is no word for the game."""
    followed = {row.line - 1 for row in sheet.rows}
    lines = [_split_line(row, apart=row.line not in followed) for row in sheet.rows]
    headings = _title_lines(lines)
    listed = [line for at, line in enumerate(lines) if at not in headings]
    pieces = [piece for line in listed for piece in line.pieces]
    # Where words stand alone, "red squirrel" is a phrase. Where next to none do, spaces separate.
    alone = sum(" " not in piece for piece in pieces)
    spaced = not any(line.marked for line in listed) and (
        alone == 0 or (alone == 1 and " " not in pieces[-1] and len(listed) == len(pieces) > 2)
    )
    for at, line in enumerate(lines):
        if at in headings:
            yield Omission.NOT_A_WORD, line.text
            continue
        yield from line.left_out
        for piece in line.pieces:
            parts = (part.strip(_AROUND) for part in piece.split()) if spaced else [piece]
            yield from ((fault(part), part) for part in parts if part)


def _split_line(row: Row, *, apart: bool) -> _Line:
    # Put together again, since a comma inside brackets separates nothing.
    whole = mend_double_l(", ".join(filter(None, row.cells)))
    marker = _MARKER.match(whole)
    text = _NEXT_NUMBER.sub(", ", whole[marker.end() :] if marker else whole).lstrip(", ")
    left_out = [(Omission.BRACKETS, found) for found in _BRACKETS.findall(text) if len(found) > 3]
    text = _BRACKETS.sub("", text)
    head, *tails = parts = [part for part in _EXPLAINED.split(text) if part.strip()] or [""]
    tail = ", ".join(tails)
    if len(parts) > 2 and all(" " not in part.strip() for part in parts):
        text = ", ".join(parts)  # "moss - river - bog"
    elif len(listed := _pieces(tail)) > 1 and 2 * sum(" " in p for p in listed) < len(listed):
        text = tail  # "Week 1: moss, river, bog"
        left_out.append((Omission.NOT_A_WORD, head))
    elif tail and (marker or not _LABEL.fullmatch(fold(head.strip()))):
        text = head  # "moss: a small plant"
        left_out.append((Omission.NOT_A_WORD, tail))
    marked = bool(marker) and not whole.startswith("#")
    return _Line(whole, _pieces(text), left_out, marked, apart)


def _pieces(text: str) -> list[str]:
    parts = _SEPARATOR.split(text)
    if len(parts) > 1:
        parts[-1:] = _AND.split(parts[-1])
    bare = (
        part[m.end() :] if (m := _MARKER.match(part)) else part for part in map(str.strip, parts)
    )
    return [piece for part in bare if (piece := " ".join(part.strip(_AROUND).split()))]


def _title_lines(lines: list[_Line]) -> set[int]:
    """Which lines are titles, such as "Spellings, term 1", or "Animals" above a numbered list."""
    numbered = 2 * sum(line.marked for line in lines) > len(lines)
    found = set()
    for at, line in enumerate(lines):
        text, pieces = line.text, line.pieces
        labels = all(_LABEL.fullmatch(fold(piece)) or is_label_phrase(piece) for piece in pieces)
        dated = labels and any(map(is_label_phrase, pieces)) and re.search(r"\d", " ".join(pieces))
        if text.startswith("#") or (
            not line.marked and (text.endswith(":") or dated or (numbered and len(pieces) == 1))
        ):
            found.add(at)
    first = next((at for at in range(len(lines)) if at not in found), len(lines))
    if lines[first + 1 :] and _is_title(lines[first], lines[first + 1 : first + 50]):
        found.add(first)
    return found


def is_label_phrase(piece: str) -> bool:
    """Such as "Week 3", or "Words of the forest"."""
    words = fold(piece[:100]).split()
    return len(words) > 1 and any(_LABEL.fullmatch(word.strip(":")) for word in words)


def _is_title(line: _Line, below: list[_Line]) -> bool:
    """The first line is a title if it says so, or if it stands out from the lines below."""
    if line.marked or not line.pieces:
        return False
    if all(_HEADING.fullmatch(fold(piece)) or is_label_phrase(piece) for piece in line.pieces):
        return True
    rest = " ".join(piece for other in below for piece in other.pieces)
    if len(line.pieces) > 1 or line.text.islower():
        return False
    if fold(line.text) == "word":
        return True
    other_capitals = rest.islower() or (rest.isupper() and not line.text.isupper())
    set_apart = line.apart and not all(other.apart for other in below[:-1])
    return len(rest.split()) >= 3 and (other_capitals or set_apart or len(below[0].pieces) > 1)
