import pytest

from game.minigames.duel.game import Duel
from game.minigames.duel.questions import blueprint
from game.minigames.duel.rules.pair import LEFT, RIGHT, PairRace
from game.minigames.values import Support
from game.selfcheck import layout
from game.selfcheck.bots import answer_side, play_pair
from tests.minigames.duel.moves import answer


def wait(pair, ms):
    for _step in range(ms // 10):
        pair.tick(10)


@pytest.fixture
def two(context):
    def make(left=None, right=None):
        return context(**left or {}), context(name="Brais", seed=2, **right or {})

    return make


def started(contexts):
    pair = PairRace(*contexts)
    wait(pair, 2400)
    return pair


def test_both_start_together_whatever_their_extra_time(two):
    pair = PairRace(*two(right={"time_percent": 200}))
    wait(pair, 2390)
    assert [runner.question for runner in pair.runners] == [None, None] and not pair.started
    wait(pair, 10)
    assert all(runner.question for runner in pair.runners) and pair.started


def test_each_has_their_own_level(two):
    for runner, level in zip(started(two({"level": 1}, {"level": 5})).runners, (1, 5), strict=True):
        facts = {fact.key for _count, pool in blueprint(level) for fact in pool}
        assert {question.key for question in runner.race.questions} <= facts


@pytest.mark.parametrize("slow", [LEFT, RIGHT])
def test_extra_time_is_one_players_alone_and_counts_in_a_tie(two, slow):
    changes = [{"time_percent": 150} if side == slow else {} for side in (LEFT, RIGHT)]
    pair = started(two(*changes))
    wait(pair, 5000)
    answer(pair.runners[1 - slow])
    wait(pair, 1000)
    answer(pair.runners[slow])
    wait(pair, 83_990)
    assert (pair.runners[1 - slow].is_over, pair.is_over, pair.winner) == (True, False, None)
    wait(pair, 10)
    assert (pair.result(slow).score, pair.result(1 - slow).score) == ((-1, 4000, 0), (-1, 5000, 0))
    assert (pair.result(slow).outcome, pair.result(1 - slow).outcome) == ("won", "finished")


@pytest.mark.parametrize(
    ("left", "right", "winner"),
    [
        ("YYnnn", "Y", LEFT),
        ("Y", "YY", RIGHT),
        ("Yn", "Y", RIGHT),
        ("Y", "Y", None),
        ("n", "", None),
    ],
)
def test_the_winner_is_whom_the_ranking_puts_first(two, left, right, winner):
    pair = started(two())
    for runner, marks in zip(pair.runners, (left, right), strict=True):
        for mark in marks:
            answer(runner, right=mark == "Y")
    wait(pair, 60_000)
    assert pair.winner == winner


def test_no_strikes_is_one_players_alone(two):
    pair = started(two(right={"support": Support(no_strikes=True)}))
    for runner in pair.runners * 3:
        answer(runner, right=False)
    assert [runner.is_over for runner in pair.runners] == [True, False]


@pytest.fixture
def duel(player, show, two):
    duel = show(Duel().start_pair(*two({"time_percent": 150})))
    player.wait(2.4)
    return duel


def typed(duel):
    return [runner.typed for runner in duel.pair.runners]


@pytest.mark.parametrize("num_lock", [True, False])
def test_the_number_row_and_the_number_pad_never_mix(player, duel, num_lock):
    for row, pad in zip("-12", "-78", strict=True):
        player.type(row)
        player.keypad(pad, num_lock=num_lock)
    assert typed(duel) == ["-12", "-78"]
    player.press("backspace")
    assert typed(duel) == ["-1", "-78"]
    player.keypad("+", num_lock=num_lock)
    assert typed(duel) == ["-1", "-7"]
    player.press("tab")
    player.keypad("\n")
    assert typed(duel) == ["-1", ""] and [side.moved for side in duel.player_results()] == [
        False,
        True,
    ]
    player.keypad("3")
    player.press("tab")
    player.type(" ")
    assert typed(duel) == ["", "3"] and duel.host.calls == []


def test_the_big_enter_cannot_hand_in_the_other_players_half_answer(player, duel):
    player.keypad("4")
    player.type("5\n")
    assert typed(duel) == ["", "4"]


def test_two_fingers_at_once_or_a_mouse_beside_the_keyboard(player, duel):
    player.tap_together("left:key:1", "right:key:9")
    player.tap_together("left:key:4", "right:key:4")
    assert typed(duel) == ["14", "94"]
    player.click("right:key:erase")
    player.type("2")
    player.click("right:key:enter")
    player.type(" ")
    assert [runner.answers[0].given for runner in duel.pair.runners] == ["142", "9"]


def test_one_who_is_out_waits_and_the_round_is_saved_once_both_are_done(player, duel):
    assert not duel.begun
    for _ in range(3):
        answer_side(player, RIGHT, right=False)
    player.wait(3)
    assert duel.begun and "Wait for the other side to finish." in player.reads()
    answer_side(player, LEFT)
    player.wait(86.9)
    assert duel.host.calls == []
    player.wait(0.1)
    assert "You win!" in player.reads() and duel.host.calls == ["save"]
    assert [(side.outcome, side.duration_ms) for side in duel.player_results()] == [
        ("won", 60_000),
        ("finished", 0),
    ]


def test_a_free_pause_swaps_both_operations(duel):
    before = [runner.question for runner in duel.pair.runners]
    duel.swap_question()
    assert all(runner.question not in before for runner in duel.pair.runners)


def test_the_bot_plays_both_sides_and_the_longest_operations_fit(player, show, two):
    player.draws, faults = False, []
    duel = show(Duel().start_pair(*two({"level": 5}, {"level": 5})))
    play_pair(player, lambda: faults.append(layout.problems(player)))
    assert faults == [[]] and [side.score[0] for side in duel.player_results()] == [-30, -29]
    assert duel.result().outcome == "won"


def test_the_last_seconds_tick_on_the_players_own_clocks(player, show, two):
    player.draws = False
    show(Duel().start_pair(*two(*[{"time_percent": 150}] * 2)))
    player.wait(2.4 + 82)
    assert player.heard == ["tick"] * 3 + ["go"]
    player.wait(8)
    assert player.heard[4:] == ["tick"] * 5 + ["finish"]


def test_in_classic_too_the_two_race_each_other_and_not_the_pc(two):
    pair = started(two({"mode": "classic"}, {"mode": "classic"}))
    for runner in (*pair.runners * 29, pair.runners[RIGHT]):
        answer(runner)
    wait(pair, 10)
    answer(pair.runners[LEFT])
    assert [pair.result(side).outcome for side in (LEFT, RIGHT)] == ["finished", "won"]
