"""Plays the maths duel. `halfway` is called once in mid-round, to take a picture."""

from collections.abc import Callable

from game.minigames.duel.card import CardRound
from game.minigames.duel.pair_round import SideBySide
from game.minigames.duel.rules.pair import LEFT, RIGHT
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


def answer_side(player: Driver, side: int, *, right: bool = True) -> None:
    """The left player answers on the number row, and the right one on the number pad."""
    question = player.sees(SideBySide).pair.runners[side].question
    if question and side == LEFT:
        player.type(f"{question.answer + (not right)} ")
    elif question:
        player.keypad(f"{question.answer + (not right)}\n")


def play_pair(player: Driver, halfway: Callable[[], object]) -> None:
    """Both sides answer. The right one is slower and slips once, so the left one wins."""
    duel, count = player.sees(SideBySide), 0
    while not duel.pair.started:
        player.wait(0.1)
    while not duel.over:
        count += 1
        player.wait(1.25)
        answer_side(player, LEFT)
        if count % 4 and not duel.over:
            answer_side(player, RIGHT, right=count != 15)
        if count == 16:
            halfway()
