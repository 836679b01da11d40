"""A pupil at a tablet, who finds the way by doing everything on a local twin of the seat first.

A tablet is sent only pictures. The twin has a copy of the school and the same seed, so it knows
where the buttons are, what the screen should look like, and the answers.
"""

import time
from typing import Any

import pygame

from game.cli.wiring import add_seat
from game.engine.window import Display
from game.engine.worker import Worker
from game.minigames.contract import CONTEST
from game.school.school import School
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from game.shell.play.match import Match, RaceSetup
from game.shell.upkeep import Upkeep
from game.tablets.seats.frames import RemoteDisplay
from game.tablets.web.inputs import BrowserWindow
from tools.qa.xserver import wait_for

SEED = 19
DOUBLE_TAP = 0.55  # seconds


class Twin(Driver):
    def __init__(self, school: School, window: BrowserWindow, language: str = "en") -> None:
        remote = RemoteDisplay()
        remote.fit(window)
        display = Display(remote.size)
        display.fingertip, self.typed = remote.fingertip, []
        upkeep = Upkeep(school, Worker(inline=True))
        upkeep.before_round = lambda: None
        super().__init__(add_seat(upkeep, display, language, SEED, forgiving=False), draws=False)

    def type(self, text: str) -> None:
        self.typed.append(text)
        super().type(text)

    def picture(self) -> pygame.Surface:
        self.app.draw()
        return self.app.display.surface

    def enter_race(self) -> None:
        """Start the live duel that the seat's first round will be."""
        arcade, setup = self.arcade, RaceSetup(race="twin", classmates=list)
        Match(arcade, arcade.turn, arcade.games["duel"], CONTEST, race_setup=setup).begin()
        self.send()

    def answer_all(self, seconds_each: float = 0) -> list[str]:
        """Play that duel, and return what was typed for each answer."""
        self.typed, played = [], self.arcade.round
        while not played.over:
            bots.answer(self, seconds_each)
        return self.typed

    def race(self) -> list[str]:
        self.enter_race()
        return self.answer_all()


def differing(one: pygame.Surface, other: pygame.Surface, by: int = 48) -> float:
    """The share of the pixels that differ visibly."""
    if one.size != other.size:
        return 1
    alike = pygame.transform.threshold(None, one, None, (by, by, by, 255), None, 0, other)
    return 1 - alike / (one.width * one.height)


class TabletPupil:
    """`device` is a `TabletClient` or a `WebBrowser`."""

    def __init__(self, device: Any, copy_of_school: School, language: str = "en") -> None:
        self.device, self.twin = device, Twin(copy_of_school, device.window, language)
        device.size = self.twin.app.display.size
        self._tapped = (0.0, (0.0, 0.0))

    def looks_right(self, most: float = 0.004) -> float:
        """Wait until the device shows what the twin does. Returns the share that differs."""
        self.twin.wait(0.25)
        wanted, found = self.twin.picture(), [1.0]

        def is_there() -> bool:
            found[0] = differing(self.device.picture(), wanted)
            return found[0] <= most

        wait_for(is_there, f"{type(self.twin.screen).__name__} on the tablet")
        return found[0]

    def click(self, *names: str) -> None:
        for name in names:
            self.click_at(self.twin.widget(name).box.centre)

    def click_at(self, point: tuple[float, float]) -> None:
        """The point is in units."""
        self.looks_right(0.02)
        (at, last), place = self._tapped, pygame.Vector2(point) * self.twin.screen.view.scale
        if place.distance_to(last) < 60:
            time.sleep(max(0, at + DOUBLE_TAP - time.monotonic()))
        self.device.tap(*place)
        self._tapped = (time.monotonic(), place)
        self.twin.click_at(point, touch=self.device.window.touch)

    def type(self, text: str) -> None:
        self.looks_right(0.02)
        self.device.type(text)
        self.twin.type(text)

    def sign_in(self, player_id: str) -> None:
        self.click("play")
        group = f"class:{self.twin.arcade.school.players.need(player_id).school_class}"
        self.click(*[group] * (group in self.twin.names()))
        while f"pupil:{player_id}" not in self.twin.names():
            self.click("next")
        self.click(f"pupil:{player_id}", "yes")
