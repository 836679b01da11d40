import pytest

from game.shell.play.pause import Clock, PauseRules

STOPS, ONCE, RUNS = Clock.STOPS, Clock.STOPS_THIS_ONCE, Clock.RUNS_ON


def pauses(rules, *moved):
    return [(rules.pause(moved=each), rules.clock) for each in moved]


@pytest.mark.parametrize("can_swap", [False, True])
def test_outside_a_contest_every_pause_stops_the_clock_and_swaps_nothing(can_swap):
    rules = PauseRules(contest=False, can_swap=can_swap, live=False)
    assert pauses(rules, False, True, True) == [(False, STOPS)] * 3
    assert rules.pauses_for_a_stall


@pytest.mark.parametrize(("can_swap", "live"), [(False, False), (False, True), (True, True)])
def test_in_a_contest_the_clock_runs_on(can_swap, live):
    rules = PauseRules(contest=True, can_swap=can_swap, live=live)
    assert pauses(rules, False, True, True) == [(False, RUNS)] * 3
    assert not rules.pauses_for_a_stall


def test_a_round_that_can_swap_has_one_free_pause_after_its_first_move():
    rules = PauseRules(contest=True, can_swap=True, live=False)
    expected = [(True, STOPS), (True, STOPS), (True, ONCE), (False, RUNS), (False, RUNS)]
    assert pauses(rules, False, False, True, True, True) == expected


def test_a_free_pause_ends_when_the_round_is_seen_again():
    rules = PauseRules(contest=True, can_swap=True, live=False)
    assert rules.clock is STOPS  # a message may lie over a round that has not been seen yet
    rules.pause(moved=True)
    rules.resume()
    assert rules.clock is RUNS


def test_a_round_that_is_over_has_no_clock_to_run():
    rules = PauseRules(contest=True, can_swap=True, live=False)
    assert not rules.pause(moved=True, over=True) and rules.clock is STOPS
