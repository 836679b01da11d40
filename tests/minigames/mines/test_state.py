from random import Random

import pytest

from game.minigames.mines.game import STICKERS, Mines
from game.minigames.mines.rules import rewards
from game.minigames.mines.rules.address import TypedCell
from game.minigames.mines.rules.state import MinesState
from game.minigames.values import Distance, Past, Result

OPTIONS = {"board": "10", "rows": "10", "columns": "10", "percent": "15"}


def begun(mode, seed=1):
    state = MinesState(mode, OPTIONS, Random(seed))
    assert not state.begun and not state.clock_runs
    state.discover((0, 0))
    assert state.begun and state.clock_runs
    return state


def safe(board):
    return sorted({(r, c) for r in range(10) for c in range(10)} - board.mines - board.opened)


@pytest.mark.parametrize("mode", ["classic", "contest", "practice"])
def test_a_seed_and_a_first_click_replay_the_board(mode):
    assert begun(mode).board.mines == begun(mode).board.mines != begun(mode, 2).board.mines


@pytest.mark.parametrize(("mode", "wins"), [("classic", True), ("contest", 0), ("practice", 0)])
def test_marking_every_mine_wins_classic_alone(mode, wins):
    state = begun(mode)
    for mine in state.board.mines:
        assert not state.is_over
        state.mark(mine)
    assert state.is_over == wins and state.clock_runs != wins
    assert state.result(1234).score == ((0, 1234) if wins else (1, -len(state.board.opened)))


def test_flags_on_everything_do_not_win_until_the_wrong_one_comes_off():
    state = begun("classic")
    wrong = safe(state.board)[0]
    for cell in (wrong, *state.board.mines):
        state.mark(cell)
    assert not state.is_over
    state.mark(wrong)
    assert state.result(5).outcome == "won" and state.distance() == Distance(90, 90)


@pytest.mark.parametrize("mode", ["classic", "contest"])
def test_only_practice_has_hints_and_undo(mode):
    state = begun(mode)
    state.ask_for_hint()
    assert state.hint is None
    state.discover(min(state.board.mines))
    state.undo()
    assert state.is_over and not state.clock_runs
    assert state.distance() == Distance(len(state.board.opened), 90, out=True)


def test_a_mine_does_not_end_practice():
    state = begun("practice")
    state.discover(min(state.board.mines))
    assert not state.is_over and not state.clock_runs and state.hint.safe
    state.undo()
    assert state.clock_runs and state.hint is None


@pytest.mark.parametrize(
    ("keys", "cell"),
    [
        ("37", (2, 6)), ("3 7", (2, 6)), ("1 1", (0, 0)), ("1215", (11, 14)), ("19", (0, 8)),
        ("4", (3, 9)), ("0", (9, 9)), ("3745", (3, 4)), ("3<5 2", (4, 1)), ("2 16", (5, 9)),
    ],
)  # fmt: skip
def test_a_row_and_a_column_are_typed(keys, cell):
    address = TypedCell(15, 15)
    for key in keys:
        if key.isdigit():
            address.digit(int(key))
        else:
            address.separate() if key == " " else address.erase()
    assert address.cell((9, 9)) == cell


@pytest.mark.parametrize(
    ("score", "best", "words"),
    [
        ((1, -23), None, "clear 25 cells"),
        ((1, -23), (1, -60), "clear 65 cells"),
        ((1, -87), None, "whole board"),
        ((1, -3), (0, 60_000), "under 57 seconds"),
        ((0, 9_000), None, "bigger board"),
    ],
)
def test_the_next_target_is_a_small_step_past_the_best(score, best, words):
    assert words in rewards.target(score, best, 90)


def test_a_daily_board_is_opened_but_never_cleared_and_its_first_click_stays():
    options = {"rows": "5", "columns": "5", "percent": "10"}  # one click clears many of these
    for seed in range(30):
        state = MinesState("practice", options, Random(seed), daily=True)
        assert (state.board.state, state.begun, state.can_undo) == ("playing", False, False)


def test_stars_and_nothing():
    assert [rewards.stars(Distance(done, 90), 0) for done in (4, 44, 45, 89, 90)] == [1, 1, 2, 2, 3]
    assert [Mines().is_zero_score(score) for score in ((1, 0), (1, -4), (0, 0))] == [1, 0, 0]


def test_stickers_come_with_effort_as_well_as_wins():
    def past(outcome, score, **detail):
        return Past(None, "classic", {"board": "10"}, Result(outcome, score, detail))

    def earned(*rounds):
        return {s.id.removeprefix("mines-") for s in STICKERS if s.done(rounds) >= s.goals[0]}

    lost = past("lost", (1, -30), cleared=30, marked=5)
    slow, quick = past("won", (0, 90_000), cleared="many"), past("won", (0, 50_000))
    assert earned(lost) == set()
    assert earned(lost, lost) == {"dig", "flags"}
    assert earned(quick, slow, lost) == {"win"}
    assert earned(lost, slow, quick) == {"win", "again", "faster"}
    assert "thousand" in earned(*[lost] * 34) - earned(*[lost] * 33)


@pytest.mark.parametrize(
    ("mode", "options", "mines"),
    [
        ("classic", {"board": "15"}, 15),
        ("contest", {"board": "15"}, 35),
        ("contest", {"board": "20"}, 60),
        ("practice", {"rows": "16", "columns": "30", "percent": "21"}, 100),
    ],
)
def test_each_board_has_its_number_of_mines(mode, options, mines):
    state = MinesState(mode, options, Random(1))
    state.discover((0, 0))
    assert state.board.count == len(state.board.mines) == mines


def test_only_a_flag_on_a_mine_is_stored_as_marked():
    state = begun("contest")
    state.mark(min(state.board.mines))
    state.mark(safe(state.board)[0])
    assert state.result(0).detail["marked"] == 1
