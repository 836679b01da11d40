"""Any operation on two whole numbers, worked out as at school."""

from game.decks.explanation import (
    Counters,
    DotArray,
    Equation,
    Explanation,
    Figure,
    Layers,
    NumberLine,
    Strips,
)
from game.decks.notation import bracketed, written
from game.decks.operation import Operation
from game.decks.question import AnswerForm, Question
from game.i18n import _

MOST_COUNTERS = 20
LARGEST_ARRAY = 12


def operation(left: int, sign: str, right: int) -> Question:
    asked = Operation(left, sign, right)
    ways = {"+": _add, "-": _take_away, "*": _multiply, "/": _divide, "^": _power}
    working = ways[sign](left, right)
    return Question(
        str(asked), (written(asked.answer),), working, form=AnswerForm.WHOLE, key=asked.key
    )


def step(left: int, sign: str, right: int) -> Equation:
    asked = Operation(left, sign, right)
    return Equation(str(asked), written(asked.answer))


def _move(start: int, by: int) -> Equation:
    return step(start, "+" if by >= 0 else "-", abs(by))


def _chain(start: int, jumps: tuple[int, ...]) -> tuple[Equation, ...]:
    return tuple(_move(start + sum(jumps[:n]), jump) for n, jump in enumerate(jumps))


def _add(left: int, right: int) -> Explanation:
    big, small = max(left, right), min(left, right)
    if right < 0:
        tip = _("Adding a negative number is the same as taking away.")
        return Explanation(tip, _around_zero(left, right).figure, (_move(left, right),))
    return _around_zero(small, big) if small < 0 else _in_tens(big, small)


def _take_away(left: int, right: int) -> Explanation:
    if right < 0:
        tip = _("Taking away a negative number is the same as adding.")
        return Explanation(tip, _around_zero(left, -right).figure, (_move(left, -right),))
    return _around_zero(left, -right) if right > left else _in_tens(left, -right)


def _in_tens(start: int, change: int) -> Explanation:
    """Adding or taking away with no negatives: whole tens, then to a ten, then the rest."""
    sign, units = (1 if change > 0 else -1), start % 10
    tens, ones = abs(change) // 10 * 10, abs(change) % 10
    to_ten = (-sign * start) % 10
    crosses = 0 < to_ten < ones
    parts = (tens, to_ten, ones - to_ten) if crosses else (tens, ones)
    jumps = tuple(sign * part for part in parts if part)
    steps = _chain(start, jumps) if len(jumps) > 1 else ()
    if len(jumps) > 1:
        tip = _("Jump the tens first, then the ones.") if tens else _("Go to a ten first.")
    elif tens:
        tip, jumps = _("Jump in tens."), (sign * 10,) * (tens // 10)
    else:
        jumps = (sign,) * ones
        tip = _("Start at {a} and count on {b}.") if sign > 0 else _("Take {b} away from {a}.")
        tip = tip.format(a=start, b=ones)
        if start > 10 and units:
            steps = (_move(units, change), _move(start - units, units + change))
    if max(start, start + change) <= MOST_COUNTERS:
        return Explanation(tip, Counters(start, change), steps)
    return Explanation(tip, NumberLine(start, jumps), steps)


def _around_zero(start: int, change: int) -> Explanation:
    """A move on the number line that starts or ends below zero."""
    end = start + change
    near, far = sorted((abs(start), abs(change)))
    gap = step(far, "-", near)
    if start * end < 0:
        tip = _("Go to 0 first. Then go on with what is left.")
        line = NumberLine(start, (-start, end))
        return Explanation(tip, line, (_move(start, -start), gap, _move(0, end)))
    one = 1 if change > 0 else -1
    line = NumberLine(start, (one,) * abs(change) if abs(change) < 10 else (change,))
    if change < 0:
        tip = _("Taking away moves you to the left, further from 0.")
        return Explanation(tip, line, (step(far, "+", near), _move(0, end)))
    tip = _("Adding moves you to the right, towards 0.")
    return Explanation(tip, line, (gap, _move(0, end)) if end else (gap,))


def _split(rows: int) -> tuple[int, ...]:
    """Split a number into parts whose tables are the easy ones: 1, 2, 5 and whole tens."""
    easy = next((part for part in ((rows - 1) // 10 * 10, 5, 2, 1) if 0 < part < rows), 0)
    return (easy, rows - easy) if easy else (rows,)


def _multiply(left: int, right: int) -> Explanation:
    small, big = sorted((left, right))
    if big < 0:
        tip = _("A negative times a negative is positive.")
        return Explanation(tip, None, (step(-left, "*", -right),))
    if small < 0:
        steps = (step(big, "*", -small), _move(0, big * small))
        tip = _("A positive times a negative is negative.")
        return Explanation(tip, NumberLine(0, (small,) * big), steps)
    if small == 1:
        return Explanation(_("It is just one row."), DotArray((1,), big))
    if small == 2 and big <= LARGEST_ARRAY:
        return Explanation(_("Times 2 is double."), DotArray((1, 1), big), (_move(big, big),))
    if big <= LARGEST_ARRAY and (easy := {left, right} & {5, 10}):
        jump = max(easy)
        jumps = (jump,) * (left * right // jump)
        return Explanation(_("Count in jumps of {n}.", n=jump), NumberLine(0, jumps))
    # Split a number above ten, or else the smaller one.
    rows, columns = (big, small) if small <= 10 < big else (small, big)
    return _in_two_parts(_("Split it into two easier parts."), rows, columns)


def _in_two_parts(tip: str, rows: int, columns: int) -> Explanation:
    first, second = bands = _split(rows)
    shape = DotArray if max(rows, columns) <= LARGEST_ARRAY else Strips
    parts = (step(band, "*", columns) for band in bands)
    total = _move(first * columns, second * columns)
    return Explanation(tip, shape(bands, columns), (*parts, total))


def _divide(left: int, right: int) -> Explanation:
    rows = left // right
    if rows < 0:
        tip = _("One negative number in a division makes the answer negative.")
        return Explanation(tip, None, (step(abs(left), "/", abs(right)), _move(0, rows)))
    if right < 0:
        tip = _("A negative divided by a negative is positive. Count the jumps.")
        line = NumberLine(0, (right,) * rows, asks_how_many=True)
        return Explanation(tip, line, (step(-left, "/", -right),))
    tip = _("Put {a} in rows of {b}. How many rows?", a=left, b=right)
    if rows <= 5:
        return Explanation(tip, DotArray((rows,), right, asks_how_many=True))
    bands = _split(rows)
    steps = (*(step(band * right, "/", right) for band in bands), _move(*bands))
    shape = DotArray if rows <= LARGEST_ARRAY else Strips
    return Explanation(tip, shape(bands, right, asks_how_many=True), steps)


def _power(base: int, power: int) -> Explanation:
    long_hand = " × ".join([bracketed(base)] * power)
    tip = _("{power} means {product}.", power=Operation(base, "^", power), product=long_hand)
    if power == 2:
        return _in_two_parts(tip, base, base)
    figure: Figure | None = Layers(base) if base <= 6 else None
    if base < 0:
        figure = NumberLine(0, (-(base**2),) * -base)
    return Explanation(tip, figure, (step(base, "*", base), step(base**2, "*", base)))
