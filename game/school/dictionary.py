"""The words that the word game accepts as guesses."""

from functools import lru_cache

from game.resources import WORDLISTS
from game.school.manners import rude_words


@lru_cache(maxsize=1)  # a round needs one list, and the largest takes a few megabytes
def accepted(language: str, length: int) -> frozenset[str]:
    """The folded words of 4, 5 or 6 letters in "en", "es", "gl" or "ca", without the rude ones."""
    text = (WORDLISTS / "guesses" / f"{language}-{length}.txt").read_text(encoding="utf-8")
    # The files are built clean. This covers a word that was blocked after they were built.
    rude = rude_words(language)
    return frozenset(word for word in text.split() if word not in rude)
