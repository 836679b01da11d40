"""The operations of each level. A level is a blueprint, so that any two deals are as hard."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from game.decks.deck import Deck
from game.decks.kinds.operations import operation
from game.decks.operation import Operation, operations, span, within
from game.decks.question import Question
from game.i18n import _

LEVELS = (1, 2, 3, 4, 5)


def blueprint(level: int) -> list[tuple[int, list[Operation]]]:
    """How many operations to draw from each pool. No operation is in two pools of a level."""
    digits, tables, negatives = span(1, 9), span(2, 9), span(-9, -2)
    match level:
        case 1:
            return [
                (9, within(operations(digits, "+", digits), 2, 10)),
                (4, within(operations(span(10, 18), "+", digits), 11, 20)),
                (4, within(operations(digits, "+", digits), 11, 18)),
                (9, within(operations(span(2, 10), "-", digits), 1, 9)),
                (4, within(operations(span(11, 19), "-", digits), 10, 18)),
            ]
        case 2:
            return [
                (4, within(operations(digits, "+", digits), 11, 18)),
                (4, operations(span(21, 59), "+", span(2, 6))),
                (4, within(operations(span(11, 18), "-", digits), 2, 9)),
                (3, operations(span(21, 59), "-", span(2, 6))),
                (7, operations(span(2, 10), "*", (2, 5, 10))),
                (3, operations((3, 4, 6, 7, 8), "*", (3, 4))),
                (5, operations(span(2, 10), "/", (2, 5, 10))),
            ]
        case 3:
            return [
                (6, operations(span(5, 15), "+", span(4, 9))),
                (6, operations(span(11, 20), "-", span(3, 9))),
                (4, operations(tables, "*", span(2, 5))),
                (4, operations(span(6, 9), "*", span(6, 9))),
                (7, operations(tables, "/", span(3, 9))),
                (3, operations(span(2, 10), "^", [2])),
            ]
        case 4:
            return [
                (6, operations(span(13, 59), "+", span(12, 39))),
                (6, operations(span(41, 99), "-", span(12, 39))),
                (3, operations(span(6, 9), "*", span(6, 9))),
                (5, operations(span(11, 15), "*", span(3, 9))),
                (6, operations(span(4, 12), "/", span(6, 12))),
                (2, operations(span(7, 13), "^", [2])),
                (2, operations(span(2, 5), "^", [3])),
            ]
        case 5:
            return [
                (3, operations(span(36, 99), "+", span(26, 89))),
                (3, operations(span(-30, -6), "+", span(4, 25))),
                (3, operations(span(5, 30), "-", span(31, 60))),
                (3, operations(span(-15, -2), "-", negatives)),
                (4, operations(span(11, 19), "*", span(11, 15))),
                (4, operations(span(3, 12), "*", negatives)),
                (3, operations(span(11, 19), "/", span(4, 9))),
                (2, operations(span(3, 12), "/", negatives)),
                (3, operations(span(11, 20), "^", [2])),
                (2, operations((-5, -4, -3, -2, 4, 5, 6), "^", [3])),
            ]
    raise ValueError(f"the level must be one of {LEVELS}, not {level!r}")


def deal(level: int, rng: random.Random) -> list[Operation]:
    """Thirty different operations."""
    # Each pool is spread evenly, so a player who only reaches the tenth still gets a fair mix.
    placed = [
        ((turn + rng.random()) / count, each.either_way(rng))
        for count, pool in blueprint(level)
        for turn, each in enumerate(rng.sample(pool, count))
    ]
    return [each for _position, each in sorted(placed)]


class Level(Deck):
    """One of the five levels, as a deck."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.id = str(number)

    @property
    def name(self) -> str:
        return _("Level {n}", n=self.number)

    @cached_property
    def pools(self) -> Sequence[Sequence[str]]:
        return [[each.key for each in pool] for _count, pool in blueprint(self.number)]

    def question(self, key: str, rng: random.Random) -> Question:
        parsed = Operation.parse(key)
        assert parsed, key
        return self._ask(parsed.either_way(rng))

    def deal(self, rng: random.Random) -> list[Question]:
        return [self._ask(each) for each in deal(self.number, rng)]

    def _ask(self, asked: Operation) -> Question:
        by_heart = abs(asked.right) <= 12 and abs(asked.answer) <= 144
        signs = "-" if self.number == LEVELS[-1] else ""
        return replace(operation(*asked), seconds=3 if by_heart else 9, signs=signs)
