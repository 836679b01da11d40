"""Plays the word game. `halfway` is called once in mid-round, to take a picture."""

from collections.abc import Callable

from game.letters import fold
from game.minigames.words.round import WordRound
from game.selfcheck.driver import Driver


def wrong_words(game: WordRound) -> list[str]:
    return [fold(word) for word in game.answers if fold(word) != game.puzzle.letters]


def play_words(player: Driver, halfway: Callable[[], object]) -> None:
    game = player.sees(WordRound)
    while not game.over:
        for word in wrong_words(game)[:2]:
            player.type(f"{word}\n")
            player.wait(2)
        if len(game.puzzles) == 1:
            halfway()
        player.type(f"{game.puzzle.answer}\n")
        if not game.over:
            player.wait(2.5)
