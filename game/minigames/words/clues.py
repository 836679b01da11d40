"""The clue for a guess, and the constraints that a clue puts on the answer."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from game.letters import fold

NOTHING = "?"


def clue(answer: str, guess: str, *, count_repeats: bool = False) -> str:
    """Upper case: right place. Lower case: elsewhere. "?": nothing to tell.

    With `count_repeats` a letter is marked once for each copy that the answer has to spare.
    Without it a letter is marked once at most, and not at all if it is also in its right place.
    """
    answer, guess = fold(answer), fold(guess)
    if len(answer) != len(guess):
        raise ValueError(f"the guess has {len(guess)} letters and the answer has {len(answer)}")
    pairs = list(zip(answer, guess, strict=True))
    spare = Counter(wanted for wanted, given in pairs if wanted != given)
    if not count_repeats:
        spare = Counter(set(answer) - {given for wanted, given in pairs if wanted == given})
    marks = []
    for wanted, given in pairs:
        if wanted == given:
            marks.append(given.upper())
        elif spare[given] > 0:
            spare[given] -= 1
            marks.append(given)
        else:
            marks.append(NOTHING)
    return "".join(marks)


class Constraint(NamedTuple):
    """One thing that a clue says about the answer."""

    kind: Literal["at", "at_most", "at_least", "not_at"]
    letter: str
    number: int  # a place from 0, or a count of copies

    def keep(self, words: Iterable[str]) -> list[str]:
        """Return the words that meet this constraint."""
        letter, number = self.letter, self.number
        match self.kind:
            case "at":
                return [word for word in words if word[number] == letter]
            case "not_at":
                return [word for word in words if word[number] != letter]
            case "at_least":
                return [word for word in words if word.count(letter) >= number]
            case "at_most":
                return [word for word in words if word.count(letter) <= number]


def constraints(guess: str, marks: str, *, count_repeats: bool) -> list[Constraint]:
    """All that the clue `marks` says, the plainest first. A word fits if it meets every one."""
    found = [Constraint("at", guess[n], n) for n, mark in enumerate(marks) if mark.isupper()]
    for letter in dict.fromkeys(guess):
        marked = marks.lower().count(letter)
        if marked:
            found.append(Constraint("at_least", letter, marked))
        if not marked or (count_repeats and marked < guess.count(letter)):
            found.append(Constraint("at_most", letter, marked))
    return found + [
        Constraint("not_at", guess[n], n) for n, m in enumerate(marks) if not m.isupper()
    ]
