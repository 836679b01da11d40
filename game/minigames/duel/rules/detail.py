"""Writes and reads the `detail` that a saved duel keeps beside its score."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from game.decks.operation import SIGNS, Operation
from game.decks.question import Question
from game.minigames.duel.rules.answering import Answer, SavedAnswer, times
from game.minigames.duel.rules.curriculum import describe_fact, fact_of

# Who else was playing: nobody, a classmate at the same PC, or the class in a live race.
Company = Literal["", "pair", "class"]
MISSED_CHARACTERS = 120


class Milestones(NamedTuple):
    """A Practice round's lasting results. The tutor reads these however old the round is."""

    start: str = ""  # the skill at which the player was placed
    stars: Mapping[str, int] = {}  # of each skill that gained any


def to_detail(
    answers: Sequence[Answer],
    company: Company = "",
    *,
    mended: int = 0,
    ahead: Collection[int] = (),
    milestones: Milestones | None = None,
) -> dict[str, Any]:
    """Build the JSON.

    `mended` counts the mistakes that were put right with the coach, before it told the answer.
    `ahead` holds the indices of wrong answers to skills not yet taught. They are not misses.
    """
    misses = (a.question for n, a in enumerate(answers) if not a.right and n not in ahead)
    settled = {key: value for key, value in (milestones or Milestones())._asdict().items() if value}
    rare = {"company": company, "mended": mended, "ahead": sorted(ahead), "milestones": settled}
    return {
        "v": 1,
        "answers": [_row(answer) for answer in answers],
        "missed": [_in_words(each) for each in misses],
        **{key: value for key, value in rare.items() if value},
    }


def _in_words(question: Question) -> str:
    """For reports, which must still read well after a teacher has changed or deleted a card."""
    if question.formula:
        return describe_fact(fact_of(question.skill, question.key))
    text = " ".join(question.prompt.split())
    return text if len(text) <= MISSED_CHARACTERS else text[: MISSED_CHARACTERS - 1] + "…"


def _row(answer: Answer) -> list[object]:
    question = answer.question
    if not question.skill and answer.given and (of_a_level := Operation.parse(question.formula)):
        return [*of_a_level, int(answer.given), answer.at_ms]
    return [*answer.mark]


def from_detail(detail: Mapping[str, Any]) -> list[SavedAnswer]:
    """Read a stored round's answers. Returns none if they are malformed."""
    rows = detail.get("answers")
    marks = []
    for row in rows if isinstance(rows, list) else ():
        match row:
            case [str(), str(), str(), bool(), int()]:
                marks.append(SavedAnswer(*row))
            case [int(left), str(sign), int(right), int(given), int(at_ms)] if (
                sign in SIGNS and right != 0 and (sign != "^" or right in (2, 3))
            ):
                key, answer = _key_and_answer(left, sign, right)
                marks.append(SavedAnswer("", key, str(given), given == answer, at_ms))
            case _:
                return []
    return marks if min(times(marks), default=0) >= 0 else []


@lru_cache(maxsize=1024)
def _key_and_answer(left: int, sign: str, right: int) -> tuple[str, int]:
    asked = Operation(left, sign, right)
    return asked.key, asked.answer


def had_company(detail: Mapping[str, Any]) -> bool:
    return bool(detail.get("company"))


def mended_in(detail: Mapping[str, Any]) -> int:
    count = detail.get("mended")
    return count if isinstance(count, int) else 0


def ahead_in(detail: Mapping[str, Any]) -> Collection[int]:
    numbers = detail.get("ahead")
    return numbers if isinstance(numbers, list) else ()


def milestones_in(detail: Mapping[str, Any]) -> Milestones:
    found = detail.get("milestones")
    if not isinstance(found, dict):
        return Milestones()
    start, stars = found.get("start"), found.get("stars")
    pairs = stars.items() if isinstance(stars, dict) else ()
    return Milestones(
        start if isinstance(start, str) else "",
        {skill: int(count) for skill, count in pairs if count in (1, 2, 3)},
    )
