"""Checks a printed question against its answer. It shares no code with the decks."""

import math
import re
from fractions import Fraction

UNITS = {"km": 10**6, "m": 1000, "cm": 10, "mm": 1, "kg": 1000, "g": 1, "l": 1000, "ml": 1}
WORDS = [
    (r"Double (\d+)", r"2 × \1"),
    (r"Half of (\d+)", r"\1 ÷ 2"),
    (r"(\d+) increased by (\d+)%", r"\1 × (100 + \2) ÷ 100"),
    (r"(\d+) decreased by (\d+)%", r"\1 × (100 − \2) ÷ 100"),
    (r" of | (?=(?:k?m|cm|mm|k?g|m?l)\b)", " × "),
    (r"\b(?:k?m|cm|mm|k?g|m?l)\b", lambda unit: str(UNITS[unit[0]])),
    (r"√(\d+)", r"\1^(1/2)"),
    (r"∛(\d+)", r"\1^(1/3)"),
    (r"(\d+/\d+)", r"(\1)"),
    (r"([\d.]+|\))%", r"\1 ÷ 100"),
    (r"(?<=[\d)])x", " × x"),
    (r"²", "^2"),
    (r"³", "^3"),
    (r"[\d.]+", r"Exact('\g<0>')"),
]
SIGNS = str.maketrans({"×": "*", "÷": "/", ":": "/", "−": "-", "^": "**"})


class Exact(Fraction):
    """Its roots are found by trying, so that no float comes into it."""

    def __pow__(self, index):
        tries = (n for n in range(1, 1001) if n**index.denominator == self)
        return (
            Fraction(self) if index.denominator == 1 else Fraction(next(tries))
        ) ** index.numerator


def highest_common_factor(a, b):
    return max(n for n in range(1, int(a) + 1) if a % n == b % n == 0)


def lowest_common_multiple(a, b):
    return min(n for n in range(1, int(a * b) + 1) if n % a == n % b == 0)


def value(text, x=None):
    for pattern, meaning in WORDS:
        text = re.sub(pattern, meaning, text)
    names = {"Exact": Exact, "x": x, "HCF": highest_common_factor, "LCM": lowest_common_multiple}
    return eval(text.translate(SIGNS), names)


def holds(question, answer):
    """Whether this is the answer to a question, or to one of the coach's steps."""
    given = Fraction(answer.replace("−", "-"))
    if found := re.fullmatch(r"Round to the nearest (\d+): (\d+) ≈ \?", question):
        unit, number = map(int, found.groups())
        return given == math.floor(Fraction(number, unit) + Fraction(1, 2)) * unit
    if found := re.fullmatch(r"Share (\d+) in the ratio (\d+) : (\d+): Larger share", question):
        total, a, b = map(int, found.groups())
        return given == Fraction(total * max(a, b), a + b)
    task, _colon, formula = re.fullmatch(r"(?:([A-Z][a-z ]+)(: ))?(.*)", question).groups()
    in_form = {
        "Simplify": answer == f"{given.numerator}/{given.denominator}" and answer != formula,
        "Write as a fraction": "/" in answer,
        "Write as a decimal": "/" not in answer,
    }.get(task, True)
    if formula.endswith("; x = ?"):
        left, right = formula.removesuffix("; x = ?").split(" = ")
        solves = [value(left, x) == value(right, x) for x in (given, given + 1)]
        return solves == [True, False]
    if "?" not in formula:
        return in_form and value(formula) == given
    left, right = formula.replace("?", f"({answer})").split(" = ")
    return value(left, x=7) == value(right, x=7)
