"""Questions on decimals and place value. A decimal is given as its digits and a power of ten."""

from fractions import Fraction

from game.decks.explanation import Equation, Explanation, Figure, NumberLine, Overlap, PlaceValue
from game.decks.kinds.operations import step
from game.decks.notation import written
from game.decks.operation import SIGNS, Operation
from game.decks.question import Question
from game.i18n import _, plural

TEN = Fraction(10)
# A large unit, a small one, and the power of ten between them.
UNITS = {
    "km": ("m", 3), "m": ("cm", 2), "cm": ("mm", 1), "kg": ("g", 3), "l": ("ml", 3),
}  # fmt: skip


def _moved(digits: int, exponent: int, shift: int) -> Equation:
    sign, before = "×" if shift > 0 else "÷", digits * TEN**exponent
    return Equation(f"{written(before)} {sign} {10 ** abs(shift)}", written(before * TEN**shift))


def _how_to_move(shift: int) -> str:
    if shift > 0:
        return plural(
            "Each digit moves {n} place to the left.",
            "Each digit moves {n} places to the left.",
            shift,
        )
    return plural(
        "Each digit moves {n} place to the right.",
        "Each digit moves {n} places to the right.",
        -shift,
    )


def by_powers_of_ten(digits: int, exponent: int, shift: int) -> Question:
    """3.4 × 100, or with a negative `shift`, 34 ÷ 100."""
    formula, answer = _moved(digits, exponent, shift)
    working = Explanation(_how_to_move(shift), PlaceValue(digits, exponent, shift))
    return Question(formula, (answer,), working)


def metric(unit: str, tenths: int, way: str) -> Question:
    """3.5 km = ? m, or the way "up", 3500 m = ? km."""
    small, shift = UNITS[unit]
    fact = Equation(f"1 {unit} = ? {small}", str(10**shift))
    exponent, given, wanted = -1, unit, small
    tip = _("A smaller unit needs a bigger number, so multiply.")
    if way == "up":
        exponent, shift, given, wanted = shift - 1, -shift, small, unit
        tip = _("A bigger unit needs a smaller number, so divide.")
    last = _moved(tenths, exponent, shift)
    working = Explanation(tip, PlaceValue(tenths, exponent, shift), (fact, last))
    formula = f"{written(tenths * TEN**exponent)} {given} = ? {wanted}"
    return Question(formula, (last.answer,), working)


def add_decimals(first: int, sign: str, second: int, places: int) -> Question:
    """0.7 + 0.6, given in tenths or hundredths."""
    unit, total = TEN**-places, Operation(first, sign, second).answer
    tip = _("Count in tenths.") if places == 1 else _("Count in hundredths.")
    way = 1 if sign == "+" else -1
    to_whole = (-way * first) % 10**places
    parts = (to_whole, second - to_whole) if 0 < to_whole < second else (second,)
    line = NumberLine(first, tuple(way * part for part in parts), places=places)
    steps = (step(first, sign, second), _moved(total, 0, -places))
    formula = f"{written(first * unit)} {SIGNS[sign]} {written(second * unit)}"
    return Question(formula, (written(total * unit),), Explanation(tip, line, steps))


def multiply_decimals(first: int, second: int, places: int) -> Question:
    """0.3 × 4 with one place in all, or 0.3 × 0.4 with two."""
    last = _moved(first * second, 0, -places)
    tip = _("Multiply as whole numbers. Then put back as many decimal places as you took out.")
    figure: Figure = PlaceValue(first * second, 0, -places)
    if places == 2 and first < 10:
        figure = Overlap(10, 10, first, second)
    formula = f"{written(first / TEN)} × {written(second / TEN ** (places - 1))}"
    working = Explanation(tip, figure, (step(first, "*", second), last))
    return Question(formula, (last.answer,), working)


def standard_form(which: str, tenths: int, power: int) -> Question:
    """4.5 × 10^3, or 4500 = 4.5 × 10^?"""
    front, value = written(tenths / TEN), written(tenths * TEN ** (power - 1))
    figure = PlaceValue(tenths, -1, power)
    if which == "value":
        working = Explanation(_how_to_move(power), figure, (_moved(tenths, -1, power),))
        index = power if power > 0 else f"({written(power)})"
        return Question(f"{front} × 10^{index}", (value,), working)
    tip = _("Count the places that the digits move. Left is positive, and right is negative.")
    return Question(f"{value} = {front} × 10^?", (written(power),), Explanation(tip, figure))
