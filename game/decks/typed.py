"""Whether what a player typed is the answer that a teacher wrote."""

import re
import unicodedata
from difflib import SequenceMatcher
from fractions import Fraction
from itertools import zip_longest

from game.decks.notation import value_of
from game.i18n import decimal_mark
from game.letters import fold, mend_double_l

# Word processors put in signs that no keyboard has.
_AS_ON_A_KEYBOARD = str.maketrans(
    dict.fromkeys("’‘´`ʼ", "'") | dict.fromkeys("“”«»", '"') | dict.fromkeys("−–—‐‑", "-")
)
_SPARE_SPACE = re.compile(r"(?<=\W) | (?=\W)|(?<=\d) (?=\D)")
_IN_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:[., ][0-9]{3})+")


def as_spelt(text: str) -> str:
    """Normalise a text for comparing: case, spare spaces, kinds of quote and a last full stop."""
    text = unicodedata.normalize("NFKC", mend_double_l(text).translate(_AS_ON_A_KEYBOARD))
    text = _SPARE_SPACE.sub("", " ".join(text.lower().replace("⁄", "/").split()))
    return text.removesuffix(".") or text


def is_answer(typed: str, answer: str) -> bool:
    """Accents do not count, and a number may be written in any way."""
    given, wanted = (fold(as_spelt(text)).replace(",", ".") for text in (typed, answer))
    return given == wanted or (_value(typed) is not None and _value(typed) == _value(answer))


def aligned(typed: str, word: str) -> list[tuple[str, str, bool]]:
    """The letters of both, side by side, and whether they agree. "" stands for a missing one."""
    given, wanted = as_spelt(typed), as_spelt(word)
    shown = word if len(word) == len(wanted) else wanted  # with its capitals
    return [
        (first, second, tag == "equal")
        for tag, i, i_end, j, j_end in SequenceMatcher(None, given, wanted).get_opcodes()
        for first, second in zip_longest(given[i:i_end], shown[j:j_end], fillvalue="")
    ]


def _value(text: str) -> Fraction | None:
    text = as_spelt(text)
    if _IN_THOUSANDS.fullmatch(text) and decimal_mark() not in text:  # "1,000" is not 1
        text = re.sub("[., ]", "", text)
    return value_of(text)
