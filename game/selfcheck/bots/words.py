"""Plays the word game. `halfway` is called once in mid-round, to take a picture."""

from collections.abc import Callable

from game.letters import fold
from game.minigames.words.round import WordRound
from game.selfcheck.driver import Driver


def wrong_words(game: WordRound) -> list[str]:
    """Answers of the same length that are not among this round's."""
    dealt, length = {*map(fold, game.hunt.deal)}, len(game.puzzle.letters)
    answers = map(fold, game.hunt.vocabulary.answers)
    return [word for word in answers if len(word) == length and word not in dealt]


def play_words(player: Driver, halfway: Callable[[], object]) -> None:
    game = player.sees(WordRound)
    while not game.over:
        for word in wrong_words(game)[:2]:
            player.type(f"{word}\n")
            player.wait(2)
        if len(game.hunt.puzzles) == 1:
            halfway()
        player.type(f"{game.puzzle.answer}\n")
        if not game.over:
            player.wait(2.5)
