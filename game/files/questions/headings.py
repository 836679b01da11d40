"""What headings mean, in English, Spanish, Galician, Catalan, Portuguese and French."""

import re
from collections.abc import Sequence
from enum import Enum
from unicodedata import normalize

from game.files.tables.sheets import Row
from game.letters import fold

HEADER_WITHIN = 30  # rows


class Holds(Enum):
    """What a column holds. Each value matches its headings, once `_plain` has trimmed them."""

    PROMPT = r"questions?|prompt|p(re|er)guntas?|questao|questio|enuncia(do|t)|enonce|q"
    WRONG = r"(@ )?(incorrec?t|wrong|distract|errad|errone|fals|mauvais|fauss)\w*( @)?( ?#)?"
    RIGHT = r"(@ )?(correc?t\w{0,2}|right|certa|bonnes?|bona)( @)?( ?#)?|gabarito|clave|(@ )?key"
    ANSWER = r"answers?|respuestas?|respost(a|as|es)|reponses?|soluci\w+|solution|soluçao|result\w*"
    OPTION = r"@ ?#|#"
    OPTIONS = r"options|choices|opcione?s|opçoes|alternativas"  # all in one cell
    EXPLANATION = r"(@ )?(expl[ai]\w+|feedback|retroalimentacion|justifica\w+)( @)?"
    TYPE = r"(question )?(type|tipo|tipus)( question| p(re|er)gunta)?"
    PICTURE = r"(question |link |enlace |url )?(image[nm]?|imatge|imaxe|picture)( link| url)?"
    SECONDS = r"(limite? )?(time|tiempo|tempo|temps|seconds|segundos|segons)( \w+){0,2}"
    NUMBER = r"(question )?(n[oº]?|num|number|numero|id)( p(re|er)gunta)?"
    # A side of a flashcard. The first is asked, and the second is the answer.
    SIDE = (
        r"front|back|anverso|reverso|term(ino|e|o)?|word|palab?v?ra|paraula|mot|concepto?"
        r"|defini\w+|meaning|significa\w+|translation|tradu\w+|country|pais|capital|sum|operacion?"
        r"|english|ingles|angles|anglais|spanish|espa[nñ]\w+|castell\w+|french|fran[cç]\w+s"
        r"|german|aleman|deutsch|galician|gal+ego|catalan?|portugues\w*|italiano?|latin"
        r"|singular|plural|infiniti\w+|past|element|symbol|opposite|synonym|sinonimo|antonimo"
    )
    OTHER = r".*"


_CHOICE = r"(answers?|options?|choi\w+|respuestas?|respost\w+|opcion?|opçao|alternativa|reponses?)"
_PATTERNS = {
    holds: re.compile(holds.value.replace("@", _CHOICE).replace("#", "[1-9a-h]")) for holds in Holds
}
_FILLER = {"text", "texto", "texte", "the", "of", "de", "del", "la", "da", "do", "optional"}
_OF_PUPILS = re.compile(
    r"(\w+ ){0,2}name|(sur|fore|first|last)name|pupils?|students?|nom(bre|e)?( .*)?|alumn.*"
    r"|(.* )?(apel+idos?|cognoms?)( .*)?|estudi?antes?"
)
_INSTRUCTION = re.compile(
    r"[(\[]?(answer|choose|circle|select|tick|pick|mark|complete|fill|explain|give|justify|describe"
    r"|name|write|show|hint|pista|good luck|instru\w+"
    r"|elige|escoge|selecciona|marca|señala|rodea|subraya"
    r"|contesta|responde|completa|razona|explica|justifica|escribe|escolle|tria|escriu)\W"
)
_SECTION = re.compile(
    r"\b(week|unit|topic|lesson|part|section|chapter|exercise|year|grade|round|level|quiz|test"
    r"|se[t]?mana|semaine|tema|unidade?|unitat|unite|leccion|parte|partie|seccion?|bloque|nivel"
    r"|ejercicio|exercici[o]?|exercice|activi\w+|ronda|capitulo) (\d{1,2}|[ivx]{1,4}|[a-e])$"
)
_LABEL = re.compile(
    r"name|date|class|teacher|subject|topic|title|instructions?|notes?|homework|score|quiz|test"
    r"|nom(bre|e)?|fecha|data|curso?|clase|tema|titulo|instruccion\w+|nota|examen?|repaso|repas"
    r"|profesora?|asignatura|materia|revision|vocabulary|vocabulario?|example|ejemplo"
    r"|remember|recuerda|true or false|verdade\w+ ou? falso"
)


def _plain(heading: str) -> str:
    """Makes "answer 1" of "Answer 1 - max 75 characters"."""
    text = re.sub(r"\(.*?\)|\[.*?\]", "", normalize("NFKC", heading[:200])).replace("#", " no ")
    text = fold(re.split(r" [-–—] |[:,]| m[aáà]x", text)[0])
    words = [word for word in re.findall(r"[^\W_]+", text) if word not in _FILLER]
    return re.sub(r" no (?=\d)", " ", " ".join(words))


def meaning(heading: str) -> Holds:
    if re.search(r"\w [^?]*\?|__", heading[:400]):  # a question, unlike "Correct?"
        return Holds.OTHER
    text = _plain(heading)
    return next(holds for holds, pattern in _PATTERNS.items() if pattern.fullmatch(text))


def option_number(heading: str) -> int:
    """2 for "Answer 2" and for "Option B", or 0."""
    label = _plain(heading)[-1] if meaning(heading) is Holds.OPTION else "0"
    return int(label) if label.isdecimal() else "abcdefgh".index(label) + 1


def find_header(rows: Sequence[Row]) -> tuple[int, list[Holds]] | None:
    """The header's place among the rows, and what it says that each column holds."""
    candidates = [(at, row) for at, row in enumerate(rows[:HEADER_WITHIN]) if len(row.filled) > 1]
    for at, row in candidates:
        holds = list(map(meaning, row.cells))
        # Below other rows, "question, answer" may be one more pair of words.
        stands_out = {Holds.RIGHT, Holds.OPTION} & set(holds) or row.filled[0][0].isupper()
        if at > candidates[0][0] and not (stands_out and Holds.PROMPT in holds):
            continue
        # "7" and "a" are headings only in a row such as "Question, A, B, C".
        bare = "".join(c for c in row.cells if len(c) == 1 and meaning(c) is Holds.OPTION).lower()
        if len(bare) != 1 and (bare in "abcdefgh" or bare in "12345678") and _settle(holds, row):
            return at, holds
    return None


def _settle(holds: list[Holds], header: Row) -> bool:
    """Picks the columns of the question and of its answer, and says whether both are there."""

    def pick(new: Holds, old: Holds) -> None:
        found = [at for at, held in enumerate(holds) if held is old and header.cells[at]]
        if found and new not in holds:
            holds[found[0]] = new

    pick(Holds.PROMPT, Holds.SIDE)
    pick(Holds.RIGHT, Holds.ANSWER)
    # Beside "Correct", "Answers" are the options.
    holds[:] = [Holds.OPTION if held is Holds.ANSWER else held for held in holds]
    if Holds.RIGHT in holds and {Holds.OPTION, Holds.WRONG} & set(holds):
        pick(Holds.PROMPT, Holds.OTHER)
    pick(Holds.RIGHT, Holds.SIDE)
    holds[:] = [Holds.OTHER if held is Holds.SIDE else held for held in holds]
    return Holds.PROMPT in holds and (Holds.RIGHT in holds or holds.count(Holds.OPTION) > 1)


def are_sides(parts: Sequence[str]) -> bool:
    """Such as "Question" and "Answer", or "English" and "Spanish"."""
    return len(parts) == 2 and parts[1][:1].isupper() and bool(find_header([Row(0, (*parts,))]))


def is_of_pupils(heading: str) -> bool:
    return "?" not in heading and bool(_OF_PUPILS.fullmatch(_plain(re.sub(r"\d", "", heading))))


def is_instruction(text: str) -> bool:
    return bool(_INSTRUCTION.match(fold(text[:40])))


def is_section_title(parts: Sequence[str]) -> bool:
    """Such as "Unit 3" and "Plants", or "Science" and "week 4"."""
    return "?" not in parts[0] and any(map(names_a_section, parts))


def names_a_section(text: str) -> bool:
    """Such as "Unit 3" or "Repaso del tema 2"."""
    return text.count(" ") < 4 and bool(_SECTION.search(fold(text)))


def is_label(text: str) -> bool:
    """Such as the "Date" of "Date: 3 May"."""
    return text[:1].isupper() and bool(_LABEL.fullmatch(fold(text)))
