"""One operation on two whole numbers: all that the duel's levels and the first skills ask."""

import operator
import random
import re
from collections.abc import Iterable
from typing import NamedTuple

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "^": "x²"}
_WORK = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "^": operator.pow,
}
_OPERATORS = {sign: key for key, sign in SIGNS.items()}
_WRITTEN = re.compile(r"\(?(−?[0-9]{1,4})\)?(?:([²³])| ([+−×÷]) \(?(−?[0-9]{1,4})\)?)")


class Operation(NamedTuple):
    left: int
    operator: str
    right: int

    @property
    def answer(self) -> int:
        return int(_WORK[self.operator](self.left, self.right))

    @property
    def fact(self) -> "Operation":
        """The operation in a canonical order: the same for 7 × 8 and 8 × 7."""
        return self.flipped() if self.left > self.right else self

    @property
    def key(self) -> str:
        return str(self.fact)

    def flipped(self) -> "Operation":
        return Operation(self.right, self.operator, self.left) if self.operator in "+*" else self

    def either_way(self, rng: random.Random) -> "Operation":
        return self.flipped() if rng.random() < 0.5 else self

    def __str__(self) -> str:
        left, sign, right = self
        if sign == "^":
            text = f"({left})" if left < 0 else str(left)
            return text.replace("-", "−") + "²³"[right - 2]
        second = f"({right})" if right < 0 else right
        return f"{left} {SIGNS[sign]} {second}".replace("-", "−")

    @staticmethod
    def parse(text: str) -> "Operation | None":
        """Undo `str`."""
        if not (match := _WRITTEN.fullmatch(text)):
            return None
        left, power, sign, right = (part and part.replace("−", "-") for part in match.groups())
        if power:
            return Operation(int(left), "^", 2 + "²³".index(power))
        return Operation(int(left), _OPERATORS.get(sign, sign), int(right))


def span(first: int, last: int, step: int = 1) -> range:
    """From the first to the last, with both."""
    return range(first, last + 1, step)


def operations(lefts: Iterable[int], sign: str, rights: Iterable[int]) -> list[Operation]:
    """Make every pairing, once. For ÷ the left numbers are the answers, so all come out whole."""
    pairs = [(left, right) for right in rights for left in lefts]
    if sign == "/":
        pairs = [(left * right, right) for left, right in pairs]
    return sorted({Operation(left, sign, right).fact for left, right in pairs})


def within(pool: Iterable[Operation], low: int, high: int) -> list[Operation]:
    """Those whose answers lie from `low` to `high`."""
    return [operation for operation in pool if low <= operation.answer <= high]
