"""Plays minesweeper. `halfway` is called once in mid-round, to take a picture."""

from collections.abc import Callable

from game.engine.input import LEFT
from game.minigames.mines.grid import Cell
from game.minigames.mines.round import MinesRound
from game.selfcheck.driver import Driver


def click_cell(player: Driver, cell: Cell, button: int = LEFT, *, touch: bool = False) -> None:
    player.click_at(player.sees(MinesRound).field.cell_box(cell).centre, button, touch=touch)


def safe_cells(game: MinesRound) -> list[Cell]:
    board = game.board
    cells = ((row, column) for row in range(board.rows) for column in range(board.columns))
    return [cell for cell in cells if cell not in board.mines and cell not in board.opened]


def play_mines(player: Driver, halfway: Callable[[], object]) -> None:
    game = player.sees(MinesRound)
    click_cell(player, game.cursor)
    player.wait(1)
    halfway()
    while not game.over:
        click_cell(player, safe_cells(game)[0])
        player.wait(0.5)
