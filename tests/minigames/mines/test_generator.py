from collections import Counter
from itertools import product
from random import Random

import ms_toollib
import pytest

from game.minigames.mines.generator import CONTEST, contest, effort, most_mines, no_guess, scatter
from game.minigames.mines.rules.board import Board
from game.minigames.mines.solver import solvable


def corners_and_middle(rows, columns):
    return [*product((0, rows - 1), (0, columns - 1)), (rows // 2, columns // 2)]


def started(rows, columns, mines, first):
    board = Board(rows, columns, len(mines), lambda first: mines)
    board.discover(first)
    return board


def oracle_effort(board):
    return ms_toollib.cal_bbbv(
        [
            [-1 if (r, c) in board.mines else board.number((r, c)) for c in range(board.columns)]
            for r in range(board.rows)
        ]
    )


def oracle_wins(board):
    """Open only the cells that ms-toollib, from the visible numbers, finds certain."""
    cells = list(product(range(board.rows), range(board.columns)))
    while board.state == "playing":
        view = [[10] * board.columns for _row in range(board.rows)]
        for row, column in board.opened:
            view[row][column] = board.number((row, column))
        odds = ms_toollib.cal_probability_onboard(view, board.count)[0]
        safe = [(r, c) for r, c in cells if view[r][c] == 10 and odds[r][c] < 1e-9]
        if not safe:
            return False
        for cell in safe:
            board.discover(cell)
    return board.state == "won"


@pytest.mark.parametrize("lay", [scatter, no_guess])
def test_the_first_click_opens_a_region_anywhere(lay):
    rng = Random(1)
    for first in product(range(7), range(9)):
        board = started(7, 9, lay(7, 9, 13, first, rng), first)
        assert len(board.mines) == 13
        assert board.opened >= {first, *board.neighbours(first)}


@pytest.mark.parametrize("lay", [scatter, no_guess])
def test_a_seed_decides_the_board(lay):
    one, again, other = (lay(16, 30, 99, (3, 4), Random(seed)) for seed in (1, 1, 2))
    assert one == again != other


def test_effort_matches_the_oracle():
    rng = Random(2)
    for _board in range(150):
        rows, columns = rng.randint(5, 16), rng.randint(5, 30)
        mines = scatter(rows, columns, rng.randint(1, rows * columns // 3), (0, 0), rng)
        assert effort(rows, columns, mines) == oracle_effort(started(rows, columns, mines, (0, 0)))


@pytest.mark.parametrize(
    ("size", "count", "least", "most"), [(10, 10, 12, 16), (15, 35, 50, 61), (20, 60, 84, 102)]
)
def test_contest_boards_lie_in_their_band_and_need_no_guess(size, count, least, most):
    assert CONTEST[size] == (count, range(least, most + 1))
    rng = Random(size)
    for first in corners_and_middle(size, size) * 4:
        board = started(size, size, contest(size, first, rng), first)
        assert (len(board.mines), board.number(first)) == (count, 0)
        assert least <= oracle_effort(board) <= most
        assert oracle_wins(board)


def test_the_oracle_does_stop_at_a_guess():
    assert not oracle_wins(started(2, 4, frozenset({(0, 0)}), (0, 3)))


@pytest.mark.parametrize("shape", [(16, 30, 99), (16, 30, 130), (9, 9, 30)])
def test_dense_boards_need_no_guess_either(shape):
    rows, columns, count = shape
    for seed in range(3):
        board = started(rows, columns, no_guess(*shape, (4, 4), Random(seed)), (4, 4))
        assert (len(board.mines), board.number((4, 4))) == (count, 0)
        assert oracle_wins(board)


def test_every_practice_size_takes_its_most_mines():
    assert (most_mines(5, 5), most_mines(10, 10), most_mines(16, 30)) == (5, 21, 100)
    rng = Random(3)
    for rows, columns in product(range(5, 17), range(5, 31)):
        count = most_mines(rows, columns)
        for first in [(0, 0), (rng.randrange(rows), rng.randrange(columns))]:
            mines = no_guess(rows, columns, count, first, rng)
            assert len(mines) == count
            assert solvable(rows, columns, mines, first)


def test_no_guess_boards_are_neither_easier_nor_more_clumped_than_random_ones():
    def averages(lay):
        rng, total = Random(4), Counter()
        for _board in range(200):
            mines = lay(15, 15, 35, (7, 7), rng)
            total["effort"] += effort(15, 15, mines)
            total["touching"] += sum((r + 1, c) in mines or (r, c + 1) in mines for r, c in mines)
            total["top"] += sum(r < 7 for r, _c in mines)
        return dict(total)

    assert averages(no_guess) == pytest.approx(averages(scatter), rel=0.08)


@pytest.mark.parametrize("lay", [scatter, no_guess])
@pytest.mark.parametrize("count", [8, -1])
def test_mines_that_do_not_fit_are_refused_before_any_deal(lay, count):
    rng = Random(1)
    with pytest.raises(ValueError, match="room for 0 to 7"):
        lay(4, 4, count, (1, 1), rng)
    assert rng.getstate() == Random(1).getstate()


@pytest.mark.parametrize("shape", [(16, 30, 300), (2, 9, 1)])
def test_a_hopeless_request_ends_in_a_refusal(shape):
    with pytest.raises(ValueError, match="needs no guess"):
        no_guess(*shape, (0, 0), Random(1))


def test_the_first_click_wins_only_where_no_other_board_exists():
    rng = Random(5)
    assert all(effort(5, 5, no_guess(5, 5, 3, (2, 2), rng)) > 1 for _board in range(100))
    assert len(no_guess(4, 4, 7, (1, 1), rng)) == 7
    assert no_guess(4, 4, 0, (1, 1), rng) == set()


def test_contest_has_three_sizes():
    with pytest.raises(ValueError, match="not 12"):
        contest(12, (0, 0), Random(1))
