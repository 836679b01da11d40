from random import Random

import pytest

from game.minigames.mines.game import STICKERS, Mines
from game.minigames.mines.rules import rewards
from game.minigames.mines.rules.address import TypedCell
from game.minigames.mines.rules.sweep import Sweep
from game.minigames.values import Distance, Past, Result

OPTIONS = {"board": "10", "rows": "10", "columns": "10", "percent": "15"}


def begun(mode, seed=1):
    sweep = Sweep(mode, OPTIONS, Random(seed))
    assert not sweep.begun and not sweep.clock_runs
    sweep.discover((0, 0))
    assert sweep.begun and sweep.clock_runs
    return sweep


def safe(board):
    return sorted({(r, c) for r in range(10) for c in range(10)} - board.mines - board.opened)


@pytest.mark.parametrize("mode", ["classic", "contest", "practice"])
def test_a_seed_and_a_first_click_replay_the_board(mode):
    assert begun(mode).board.mines == begun(mode).board.mines != begun(mode, 2).board.mines


@pytest.mark.parametrize(("mode", "wins"), [("classic", True), ("contest", 0), ("practice", 0)])
def test_marking_every_mine_wins_classic_alone(mode, wins):
    sweep = begun(mode)
    for mine in sweep.board.mines:
        assert not sweep.is_over
        sweep.mark(mine)
    assert sweep.is_over == wins and sweep.clock_runs != wins
    assert sweep.result(1234).score == ((0, 1234) if wins else (1, -len(sweep.board.opened)))


def test_flags_on_everything_do_not_win_until_the_wrong_one_comes_off():
    sweep = begun("classic")
    wrong = safe(sweep.board)[0]
    for cell in (wrong, *sweep.board.mines):
        sweep.mark(cell)
    assert not sweep.is_over
    sweep.mark(wrong)
    assert sweep.result(5).outcome == "won" and sweep.distance() == Distance(90, 90)


@pytest.mark.parametrize("mode", ["classic", "contest"])
def test_only_practice_has_hints_and_undo(mode):
    sweep = begun(mode)
    sweep.ask_for_hint()
    assert sweep.hint is None
    sweep.discover(min(sweep.board.mines))
    sweep.undo()
    assert sweep.is_over and not sweep.clock_runs
    assert sweep.distance() == Distance(len(sweep.board.opened), 90, out=True)


def test_a_mine_does_not_end_practice():
    sweep = begun("practice")
    sweep.discover(min(sweep.board.mines))
    assert not sweep.is_over and not sweep.clock_runs and sweep.hint.safe
    sweep.undo()
    assert sweep.clock_runs and sweep.hint is None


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


def test_stars_and_nothing():
    assert [rewards.stars(Distance(done, 90)) for done in (4, 44, 45, 89, 90)] == [1, 1, 2, 2, 3]
    assert [Mines().is_nothing(score) for score in ((1, 0), (1, -4), (0, 0))] == [1, 0, 0]


def test_stickers_come_with_effort_as_well_as_wins():
    def past(outcome, score, **detail):
        return Past(None, "classic", {"board": "10"}, Result(outcome, score, detail))

    def earned(*rounds):
        return {sticker.id.removeprefix("mines-") for sticker in STICKERS if sticker.earned(rounds)}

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
    sweep = Sweep(mode, options, Random(1))
    sweep.discover((0, 0))
    assert sweep.board.count == len(sweep.board.mines) == mines


def test_only_a_flag_on_a_mine_is_stored_as_marked():
    sweep = begun("contest")
    sweep.mark(min(sweep.board.mines))
    sweep.mark(safe(sweep.board)[0])
    assert sweep.result(0).detail["marked"] == 1
