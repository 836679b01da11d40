"""A school day in a locked kiosk, through the real loop: players take turns with a monkey.

python tools/run.py soak [--players 500] [--inputs 1000000] [--hours 8] [--seed 1]
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, product
from pathlib import Path

import psutil
import pygame

from game import i18n
from game.cli.wiring import unseen_arcade
from game.desk.common.page import DeskPage
from game.desk.common.picker import LAST_FOLDER, Browser
from game.minigames.contract import Round
from game.school.model import Entry
from game.school.school import School
from game.selfcheck import bots
from game.selfcheck.driver import Driver, expect
from game.shell.arcade import Arcade
from game.shell.entry.welcome import Welcome
from game.shell.lobby import Lobby
from game.shell.pin import lock_kiosk
from game.ui.dialog import Confirm
from tools.qa.monkey import SIZES, Monkey
from tools.qa.tours.desk import fill_stick
from tools.qa.tours.staging import stage_event

PIN = "739184620573"
DRAW_EVERY = 50
MOST_GROWTH_MB = 5


class Watched(Driver):
    """A player whose every frame is checked, and now and then drawn."""

    def __init__(self, arcade: Arcade) -> None:
        self.frames = self.finished = 0
        self.clock_ms = 0.0
        self.seen: Counter[str] = Counter()
        self._top: object = None
        self._round: Round | None = None
        super().__init__(arcade, draws=False)

    def send(self, *events: pygame.Event, ms: float = 0) -> None:
        # One event at a time, so that no round can begin and end between two looks.
        for event in events[:-1]:
            self._frame([event], 0)
        self._frame(list(events[-1:]), ms)

    def _frame(self, events: list[pygame.Event], ms: float) -> None:
        self.app.frame(events, ms, draw=False)
        self.frames += 1
        self.clock_ms += ms
        top = self.app.top
        if top is not self._top or self.frames % DRAW_EVERY == 0:
            self.app.draw()
        if top is not self._top:
            self._top = top
            self.seen[type(top).__name__] += 1
        if self._round and self._round.over:
            self.finished, self._round = self.finished + 1, None
        if isinstance(top, Round) and not top.over:
            self._round = top
        self.inspect()

    def inspect(self) -> None:
        expect(self.app.running, "no way out without the PIN")
        expect(not isinstance(self.app.top, DeskPage), "no way to the desk without the PIN")


class AtTheDesk(Watched):
    """Someone who knows the PIN, and so may do anything but leave the pretend USB stick."""

    def __init__(self, arcade: Arcade, stick: Path) -> None:
        self.stick = stick
        super().__init__(arcade)

    def inspect(self) -> None:
        top = self.app.top
        if isinstance(top, Browser) and top.folder and not top.folder.is_relative_to(self.stick):
            top.go(self.stick)  # or the monkey would save files all over the real disk


def find_the_way_out(player: Driver) -> None:
    """From anywhere to the welcome screen, by the buttons that a child would try."""
    for _press in range(25):
        player.wait(0.5)
        if isinstance(player.screen, Welcome):
            return
        ways = [
            "finish",
            "leave",
            *["yes"] * (isinstance(player.screen, Confirm) and bool(player.arcade.turn)),
        ]
        if way := next((name for name in ways if name in player.names()), None):
            player.click(way)
        else:
            player.press("escape")
    expect(False, f"a way out of {type(player.screen).__name__}")


class Day:
    def __init__(self, school: School, players: int, seed: int) -> None:
        self.school = school
        self.rng = random.Random(seed)
        school.pin.set(PIN)
        school.players.register("Monkey", 0, "un", "10-11", "")
        school.players.add(
            [Entry(f"Pupil{n}", "Souto", f"{n // 25}A") for n in range(players // 2)]
        )
        self.player = Watched(unseen_arcade(school, seed=seed))
        lock_kiosk(self.player.arcade)
        self.monkey = Monkey(self.player, self.rng)
        pairs = [
            (game.id, mode) for game in self.player.arcade.games.values() for mode in game.modes
        ]
        plans = list(product(pairs, i18n.LANGUAGES, SIZES))
        self.plans = cycle(self.rng.sample(plans, len(plans)))

    def _get_in(self, number: int) -> None:
        """Every other player is on a class list, and the rest sign up."""
        player = self.player
        if number % 2 == 0:
            player.click("new")
            player.type(f"Guest {'x' * (number % 3)}{number:b}\n")
            return
        pupil = next(p for p in self.school.players.all() if p.given == f"Pupil{number // 2}")
        player.click("play")
        for name in (f"class:{pupil.school_class}", f"pupil:{pupil.id}"):
            while name not in player.names():
                player.click("next")
            player.click(name)
        player.click("yes")

    def turn(self, number: int, inputs: int) -> None:
        """One whole round by a player, and then the monkey in three places."""
        player, ((game, mode), language, size) = self.player, next(self.plans)
        player.resize(size)
        player.click(f"lang:{language}")
        self._get_in(number)
        player.start(game, mode)
        bots.BOTS[game](player, lambda: None)
        bots.reach_results(player)
        # Mostly at a common size: at 4K the drawing alone would take an hour.
        player.resize(self.rng.choice(SIZES[:4]))
        self._let_loose(inputs // 10)
        for _go in range(3):
            if not isinstance(player.screen, Lobby):
                self._leave()
                player.log_in("Monkey", "")
            player.start(game, mode)
            self._let_loose(inputs // 4)
        self._leave()
        self._let_loose(inputs - inputs // 10 - 3 * (inputs // 4))
        self._leave()

    def _let_loose(self, inputs: int) -> None:
        for _input in range(inputs):
            self.monkey.act()

    def _leave(self) -> None:
        self.monkey.let_go()
        find_the_way_out(self.player)
        expect(self.player.arcade.kiosk and not self.player.arcade.turn, "a locked, empty kiosk")

    def idle_until(self, ms: float) -> None:
        self.player.wait(max(0, ms - self.player.clock_ms) / 1000)
        self._leave()


def soak_the_desk(scratch: Path, inputs: int, seed: int) -> int:
    """The monkey at the teacher's desk, on data of its own. Returns the kinds of screen seen."""
    stick = fill_stick(scratch / "USB")
    with School(scratch / "desk") as school:
        stage_event(school)
        school.settings.set(LAST_FOLDER, str(stick))
        player = AtTheDesk(unseen_arcade(school, seed=seed), stick)
        monkey = Monkey(player, random.Random(seed))
        while monkey.count < inputs:
            player.app.push(player.arcade.desk(player.arcade))
            player.send()
            for _input in range(400):
                if len(player.app.stack) > 1:
                    monkey.act()
            monkey.let_go()
            find_the_way_out(player)
    return len(player.seen)


def memory_at_rest_mb(player: Driver) -> float:
    """On the welcome screen, two seconds after the last input."""
    player.press("tab")
    player.wait(2)
    return psutil.Process().memory_info().rss / 2**20


def soak(scratch: Path, players: int, inputs: int, hours: float, seed: int) -> dict[str, object]:
    """Raises if anything goes wrong, and otherwise returns the day's figures."""
    memory, day_ms, folder = [], hours * 3_600_000, scratch / "day"
    with School(folder) as school:
        day = Day(school, players, seed)
        for number in range(players):
            day.turn(number, -(-inputs // players))
            day.idle_until(day_ms * (number + 1) / players)
            if 8 * (number + 1) // players > len(memory):  # eight times a day
                memory.append(memory_at_rest_mb(day.player))
    with School(folder, read_only=True) as disk:
        saved = sum(stored.play.outcome != "left" for stored in disk.rounds.all())
    watched = day.player
    expect(saved == watched.finished >= players, f"{watched.finished} rounds saved, not {saved}")
    return {
        "Players": players,
        "Random inputs": day.monkey.count,
        "Simulated hours": round(watched.clock_ms / 3_600_000, 1),
        "Rounds finished, all saved": saved,
        "Kinds of screen seen": len(watched.seen),
        "More inputs at the desk": inputs // 10,
        "Kinds of screen seen there": soak_the_desk(scratch, inputs // 10, seed),
        "Memory at each eighth of the day, MB": [round(mb, 1) for mb in memory],
        "Growth after the first eighth, MB": round(max(memory) - memory[0], 1),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--inputs", type=int, default=1_000_000)
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--seed", type=int, default=1)
    args, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        figures = soak(Path(scratch), args.players, args.inputs, args.hours, args.seed)
    for name, value in figures.items():
        print(f"{name}: {value}")
    print(f"Minutes taken: {(time.monotonic() - began) / 60:.1f}")
    return int(figures["Growth after the first eighth, MB"] > MOST_GROWTH_MB)


if __name__ == "__main__":
    sys.exit(main())
