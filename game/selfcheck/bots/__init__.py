"""Plays each game to its end. The bots look at the answers, but act only through real events."""

from game.minigames.contract import Round
from game.selfcheck.bots.duel import answer, answer_side, play_duel, play_pair
from game.selfcheck.bots.mines import click_cell, play_mines, safe_cells
from game.selfcheck.bots.words import play_words, wrong_words
from game.selfcheck.driver import Driver
from game.shell.results.screen import Results

__all__ = [
    "BOTS",
    "PAIR_BOTS",
    "answer",
    "answer_side",
    "click_cell",
    "play_duel",
    "play_mines",
    "play_pair",
    "play_words",
    "reach_results",
    "safe_cells",
    "wrong_words",
]


def reach_results(player: Driver) -> Results:
    while isinstance(player.app.top, Round) and player.app.top.age < 3_600_000:
        if "results" in player.names():
            player.click("results")
        player.wait(0.5)
    player.wait(0.5)
    return player.sees(Results)


BOTS = {"duel": play_duel, "words": play_words, "mines": play_mines}
PAIR_BOTS = {"duel": play_pair}
