from collections import Counter
from random import Random

import ms_toollib
import pytest

from game.minigames.mines.generator import no_guess
from game.minigames.mines.rules.board import Board
from game.minigames.mines.rules.hints import hint, safe_move


def played(*rows):
    """From a picture: . is clicked, # left alone, * a mine, F a flagged mine, x a wrong flag."""
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    mines = frozenset(cell for cell, mark in marks.items() if mark in "*F")
    board = Board(len(rows), len(rows[0]), len(mines), lambda first: mines)
    for cell, mark in marks.items():
        if mark == ".":
            board.discover(cell)
        elif mark in "Fx":
            board.toggle_flag(cell)
    return board


def fresh(rows, columns, count, rng):
    board = Board(rows, columns, count, lambda first: no_guess(rows, columns, count, first, rng))
    board.discover((rng.randrange(rows), rng.randrange(columns)))
    return board


def follow(board, tip):
    if tip.wrong_flag:
        board.toggle_flag(tip.wrong_flag)
    for cell in tip.mines:
        board.toggle_flag(cell)
    for cell in tip.safe:
        board.discover(cell)


def covered(board):
    return {(r, c) for r in range(board.rows) for c in range(board.columns)} - board.opened


def assert_certain(board, tip):
    view = [[10] * board.columns for _row in range(board.rows)]
    for row, column in board.opened:
        view[row][column] = board.number((row, column))
    odds = ms_toollib.cal_probability_onboard(view, board.count)[0]
    assert all(odds[row][column] < 1e-9 for row, column in tip.safe)
    assert all(odds[row][column] > 1 - 1e-9 for row, column in tip.mines)


def assert_true_as_seen(board, tip, shown, mines):
    """Redo the hint's sum from the open numbers and the mines `shown` alone."""
    unknown = covered(board) - shown
    needs = {c: board.number(c) - len(shown & set(board.neighbours(c))) for c in tip.because}
    groups = {c: unknown & set(board.neighbours(c)) for c in tip.because}
    if tip.kind == "one":
        (cell,) = tip.because
        assert tip.number == board.number(cell)
        assert (tip.safe or mines) == groups[cell]
        assert needs[cell] == (0 if tip.safe else len(mines))
    elif tip.kind == "two":
        lesser, greater = sorted(tip.because, key=lambda c: (needs[c], len(groups[c])))
        assert (tip.needed, tip.shared) == (needs[greater], needs[lesser])
        assert (tip.safe or mines) == groups[greater] - groups[lesser]
        assert tip.needed - tip.shared == len(mines)
        assert tip.number == board.number(greater) if mines else groups[lesser] < groups[greater]
    else:
        touched = set().union(*groups.values())
        assert len(touched) == sum(map(len, groups.values()))
        assert (tip.needed, tip.shared) == (board.count - len(shown), sum(needs.values()))
        assert (tip.safe or mines) == unknown - touched
        assert tip.needed - tip.shared == len(mines)


def test_a_mine_is_hinted_before_the_safe_cell_that_rests_on_it():
    board = played("..*.#*")
    tip = hint(board)
    assert (tip.kind, tip.mines, tip.because, tip.safe) == ("one", {(0, 2)}, {(0, 1)}, set())
    assert tip.text().startswith("The ringed 1 touches just one unopened cell")
    follow(board, tip)
    tip = hint(board)
    assert (tip.safe, tip.because) == ({(0, 4)}, {(0, 3)})
    assert tip.text() == "The ringed 1 already touches its mine, so its other neighbours are safe."


def test_a_hint_from_two_numbers():
    tip = hint(played("*##*", "..##"))
    assert (tip.kind, tip.safe, tip.because) == ("two", {(0, 2), (1, 2)}, {(1, 0), (1, 1)})


def test_a_board_that_only_the_count_can_finish():
    board = played("#F..", "FF..", "....", "....")
    tip = hint(board)
    assert (tip.kind, tip.safe) == ("count", {(0, 0)})
    assert tip.text().startswith("Count the mines: there are none left")


def test_the_count_is_quoted_and_a_lucky_flag_does_not_change_it():
    tip = hint(played(".*###*.", "#######"))
    assert tip.text().startswith("Only 2 mines are left")
    lucky = hint(played(".F###*.", "#######"))
    assert (lucky.safe, lucky.text()) == (
        tip.safe,
        f"Leave out the flags that you guessed. {tip.text()}",
    )


def test_a_lucky_flag_proves_nothing():
    assert hint(played("F...", "#...")) is None


def test_a_wrong_flag_is_pointed_out_first():
    tip = hint(played("..F.x*"))
    assert (tip.kind, tip.wrong_flag, tip.because) == ("flag", (0, 4), {(0, 3)})
    assert "1 touches too many flags" in tip.text()
    tip = hint(played("..*#x*"))
    assert (tip.wrong_flag, tip.because) == ((0, 4), set())
    assert "no mine under" in tip.text()


def test_before_the_first_click_and_after_the_last():
    board = Board(5, 5, 1, lambda first: frozenset({(0, 0)}))
    assert "first cell is always safe" in hint(board).text()
    follow(board, hint(board))
    assert (board.state, hint(board), safe_move(board)) == ("won", None, None)


def test_hints_alone_win_and_each_is_true_of_what_the_child_sees():
    rng, met = Random(1), Counter()
    for shape in [(5, 5, 7)] * 120 + [(8, 8, 15)] * 20 + [(16, 30, 99)]:
        board = fresh(*shape, rng)
        while board.state == "playing":
            tip = hint(board)
            assert_true_as_seen(board, tip, board.flags, tip.mines)
            assert not tip.guessed_flags
            assert len(tip.text()) <= 130
            met[tip.kind, bool(tip.safe)] += 1
            follow(board, tip)
        assert board.state == "won"
    assert len(met) == 6


@pytest.mark.parametrize("seed", range(25))
def test_hints_win_whatever_the_child_has_flagged_or_opened_by_luck(seed):
    rng = Random(seed)
    board = fresh(7, 7, 11, rng)
    while board.state == "playing":
        cell = rng.choice(sorted(covered(board)))
        if rng.random() < 0.3:
            board.toggle_flag(cell)
        tip = hint(board)
        assert (tip.wrong_flag in board.flags - board.mines) == (not board.flags <= board.mines)
        assert_certain(board, tip)
        if tip.kind != "flag" and not tip.guessed_flags:
            assert_true_as_seen(board, tip, board.flags - tip.mines, tip.mines)
        clicks = board.clicks
        follow(board, tip)
        assert board.clicks > clicks
        if rng.random() < 0.1 and cell not in board.mines:
            board.discover(cell)
    assert board.state == "won"


def test_the_missed_move_is_the_one_nearest_the_blast():
    for mine, safe, support in [((0, 0), (0, 1), (0, 3)), ((0, 10), (0, 9), (0, 7))]:
        board = played("*#.*...*.#*")
        board.discover(mine)
        tip = safe_move(board)
        assert (tip.safe, tip.mines) == ({safe}, {support})


def test_no_move_was_missed_at_a_toss_of_a_coin():
    board = played("*...", "#...")
    board.discover((0, 0))
    assert (board.state, safe_move(board)) == ("lost", None)


@pytest.mark.parametrize("seed", range(15))
def test_a_loss_on_a_no_guess_board_always_had_a_safe_move(seed):
    rng = Random(seed)
    board = fresh(7, 7, 12, rng)
    while board.state == "playing":
        board.discover(rng.choice(sorted(board.mines)))
        tip = safe_move(board)
        assert_certain(board, tip)
        assert_true_as_seen(board, tip, tip.mines, set())
        assert ("had to be" in tip.text()) == (tip.kind == "count" and bool(tip.mines))
        assert len(tip.text()) <= 130
        board.undo()
        assert board.discover(min(tip.safe))
    assert board.state == "won"
