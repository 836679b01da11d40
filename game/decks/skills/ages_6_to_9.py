"""Number facts, the tables, and the first fractions."""

from collections.abc import Iterable, Sequence
from itertools import product

from game.decks.kinds import fractions, whole_numbers
from game.decks.kinds.operations import operation
from game.decks.operation import Operation, operations, span, within
from game.decks.skill import Skill
from game.i18n import N_

DIGITS, TO_TEN = span(1, 9), span(1, 10)
TWO_DIGITS = [n for n in span(21, 98) if n % 10]


def _easiest_first(pool: Iterable[Operation]) -> list[list[Operation]]:
    return [sorted(pool, key=lambda each: each.left + each.right)]


def _table(n: int, age: int, title: str) -> Skill:
    def facts() -> list[list[Operation]]:
        return _easiest_first(operations(span(1, max(10, 12 * (n > 10))), "*", [n]))

    return Skill(f"table-{n}", age, title, f"×{n}", operation, facts, facts=True)


def _both_ways(firsts: Sequence[int], seconds: Sequence[int], most: int) -> list[list[Operation]]:
    """A pool of adding, and one of taking away."""
    pairs = list(product(firsts, seconds))
    return [within((Operation(a, sign, b) for a, b in pairs), 1, most) for sign in "+-"]


def _like_fractions() -> list[list[tuple[int, str, int, int]]]:
    trios = [(a, b, d) for a, b, d in product(DIGITS, DIGITS, span(3, 12)) if a + b < d]
    return [[(a, "+", b, d) for a, b, d in trios], [(a + b, "-", b, d) for a, b, d in trios]]


SKILLS = (
    Skill("add-10", 6, N_("Adding within 10"), "3 + 4", operation,
          lambda: _easiest_first(within(operations(DIGITS, "+", DIGITS), 2, 10)), facts=True),
    Skill("subtract-10", 6, N_("Taking away within 10"), "7 − 2", operation,
          lambda: _easiest_first(within(operations(TO_TEN, "-", DIGITS), 1, 9)), facts=True),
    Skill("bonds-10", 6, N_("Bonds to 10"), "7 + ?", whole_numbers.bond,
          lambda: [product(reversed(DIGITS), [10])], facts=True),
    Skill("doubles", 6, N_("Doubles and halves"), "6 + 6", whole_numbers.double_or_half,
          lambda: [product(TO_TEN, ["double", "half"])], facts=True, seconds=4),
    Skill("bonds-20", 6, N_("Bonds to 20"), "13 + ?", whole_numbers.bond,
          lambda: [product(reversed(span(1, 19)), [20])], facts=True),

    Skill("add-20", 7, N_("Adding across 10"), "8 + 5", operation,
          lambda: _easiest_first(within(operations(DIGITS, "+", DIGITS), 11, 18)), facts=True),
    Skill("subtract-20", 7, N_("Taking away across 10"), "13 − 5", operation,
          lambda: _easiest_first(within(operations(span(11, 18), "-", DIGITS), 2, 9)), facts=True),
    Skill("tens", 7, N_("Adding and taking away tens"), "+30", operation,
          lambda: _both_ways(TWO_DIGITS, span(10, 50, 10), 99), seconds=5),
    _table(2, 7, N_("The 2 times table")),
    _table(10, 7, N_("The 10 times table")),
    _table(5, 7, N_("The 5 times table")),
    Skill("divide-2-5-10", 7, N_("Dividing by 2, 5 and 10"), "÷2 ÷5", operation,
          lambda: _easiest_first(operations(span(2, 10), "/", (2, 5, 10))), facts=True),
    Skill("two-digits-and-one", 7, N_("Two digits and one digit"), "47 + 6", operation,
          lambda: _both_ways(TWO_DIGITS, span(3, 9), 99), seconds=6),

    Skill("bonds-100", 8, N_("Bonds to 100"), "65 + ?", whole_numbers.bond,
          lambda: [product(span(10, 85, 5), [100]),
                   product([n for n in span(11, 89) if n % 5], [100])], seconds=6),
    _table(3, 8, N_("The 3 times table")),
    _table(4, 8, N_("The 4 times table")),
    Skill("two-digits", 8, N_("Two digits and two digits"), "47 + 28", operation,
          lambda: _both_ways(TWO_DIGITS, [n for n in span(12, 39) if n % 10], 99), seconds=9),
    _table(8, 8, N_("The 8 times table")),
    Skill("three-digits", 8, N_("Three digits and tens"), "365 + 50", operation,
          lambda: _both_ways(span(113, 940, 7), span(20, 60, 10), 999), seconds=8),
    Skill("unit-fractions", 8, N_("One part of an amount"), "1/4", fractions.fraction_of,
          lambda: [product([1], (2, 10, 5), span(2, 10)), product([1], (3, 4, 8), span(2, 10))],
          seconds=6),

    _table(6, 9, N_("The 6 times table")),
    _table(7, 9, N_("The 7 times table")),
    _table(9, 9, N_("The 9 times table")),
    _table(11, 9, N_("The 11 times table")),
    _table(12, 9, N_("The 12 times table")),
    Skill("tables", 9, N_("All the times tables"), "7 × 8", operation,
          lambda: _easiest_first(operations(span(2, 12), "*", span(2, 12))), facts=True),
    Skill("missing-factors", 9, N_("Missing factors"), "7 × ?", whole_numbers.missing_factor,
          lambda: [sorted(product((3, 4, 6, 7, 8, 9), span(3, 9)), key=sum)], facts=True,
          seconds=4),
    Skill("scaled-facts", 9, N_("Tables with tens"), "60 × 7", whole_numbers.scaled_fact,
          lambda: [product(span(2, 9), [sign], span(3, 9)) for sign in "*/"], seconds=6),
    Skill("rounding", 9, N_("Rounding"), "47 ≈ 50", whole_numbers.rounding,
          lambda: [product(TWO_DIGITS, [10]),
                   product([n for n in span(115, 990, 7) if n % 100], [100]),
                   product([n for n in span(1130, 9400, 70) if n % 1000], [1000])], seconds=6),
    Skill("add-fractions", 9, N_("Fractions with the same denominator"), "2/7 + 3/7",
          fractions.like_fractions, _like_fractions, seconds=5, signs="/"),
)  # fmt: skip
