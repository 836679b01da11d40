"""What headings mean, in English, Spanish, Galician, Catalan, Portuguese and French."""

import re
from collections.abc import Sequence
from enum import Enum

from game.letters import fold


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
    NUMBER = r"(question )?(n[oº]?|num|number|numero|id)( p(re|er)gunta)?|"
    # A side of a flashcard. The first is asked, and the second is the answer.
    SIDE = (
        r"front|back|anverso|reverso|term(ino|e|o)?|word|palab?v?ra|paraula|mot|concepto?"
        r"|defini\w+|meaning|significa\w+|translation|tradu\w+|country|pais|capital|sum|operacion?"
        r"|english|ingles|angles|anglais|spanish|espa[nñ]\w+|castell\w+|french|fran[cç]\w+s"
        r"|german|aleman|deutsch|galician|gal+ego|catalan?|portugues\w*|italiano?|latin"
    )
    OTHER = r".*"


_CHOICE = r"(answers?|options?|choi\w+|respuestas?|respost\w+|opcion?|opçao|alternativa|reponses?)"
_PATTERNS = {
    holds: re.compile(holds.value.replace("@", _CHOICE).replace("#", "[1-9a-h]")) for holds in Holds
}
_FILLER = {"text", "texto", "texte", "the", "of", "de", "del", "la", "da", "do", "optional"}
_ABOUT_PUPILS = re.compile(
    r"(first |last |full |given |family |student |pupil )?name|(sur|fore|first|last)name|pupil"
    r"|student|nom(bre|e)?( .*)?|(.* )?(apel+idos?|cognoms?)( .*)?|alumn.*|estudi?ante?|class?e?"
    r"|curso?|grupo?|group|form|year|grade|grado|unidad"
)
_SECTION = re.compile(
    r"\b(week|unit|topic|lesson|part|section|chapter|exercise|year|grade|round|level|quiz|test"
    r"|se[t]?mana|semaine|tema|unidade?|unitat|unite|leccion|parte|partie|seccion?|bloque|nivel"
    r"|ejercicio|exercici[o]?|exercice|activi\w+|ronda|capitulo) (\d{1,2}|[ivx]{1,4}|[a-e])\b"
)
_LABEL = re.compile(
    r"name|date|class|teacher|subject|topic|title|instructions?|notes?|homework|score|quiz|test"
    r"|nom(bre|e)?|fecha|data|curso?|clase|tema|titulo|instruccion\w+|nota|examen?|repaso|repas"
    r"|profesora?|asignatura|materia|revision|vocabulary|vocabulario?|example|ejemplo"
)


def _plain(heading: str) -> str:
    """ "Answer 1 - max 75 characters" is "answer 1"."""
    text = re.sub(r"\(.*?\)|\[.*?\]", "", heading[:200]).replace("#", " no ")
    text = fold(re.split(r" [-–—] |[:,]| m[aáà]x", text)[0])
    words = [word for word in re.findall(r"[^\W_]+", text) if word not in _FILLER]
    return re.sub(r" no (?=\d)", " ", " ".join(words))


def meaning(heading: str) -> Holds:
    if "?" in heading or "__" in heading:  # a question, such as "Right or wrong?"
        return Holds.OTHER
    text = _plain(heading)
    return next(holds for holds, pattern in _PATTERNS.items() if pattern.fullmatch(text))


def is_about_pupils(cells: Sequence[str]) -> bool:
    """Whether this is the header of a class list."""
    found = [cell for cell in cells if "?" not in cell and _ABOUT_PUPILS.fullmatch(_plain(cell))]
    return len(found) > 1


def names_a_section(text: str) -> bool:
    """Such as "Unit 3" or "Repaso del tema 2"."""
    short = len(text.split()) <= 4 and not re.search(r"[?_]|\w\.$", text)
    return short and bool(_SECTION.search(fold(text)))


def is_label(text: str) -> bool:
    """Such as the "Date" of "Date: 3 May"."""
    return text[:1].isupper() and bool(_LABEL.fullmatch(fold(text)))
