"""The rules of a race: thirty operations, sixty seconds, three mistakes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from game.minigames.duel.questions import SIGNS, Question

OPERATIONS = 30
RACE_MS = 60_000
STRIKES = 3
PC_MS = 2000


class Answer(NamedTuple):
    question: Question
    given: int
    at_ms: int

    @property
    def right(self) -> bool:
        return self.given == self.question.answer


class Run(NamedTuple):
    """One lane of a race: when each answer came, and whether it was right."""

    moves: tuple[tuple[int, bool], ...]

    @staticmethod
    def of(answers: Sequence[Answer]) -> "Run":
        return Run(tuple((answer.at_ms, answer.right) for answer in answers))

    def until(self, ms: int) -> "Run":
        return Run(tuple(move for move in self.moves if move[0] <= ms))

    @property
    def right(self) -> int:
        return sum(right for _at, right in self.moves)

    @property
    def wrong(self) -> int:
        return len(self.moves) - self.right

    @property
    def last_right_ms(self) -> int:
        return max((at for at, right in self.moves if right), default=0)

    @property
    def ended(self) -> bool:
        return self.wrong >= STRIKES or len(self.moves) >= OPERATIONS

    @property
    def score(self) -> tuple[int, int, int]:
        """More right answers, then the earlier last right answer, then fewer mistakes."""
        return -self.right, self.last_right_ms, self.wrong


PC = Run(tuple((PC_MS * number, True) for number in range(1, OPERATIONS + 1)))


class Race:
    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions
        self.answers: list[Answer] = []

    @property
    def run(self) -> Run:
        return Run.of(self.answers)

    @property
    def question(self) -> Question:
        return self.questions[min(len(self.answers), len(self.questions) - 1)]

    def is_over(self, now_ms: int) -> bool:
        return now_ms >= RACE_MS or self.run.ended

    def submit(self, given: int, now_ms: int) -> None:
        if not self.is_over(now_ms):
            self.answers.append(Answer(self.question, given, now_ms))

    @property
    def beat_the_pc(self) -> bool:
        # The PC has all thirty at 60 s, so the only way to win is to get through them first.
        return len(self.answers) == OPERATIONS and self.run.wrong < STRIKES


def place(run: Run, rivals: Sequence[Run]) -> int:
    return 1 + sum(rival.score < run.score for rival in rivals)


def times(answers: Sequence[Answer]) -> list[int]:
    """How long each answer took."""
    return [end - start for start, end in pairwise([0, *(answer.at_ms for answer in answers)])]


def to_detail(answers: Sequence[Answer]) -> dict[str, Any]:
    return {
        "v": 1,
        "answers": [[*answer.question, answer.given, answer.at_ms] for answer in answers],
        "missed": [str(answer.question.fact) for answer in answers if not answer.right],
    }


def from_detail(detail: Mapping[str, Any]) -> list[Answer]:
    """The answers of a stored round, or none if they are not what we would have stored."""
    rows = detail.get("answers")
    answers = []
    for row in rows if isinstance(rows, list) else ():
        match row:
            case [int(left), str(sign), int(right), int(given), int(at_ms)] if (
                sign in SIGNS and right != 0 and (sign != "^" or right in (2, 3))
            ):
                answers.append(Answer(Question(left, sign, right), given, at_ms))
            case _:
                return []
    return answers if min(times(answers), default=0) >= 0 else []
