"""The words that ship with Recreo. docs/programmers/dictionaries.md describes their files."""

from functools import cache

from game.resources import WORDLISTS, files_in, read
from game.school.rules.profanity import rude_words


def accepted(language: str, length: int) -> frozenset[str]:
    """The folded words that make a guess. We have them for 4, 5 and 6 letters only."""
    path = WORDLISTS / "guesses" / f"{language}-{length}.txt"
    if path not in files_in(path.parent, ".txt"):
        return frozenset()
    # The files are built clean. This covers a word that was blocked after they were built.
    return frozenset(read(path).decode().split()) - rude_words(language)


def contest_words(language: str) -> list[str]:
    return (WORDLISTS / "contest" / f"{language}.txt").read_text(encoding="utf-8").split()


@cache
def pictures(language: str) -> dict[str, str]:
    """The emoji for each word that has one. Accents count: "papa" is not "papá"."""
    text = (WORDLISTS / "pictures.tsv").read_text(encoding="utf-8")
    heading, *rows = (line.split("\t") for line in text.splitlines())
    if language not in heading:
        return {}
    column = heading.index(language)
    return {word: f"words/{row[0]}" for row in rows for word in row[column].split() if word != "-"}
