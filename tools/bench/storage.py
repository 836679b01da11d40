"""Measure storage at ten times the size of a large event."""

import gc
import gzip
import json
import random
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from game.cli.wiring import unseen_arcade
from game.school.model import Division, Entry, Event, Play
from game.school.round_rows import to_row
from game.school.school import School
from game.school.sharing import exchange, feed
from game.school.storage import merging
from game.school.storage.row_format import RoundRow, new_id
from game.selfcheck.driver import expect
from game.shell.play.match import Match

PUPILS, ROUNDS = 3_000, 100_000
CLASS_SIZE = 25
OPTIONS, CATEGORY = {"level": "3"}, "level=3"


def duel(rng: random.Random) -> Play:
    """A Contest duel at level 3. With every round in one category, the ranking is at its worst."""
    pace = rng.randint(1_500, 7_000)
    answers, missed, last_right = [], [], 0
    for at in range(pace, 60_000, pace)[:30]:
        left, right = rng.randint(2, 10), rng.randint(2, 10)
        wrong = rng.random() < 0.07
        answers.append([left, "*", right, left * right + wrong, at])
        if wrong:
            missed.append(f"{left} × {right}")
        else:
            last_right = at
        if len(missed) == 3:
            break
    score = (len(missed) - len(answers), last_right, len(missed))
    detail = {"v": 1, "answers": answers, "missed": missed}
    return Play("duel", "contest", CATEGORY, OPTIONS, "finished", score, 60_000, True, detail)


def fill(folder: Path, pupils: int, rounds: int, tries: int = 100) -> None:
    """Make a data folder with one event, played by that many pupils."""
    rng = random.Random(1)
    with School(folder) as school:
        school.players.add(
            [Entry(f"Pupil {n}", "García", f"Class {n // CLASS_SIZE}") for n in range(pupils)]
        )
        division = Division("all", "10-11", tuple(school.players.classes()), {"duel": OPTIONS})
        event = school.events.start(Event(name="Benchmark", tries=tries, divisions=(division,)))
        ids = [player.id for player in school.players.all() if player.kind == "pupil"]
        rows = (
            to_row(new_id(), event.id, school.store.pc_id, n + 1, rng.choice(ids), duel(rng))
            for n in range(rounds)
        )
        # One transaction: saving them one by one would wait for the disk 100,000 times.
        school.store.write(lambda db: merging.absorb(db, rows))


def median_ms(work: Callable[[], object], runs: int = 9) -> float:
    times = []
    for _run in range(runs):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def _queries(school: School) -> dict[str, float]:
    rounds, rankings, event = school.rounds, school.rankings, school.events.current()
    first = median_ms(lambda: rankings.table("duel", CATEGORY), runs=1)
    player, play = rankings.table("duel", CATEGORY)[0].player.id, duel(random.Random(2))
    queries: dict[str, Callable[[], object]] = {
        "Ranking": lambda: rankings.table("duel", CATEGORY, event_id=event.id),
        "Prizes": lambda: rankings.prizes(event),
        "Class standings": lambda: rankings.classes(event),
        "PCs covered": lambda: rankings.pcs(event.id),
        "50 recent rounds": lambda: rounds.recent("duel", mode="contest", category=CATEGORY),
        "Recent rounds, where there are none": lambda: rounds.recent("duel", category="level=1"),
        "A player's recent rounds": lambda: rounds.recent("duel", player=player),
        "Who has played": lambda: rounds.who_played(event.id),
        "Tries left": lambda: rounds.tries_left(player, "duel"),
        "Save a round": lambda: rounds.save(player, play),
    }
    return {"Ranking, before any upkeep": first} | {
        k: median_ms(work) for k, work in queries.items()
    }


def _find_rivals(school: School) -> float:
    """From Enter on the setup screen to a race with its lanes filled, for someone who has raced."""
    arcade = unseen_arcade(school)
    player = school.rankings.table("duel", CATEGORY)[0].player
    turn = arcade.begin_turn(player)

    def start() -> None:
        match = Match(arcade, turn, arcade.games["duel"], "contest")
        match.begin()
        arcade.app.frame([], 0, draw=False)
        expect(len(match.round.rivals) == 3, "three rivals")

    return median_ms(start)


def _bare_merge(file: Path) -> None:
    """The least that a merge could do: parse each line, and insert each round by its id."""
    _header, *lines = gzip.decompress(file.read_bytes()[42:]).splitlines()
    rounds = (row[1:] for row in map(json.loads, lines) if row[0] == "rounds")
    columns = RoundRow._fields[1:-1]
    with tempfile.TemporaryDirectory() as scratch, closing(sqlite3.connect(f"{scratch}/db")) as db:
        db.execute(f"CREATE TABLE rounds (id UNIQUE, {', '.join(columns)})")
        db.executemany(f"INSERT INTO rounds VALUES (?{', ?' * len(columns)})", rounds)
        db.commit()


def _exchange(folder: Path, rounds: int) -> dict[str, float]:
    file = folder.with_suffix(exchange.SUFFIX)
    with School(folder) as source, School(folder.with_suffix(".merged")) as target:
        return {
            f"Export {rounds:,} rounds": median_ms(lambda: exchange.export(source, file), runs=1),
            f"Merge {rounds:,} rounds": median_ms(lambda: exchange.merge(target, file), runs=1),
            f"Bare json and sqlite3 on {rounds:,} rounds": median_ms(
                lambda: _bare_merge(file), runs=3
            ),
        }


def _feed(folder: Path, rounds: int) -> dict[str, float]:
    with School(folder) as main, School(folder.with_suffix(".station")) as station:
        station.ownership.adopt(main.ownership.ids)
        pages = [feed.read(main)]
        while pages[-1].more:
            pages.append(feed.read(main, pages[-1].cursor))

        def take_all() -> None:
            for page in pages:
                rows = feed.check(page.rows, from_station=False)
                feed.take(station, rows, of_school=page.school, from_station=False)

        def tell_stations() -> None:
            for _station in range(400):
                feed.read(main, pages[-1].cursor)

        main.rounds.save("progra02", duel(random.Random(3)))
        return {
            f"An empty station takes {rounds:,} rounds": median_ms(take_all, runs=1),
            "400 stations ask for one new round": median_ms(tell_stations, runs=1),
        }


def _set_aside(school: School) -> dict[str, float]:
    """With one try each, all but the first round of every pupil is set aside."""
    school.events.save(replace(school.events.current(), tries=1))
    rankings, event = school.rankings, school.events.current().id
    queries: dict[str, Callable[[], object]] = {
        "Count the double tries": lambda: rankings.count_doubles(event),
        "A page of double tries": lambda: rankings.doubles(event, 0, 8),
    }
    return {name: median_ms(work) for name, work in queries.items()}


def measure(pupils: int = PUPILS, rounds: int = ROUNDS) -> dict[str, float]:
    """Milliseconds, by what was measured."""
    with tempfile.TemporaryDirectory() as scratch:
        empty, part, full = (Path(scratch, name) for name in ("empty", "part", "full"))
        some = rounds * 3 // 10
        School(empty).close()
        fill(part, pupils // 10, some)
        fill(full, pupils, rounds)
        figures = {
            "Open, with no rounds": median_ms(lambda: School(empty).close()),
            f"Open, with {rounds:,} rounds": median_ms(lambda: School(full).close()),
        }
        figures |= _exchange(part, some) | _exchange(full, rounds)
        figures |= _feed(part, some)
        with School(full) as school:
            figures |= _queries(school) | {"Three rivals": _find_rivals(school)}
            figures["Upkeep, with a backup"] = median_ms(school.upkeep, 1)
            return figures | _set_aside(school)


def main() -> None:
    gc.freeze()  # as the window does after its imports
    print(f"| With {PUPILS:,} pupils and {ROUNDS:,} rounds | ms |\n|---|---:|")
    for name, ms in measure().items():
        print(f"| {name} | {ms:,.1f} |")
