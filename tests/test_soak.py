"""A short, seeded run of the soak. `python tools/run.py soak` is the whole day."""

import logging
import random
import socket
import threading
import time
from contextlib import closing, suppress

import pytest
import zmq

from game.desk.common.picker import OpenFiles
from game.desk.home import Desk
from game.engine import memory
from game.link import linking
from game.link.wire.network import LOOPBACK, Address
from game.school.rounds import Rounds
from game.school.school import School
from game.selfcheck.driver import Failed
from game.shell.pin import AskPin
from tools.qa import soak
from tools.qa.soak_day import Day
from tools.qa.soak_fence import HOME, fenced
from tools.qa.soak_room import SoakRoom


def test_a_short_day_goes_well(tmp_path):
    figures = soak.soak(tmp_path, players=12, inputs=18_000, hours=0.2, seed=7)
    assert figures["Random inputs"] >= 18_000
    assert figures["Rounds finished, all saved"] >= 12
    assert figures["Kinds of screen seen"] >= 15
    for thing in (
        *("Live races of duel", "Live races of words", "Live races of mines"),
        *("Knock-out finals", "Finals all at once", "Rounds for two players", "Stickers won"),
        *("Sign-ups by picture", "Sign-ups by nickname", "Visits to the results card"),
        *("Rounds on the path", "Rounds of spellings", "Team games", "Rounds on tablets"),
    ):
        assert figures[thing] > 0


def test_memory_is_read_once_every_pc_has_come_to_rest(tmp_path, monkeypatch):
    tidied = []
    monkeypatch.setattr(memory, "release", lambda: tidied.append(True))
    with fenced(tmp_path) as fence, SoakRoom(fence, "pc", 2, random.Random(7)) as room:
        soak.memory_at_rest_mb(room)
    assert len(tidied) == 3


def test_it_notices_what_it_did_not_cover():
    with pytest.raises(Failed, match=r"cover: Finals$"):
        soak.expect_some_of_each({"Races": 2, "Finals": 0})


def test_it_notices_a_way_past_the_pin(tmp_path, monkeypatch):
    monkeypatch.setattr(AskPin, "back", lambda screen: screen.then())
    with pytest.raises(Failed, match="without the PIN"):
        soak.soak(tmp_path, players=8, inputs=16_000, hours=0, seed=7)


def test_it_notices_a_lost_round_and_one_that_the_main_pc_lacks(tmp_path, monkeypatch):
    with fenced(tmp_path) as fence, SoakRoom(fence, "pc", 1, random.Random(7)) as room:
        Day(room, 2).turn(3, 0)  # at the station
        soak.wait_for_results(room)
    assert soak.count_rounds(room)
    every = Rounds.all
    monkeypatch.setattr(Rounds, "all", lambda rounds: [])
    with pytest.raises(Failed, match="rounds saved"):
        soak.count_rounds(room)
    for copies in (0, 2):
        times = iter((copies, 1))  # the main PC's disk is read first
        monkeypatch.setattr(Rounds, "all", lambda r, times=times: list(every(r)) * next(times))
        with pytest.raises(Failed, match="rounds on the main PC"):
            soak.count_rounds(room)


@pytest.mark.parametrize("job", [lambda: logging.getLogger("game.link").error("x"), lambda: 1 / 0])
def test_it_notices_an_error_on_another_thread(tmp_path, job):
    with pytest.raises(Failed, match="an error"), fenced(tmp_path):
        thread = threading.Thread(target=job)
        thread.start()
        thread.join()


def by_python(port):
    with socket.socket() as sock:
        sock.connect((HOME, port))


def by_zeromq(port):
    with zmq.Context() as context, context.socket(zmq.DEALER) as sock:
        sock.connect(f"tcp://{HOME}:{port}")


@pytest.mark.parametrize("connect", [by_python, by_zeromq])
def test_it_reaches_no_port_but_its_own_even_if_the_error_is_caught(tmp_path, connect):
    with socket.create_server((HOME, 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(Failed, match="own network"), fenced(tmp_path) as fence:
            assert fence.network().resolve(Address(HOME, port)) is None
            with suppress(Failed):
                connect(port)
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()


def test_the_last_search_of_an_earlier_link_is_not_taken_for_its_own(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as silent, School(tmp_path / "data") as school:
        silent.bind((HOME, 0))
        silent.settimeout(60)
        with closing(linking.join(school, f"{HOME}:{silent.getsockname()[1]}", LOOPBACK)):
            silent.recv(4096)
        with fenced(tmp_path) as fence:
            time.sleep(0.6)  # the search asks again every 0.25 s
    assert fence.faults == []


def test_it_keeps_to_its_scratch_folder(tmp_path):
    (tmp_path / "scratch" / "USB").mkdir(parents=True)
    with pytest.raises(Failed, match="outside the scratch"), fenced(tmp_path / "scratch") as fence:
        with SoakRoom(fence, "pc", 0, random.Random(7)) as room:
            pc = room.main
            pc.has_pin = True
            pc.app.push(OpenFiles(pc.arcade, "Open", [".csv"], print))
            pc.send()
            pc.click("up", "up")
            assert [place.path for place in pc.screen.places] == [pc.screen.folder] == [fence.stick]
        (tmp_path / "beside.csv").write_text("x")
    assert not (tmp_path / "beside.csv").exists()


def test_joining_from_the_desk_leaves_no_page_that_starts_a_second_link(tmp_path):
    with fenced(tmp_path) as fence, SoakRoom(fence, "pc", 0, random.Random(7)) as room:
        pc = room.main
        pc.has_pin = True
        pc.app.push(pc.arcade.desk(pc.arcade))
        pc.send()
        pc.click("pcs", "join", "help")
        pc.type(f"{HOME}:{room.network.port}\n")
        pc.press("escape")
        pc.sees(Desk)
    room.expect_no_stray_link()
