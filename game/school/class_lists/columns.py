"""What a column of a class list holds, going by its heading or by its cells."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from game.i18n import N_, _
from game.letters import fold


class Role(Enum):
    IGNORE = N_("Leave out")
    FULL_NAME = N_("Full name")
    SURNAME_FIRST = N_("Full name, surname first")
    GIVEN = N_("First name")
    SURNAME = N_("Surname")
    SECOND_SURNAME = N_("Second surname")
    CLASS = N_("Class")
    STAGE = N_("Stage (primary, secondary…)")
    YEAR = N_("School year")
    GROUP = N_("Group")

    @property
    def label(self) -> str:
        return _(self.value)


WHOLE_NAMES = (Role.FULL_NAME, Role.SURNAME_FIRST)
NAME_ROLES = (*WHOLE_NAMES, Role.GIVEN, Role.SURNAME, Role.SECOND_SURNAME)

_PUPIL = r"(alumn(o|a|e|os|as|es|ado|at)?|estudi?ant(e|es|s)?|pupils?|students?|child|learner)"
_FILLER = re.compile(rf"{_PUPIL}|de|del|do|da|d|l|la|el|of|the|s|a|o|as|y|e|i|and|legal|actual")
_GIVEN = r"(nombres?|nomes?|noms?|names?)"
_SURNAME = r"(apellidos?|apelidos?|cognoms?|llinatges?|surnames?|(last|family) ?names?)"
_FIRST, _SECOND = r"(1|1 er|1 r|primer|primeiro|first)", r"(2|2 n|2 do|segundo|segon|second)"
# A heading must match whole, so "Nombre del tutor" and "Parent's surname" match nothing.
_HEADINGS = {
    Role.FULL_NAME: rf"full ?name|{_GIVEN} (completo?|sencer)|(first )?{_GIVEN} {_SURNAME}",
    Role.SURNAME_FIRST: rf"{_SURNAME} (first )?{_GIVEN}|last first",
    Role.GIVEN: rf"{_GIVEN}( pila)?|(first|given|fore|christian) ?names?|first",
    Role.SURNAME: rf"({_FIRST} )?{_SURNAME}( 1| paterno)?|last",
    Role.SECOND_SURNAME: rf"{_SECOND} {_SURNAME}|{_SURNAME} (2|materno)",
    Role.CLASS: (
        r"class?e?s?( name)?|classroom|aula|unidade?|unitat|form|homeroom|reg|grupsclasse"
        r"|(tutor|reg|registration|form|class) group|(grupo?s?) ?(class?e)"
        r"|curso? grupo?"
    ),
    Role.STAGE: (
        r"(etapa|nivell?) educati(va|vo|u)|etapa|(key )?stage|enseñanzas?|ensino|ensenyament"
        r"|estudi?os|estudis"
    ),
    Role.YEAR: r"curso?|year( group)?|nc year|grade( level)?|nivell?|grado",
    Role.GROUP: r"grupo?s?|group|letra|lletra|seccion?|section",
}
_ADULT = re.compile(
    r"\b(t[ui]tor(a|es|as)?|padres?|madre|pai|nai|pares?|mare|parents?|mother|father|guardian"
    r"|profesora?|professora?|teacher|mestr[ea]|maestr[oa]|docente?|responsable|contacto?)\b"
)
_CLASS_WORD = (
    r"(class?e?|grupo?( class?e)?|group|unidade?|unitat|curso?|aula|form|year|grade|room|nivell?)"
)
_STAGE = (
    r"(eso|e\.s\.o|prim\w*|bac[hx]\w*|batx\w*|inf\w*|educacion?|secundaria|curso?|grupo?|grade)"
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
    rf"|\d+ {_PUPIL}.*"
)
_NAME = re.compile(r"[^\W\d_]{2}|[^\W\d_][ '’.]|[^\x00-\xff]")


@lru_cache(maxsize=4096)
def _heading_words(heading: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80])  # FirstName
    return tuple(re.findall(r"[a-zñç]+|\d+", re.sub(r"^\d\d_", "", fold(spaced))))


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role:
    words = _heading_words(heading)
    key = " ".join(word for word in words if not _FILLER.fullmatch(word))
    if not key:
        return Role.FULL_NAME if names_the_pupil(heading) else Role.IGNORE
    return next((r for r, form in _HEADINGS.items() if re.fullmatch(form, key)), Role.IGNORE)


def names_the_pupil(heading: str) -> bool:
    return any(re.fullmatch(_PUPIL, word) for word in _heading_words(heading))


def gives_the_order(heading: str) -> bool:
    """As "Nombre y apellidos" does, and "Alumno" does not."""
    return bool(re.search(_SURNAME, " ".join(_heading_words(heading))))


def names_an_adult(text: str) -> bool:
    return bool(_ADULT.search(" ".join(_heading_words(text))))


def is_name(cell: str) -> bool:
    return bool(_NAME.match(cell)) and not re.search(r"[\d@:/]", cell)


def is_class(cell: str) -> bool:
    """Whether a cell reads like 1A, 3º ESO B, P5 or Year 6."""
    text = fold(cell) if len(cell) <= 30 else ""
    return bool(_CLASS.fullmatch(text)) and not _NOT_A_CLASS.fullmatch(text)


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
    text = re.sub(r"(?i)(:|^\w+)\t", r"\1 ", "\t".join(cells))
    named = re.findall(rf"(?i)\b{_CLASS_WORD} ?: ?(.+?)(?=\t| [-–] |,? \w+ ?:|$)", text)
    if parts := [found[-1] for found in named if not is_academic_year(found[-1])]:
        return join_class(parts[:2]) if len(parts) > 1 else str(parts[0])
    for piece in re.split(r"\t| [-–—] |[:,()]", text):
        words = piece.split()
        for start in range(len(words)):
            ending = " ".join(words[start:])
            begins_well = re.match(r"(?i)[a-z]{0,3}\d|year |grade ", ending) or start == 0
            if begins_well and is_class(ending) and not re.match(r"(?i)(class?e?|grupo?) ", ending):
                dated = re.search(r"(?i)\d de |\d d'|\d of ", piece)
                if not ending.isdigit() and not dated:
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
    tight = re.fullmatch(r"\d+[ºª°]?", year) and len(group) == 1 and group.isalpha()
    return year + group if tight else f"{year} {group}"
