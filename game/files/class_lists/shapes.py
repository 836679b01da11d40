"""What the text of a cell looks like."""

import re
from collections.abc import Callable, Sequence

from game.files.class_lists.headings import PASSWORD, PUPIL
from game.letters import fold

_STAGE = (
    r"(eso|e\.s\.o|prim\w*|bac[hx]\w*|batx\w*|inf\w*|educacion?|secundaria|curso?|grupo?|grade"
    r"|grado|basico|medio)"
)
_YEAR_WORD = r"(year|yr|grade|std|form|class?e?|grupo?|curso?|eso|prim?|inf|bach|batx?|ep|ei)"
_ORDINAL = (
    r"(primer[oa]?|primeiro|segundo|segon|tercero?|terceiro|cuarto|quart|quinto|cinque|sexto|sise)"
)
_NUMBER = r"(0?\d|1[0-3])(?!\d)"
# A year, short marks and stages, and perhaps one word of the school's own: 5 Oak, 3º ESO B.
_CLASS = re.compile(
    rf"(({_YEAR_WORD} ?|[a-z]{{1,4}})?{_NUMBER}|{_ORDINAL}(?= (de |d')?({_STAGE}|[a-z])\b))"
    rf"([ .ºª°_-]*({_STAGE}|[a-zñç]{{1,2}}\d?)(?![a-zñç])){{0,6}}([ ºª°-]*[a-zñç]+)?[ .ºª°]*"
)
_NOT_A_CLASS = re.compile(
    r"(sheet|hoja|folla|full|foglio|table|tabla|taula|page?|pagina|paxina|lista?|total) ?\d.*"
    rf"|\d+ ?({PUPIL}.*|kg|lbs?|cm|km|pts|points|years?)"
    r"|\d+(st|nd|rd|th)? (january|february|march|april|may|june|july|august|\w+ber)"
)
_BARE_YEAR = re.compile(
    rf"({_YEAR_WORD}[ .-]*|y)?({_NUMBER}(st|nd|rd|th|ro|do|to|\.?[ºª°])?|[ivx]{{1,4}}|{_ORDINAL})"
    rf"( (de )?{_STAGE}\.?)*"
)


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_class(cell: str) -> bool:
    """Such as 1A, 3º ESO B, P5 or Year 6. A bare number is not enough."""
    return _reads_like_a_class(cell) and not cell.isdigit() and not could_be_a_password(cell)


def _reads_like_a_class(cell: str) -> bool:
    text = fold(cell) if len(cell) <= 30 else ""
    return bool(_CLASS.fullmatch(text)) and not _NOT_A_CLASS.fullmatch(text)


def is_bare_year(cell: str) -> bool:
    """Such as 6, 6th, VI, Year 6 or 1º ESO: a year with no group."""
    return bool(_BARE_YEAR.fullmatch(fold(cell[:40])))


def is_part_of_a_class(cell: str) -> bool:
    """A letter, or a year such as 6 or P5, to which another column may add the rest."""
    return len(cell) < 2 or is_bare_year(cell) or bool(re.fullmatch(r"[A-Z]{1,3} ?\d", cell))


def is_letter(cell: str) -> bool:
    return len(cell) == 1 and cell.isalpha()


def is_stage(cell: str) -> bool:
    """Such as Primaria or E.S.O., with no year."""
    stages = r"infant\w*|primar(ia|y)|pri|prim|ep|eso|secundaria|secondary|bach\w*|batx\w*"
    text = fold(cell[:60]).replace(".", "")
    return bool(re.search(rf"\b({stages})\b", text)) and not re.search(r"\d", text)


def is_academic_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d( ?[-/–] ?\d{2,4})?|\d\d[-/]\d\d", cell))


def is_code(cell: str) -> bool:
    """An id, a date, an academic year or an e-mail address."""
    return is_academic_year(cell) or bool(re.search(r"\d{5}|\d[-/.]\d+[-/.]\d|@", cell))


def is_numbered(cell: str) -> bool:
    """One word with a digit in it, such as 17 or S1042."""
    return " " not in cell and any(map(str.isdigit, cell))


def is_quantity(cell: str) -> bool:
    """Too large for a year, or not whole: 87, 27 kg or 7.5."""
    return bool(re.match(r"(1[4-9]|[2-9]\d|100)(\D|$)|\d+[.,]0*[1-9]", cell))


def is_mark(cell: str) -> bool:
    """The other kind of grade: B+ or 87."""
    return is_quantity(cell) or bool(re.fullmatch(r"[A-F][+*-]?", cell))


def could_be_a_password(word: str) -> bool:
    """As frog27 and Xk4!pq could, and 1ESOA, Year10 and an e-mail address could not."""
    if not 5 <= len(word) <= 64 or not re.search(r"\d", word) or not re.search("[A-Za-z]", word):
        return False
    if re.search(r"[\s/]|@.*\.", word):
        return False
    starts_with_a_year = re.match(rf"{_NUMBER}\D+$|({_YEAR_WORD}|{_STAGE})[_.-]?\d", fold(word))
    return not ((word.isupper() or starts_with_a_year) and _reads_like_a_class(word))


def before_any_password(text: str) -> str:
    """A line of free text, up to where it may start to give a password away."""
    words = text.split(" ")[:40]
    for n, word in enumerate(words):
        rest = fold(" ".join(words[n : n + 4]))
        if re.match(rf"\W*{PASSWORD}\b", rest) or could_be_a_password(word.strip(".,;:()")):
            return " ".join(words[:n])
    return " ".join(words)
