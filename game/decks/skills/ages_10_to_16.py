"""Decimals, fractions, negative numbers, and the first algebra.

The numbers are small enough to work out in the head. No answer is a fraction above one, so nobody
needs to type a mixed number.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations, product
from math import gcd, lcm

from game.decks.kinds import algebra, decimals, fractions, whole_numbers
from game.decks.kinds.operations import operation
from game.decks.operation import Operation, operations, span
from game.decks.skill import Numbers, Skill
from game.i18n import N_

Pools = list[Iterable[Numbers]]

SMALL, NEGATIVE = span(2, 9), span(-9, -2)
NOT_TENS = [n for n in span(11, 99) if n % 10]
# Every fraction below one in its simplest form, as (top, bottom).
PROPER = [(n, d) for d in (2, 3, 4, 5, 6, 8, 10) for n in range(1, d) if gcd(n, d) == 1]
FIRST_PROPER = [(n, d) for n, d in PROPER if d <= 6]


def _add_decimals() -> Pools:
    tenths = list(product([n for n in span(3, 49) if n % 10], SMALL))
    mixed = product(span(15, 195, 10), span(10, 90, 10))
    return [
        [(a, "+", b, 1) for a, b in tenths],
        [(a, "-", b, 1) for a, b in tenths if a > b],
        [(a, "+", b, 2) for a, b in mixed],
    ]


def _equivalents() -> Pools:
    changes = [("fraction", "percent"), ("fraction", "decimal"), ("percent", "fraction")]
    common = [(n, *change) for n in (50, 25, 10, 75, 20, 30, 40, 80, 5) for change in changes]
    return [[*common, *((n, "decimal", "percent") for n in (35, 60, 7))]]


def _unlike_fractions() -> Pools:
    pairs = [(a, b, c, d) for (a, b), (c, d) in product(PROPER, PROPER) if b != d]
    pairs = [(a, b, c, d) for a, b, c, d in pairs if lcm(b, d) <= 20]
    return [
        [(a, b, "+", c, d) for a, b, c, d in pairs if Fraction(a, b) + Fraction(c, d) < 1],
        [(a, b, "-", c, d) for a, b, c, d in pairs if Fraction(a, b) > Fraction(c, d)],
    ]


def _factors_and_multiples() -> Pools:
    shared = combinations([n for n in span(6, 45) if n != 36], 2)
    small = combinations(span(2, 15), 2)
    return [
        [("factor", a, b) for a, b in shared if gcd(a, b) > 2],
        [("multiple", a, b) for a, b in small if 1 < lcm(a, b) // b < lcm(a, b) // a < 8],
    ]


def _divide_fractions() -> Pools:
    pairs = [(Fraction(a, b) / Fraction(c, d), (a, b, c, d))
             for (a, b), (c, d) in product(FIRST_PROPER, PROPER)]  # fmt: skip
    return [
        [numbers for value, numbers in pairs if value > 1 and value.denominator == 1],
        [numbers for value, numbers in pairs if value < 1],
    ]


def _powers_and_roots() -> Pools:
    square_roots, cube_roots = product(span(2, 15), [2]), product((2, 3, 4, 5, 10), [3])
    powers = ((2, 4), (10, 4), (2, 5), (3, 4), (2, 6), (5, 4))
    roots = [("root", *each) for each in (*square_roots, *cube_roots)]
    return [[*roots, *(("power", *each) for each in powers)]]


def _ratios() -> Pools:
    pairs = [(a, b) for a, b in combinations(span(2, 7), 2) if gcd(a, b) == 1]
    return [[(way, a, b, n) for (a, b), n in product(pairs, SMALL)] for way in ("equal", "share")]


def _fractional_indices() -> Pools:
    roots = [*product(span(2, 10), [2]), *product((2, 3, 4, 5, 10), [3]), (2, 4), (3, 4), (2, 5)]
    every = [(root, top, bottom) for (root, bottom), top in product(roots, (1, 2, 3))]
    every = [(root, n, d) for root, n, d in every if gcd(n, d) == 1 and root**n <= 125]
    return [
        [(root, n, d) for root, n, d in every if n == 1],
        [(root, n, d) for root, n, d in every if n > 1],
        [(root, -n, d) for root, n, d in every],
    ]


SKILLS = (
    Skill("two-digits-times-one", 10, N_("Two digits times one digit"), "23 × 4", operation,
          lambda: [[Operation(a, "*", b) for a, b in product(NOT_TENS[2:45], factors)]
                   for factors in ((2, 3, 4), (5, 6, 7))], seconds=9),
    Skill("powers-of-ten", 10, N_("By 10, 100 and 1000"), "×100", decimals.by_powers_of_ten,
          lambda: [product(NOT_TENS, (0, -1, -2), (1, 2)), product(NOT_TENS, [-1], [3]),
                   product(NOT_TENS, (0, 1), (-1, -2, -3))], seconds=6, signs="."),
    Skill("add-decimals", 10, N_("Adding and taking away decimals"), "0.7 + 0.6",
          decimals.add_decimals, _add_decimals, seconds=7, signs="."),
    Skill("fraction-of", 10, N_("A fraction of an amount"), "3/4", fractions.fraction_of,
          lambda: [[(n, d, each) for (n, d), each in product(PROPER, span(2, 10)) if n > 1]],
          seconds=8),
    Skill("squares-cubes", 10, N_("Squares and cubes"), "5²", operation,
          lambda: [operations(span(2, 12), "^", [2]) + operations((2, 3, 4, 5, 10), "^", [3])],
          facts=True),
    Skill("metric-units", 10, N_("Metric units"), "km", decimals.metric,
          lambda: [product(decimals.UNITS, (*span(5, 95, 5), 12, 24, 37), [way])
                   for way in ("down", "up")], seconds=8, signs="."),

    Skill("simplify", 11, N_("Simplest fractions"), "6/8 = 3/4", fractions.simplify,
          lambda: [[(n, d, k) for (n, d), k in product(PROPER, SMALL) if d * k <= 36]],
          seconds=7, signs="/"),
    Skill("equivalents", 11, N_("Fractions, decimals and percentages"), "1/2 = 0.5",
          fractions.equivalent, _equivalents, facts=True, seconds=5, signs="./"),
    Skill("percent-of", 11, N_("A percentage of an amount"), "15%", fractions.percent_of,
          lambda: [product(percents, span(20, 240, 20))
                   for percents in ((10, 25, 50), (20, 30, 40, 60, 70, 75), (5, 15, 35))],
          seconds=9),
    Skill("order-of-operations", 11, N_("Order of operations"), "2 + 3 × 4",
          whole_numbers.order_of_operations,
          lambda: [product(["product"], span(2, 12), SMALL, SMALL),
                   product(["quotient"], span(12, 36, 6), SMALL, (2, 3, 4, 6)),
                   [*product(["brackets"], SMALL, span(2, 6), span(2, 6)),
                    *product(["power"], SMALL, (2, 3, 4), (2, 3, 4, 5))]], seconds=8),
    Skill("unlike-fractions", 11, N_("Fractions with different denominators"), "1/2 + 1/3",
          fractions.unlike_fractions, _unlike_fractions, seconds=14, signs="/"),

    Skill("add-negatives", 12, N_("Adding and taking away negatives"), "−3 + 8", operation,
          lambda: [map(Operation._make, product(lefts, "+-", rights)) for lefts, rights in
                   ((span(-12, -2), SMALL), (span(2, 12), NEGATIVE), (span(-12, -2), NEGATIVE))],
          seconds=6, signs="-"),
    Skill("multiply-negatives", 12, N_("Multiplying and dividing negatives"), "−3 × 4", operation,
          lambda: [map(Operation._make, [*product(NEGATIVE, "*", SMALL),
                                         *product(SMALL, "*", NEGATIVE)]),
                   map(Operation._make, product(NEGATIVE, "*", NEGATIVE)),
                   operations([*NEGATIVE, *SMALL], "/", NEGATIVE)
                   + operations(NEGATIVE, "/", SMALL)], seconds=5, signs="-"),
    Skill("factors-multiples", 12, N_("Common factors and multiples"), "12, 18",
          whole_numbers.common_factor_or_multiple, _factors_and_multiples, seconds=12),
    Skill("multiply-decimals", 12, N_("Multiplying decimals"), "0.3 × 4",
          decimals.multiply_decimals,
          lambda: [product([*SMALL, 11, 12, 15, 25], SMALL, [places]) for places in (1, 2)],
          seconds=7, signs="."),

    Skill("multiply-fractions", 13, N_("Multiplying fractions"), "2/3 × 4/5",
          fractions.multiply_fractions,
          lambda: [[(*first, *second) for first, second in product(FIRST_PROPER, PROPER)]],
          seconds=8, signs="/"),
    Skill("divide-fractions", 13, N_("Dividing fractions"), "1/2 ÷ 3/4",
          fractions.divide_fractions, _divide_fractions, seconds=10, signs="/"),
    Skill("powers-roots", 13, N_("Powers and roots"), "√49", whole_numbers.power_or_root,
          _powers_and_roots, facts=True, seconds=4),
    Skill("equations", 13, N_("Linear equations"), "3x = 12", algebra.equation,
          lambda: [product(span(2, 6), numbers, [0], span(2, 10))
                   for numbers in (span(1, 12), span(-9, -1))], seconds=10),

    Skill("ratio", 14, N_("Ratio"), "3 : 5", fractions.ratio, _ratios, seconds=10),
    Skill("percent-change", 14, N_("Percentage change"), "+15%", fractions.percent_change,
          lambda: [product(span(20, 240, 20), [sign], (5, 10, 15, 20, 25, 30, 50))
                   for sign in "+-"], seconds=12),
    Skill("equations-both-sides", 14, N_("Equations with x on both sides"), "5x = x + 8",
          algebra.equation,
          lambda: [[(more + fewer, number, fewer, x) for more, fewer, number, x in
                    product((2, 3, 4), (1, 2), (*span(-6, -1), *span(1, 9)), xs)]
                   for xs in (span(2, 9), span(-5, -1))], seconds=16, signs="-"),

    Skill("standard-form", 15, N_("Standard form"), "×10^3", decimals.standard_form,
          lambda: [product([which], NOT_TENS, (-3, -2, -1, 2, 3, 4))
                   for which in ("value", "index")], seconds=8, signs="-."),
    Skill("index-laws", 15, N_("Laws of indices"), "2^3 × 2^4", algebra.index_law,
          lambda: [product((2, 3, 5, 7, 10), SMALL, [sign], span(2, 7)) for sign in "*/^"],
          seconds=6, signs="-"),

    Skill("negative-indices", 16, N_("Negative indices"), "2^(−3)", algebra.negative_index,
          lambda: [[(base, index, flip) for base, index, flip in
                    product(span(2, 10), span(0, 5), (0, 1))
                    if base**index <= 125 and (index or not flip)]], seconds=7, signs="/"),
    Skill("fractional-indices", 16, N_("Fractional indices"), "8^(2/3)",
          algebra.fractional_index, _fractional_indices, seconds=9, signs="/"),
)  # fmt: skip
