"""Questions on whole numbers that are more than one plain operation."""

import math

from game.decks.explanation import (
    Between,
    Counters,
    DotArray,
    Equation,
    Explanation,
    Figure,
    Layers,
    NumberLine,
    NumberLists,
    PlaceValue,
)
from game.decks.kinds.operations import LARGEST_ARRAY, MOST_COUNTERS, operation, step
from game.decks.operation import SIGNS, Operation
from game.decks.question import AnswerForm, Question
from game.i18n import _


def _whole(formula: str, answer: int, working: Explanation, prompt: str = "") -> Question:
    return Question(formula, (str(answer),), working, prompt, AnswerForm.WHOLE)


def bond(part: int, whole: int) -> Question:
    """7 + ? = 10"""
    rest = whole - part
    if whole <= MOST_COUNTERS:
        tip = _("How many more to make {n}? Count the empty ones.", n=whole)
        working = Explanation(tip, Counters(part, rest, asks_how_many=True))
    elif ones := rest % 10:
        tip = _("Go to the next ten, then on to {n}. Add up the jumps.", n=whole)
        line = NumberLine(part, (ones, rest - ones), asks_how_many=True)
        working = Explanation(tip, line, (step(ones, "+", rest - ones),))
    else:
        tip = _("Jump in tens to {n}. Add up the jumps.", n=whole)
        working = Explanation(tip, NumberLine(part, (10,) * (rest // 10), asks_how_many=True))
    return _whole(f"{part} + ? = {whole}", rest, working)


def double_or_half(number: int, which: str) -> Question:
    """Double 7, or half of 14."""
    counters = Counters(number, number)
    if which == "double":
        tip = _("Double means the same again.")
        working = Explanation(tip, counters, (step(number, "+", number),))
        return _whole(_("Double {n}", n=number), 2 * number, working)
    tip = _("Share {n} into two equal groups. How many are in one?", n=2 * number)
    return _whole(_("Half of {n}", n=2 * number), number, Explanation(tip, counters))


def missing_factor(known: int, missing: int) -> Question:
    """7 × ? = 56"""
    product = known * missing
    return _whole(f"{known} × ? = {product}", missing, operation(product, "/", known).explanation)


def scaled_fact(tens: int, sign: str, factor: int) -> Question:
    """60 × 7, or 420 ÷ 7."""
    small = Operation(tens if sign == "*" else tens * factor, sign, factor)
    tip = _("Work out {fact}. The answer is ten times as big.", fact=small)
    steps = (step(*small), step(small.answer, "*", 10))
    working = Explanation(tip, PlaceValue(small.answer, 0, 1), steps)
    return _whole(f"{10 * small.left} {SIGNS[sign]} {factor}", 10 * small.answer, working)


def rounding(number: int, unit: int) -> Question:
    """47 to the nearest 10."""
    low = number // unit * unit
    high, halfway = low + unit, low + unit // 2
    tip = _("Is {n} nearer to {low} or to {high}?", n=number, low=low, high=high)
    if number == halfway:
        tip = _("{n} is exactly halfway, and halfway rounds up.", n=number)
    working = Explanation(tip, Between(low, number, high))
    prompt = {  # Other languages name the place, and not its number.
        10: _("Round to the nearest 10"),
        100: _("Round to the nearest 100"),
        1000: _("Round to the nearest 1000"),
    }[unit]
    return _whole(f"{number} ≈ ?", high if number >= halfway else low, working, prompt)


def order_of_operations(shape: str, a: int, b: int, c: int) -> Question:
    """2 + 3 × 4, and three more shapes."""
    tip = _("Multiply and divide before you add or take away.")
    steps: tuple[Equation, ...]
    match shape:
        case "product":
            formula, steps = f"{a} + {b} × {c}", (step(b, "*", c), step(a, "+", b * c))
        case "quotient":
            formula, steps = f"{a} − {b * c} ÷ {c}", (step(b * c, "/", c), step(a, "-", b))
        case "brackets":
            tip = _("Work out the brackets first.")
            formula, steps = f"{a} × ({b} + {c})", (step(b, "+", c), step(a, "*", b + c))
        case _:
            tip = _("Powers come first, then multiplying, then adding.")
            formula = f"{a} + {b} × {c}²"
            steps = (step(c, "^", 2), step(b, "*", c * c), step(a, "+", b * c * c))
    return _whole(formula, int(steps[-1].answer), Explanation(tip, None, steps))


def common_factor_or_multiple(which: str, a: int, b: int) -> Question:
    if which == "factor":
        first, second = (tuple(n for n in range(1, of + 1) if of % n == 0) for of in (a, b))
        tip = _("List the factors of each. Which is the highest in both lists?")
        working = Explanation(tip, NumberLists((a, b), (first, second)))
        formula = _("HCF({a}, {b})", a=a, b=b)
        return _whole(formula, math.gcd(a, b), working, _("Highest common factor"))
    lowest = math.lcm(a, b)
    first, second = (tuple(range(of, lowest + of + 1, of)) for of in (a, b))
    tip = _("List the multiples of each. Which is the lowest in both lists?")
    working = Explanation(tip, NumberLists((a, b), (first, second)))
    return _whole(_("LCM({a}, {b})", a=a, b=b), lowest, working, _("Lowest common multiple"))


def power_or_root(which: str, base: int, index: int) -> Question:
    """2^5, √49 or ∛27."""
    power = base**index
    if which == "power":
        product = " × ".join([str(base)] * index)
        tip = _("{power} means {product}.", power=f"{base}^{index}", product=product)
        steps = (step(base, "^", 3), step(base**3, "*", base ** (index - 3)))
        return _whole(f"{base}^{index}", power, Explanation(tip, None, steps))
    figure: Figure | None
    if index == 2:
        tip = _("Which number, times itself, makes {n}?", n=power)
        figure = DotArray((base,), base, asks_how_many=True) if base <= LARGEST_ARRAY else None
    else:
        tip = _("Which number, cubed, makes {n}?", n=power)
        figure = Layers(base) if base <= 6 else None
    working = Explanation(tip, figure, (Equation(f"?^{index} = {power}", str(base)),))
    return _whole(f"{'√∛'[index - 2]}{power}", base, working)
