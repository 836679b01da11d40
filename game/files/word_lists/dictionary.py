"""The words that ship with Recreo. docs/programmers/dictionaries.md describes their files."""

from collections.abc import Iterable, Iterator, Set
from functools import cache
from itertools import chain, filterfalse
from typing import TypeVar

from game.resources import WORDLISTS, files_in, read
from game.school.rules.profanity import rude_words

T = TypeVar("T")


class Guesses(Set[str]):
    """Keeps a file's words as one text. A set of 30,000 would take megabytes at every seat."""

    def __init__(self, lines: str, blocked: Set[str], answers: Set[str]) -> None:
        self._lines, self._blocked, self._answers = "\n" + lines, blocked, answers
        self._count = sum(1 for _word in self)

    def __contains__(self, word: object) -> bool:
        return word in self._answers or (word not in self._blocked and f"\n{word}\n" in self._lines)

    def __iter__(self) -> Iterator[str]:
        left_out = {*self._blocked, *self._answers}
        return chain(self._answers, filterfalse(left_out.__contains__, self._lines.split()))

    def __len__(self) -> int:
        return self._count

    @classmethod
    def _from_iterable(cls, words: Iterable[T]) -> frozenset[T]:
        """`Set` builds the result of `|`, `&`, `-` and `^` with this."""
        return frozenset(words)


def accepted(language: str, length: int, answers: Set[str] = frozenset()) -> Set[str]:
    """The folded words that make a guess: `answers`, and ours if they have 4, 5 or 6 letters."""
    path = WORDLISTS / "guesses" / f"{language}-{length}.txt"
    lines = read(path).decode() if path in files_in(path.parent, ".txt") else ""
    # The files are built clean. This covers a word that was blocked after they were built.
    return Guesses(lines, rude_words(language), answers)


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
