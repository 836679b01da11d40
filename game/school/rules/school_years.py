"""Guesses the age of a class from its name, or from the year that its list gave."""

import re
from collections.abc import Collection
from functools import lru_cache

from game.letters import fold
from game.school.model import AGE_BANDS
from game.school.spelling import natural

# A pupil's age is the number of their year, plus this.
AGE_BEFORE = {"primary": 5, "secondary": 11, "upper": 15, "years": 4, "grades": 5}
YOUNGEST_STAGE = "years"  # the reading that makes a bare "4A" as young as it can be
_LAST_YEAR = {"primary": 6, "secondary": 4, "years": 13, "grades": 12}
# Matched against a name's words and numbers, so "E1A" is "e 1 a". The first that fits wins.
_STAGES = {
    "infants": (
        r"infantil|infants?|ei|parvul\w*|reception|nursery|kinder\w*"
        r"|^[pi] [345]|[0-5] (años|anos|anys)"
    ),
    "years": r"years?|yr|^y",
    "grades": r"grade",
    "upper": (
        r"bac|bach\w*|bat|batx\w*|btx|bto|fpb?|cf\w*|cicl[oe] formati\w+|sixth form"
        r"|^b [12] [a-z]$"
    ),
    "secondary": r"o?eso[a-h]?|sec|secundaria|secondary|^s [1-4]|^e [1-4] [a-z]$",
    "primary": r"pri|prim|primaria|primary|ep|epo|epri",
}
_ORDINALS = (
    r"primer[oa]?|primeiro|first",
    r"segundo|segon|second",
    r"tercero?|terceiro|third",
    r"cuarto|quart|fourth",
    r"quinto|cinque|fifth",
    r"sexto|sise|sixth",
)
_FILLER = r"\b(curso?|class?e?|grupo?|group|form|de)\b"
# A year and its group, and no more. Any other letters may name a stage that we do not know:
# CS 1 is ten-year-olds in one school and adults in the next. From 7 up, they are initials.
_ENDINGS = "r|n|t|e|o|er|ero|ro|do|on|rt|to|mo|vo|no|st|nd|rd|th"
_BARE = (
    rf"([0-9]+( ({_ENDINGS}))?|{'|'.join(_ORDINALS)})( [a-z]| [0-9])?"
    r"|([7-9]|1[0-3]) [a-z]{2,3}"
)


@lru_cache(maxsize=1024)
def _read(name: str) -> tuple[str, int]:
    """The stage that a name gives, and its year. Either may be missing: "" and 0."""
    pieces = re.findall(r"[a-zñç]+|[0-9]+", re.sub(r"\b([a-z])\.", r"\1", fold(name)))  # E.S.O.
    words = " ".join(pieces)
    stage = next((key for key, said in _STAGES.items() if re.search(rf"\b({said})\b", words)), "")
    # "2026/27" is the school year, and "Aula 12" a room.
    words = re.sub(rf"\b([0-9]{{4}}( [0-9]{{2}})?|(aula|room) [0-9]+)\b|{_FILLER}", "", words)
    cycle = re.search(r"\bcicl[oe]\b", words)  # it has a number, but spans two years
    if cycle or not (stage or re.fullmatch(_BARE, " ".join(words.split()))):
        return stage, 0
    numbers = re.findall(r"\b[0-9]{1,2}\b", words)
    spelt = [n for n, said in enumerate(_ORDINALS, 1) if re.search(rf"\b({said})\b", words)]
    return stage, next((n for n in [*map(int, numbers), *spelt] if 1 <= n <= 13), 0)


def clearest(name: str, year: str) -> str:
    """Whichever says more about a class's age. Every function here takes it for a name."""
    return max(year, name, key=lambda text: sum(map(bool, _read(text)))) if year else name


def bare_classes(classes: Collection[str]) -> list[str]:
    """Those such as "1A", which give a year but do not say of what."""
    return [name for name in classes if not _read(name)[0] and _read(name)[1]]


def likely_stage(classes: Collection[str]) -> str:
    """What the bare classes probably are, going by the company they keep."""
    stages = {_read(name)[0] for name in classes}
    highest = max((_read(name)[1] for name in bare_classes(classes)), default=0)
    if highest > 6 or "years" in stages:
        return "years"
    if highest <= 4 and "secondary" not in stages and stages & {"primary", "upper"}:
        return "secondary"
    return "primary"


def age(name: str, bare_stage: str) -> int | None:
    """How old the class's pupils are as its year begins, unless the name leaves any doubt."""
    stage, year = _read(name)
    if stage == "infants":
        return year if 1 <= year <= 5 else 4
    stage = stage or bare_stage
    if stage != "upper" and not 1 <= year <= _LAST_YEAR[stage]:
        return None
    return AGE_BEFORE[stage] + year


def age_band(name: str, bare_stage: str) -> str:
    """One of AGE_BANDS, or "" if the name leaves any doubt."""
    years = age(name, bare_stage)
    if years is None:
        return ""
    return next((band for band in AGE_BANDS if years <= int(band.split("-")[1])), AGE_BANDS[-1])


def order(name: str) -> tuple[object, ...]:
    """A sort key: youngest first, then names that give no age, then the class with no name.

    It looks at one name alone, so that every list has the same order. "1A" is taken for primary.
    """
    years = age(name, "primary") or age(name, "grades") or age(name, "years") or 99
    return not name, years, natural(name), name
