"""The duel's facts laid out as tables, for a teacher to see which ones a class knows."""

from collections.abc import Callable, Sequence

from game.i18n import _
from game.minigames.duel.questions import Question, written
from game.minigames.duel.rules.curriculum import TABLES, TIMES, every_fact, name_of
from game.minigames.values import FactGrid


def fact_grids() -> list[FactGrid]:
    to_ten, digits = range(1, 11), range(1, 10)
    powers = _grid(_("Squares and cubes"), (2, 3), range(2, 21), lambda p, n: Question(n, "^", p))
    return [
        _grid(_("Times tables"), TABLES, TIMES, lambda a, b: Question(a, "*", b)),
        _grid(_("Adding"), to_ten, to_ten, lambda a, b: Question(a, "+", b)),
        # The rows are what is taken away, or what is divided by.
        _grid(_("Taking away"), digits, range(2, 21), lambda b, a: Question(a, "-", b), "−"),
        _grid(_("Dividing"), TABLES, TIMES, lambda b, n: Question(b * n, "/", b), "÷"),
        powers._replace(rows=("x²", "x³")),
    ]


def _grid(
    title: str,
    rows: Sequence[int],
    columns: Sequence[int],
    question: Callable[[int, int], Question],
    sign: str = "",
) -> FactGrid:
    def fact(row: int, column: int) -> str:
        name = name_of(question(rows[row], columns[column]))
        return name if name in every_fact() else ""

    return FactGrid(title, [f"{sign}{n}" for n in rows], [written(n) for n in columns], fact)
