"""The limits and the scoring of a race: thirty operations, sixty seconds, three mistakes."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.decks.deck import RaceLength
from game.decks.question import Question
from game.minigames.duel.rules.answering import Answer, SavedAnswer

USUAL_LENGTH = RaceLength()  # a teacher's deck has its own
OPERATIONS, RACE_MS = USUAL_LENGTH
STRIKES = 3
PC_MS = 2000


class Run(NamedTuple):
    """One lane of a race: when each answer came, and whether it was right."""

    moves: tuple[tuple[int, bool], ...]

    @staticmethod
    def of(answers: Sequence[Answer | SavedAnswer]) -> "Run":
        return Run(tuple((answer.at_ms, answer.right) for answer in answers))

    def until(self, ms: float) -> "Run":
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
    def struck_out(self) -> bool:
        """Whether it stops at its third mistake. Where mistakes end no round, it may go on."""
        return self.wrong == STRIKES and not self.moves[-1][1]

    def end_ms(self, length: RaceLength) -> int:
        ended = self.struck_out or len(self.moves) >= length.questions
        return self.moves[-1][0] if ended else length.ms

    @property
    def score(self) -> tuple[int, int, int]:
        """More right answers, then the earlier last right answer, then fewer mistakes."""
        return -self.right, self.last_right_ms, self.wrong


PC = Run(tuple((PC_MS * number, True) for number in range(1, OPERATIONS + 1)))


def place(run: Run, rivals: Sequence[Run]) -> int:
    return 1 + sum(rival.score < run.score for rival in rivals)


class Ending(Enum):
    STRUCK_OUT = auto()
    FINISHED = auto()
    TIME_UP = auto()


class Race:
    """A deal and the answers given to it. Without `strikes`, mistakes never end it."""

    def __init__(
        self,
        questions: Sequence[Question],
        length: RaceLength = USUAL_LENGTH,
        *,
        strikes: bool = True,
    ) -> None:
        self.questions = list(questions)
        self.length = length
        self.strikes = strikes
        self.answers: list[Answer] = []
        self.run = Run(())
        self._ending: Ending | None = None

    @property
    def question(self) -> Question:
        return self.questions[min(len(self.answers), len(self.questions) - 1)]

    @property
    def hearts(self) -> int:
        """The hearts left. Without strikes the last stays, so the screen looks like any other."""
        return max(STRIKES - self.run.wrong, 0 if self.strikes else 1)

    def ending(self, now_ms: int) -> Ending | None:
        return self._ending or (Ending.TIME_UP if now_ms >= self.length.ms else None)

    def submit(self, answer: Answer) -> None:
        if self.ending(answer.at_ms):
            return
        self.answers.append(answer)
        self.run = Run.of(self.answers)
        if not self.hearts:
            self._ending = Ending.STRUCK_OUT
        elif len(self.answers) == self.length.questions:
            self._ending = Ending.FINISHED

    @property
    def beat_the_pc(self) -> bool:
        # The PC has all thirty at 60 s, so the only way to win is to get through them first.
        if self._ending is not Ending.FINISHED:
            return False
        # With no strikes any keys would get through, so more mistakes must still be ahead.
        return self.run.wrong < STRIKES or self.run.right > PC.until(self.answers[-1].at_ms).right
