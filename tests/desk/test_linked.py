"""The desk of a main PC and of a station, linked through real sockets on loopback."""

import socket
import time
from datetime import datetime, timedelta

import pytest

from game.desk.common import drives
from game.desk.pcs import status
from game.link import linking
from game.link.joining import FolderAnswers
from game.link.wire.network import Network
from game.shell.room.alone import room_of
from game.shell.room.linked import use_link


class Pair:
    def __init__(self, main, station):
        self.main, self.station = main, station
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.network = Network(port=probe.getsockname()[1])
        for pc in main, station:
            room_of(pc.arcade).network = lambda: self.network

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            for pc in self.main, self.station:
                pc.send(ms=50)
            time.sleep(0.01)

    def ask_to_join(self):
        self.main.go("pcs", "main", "done")
        address = f"127.0.0.1:{self.network.port}"
        use_link(self.station.arcade, linking.join(self.station.school, address, self.network))
        self.until(lambda: "1 is asking to join" in self.main.reads())

    def let_in(self):
        self.main.go("pcs", "let-in", "done")
        self.until(lambda: self.station.school.players.count().pupils == 6)
        self.until(lambda: "This is the main PC" in self.main.reads())


@pytest.fixture
def pair(ready, new_pc):
    pair = Pair(ready, new_pc("station"))
    yield pair
    for pc in pair.main, pair.station:
        if link := room_of(pc.arcade).link:
            link.close()


def test_the_next_step_in_a_linked_room(pair):
    main = pair.main
    main.go("event", "pcs", "choice:2")
    assert main.next_step == "pcs"
    pair.ask_to_join()
    assert main.next_step == "pcs"
    pair.let_in()
    assert main.next_step == "play"
    main.click("play", "choice:locked")
    pair.until(lambda: pair.station.arcade.kiosk)
    main.unlock()
    for given in ("Ana", "Brais", "Carla", "Dani", "Eva", "Fiz"):
        pair.station.record(given, 5)
    pair.until(lambda: main.screen.advice.place == "prizes")
    room_of(pair.station.arcade).link.close()
    pair.until(lambda: "There may be more results on" in main.reads())
    assert main.next_step == "prizes"  # it was switched off after play
    main.school.rounds.now = lambda: datetime.now() + timedelta(minutes=5)
    main.record("Ana", 6)
    pair.until(lambda: main.screen.advice.place == "pcs")  # play went on without it


def test_the_next_step_by_stick(pair, monkeypatch):
    main, station = pair.main, pair.station
    monkeypatch.setattr(drives, "places", lambda: [drives.Place("STICK", "usb", main.stick)])
    main.go("event", "pcs", "choice:2")
    main.go("pcs", "folder", "use", "done")
    pair.until(lambda: "Now start Recreo on the other PCs" in main.reads())
    pair.until(lambda: room_of(main.arcade).link.view.synced)
    answers = FolderAnswers(room_of(main.arcade).link.view.code)
    use_link(station.arcade, linking.use_folder(station.school, main.stick, pair.network, answers))
    pair.until(lambda: main.screen.advice.place == "play")
    main.click("play", "choice:unlocked")
    main.unlock()
    assert main.next_step is None
    pair.until(lambda: station.school.players.count().pupils == 6)
    for given in ("Ana", "Brais", "Carla", "Dani", "Eva", "Fiz"):
        station.record(given, 5)
    pair.until(lambda: main.screen.advice.place == "prizes")
    monkeypatch.setattr(status, "QUIET_S", 0)  # the stick has been back for a while
    pair.until(lambda: "There may be more results on" in main.reads())
    assert main.next_step == "prizes"


def test_a_stations_desk_has_only_its_link_and_this_pc(pair):
    pair.ask_to_join()
    pair.let_in()
    pair.station.home()
    assert pair.station.names() == ["pcs", "play", "this-pc", "back"]


@pytest.mark.parametrize("wiped", ["main", "station"])
def test_erasing_one_linked_pc_unlinks_it_and_leaves_the_other_whole(pair, wiped):
    pair.ask_to_join()
    pair.let_in()
    pc, other = (pair.main, pair.station)[:: 1 if wiped == "main" else -1]
    pc.go("this-pc", "erase", *["choice:here"] * (wiped == "main"))
    assert "unlinked" in pc.reads()
    pc.click("yes")
    pc.type("2580\n")
    assert room_of(pc.arcade).link is None and pc.school.players.count().pupils == 0
    assert other.school.players.count().pupils == 6


def test_erasing_on_every_pc_reaches_a_station(pair):
    pair.ask_to_join()
    pair.let_in()
    pair.main.go("this-pc", "erase", "choice:everywhere", "yes")
    pair.main.type("2580\n")
    pair.until(lambda: pair.station.school.players.count().pupils == 0)
