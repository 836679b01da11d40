"""Plays each game to its end. The bots look at the answers, but act only through real events."""

from collections.abc import Callable

from game.engine.input import LEFT
from game.letters import fold
from game.minigames.contract import Round
from game.minigames.duel.card import CardRound
from game.minigames.mines.grid import Cell
from game.minigames.mines.round import MinesRound
from game.minigames.words.round import WordRound
from game.selfcheck.driver import Driver
from game.shell.play.results import Results

Halfway = Callable[[], object]  # called once in mid-round, to take a picture


def answer(player: Driver, seconds: float = 0, *, right: bool = True) -> None:
    """Think for a while about the operation on show, then answer it if there is still time."""
    duel = player.sees(CardRound)
    while duel.question is None:
        player.wait(0.1)
    question = duel.question
    player.wait(seconds)
    if not duel.over:
        player.type(f"{question.answer + (not right)}\n")


def play_duel(player: Driver, halfway: Halfway) -> None:
    duel, count = player.sees(CardRound), 0
    while not duel.over:
        count += 1
        answer(player, 1 + count % 4 / 4, right=count != 9)
        if count == 16:
            halfway()


def wrong_words(game: WordRound) -> list[str]:
    return [fold(word) for word in game.answers if fold(word) != game.puzzle.letters]


def play_words(player: Driver, halfway: Halfway) -> None:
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


def click_cell(player: Driver, cell: Cell, button: int = LEFT, *, touch: bool = False) -> None:
    player.click_at(player.sees(MinesRound).field.cell_box(cell).centre, button, touch=touch)


def safe_cells(game: MinesRound) -> list[Cell]:
    board = game.board
    cells = ((row, column) for row in range(board.rows) for column in range(board.columns))
    return [cell for cell in cells if cell not in board.mines and cell not in board.opened]


def play_mines(player: Driver, halfway: Halfway) -> None:
    game = player.sees(MinesRound)
    click_cell(player, game.cursor)
    player.wait(1)
    halfway()
    while not game.over:
        click_cell(player, safe_cells(game)[0])
        player.wait(0.5)


def reach_results(player: Driver) -> Results:
    while isinstance(player.app.top, Round) and player.app.top.age < 3_600_000:
        if "results" in player.names():
            player.click("results")
        player.wait(0.5)
    player.wait(0.5)
    return player.sees(Results)


BOTS = {"duel": play_duel, "words": play_words, "mines": play_mines}
