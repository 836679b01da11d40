"""What every mode shares: a question on show, and typing its answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.decks.card import MAX_OPTION
from game.decks.question import AnswerForm, Question, Verdict

MOST_DIGITS, MOST_WITH_A_MARK = 4, 6
LONGEST_SPELLING = 26  # letters typed, for a word of up to 20
# Options open after a tenth of the time that it takes to read and answer the question.
WAIT_MS_A_SECOND, LONGEST_WAIT_MS = 100, 3000


class Answer(NamedTuple):
    question: Question
    given: str  # as typed, with a point for any decimal mark; "" if the player asked to be shown
    right: bool
    at_ms: int

    @property
    def mark(self) -> "SavedAnswer":
        # A child may type anything where words go, so only numbers are kept.
        given = self.given if self.question.formula else ""
        return SavedAnswer(self.question.skill, self.question.key, given, self.right, self.at_ms)


class SavedAnswer(NamedTuple):
    """An answer as a saved round keeps it."""

    skill: str  # or the id of a teacher's deck
    key: str
    given: str
    right: bool
    at_ms: int


def times(answers: Sequence[Answer | SavedAnswer]) -> list[int]:
    """How long each answer took."""
    return [end - start for start, end in pairwise([0, *(answer.at_ms for answer in answers)])]


def streaks(answers: Sequence[Answer | SavedAnswer]) -> list[int]:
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
        self.other_form = ""  # an answer of the right value, which must be written another way
        # Only with a teacher's deck:
        self.covered = False  # a spelling's word is hidden, from the first key
        self.correction: Answer | None = None  # a miss, which stays on show until `go_on`
        self._asked_ms = 0

    @property
    @abstractmethod
    def question(self) -> Question | None:
        """The question on show, if there is one to answer."""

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
        """Act on an answer to the question on show."""

    def type(self, char: str) -> None:
        """Take a digit, or one of "-", "." and "/". Whatever could make no number is ignored.

        A teacher's question takes any text, unless it has options.
        """
        if self.question is None or self.question.options:
            return
        if not self.question.formula:
            most = LONGEST_SPELLING if self.question.form is AnswerForm.SPELLING else MAX_OPTION
            self.typed, self.covered = (self.typed + char).lstrip()[:most], True
            return
        char = {",": ".", "−": "-"}.get(char, char)
        digits = sum(each.isdigit() for each in self.typed)
        whole = self.question.form is AnswerForm.WHOLE
        may_mark = not whole and not set(self.typed) & set("./")
        if char.isascii() and char.isdigit():
            fits = digits < (MOST_DIGITS if whole else MOST_WITH_A_MARK)
        else:
            fits = {"-": not self.typed, ".": may_mark, "/": may_mark and digits > 0}.get(
                char, False
            )
        self.typed += char * fits

    def erase(self) -> None:
        self.typed = self.typed[:-1]

    def enter(self) -> Answer | None:
        """Hand in what is typed, if it is a number in the form that the question asks for."""
        question = self.question
        if question is None or (verdict := question.judge(self.typed)) is Verdict.UNFINISHED:
            return None
        given, self.typed = self.typed, ""
        self.other_form = given if verdict is Verdict.OTHER_FORM else ""
        if self.other_form:
            return None
        return self._hand_in(Answer(question, given, verdict is Verdict.RIGHT, self.now_ms))

    @property
    def may_answer(self) -> bool:
        """False for a moment after options appear, so that they cannot be pressed unread."""
        if self.question is None or not self.question.options:
            return self.question is not None
        wait_ms = min(WAIT_MS_A_SECOND * self.question.seconds, LONGEST_WAIT_MS)
        return self.now_ms - self._asked_ms >= wait_ms

    def choose(self, option: str) -> Answer | None:
        self.typed = option if self.may_answer else ""
        return self.enter()

    def give_up(self) -> Answer | None:
        question = self.question
        return self._hand_in(Answer(question, "", False, self.now_ms)) if question else None

    def go_on(self) -> None:
        """Reset the typed text and any correction, for the next question."""
        self.typed, self.covered, self.correction, self._asked_ms = "", False, None, self.now_ms

    def _hand_in(self, answer: Answer) -> Answer:
        if not answer.question.formula:
            self.go_on()
            self.correction = None if answer.right else answer
        self._take(answer)
        return answer
