"""The work of each frame in the busiest scenes, in a real fullscreen window. Prints JSON.

It needs a display of the size to be measured, so report.py starts it on one. With --memory
it goes on through every screen, and gives the most memory that it held.
"""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import pygame

from game.cli.wiring import assemble
from game.engine.app import App
from game.engine.window import Window
from game.engine.worker import Worker
from game.school.school import School
from tools.bench.scenes import FPS, SCENES, Timed, ceremony
from tools.qa import tour

CHILDRENS_TOURS = (tour.tour, tour.TOURS["path"], tour.TOURS["set-work"])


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


@contextmanager
def new_arcade(window: Window, *, inline: bool = False) -> Iterator[tuple[Timed, Path]]:
    with tempfile.TemporaryDirectory() as scratch, School(Path(scratch, "data")) as school:
        app = App(window, Worker(inline=inline))
        yield Timed(assemble(app, school, 1, forgiving=False)), Path(scratch)
        app.worker.finish()


def time_scene(player: Timed, scene: Callable[[Timed], Iterator[None]]) -> list[float]:
    if scene is not ceremony and not isinstance(scene, partial):
        player.log_in()
    for _ready in scene(player):
        player.frames_ms = frames = []
    player.frames_ms = None
    player.arcade.sign_out()
    player.send()
    return frames


def most_memory(window: Window, screens: tour.Tour) -> float:
    with new_arcade(window, inline=True) as (player, scratch):  # the tours hold jobs back
        for _screen in screens(player, scratch):
            pass
        return player.most_mb


def most_memory_linked(window: Window) -> float:
    """Goes on to the teacher's screens and a linked room's, with a real main PC's link open."""
    from game.link import linking
    from game.link.wire.network import LOOPBACK

    with (
        tempfile.TemporaryDirectory() as scratch,
        School(Path(scratch)) as school,
        closing(linking.serve(school, LOOPBACK, 0)),
    ):
        names = ("room", "desk", "week", "progress", "teams")
        return max(most_memory(window, tour.TOURS[name]) for name in names)


def bare_frames(window: Window) -> list[float]:
    """The least that a pygame-ce frame can be, which shows how quick the machine is just now."""
    times = []
    for _frame in range(1000):
        pygame.event.clear()
        start = time.perf_counter()
        window.surface.fill("white")
        window.show()
        times.append(1000 * (time.perf_counter() - start))
    return times


def main() -> None:
    window = Window((1280, 720), fullscreen=True, display=0)
    time.sleep(0.5)  # for the window manager to make it fill the display
    figures = {
        "A bare window, filled and shown": statistics.quantiles(bare_frames(window), n=100)[98]
    }
    with new_arcade(window) as (player, _scratch):
        for name, scene in SCENES.items():
            figures[name] = statistics.quantiles(time_scene(player, scene), n=100)[98]
    most_mb = player.most_mb
    with new_arcade(window) as (player, _scratch):
        player.log_in()
        latency = frames_to_effect(player)
    found = {"size": window.surface.size, "p99_ms": figures, "latency": latency}
    if "--memory" in sys.argv:
        found["most_mb"] = max(most_mb, *(most_memory(window, each) for each in CHILDRENS_TOURS))
        found["linked_mb"] = most_memory_linked(window)
    print(json.dumps(found))


if __name__ == "__main__":
    main()
