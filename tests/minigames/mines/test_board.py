from random import Random

import pytest

from game.minigames.mines.generator import scatter
from game.minigames.mines.rules.board import LONGEST_SIDE, Board


def laid(rows, columns, mines):
    return Board(rows, columns, len(mines), lambda first: frozenset(mines))


def snapshot(board):
    return board.mines, board.opened, board.flags, board.state, board.exploded, board.clicks


@pytest.fixture
def board():
    """A 2 open at (1, 1), with its mines at (0, 0) and (0, 2)."""
    board = laid(4, 4, {(0, 0), (0, 2), (3, 3)})
    assert board.discover((1, 1)) == [[(1, 1)]]
    assert board.number((1, 1)) == 2
    return board


def test_mines_are_laid_once_at_the_first_discover():
    asked = []
    board = Board(3, 3, 1, lambda first: asked.append(first) or frozenset({(0, 0)}))
    assert (board.state, board.mines, asked) == ("ready", frozenset(), [])
    board.discover((1, 1))
    board.discover((0, 1))
    assert (board.state, board.mines, asked) == ("playing", {(0, 0)}, [(1, 1)])


def test_a_region_opens_ring_by_ring():
    rings = laid(3, 4, {(0, 3)}).discover((2, 0))
    assert rings == [
        [(2, 0)],
        [(1, 0), (1, 1), (2, 1)],
        [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)],
        [(1, 3), (2, 3)],
    ]


def test_the_largest_board_with_one_mine_opens_at_once():
    last = LONGEST_SIDE - 1
    board = laid(LONGEST_SIDE, LONGEST_SIDE, {(0, 0)})
    assert len(board.discover((last, last))) == LONGEST_SIDE
    assert (board.state, len(board.opened)) == ("won", LONGEST_SIDE**2 - 1)


def test_a_winding_region_stays_inside_the_recursion_limit():
    side = LONGEST_SIDE
    walls = {
        (row, column + 3 * (turn % 2))
        for turn, row in enumerate(range(2, side - 2, 4))
        for column in range(side - 3)
    }
    board = laid(side, side, walls)
    assert len(board.discover((0, 0))) > 150
    assert board.state == "won"


def test_a_flagged_cell_cannot_be_discovered_even_first():
    board = laid(3, 3, {(0, 0)})
    assert board.toggle_flag((2, 2))
    assert board.discover((2, 2)) == []
    assert (board.state, board.mines_left) == ("ready", 0)
    assert board.toggle_flag((2, 2))
    assert board.mines_left == 1


def test_a_region_sweeps_away_a_flag_inside_it():
    board = laid(4, 4, {(0, 0)})
    board.toggle_flag((2, 2))
    board.discover((3, 3))
    assert (board.state, board.flags) == ("won", set())


@pytest.mark.parametrize("cell", [(1, 1), (-1, 0), (4, 0), (0, 4)])
def test_clicks_on_an_open_cell_or_off_the_board_do_nothing(board, cell):
    before = snapshot(board)
    assert (board.discover(cell), board.chord(cell), board.toggle_flag(cell)) == ([], [], False)
    assert snapshot(board) == before


@pytest.mark.parametrize("flags", [[], [(0, 0)], [(0, 0), (0, 1), (0, 2)]])
def test_a_chord_needs_exactly_its_count_of_flags(board, flags):
    for flag in flags:
        board.toggle_flag(flag)
    before = snapshot(board)
    assert board.chord((1, 1)) == []
    assert snapshot(board) == before


def test_a_chord_opens_the_other_neighbours_in_one_click(board):
    board.toggle_flag((0, 0))
    board.toggle_flag((0, 2))
    rings = board.chord((1, 1))
    assert rings[0] == [(0, 1), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]
    assert (3, 0) in rings[1]
    assert board.chord((1, 1)) == []
    assert board.clicks == 4


def test_a_fatal_chord_opens_nothing(board):
    board.toggle_flag((0, 0))
    board.toggle_flag((0, 1))
    assert board.chord((1, 1)) == []
    assert (board.state, board.exploded, board.opened) == ("lost", (0, 2), {(1, 1)})


def test_a_lost_game_stays_lost_until_undone(board):
    board.discover((0, 0))
    before = snapshot(board)
    assert (board.discover((3, 0)), board.toggle_flag((3, 0))) == ([], False)
    assert snapshot(board) == before
    assert board.undo()
    assert (board.state, board.exploded) == ("playing", None)


@pytest.mark.parametrize("seed", range(30))
def test_undo_retraces_any_game_to_its_start(seed):
    rng = Random(seed)
    board = Board(6, 7, 6, lambda first: scatter(6, 7, 6, first, rng))
    past = []
    while board.state in ("ready", "playing"):
        before = snapshot(board)
        move = rng.choice([board.discover, board.chord, board.toggle_flag])
        move((rng.randrange(6), rng.randrange(7)))
        assert not board.opened & (board.mines | board.flags)
        if snapshot(board) != before:
            past.append(before)
    for before in reversed(past):
        assert board.undo()
        assert snapshot(board) == before
    assert not board.undo()


@pytest.mark.parametrize("shape", [(0, 5, 1), (31, 5, 1), (3, 3, 9), (3, 3, -1)])
def test_an_impossible_board_is_refused(shape):
    with pytest.raises(ValueError, match="board"):
        Board(*shape, lambda first: frozenset())
