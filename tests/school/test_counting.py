"""Which rounds count: docs/teachers/rankings.md, rule by rule."""

import datetime
import random
from dataclasses import replace
from itertools import permutations

import pytest

from game.refusal import Refusal
from game.school.model import Division, Event, Reason
from game.school.round_rows import to_row
from game.school.rules import counting
from game.school.rules.counting import Try
from game.school.rules.wording import REASONS
from game.school.storage import merging
from game.school.storage.row_format import COLUMNS, Fact, new_id
from game.school.storage.upgrades.rows import convert

ANA, BEN = "progra01", "progra03"  # 8-9 and 12-14
TEEN = "progra02"


def at(school, clock):
    school.rounds.now = lambda: datetime.datetime.fromisoformat(clock)
    return school.rounds


def is_too_easy(school, player_id, oldest_ranked):
    player, events = school.players.need(player_id), school.events
    return counting.too_easy(oldest_ranked, player, events.current(), events.all())


def reasons(school, *rounds):
    return [school.rounds.need(each.id).reason.value for each in rounds]


def scores(school, category="3"):
    table = school.rankings.table("duel", category, event_id=school.events.current().id)
    return {row.player.id: row.score[0] for row in table}


@pytest.fixture
def two(pc, send):
    a, b = pc("a"), pc("b")
    a.events.start(Event(tries=1))
    send(a, b)
    return a, b


@pytest.fixture
def sync(send):
    return lambda a, b: (send(a, b), send(b, a))


@pytest.fixture
def old(play):
    """Add a round as format version 1 saved it, converted with those before it."""
    rows = []

    def save(school, *score, pc="old", clock="2026-01-12T09:00:00", **changes):
        event, sequence = school.events.current().id, school.rounds.count() + 1
        row = to_row(new_id(), event, pc, sequence, ANA, play(*score, **changes))
        rows.append(row._replace(extra="{}", played_at=clock))
        facts = [
            Fact(*each) for each in school.store.fetch(f"SELECT {COLUMNS['facts']} FROM facts")
        ]
        school.store.write(lambda db: merging.absorb(db, convert([*facts, *rows])))
        return school.rounds.need(row.id)

    return save


@pytest.mark.parametrize("busy_first", [True, False])
def test_the_first_played_counts_however_busy_each_pc_was(two, play, sync, busy_first):
    first, second = two if busy_first else two[::-1]
    for _round in range(5):
        two[0].rounds.save(BEN, play(-1))
    at(first, "2030-03-01T09:10:00.100").save(ANA, play(-28))
    at(second, "2030-03-01T09:10:00.900").save(ANA, play(-2))
    sync(first, second)
    assert scores(first)[ANA] == scores(second)[ANA] == -28


@pytest.mark.parametrize("clock", ["2001-01-01T00:00:00", "2026-03-01T09:09:59"])
def test_a_round_that_the_player_was_warned_of_never_overtakes(two, play, sync, clock):
    a, b = two
    at(a, "2026-03-01T09:10:00").save(ANA, play(-28))
    sync(a, b)
    assert b.rounds.tries_left(ANA, "duel") == 0
    assert at(b, clock).save(ANA, play(-30)).reason is Reason.NO_TRIES
    sync(a, b)
    assert scores(a) == scores(b) == {ANA: -28}


def test_a_clock_that_jumps_back_does_not_reorder_one_pcs_rounds(school, play):
    school.events.start(Event(tries=1))
    first = at(school, "2026-03-01T09:10:00").save(BEN, play(-5))
    second = at(school, "2001-01-01T00:00:00").save(ANA, play(-9))
    school.rounds.move(second.id, BEN)
    assert reasons(school, first, second) == ["counts", "no_tries"]


def test_a_clock_that_was_years_ahead_spoils_no_other_players_order(two, play, sync):
    a, b = two
    at(a, "2090-01-01T00:00:00").save(BEN, play(-1))
    at(a, "2026-03-01T09:00:00").save(ANA, play(-28))
    at(b, "2026-03-01T10:00:00").save(ANA, play(-2))
    sync(a, b)
    assert scores(a)[ANA] == -28


def test_any_clocks_give_one_order_whatever_order_the_tries_arrive_in():
    rng = random.Random(1)
    for _case in range(40):
        tries = [
            Try(str(n), rng.choice("ab"), rng.randint(1, 2), rng.randint(1, 2), Reason.COUNTS)
            for n in range(4)
        ]
        assert len({tuple(counting.in_order(each)) for each in permutations(tries)}) == 1


def test_the_teacher_sees_both_tries_and_can_pick_the_other(two, play, sync):
    a, b = two
    first = at(a, "2026-03-01T09:00:00").save(ANA, play(-2))
    second = at(b, "2026-03-01T10:00:00").save(ANA, play(-28))
    sync(a, b)
    (double,) = a.rankings.doubles(first.event)
    assert [r.id for r in (*double.counted, *double.set_aside)] == [first.id, second.id]
    assert (double.decided, a.rankings.count_doubles(first.event)) == (False, (1, 1))
    a.rounds.prefer(second.id)
    sync(a, b)
    assert scores(a) == scores(b) == {ANA: -28}
    assert b.rankings.count_doubles(first.event) == (1, 0)
    b.rounds.prefer(first.id)
    assert scores(b) == {ANA: -2}
    b.rounds.save(ANA, play(-30))
    assert b.rankings.count_doubles(first.event) == (1, 1)
    assert scores(b) == {ANA: -2}


def test_two_teachers_who_pick_differently_end_with_one_try_counted(two, play, sync):
    a, b = two
    first, second = (a.rounds.save(ANA, play(score)) for score in (-2, -28))
    sync(a, b)
    a.rounds.prefer(first.id)
    b.rounds.prefer(second.id)
    sync(a, b)
    assert reasons(a, first, second) == reasons(b, first, second)
    assert sorted(reasons(a, first, second)) == ["counts", "no_tries"]


def test_a_preferred_round_that_is_moved_waits_its_turn(school, play):
    school.events.start(Event(tries=1))
    own = school.rounds.save(BEN, play(-5))
    _first, second = (school.rounds.save(ANA, play(score)) for score in (-2, -28))
    school.rounds.prefer(second.id)
    school.rounds.move(second.id, BEN)
    assert reasons(school, own, second) == ["counts", "no_tries"]


def test_only_a_try_can_be_preferred(school, play):
    with pytest.raises(Refusal, match="not a try"):
        school.rounds.prefer(school.rounds.save(ANA, play(-1, mode="classic")).id)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"moved": False, "zero_score": True}, "no_move"),
        ({"final": "heat-1"}, "final"),
        ({"mode": "classic"}, "not_contest"),
        ({"oldest_ranked": "6-7"}, "too_easy"),
    ],
)
def test_rounds_that_spend_no_try_and_enter_no_table(school, play, changes, reason):
    school.events.start(Event(tries=1))
    first = school.rounds.save(ANA, play(-30, **changes))
    assert (school.rounds.tries_left(ANA, "duel"), scores(school)) == (1, {})
    assert school.rankings.table("duel", "3") == []
    assert reasons(school, first, school.rounds.save(ANA, play(-4))) == [reason, "counts"]
    assert school.rounds.need(first.id).play == play(-30, **changes)


def test_a_score_of_nothing_spends_a_try_and_takes_no_place(school, play):
    event = school.events.start(Event(tries=1))
    saved = school.rounds.save(ANA, play(0, 0, 3, zero_score=True))
    assert (saved.reason, saved.status) == (Reason.NOTHING, "unranked")
    assert (school.rounds.tries_left(ANA, "duel"), school.rankings.prizes(event)) == (0, [])
    assert school.rounds.who_played(event.id) == {ANA}
    assert school.rounds.personal_best(ANA, "duel") is None
    assert school.rounds.save(ANA, play(-9)).reason is Reason.NO_TRIES


def test_moving_a_round_played_under_anothers_name_lets_their_own_count(school, play):
    school.events.start(Event(tries=1))
    stolen, _own = (school.rounds.save(BEN, play(score)) for score in (-3, -20))
    school.rounds.move(stolen.id, ANA)
    assert scores(school) == {ANA: -3, BEN: -20}


def test_who_is_ticked_as_having_played(school, play):
    event, rounds = school.events.start(Event(tries=1)), school.rounds
    rounds.save(TEEN, play(0, moved=False))
    rounds.save(ANA, play(-1, mode="practice", ranked=False))
    assert rounds.who_played(event.id) == {ANA}
    first = rounds.save(ANA, play(-3))
    rounds.void(first.id)
    assert rounds.who_played(event.id) == set()
    rounds.save(ANA, play(-4))
    assert (rounds.who_played(event.id), scores(school)) == ({ANA}, {ANA: -4})


def test_a_fresh_try_is_there_to_be_played(school, play):
    event, rounds = school.events.start(Event(tries=1)), school.rounds
    first, for_fun = (rounds.save(ANA, play(score)) for score in (-3, -30))
    rounds.grant_try(ANA, fresh=True)
    assert (rounds.tries_left(ANA, "duel"), scores(school)) == (1, {ANA: -3})
    third = rounds.save(ANA, play(-9))
    assert reasons(school, first, for_fun, third) == ["counts", "no_tries", "counts"]
    assert school.rankings.count_doubles(event.id).undecided == 0
    rounds.prefer(for_fun.id)
    assert scores(school) == {ANA: -30}


@pytest.mark.parametrize(
    ("oldest", "reason"),
    [("6-7", "too_easy"), ("10-11", "too_easy"), ("12-14", "counts"), ("15-17", "counts")],
)
def test_outside_divisions_a_round_ranks_at_the_players_age_or_above(school, play, oldest, reason):
    assert is_too_easy(school, BEN, oldest) == (reason == "too_easy")
    assert school.rounds.save(BEN, play(-30, oldest_ranked=oldest)).reason == reason


def test_too_easy_follows_what_is_learnt_later(school, play, enrol):
    (eva,) = enrol(school, "Eva Sol/4º ESO A")
    event = school.events.start(Event())
    saved = school.rounds.save(eva, play(-30, oldest_ranked="6-7"))
    assert saved.reason is Reason.TOO_EASY
    school.events.save(replace(event, divisions=(Division("d", "15-17", ("4º ESO A",)),)))
    assert reasons(school, saved) == ["counts"]
    school.events.save(event)
    school.rounds.move(saved.id, BEN)
    assert reasons(school, saved) == ["too_easy"]
    school.players.change(BEN, age_band="6-7")
    assert reasons(school, saved) == ["counts"]


def test_in_free_play_a_pupil_is_as_old_as_their_latest_division(school, play, enrol):
    eva, noa = enrol(school, "Eva Sol/Owls", "Noa Paz/4A")
    saved = school.rounds.save(eva, play(-30, oldest_ranked="8-9"))
    assert saved.reason is Reason.COUNTS
    for band in "6-7", "15-17":
        school.events.start(Event(divisions=(Division("d", band, ("Owls",)),)))
    school.events.choose("open")
    assert reasons(school, saved) == ["too_easy"]
    assert [school.events.age_band(school.players.need(k)) for k in (eva, noa)] == ["15-17", "8-9"]
    assert not is_too_easy(school, noa, "8-9")


def test_every_reason_has_its_words():
    assert REASONS.keys() == set(Reason)


def test_an_old_round_that_lacked_only_a_try_counts_once_there_is_one(school, old, play):
    school.events.start(Event(tries=1))
    first = old(school, -3, clock="2026-01-12T10:00:00")
    second = old(school, -20, pc="slow", ranked=False)
    third = at(school, "2001-01-01T00:00:00").save(ANA, play(-30))
    assert reasons(school, first, second, third) == ["counts", "no_tries", "no_tries"]
    school.rounds.void(first.id)
    assert reasons(school, second, third) == ["counts", "no_tries"]


def test_an_old_unranked_round_does_not_take_a_granted_try_that_was_played(school, old):
    school.events.start(Event(tries=1))
    school.rounds.grant_try(ANA)
    rounds = old(school, -3), old(school, -30, ranked=False), old(school, -9)
    assert reasons(school, *rounds) == ["counts", "no_tries", "counts"]


def test_an_old_forfeit_spends_its_try_and_never_ranks(school, old):
    event = school.events.start(Event(tries=1))
    rounds = old(school, 0, 0, 0, ranked=False, detail={"forfeited": True}), old(school, -9)
    assert reasons(school, *rounds) == ["forfeited", "no_tries"]
    school.events.save(replace(event, tries=0))
    assert reasons(school, *rounds) == ["forfeited", "counts"]


def words(*guesses):
    return {"words": [{"answer": "casa", "found": False, "guesses": list(guesses)}]}


@pytest.mark.parametrize(
    ("game", "score", "detail", "reason"),
    [
        ("duel", (0, 0, 0), {"answers": []}, "no_move"),
        ("duel", (0, 0, 3), {}, "nothing"),
        ("duel", (-1, 900, 3), {}, "counts"),
        ("words", (0, 0, 0), words(), "no_move"),
        ("words", (0, 0, 0), words("cosa"), "nothing"),
        ("words", (-1, 4, 900), {}, "counts"),
        ("mines", (1, 0), {}, "no_move"),
        ("mines", (1, -12), {}, "counts"),
        ("mines", (0, 0), {}, "counts"),
        ("chess", (0, 0, 0), {}, "counts"),
    ],
)
def test_old_empty_rounds_are_recognised(school, old, game, score, detail, reason):
    assert old(school, *score, game=game, detail=detail).reason == reason


def test_a_personal_best_spans_classic_and_contest(school, play):
    rounds = school.rounds
    rounds.save(ANA, play(-9, mode="classic", ranked=False))
    rounds.save(ANA, play(-12))
    rounds.save(ANA, play(-40, mode="practice", ranked=False))
    rounds.void(rounds.save(ANA, play(-30)).id)
    assert rounds.personal_best(ANA, "duel") == ((-12,), {"level": "3"})
    rounds.save(ANA, play(-14, mode="classic", ranked=False, category="1", options={"level": "1"}))
    assert rounds.personal_best(ANA, "duel") == ((-14,), {"level": "1"})
    assert rounds.personal_best(ANA, "duel", "3").score == (-12,)


def test_double_tries_are_counted_and_paged(school, play):
    event = school.events.start(Event(tries=1))
    saved = [school.rounds.save(who, play(-n)) for n in range(8) for who in (ANA, BEN)]
    assert [each for each in school.rounds.all() if each.status == "over_limit"] == saved[2:]
    assert school.rankings.count_doubles(event.id) == (2, 2)
    (double,) = school.rankings.doubles(event.id, offset=1, limit=1)
    assert double.player.id == BEN
    assert [r.play.score[0] for r in double.set_aside] == [-7, -6, -5, -4, -3]


def test_a_class_has_all_its_rounds_but_the_void_ones(school, play):
    kept = [school.rounds.save(ANA, play(-n)) for n in range(45)]
    school.rounds.void(kept.pop().id)
    final = school.rounds.save(BEN, play(-1, game="mines", final="heat"))
    assert school.rounds.of_players([ANA, BEN], "duel") == {ANA: kept, BEN: []}
    assert school.rounds.need(final.id).reason is Reason.FINAL


def test_bringing_rounds_in_can_be_undone(school, play):
    rounds, here = school.rounds, school.store.pc_id
    rehearsal = school.events.start(Event(tries=1))
    rounds.grant_try(ANA)
    saved = [rounds.save(ANA, play(score)) for score in (-1, -2)]
    day = school.events.start(Event(tries=1))
    for _time in range(2):
        rounds.bring_in(rehearsal.id, here)
        assert (scores(school), rounds.brought_in(day.id)) == ({ANA: -2}, [(rehearsal.id, here, 2)])
        rounds.send_back(rehearsal.id, here)
        assert (list(rounds.all()), rounds.brought_in(day.id)) == (saved, [])
        assert (rounds.tries_left(ANA, "duel"), rounds.brought_in(rehearsal.id)) == (1, [])


def test_the_teachers_latest_pick_is_the_one_that_counts(school, play):
    school.events.start(Event(tries=1))
    saved = [school.rounds.save(ANA, play(-n)) for n in range(3)]
    for n in 1, 2, 0, 2:
        school.rounds.prefer(saved[n].id)
        assert scores(school) == {ANA: -n}


def test_growing_older_makes_a_level_too_easy_but_not_in_a_past_event(school, play, enrol):
    (eva,) = enrol(school, "Eva Sol/1º Primaria")
    school.events.start(Event())
    in_event = school.rounds.save(eva, play(-9, oldest_ranked="6-7"))
    school.events.choose("open")
    in_free_play = school.rounds.save(eva, play(-9, oldest_ranked="6-7"))
    school.players.today = lambda: datetime.date.today() + datetime.timedelta(days=300)
    school.players.change(eva, school_class="4º Primaria")
    assert reasons(school, in_event, in_free_play) == ["counts", "too_easy"]
    school.players.change(eva, school_class="2º Primaria")
    assert reasons(school, in_event, in_free_play) == ["counts", "counts"]
