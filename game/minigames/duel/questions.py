"""The operations of each level. A level is a blueprint, so that any two deals are as hard."""

import operator
import random
from collections.abc import Iterable
from typing import NamedTuple

LEVELS = (1, 2, 3, 4, 5)
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "^": "x²"}
_WORK = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "^": operator.pow,
}


def written(number: int) -> str:
    return str(number).replace("-", "−")


class Question(NamedTuple):
    left: int
    operator: str
    right: int

    @property
    def answer(self) -> int:
        return int(_WORK[self.operator](self.left, self.right))

    @property
    def fact(self) -> "Question":
        """The question in a canonical order: the same for 7 × 8 and 8 × 7."""
        return self.flipped() if self.left > self.right else self

    def flipped(self) -> "Question":
        return Question(self.right, self.operator, self.left) if self.operator in "+*" else self

    def __str__(self) -> str:
        left, right = (f"({written(n)})" if n < 0 else str(n) for n in (self.left, self.right))
        if self.operator == "^":
            return left + "²³"[self.right - 2]
        return f"{written(self.left)} {SIGNS[self.operator]} {right}"


def _span(first: int, last: int) -> range:
    return range(first, last + 1)


def facts(lefts: Iterable[int], sign: str, rights: Iterable[int]) -> list[Question]:
    """Make every pairing, once. For ÷ the left numbers are the answers, so all come out whole."""
    pairs = [(left, right) for right in rights for left in lefts]
    if sign == "/":
        pairs = [(left * right, right) for left, right in pairs]
    return sorted({Question(left, sign, right).fact for left, right in pairs})


def _within(questions: list[Question], low: int, high: int) -> list[Question]:
    return [question for question in questions if low <= question.answer <= high]


def blueprint(level: int) -> list[tuple[int, list[Question]]]:
    """How many operations to draw from each pool. No operation is in two pools of a level."""
    digits, tables, negatives = _span(1, 9), _span(2, 9), _span(-9, -2)
    match level:
        case 1:
            return [
                (9, _within(facts(digits, "+", digits), 2, 10)),
                (4, _within(facts(_span(10, 18), "+", digits), 11, 20)),
                (4, _within(facts(digits, "+", digits), 11, 18)),
                (9, _within(facts(_span(2, 10), "-", digits), 1, 9)),
                (4, _within(facts(_span(11, 19), "-", digits), 10, 18)),
            ]
        case 2:
            return [
                (4, _within(facts(digits, "+", digits), 11, 18)),
                (4, facts(_span(21, 59), "+", _span(2, 6))),
                (4, _within(facts(_span(11, 18), "-", digits), 2, 9)),
                (3, facts(_span(21, 59), "-", _span(2, 6))),
                (7, facts(_span(2, 10), "*", (2, 5, 10))),
                (3, facts((3, 4, 6, 7, 8), "*", (3, 4))),
                (5, facts(_span(2, 10), "/", (2, 5, 10))),
            ]
        case 3:
            return [
                (6, facts(_span(5, 15), "+", _span(4, 9))),
                (6, facts(_span(11, 20), "-", _span(3, 9))),
                (4, facts(tables, "*", _span(2, 5))),
                (4, facts(_span(6, 9), "*", _span(6, 9))),
                (7, facts(tables, "/", _span(3, 9))),
                (3, facts(_span(2, 10), "^", [2])),
            ]
        case 4:
            return [
                (6, facts(_span(13, 59), "+", _span(12, 39))),
                (6, facts(_span(41, 99), "-", _span(12, 39))),
                (3, facts(_span(6, 9), "*", _span(6, 9))),
                (5, facts(_span(11, 15), "*", _span(3, 9))),
                (6, facts(_span(4, 12), "/", _span(6, 12))),
                (2, facts(_span(7, 13), "^", [2])),
                (2, facts(_span(2, 5), "^", [3])),
            ]
        case 5:
            return [
                (3, facts(_span(36, 99), "+", _span(26, 89))),
                (3, facts(_span(-30, -6), "+", _span(4, 25))),
                (3, facts(_span(5, 30), "-", _span(31, 60))),
                (3, facts(_span(-15, -2), "-", negatives)),
                (4, facts(_span(11, 19), "*", _span(11, 15))),
                (4, facts(_span(3, 12), "*", negatives)),
                (3, facts(_span(11, 19), "/", _span(4, 9))),
                (2, facts(_span(3, 12), "/", negatives)),
                (3, facts(_span(11, 20), "^", [2])),
                (2, facts((-5, -4, -3, -2, 4, 5, 6), "^", [3])),
            ]
    raise ValueError(f"the level must be one of {LEVELS}, not {level!r}")


def either_way(question: Question, rng: random.Random) -> Question:
    return question.flipped() if rng.random() < 0.5 else question


def deal(level: int, rng: random.Random) -> list[Question]:
    """Thirty different operations."""
    # Each pool is spread evenly, so a player who only reaches the tenth still gets a fair mix.
    placed = [
        ((turn + rng.random()) / count, either_way(question, rng))
        for count, pool in blueprint(level)
        for turn, question in enumerate(rng.sample(pool, count))
    ]
    return [question for _position, question in sorted(placed)]


def spare(level: int, like: Question, dealt: Iterable[Question], rng: random.Random) -> Question:
    """Another operation from the same pool, and not one that has been dealt."""
    pool = next(pool for _count, pool in blueprint(level) if like.fact in pool)
    taken = {question.fact for question in dealt}
    return either_way(rng.choice([fact for fact in pool if fact not in taken]), rng)
