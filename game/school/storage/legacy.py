"""What a round of format version 1 means. It does not say, so its games' own records must."""

from collections.abc import Mapping, Sequence
from typing import Any

from game.school.counting import Era


def era(ranked: bool, detail: Mapping[str, Any]) -> Era:
    """A Contest round was left unranked for a second pause, which was marked, or for no try."""
    return Era.OLD_RANKED if ranked or detail.get("forfeited") else Era.OLD_UNRANKED


def extra(game: str, score: Sequence[int], detail: Mapping[str, Any]) -> dict[str, bool]:
    """The `moved` and `nothing` that the round would have been saved with today."""
    if game == "duel" and len(score) == 3:  # minus right answers, time, mistakes
        answered = bool(score[0] or score[2] or detail.get("answers"))
        return {"moved": answered, "nothing": not score[0]}
    if game == "words" and len(score) == 3:  # minus words found, guesses, time
        guessed = bool(score[0]) or any(word["guesses"] for word in detail.get("words", ()))
        return {"moved": guessed, "nothing": not score[0]}
    if game == "mines" and tuple(score) == (1, 0):  # not won, and no cell cleared
        return {"moved": False, "nothing": True}
    return {}
