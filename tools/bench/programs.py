"""Start-up, memory and idle CPU of Recreo, a bare window and its peers, each on a real display."""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple

import psutil

from tools.qa.xserver import XServer, wait_for

# The least that a pygame-ce program can do, set up as Recreo sets up its window.
BARE = """
import os, time
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
import pygame
pygame.display.init()
window = pygame.Window("bare", fullscreen_desktop=True)
window.get_surface().fill("white")
window.flip()
while True:
    if pygame.event.get(pygame.WINDOWEXPOSED):
        window.flip()
    pygame.event.clear()
    time.sleep(1 / 60)
"""
PEERS = {
    "TuxMath": ["tuxmath", "--fullscreen", "--nosound"],
    "GCompris": ["gcompris-qt", "--fullscreen", "--mute", "--software-renderer"],
}
PEER_RUNS = 3  # they are far from us, and slow to settle
# Qt would load Mesa's software OpenGL where that is installed: 56 MB that GCompris does not use.
NO_OPENGL = {"LIBGL_DRIVERS_PATH": "/nonexistent"}
SETTLED = 0.15  # of a core: below this, a program has finished starting


class Cost(NamedTuple):
    start_s: float
    memory_mb: float
    idle_percent: float


def recreo(folder: Path) -> list[str]:
    return [sys.executable, "-m", "game", "--lang", "es", "--data-dir", str(folder)]


def peers() -> dict[str, list[str]]:
    found = {
        n: shutil.which(c[0]) or shutil.which(c[0], path="/usr/games") for n, c in PEERS.items()
    }
    return {name: [path, *PEERS[name][1:]] for name, path in found.items() if path}


def _cpu_s(process: psutil.Process) -> float:
    """To the nanosecond, where the usual counters tick in hundredths."""
    return time.clock_gettime(~process.pid << 3 | 2)  # Linux's id for another process's CPU clock


def _once(x: XServer, command: list[str], home: str, idle_s: float) -> Cost:
    # An installed program has its bytecode compiled, so let the first run write ours.
    env = x.environment() | {"HOME": home, "PYTHONDONTWRITEBYTECODE": ""} | NO_OPENGL
    quiet = {"stdout": DEVNULL, "stderr": DEVNULL, "env": env}
    child = x.launch(command, cwd=Path(__file__).resolve().parents[2], **quiet)
    process = psutil.Process(child.pid)
    wait_for(lambda: x.run("wmctrl", "-l", check=False), f"the window of {command[0]}")
    # Start-up ends when the first screen is there and the program has gone quiet.
    for _look in range(60):
        start = _cpu_s(process)
        time.sleep(0.25)
        if _cpu_s(process) - start < SETTLED * 0.25:
            break
    time.sleep(2)  # for the first upkeep, which counts towards memory
    before = _cpu_s(process)
    time.sleep(idle_s)
    cost = Cost(start, process.memory_info().rss / 2**20, 100 * (_cpu_s(process) - before) / idle_s)
    child.kill()
    child.wait()
    wait_for(lambda: not x.run("wmctrl", "-l", check=False), "the window to close")
    return cost


def measure(programs: dict[str, list[str]], runs: int = 9, idle_s: float = 3) -> dict[str, Cost]:
    """Medians, after a first run that warms the caches. The programs take turns."""
    costs: dict[str, list[Cost]] = {name: [] for name in programs}
    with XServer((1920, 1080)) as x, tempfile.TemporaryDirectory() as home:
        for run in range(runs + 1):
            for name, command in programs.items():
                if name not in PEERS or run <= PEER_RUNS:
                    costs[name].append(_once(x, command, home, idle_s if run else 0.1))
    return {
        name: Cost(*map(statistics.median, zip(*found[1:], strict=True)))
        for name, found in costs.items()
    }
