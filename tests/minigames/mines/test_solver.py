from collections import Counter
from itertools import combinations
from random import Random

import ms_toollib
import pytest

from game.minigames.mines import solver
from game.minigames.mines.generator import scatter
from game.minigames.mines.grid import Grid, places
from game.minigames.mines.solver import Position, mines_left, one_number, solvable, two_numbers

COVERED = 10  # as ms-toollib writes it


def position(*rows):
    """From a picture: . is open, # covered and safe, * a hidden mine, F a mine found."""
    grid = Grid(len(rows), len(rows[0]))
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    mines, opened, found = (
        grid.bits(cell for cell, mark in marks.items() if mark in kinds)
        for kinds in ("*F", ".", "F")
    )
    return Position(grid, mines, opened, found)


def proved(rule, at):
    reasons = list(rule(at))
    safe = {cell for reason in reasons for cell in at.grid.cells(reason.safe)}
    return safe, {cell for reason in reasons for cell in at.grid.cells(reason.mines)}


def chances(at):
    """Each cell's chance of a mine, from an oracle that sees only what a player sees."""
    view = [[COVERED] * at.grid.columns for _row in range(at.grid.rows)]
    for place in places(at.opened):
        row, column = at.grid.cell(place)
        view[row][column] = (at.grid.around(place) & at.mines).bit_count()
    return ms_toollib.cal_probability_onboard(view, at.mines.bit_count())[0]


def games(rows, columns, count, boards):
    """Every position that the rules pass through on some random boards."""
    rng, grid = Random(count), Grid(rows, columns)
    for _board in range(boards):
        first = (rng.randrange(rows), rng.randrange(columns))
        mines = grid.bits(scatter(rows, columns, count, first, rng))
        at = Position(grid, mines, grid.bits([first]))
        while at.unknown & ~mines:
            yield at
            reasons = next(filter(None, (list(rule(at)) for rule in solver.RULES)), [])
            if not reasons:
                break
            for reason in reasons:
                at.opened |= reason.safe
                at.found |= reason.mines


def test_one_number():
    assert proved(one_number, position(".*", "..")) == (set(), {(0, 1)})
    assert proved(one_number, position("F#", ".#")) == ({(0, 1), (1, 1)}, set())


def test_two_numbers_read_a_one_two_one():
    at = position("#*#*#", "#...#")
    assert proved(one_number, at) == (set(), set())
    assert proved(two_numbers, at) == ({(0, 0), (1, 0), (0, 4), (1, 4)}, {(0, 1), (0, 3)})


def test_no_mines_left_clears_a_walled_in_cell():
    assert proved(mines_left, position("#F.", "FF.", "...")) == ({(0, 0)}, set())


def test_separate_numbers_that_need_every_mine_left_clear_the_rest():
    assert proved(mines_left, position(".*###*.", "#######"))[0] == {
        (row, column) for row in (0, 1) for column in (2, 3, 4)
    }


def test_mines_that_the_numbers_cannot_take_fill_the_rest():
    assert proved(mines_left, position(".**", "##*")) == (set(), {(0, 2), (1, 2)})


def test_solvable_by_example():
    assert solvable(3, 3, {(0, 0)}, (2, 2))
    assert solvable(4, 4, {(0, 1), (1, 0), (1, 1)}, (3, 3))  # only by the count
    assert not solvable(2, 4, {(0, 0)}, (0, 3))  # a toss of a coin
    assert not solvable(3, 3, {(0, 0)}, (0, 0))


def test_every_reason_is_certain_to_the_oracle():
    used = Counter()
    for shape in [(5, 5, 5, 250), (6, 6, 9, 200), (9, 9, 16, 40), (16, 30, 99, 2)]:
        for at in games(*shape):
            odds = chances(at)
            for rule in solver.RULES:
                safe, mines = proved(rule, at)
                assert all(odds[row][column] < 1e-9 for row, column in safe)
                assert all(odds[row][column] > 1 - 1e-9 for row, column in mines)
                used[rule, "safe"] += bool(safe)
                used[rule, "mines"] += bool(mines)
    assert min(used.values()) > 20


def test_the_count_rule_finds_what_adding_up_the_visible_numbers_finds():
    fired = 0
    for at in games(5, 5, 6, 150):
        needs = {group: at.needs(place) for place, group in at.groups().items()}
        if len(needs) > solver.MOST_ADDED:
            continue
        left, expected = 6 - at.found.bit_count(), False
        for size in range(len(needs) + 1):
            for groups in combinations(needs, size):
                if any(a & b for a, b in combinations(groups, 2)):
                    continue
                rest = (at.unknown - sum(groups)).bit_count()
                expected |= rest > 0 and left - sum(map(needs.get, groups)) in (0, rest)
        assert any(mines_left(at)) == expected
        fired += expected
    assert fired > 50


def test_a_mine_off_the_board_is_refused():
    with pytest.raises(ValueError, match="not on a 3×3 board"):
        solvable(3, 3, {(3, 3)}, (0, 0))
