"""Build wordlists/guesses/ from Debian's spelling dictionaries.

apt-get install hunspell hunspell-es hunspell-gl hunspell-ca scowl
pip install -e ".[assets]"
python -m tools.build.dictionaries
"""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spylls.hunspell import readers  # type: ignore[import-untyped]

from game import languages
from game.files.word_lists import dictionary
from game.languages import Language
from game.letters import fold, is_word
from game.resources import WORDLISTS
from game.school.rules.profanity import rude_words

HUNSPELL = Path("/usr/share/hunspell")
SCOWL = Path("/usr/share/dict/scowl")
SCOWL_KINDS = (
    "english", "british", "british_z", "american",
    "variant_1", "british_variant_1", "variant_2", "british_variant_2",
)  # fmt: skip
SCOWL_LEVEL = 70  # above this come words that only word-game champions know
LENGTHS = (4, 5, 6)

# The Galician dictionary tags names and abbreviations. The others do not.
NOT_A_WORD = re.compile(r"po:(antropónimo|topónimo|nome|sigla|abreviatura|símbolo|tecla)")
ABBREVIATIONS = {"avda", "dcha", "dpto", "izda", "izdo", "dcho", "srta", "sres", "sras", "tfno"}
ROMAN_NUMERAL = re.compile(r"c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")

# The ending of a short word, and the endings of its diminutives. The first that fits is used.
DIMINUTIVES = {
    "es": {"co": "quito", "ca": "quita", "go": "guito", "ga": "guita", "zo": "cito", "za": "cita",
           "o": "ito ita itos", "a": "ita itas", "e": "ito ita"},
    "gl": {"co": "quiño", "ca": "quiña", "go": "guiño", "ga": "guiña", "zo": "ciño", "za": "ciña",
           "o": "iño iña iños", "a": "iña iñas", "e": "iño iña"},
    "ca": {"ca": "queta", "ga": "gueta", "ça": "ceta", "a": "eta etes", "c": "quet", "ç": "cet",
           "t": "tet tets", "l": "let lets", "p": "pet", "m": "met", "r": "ret", "ny": "nyet"},
}  # fmt: skip


def english() -> Iterator[str]:
    """SCOWL keeps names and abbreviations in other files, and lists every inflected form."""
    for kind in SCOWL_KINDS:
        for path in SCOWL.glob(f"{kind}-words.*"):
            if int(path.suffix[1:]) <= SCOWL_LEVEL:
                yield from path.read_text(encoding="utf-8").split()


def inflected(name: str) -> Iterator[str]:
    """Each lower-case stem with a prefix and up to two suffixes. Not all are real words."""
    rules, context = readers.read_aff(readers.FileReader(HUNSPELL / f"{name}.aff"))
    entries = (HUNSPELL / f"{name}.dic").read_text(encoding="utf-8").splitlines()[1:]
    for entry in entries:
        if not entry[:1].islower() or NOT_A_WORD.search(entry):
            continue
        root, _, written_flags = entry.split()[0].partition("/")
        flags = list(context.parse_flags(written_flags))
        # Spanish holds even "dedo" as de + do. Elsewhere prefixes make only l'any and kkat.
        prefixed = with_prefix(root, flags, rules) if name == "es_ES" else ()
        for stem in (root, *prefixed):
            yield stem
            for form, more_flags in with_suffix(stem, flags, rules):
                yield form
                if len(form) <= max(LENGTHS) + 2:  # a second suffix may take letters away
                    yield from (twice for twice, _ in with_suffix(form, more_flags, rules))


def with_prefix(stem: str, flags: Iterable[str], rules: Any) -> Iterator[str]:
    for flag in flags:
        for prefix in rules.PFX.get(flag, ()):
            if prefix.cond_regexp.search(stem):
                yield prefix.add + stem.removeprefix(prefix.strip)


def with_suffix(stem: str, flags: Iterable[str], rules: Any) -> Iterator[tuple[str, set[str]]]:
    for flag in flags:
        for suffix in rules.SFX.get(flag, ()):
            if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
                yield stem.removesuffix(suffix.strip) + suffix.add, suffix.flags


def diminutives(language: Language) -> Iterator[str]:
    """Those of the short words that children know, which spelling dictionaries leave out.

    Made from the whole dictionary, most would be nonsense and some would be rude.
    """
    rules = DIMINUTIVES.get(language.code, {})
    classic = (WORDLISTS / language.word_file).read_text(encoding="utf-8").split()
    known = [
        *classic,
        *dictionary.contest_words(language.code),
        *dictionary.pictures(language.code),
    ]
    for word in map(fold, known):
        ending = next((ending for ending in rules if word.endswith(ending)), "")
        if ending and len(word) <= 4 and not re.search("[aeiou]{2}$", word):
            yield from (word.removesuffix(ending) + small for small in rules[ending].split())


def extra(language: str) -> list[str]:
    path = WORDLISTS / "extra" / f"{language}.txt"
    return re.sub(r"#.*", "", path.read_text(encoding="utf-8")).split() if path.exists() else []


def playable(words: Iterable[str]) -> set[str]:
    short = {word for word in words if len(word) <= max(LENGTHS) + 1}  # the dot of l·l is extra
    return {
        word
        for word in short - ABBREVIATIONS
        if word.islower()
        and len(fold(word)) in LENGTHS
        and is_word(fold(word))
        and not ROMAN_NUMERAL.fullmatch(word)
    }


def misspelt(words: set[str], name: str) -> set[str]:
    check = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", str(HUNSPELL / name), "-L"],
        input="\n".join(words) + "\n",
        capture_output=True,
        check=True,
        encoding="utf-8",
        env={**os.environ, "LC_ALL": "C.UTF-8"},
    )
    return set(check.stdout.split())


def write(language: str, words: set[str]) -> None:
    clean = {fold(word) for word in words} - rude_words(language)
    for length in LENGTHS:
        lines = sorted(f"{word}\n" for word in clean if len(word) == length)
        path = WORDLISTS / "guesses" / f"{language}-{length}.txt"
        path.write_text("".join(lines), encoding="utf-8", newline="\n")
        print(f"{path.name}: {len(lines)} words")


def main() -> None:
    for language in languages.ALL:
        if language.hunspell:
            forms = playable(inflected(language.hunspell))
            words = forms - misspelt(forms, language.hunspell)
        else:
            words = playable(english())
        if not words:
            raise SystemExit(f"No words were found for {language.name}. Is its dictionary there?")
        more = [*extra(language.code), *diminutives(language)]
        write(language.code, playable([*words, *more]))


if __name__ == "__main__":
    main()
