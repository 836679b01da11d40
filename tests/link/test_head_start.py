"""A station that is far behind seats pupils before it has the rest of the school's rounds."""

import threading
from dataclasses import replace

import pytest

from game.link import linking, sync_store
from game.link.main.delivery import Delivery
from game.link.station import head_start
from game.link.view import StationState
from game.school.model import Entry
from game.school.sharing import feed
from game.things import THINGS
from tools.qa.netroom import duel, until


@pytest.fixture
def rest(main, monkeypatch):
    """Each pupil has three rounds. The feed stops after two small pages, until this is set."""
    for right in range(3):
        for pupil in main.pupils:
            main.school.rounds.save(pupil, duel(right + 1, stars=3))
    monkeypatch.setattr(sync_store, "PAGE_BYTES", 1_500)
    monkeypatch.setattr(head_start, "FACTS_EVERY", 0.05)
    flows, read = threading.Event(), Delivery._read

    def held_up(self, sessions):
        read(self, [each for each in sessions if each.pages < 2 or flows.is_set()])

    monkeypatch.setattr(Delivery, "_read", held_up)
    return flows


def wiped_station(pcs, main):
    link = pcs.link(linking.join, school := pcs.school("a"), main.link.view.addresses[0])
    main.link.let_in(until(lambda: main.link.view.waiting)[0].id)
    until(lambda: link.view.ready)
    return school, link


def test_a_pupil_finds_all_that_is_theirs_before_the_rest_has_come(pcs, main, rest):
    ana, bea = main.pupils[-2:]
    thing = min(THINGS.values(), key=lambda each: each.price)
    main.school.belongings.buy(ana, thing)
    main.school.belongings.choose_secret(ana, ["cat", "sun"])
    school, link = wiped_station(pcs, main)
    assert link.view.catching_up and school.rounds.count() < 8
    assert school.players.all() == main.school.players.all()
    assert school.events.current() == main.school.events.current()
    assert school.belongings.has_secret(ana) and school.belongings.worn(ana) == (thing.id,)

    assert link.claim(ana).result(20) == ""
    assert school.rounds.of_player(ana) == main.school.rounds.of_player(ana)
    assert school.belongings.stars_left(ana) == 9 - thing.price
    assert school.rounds.tries_left(ana, "duel") == 0
    assert len(school.rounds.of_player(bea)) == 1


def test_their_rounds_include_those_moved_or_joined_to_them_and_the_latest_news(pcs, main, rest):
    ana, bea, carme = main.pupils[:3]
    school, link = wiped_station(pcs, main)
    assert link.claim(ana).result(20) == ""
    main.school.rounds.move(main.school.rounds.of_player(bea)[0].id, ana)
    main.school.players.join(ana, carme)
    main.school.rounds.void(main.school.rounds.of_player(ana)[0].id)
    main.school.events.save(replace(main.school.events.current(), tries=8))
    assert link.claim(ana).result(20) == ""
    assert school.rounds.of_player(ana) == main.school.rounds.of_player(ana)
    assert school.rounds.tries_left(ana, "duel") == 2


def test_the_teachers_changes_do_not_wait_for_the_rest(pcs, main, rest):
    school, link = wiped_station(pcs, main)
    link.claim(main.pupils[0]).result(20)
    newcomer = main.school.players.add_one(Entry("Nova", "Rey", "5º A"))
    main.school.erase_player(main.pupils[0])
    until(lambda: school.players.get(newcomer.id) and not school.players.get(main.pupils[0]))
    assert link.view.catching_up and not school.rounds.of_player(main.pupils[0])


def test_a_station_that_is_cut_off_carries_on_and_nothing_is_lost_or_counts_twice(pcs, main, rest):
    ana, bea = main.pupils[:2]
    school, link = wiped_station(pcs, main)
    link.claim(ana).result(20)
    pcs.switch_off("main")
    until(lambda: link.view.state is StationState.MAIN_AWAY)
    assert link.claim(bea).result(20) == "" and link.view.catching_up
    unaware = school.rounds.save(bea, duel(30))

    link = pcs.link(linking.resume, school := pcs.school("a"))
    rest.set()
    pcs.link(linking.resume, host := pcs.school("main"))
    until(lambda: link.view.whole and host.rounds.count() == 25)
    rounds = list(school.rounds.all())
    assert rounds == list(host.rounds.all())
    assert (rounds[-1].id, rounds[-1].status) == (unaware.id, "over_limit")
    assert [each.status for each in rounds].count("counted") == len(main.pupils)


def test_what_is_fetched_ahead_is_not_sent_back(pcs, main, rest, monkeypatch):
    school, link = wiped_station(pcs, main)
    uploaded, check = [], feed.check

    def noting(lines, *, from_station):
        uploaded.extend(line[1] for line in lines if from_station and line[0] == "rounds")
        return check(lines, from_station=from_station)

    monkeypatch.setattr(feed, "check", noting)
    link.claim(main.pupils[0]).result(20)
    played = school.rounds.save(main.pupils[0], duel(30))
    until(lambda: main.school.rounds.count() == 25)
    assert uploaded == [played.id]
