"""Numbers as a question writes them, and as a player types them. All arithmetic is exact.

A formula is plain text: "2/7 + 3/7", "7 + ? = 10", "8^(2/3)". `ui.maths` draws one.
"""

import re
from decimal import Decimal
from fractions import Fraction

from game.i18n import decimal_mark

BLANK = "?"

Number = int | Fraction

_TYPED = re.compile(r"-?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+|[0-9]+/0*[1-9][0-9]*)")


def written(number: Number) -> str:
    """A whole number or a decimal, with a true minus sign and the language's decimal mark."""
    digits = f"{Decimal(number.numerator) / number.denominator:f}"
    return as_shown(digits)


def as_fraction(number: Number) -> str:
    """In its simplest form: "3/4", or "2"."""
    return as_shown(str(number))


def as_shown(typed: str) -> str:
    return typed.replace("-", "−").replace(",", ".").replace(".", decimal_mark())


def bracketed(number: Number) -> str:
    """As it is written after a sign: 7 − (−2)."""
    return f"({written(number)})" if number < 0 else written(number)


def value_of(text: str) -> Fraction | None:
    """The value of "12", "−0,5" or "3/4". Anything unfinished, such as "3/", has none."""
    text = text.replace("−", "-")
    return Fraction(text.replace(",", ".")) if _TYPED.fullmatch(text) else None


def with_blank(formula: str) -> str:
    """A formula that shows where its answer goes: "7 × 8" becomes "7 × 8 = ?"."""
    return formula if BLANK in formula else f"{formula} = {BLANK}"


def solved(formula: str, answer: str) -> str:
    """A formula with its answer in place: "7 × 8 = 56"."""
    return with_blank(formula).replace(BLANK, answer)
