"""Folding words, so that case and accents make no difference."""

import re
import unicodedata
from functools import lru_cache

from game import languages

OWN_LETTERS = "".join(dict.fromkeys("".join(each.own_letters for each in languages.ALL)))
ALPHABET = "abcdefghijklmnopqrstuvwxyz" + OWN_LETTERS


@lru_cache(maxsize=1024)
def _fold_letter(letter: str) -> str:
    if letter in OWN_LETTERS:
        return letter
    parts = unicodedata.normalize("NFD", letter.replace("ŀ", "l"))
    return "".join(part for part in parts if not unicodedata.combining(part) and part != "·")


def fold(word: str) -> str:
    """Lower case without accents. Ñ and ç are letters of their own, and l·l is two."""
    if word.isascii():
        return word.lower()
    return "".join(map(_fold_letter, unicodedata.normalize("NFC", word.lower())))


def is_word(folded: str) -> bool:
    """Whether a folded word can be typed on the arcade's keyboard."""
    return bool(folded) and all(letter in ALPHABET for letter in folded)


def mend_double_l(text: str) -> str:
    """Normalise Catalan's l·l, which is often typed with another dot or with the letter ŀ."""
    text = re.sub(r"(?<=[lL])[.•∙‧](?=[lL])", "·", text)
    return text.replace("ŀ", "l·").replace("Ŀ", "L·")
