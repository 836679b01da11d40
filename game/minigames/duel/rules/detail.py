"""Writes and reads the `detail` that a saved duel keeps beside its score."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from game.minigames.duel.questions import SIGNS, Question
from game.minigames.duel.rules.answering import Answer, times
from game.minigames.duel.rules.curriculum import name_of

# Who else was playing: nobody, a classmate at the same PC, or the class in a live race.
Company = Literal["", "pair", "class"]


def to_detail(answers: Sequence[Answer], company: Company = "", mended: int = 0) -> dict[str, Any]:
    """Build the JSON. `mended` counts the mistakes that were put right with the coach."""
    rare = {"company": company, "mended": mended}
    return {
        "v": 1,
        "answers": [[*answer.question, answer.given, answer.at_ms] for answer in answers],
        "missed": [name_of(answer.question) for answer in answers if not answer.right],
        **{key: value for key, value in rare.items() if value},
    }


def from_detail(detail: Mapping[str, Any]) -> list[Answer]:
    """Read a stored round's answers. Returns none if they are malformed."""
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


def had_company(detail: Mapping[str, Any]) -> bool:
    return bool(detail.get("company"))


def mended_in(detail: Mapping[str, Any]) -> int:
    count = detail.get("mended")
    return count if isinstance(count, int) else 0
