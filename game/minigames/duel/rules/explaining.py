"""The coach's way to work out any operation: a tip, a picture, and easier steps."""

from typing import NamedTuple

from game.i18n import _
from game.minigames.duel.questions import Question

MOST_COUNTERS = 20
LARGEST_ARRAY = 12


class Counters(NamedTuple):
    """Counters in rows of ten: `first` of them, and then `change` more, or crossed out."""

    first: int
    change: int


class NumberLine(NamedTuple):
    start: int
    jumps: tuple[int, ...]
    asks_how_many: bool = False  # the answer is the number of jumps, not where they end


class DotArray(NamedTuple):
    """Bands of rows, each in its own colour."""

    bands: tuple[int, ...]
    columns: int
    asks_how_many: bool = False  # the answer is the number of rows, not of dots


class Strips(NamedTuple):
    """A rectangle cut in two, for arrays with too many dots to count."""

    bands: tuple[int, ...]
    side: int
    asks_how_many: bool = False


class Layers(NamedTuple):
    """A cube, as `side` squares."""

    side: int


Figure = Counters | NumberLine | DotArray | Strips | Layers


class Explanation(NamedTuple):
    """The last step has the same answer as the operation, and is left for the player."""

    tip: str
    figure: Figure
    steps: tuple[Question, ...] = ()


def explain(question: Question) -> Explanation:
    ways = {"+": _add, "-": _take_away, "*": _multiply, "/": _divide, "^": _power}
    return ways[question.operator](question.left, question.right)


def _move(start: int, by: int) -> Question:
    return Question(start, "+" if by >= 0 else "-", abs(by))


def _chain(start: int, jumps: tuple[int, ...]) -> tuple[Question, ...]:
    return tuple(_move(start + sum(jumps[:n]), jump) for n, jump in enumerate(jumps))


def _add(left: int, right: int) -> Explanation:
    big, small = max(left, right), min(left, right)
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
    gap = Question(far, "-", near)
    if start * end < 0:
        steps = (_move(start, -start), gap, _move(0, end))
        tip = _("Go to 0 first. Then go on with what is left.")
        return Explanation(tip, NumberLine(start, (-start, end)), steps)
    tip = _("Adding moves you to the right, towards 0.")
    line = NumberLine(start, (1,) * change if 0 < change < 10 else (change,))
    return Explanation(tip, line, (gap, _move(0, end)) if end else (gap,))


def _split(rows: int) -> tuple[int, ...]:
    """Split a number into parts whose tables are the easy ones: 1, 2, 5 and 10."""
    easy = next((part for part in (10, 5, 2, 1) if part < rows), 0)
    return (easy, rows - easy) if easy else (rows,)


def _multiply(left: int, right: int) -> Explanation:
    small, big = sorted((left, right))
    if small < 0:
        steps = (Question(big, "*", -small), _move(0, big * small))
        tip = _("A positive times a negative is negative.")
        return Explanation(tip, NumberLine(0, (small,) * big), steps)
    if small == 1:
        return Explanation(_("It is just one row."), DotArray((1,), big))
    if small == 2:
        return Explanation(_("Times 2 is double."), DotArray((1, 1), big), (_move(big, big),))
    if big <= LARGEST_ARRAY and (easy := {left, right} & {5, 10}):
        jump = max(easy)
        jumps = (jump,) * (left * right // jump)
        return Explanation(_("Count in jumps of {n}.", n=jump), NumberLine(0, jumps))
    # Split a number above ten, or else the smaller one.
    rows, columns = (big, small) if small <= 10 < big else (small, big)
    return _in_two_parts(_("Split it into two easier parts."), rows, columns)


def _in_two_parts(tip: str, rows: int, columns: int) -> Explanation:
    bands = _split(rows)
    first, second = (Question(band, "*", columns) for band in bands)
    shape = DotArray if max(rows, columns) <= LARGEST_ARRAY else Strips
    steps = (first, second, _move(first.answer, second.answer))
    return Explanation(tip, shape(bands, columns), steps)


def _divide(left: int, right: int) -> Explanation:
    rows = left // right
    if right < 0:
        tip = _("A negative divided by a negative is positive. Count the jumps.")
        line = NumberLine(0, (right,) * rows, asks_how_many=True)
        return Explanation(tip, line, (Question(-left, "/", -right),))
    tip = _("Put {a} in rows of {b}. How many rows?", a=left, b=right)
    if rows <= 5:
        return Explanation(tip, DotArray((rows,), right, asks_how_many=True))
    bands = _split(rows)
    steps = (*(Question(band * right, "/", right) for band in bands), _move(*bands))
    shape = DotArray if rows <= LARGEST_ARRAY else Strips
    return Explanation(tip, shape(bands, right, asks_how_many=True), steps)


def _power(base: int, power: int) -> Explanation:
    square = Question(base, "*", base)
    long_hand = " × ".join([str(square).partition(" × ")[2]] * power)
    tip = _("{power} means {product}.", power=Question(base, "^", power), product=long_hand)
    if power == 2:
        return _in_two_parts(tip, base, base)
    steps = (square, Question(square.answer, "*", base))
    return Explanation(
        tip, Layers(base) if base > 0 else NumberLine(0, (-(base**2),) * -base), steps
    )
