"""Plays the word game. `halfway` is called once in mid-round, to take a picture."""

from collections.abc import Callable

from game.letters import fold
from game.minigames.words.round import WordRound
from game.selfcheck.driver import Driver, expect


def wrong_words(game: WordRound) -> list[str]:
    """Answers of the same length that are not among this round's."""
    dealt, length = {*map(fold, game.state.deal)}, len(game.puzzle.letters)
    answers = map(fold, game.state.vocabulary.answers)
    return [word for word in answers if len(word) == length and word not in dealt]


def play_words(player: Driver, halfway: Callable[[], object]) -> None:
    game = player.sees(WordRound)
    while not game.over:
        for word in wrong_words(game)[:2]:
            player.type(f"{word}\n")
            player.wait(2)
        if len(game.state.puzzles) == 1:
            halfway()
        puzzle = game.puzzle
        player.type(f"{puzzle.answer}\n")
        expect(puzzle.is_over, f"the answer to be taken, but the row holds {game.typed!r}")
        if not game.over:
            player.wait(2.5)
