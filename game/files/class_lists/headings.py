"""What a heading says that its column holds.

A heading gives a role only if the whole of it is known, apart from filler and hints in brackets.
One known word is enough to rule a column out. Any other heading is unknown: see columns.py.
"""

import re
from enum import Enum, auto
from functools import lru_cache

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
    HOUSE = N_("House")

    @property
    def label(self) -> str:
        return _(self.value)

    @property
    def option(self) -> str:
        """Its name on the command line."""
        return self.name.lower().replace("_", "-")


WHOLE_NAMES = (Role.FULL_NAME, Role.SURNAME_FIRST)
NAME_ROLES = (*WHOLE_NAMES, Role.GIVEN, Role.SECOND_GIVEN, Role.SURNAME, Role.SECOND_SURNAME)
CLASS_ROLES = (Role.CLASS, Role.YEAR, Role.GROUP)


class Other(Enum):
    """Neither the pupil's name nor their class."""

    PASSWORD = auto()
    DETAIL = auto()  # a user name, an id, a date, an address, a mark…
    ADULT = auto()  # a parent's or a teacher's name
    POSITION = auto()  # pupil, teacher or parent
    STATUS = auto()  # enrolled or withdrawn
    ENROLLED = auto()  # yes or no
    LEFT = auto()  # yes or no, or a leaving date


PUPIL = (
    r"(alumn(o|a|e|os|as|es|ado|at)?|alun[oa]s?|estud(i?ant(e|es|s)?)|pupils?|students?"
    r"|child(ren)?|learners?|educandos?)"
)
PASSWORD = (
    r"(pass ?(words?|codes?|phrase|wd)|pass|pwd?|psw|pin|secret[oa]?|contrase(n|ñ|ny)(a|as|es)"
    r"|contrasina(l|is)|claves?|chave|clau|senha|mot de (pas|passe)|kennwort|passwort"
    r"|(access|login|sign in) code|codi(go)? (de |d |d')?acces+o?)"
)
_FILLER = (
    rf"{PUPIL}|de|del|do|da|d|l|la|el|of|the|s|a|o|as|y|e|i|and|legal|actual|current|official"
    r"|required|optional|obligatori[oa]?|opcional|desc|descripcion?|datos|personales|txt|stu"
)
_NAME = r"(nombres?|nomes?|noms?|names?)"
_SURNAME = r"(apellidos?|apelidos?|cognoms?|llinatges?|sobrenome|surnames?|(last|family) names?)"
_FIRST, _SECOND = r"(1|1 er|1 r|primer|primeiro|first)", r"(2|2 n|2 do|segundo|segon|second)"
_SURNAMES = rf"({_FIRST} )?{_SURNAME}( paterno| 1)?(( {_SECOND})?( {_SURNAME})?( materno| 2)?)"
_CLASS = r"(class?e?s?|grupo?s?|group|curso?|aula|unidade?|form)"
_ENROLMENT = r"(matricula(cion?)?|enroll?(ment)?|roll|account|user|usuario|academic[oa]|escolar)"
_LEAVING = (
    r"(bai?[jx]a|retiro|retirad[oa]|traslado|egreso|leaving|leaver?|left|exit|withdrawa?[ln]?"
    rf"|suspended|archived|disabled|inactiv[eoa]|(fin?|end) {_ENROLMENT}|{_ENROLMENT} end)"
)
_DATE = r"(date|fecha|fec|data|f|on)"
_HEADINGS: dict[Role | Other, str] = {
    Role.FULL_NAME: (
        rf"{_NAME}( complet[oe]?s?| sencer)?|(full|display) name|nomina|(name )?first last"
        rf"|(first )?{_NAME} {_SURNAMES}"
    ),
    Role.SURNAME_FIRST: (
        rf"({_NAME}( completo)? )?({_SURNAMES}|paterno materno) ((first )?{_NAME}|forename|prenom)"
        r"( completos?)?|((full )?name )?last first( middle| m| mi| name)?|sortable name|nom prenom"
    ),
    Role.GIVEN: (
        rf"{_NAME} (pila|propio|1)|(given|fore|christian) names?|forenames?|(name )?first"
        rf"|{_FIRST} {_NAME}|f name|prenoms?|vorname|known"
    ),
    Role.SECOND_GIVEN: r"(2|2 do|segundo|otros) nombres?|nombre 2|middle( names?)?",
    Role.SURNAME: (
        rf"({_FIRST} )?{_SURNAME}( 1| paterno)?|(name )?last|(ap )?paterno|nom famille|nachname"
        r"|(last|surname) initial"
    ),
    Role.SECOND_SURNAME: rf"{_SECOND} {_SURNAME}|{_SURNAME} (2|materno)|(ap )?materno",
    Role.CLASS: (
        r"class?e?s?|klasse|turma|((class|home) )?room|aula|salon|unidade?|unitat|form|reg"
        r"|registration|(tutor|reg|register|registration|form|class) (group|form|class)"
        r"|grupo?s? (class?e|referencia)|org unit( path)?|cohort( 1)?"
        rf"|(curso?|grado|ano|grade|class|year) (grupo?|seccion|section|division|paralelo)"
        rf"|{_CLASS} {_NAME}|{_NAME} {_CLASS}"
    ),
    Role.STAGE: (
        r"(etapa|nivell?) educati(va|vo|u)|etapa|(key |educational )?stage|ensenanzas?|ensino"
        r"|ensenyament|estudi?os?|estudis"
    ),
    Role.YEAR: (
        r"curso?|(nc )?year( groups?| level)?|yr|grades?( level)?|nivell?|grado|ano|standard"
    ),
    Role.GROUP: (
        r"grupo?s?|groups?|l?letra( curso?| grupo?)?|(nombre )?seccion?|section( name)?|paralelo"
        r"|division"
    ),
    Role.SHIFT: r"turno?|torn|quenda|jornada|shift|sede|campus",
    Role.HOUSE: r"(school |sports? )?house( name| team| colou?r)?|casa",
    Other.POSITION: (
        r"((user|person|member|account|primary) )?(roles?|rol|type)( 1| name)?|perfil|profile"
        r"|(tipo|tipus|rol)( usuario?| persona)?|cargo|carrec|position|colectivo|category|title"
    ),
    Other.STATUS: rf"({_ENROLMENT} )?(e?status|estado|estat|situacion?|condicion?)( {_ENROLMENT})?",
    Other.ENROLLED: (
        r"(is )?(activ[eoa]|actiu|enabled|enrolled|on roll|matricula(d[oa]|t)|vigente)( user)?"
    ),
    Other.LEFT: rf"(is |has |{_DATE} )?{_LEAVING}( {_DATE}| {_ENROLMENT})?",
}
# The spaces are optional: firstname, PRIMERAPELLIDO.
_PATTERNS = {found: re.compile(form.replace(" ", " ?")) for found, form in _HEADINGS.items()}
_PREFERRED = r"preferred|chosen"
_ADULT = (
    r"t[ui]tor(a|es|as|s)?|(nombre)?[pm]adres?|pai|nai|pares?|mare|(parent|mother|father|guardian)(s|name)?"
    r"|profess?or(a|es|as|s|ado|at)?|teachers?|mestr[ea]s?|maestr[oa]s?|docent(e|es|s)?|staff"
    r"|responsables?|contact[oes]?|apoderad[oa]|acudiente|representante|encargad[oa]|carer"
    r"|familiar(es|s)?|emergency|doctor"
)
_DETAIL = (
    r"user\w*|\w*usuari[oa]?s?|log[io]n|account|nick|alias|ids?|identif\w+|g?uid|upn|uln|dni|ni[efa]"
    r"|curp|ru[nt]|cedula|documento?|doc|expedient?e?|number|numero|num|no|code?|codi(go)?|dates?"
    r"|fecha\w*|data|dob|\w*birth\w*|born|nacimiento|nacemento|naixement|age|eda[dt]|address|direccion?"
    r"|domicilio?|enderezo|adreca|street|calle|city|town|country|ciudad|localidad|municipio|comuna"
    r"|provincia|pais|na[tc]ionali\w+|post ?code|zip|postal|e?mail|corre[ou]|phone|tele[fp]\w+"
    r"|tel|mobile?|movil|sex[oe]?|gender|genero?|status|house"
    r"|notes?|comments?|remarks?|observacion\w*|language|idioma|religion|allerg\w+|alergi\w+"
    r"|weight|height|peso|talla|middle initial|mi"
)
# Of another time or another thing: last year's class, a maths set, a mark.
_UNRELATED = (
    r"previous|prev|prior|former|next|last year|anterior|proximo|siguiente|procedencia|maiden"
    r"|entry|admission|ingreso|graduation|final|overall|average|total|score|marks?|notas?|exam|test"
    r"|quiz|maths?|english|ingles|reading|ethnic\w*|blood|sanguineo|etnico|comedor|menjador"
    r"|transporte|bus"
)
_ABBREVIATIONS = {
    "nm": "name", "lname": "last name", "ape": "apellido", "grp": "group",
    "apell": "apellido", "gpo": "grupo", "cls": "class", "secc": "seccion", "div": "division",
    "std": "standard",
}  # fmt: skip


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Role | Other | None:
    if has_word(heading, rf"{PASSWORD}|\w*(password|contrase)\w*|clave\w+"):
        return Other.PASSWORD
    # A hint in brackets may matter, as in "Name (last)" and "Name (mother)", or may not.
    bare = re.sub(r"[(\[{].*?[)\]}]", " ", heading[:80])
    if found := _look_up(heading) or (not has_word(heading, _ADULT) and _look_up(bare)):
        return found
    if has_word(heading, _ADULT):
        return Other.ADULT
    if has_word(heading, _UNRELATED) or (
        has_word(heading, _DETAIL) and not has_word(heading, f"{_SURNAME}|first name")
    ):
        return Other.DETAIL
    halves = {_look_up(half) for half in bare.split("/")} - {None}  # "Izena / Nombre"
    return halves.pop() if len(halves) == 1 else None


def _look_up(heading: str) -> Role | Other | None:
    words = (word for word in _words(heading).split() if not re.fullmatch(_FILLER, word))
    key = re.sub(rf"^({_PREFERRED}) | this (academic )?year$", "", " ".join(words))
    if not key or (key.isdigit() and heading[0].isdigit()):  # "Alumno/a", "8 students"
        return Role.FULL_NAME if names_pupils(heading) else None
    key = re.sub(rf"^({PUPIL}|desc)|{PUPIL}$", "", key)  # NOMBREALUMNO
    return next((found for found, form in _PATTERNS.items() if form.fullmatch(key)), None)


@lru_cache(maxsize=4096)
def _words(heading: str) -> str:
    """In lower case and without accents, so that FirstName and FIRST_NAME are the same."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", heading[:80])
    plain = re.sub(r"^\d\d_", "", fold(spaced)).replace("ñ", "n").replace("ç", "c")
    return " ".join(_ABBREVIATIONS.get(word, word) for word in re.findall(r"[a-z]+|\d+", plain))


def has_word(text: str, pattern: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", _words(text)))


def names_pupils(text: str) -> bool:
    return has_word(text, PUPIL)


def names_adults(text: str) -> bool:
    return has_word(text, _ADULT)


def is_second_choice(heading: str) -> bool:
    """ "Preferred forename" gives way to "Forename", and "Room" to "Class" or "Group"."""
    return has_word(heading, rf"{_PREFERRED}|known|display|^room|aula|salon")


def mentions_a_class(heading: str) -> bool:
    """As "Class ID" and "Homeroom teacher" do, though neither is the name of one."""
    words = (
        rf"{_CLASS}|seccion?|section|year|grade|grado|room|teacher|^t[ui]tor$|profess?or|department"
        "|school|colegio|centro|institucion"
    )
    return has_word(heading, words) and not has_word(heading, _UNRELATED)


def mentions_a_name(heading: str) -> bool:
    return has_word(heading, rf"{_NAME}|{_SURNAME}|initials?") and not mentions_a_class(heading)


def gives_the_order(heading: str) -> bool:
    """As "Nombre y apellidos" does, and "Alumno" does not."""
    return has_word(heading, rf"{_SURNAME}|last|paterno|prenom")
