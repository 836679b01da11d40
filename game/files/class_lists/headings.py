"""What a heading says of its column, going by its words."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from game.files.class_lists.columns import PUPIL, SECRET, Role
from game.letters import fold


class Other(Enum):
    """What a column holds, if its heading rules out a name or a class."""

    PASSWORD = auto()
    DETAIL = auto()  # a user name, an id, a date, an address…
    POSITION = auto()  # pupil, teacher or parent
    STATUS = auto()  # enrolled or withdrawn
    STILL_HERE = auto()  # yes or no
    GONE = auto()  # yes or no, or the day on which they left


class Meaning(NamedTuple):
    role: Role = Role.IGNORE
    sure: bool = False  # if not, the heading has more words, and gives way to one that is sure
    other: Other | None = None


_FILLER = re.compile(
    rf"{PUPIL}|de|del|do|da|d|l|la|el|of|the|s|a|o|as|y|e|i|and|legal|actual|current"
    r"|required|optional|obligatori[oa]?|opcional|read|only|desc|descripcion?|description"
)
_GIVEN = r"(nombres?|nomes?|noms?|names?)"
_SURNAME = r"(apellidos?|apelidos?|cognoms?|llinatges?|sobrenome|surnames?|(last|family) names?)"
_FIRST, _SECOND = r"(1|1 er|1 r|primer|primeiro|first)", r"(2|2 n|2 do|segundo|segon|second)"
_SURNAMES = rf"({_FIRST} )?{_SURNAME}( paterno| 1)?(( {_SECOND})?( {_SURNAME})?( materno| 2)?)"
_CLASS = r"(class?e?s?|grupo?s?|group|curso?|aula|unidade?|seccion?|section|form)"
_HEADINGS = {
    Role.FULL_NAME: (
        rf"full name|{_GIVEN} (complet[oe]?s?|sencer)|(first )?{_GIVEN} {_SURNAMES}"
        r"|(name )?first last"
    ),
    Role.SURNAME_FIRST: (
        rf"({_GIVEN}( completo)? )?({_SURNAMES}|paterno materno) ((first )?{_GIVEN}|forename)"
        r"( completos?)?|((full )?name )?last first( middle| m| mi| name)?|sortable name"
    ),
    Role.GIVEN: (
        rf"{_GIVEN}( pila| propio| 1)?|(first|given|fore|christian) names?|forenames?"
        rf"|(name )?first|{_FIRST} {_GIVEN}|f name"
    ),
    Role.SECOND_GIVEN: r"(2|2 do|segundo|otros) nombres?|nombre 2",
    Role.SURNAME: rf"({_FIRST} )?{_SURNAME}( 1| paterno)?|(name )?last|(ap )?paterno",
    Role.SECOND_SURNAME: rf"{_SECOND} {_SURNAME}|{_SURNAME} (2|materno)|(ap )?materno",
    Role.CLASS: (
        r"class?e?s?|(class|home) room|aula|unidade?|unitat|form|reg|registration|salon|turma"
        r"|(tutor|reg|registration|form|class) (group|form|class)|grupo?s? class?e"
        rf"|(curso?|grado|ano) (grupo?|seccion|division|paralelo)|{_CLASS} {_GIVEN}"
        rf"|{_GIVEN} {_CLASS}"
    ),
    Role.STAGE: (
        r"(etapa|nivell?) educati(va|vo|u)|etapa|(key )?stage|ensenanzas?|ensino|ensenyament"
        r"|estudi?os|estudis"
    ),
    Role.YEAR: r"curso?|year( group| level)?|nc year|grades?( level)?|nivell?|grado",
    Role.GROUP: r"grupo?s?|group|l?letra( curso?| grupo?)?|seccion?|section|paralelo|division",
    Role.SHIFT: r"turno?|torn|quenda|jornada|shift|sede|campus",
}
# Among other words. The first that is found wins, so "Year group" is a year.
_AMONG_OTHERS = {
    Role.FULL_NAME: r"full name|display name|nombre completo",
    Role.SURNAME_FIRST: rf"{_SURNAMES} (first )?{_GIVEN}",
    Role.SECOND_SURNAME: _HEADINGS[Role.SECOND_SURNAME],
    Role.SURNAME: _SURNAME,
    Role.GIVEN: r"(first|given|fore|preferred|chosen) names?|forenames?|known$",
    Role.CLASS: (
        r"class?e?s?|room|aula|unidade?|unitat|form|reg|registration|tutor group|tutoria|salon"
        r"|advisory|(org|organi[sz]ational) unit"
    ),
    Role.YEAR: r"curso?|year|yr|grade|grado|nivell?|ano",
    Role.GROUP: r"grupo?s?|group|l?letra|seccion?|section|paralelo",
}
_ENROLMENT = r"(matricula(cion?)?|enroll?(ment)?|roll|account|user|usuario|academic[oa]|escolar)"
_LEAVING = (
    r"(bai?[jx]a|retiro|retirad[oa]|traslado|egreso|leaving|leaver?|left|exit|withdrawa?[ln]?"
    rf"|suspended|archived|disabled|inactiv[eoa]|(fin?|end) {_ENROLMENT}|{_ENROLMENT} end)"
)
_DATE = r"(date|fecha|fec|data|f|on)"
_OTHERS = {
    Other.POSITION: (
        r"((user|person|member|account|primary) )?(roles?|rol|type)( 1| name)?|perfil|profile"
        r"|(tipo|tipus|rol)( usuario?| persona)?|cargo|carrec|position|colectivo|category"
    ),
    Other.STATUS: rf"({_ENROLMENT} )?(e?status|estado|estat|situacion?|condicion?)( {_ENROLMENT})?",
    Other.STILL_HERE: (
        r"(is )?(activ[eoa]|actiu|enabled|enrolled|on roll|matricula(d[oa]|t)|vigente)( user)?"
    ),
    Other.GONE: rf"(is |has |{_DATE} )?{_LEAVING}( {_DATE}| {_ENROLMENT})?",
}
_DETAIL = re.compile(
    r"\b(users?(?! (first|last|full))|usuari[oa]?s?|login|logon|account|nick|alias|ids?|identif\w+"
    r"|uid|guid|upn|uln|dni|nie|nif|nia|nre|curp|ru[nt]|cedula|documento?|doc|expedient?e?|number"
    r"|numero|num|dates?|fecha|data|dob|birth\w*|born|nacimiento|nacemento|naixement|age|edad|edat"
    r"|address|direccion?|domicilio?|enderezo|adreca|street|calle|post ?code|zip|postal"
    r"|e?mail|correo|correu|phone|tele[fp]\w+|tel|mobile?|movil|sex[oe]?|gender|genero?)\b"
)
_ADULT = re.compile(
    r"\b(t[ui]tor(a|es|as|s)?|padres?|madre|pai|nai|pares?|mare|parents?|mother|father|guardians?"
    r"|profess?or(a|es|as|s|ado|at)?|teachers?|mestr[ea]s?|maestr[oa]s?|docent(e|es|s)?|staff"
    r"|responsables?|contact[oes]?|apoderad[oa]|acudiente|representante|encargad[oa]|carer"
    r"|familiar(es|s)?|emergency|doctor)\b"
)
# Of another time or another thing: last year's class, a maths set, a mark.
_ELSEWHERE = re.compile(
    r"\b(previous|prev|prior|former|next|last year|anterior|proximo|siguiente|procedencia|maiden"
    r"|entry|admission|ingreso|graduation|final|overall|average|nota|exam|test|quiz|maths?"
    r"|english|ingles|reading|ethnic|blood|sanguineo|etnico|comedor|menjador|transporte|bus)\b"
)
# A table's name, or a programmer's mark: STU_STATUS, txtNombre.
_PREFIX = re.compile(r"^(tbl|txt|str|fld|col|stu|std|alu|alum|est|datos( personales)?) ")
_SHORT_FOR = {
    "nm": "name", "fname": "first name", "lname": "last name", "ape": "apellido", "grp": "group",
    "apell": "apellido", "gpo": "grupo", "cls": "class", "grd": "grade", "lvl": "level",
    "secc": "seccion", "dt": "date",
}  # fmt: skip
# Headings are also written with nothing between their words: studentfirstname, PRIMERAPELLIDO.
_PIECES = re.compile(
    rf"{PUPIL}|names?|first|last|full|given|family|preferred|legal|middle|user|password|parent"
    r"|guardian|teacher|contact|tutor|class|home|room|year|group|grade|level|form|reg|date|birth"
    r"|status|enroll?(ment)?|exit|leaving|type|role|code|id|of|del?|nombres?|nome|completo"
    r"|apell?idos?|cognoms?|primer|segundo|paterno|materno|grupo?s?|class?e|curso|grado|fecha"
    r"|baja|estado|matricula|usuario|clave|contrasena|acceso|cod|padre|madre|login|number"
)


@lru_cache(maxsize=4096)
def words_of(heading: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", heading[:80])
    plain = re.sub(r"^\d\d_", "", fold(spaced)).replace("ñ", "n").replace("ç", "c")
    words = " ".join(_SHORT_FOR.get(w, w) for w in re.findall(r"[a-z]+|\d+", plain)).split()
    return tuple(piece for word in words for piece in _pieces(word) or (word,))


@lru_cache(maxsize=4096)
def _pieces(word: str) -> tuple[str, ...]:
    """The known words that make up this one, or none."""
    if _PIECES.fullmatch(word):
        return (word,)
    for cut in range(min(len(word) - 2, 11), 1, -1):
        if _PIECES.fullmatch(word, 0, cut) and (rest := _pieces(word[cut:])):
            return (word[:cut], *rest)
    return ()


def _key(heading: str) -> str:
    key = " ".join(word for word in words_of(heading) if not _FILLER.fullmatch(word))
    return re.sub(r" this (academic )?year$", "", key)


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning:
    if re.search(rf"\b{SECRET}\b", " ".join(words_of(heading))):
        # In Mexico a "clave" is any code, but elsewhere it is a password.
        return Meaning(other=Other.PASSWORD)
    key = _key(heading)
    if not key:
        return Meaning(Role.FULL_NAME, sure=True) if names_the_pupil(heading) else Meaning()
    if role := _role_called(key):
        return Meaning(role, sure=True)
    bare = _key(re.sub(r"[(\[{].*?[)\]}]", " ", heading[:80]))
    bare = _PREFIX.sub("", bare)
    for other, form in _OTHERS.items():
        if re.fullmatch(form, bare) and not names_an_adult(heading):
            return Meaning(other=other)
    if _DETAIL.search(key) or _ELSEWHERE.search(key):
        return Meaning(other=Other.DETAIL)
    if _ADULT.search(key.replace("tutor group", "")):
        return Meaning()
    if not bare and names_the_pupil(heading):
        return Meaning(Role.FULL_NAME)
    # A heading in two languages: "Izena / Nombre".
    halves = {_role_called(_key(half)) for half in heading[:80].split("/")} - {None}
    if len(halves) == 1:
        return Meaning(halves.pop() or Role.IGNORE)
    found = (role for role, form in _AMONG_OTHERS.items() if re.search(rf"\b({form})\b", key))
    return Meaning(_role_called(bare) or next(found, Role.IGNORE))


def _role_called(key: str) -> Role | None:
    return next((role for role, form in _HEADINGS.items() if re.fullmatch(form, key)), None)


def role_of(heading: str) -> Role:
    """Only if the whole heading says so, which no title and no pupil's name does."""
    meaning = meaning_of(heading)
    return meaning.role if meaning.sure else Role.IGNORE


def names_the_pupil(heading: str) -> bool:
    return any(re.fullmatch(PUPIL, word) for word in words_of(heading))


def names_an_adult(text: str) -> bool:
    return bool(_ADULT.search(" ".join(words_of(text))))


def hints_at_a_class(heading: str) -> bool:
    """As "Class ID" and "Homeroom teacher" do, though neither is the name of one."""
    key = _key(heading)
    return bool(re.search(rf"\b({_CLASS}|room|teacher)\b", key)) and not _ELSEWHERE.search(key)


def gives_way_to_a_group(heading: str) -> bool:
    return _key(heading) in ("salon", "division")


def gives_the_order(heading: str) -> bool:
    """As "Nombre y apellidos" does, and "Alumno" does not."""
    return bool(re.search(rf"{_SURNAME}|last|paterno", " ".join(words_of(heading))))
