from random import Random

import pytest

from game.minigames.duel.rules.race import Run, place
from game.minigames.duel.rules.rivals import RecentForm, choose
from tools.bench.simulate_races import PUPILS, simulate


def steady(ms):
    return Run(tuple((at, True) for at in range(ms, 60_000, ms))[:30])


def test_pupils_of_every_speed_win_between_three_and_six_races_in_ten(tmp_path):
    by_speed, replays = simulate(tmp_path, each=5, seed=3)
    for pupils in by_speed.values():
        assert [3 <= sum(wins) <= 6 for wins in pupils] == [True] * 5
    assert replays > 0.3


@pytest.mark.parametrize("seconds", PUPILS)
def test_a_first_race_is_fair_after_four_timed_answers(seconds):
    rng, wins = Random(seconds), 0

    def answer():
        return round(1000 * seconds * rng.lognormvariate(-0.045, 0.3)), rng.random() >= PUPILS[
            seconds
        ]

    for _race in range(200):
        rivals = choose(RecentForm([answer() for _ in range(4)]), [], rng)
        run, now = Run(()), 0
        while not run.struck_out and len(run.moves) < 30:
            took, right = answer()
            run = Run((*run.moves, (now := now + took, right)))
        wins += place(run.until(59_990), [rival.run for rival in rivals]) == 1
    assert 0.3 <= wins / 200 <= 0.6


def test_replays_far_from_the_players_pace_give_way_to_robots():
    rivals = choose(
        RecentForm([(7000, True)] * 8), [steady(1200), steady(2000), Run(())], Random(1)
    )
    assert [rival.replay for rival in rivals] == [None] * 3


def test_no_replay_runs_twice_and_most_rivals_are_just_below_the_player():
    replays = [steady(ms) for ms in range(2000, 12_000, 20)]
    form = RecentForm([(3000, True), (4000, True), (5000, True)] * 10)
    lanes = [choose(form, replays, Random(seed)) for seed in range(20)]
    assert all(len({rival.replay for rival in rivals} - {None}) == 3 for rivals in lanes)
    rights = [rival.run.right for rivals in lanes for rival in rivals]
    # The player manages about 14, and the replays go from 5 to 29.
    assert 10 <= min(rights) <= max(rights) <= 16
    assert sum(right < 15 for right in rights) > len(rights) / 2


def test_a_replay_that_is_sure_to_win_or_to_lose_is_never_chosen():
    for wins in ([True] * 10, [False] * 10):
        rivals = choose(RecentForm([(7000, True)] * 8, wins), [steady(1200), Run(())], Random(1))
        assert [rival.replay for rival in rivals] == [None] * 3


def test_one_long_daydream_does_not_stop_a_robot_for_good():
    for rival in choose(RecentForm([(300_000, True)] * 4), [], Random(1)):
        assert len(rival.run.moves) >= 2


def test_the_hardest_rival_may_be_in_any_lane():
    races = [choose(RecentForm([(3000, True), (5000, True)] * 5), [], Random(n)) for n in range(20)]
    assert {min(range(3), key=lambda n: rivals[n].run.score) for rivals in races} == {0, 1, 2}
