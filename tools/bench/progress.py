"""Times a class's progress in a school of 300 with two years of play: 100,000 rounds.

Each run is a new process that has opened the school and imported This week, and read nothing else.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import game.desk.week.page  # noqa: F401
from game.minigames.duel.game import Duel
from game.reports.progress import read_class_progress
from game.school.school import School
from tools.bench import two_years

PUPILS, ROUNDS, RUNS = 300, 100_000, 7


def cold_ms(folder: Path, school_class: str) -> float:
    """CPU time."""
    with School(folder) as school:
        began = time.process_time()
        read_class_progress(school, Duel(), school_class)
        return 1000 * (time.process_time() - began)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        two_years.fill(Path(folder), PUPILS, ROUNDS)
        command = [sys.executable, "-m", "tools.bench.progress", folder]
        times = [float(subprocess.check_output([*command, f"Class {n}"])) for n in range(RUNS)]
    print(f"| With {PUPILS} pupils and {ROUNDS:,} rounds | Median, ms | Slowest, ms |")
    print("|---|---:|---:|")
    print(f"| A class's progress, cold | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(cold_ms(Path(sys.argv[1]), sys.argv[2]))
    else:
        main()
