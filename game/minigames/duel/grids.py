"""The duel's facts laid out as tables, for a teacher to see which ones a class knows."""

from collections.abc import Callable, Sequence

from game.decks.operation import Operation
from game.i18n import _
from game.minigames.duel.rules.curriculum import TABLES, TIMES, deck_with
from game.minigames.values import FactGrid


def fact_grids() -> list[FactGrid]:
    to_ten, digits = range(1, 11), range(1, 10)
    powers = _grid(_("Squares and cubes"), (2, 3), range(2, 21), lambda p, n: Operation(n, "^", p))
    return [
        _grid(_("Times tables"), TABLES, TIMES, lambda a, b: Operation(a, "*", b)),
        _grid(_("Adding"), to_ten, to_ten, lambda a, b: Operation(a, "+", b)),
        # The rows are what is taken away, or what is divided by.
        _grid(_("Taking away"), digits, range(2, 21), lambda b, a: Operation(a, "-", b), "−"),
        _grid(_("Dividing"), TABLES, TIMES, lambda b, n: Operation(b * n, "/", b), "÷"),
        powers._replace(rows=("x²", "x³")),
    ]


def _grid(
    title: str,
    rows: Sequence[int],
    columns: Sequence[int],
    question: Callable[[int, int], Operation],
    sign: str = "",
) -> FactGrid:
    keys = ([question(row, column).key for column in columns] for row in rows)
    asked = [[key if deck_with(key) else "" for key in line] for line in keys]

    def fact(row: int, column: int) -> str:
        return asked[row][column]

    return FactGrid(title, [f"{sign}{n}" for n in rows], [str(n) for n in columns], fact)
