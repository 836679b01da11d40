"""A linked room on loopback: python -m tools.bench.link [STATIONS ...]

The main PC is this process, with a real data folder; link_crowd.py has the stations. Each race is
short, with an answer every two seconds on average, and all its rounds end at the same instant.
All processes share one monotonic clock, so a time runs from one's act to the other's view.
"""

import math
import multiprocessing
import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from game.link import linking
from game.link.settings import LinkSettings
from game.link.sync_store import IDENTITY
from game.link.wire.network import LOOPBACK
from game.school.school import School
from game.school.sharing import feed
from tools.bench import link_crowd, storage
from tools.qa.netroom import until

PUPILS, ROUNDS = 300, 3_000
A_YEAR = 50_000  # rounds
RACES, COUNTDOWN, RACE_SECONDS = 5, 3.0, 8.0
NEWCOMERS = 3
A_PROCESS = 40  # stations
ROWS = (
    "From a round's end to the hall's ranking, 99th percentile, ms",
    "From an answer to the other lanes, 99th percentile, ms",
    "Spread of a race's start, worst of the races, ms",
    "A new station is ready, median, ms",
)
WIPED_ROWS = ("Ready for pupils", "A pupil signs in, with all their rounds", "It has every round")


def p99(times: list[float]) -> float:
    return sorted(times)[math.ceil(0.99 * len(times)) - 1]


def watch_hall(school: School, race: str, rounds: int, end: float) -> list[float]:
    """As the projector does: read the prizes again on any frame at which something has changed."""
    waits: list[float] = []
    changes = school.changes
    while len(waits) < rounds:
        if time.monotonic() > end + 120:
            raise TimeoutError(f"Only {len(waits)} of {rounds} rounds arrived")
        time.sleep(1 / 60)
        if changes != school.changes:
            changes = school.changes
            prizes = school.rankings.prizes(school.events.current())
            shown = sum(len(prize.standings) for prize in prizes if prize.category == race)
            waits += [time.monotonic() - end] * (shown - len(waits))
    return waits


def newcomer(folder: Path, address: str) -> float:
    with School(folder) as school:
        began = time.monotonic()
        with closing(linking.join(school, address)) as link:
            until(lambda: link.view.ready, "a new station", 120)
            took = time.monotonic() - began
            until(lambda: link.view.whole, "its rounds", 120)
            assert school.rounds.count() == ROUNDS
            return took


def wiped_station(folder: Path, address: str, pupil: str, own: int, every: int) -> list[float]:
    with School(folder) as school:
        began = time.monotonic()
        with closing(linking.join(school, address)) as link:
            until(lambda: link.view.ready, "a wiped station", 120)
            ready = time.monotonic()
            assert link.claim(pupil).result() == ""
            signed_in = time.monotonic()
            assert len(school.rounds.of_player(pupil)) == own
            until(lambda: link.view.whole, "its rounds", 600)
            assert school.rounds.count() == every
            return [ready - began, signed_in - ready, time.monotonic() - began]


def measure_wiped(main: Path, scratch: Path, runs: int = NEWCOMERS) -> list[float]:
    """One station after another joins the school in `main`, and a pupil signs in at once."""
    with (
        School(main) as school,
        closing(linking.serve(school, LOOPBACK, runs)) as link,
        multiprocessing.get_context("spawn").Pool(1) as pool,
    ):
        pupils = [player.id for player in school.players.all() if player.kind == "pupil"]
        address, every, times = link.view.addresses[0], school.rounds.count(), []
        for pupil in pupils[:runs]:
            own = len(school.rounds.of_player(pupil))
            times.append(pool.apply(wiped_station, (scratch / pupil, address, pupil, own, every)))
    return [statistics.median(column) for column in zip(*times, strict=True)]


def measure(stations: int, folder: Path, races: int = RACES) -> list[float]:
    spawn = multiprocessing.get_context("spawn")
    storage.fill(folder / "main", max(PUPILS, stations), ROUNDS)
    with (
        School(folder / "main") as school,
        closing(linking.serve(school, LOOPBACK, stations + NEWCOMERS)) as link,
    ):
        pupils = [player.id for player in school.players.all() if player.kind == "pupil"]
        address, key = link.view.addresses[0], school.settings.get(IDENTITY)["keys"][0]
        shared = (
            folder,
            LinkSettings(False, key, address),
            school.events.current().id,
            feed.latest(school),
        )
        pipes = []
        on_disk = link_crowd.ON_DISK
        firsts = [*range(on_disk), *range(on_disk, stations, A_PROCESS)]
        for first, last in pairwise([*firsts, stations]):
            seats = {n: pupils[n] for n in range(first, last)}
            ours, theirs = spawn.Pipe()
            spawn.Process(target=link_crowd.run, args=(theirs, *shared, seats), daemon=True).start()
            theirs.close()
            pipes.append(ours)
            ours.recv()
        until(lambda: sum(bool(pc.players) for pc in link.view.pcs) == stations, "the pupils")
        with spawn.Pool(1) as pool:
            ready = [pool.apply(newcomer, (folder / f"new-{n}", address)) for n in range(NEWCOMERS)]
        hall, lanes, spreads = [], [], []
        for _race in range(races):
            start = time.monotonic() + COUNTDOWN
            race = link.start_race("duel", countdown=COUNTDOWN)
            for pipe in pipes:
                pipe.send((race, start, start + RACE_SECONDS))
            hall += watch_hall(school, race, stations, start + RACE_SECONDS)
            time.sleep(1 + stations / 100)  # the results go round, as the next class sits down
            starts, answered, seen = [], {}, []
            for pipe in pipes:
                pipe.send("report")
                report = pipe.recv()
                starts, answered, seen = starts + report[0], answered | report[1], seen + report[2]
            lanes += [at - answered[player, done] for player, done, at in seen]
            spreads.append(max(starts) - min(starts))
        for pipe in pipes:
            pipe.send(None)
    return [p99(hall), p99(lanes), max(spreads), statistics.median(ready)]


def main(sizes: tuple[int, ...] = (40, 400)) -> None:
    columns = []
    for stations in sizes:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            columns.append(measure(stations, Path(scratch)))
    print("| |", " | ".join(f"{n} stations" for n in sizes), "|\n|---|" + "---:|" * len(sizes))
    for title, *seconds in zip(ROWS, *columns, strict=True):
        print(f"| {title} |", " | ".join(f"{1000 * each:,.0f}" for each in seconds), "|")
    print(f"\n| A wiped station, with {A_YEAR:,} rounds | Median, ms |\n|---|---:|")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        storage.fill(Path(scratch, "main"), PUPILS, A_YEAR, tries=0)  # weekly play has no limit
        times = measure_wiped(Path(scratch, "main"), Path(scratch))
    for title, took in zip(WIPED_ROWS, times, strict=True):
        print(f"| {title} | {1000 * took:,.0f} |")


if __name__ == "__main__":
    main(tuple(map(int, sys.argv[1:])) or (40, 400))
