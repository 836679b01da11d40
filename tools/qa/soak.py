"""A school day in a locked, linked room, through the real loop: players take turns with a monkey.

python tools/run.py soak [--players 500] [--inputs 1000000] [--hours 8] [--seed 1]
"""

import argparse
import gc
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import psutil

from game.school.model import StoredRound
from game.school.school import School
from game.selfcheck.driver import expect
from tools.qa.soak_day import Day
from tools.qa.soak_desk import soak_the_desk
from tools.qa.soak_fence import fenced
from tools.qa.soak_room import SoakRoom
from tools.qa.soak_tablets import soak_the_tablets

STATIONS = 2
MOST_GROWTH_MB = 5
SHOW_EVERY, FEWEST_SHOWS = 20, 3  # a race and a final every so many turns; one for each game
FREEZE_AFTER = 3  # turns
GROWTH = "Growth after the first eighth, MB"


def memory_at_rest_mb(room: SoakRoom) -> float:
    """Of all the PCs together, on the welcome screen, two seconds after the last input."""
    for pc in room.pcs:
        pc.draws = True  # a screen that is waiting to be drawn never comes to rest
        pc.press("tab")
        pc.wait(2)
        pc.draws = False
    return psutil.Process().memory_info().rss / 2**20


def _live(day: Day, players: int, inputs: int, hours: float) -> list[float]:
    """Returns the memory at each eighth of the day."""
    memory: list[float] = []
    each, shows, shown = -(-inputs // players), max(FEWEST_SHOWS, players // SHOW_EVERY), 0
    for number in range(players):
        day.turn(number, each)
        while shown < shows * (number + 1) // players:
            day.show(each // 2)
            shown += 1
        if number == FREEZE_AFTER:
            # The arcade collects before each round. Going through its modules and three PCs'
            # long-lived parts each time would take a fifth of the run. This can only add memory.
            gc.collect()
            gc.freeze()
            day.room.callback(gc.unfreeze)
        day.idle_until(hours * 3_600_000 * (number + 1) / players)
        if 8 * (number + 1) // players > len(memory):
            memory.append(memory_at_rest_mb(day.room))
            print(f"After {number + 1} players: {memory[-1]:.1f} MB", file=sys.stderr, flush=True)
    return memory


def wait_for_results(room: SoakRoom) -> None:
    school = room.main.school
    sent = {played.id for pc in room.stations for played in pc.school.rounds.all()}
    room.until(
        lambda: sent <= {played.id for played in school.rounds.all()},
        "every round to reach the main PC",
    )


def count_rounds(room: SoakRoom) -> list[StoredRound]:
    """What was seen to end on each screen, against what its disk and the main PC's now hold."""
    disks, own = [], []
    for pc, folder in zip(room.pcs, room.folders, strict=True):
        with School(folder, read_only=True) as disk:
            disks.append(list(disk.rounds.all()))
        here = [played for played in disks[-1] if played.pc == pc.school.store.pc_id]
        saved = sum(played.play.outcome != "left" for played in here)
        expect(saved == pc.finished, f"{pc.finished} rounds saved on {folder.name}, not {saved}")
        own += here
    arrived, played = (sorted(rounds, key=lambda each: each.id) for rounds in (disks[0], own))
    same = [(r.id, r.player, r.play) for r in arrived] == [(r.id, r.player, r.play) for r in played]
    expect(same, f"the same {len(played)} rounds on the main PC, which has {len(arrived)}")
    return arrived


def _covered(day: Day, rounds: list[StoredRound]) -> dict[str, int]:
    main, seen = day.room.main.school.store.pc_id, day.room.seen
    races = {(r.play.game, r.play.race) for r in rounds if r.play.race and not r.play.final}
    by_game = Counter(game for game, _race in races)
    return {
        **day.covered,
        "Guides shown": sum(count for name, count in seen.items() if name.endswith("Guide")),
        **{f"Live races of {game}": by_game[game] for game in day.games},
        "Rounds that reached the main PC from a station": sum(r.pc != main for r in rounds),
    }


def soak(scratch: Path, players: int, inputs: int, hours: float, seed: int) -> dict[str, object]:
    """Raises if anything goes wrong, and otherwise returns the day's figures."""
    with fenced(scratch) as fence:
        with SoakRoom(fence, "day", STATIONS, random.Random(seed)) as room:
            day = Day(room, players)
            memory = _live(day, players, inputs, hours)
            wait_for_results(room)
        rounds, finished = count_rounds(room), sum(pc.finished for pc in room.pcs)
        expect(finished >= players, "a round by every player")
        cards, at_the_desk, kinds = soak_the_desk(fence, inputs // 10, random.Random(seed))
        on_tablets, seats_mb = soak_the_tablets(fence, inputs // 50, random.Random(seed))
    covered = _covered(day, rounds) | {f"Visits to the {c} card": n for c, n in cards.items()}
    covered["Rounds on tablets"] = on_tablets
    expect_some_of_each(covered)
    return {
        "Players": players,
        "Linked PCs": len(room.pcs),
        "Random inputs": room.inputs,
        "Simulated hours": round(min(pc.clock_ms for pc in room.pcs) / 3_600_000, 1),
        "Rounds finished, all saved": finished,
        "Kinds of screen seen": len(room.seen),
        "More inputs at the desk": at_the_desk,
        "Kinds of screen seen there": kinds,
        **covered,
        "Memory at each eighth of the day, MB": [round(mb, 1) for mb in memory],
        "Memory of the tablets' seats after each lesson, MB": [round(mb, 1) for mb in seats_mb],
        GROWTH: round(max(memory) - memory[0], 1),
    }


def expect_some_of_each(covered: Mapping[str, int]) -> None:
    missed = [name for name, count in covered.items() if not count]
    expect(not missed, f"the run to cover: {', '.join(missed)}")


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
    return int(figures[GROWTH] > MOST_GROWTH_MB)


if __name__ == "__main__":
    sys.exit(main())
