"""Whole arcades, linked through real sockets on loopback and driven by their screens."""

import socket
import time
from functools import partial

import pytest

from game.desk.hall.race_screen import RaceScreen, Stretch
from game.link import linking
from game.link.main import live_room
from game.link.station import presence
from game.link.wire.network import Network
from game.minigames.contract import Round
from game.school.model import Division, Entry, Event
from game.shell.room.alone import room_of
from game.shell.room.linked import use_link

NAMES = ["Ana Souto", "Brais Puig", "Carme Vidal", "Dani Rey"]


class Classroom:
    def __init__(self, open_arcade):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.network = Network(port=probe.getsockname()[1])
        self._open, self.pcs = open_arcade, []
        self.main = self.new_pc()
        school = self.school = self.main.arcade.school
        school.players.add(
            [Entry(*name.split(), "4A") for name in NAMES] + [Entry("Eva", "", "4B")]
        )
        modes = dict.fromkeys(("duel", "words", "mines"), ("contest",))
        ages = Division("d", "10-11", ("4A", "4B"), {"duel": {"level": "3"}})
        school.events.start(Event(modes=modes, tries=1, divisions=(ages,)))
        school.pin.set("2580")
        self.ids = {player.given: player.id for player in school.players.all()}

    def new_pc(self):
        pc = self._open(seed=len(self.pcs))
        pc.draws = False
        room_of(pc.arcade).network = lambda: self.network
        self.pcs.append(pc)
        return pc

    @property
    def link(self):
        return room_of(self.main.arcade).link

    def until(self, condition, what=""):
        """Let every PC's loop run, with the games' clocks almost still."""
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"never came true: {what}"
            for pc in self.pcs:
                pc.send(ms=10)
            time.sleep(0.01)

    def shows(self, pc, text):
        self.until(lambda: text in pc.reads(), text)

    def link_up(self, count):
        use_link(self.main.arcade, linking.become_main(self.school, self.network))
        stations = [self.new_pc() for _station in range(count)]
        for pc in stations:
            address = f"127.0.0.1:{self.network.port}"
            use_link(pc.arcade, linking.join(pc.arcade.school, address, self.network))
        self.until(lambda: len(self.link.view.waiting) == count)
        self.link.let_in(*(pc.id for pc in self.link.view.waiting))
        self.link.start_race = partial(self.link.start_race, countdown=1.0)
        self.until(lambda: all("play" in pc.names() for pc in stations))
        self.until(lambda: all(room_of(pc.arcade).link.view.whole for pc in stations))
        return stations

    def ask_in(self, pc, name):
        pc.click("play")
        pc.click(
            *(["class:4A"] if "class:4A" in pc.names() else []), f"pupil:{self.ids[name]}", "yes"
        )

    def sign_in(self, pc, name):
        self.ask_in(pc, name)
        self.until(lambda: pc.arcade.turn)
        self.until(lambda: any(self.ids[name] in each.players for each in self.link.view.pcs))

    def start(self, stations, *choices):
        """Each PC sees the count-down end in a frame of its own, and the hall may be the last."""
        self.main.click("start", *choices)
        hall = self.main.sees(RaceScreen)
        self.until(lambda: all(isinstance(pc.screen, Round) for pc in stations), "the rounds")
        self.until(lambda: hall.stretch is not Stretch.COUNTDOWN, "the hall to start")

    def open_desk(self):
        self.main.click("desk")
        self.main.type("2580\n")


@pytest.fixture
def room(open_arcade, disk_on_the_loop, monkeypatch):
    # A real seat soon lets a pupil in unanswered, as it would here whenever the machine is busy.
    monkeypatch.setattr(presence, "CLAIM_PATIENCE", 30)
    monkeypatch.setattr(live_room, "WAIT_FOR_ROUNDS", 30)
    classroom = Classroom(open_arcade)
    yield classroom
    for pc in reversed(classroom.pcs):
        if link := room_of(pc.arcade).link:
            link.close()
