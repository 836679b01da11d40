from random import Random

import pytest

from game.minigames.duel.questions import LEVELS, deal
from game.minigames.duel.rules.detail import to_detail
from game.minigames.duel.rules.race import Ending
from game.minigames.duel.rules.rivals import recent_form
from game.minigames.duel.rules.runner import RacePhase, Runner
from game.minigames.values import Distance, Past, Result, Support
from game.person import Person
from tests.minigames.duel.moves import answer, race, started


def past(answers, outcome="finished", mode="contest", level="3", name="Ana", company=""):
    result = Result(outcome, (0, 0, 0), to_detail(answers, company))
    return Past(Person(name, 100, "es"), mode, {"level": level}, result)


@pytest.mark.parametrize(
    ("keys", "typed"),
    [("-7", "-7"), ("−7", "-7"), ("7-", "7"), ("--", "-"), ("-123456", "-1234"), ("x²٣. ", "")],
)
def test_only_a_sign_and_four_digits_can_be_typed(context, keys, typed):
    runner = started(context())
    for key in keys:
        runner.type(key)
    assert runner.typed == typed
    runner.erase()
    assert runner.typed == typed[:-1]


def test_a_newcomer_warms_up_for_five_and_then_counts_down(context):
    runner = Runner(context())
    for _ in range(5):
        assert runner.phase is RacePhase.WARM_UP
        answer(runner, 70_000, right=False)
    assert (runner.phase, runner.question, len(runner.rivals)) == (RacePhase.COUNTDOWN, None, 3)
    runner.type("4")
    runner.tick(2390)
    assert (runner.phase, runner.typed) == (RacePhase.COUNTDOWN, "")
    runner.tick(10)
    assert (runner.phase, runner.now_ms, runner.race.hearts) == (RacePhase.RACE, 0, 3)
    assert runner.answers == []


def test_the_time_spent_finding_the_keys_does_not_slow_the_rivals(context):
    runner = Runner(context())
    for ms in (20_000, 2500, 2500, 2500, 2500):
        answer(runner, ms)
    assert max(rival.run.right for rival in runner.rivals) >= 21


@pytest.mark.parametrize(("count", "phase"), [(3, RacePhase.WARM_UP), (4, RacePhase.COUNTDOWN)])
def test_four_earlier_answers_spare_the_warm_up(context, count, phase):
    own = [past(race(context(), count).answers)]
    assert Runner(context(own=own)).phase is phase


def test_form_comes_from_the_last_three_races_of_that_level(context):
    answers = race(context(), 2).answers
    own = [
        past(answers, mode="practice"),
        past(answers, "won", level="2"),
        past(answers[:1], "left"),
        past(answers[:1], "won", company="pair"),
        past(answers[:1], "won", mode="classic"),
        past(answers, "finished"),
        past(answers, "won"),
    ]
    form = recent_form(context(own=own))
    assert (len(form.answers), form.wins) == (3, [False, True])


def test_a_rival_is_a_players_newest_finished_round_and_runs_once(context):
    mine = race(context(), 19, ms=3000).answers
    slower = [race(context(), 18, ms=ms).answers for ms in (3190, 3200, 3210)]
    others = [past(slower[0], "left", name="Fox"), *(past(a, name="Fox") for a in slower[1:])]
    rivals = Runner(context(own=[past(mine)], others=others)).rivals
    assert [rival.run.moves[0][0] for rival in rivals if rival.person] == [3200]


def test_the_clock_stops_at_sixty_seconds_and_no_move_follows(context):
    runner = started(context())
    runner.type("1")
    runner.tick(59_990)
    assert not runner.is_over
    runner.tick(10)
    runner.tick(10)
    assert (runner.ending, runner.now_ms, runner.enter()) == (Ending.TIME_UP, 60_000, None)


def test_a_seed_replays_the_deal_and_the_rivals(context):
    first, second = (started(context(seed=9)) for _ in range(2))
    assert first.race.questions == second.race.questions
    assert list(map(str, first.race.questions)) == list(map(str, deal(3, Random(9))))
    assert first.rivals == second.rivals != started(context(seed=8)).rivals


@pytest.mark.parametrize(
    ("mode", "count", "wrong", "outcome"),
    [
        ("classic", 30, (4, 5), "won"),
        ("classic", 29, (), "lost"),
        ("contest", 30, (), "won"),
        ("contest", 4, (1, 2, 3), "finished"),
    ],
)
def test_outcomes(context, mode, count, wrong, outcome):
    assert race(context(mode), count, wrong, ms=1990).result().outcome == outcome


def test_a_score_of_nothing_wins_no_race_even_against_nobody(context):
    runner = race(context(), 3, wrong=(0, 1, 2))
    runner.rivals = []
    assert (runner.place, runner.result().outcome) == (1, "finished")


@pytest.mark.parametrize("level", LEVELS)
def test_a_swap_is_as_hard_and_repeats_nothing_however_often(context, level):
    runner = started(context(level=level))
    while not runner.is_over:
        for _pause in range(3):
            before = runner.question
            runner.type("1")
            runner.swap()
            pool = next(pool for pool in runner.deck.pools if before.key in pool)
            assert runner.question.key in set(pool) - {before.key} and runner.typed == ""
        answer(runner, 100)
    assert len({given.question.key for given in runner.answers}) == 30


def test_a_swap_outside_the_race_does_nothing(context):
    for runner in (Runner(context()), Runner(context("classic")), race(context(), 30)):
        dealt = list(runner.race.questions)
        runner.swap()
        assert runner.race.questions == dealt


def test_distance_counts_right_answers_and_says_who_stopped_short(context):
    assert race(context(), 5, wrong=[2]).distance() == Distance(4, 30, 6, out=False)
    assert race(context(), 5, wrong=[1, 2, 4]).distance() == Distance(2, 30, 5, out=True)
    assert race(context(), 30, wrong=[2]).distance() == Distance(29, 30, 30, out=False)


def test_a_live_race_starts_at_once_and_claims_no_win(context):
    live = context(classmates=list)
    assert (Runner(live).phase, Runner(live).rivals) == (RacePhase.RACE, [])
    result = race(live, 30).result()
    assert (result.outcome, result.detail["company"]) == ("finished", "class")


def test_with_no_strikes_the_last_heart_holds_and_the_record_does_not_tell(context):
    runner = started(context(support=Support(no_strikes=True)))
    hearts = []
    for _ in range(5):
        answer(runner, 100, right=False)
        hearts.append(runner.race.hearts)
    assert (hearts, runner.is_over) == ([2, 1, 1, 1, 1], False)
    assert set(runner.result().detail) == {"v", "answers", "missed"}


def test_with_no_strikes_the_rivals_are_measured_without_them_too(context):
    shaky = race(context(support=Support(no_strikes=True)), 24, wrong=range(0, 24, 2), ms=2400)
    runner = Runner(context(support=Support(no_strikes=True), own=[past(shaky.answers)]))
    assert all(rival.run.wrong > 3 for rival in runner.rivals)


@pytest.mark.parametrize(("wrong", "outcome"), [(14, "won"), (15, "lost"), (30, "lost")])
def test_with_no_strikes_any_keys_do_not_beat_the_pc(context, wrong, outcome):
    supported = context("classic", support=Support(no_strikes=True))
    assert race(supported, 30, range(wrong), ms=1000).result().outcome == outcome


def test_with_no_strikes_a_third_mistake_needs_a_lead_over_the_pc(context):
    supported = context("classic", support=Support(no_strikes=True))
    assert [race(supported, 30, range(n), ms=1990).won for n in (2, 3)] == [True, False]


def test_only_the_last_ten_results_tilt_the_next_race(context):
    own = [past([], "won")] * 10 + [past([], "finished")]
    assert recent_form(context(own=own)).wins == [True] * 10


def test_a_replay_from_another_pc_is_cut_to_thirty_answers(context):
    mine = race(context(), 30, ms=1500).answers
    others = [past([*race(context(), 30, ms=1520).answers, *[mine[0]._replace(at_ms=59_000)] * 9])]
    rivals = Runner(context(own=[past(mine)], others=others)).rivals
    assert [len(rival.run.moves) for rival in rivals if rival.person] == [30]
