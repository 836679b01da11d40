"""What a column of a class list can hold, and what its cells look like."""

import re
from collections.abc import Sequence
from enum import Enum

from game.i18n import N_, _
from game.letters import fold


class Role(Enum):
    IGNORE = N_("Leave out")
    FULL_NAME = N_("Full name")
    SURNAME_FIRST = N_("Full name, surname first")
    GIVEN = N_("First name")
    SECOND_GIVEN = N_("Middle name")
    SURNAME = N_("Surname")
    SECOND_SURNAME = N_("Second surname")
    CLASS = N_("Class")
    STAGE = N_("Stage (primary, secondary…)")
    YEAR = N_("School year")
    GROUP = N_("Group")
    SHIFT = N_("Shift or campus")

    @property
    def label(self) -> str:
        return _(self.value)


WHOLE_NAMES = (Role.FULL_NAME, Role.SURNAME_FIRST)
NAME_ROLES = (*WHOLE_NAMES, Role.GIVEN, Role.SECOND_GIVEN, Role.SURNAME, Role.SECOND_SURNAME)
CLASS_ROLES = (Role.CLASS, Role.YEAR, Role.GROUP)

PUPIL = (
    r"(alumn(o|a|e|os|as|es|ado|at)?|alun[oa]s?|estud(i?ant(e|es|s)?)|pupils?|students?"
    r"|child(ren)?|learners?|educandos?)"
)
# Whatever follows one of these in a line of text may be a password.
SECRET = (
    r"(pass ?(words?|codes?|phrase|wd)|pass|pwd?|psw|pin|secret[oa]?|contrase(n|ñ|ny)(a|as|es)"
    r"|contrasina(l|is)|claves?|chave|clau|senha|mot de (pas|passe)|kennwort|passwort"
    r"|(access|login|sign in) code|codi(go)? (de |d |d')?acces+o?)"
)
_CLASS_WORD = (
    r"(class?e?|grupo?( class?e)?|group|unidade?|unitat|curso?|aula|form|year|grade|room|nivell?"
    r"|grado|secci[oó]n|paralelo|divisi[oó]n|homeroom)"
)
_STAGE = (
    r"(eso|e\.s\.o|prim\w*|bac[hx]\w*|batx\w*|inf\w*|educacion?|secundaria|curso?|grupo?|grade"
    r"|grado|basico|medio)"
)
_YEAR = (
    r"(((year|grade|class?e?|grupo?|curso?|eso|prim?|inf|bach|batx?|ep|ei) ?|[a-z]{1,4})?"
    r"\d{1,2}(?!\d)"
    r"|(primer[oa]?|primeiro|segundo|segon|tercero?|terceiro|cuarto|quart|quinto|cinque|sexto|sise)"
    rf"(?= (de |d')?({_STAGE}|[a-z])\b))"
)
# A year, short marks and stages, and perhaps one word of the school's own: 5 Oak, 3º ESO B.
_CLASS = re.compile(
    rf"{_YEAR}([ .ºª°_-]*({_STAGE}|[a-zñç]{{1,2}}\d?)(?![a-zñç])){{0,6}}([ ºª°-]*[a-zñç]+)?[ .ºª°]*"
)
_NOT_A_CLASS = re.compile(
    r"(sheet|hoja|folla|full|foglio|table|tabla|taula|page?|pagina|paxina|lista?|total) ?\d.*"
    rf"|\d+ {PUPIL}.*"
)
_NAME = re.compile(r"[^\W\d_]{2}|[^\W\d_][ '’.]|[^\x00-\xff]")


def is_name(cell: str) -> bool:
    return bool(_NAME.match(cell)) and not re.search(r"[\d@:/]", cell)


def is_class(cell: str) -> bool:
    """Whether a cell reads like 1A, 3º ESO B, P5 or Year 6."""
    text = fold(cell) if len(cell) <= 30 else ""
    return bool(_CLASS.fullmatch(text)) and not _NOT_A_CLASS.fullmatch(text)


def is_full_class(cell: str) -> bool:
    """More than a number, and no password."""
    return is_class(cell) and not cell.isdigit() and not could_be_a_password(cell)


def could_be_a_password(word: str) -> bool:
    """As frog27 and Xk4!pq could, and 1ESOA, Year10 and an e-mail address could not."""
    if not 5 <= len(word) <= 64 or not re.search(r"\d", word) or not re.search("[A-Za-z]", word):
        return False
    if re.search(r"[\s/]|@.*\.", word):
        return False
    plainly_a_class = word.isupper() or re.match(
        rf"(1[0-3]|0?\d)\D+$|({_CLASS_WORD}|{_STAGE}|yr)[_.-]?\d", fold(word)
    )
    return not (plainly_a_class and is_class(word))


def before_any_password(text: str) -> str:
    """A line of free text, up to where it may start to give one away."""
    words = text.split(" ")[:40]
    for n, word in enumerate(words):
        rest = fold(" ".join(words[n : n + 4]))
        if re.match(rf"\W*{SECRET}\b", rest) or could_be_a_password(word.strip(".,;:()")):
            return " ".join(words[:n])
    return " ".join(words)


def is_stage(cell: str) -> bool:
    """Whether a cell reads like Primaria or E.S.O., with no year."""
    stages = r"infant\w*|primar(ia|y)|pri|prim|ep|eso|secundaria|secondary|bach\w*|batx\w*"
    text = fold(cell[:60]).replace(".", "")
    return bool(re.search(rf"\b({stages})\b", text)) and not re.search(r"\d", text)


def is_academic_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d( ?[-/–] ?\d{2,4})?|\d\d[-/]\d\d", cell))


def class_in_title(cells: Sequence[str]) -> str:
    """The class that a title row announces, as in "Grupo: 1A" or "Class list - 5B", if any."""
    cells = [cell for cell in cells[:12] if cell and len(cell) < 120]
    for n, cell in enumerate(cells):
        if re.search(rf"\b{SECRET}\b", fold(cell)):
            # "Clave: 09DPR1234X" is a Mexican school's number, and the class may come after it.
            cells[n : n + 1 + (not re.search(r": ?\S", cell))] = [before_any_password(cell)]
    text = re.sub(r"(?i)(:|^\w+)\t", r"\1 ", "\t".join(cells))
    named = re.findall(rf"(?i)\b{_CLASS_WORD} ?: ?(.+?)(?=\t| [-–] |,? \w+ ?:|$)", text)
    values = (found[-1].strip('"“”') for found in named)
    if parts := [value for value in values if not is_academic_year(value)]:
        year_first = sorted(parts[:2], key=lambda part: len(part) == 1 and part.isalpha())
        return join_class(year_first) if len(parts) > 1 else str(parts[0])
    for piece in re.split(r"\t| [-–—] |[:,()]", text):
        words = piece.split()
        for start in range(len(words)):
            ending = " ".join(words[start:])
            begins_well = re.match(r"(?i)[a-z]{0,3}\d|year |grade ", ending) or start == 0
            if begins_well and is_class(ending) and not re.match(r"(?i)(class?e?|grupo?) ", ending):
                dated = re.search(r"(?i)\d de |\d d'|\d of ", piece)
                if is_full_class(ending) and not dated:
                    return ending
    return ""


def join_class(parts: Sequence[str]) -> str:
    """1 and A make 1A; 1º ESO and A make 1º ESO A; a group that says its year needs no more."""
    year, group = parts
    number = re.search(r"\d+", year)
    if not year or not group:
        return year or group
    if fold(group).startswith(fold(year)) and group != year and not group.isdigit():
        return group
    if number and number[0] in group and not group.isdigit() and len(group) > len(year):
        return group
    if number and re.fullmatch(rf"0?{number[0].lstrip('0')}-?\d\d", group):
        return group  # Colombia's 601 is the first group of year 6
    tight = re.fullmatch(r"\d+[ºª°]?", year) and len(group) == 1 and group.isalpha()
    return year + group if tight else f"{year} {group}"
