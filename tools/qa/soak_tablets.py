"""Lessons on tablets, through the real seats' process: a race, and then monkeys at every seat."""

import random
import socket
import time

from game.selfcheck.driver import expect
from tools.qa.monkey import COMMON_TEXT, ODD_TEXT
from tools.qa.soak_fence import Fence
from tools.qa.tablets.classroom import TabletClassroom
from tools.qa.tablets.client import CHROMEBOOK, IPAD, TabletClient
from tools.qa.xserver import wait_for

SEATS = 4
LESSON = 2000  # inputs
PAUSE_S = 0.05  # after an input at each seat: any faster, and they would be cut off for flooding
KEYS = "\t\t\t\n\n\n\b\x1b"


def soak_the_tablets(fence: Fence, inputs: int, rng: random.Random) -> tuple[int, list[float]]:
    """Returns the rounds that reached the PC, and the seats' memory in MB after each lesson."""
    lessons, memory = -(-inputs // LESSON), []
    with TabletClassroom(fence.scratch / "tablets", SEATS * lessons) as room:
        fence.ports.add(room.tablets.view.port)
        process = room.process
        for lesson in range(lessons):
            devices = _race(room, range(SEATS * lesson, SEATS * (lesson + 1)), rng)
            for _round in range(min(LESSON, inputs) // SEATS):
                for device in devices:
                    _act(device, rng)
                time.sleep(PAUSE_S)
            expect(not any(device.closed for device in devices), "every tablet to stay")
            for seat in room.link.view.tablets:
                room.tablets.put_out(seat.number)
            wait_for(lambda: not room.link.view.tablets, "the seats to go")
            memory.append(process.memory_info().rss / 2**20)
            room.refresh_twins()
        expect(process.is_running() and room.process == process, "one process all day")
        log = room.school.folder / "recreo.log"
        expect(not log.exists(), f"no error at a seat, but: {log.exists() and log.read_text()}")
        return room.school.rounds.count(), memory


def _race(room: TabletClassroom, numbers: range, rng: random.Random) -> list[TabletClient]:
    pupils = [
        room.seat(number, room.connect("", rng.choice((IPAD, CHROMEBOOK)), dial=_dial))
        for number in numbers
    ]
    answers, before = "".join(pupils[0].twin.race()), room.school.rounds.count()
    room.start_race()
    for key in answers:
        for pupil in pupils:
            pupil.device.type(key)
        time.sleep(PAUSE_S)
    wait_for(lambda: room.school.rounds.count() == before + SEATS, "the race's rounds")
    room.link.end_race()
    return [pupil.device for pupil in pupils]


def _dial(address: tuple[str, int]) -> socket.socket:
    """`create_connection` would look the address up, which the fence forbids."""
    connection = socket.socket()
    connection.connect(address)
    return connection


def _act(device: TabletClient, rng: random.Random) -> None:
    chance, (width, height) = rng.random(), device.screen.size
    if chance < 0.4:
        device.tap(rng.uniform(0, width), rng.uniform(0, height))
    elif chance < 0.7:
        device.type(rng.choice(KEYS))
    elif chance < 0.97:
        device.type(rng.choice(COMMON_TEXT))
    elif chance < 0.995:
        device.send("text", rng.choice([text for text in ODD_TEXT if text.isprintable() and text]))
    else:
        device.send("window", rng.randint(320, 2000), rng.randint(320, 1400), 100, True)
