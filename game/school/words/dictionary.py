"""The words that the word game accepts as guesses."""

from game.resources import WORDLISTS
from game.school.words.profanity import rude_words


def accepted(language: str, length: int) -> frozenset[str]:
    """The folded words of 4, 5 or 6 letters in "en", "es", "gl" or "ca", without the rude ones."""
    text = (WORDLISTS / "guesses" / f"{language}-{length}.txt").read_text(encoding="utf-8")
    # The files are built clean. This covers a word that was blocked after they were built.
    rude = rude_words(language)
    return frozenset(word for word in text.split() if word not in rude)
