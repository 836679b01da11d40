"""A room on loopback, used as it is meant to be."""

import shutil
import socket
from dataclasses import replace

import pytest

from game.link import linking
from game.link.problems import explain
from game.link.view import Order, Problem, ProblemKind, StationState, Transport
from game.link.wire.network import Network, parse_address
from game.refusal import Refusal
from tools.qa.netroom import duel, free_port, set_up, until


def test_a_station_learns_only_the_events_name_until_it_is_let_in(pcs, main):
    school = pcs.school("a")
    link = pcs.link(linking.join, school, main.link.view.addresses[0])
    until(lambda: link.view.state is StationState.WAITING)
    assert link.view.event == "Olimpiada"
    assert link.view.pictures == main.link.view.pictures and len(set(link.view.pictures)) == 3
    assert not school.players.get(main.pupils[0]) and len(school.events.all()) == 1

    main.link.let_in(until(lambda: main.link.view.waiting)[0].id)
    until(lambda: link.view.whole)
    assert school.events.current() == main.school.events.current()
    assert school.players.all() == main.school.players.all()
    (pc,) = until(lambda: [each for each in main.link.view.pcs if each.up_to_date])
    assert (pc.pc, pc.online, pc.way) == (school.store.pc_id, True, Transport.NETWORK)


def test_a_search_finds_the_main_pc_without_asking_to_join(pcs):
    network, school = Network(port=free_port()), pcs.school("main")
    set_up(school, 1)
    main = pcs.link(linking.become_main, school, network)
    (found,) = linking.search(network)
    assert (found.event, found.pictures) == ("Olimpiada", main.view.pictures)
    assert not main.view.waiting
    link = pcs.link(linking.join, pcs.school("a"), found, network)
    until(lambda: link.view.state is StationState.WAITING)


def test_results_corrections_and_erasures_flow_by_themselves(pcs, main):
    (a, _link), (b, _other) = pcs.station("a", main.link), pcs.station("b", main.link)
    played = a.rounds.save(main.pupils[0], duel(20))
    guest = a.players.register("Zorro veloz", 100, "gt", "10-11", "")
    until(lambda: b.rounds.count() == 1 and b.players.get(guest.id))
    assert [each.id for each in main.school.rounds.all()] == [played.id]

    main.school.rounds.void(played.id)
    main.school.events.save(replace(main.school.events.current(), tries=3))
    until(lambda: b.rounds.tries_left(main.pupils[0], "duel") == 3)
    main.school.erase_player(main.pupils[0])
    until(lambda: not a.players.get(main.pupils[0]) and a.rounds.count() == 0)
    main.school.events.choose("open")
    until(lambda: a.events.current().id == "open")


def test_the_link_returns_after_a_restart_of_either_side(pcs, main):
    a, link = pcs.station("a", main.link)
    main.link.call_class("5º A")
    until(lambda: link.view.called == "5º A")
    pcs.switch_off("main")
    until(lambda: link.view.state is StationState.MAIN_AWAY)
    a.rounds.save(main.pupils[0], duel(20))
    until(lambda: link.view.unsent)
    assert link.claim(main.pupils[1]).result(10) == ""

    link = pcs.link(linking.resume, pcs.school("a"))
    assert (link.view.state, link.view.called) == (StationState.MAIN_AWAY, "5º A")
    school = pcs.school("main")
    host = pcs.link(linking.resume, school)
    until(lambda: school.rounds.count() == 1 and not link.view.unsent)
    assert [pc.name for pc in host.view.pcs] == ["a"] and not host.view.waiting


def test_a_main_pc_put_back_to_yesterday_gets_everything_again(pcs, main, tmp_path):
    (a, _link), (b, _other) = pcs.station("a", main.link), pcs.station("b", main.link)
    pcs.switch_off("main")
    shutil.copy(tmp_path / "main/recreo.sqlite3", tmp_path / "yesterday")
    pcs.link(linking.resume, pcs.school("main"))
    a.rounds.save(main.pupils[0], duel(20))
    until(lambda: b.rounds.count() == 1)
    pcs.switch_off("a")
    pcs.switch_off("main")
    shutil.copy(tmp_path / "yesterday", tmp_path / "main/recreo.sqlite3")

    school = pcs.school("main")
    school.rounds.save(main.pupils[1], duel(9))
    pcs.link(linking.resume, school)
    until(lambda: school.rounds.count() == b.rounds.count() == 2)


def test_a_wiped_station_asks_again_and_takes_its_old_place(pcs, main, tmp_path):
    def ask():
        link = pcs.link(linking.join, school := pcs.school("a"), main.link.view.addresses[0])
        main.link.let_in(until(lambda: main.link.view.waiting)[0].id)
        until(lambda: link.view.whole)
        return school

    ask().rounds.save(main.pupils[0], duel(20))
    pcs.switch_off("a")  # at once: closing hands the last round over
    until(lambda: main.link.view.pcs and not main.link.view.pcs[0].online)
    shutil.rmtree(tmp_path / "a")
    school = ask()
    assert school.rounds.tries_left(main.pupils[0], "duel") == 0
    until(lambda: [pc.pc for pc in main.link.view.pcs] == [school.store.pc_id])


def test_pcs_that_share_a_name_all_stay_let_in(pcs, main):
    pcs.station("a", main.link)
    pcs.switch_off("a")
    until(lambda: not main.link.view.pcs[0].online)
    pcs.station("b", main.link)  # on this same computer, so it is taken for "a", wiped
    pcs.link(linking.resume, pcs.school("a"))
    until(lambda: [pc.online for pc in main.link.view.pcs] == [True, True])


def test_a_station_takes_over_and_the_others_follow_only_when_told(pcs):
    network, school = Network(port=free_port()), pcs.school("main")
    pupils = set_up(school, 2)
    main = pcs.link(linking.become_main, school, network)
    (a, heir), (b, link) = pcs.station("a", main), pcs.station("b", main)
    pcs.switch_off("main")
    b.rounds.save(pupils[0], duel(20))

    heir = pcs.link(linking.take_over, a, heir, network)
    until(lambda: link.view.state is StationState.KEY_CHANGED)
    other = link.view.other
    assert other.pictures == heir.view.pictures != link.view.pictures
    assert not heir.view.waiting and a.rounds.count() == 0
    link.close()
    pcs.link(linking.join, b, other)
    heir.let_in(until(lambda: heir.view.waiting)[0].id)
    until(lambda: a.rounds.count() == 1)


def test_a_pc_that_is_put_out_clears_its_copy_and_gets_nothing_more_until_it_is_let_back(pcs, main):
    (a, link), (b, _other) = pcs.station("a", main.link), pcs.station("b", main.link)
    main.link.put_out(main.link.view.pcs[0].id)
    until(lambda: link.view.state is StationState.PUT_OUT)
    until(lambda: not a.players.has_pupils())
    a.rounds.save("progra02", duel(30))
    b.rounds.save(main.pupils[1], duel(20))
    until(lambda: main.school.rounds.count())
    pcs.switch_off("main")
    school = pcs.school("main")
    host = pcs.link(linking.resume, school)
    link = pcs.link(linking.resume, a := pcs.school("a"))
    until(lambda: link.view.state is StationState.PUT_OUT)
    assert (a.rounds.count(), school.rounds.count(), host.view.waiting) == (1, 1, ())

    host.let_in(host.view.put_out[0].id)
    until(lambda: a.rounds.count() == school.rounds.count() == 2)


def test_the_teacher_runs_the_room(pcs, main):
    a, link = pcs.station("a", main.link)
    link.report(main.pupils[:2], playing=True)
    until(lambda: main.link.view.pcs[0][-3:-1] == (tuple(main.pupils[:2]), True))
    main.link.lock(True)
    until(lambda: link.view.locked is False, "no lock without a PIN")
    main.school.pin.set("2580")
    until(lambda: link.view.locked)
    a.pin.check("2580")
    main.link.gather(True)
    until(lambda: link.view.gathering)

    main.link.sign_everyone_out()
    main.link.close_stations()
    assert [until(link.next_order), until(link.next_order)] == [Order.SIGN_OUT, Order.CLOSE]
    assert (link.next_order(), main.link.next_order()) == (None, Order.SIGN_OUT)
    assert main.link.next_order() is None
    until(lambda: a.pcs.name == "a")
    pcs.switch_off("main")
    until(lambda: not link.view.gathering)


def test_a_busy_port_is_a_problem_until_it_comes_free(pcs):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        link = pcs.link(linking.become_main, pcs.school("main"), Network(port=port))
        assert link.view.problems == (Problem(ProblemKind.PORT_IN_USE, str(port)),)
    until(lambda: link.view.listening and not link.view.problems)


def test_an_unlinked_pc_keeps_its_data_and_resumes_nothing(pcs, main):
    a, link = pcs.station("a", main.link)
    linking.unlink(a, link)
    assert linking.resume(a) is None and a.players.get(main.pupils[0])


def test_the_default_network_reaches_nothing_but_loopback():
    far = ["192.0.2.1", "aula-01", "0.0.0.0", "255.255.255.255"]
    assert [Network().resolve(parse_address(each)) for each in far] == [None] * 4
    assert (Network().listen_host(), Network().own_hosts()) == ("127.0.0.1", ["127.0.0.1"])
    assert Network(host="0.0.0.0").listen_host() is None


@pytest.mark.parametrize(
    "text", ["", "1.2.3", "1.2.3.256", "a:0", "a:65536", "a;b", "a b", "*", "ñ"]
)
def test_what_is_not_an_address_is_refused(text):
    with pytest.raises(Refusal, match="is not an address"):
        parse_address(text)


@pytest.mark.parametrize("trouble", ProblemKind)
def test_every_problem_has_words(trouble):
    assert "AULA-7" in explain(Problem(trouble, "AULA-7"))
