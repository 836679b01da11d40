"""Stars, what they buy, and the secret pictures, on one PC and between several."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from game.refusal import Refusal
from game.school.sharing import feed
from game.things import THINGS

CAP, RIBBON, BALL, SLED = map(THINGS.get, ("billed-cap", "ribbon", "soccer-ball", "sled"))
MINE, OTHERS = ("key", "sun"), ("fish", "drum")


@pytest.fixture
def earn(play):
    def rounds(school, player, count):
        return [school.rounds.save(player, play(1, stars=3)) for _round in range(count)]

    return rounds


@pytest.fixture
def ana(school, enrol, earn):
    """She has 15 stars."""
    (ana,) = enrol(school, "Ana Gómez/1A")
    earn(school, ana, 5)
    return ana


@pytest.fixture
def sync(school, take):
    """Each station sends what it may to the main PC, and then hears all from it."""

    def with_stations(*stations):
        for source, target in [*((s, school) for s in stations), *((school, s) for s in stations)]:
            up = target is school
            page = feed.read(source, as_station=up)
            take(source, target, feed.check(page.rows, from_station=up), from_station=up)

    return with_stations


@pytest.fixture
def stations(pc, ana, sync):
    both = pc("b"), pc("c")
    sync(*both)
    return both


def holdings(school, player):
    own = school.belongings
    return set(own.owned(player)), own.worn(player), own.stars_left(player)


def test_stars_add_up_from_the_rounds(school, ana, play):
    save = school.rounds.save
    school.rounds.void(save(ana, play(1, stars=3)).id)
    save(ana, play(1, stars=0, outcome="left", daily="2030-01-01"))
    assert school.rounds.stars(ana) == 15
    save(ana, play(1))  # from a release that kept no stars
    save(ana, play(1, outcome="left"))
    assert school.rounds.stars(ana) == 17
    for day in ("2030-01-01", "2030-01-01", "2030-01-02"):
        save(ana, play(1, stars=1, daily=day))
    assert school.rounds.stars(ana) == 17 + 3 + 2 * 3


def test_a_thing_is_paid_for_once_and_replaces_another_of_its_kind(school, ana):
    for thing in (CAP, RIBBON, CAP):
        school.belongings.buy(ana, thing)
    with pytest.raises(Refusal, match="more stars"):
        school.belongings.buy(ana, BALL)
    assert holdings(school, ana) == ({CAP.id, RIBBON.id}, (CAP.id,), 0)
    school.belongings.take_off(ana, CAP)
    assert holdings(school, ana) == ({CAP.id, RIBBON.id}, (), 0)


def test_two_seats_of_one_pc_cannot_both_spend_the_same_stars(school, ana):
    def buy(thing):
        with suppress(Refusal):
            school.belongings.buy(ana, thing)

    with ThreadPoolExecutor(2) as seats:
        list(seats.map(buy, (RIBBON, BALL)))
    owned, worn, left = holdings(school, ana)
    assert (len(owned), set(worn), left) == (1, owned, 5)


def test_two_pcs_that_spend_the_same_stars_agree_on_one_purchase(school, ana, stations, sync):
    for station, thing in zip(stations, (SLED, BALL), strict=True):
        station.belongings.buy(ana, thing)
    sync(*stations)
    either = [({SLED.id}, (SLED.id,), 0), ({BALL.id}, (BALL.id,), 5)]
    assert holdings(school, ana) in either
    assert all(holdings(station, ana) == holdings(school, ana) for station in stations)


def test_a_pupils_own_choices_flow_from_a_station_again_and_again(school, ana, stations, sync):
    here, there = stations
    for face, thing, secret in ((112, CAP, OTHERS), (113, BALL, MINE)):
        here.players.change(ana, face=face)
        here.belongings.buy(ana, thing)
        here.belongings.choose_secret(ana, secret)
        sync(here, there)
    assert there.players.get(ana) == here.players.get(ana) and there.players.get(ana).face == 113
    assert holdings(there, ana) == ({CAP.id, BALL.id}, (CAP.id, BALL.id), 0)
    there.belongings.check_secret(ana, reversed(MINE))
    with pytest.raises(Refusal):
        there.belongings.check_secret(ana, OTHERS)


def test_nothing_of_the_teachers_flows_from_a_station(school, ana, stations, take):
    station = stations[0]
    school.belongings.choose_secret(ana, MINE)
    station.belongings.reset_secret(ana)
    station.players.change(ana, time_percent=200, given="Boss", age_band="6-7")
    rows = feed.check(feed.read(station).rows, from_station=False)
    before = feed.latest(school)
    take(station, school, rows, from_station=True)
    assert feed.latest(school) == before and school.belongings.has_secret(ana)


def test_a_reset_wins_over_pictures_chosen_on_a_pc_that_had_not_heard(school, ana, stations, sync):
    stale, other = stations
    school.belongings.reset_secret(ana)
    for _change in range(5):
        stale.belongings.choose_secret(ana, OTHERS)
    sync(other)
    other.belongings.choose_secret(ana, MINE)
    sync(stale)
    assert not school.belongings.has_secret(ana) and not stale.belongings.has_secret(ana)
    sync(*stations)
    assert stale.belongings.has_secret(ana)
    stale.belongings.check_secret(ana, MINE)


def test_wrong_pictures_start_a_wait_which_a_reset_ends(pc, enrol, clock):
    school = pc(clock=clock)
    ana, bea = enrol(school, "Ana Gómez/1A", "Bea Ruiz/1A")
    own = school.belongings
    for pupil in (ana, bea):
        own.choose_secret(pupil, MINE)
    for wait in (0, 0, 5, 10):
        with pytest.raises(Refusal, match="not the ones"):
            own.check_secret(ana, OTHERS)
        if wait:
            with pytest.raises(Refusal, match=f"Wait {wait} seconds"):
                own.check_secret(ana, MINE)
        clock.now += wait if wait < 10 else 0
    own.check_secret(bea, MINE)
    own.reset_secret(ana)
    own.choose_secret(ana, OTHERS)
    own.check_secret(ana, OTHERS)


def test_same_pupil_joins_what_both_have_and_parting_gives_it_back(school, ana, enrol, earn):
    (twin,) = enrol(school, "Anna Gómez/1A")
    earn(school, twin, 4)
    own = school.belongings
    own.buy(ana, CAP)
    own.buy(twin, BALL)
    own.choose_secret(twin, MINE)
    school.players.join(ana, twin)
    assert holdings(school, ana) == ({CAP.id, BALL.id}, (CAP.id,), 12) and own.has_secret(ana)
    school.players.separate(twin)
    assert holdings(school, twin) == ({BALL.id}, (BALL.id,), 2) and not own.has_secret(ana)
    school.players.join(ana, twin)
    own.reset_secret(ana)
    assert not own.has_secret(ana)


def test_voided_rounds_never_leave_fewer_stars_than_none(school, ana):
    school.belongings.buy(ana, SLED)
    school.rounds.void(school.rounds.of_player(ana)[0].id)
    assert holdings(school, ana) == ({SLED.id}, (SLED.id,), 0)


def test_erasing_takes_it_all_and_a_station_cannot_bring_it_back(school, ana, stations, sync, earn):
    earn(school, "progra01", 2)
    for player in (ana, "progra01"):
        school.belongings.buy(player, CAP)
        school.erase_player(player)
    stations[0].belongings.choose_secret(ana, MINE)
    sync(*stations)
    for pc in (school, *stations):
        assert not pc.store.fetch("SELECT 1 FROM facts WHERE subject = ?", [ana])
        assert holdings(pc, "progra01") == (set(), (), 0)


def test_another_schools_copy_changes_nothing_that_a_pupil_here_has(school, ana, pc, enrol, send):
    other = pc("other")
    enrol(other, "Bea Ruiz/2B")
    send(school, other)
    other.belongings.choose_secret(ana, OTHERS)
    send(other, school)
    assert not school.belongings.has_secret(ana)


def test_a_stated_age_serves_only_where_the_class_shows_none(school, ana, enrol):
    (owl,) = enrol(school, "Bea Ruiz/Owls")
    for pupil in (ana, owl):
        school.belongings.state_age(pupil, "12-14")
    assert [school.events.age_band(school.players.get(p)) for p in (ana, owl)] == ["6-7", "12-14"]
