"""The work of each frame in the busiest scenes, in a real fullscreen window. Prints JSON.

It needs a display of the size to be measured, so report.py starts it on one.
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
import pygame

from game.cli.wiring import assemble
from game.engine.app import FRAME_SECONDS, App
from game.engine.window import Window
from game.engine.worker import Worker
from game.minigames.duel.race_round import RaceRound
from game.minigames.mines.round import MinesRound
from game.school.school import School
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from tools.qa import tour

FPS = 1 / FRAME_SECONDS


class Timed(Driver):
    """Notes how long each drawn frame takes, from its input to the picture on the display."""

    frames_ms: list[float] | None = None
    most_mb = 0.0

    def send(self, *events: pygame.Event, ms: float = 0) -> None:
        pygame.event.clear()
        start = time.perf_counter()
        self.app.frame(events, ms, draw=False)
        if self.app.top.stale:
            self.app.draw()
            if self.frames_ms is not None:
                self.frames_ms.append(1000 * (time.perf_counter() - start))
        self.most_mb = max(self.most_mb, psutil.Process().memory_info().rss / 2**20)


def duel(player: Timed) -> Iterator[None]:
    player.start("duel", "contest", "level:3")
    race = player.sees(RaceRound)
    while race.phase != "race":
        bots.answer(player, 2)
    yield
    while race.elapsed_ms < 57_000 and len(race.race.answers) < 29:
        player.wait(2.1, FPS)
        player.type(f"{race.question.answer + (len(race.race.answers) == 9)}\n")


def confetti(player: Timed) -> Iterator[None]:
    player.start("duel", "classic")
    bots.play_duel(player, lambda: None)
    while isinstance(player.screen, RaceRound):
        player.wait(0.05)
    yield
    player.wait(4.2, FPS)


def ripple(player: Timed) -> Iterator[None]:
    player.start("mines", "practice", *["columns:less"] * 6, *["rows:less"] * 6)
    player.wait(1)
    yield
    for _board in range(20):
        bots.click_cell(player, player.sees(MinesRound).cursor)
        player.wait(0.8, FPS)
        player.click("undo")


def frames_to_effect(player: Timed) -> int:
    """The most frames between a key or click and a change on the display."""

    def picture() -> bytes:
        return pygame.image.tobytes(player.app.display.surface, "RGB")

    player.start("words", "classic")
    counts = []
    for act in (
        lambda: player.type("a"),
        lambda: player.click("key:b"),
        lambda: player.press("escape"),
    ):
        player.wait(2)
        before, frames = picture(), 1
        act()
        while picture() == before and frames < 60:
            player.send(ms=1000 / FPS)
            frames += 1
        counts.append(frames)
    return max(counts)


def main() -> None:
    scenes: dict[str, Callable[[Timed], Iterator[None]]] = {
        "duel": duel,
        "30×16 ripple": ripple,
        "confetti": confetti,
    }
    window, figures = Window((1280, 720), fullscreen=True, display=0), {}
    time.sleep(0.5)  # for the window manager to make it fill the display
    with tempfile.TemporaryDirectory() as scratch, School(Path(scratch, "data")) as school:
        player = Timed(assemble(App(window, Worker(inline=True)), school, 1, forgiving=False))
        for name, scene in scenes.items():
            player.log_in()
            for _ready in scene(player):
                player.frames_ms = frames = []
            figures[name] = statistics.quantiles(frames, n=100)[98]
            player.frames_ms = None
            player.arcade.sign_out()
            player.send()
        player.log_in()
        latency, most_mb = frames_to_effect(player), player.most_mb
    with tempfile.TemporaryDirectory() as scratch, School(Path(scratch, "data")) as school:
        player = Timed(assemble(App(window, Worker(inline=True)), school, 1, forgiving=False))
        for _screen in tour.tour(player, Path(scratch)):
            most_mb = max(most_mb, player.most_mb)
    size = window.surface.size
    print(json.dumps({"size": size, "p99_ms": figures, "latency": latency, "most_mb": most_mb}))


if __name__ == "__main__":
    main()
