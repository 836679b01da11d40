"""Plays the maths duel. `halfway` is called once in mid-round, to take a picture."""

from collections.abc import Callable

from game.minigames.duel.card import CardRound
from game.selfcheck.driver import Driver


def answer(player: Driver, seconds: float = 0, *, right: bool = True) -> None:
    """Think for a while about the operation on show, then answer it if there is still time."""
    duel = player.sees(CardRound)
    while duel.question is None:
        player.wait(0.1)
    question = duel.question
    player.wait(seconds)
    if not duel.over:
        player.type(f"{question.answer + (not right)}\n")


def play_duel(player: Driver, halfway: Callable[[], object]) -> None:
    duel, count = player.sees(CardRound), 0
    while not duel.over:
        count += 1
        answer(player, 1 + count % 4 / 4, right=count != 9)
        if count == 16:
            halfway()
