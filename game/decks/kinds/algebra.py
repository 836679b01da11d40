"""Equations and indices."""

from fractions import Fraction

from game.decks.explanation import Balance, Equation, Explanation
from game.decks.kinds.operations import step
from game.decks.notation import as_fraction, written
from game.decks.question import AnswerForm, Question
from game.i18n import _


def _side(xs: int, number: int) -> str:
    if not xs:
        return written(number)
    term = f"{xs}x" if xs > 1 else "x"
    return f"{term} {'+' if number > 0 else '−'} {abs(number)}" if number else term


def equation(xs: int, number: int, other_xs: int, x: int) -> Question:
    """3x + 4 = 19, or with `other_xs`, 5x + 4 = 2x + 19."""
    left = xs - other_xs
    total = left * x + number
    tip = _("Take {n} off both sides. Then share what is left among the x's.", n=number)
    if number < 0:
        tip = _("Add {n} to both sides. Then share that among the x's.", n=-number)
    undo = step(total, "-" if number > 0 else "+", abs(number))
    steps: tuple[Equation, ...] = (undo, step(left * x, "/", left))
    if other_xs:
        tip = _("Take {term} off both sides first. Then undo the rest.", term=_side(other_xs, 0))
        steps = (Equation(f"{xs}x − {_side(other_xs, 0)} = ?x", str(left)), *steps)
    working = Explanation(tip, Balance((xs, number), (other_xs, total)), steps)
    formula = f"{_side(xs, number)} = {_side(other_xs, total)}; x = ?"
    return Question(formula, (written(x),), working)


def index_law(base: int, first: int, sign: str, second: int) -> Question:
    """2^3 × 2^4 = 2^?, the same with ÷, or (2^3)^4 = 2^?"""
    if sign == "*":
        tip = _("To multiply powers of one number, add the indices.")
        asked, last = f"{base}^{first} × {base}^{second}", step(first, "+", second)
    elif sign == "/":
        tip = _("To divide powers of one number, subtract the indices.")
        asked, last = f"{base}^{first} ÷ {base}^{second}", step(first, "-", second)
    else:
        tip = _("For a power of a power, multiply the indices.")
        asked, last = f"({base}^{first})^{second}", step(first, "*", second)
    return Question(f"{asked} = {base}^?", (last.answer,), Explanation(tip, None, (last,)))


def negative_index(base: int, index: int, upside_down: int) -> Question:
    """2^(−3), (1/2)^(−3), or 5^0."""
    power = base**index
    if index == 0:
        tip = _("Each step down divides by {n}, and the last one too.", n=base)
        steps = (Equation(f"{base}^2", str(base**2)), Equation(f"{base}^1", str(base)))
        working = Explanation(tip, None, (*steps, step(base, "/", base)))
        return Question(f"{base}^0", ("1",), working, form=AnswerForm.ANY)
    positive = Equation(f"{base}^{index}", str(power))
    if upside_down:
        tip = _("A negative index turns the fraction upside down.")
        formula, working = f"(1/{base})^(−{index})", Explanation(tip, None, (positive,))
        return Question(formula, (str(power),), working, form=AnswerForm.ANY)
    tip = _("A negative index means one over the positive power.")
    working = Explanation(tip, None, (positive, Equation(f"1 ÷ {power}", f"1/{power}")))
    return Question(f"{base}^(−{index})", (f"1/{power}",), working, form=AnswerForm.ANY)


def fractional_index(root: int, top: int, bottom: int) -> Question:
    """8^(2/3), where `root` is 2. `top` may be negative."""
    base, power = root**bottom, root ** abs(top)
    tip = _("The bottom of the index is a root, and the top is a power.")
    steps: tuple[Equation, ...] = (Equation(f"?^{bottom} = {base}", str(root)),)
    if abs(top) > 1:
        steps += (Equation(f"{root}^{abs(top)}", str(power)),)
    if top < 0:
        tip = _("The bottom is a root, the top is a power, and the minus means one over.")
        steps += (Equation(f"1 ÷ {power}", f"1/{power}"),)
    formula, answer = f"{base}^({written(top)}/{bottom})", as_fraction(Fraction(root) ** top)
    return Question(formula, (answer,), Explanation(tip, None, steps), form=AnswerForm.ANY)
