"""The one kind of question that every mode asks, and how its answer is judged."""

from dataclasses import dataclass
from enum import Enum, auto

from game.decks.explanation import Explanation
from game.decks.notation import as_fraction, solved, value_of
from game.decks.typed import as_spelt, is_answer


class AnswerForm(Enum):
    """How an answer must be written. It keeps "56 ÷ 8" from being answered with "56/8"."""

    WHOLE = auto()  # nothing but digits and a minus can be typed
    DECIMAL = auto()  # a whole number or a decimal
    FRACTION = auto()
    SIMPLEST = auto()  # a fraction in its simplest form
    ANY = auto()  # any number
    TEXT = auto()  # words or a number, typed
    SPELLING = auto()  # the prompt is the word, so it must be covered before it is typed
    CHOICE = auto()  # one of the options


class Verdict(Enum):
    RIGHT = auto()
    WRONG = auto()
    OTHER_FORM = auto()  # the right value in the wrong form: the player may try again
    UNFINISHED = auto()  # no answer yet, such as "" or "3/"


@dataclass(frozen=True)
class Question:
    """A question as it is dealt, in the language of the seat that dealt it.

    Only `judge` says what is right. A saved round keeps the `key` and the verdict, so it can be
    read without the deck. A teacher's question has no `formula`: all its texts are plain, and
    its explanation is only a tip, which may be empty.
    """

    formula: str  # the line with the answer box, which is at its "?" or else after an "="
    answers: tuple[str, ...]  # any of them is right, and the first is the one that is shown
    explanation: Explanation
    prompt: str = ""  # any words above the formula
    form: AnswerForm = AnswerForm.DECIMAL
    options: tuple[str, ...] = ()  # in the order in which they are shown
    # Its deck fills in the rest.
    key: str = ""  # in any language, and the same for 7 × 8 and 8 × 7
    skill: str = ""  # the id of the skill or the teacher's deck that it belongs to, if any
    seconds: float = 3  # for someone who knows it to read it and work it out, but not to type
    signs: str = ""  # extra keys, such as "/" or "é". They are the whole deck's, to give no hint.

    @property
    def answer(self) -> str:
        return self.answers[0]

    @property
    def solved(self) -> str:
        return solved(self.formula, self.answer)

    def judge(self, given: str) -> Verdict:
        """`given` is what was typed, or the text of the option that was chosen."""
        if self.formula:
            return self._judge_number(given)
        if not given.strip():
            return Verdict.UNFINISHED
        if self.form is AnswerForm.CHOICE:
            right = given in self.answers
        elif self.form is AnswerForm.SPELLING:
            right = as_spelt(given) == as_spelt(self.answer)
        else:
            right = any(is_answer(given, answer) for answer in self.answers)
        return Verdict.RIGHT if right else Verdict.WRONG

    def _judge_number(self, typed: str) -> Verdict:
        value = value_of(typed)
        if value is None:
            return Verdict.UNFINISHED
        if value not in map(value_of, self.answers):
            return Verdict.WRONG
        in_form = {
            AnswerForm.DECIMAL: "/" not in typed,
            AnswerForm.FRACTION: "/" in typed,
            AnswerForm.SIMPLEST: typed == as_fraction(value),
        }
        return Verdict.RIGHT if in_form.get(self.form, True) else Verdict.OTHER_FORM

    def __str__(self) -> str:
        """On one line of plain text."""
        return ": ".join(filter(None, (self.prompt, self.formula)))
