"""Keeps rude words off the big screen without turning away anybody's real name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from game import languages
from game.letters import ALPHABET, fold
from game.resources import WORDLISTS

_LOOKALIKES = str.maketrans("013456789@$!€", "oieasgtbgasie")
# The digits of "Leo 455" and "Pol 1A" stand for no letters.
_NUMBER_OR_CLASS = re.compile(r"(?<!\S)\d{2,}(?!\S)|(?<=\w\w) 1[A-Fa-f]$|(?<=[a-z]{2})1[A-F]$")
_MOST_PIECES = 6  # how many pieces a word may be cut into, counting lone letters in a row as one


def rude_guess(word: str, language: str) -> bool:
    """Whether a whole word is rude in any of our languages and not innocent in this one."""
    return fold(word.strip()) in rude_words(language)


@cache
def rude_words(language: str) -> frozenset[str]:
    """Every folded word that `rude_guess` refuses."""
    rude = _in_all_languages("anywhere", "whole", "guesses")
    return frozenset(_with_plurals(rude) - _with_plurals(_read(language)["innocent"]))


def rude_name(text: str) -> bool:
    """Whether a nickname is rude in any of our languages, even in disguise."""
    anywhere, whole, harmless = _patterns()
    for reading in _readings(text):
        # "#" is no letter, so nothing is found in or across the harmless part of a word.
        words = harmless.sub("#", reading).split()
        if any(map(anywhere.search, words)) or any(map(whole.fullmatch, _joined(words))):
            return True
    return False


def _readings(text: str) -> set[str]:
    """The ways a text might be read, each as folded words with one space between them."""
    text = _NUMBER_OR_CLASS.sub(" ", unicodedata.normalize("NFKC", text))
    readings = set()
    for spelling in (fold(text), fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text))):
        without_last_number = re.sub(r"\d+\b", " ", spelling)
        one_as_l = re.sub(r"1(?=.*[a-z])", "l", spelling)  # but "Ana1" ends in a number
        for version in (spelling, without_last_number, one_as_l):
            readings.add(_tidy(version.translate(_LOOKALIKES)))
        readings.add(_tidy(spelling))
    return readings


def _tidy(text: str) -> str:
    """Keep the letters, close up "w o r d", and cut any long repeat down to three."""
    spaced = " ".join(re.findall(f"[{ALPHABET}]+", text))
    closed = re.sub(r"(?<=\b\w) (?=\w\b)", "", spaced)
    return re.sub(r"(.)\1{3,}", r"\1\1\1", closed)


def _joined(words: list[str]) -> Iterator[str]:
    """Each word, and each run of neighbours as one word."""
    for start in range(len(words)):
        for end in range(start, min(start + _MOST_PIECES, len(words))):
            yield "".join(words[start : end + 1])


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    nicknames = _read("nicknames")
    anywhere = _any_of(_in_all_languages("anywhere"))
    rude = _any_of(_in_all_languages("anywhere", "whole"))
    glue = _any_of(nicknames["glue"])
    whole = f"{glue}{{0,2}}(?:{rude}s?){{1,2}}{glue}{{0,2}}"
    harmless = _any_of(nicknames["harmless"]).replace("_", " ")
    return re.compile(anywhere), re.compile(whole), re.compile(harmless)


def _any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, in which a letter may be repeated but never left out."""
    stretched = (
        "".join("".join(run) + "+" for _letter, run in groupby(word))
        for word in sorted(words, key=lambda word: (-len(word), word))
    )
    return f"(?:{'|'.join(stretched)})"


def _with_plurals(words: set[str]) -> set[str]:
    return words | {word + "s" for word in words}


def _in_all_languages(*groups: str) -> set[str]:
    return {word for code in languages.BY_CODE for group in groups for word in _read(code)[group]}


@cache
def _read(name: str) -> dict[str, set[str]]:
    import tomllib

    text = (WORDLISTS / "blocked" / f"{name}.toml").read_text(encoding="utf-8-sig")
    return {group: set(fold(words).split()) for group, words in tomllib.loads(text).items()}
