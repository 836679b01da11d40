import pytest

from game.minigames.mines.grid import Grid, places


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 5), (5, 1), (2, 2), (4, 7)])
def test_neighbours_never_wrap_round_an_edge(rows, columns):
    grid = Grid(rows, columns)
    cells = {(r, c) for r in range(rows) for c in range(columns)}
    assert grid.cells(grid.everything) == cells
    for place in places(grid.everything):
        row, column = grid.cell(place)
        square = {(r, c) for r, c in cells if abs(r - row) <= 1 and abs(c - column) <= 1}
        assert grid.cells(grid.around(place)) == square
        assert grid.cells(grid.spread(1 << place)) == square


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 4)])
def test_a_cell_off_the_board_is_refused(cell):
    with pytest.raises(ValueError, match="not on a 3×4 board"):
        Grid(3, 4).bits([cell])


@pytest.mark.parametrize("size", [(0, 5), (5, -1), (51, 5), (10**9, 10**9)])
def test_a_size_past_the_limit_is_refused(size):
    with pytest.raises(ValueError, match="1 to 50"):
        Grid(*size)
