"""What every mode shares: an operation on show, and typing its answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.minigames.duel.questions import Question

MOST_DIGITS = 4


class Answer(NamedTuple):
    question: Question
    given: int
    at_ms: int

    @property
    def right(self) -> bool:
        return self.given == self.question.answer


def times(answers: Sequence[Answer]) -> list[int]:
    """How long each answer took."""
    return [end - start for start, end in pairwise([0, *(answer.at_ms for answer in answers)])]


def streaks(answers: Sequence[Answer]) -> list[int]:
    """How many were right in a row, before any answer and then after each."""
    counts = [0]
    for answer in answers:
        counts.append(counts[-1] + 1 if answer.right else 0)
    return counts


class Quiz(ABC):
    """One player's state in any mode.

    The moves are `type`, `erase`, `enter` and `tick`, and one that is not valid just now does
    nothing. A screen turns keys into moves and draws the state, so two of these can share a
    window, and a test needs no window at all.
    """

    def __init__(self) -> None:
        self.typed = ""
        self.now_ms = 0

    @property
    @abstractmethod
    def question(self) -> Question | None:
        """The operation on show, if there is one to answer."""

    @property
    @abstractmethod
    def answers(self) -> Sequence[Answer]:
        """The answers that count, which leaves out a warm-up and second goes."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def tick(self, ms: int) -> None:
        """Let this much of the player's own time go by."""

    @abstractmethod
    def _take(self, answer: Answer) -> None:
        """Act on an answer to the operation on show."""

    def type(self, char: str) -> None:
        if self.question is None:
            return
        if char in ("-", "−") and not self.typed:
            self.typed = "-"
        elif char.isascii() and char.isdigit() and len(self.typed.strip("-")) < MOST_DIGITS:
            self.typed += char

    def erase(self) -> None:
        self.typed = self.typed[:-1]

    def enter(self) -> Answer | None:
        """Hand in what is typed, if it is a number."""
        if self.question is None or not self.typed.strip("-"):
            return None
        answer = Answer(self.question, int(self.typed), self.now_ms)
        self.typed = ""
        self._take(answer)
        return answer
