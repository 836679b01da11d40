"""Whatever a PC sends costs only that PC. Each test ends with the room still working."""

import os
import socket
import time
import zlib
from dataclasses import replace

import pytest

from game.link import linking
from game.link.main import admissions
from game.link.problems import explain
from game.link.view import FoundMain, Problem, ProblemKind, StationState
from game.link.wire import keys, listener, messages, relay
from game.link.wire.connection import Connection
from game.link.wire.listener import Listener
from game.link.wire.messages import (
    Admitted,
    Claim,
    Command,
    Download,
    Heartbeat,
    Hello,
    OtherVersion,
    PageRequest,
    Peek,
    RoomState,
    Stored,
    Upload,
    Wait,
)
from game.link.wire.network import parse_address
from game.link.wire.packing import pack
from game.school.sharing import feed
from tools.qa import endless
from tools.qa.netroom import duel, until

HELLO = Hello(messages.VERSION, "ODD", "odd")


class OddPc:
    """It has a station's socket, and says whatever the test likes."""

    def __init__(self, main, address=None):
        self.keys, self.heard, self._main = keys.new_keys(), [], main
        address = address or parse_address(main.link.view.addresses[0])
        main_key = main.school.settings.get("link_keys")["keys"][0]
        self.line = Connection(address, main_key, self.keys, time.monotonic())
        self.socket = self.line.sockets[0]

    def hears(self, kind):
        def listen():
            self.heard += self.line.receive(time.monotonic())
            return [message for message in self.heard if isinstance(message, kind)]

        return until(listen, kind.__name__)[-1]

    def get_in(self):
        self.line.send(HELLO)
        self.hears(Wait)
        self._main.link.let_in(self.keys.public)
        self.hears(Admitted)

    def is_cut_off(self):
        self.heard += self.line.receive(time.monotonic())
        return self.line.broken


@pytest.fixture
def odd(pcs, main, monkeypatch):
    monkeypatch.setattr(relay, "SILENCE", 600)  # so that no test passes by being dropped for that
    school, link = pcs.station("good", main.link)
    connection = link._connection
    pc = OddPc(main)
    yield pc
    pc.line.close()
    played = school.rounds.save(main.pupils[7], duel(20))
    until(lambda: played.id in [each.id for each in main.school.rounds.all()])
    assert link._connection is connection


@pytest.mark.parametrize("put_out", [False, True])
def test_a_pc_that_is_not_let_in_gets_and_gives_nothing(main, odd, pcs, put_out):
    main.school.pin.set("2580")
    if put_out:
        odd.get_in()
        main.link.put_out(odd.keys.public)
        odd.hears(messages.PutOut)
        odd.heard.clear()
    own, ids = pcs.school("own"), main.school.ownership.ids
    own.rounds.save("progra02", duel(30))
    for message in (
        HELLO,
        PageRequest(""),
        Upload("", feed.read(own).rows, ids),
        Claim(1, main.pupils[0]),
    ):
        odd.line.send(message)
    odd.line.send(Heartbeat(0, main.pupils[:1], True, []))
    main.link.call_class("5º A")
    main.link.close_stations()
    main.link.start_race("duel", main.pupils)
    until(lambda: main.link.view.race)
    time.sleep(0.4)
    odd.heard += odd.line.receive(time.monotonic())
    odd.hears(messages.PutOut if put_out else Wait)
    assert all(
        each == (messages.PutOut(ids) if put_out else Wait("Olimpiada", ids, []))
        for each in odd.heard
    )
    assert main.school.rounds.count() == 0 and main.link.claim(main.pupils[0]).result(10) == ""


def test_a_station_cannot_change_the_event_or_erase(main, odd, pcs):
    own, link = pcs.station("own", main.link)
    link.close()
    event, players = main.school.events.current(), main.school.players.all()
    own.events.save(replace(event, tries=9))
    own.events.set_word_list("en", "frog\tapple\tbanana")
    own.players.change(main.pupils[1], time_percent=300)
    own.rounds.grant_try(main.pupils[1])
    own.erase_player(main.pupils[0])
    own.rounds.save(main.pupils[2], duel(5))
    own.events.start(replace(event, name="Mine"))
    odd.get_in()
    odd.line.send(Upload("", feed.read(own).rows, own.ownership.ids))
    odd.hears(Stored)
    assert main.school.rounds.count() == 1
    assert (main.school.events.current(), main.school.players.all()) == (event, players)
    assert main.school.rounds.tries_left(main.pupils[1], "duel") == 1
    assert not main.school.events.word_lists()


BAD = {
    "empty": lambda: [b""],
    "noise": lambda: [os.urandom(300)],
    "not JSON": lambda: [zlib.compress(b"\xff{")],
    "deep": lambda: [zlib.compress(b"[" * 100_000)],
    "a bomb": lambda: [zlib.compress(b" " * 50_000_000, 1)],
    "a huge frame": lambda: [bytes(messages.LARGE + 1)],
    "two frames": lambda: [pack(HELLO), pack(HELLO)],
    "an order": lambda: [pack(Command("close"))],
    "a wrong field": lambda: [pack(Heartbeat(float("nan"), [], False, []))],
    "three players": lambda: [pack(Heartbeat(0, ["a", "b", "c"], False, []))],
    "padded": lambda: [zlib.compress(b'["PageRequest",{"after":""}]' + b" " * messages.SMALL)],
}


@pytest.mark.parametrize("name", BAD)
@pytest.mark.parametrize("let_in", [False, True])
def test_a_malformed_or_huge_message_cuts_its_sender_off(odd, name, let_in):
    if let_in:
        odd.get_in()
    odd.socket.send_multipart(BAD[name]())
    until(odd.is_cut_off)


def test_a_bad_row_costs_its_page_and_the_teacher_is_told(main, odd):
    odd.get_in()
    odd.line.send(Upload("", [["rounds", "too", "short"]], main.school.ownership.ids))
    until(odd.is_cut_off)
    until(lambda: main.link.view.problems == (Problem(ProblemKind.REFUSED, "ODD"),))


def test_a_station_that_asks_and_never_reads_is_dropped(main, odd, monkeypatch):
    monkeypatch.setattr(listener, "RATE", 10**6)
    for language in ("en", "es", "gl", "ca", "en"):  # so that there is always another page
        main.school.events.set_word_list(language, os.urandom(49_000).hex())
    main.school.players.change(main.pupils[0], time_percent=150)
    odd.get_in()
    until(lambda: sum(pc.online for pc in main.link.view.pcs) == 2)
    until(
        lambda: odd.line.send(PageRequest("")) or sum(pc.online for pc in main.link.view.pcs) == 1
    )


def test_one_address_cannot_fill_the_list_of_those_who_wait(main, odd, monkeypatch):
    monkeypatch.setattr(admissions, "MOST_FROM_ONE_ADDRESS", 2)
    others = [OddPc(main) for _pc in range(3)]
    for pc in others:
        pc.line.send(HELLO)
        pc.hears(Wait)
    main.link.call_class("5º A")
    until(lambda: main.link.view.called)
    assert {each.id for each in main.link.view.waiting} == {pc.keys.public for pc in others[:2]}
    for pc in others:
        pc.line.close()


def test_a_flood_cuts_its_sender_off(odd):
    def flood():
        for _message in range(listener.BURST):
            odd.line.send(Peek())
        return odd.is_cut_off()

    until(flood)


@pytest.mark.parametrize("let_in", [False, True])
def test_a_message_that_does_not_end_is_cut_short(main, odd, let_in):
    with endless.Proxy(parse_address(main.link.view.addresses[0])) as proxy:
        pc = OddPc(main, proxy.address)
        if let_in:
            pc.get_in()
        pc.socket.send_multipart(endless.FRAMES)
        until(lambda: proxy.hung_up, "the main PC to hang up")
        pc.line.close()
    assert proxy.passed < endless.MOST
    assert (proxy.passed > 2 * messages.LARGE) == let_in


@pytest.mark.parametrize(
    ("step", "trouble"), [(-1, ProblemKind.UPDATE_OTHER), (1, ProblemKind.UPDATE_THIS)]
)
def test_another_version_is_told_so_and_the_teacher_which_pc_to_update(main, odd, step, trouble):
    odd.line.send(HELLO._replace(version=messages.VERSION + step))
    assert odd.hears(OtherVersion).version == messages.VERSION
    until(lambda: main.link.view.problems == (Problem(trouble, "ODD"),))
    assert not main.link.view.waiting


def test_a_search_is_never_answered_with_more_than_it_sent(main, odd):
    with socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.settimeout(20)
        asker.connect(parse_address(main.link.view.addresses[0]))
        for data in (b"", os.urandom(5_000), pack(messages.Who(""))):
            asker.send(data)
        asker.send(question := pack(messages.Who(os.urandom(100).hex())))
        answer = asker.recv(9_000)
        assert len(answer) <= len(question) and b"Olimpiada" not in zlib.decompress(answer)
        asker.settimeout(0.2)
        with pytest.raises(TimeoutError):
            asker.recv(9_000)


@pytest.fixture
def odd_main(pcs):
    """A station, and a function that answers its next hello with whatever the test likes."""
    pair, school = keys.new_keys(), pcs.school("a")
    door = Listener("127.0.0.1", 0, pair)
    link = pcs.link(linking.join, school, FoundMain(f"127.0.0.1:{door.port}", pair.public, (), ""))

    def answer(*replies):
        caller, _data = until(lambda: list(door.receive(time.monotonic())))[0]
        for reply in replies:
            door.send(caller, pack(reply))

    yield school, link, answer
    door.close()


def test_a_station_says_which_pc_to_update(odd_main):
    _school, link, answer = odd_main
    answer(OtherVersion(messages.VERSION + 1))
    until(lambda: link.view.state is StationState.WRONG_VERSION)
    assert [explain(each) for each in link.view.problems] == [
        "The main PC has a newer Recreo. Update it on this PC."
    ]


def test_a_station_checks_what_the_main_pc_sends(odd_main):
    school, link, answer = odd_main
    answer(
        Admitted("", ["s"], [], "0" * 16, "K7QM-4XTD", 0),
        RoomState("a", "5º A", True, "scrypt$1073741824$8$5$00$00", False),
    )
    until(lambda: link.view.called)
    assert not link.view.locked and not school.pin.is_set
    answer(Download("", False, 1, "open", 1, [["facts", "player", "x", "", "{", 1, "x"]], ["s"]))
    until(lambda: link.view.problems == (Problem(ProblemKind.REFUSED),))
    assert not link.view.ready
