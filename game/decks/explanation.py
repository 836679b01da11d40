"""How the coach works a question out: a tip, perhaps a picture, and easier steps."""

from typing import NamedTuple


class Counters(NamedTuple):
    """Counters in rows of ten: `first` of them, and then `change` more, or crossed out."""

    first: int
    change: int
    asks_how_many: bool = False  # the answer is how many more, so those are drawn hollow


class NumberLine(NamedTuple):
    start: int
    jumps: tuple[int, ...]
    asks_how_many: bool = False  # the answer is about the jumps, so the end is given
    places: int = 0  # the numbers count tenths (1) or hundredths (2)


class Between(NamedTuple):
    """A number at its true place on a line, between two round ones."""

    low: int
    number: int
    high: int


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


class FractionBar(NamedTuple):
    """A whole in equal parts: `first` are coloured, and then `change` more, or crossed out."""

    parts: int
    first: int
    change: int = 0
    each: str = ""  # what one part is worth


class Bars(NamedTuple):
    """Bars of one length, above each other."""

    rows: tuple[FractionBar, ...]
    whole: str = ""  # what one bar is worth


class Overlap(NamedTuple):
    """A square in rows and columns, with some of each coloured: a fraction of a fraction."""

    rows: int
    columns: int
    coloured_rows: int
    coloured_columns: int


class HundredSquare(NamedTuple):
    coloured: int


class PlaceValue(NamedTuple):
    """The number `digits` × 10^`exponent` in columns, about to move `shift` places to the left."""

    digits: int
    exponent: int
    shift: int


class Balance(NamedTuple):
    """An equation. Each pan holds so many x, and a number."""

    left: tuple[int, int]
    right: tuple[int, int]


class NumberLists(NamedTuple):
    """The factors or the multiples of two numbers. Those in both lists are coloured."""

    of: tuple[int, int]
    lists: tuple[tuple[int, ...], tuple[int, ...]]


Figure = (
    Counters | NumberLine | Between | DotArray | Strips | Layers | Bars | Overlap | HundredSquare
    | PlaceValue | Balance | NumberLists
)  # fmt: skip


class Equation(NamedTuple):
    formula: str
    answer: str


class Explanation(NamedTuple):
    """The last step has the question's own answer, and is left for the player.

    With no steps, the question itself stands in its place.
    """

    tip: str
    figure: Figure | None = None
    steps: tuple[Equation, ...] = ()
