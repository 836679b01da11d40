"""Time the laying of no-guess boards beside Simon Tatham's Mines: python -m tools.bench.mines

Times are CPU times, so that other work on the machine does not count. Our first clicks fall
anywhere on the board, as those of `sgt-mines --generate` do.
"""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from game.minigames.mines.generator import CONTEST, contest, no_guess
from game.minigames.mines.grid import Cell

# Rows, columns and mines, and how many times the other program's time each may take.
SIZES = {(10, 10, 10): 1, (15, 15, 35): 1, (20, 20, 60): 1, (16, 30, 99): 3}
FRAME_MS = 16
BOARDS = 1000
TURNS = 5  # The two programs take turns, so that a busy spell slows both.


class Figure(NamedTuple):
    name: str
    ms: float
    sgt_ms: float | None
    limit_ms: float | None  # None without sgt-mines to compare with

    @property
    def missed(self) -> bool:
        return self.limit_ms is not None and self.ms > self.limit_ms


def find_sgt() -> str | None:
    # Debian keeps it in a folder that is not always on the path.
    return shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")


def time_ours(
    lay: Callable[[Cell, Random], object], rows: int, columns: int, boards: int, rng: Random
) -> list[float]:
    times = []
    for _board in range(boards):
        first = (rng.randrange(rows), rng.randrange(columns))
        before = time.process_time()
        lay(first, rng)
        times.append((time.process_time() - before) * 1000)
    return times


def time_sgt(program: str, size: str, boards: int) -> float:
    """Its time for so many boards, less the time that it takes to start."""

    def run(count: int) -> float:
        command = [program, "--generate", str(count), size]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
            _pid, status, usage = os.wait4(child.pid, 0)
        if status:
            raise RuntimeError(f"{' '.join(command)} failed.")
        return (usage.ru_utime + usage.ru_stime) * 1000

    return run(boards + 1) - run(1)


def measure(boards: int = BOARDS) -> list[Figure]:
    rng, program, batch = Random(1), find_sgt(), boards // TURNS
    figures = []
    for (rows, columns, count), factor in SIZES.items():
        ours, theirs = [], 0.0
        for _turn in range(TURNS):
            ours += time_ours(partial(no_guess, rows, columns, count), rows, columns, batch, rng)
            if program:
                theirs += time_sgt(program, f"{columns}x{rows}n{count}", batch)
        sgt_ms = theirs / len(ours) if program else None
        limit_ms = None if sgt_ms is None else sgt_ms * factor
        name = f"No-guess {columns}×{rows}/{count}, mean"
        figures.append(Figure(name, statistics.mean(ours), sgt_ms, limit_ms))
    for size, (count, _band) in CONTEST.items():
        ours = time_ours(partial(contest, size), size, size, boards, rng)
        name = f"Contest {size}×{size}/{count}, 95th percentile"
        figures.append(Figure(name, statistics.quantiles(ours, n=20)[-1], None, FRAME_MS))
    return figures


def main() -> int:
    figures = measure()
    print("| Board | Recreo (ms) | sgt-mines (ms) | Limit (ms) | Met |")
    print("|---|---:|---:|---:|---|")
    for figure in figures:
        times = (figure.ms, figure.sgt_ms, figure.limit_ms)
        shown = ["–" if ms is None else f"{ms:.2f}" for ms in times]
        met = "not compared" if figure.limit_ms is None else "no" if figure.missed else "yes"
        print("|", " | ".join([figure.name, *shown, met]), "|")
    if not find_sgt():
        print("\nsgt-mines is missing. Install Debian's sgt-puzzles to compare with it.")
    return int(any(figure.missed for figure in figures))


if __name__ == "__main__":
    raise SystemExit(main())
