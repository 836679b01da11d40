"""Tablets on loopback: python -m tools.bench.tablets [SEATS ...]

This process is the teacher's PC, with the hall screen in a real window at 1080p. Its seats'
process is the real one, and tablets_crowd.py has the pupils. Each race is a live Contest duel.
"""

import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path

import pygame

from game.cli.wiring import assemble
from game.desk.hall.start_line import StartLine
from game.engine.app import FRAME_SECONDS, App
from game.engine.window import Window
from game.engine.worker import Worker
from game.shell.room.linked import use_link
from tools.bench import tablets_crowd as pupils
from tools.bench.frames import bare_frames
from tools.bench.scenes import Timed
from tools.qa.tablets import browsers
from tools.qa.tablets.classroom import TabletClassroom
from tools.qa.tablets.client import CHROMEBOOK
from tools.qa.tablets.pupil import Twin
from tools.qa.xserver import XServer, wait_for

CLASS, AT_ONCE, ROUND_TRIPS = 40, 30, (0.1, 0.25)
MEASURED_SECONDS = 40


@contextmanager
def classroom(seats: int) -> Iterator[tuple[TabletClassroom, Callable[..., Connection]]]:
    """Also gives a function that starts some pupils in a process, and waits until they sit."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        room = stack.enter_context(TabletClassroom(folder, seats))

        def seat(kind: Callable[..., None], players: Sequence[str], *more: object) -> Connection:
            ours, theirs = multiprocessing.Pipe()
            details = (theirs, room.url, room.school.folder, players, *more)
            process = multiprocessing.get_context("spawn").Process(target=kind, args=details)
            process.start()
            theirs.close()
            stack.callback(process.join)
            stack.callback(ours.send, False)
            assert ours.recv() == "ready"
            wait_for(lambda: set(players) <= set(room.signed_in()), "the pupils to sign in")
            return ours

        yield room, seat


def show_hall(hall: Timed, seconds: float) -> None:
    last = time.monotonic()
    end = last + seconds
    while (now := time.monotonic()) < end:
        hall.send(ms=1000 * (now - last))
        last = now
        time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))


def load(seats: int, window: Window) -> dict[str, str]:
    with classroom(seats) as (room, seat):
        crowd, process = seat(pupils.crowd, room.pupils), room.process
        hall = Timed(assemble(App(window, Worker()), room.school, 1, forgiving=False))
        use_link(hall.arcade, room.link)
        hall.app.push(StartLine(hall.arcade, room.link))
        show_hall(hall, 1)
        hall.click("start")
        show_hall(hall, 7)

        def reading() -> tuple[float, float, list[tuple[int, int]]]:
            crowd.send(True)
            return time.monotonic(), sum(process.cpu_times()[:2]), crowd.recv()

        (began, cpu_before, before), hall.frames_ms, most_mb = reading(), [], 0.0
        for _second in range(MEASURED_SECONDS):
            show_hall(hall, 1)
            most_mb = max(most_mb, process.memory_info().rss / 2**20)
        ended, cpu_after, after = reading()
        assert all(lane.done > 10 and not lane.finished for lane in room.lanes().values())
        hall.app.worker.finish()
    seconds, pairs = ended - began, list(zip(before, after, strict=True))
    share = (cpu_after - cpu_before) / seconds
    rate = sum(now[0] - then[0] for then, now in pairs) / seats / seconds
    most_bytes = max(now[1] - then[1] for then, now in pairs)
    return {
        "CPU, % of a core": f"{100 * share:.0f}",
        "Memory, MB": f"{most_mb:.0f}",
        "Frames drawn a second, mean": f"{rate:.1f}",
        "Sent to the busiest seat, kB/s": f"{most_bytes / seconds / 1000:.1f}",
        "Seats that a core would hold at 20 frames": f"{seats / share * rate / 20:.0f}",
        "The hall's frame, 99th percentile, ms": f"{percentile(hall.frames_ms, 99):.1f}",
    }


def delays() -> dict[str, str]:
    with classroom(CLASS) as (room, _seat):
        first_screens = pupils.first_screens(room.url, AT_ONCE)
    with classroom(CLASS) as (room, seat):
        far, (browsing, *others) = room.pupils[:2], room.pupils[2:]
        seat(pupils.crowd, others)
        seat(pupils.distant, far, ROUND_TRIPS)
        browser = seat(pupils.chromium, [browsing])
        room.start_race(countdown=3)
        browser.send(True)
        waits = browser.recv()
        assert len(waits) == 100, len(waits)
        wait_for(lambda: set(far) <= {each.player for each in room.school.rounds.all()}, "rounds")
        scores = {each.player: each.play.score for each in room.school.rounds.all()}
        with pupils.own_copy(room.school.folder) as school:
            twin = Twin(school, CHROMEBOOK)
            twin.arcade.begin_turn(school.players.need(browsing))
            twin.enter_race()
            played = twin.arcade.round
            twin.answer_all(pupils.THINKING)
    pace = f"An answer every {pupils.THINKING} s"
    places = {"at the PC": played.result().score}
    places |= {
        f"{1000 * trip:.0f} ms away": scores[who]
        for who, trip in zip(far, ROUND_TRIPS, strict=True)
    }
    return {
        f"From the link to the first screen, slowest of {AT_ONCE}, s": f"{first_screens:.2f}",
        "From a key to Chromium's canvas, median, ms": f"{statistics.median(waits):.0f}",
        "The same, 95th percentile, ms": f"{percentile(waits, 95):.0f}",
        **{
            f"{pace}, {place}": f"{-s[0]} right in {s[1] / 1000:.2f} s"
            for place, s in places.items()
        },
    }


def percentile(values: Sequence[float], nth: int) -> float:
    return statistics.quantiles(values, n=100)[nth - 1]


def main(counts: Sequence[int] = (CLASS, 100)) -> None:
    if lacking := browsers.missing("chromium"):
        sys.exit(f"Install {lacking} first.")
    with XServer((1920, 1080)) as x:
        os.environ["DISPLAY"] = x.display
        window = Window((1280, 720), fullscreen=True, display=0)
        time.sleep(0.5)  # for the window manager to make it fill the display
        bare = percentile(bare_frames(window), 99)
        loads = [load(seats, window) for seats in counts]
        pygame.quit()
    print("| Seats |", " | ".join(map(str, counts)), "|\n|---|" + "---:|" * len(counts))
    for row in loads[0]:
        print(f"| {row} |", " | ".join(each[row] for each in loads), "|")
    print(f"\nA bare window's frame took {bare:.1f} ms.\n\n| | |\n|---|---:|", flush=True)
    for row, value in delays().items():
        print(f"| {row} | {value} |")


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or (CLASS, 100))
