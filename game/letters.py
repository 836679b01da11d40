"""What counts as the same letter."""

import unicodedata
from functools import lru_cache

ALPHABET = "abcdefghijklmnopqrstuvwxyzñç"


@lru_cache(maxsize=1024)
def _fold_letter(letter: str) -> str:
    if letter in "ñç":
        return letter
    parts = unicodedata.normalize("NFD", letter.replace("ŀ", "l"))
    return "".join(part for part in parts if not unicodedata.combining(part) and part != "·")


def fold(word: str) -> str:
    """Lower case without accents. Ñ and ç are letters of their own, and l·l is two."""
    return "".join(map(_fold_letter, unicodedata.normalize("NFC", word.lower())))


def is_word(folded: str) -> bool:
    """Whether a folded word can be typed on the arcade's keyboard."""
    return bool(folded) and all(letter in ALPHABET for letter in folded)
