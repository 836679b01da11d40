"""Questions on fractions, percentages and ratios."""

import math
from fractions import Fraction

from game.decks.explanation import Bars, Equation, Explanation, FractionBar, HundredSquare, Overlap
from game.decks.kinds.operations import step
from game.decks.notation import as_fraction, written
from game.decks.operation import SIGNS, Operation
from game.decks.question import AnswerForm, Question
from game.i18n import _


def _of(share: str, amount: int) -> str:
    return _("{share} of {amount}", share=share, amount=amount)


def fraction_of(top: int, bottom: int, each: int) -> Question:
    """3/4 of 20"""
    amount = bottom * each
    tip = _("Share {a} into {b} equal parts. How much is one?", a=amount, b=bottom)
    steps: tuple[Equation, ...] = (step(amount, "/", bottom),)
    if top > 1:
        tip = _("Share {a} into {b} equal parts, and take {c} of them.", a=amount, b=bottom, c=top)
        steps += (step(top, "*", each),)
    bars = Bars((FractionBar(bottom, top, each=str(each) if top > 1 else ""),), str(amount))
    working = Explanation(tip, bars, steps)
    return Question(_of(f"{top}/{bottom}", amount), (str(top * each),), working)


def like_fractions(first: int, sign: str, second: int, bottom: int) -> Question:
    """2/7 + 3/7"""
    top = Operation(first, sign, second).answer
    formula, answer = f"{first}/{bottom} {SIGNS[sign]} {second}/{bottom}", f"{top}/{bottom}"
    tip = _("The parts are all one size, so the bottom number stays {n}.", n=bottom)
    steps = (step(first, sign, second), Equation(formula, answer))
    working = Explanation(tip, Bars((FractionBar(bottom, first, top - first),)), steps)
    return Question(formula, (answer,), working, form=AnswerForm.ANY)


def unlike_fractions(a: int, b: int, sign: str, c: int, d: int) -> Question:
    """1/2 + 1/3"""
    bottom = math.lcm(b, d)
    first, second = a * bottom // b, c * bottom // d
    alike = like_fractions(first, sign, second, bottom)
    changes = ((a, b, first), (c, d, second))
    steps = [Equation(f"{n}/{m}", f"{top}/{bottom}") for n, m, top in changes if m != bottom]
    top = Operation(first, sign, second).answer
    bars = Bars((FractionBar(b, a), FractionBar(d, 0, c), FractionBar(bottom, first, top - first)))
    tip = _("Make the parts one size first: cut both wholes into {n}.", n=bottom)
    answer = as_fraction(Fraction(top, bottom))
    working = Explanation(tip, bars, (*steps, Equation(alike.formula, answer)))
    return Question(f"{a}/{b} {SIGNS[sign]} {c}/{d}", (answer,), working, form=AnswerForm.ANY)


def simplify(top: int, bottom: int, factor: int) -> Question:
    """6/8"""
    n, d = top * factor, bottom * factor
    formula, answer = f"{n}/{d}", f"{top}/{bottom}"
    tip = _("Divide the top and the bottom by {n}.", n=factor)
    steps = (step(n, "/", factor), step(d, "/", factor), Equation(formula, answer))
    working = Explanation(tip, Bars((FractionBar(d, n), FractionBar(bottom, top))), steps)
    return Question(formula, (answer,), working, _("Simplify"), AnswerForm.SIMPLEST)


def multiply_fractions(a: int, b: int, c: int, d: int) -> Question:
    """2/3 × 4/5"""
    formula, answer = f"{a}/{b} × {c}/{d}", as_fraction(Fraction(a * c, b * d))
    tip = _("Multiply the tops, and multiply the bottoms.")
    steps = (step(a, "*", c), step(b, "*", d), Equation(formula, answer))
    return Question(
        formula, (answer,), Explanation(tip, Overlap(b, d, a, c), steps), form=AnswerForm.ANY
    )


def divide_fractions(a: int, b: int, c: int, d: int) -> Question:
    """1/2 ÷ 3/4"""
    value = Fraction(a * d, b * c)
    tip = _("Turn the second fraction upside down, and multiply.")
    bars = Bars((FractionBar(b, a), FractionBar(d, 0, c)))
    working = Explanation(tip, bars, (Equation(f"{a}/{b} × {d}/{c}", as_fraction(value)),))
    return Question(f"{a}/{b} ÷ {c}/{d}", (as_fraction(value),), working, form=AnswerForm.ANY)


def equivalent(percent: int, given: str, wanted: str) -> Question:
    """One of "fraction", "decimal" and "percent" as another."""
    value = Fraction(percent, 100)
    forms = {"fraction": as_fraction(value), "decimal": written(value), "percent": f"{percent}%"}
    formula, hundredths = forms[given], f"{percent}/100"
    tip = _("Per cent means out of 100. Think in hundredths.")
    if wanted == "percent":
        steps = (Equation(formula, hundredths), Equation(f"{hundredths} = ?%", str(percent)))
        working = Explanation(tip, HundredSquare(percent), steps)
        return Question(f"{formula} = ?%", (str(percent),), working)
    prompt, form = _("Write as a fraction"), AnswerForm.FRACTION
    if wanted == "decimal":
        tip = _("The second place after the decimal mark counts hundredths.")
        prompt, form = _("Write as a decimal"), AnswerForm.DECIMAL
    steps = (Equation(formula, hundredths), Equation(hundredths, forms[wanted]))
    working = Explanation(tip, HundredSquare(percent), steps)
    return Question(formula, (forms[wanted],), working, prompt, form)


def _easy_percentage(percent: int) -> int:
    """The largest that is quick to find and goes into this one."""
    return next(unit for unit in (25, 10, 5) if percent % unit == 0) if percent != 50 else 50


def percent_of(percent: int, amount: int) -> Question:
    """15% of 60"""
    unit = _easy_percentage(percent)
    parts, count, each = 100 // unit, percent // unit, amount * unit // 100
    tip = _("{n}% is one of {parts} equal parts.", n=unit, parts=parts)
    steps: tuple[Equation, ...] = (step(amount, "/", parts),)
    if count > 1:
        tip = _("Find {unit}% first. {n}% is {k} times that.", unit=unit, n=percent, k=count)
        steps = (Equation(_of(f"{unit}%", amount), str(each)), step(count, "*", each))
    bars = Bars((FractionBar(parts, count, each=str(each) if count > 1 else ""),), str(amount))
    working = Explanation(tip, bars, steps)
    return Question(_of(f"{percent}%", amount), (str(count * each),), working)


def percent_change(amount: int, sign: str, percent: int) -> Question:
    """60 increased by 15%"""
    change, unit = amount * percent // 100, _easy_percentage(percent)
    parts, count = 100 // unit, percent // unit
    if sign == "+":
        formula = _("{amount} increased by {n}%", amount=amount, n=percent)
        tip = _("Find {n}% of the amount, and add it on.", n=percent)
        bars = Bars((FractionBar(parts + count, parts, count, str(change // count)),))
    else:
        formula = _("{amount} decreased by {n}%", amount=amount, n=percent)
        tip = _("Find {n}% of the amount, and take it off.", n=percent)
        bars = Bars((FractionBar(parts, parts, -count, str(change // count)),), str(amount))
    steps = (Equation(_of(f"{percent}%", amount), str(change)), step(amount, sign, change))
    return Question(formula, (steps[-1].answer,), Explanation(tip, bars, steps))


def ratio(which: str, small: int, large: int, each: int) -> Question:
    """3 : 5 = 12 : ?, or sharing 32 in that ratio."""
    parts, last = small + large, step(large, "*", each)
    bar = FractionBar(parts, small, large, str(each))
    if which == "equal":
        tip = _("Both numbers are multiplied by the same amount.")
        working = Explanation(tip, Bars((bar,)), (step(small * each, "/", small), last))
        return Question(f"{small} : {large} = {small * each} : ?", (last.answer,), working)
    total = parts * each
    tip = _("There are {n} equal parts in all. Find one part first.", n=parts)
    working = Explanation(tip, Bars((bar,), str(total)), (step(total, "/", parts), last))
    prompt = _("Share {total} in the ratio {a} : {b}", total=total, a=small, b=large)
    return Question(_("Larger share"), (last.answer,), working, prompt)
