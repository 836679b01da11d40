"""The PCs of a soak: whole arcades, linked on loopback, whose every frame is checked."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pygame

from game.cli.wiring import unseen_arcade
from game.desk.common.page import DeskPage
from game.desk.common.picker import FileBrowser
from game.desk.hall.team_game.screen import TeamPause
from game.link import linking
from game.link.main.seats import HOLD
from game.link.roles import MainLink
from game.minigames.contract import Round
from game.school.model import Player
from game.school.school import School
from game.selfcheck.driver import Driver, expect
from game.shell.entry.secret import AskSecret
from game.shell.entry.welcome import Welcome
from game.shell.room.alone import room_of
from game.shell.room.linked import use_link
from game.ui.dialog import Confirm, Message
from tools.qa.monkey import Monkey
from tools.qa.soak_fence import HOME, Fence

DRAW_EVERY = 50  # frames, and each screen's first
PATIENCE_S = 60  # of real time, for anything that the link has to bring
COUNTDOWN_S = 0.3  # the link keeps real time, so a race's count-down is cut short


class Watched(Driver):
    """One PC. Every frame is checked, and now and then drawn."""

    def __init__(self, folder: Path, fence: Fence, rng: random.Random) -> None:
        self.fence = fence
        self.frames = self.finished = 0
        self.clock_ms = 0.0
        self.has_pin = False  # whoever is at it may open the desk, and leave
        self.seen: Counter[str] = Counter()
        self._top: object = None
        self._round: Round | None = None
        self.monkey = Monkey(self, rng)
        self.school = School(folder, clock=lambda: self.clock_ms / 1000)
        super().__init__(unseen_arcade(self.school, seed=rng.getrandbits(32)), draws=False)

    def send(self, *events: pygame.Event, ms: float = 0) -> None:
        # One event at a time, so that no round can begin and end between two looks.
        for event in events[:-1]:
            self._frame([event], 0)
        self._frame(list(events[-1:]), ms)

    def _frame(self, events: list[pygame.Event], ms: float) -> None:
        self.app.frame(events, ms, draw=self.draws)
        self.frames += 1
        self.clock_ms += ms
        top = self.app.top
        if top is not self._top or self.frames % DRAW_EVERY == 0:
            self.app.draw()
        if top is not self._top:
            self._top = top
            self.seen[type(top).__name__] += 1
        if self._round and self._round.over:
            self.finished += len(self._round.host.turns)
            self._round = None
        if isinstance(top, Round) and not top.over:
            self._round = top
        elif isinstance(top, Welcome):
            self._round = None  # one that was left, whose pictures would count as the arcade's
        self.fence.check()
        if isinstance(top, FileBrowser) and top.folder:
            expect(top.folder.is_relative_to(self.fence.stick), "the picker to stay on the stick")
        if not self.has_pin:
            expect(self.app.running, "no way out without the PIN")
            expect(not isinstance(top, DeskPage), "no way to the desk without the PIN")

    def let_loose(self, inputs: int) -> None:
        for _input in range(inputs):
            self.monkey.act()

    def find_the_way_out(self) -> None:
        """From anywhere to the welcome screen, by the buttons that a child would try."""
        self.monkey.let_go()
        for _press in range(25):
            self.wait(0.5)
            if isinstance(self.screen, Welcome):
                return
            playing = self.arcade.turn or self.arcade.round
            ways = [
                "finish",
                "leave",
                *["end"] * isinstance(self.screen, TeamPause),
                *["yes"] * bool(isinstance(self.screen, Confirm) and playing),
            ]
            if way := next((name for name in ways if name in self.names()), None):
                self.click(way)
            else:
                self.press("escape")
        expect(False, f"a way out of {[type(scene).__name__ for scene in self.app.stack]}")

    def turn_to(self, name: str) -> None:
        """Press a button that may be on a later page."""
        for _page in range(100):
            if name in self.names():
                break
            self.click("next")
        self.click(name)

    def close(self) -> None:
        if link := room_of(self.arcade).link:
            link.close()
        self.school.close()


class SoakRoom(ExitStack):
    """A main PC and its stations. They are by themselves until `link_up`."""

    link: MainLink

    def __init__(self, fence: Fence, name: str, stations: int, rng: random.Random) -> None:
        super().__init__()
        self.rng = rng
        self._threads_before = set(threading.enumerate())
        self.network = fence.network()
        self.folders = [fence.scratch / f"{name}-{n}" for n in range(stations + 1)]
        self.pcs = [Watched(folder, fence, rng) for folder in self.folders]
        self.main, *self.stations = self.pcs
        for pc in self.pcs:
            self.callback(pc.close)
            room_of(pc.arcade).network = lambda: self.network

    def expect_no_stray_link(self) -> None:
        """Call it once the room has closed."""
        strays = {thread for thread in threading.enumerate() if thread.name == "link"}
        expect(strays <= self._threads_before, "a link to end when another takes its place")

    @property
    def inputs(self) -> int:
        return sum(pc.monkey.count for pc in self.pcs)

    @property
    def seen(self) -> Counter[str]:
        return sum((pc.seen for pc in self.pcs), Counter())

    def until(self, holds: Callable[[], object], what: str) -> None:
        """Let every PC's loop run, with the games' clocks almost still."""
        deadline = time.monotonic() + PATIENCE_S
        while not holds():
            if time.monotonic() > deadline:
                expect(False, f"{what}, at {[type(pc.app.top).__name__ for pc in self.pcs]}")
            time.sleep(0.005)
            self.tick()

    def tick(self) -> None:
        for pc in self.pcs:
            pc.send(ms=10)
            pc.app.idle_ms = 0  # nobody walks away while the link is at work

    def link_up(self) -> None:
        self.link = link = linking.become_main(self.main.school, self.network)
        use_link(self.main.arcade, link)
        expect(link.view.listening, "the main PC to listen")
        quick = partial(link.start_race, countdown=COUNTDOWN_S)
        self.enter_context(patch.object(link, "start_race", quick))
        address = f"{HOME}:{self.network.port}"
        joined = [linking.join(pc.school, address, self.network) for pc in self.stations]
        for pc, station in zip(self.stations, joined, strict=True):
            use_link(pc.arcade, station)
        self.until(lambda: len(link.view.waiting) == len(joined), "every station to ask")
        link.let_in(*(pc.id for pc in link.view.waiting))
        self.until(lambda: all(each.view.whole for each in joined), "every station to be ready")
        self.tick()

    def pick_name(self, pc: Watched, pupil: Player) -> None:
        pc.click("play")
        pc.turn_to(f"class:{pupil.school_class}")
        pc.turn_to(f"pupil:{pupil.id}")
        pc.click("yes")
        if isinstance(pc.screen, AskSecret):  # the monkey may have chosen them, so reset them
            self.main.school.belongings.reset_secret(pupil.id)
            self.until(lambda: not isinstance(pc.screen, AskSecret), "the reset to arrive")

    def seat(self, pc: Watched, pupil: Player) -> None:
        self.pick_name(pc, pupil)
        self.be_let_in(pc, lambda: pc.arcade.turn)
        self.until(lambda: pupil.id in self.seated(), "the main PC to see a pupil sign in")

    def be_let_in(self, pc: Watched, is_in: Callable[[], object]) -> None:
        """The room holds a place for some seconds, if the monkey asked for it on another PC."""
        deadline = time.monotonic() + 2 * HOLD
        while True:
            self.until(lambda: is_in() or isinstance(pc.screen, Message), "the room's answer")
            if is_in():
                return
            expect(time.monotonic() < deadline, f"a player to be let in, not {pc.reads()!r}")
            time.sleep(0.25)
            pc.press("escape")
            pc.click("yes" if "yes" in pc.names() else "enter")

    def seated(self) -> list[str]:
        return [player for pc in self.link.view.pcs for player in pc.players]

    def clear(self, *pcs: Watched) -> None:
        for pc in pcs:
            pc.find_the_way_out()
            expect(pc.arcade.kiosk and not pc.arcade.turn, "a locked, empty kiosk")

    def clear_all(self) -> None:
        self.clear(*self.pcs)
        self.until(lambda: not self.seated(), "the main PC to see that everyone has gone")
