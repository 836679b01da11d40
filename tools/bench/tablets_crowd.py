"""The pupils of tools/bench/tablets.py. Each kind runs in a process of its own."""

import queue
import random
import socket
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from multiprocessing.connection import Connection
from pathlib import Path
from urllib.parse import urlsplit

import pygame

from game.resources import ASSETS
from game.school.school import School
from tools.qa.tablets.browsers import WebBrowser
from tools.qa.tablets.classroom import copy_of
from tools.qa.tablets.client import CHROMEBOOK, IPAD, TabletClient
from tools.qa.tablets.pupil import TabletPupil, Twin
from tools.qa.xserver import wait_for

THINKING, TYPING = 1.9, 0.5  # seconds for an answer, and how much of that goes on its digits
# Notes how long each key takes to change the pixels of the answer's box.
TIME_PRESSES = """
    const box = arguments[0], pen = document.getElementById("screen").getContext("2d");
    const [x, y] = [pen.getTransform().e + box[0], pen.getTransform().f + box[1]];
    const pixels = () => pen.getImageData(x, y + box[3] / 2, box[2], 1).data.join();
    let pressedAt = 0, before;
    window.waits = [];
    addEventListener("keydown", (key) => { pressedAt = key.timeStamp; before = pixels(); }, true);
    pen.restore = function () {
        CanvasRenderingContext2D.prototype.restore.call(this);
        if (pressedAt && pixels() !== before) {
            waits.push(performance.now() - pressedAt);
            pressedAt = 0;
        }
    };
"""


@contextmanager
def own_copy(folder: Path) -> Iterator[School]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        School(folder, read_only=True) as school,
        copy_of(school, Path(scratch)) as copy,
    ):
        yield copy


def first_screens(url: str, count: int) -> float:
    """How long the last of so many takes to fetch the page's files and be sent its first frame."""
    scripts = [f"/{file.name}" for file in (ASSETS / "tablets").glob("*") if file.suffix != ".html"]

    def scan(number: int) -> TabletClient:
        for path in ("/", "/icon.png", *scripts):
            with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
                connection.request("GET", path)
                assert connection.getresponse().read()
        client = TabletClient(url, (IPAD, CHROMEBOOK)[number % 2])
        wait_for(lambda: client.screen.strokes, "the first screen")
        return client

    began = time.monotonic()
    with ThreadPoolExecutor(count) as threads:
        clients = list(threads.map(scan, range(count)))
        took = time.monotonic() - began
        list(threads.map(TabletClient.close, clients))
    return took


def crowd(pipe: Connection, url: str, folder: Path, pupils: Sequence[str]) -> None:
    """Half tap on iPads and half type on Chromebooks, an answer every two seconds on average."""
    clients, scripts = [], {}
    with own_copy(folder) as school:
        for number, player in enumerate(pupils):
            clients.append(client := TabletClient(url, (IPAD, CHROMEBOOK)[number % 2]))
            pupil = TabletPupil(client, school)
            pupil.sign_in(player)
            if client.window not in scripts:
                scripts[client.window] = _keys_and_answers(pupil.twin)
    pipe.send("ready")
    for number, client in enumerate(clients):
        details = (client, random.Random(number), *scripts[client.window])
        threading.Thread(target=_race, args=details, daemon=True).start()
    while pipe.recv():
        pipe.send([(client.frames, client.bytes) for client in clients])


def _keys_and_answers(twin: Twin) -> tuple[dict[str, pygame.Vector2], list[str]]:
    twin.enter_race()
    keys = {
        widget.name.removeprefix("key:"): pygame.Vector2(widget.box.centre) * twin.screen.view.scale
        for widget in twin.screen.visible_widgets()
    }
    return keys, twin.answer_all()


def _race(client: TabletClient, rng: random.Random, keys: dict, answers: list[str]) -> None:
    wait_for(lambda: "go" in client.sounds, "the start", 600)
    for answer in answers:
        time.sleep(rng.uniform(1, 3) - 0.2 * len(answer))
        for char in answer:
            time.sleep(0.2)
            if client.window.touch:
                client.tap(*keys[{"\n": "enter", "-": "minus"}.get(char, char)])
            else:
                client.type(char)


def answer_box(twin: Twin) -> pygame.Rect:
    """Where the screen changes when a digit is typed."""
    twin.press("backspace")  # the first key also changes the hint under the box
    twin.wait(1)
    before = twin.picture().copy()
    twin.type("8")
    alike = pygame.mask.from_threshold(twin.picture(), "black", (8, 8, 8, 255), before)
    twin.press("backspace")
    alike.invert()
    first, *rest = alike.get_bounding_rects()
    return first.unionall(rest)


def chromium(pipe: Connection, url: str, folder: Path, pupils: Sequence[str]) -> None:
    """Types a digit and rubs it out, again and again, and sends how long each press took."""
    with own_copy(folder) as school, WebBrowser(CHROMEBOOK).start_chromium() as browser:
        browser.visit(url)
        pupil, rng = TabletPupil(browser, school), random.Random(1)
        pupil.sign_in(pupils[0])
        pupil.twin.enter_race()
        box = answer_box(pupil.twin)
        pipe.send("ready")
        pipe.recv()
        browser.type("\b")  # the first key opens the sound
        time.sleep(2)
        browser.run(TIME_PRESSES, list(box))
        for _press in range(50):
            for key in f"{rng.randrange(10)}\b":
                browser.type(key)
                time.sleep(rng.uniform(0.25, 0.45))
        pipe.send(browser.run("return waits"))
        pipe.recv()


def distant(
    pipe: Connection, url: str, folder: Path, pupils: Sequence[str], trips: Sequence[float]
) -> None:
    """Each answers THINKING seconds after seeing a question, behind its round trip."""
    with own_copy(folder) as school:
        for player, round_trip in zip(pupils, trips, strict=True):
            client = TabletClient(url, dial=lambda to, trip=round_trip: _delayed(to, trip / 2))
            pupil = TabletPupil(client, school)
            pupil.sign_in(player)
            pupil.twin.enter_race()
            line, answers = answer_box(pupil.twin).centery, pupil.twin.answer_all()
            threading.Thread(target=_keep_pace, args=(client, line, answers), daemon=True).start()
    pipe.send("ready")
    while pipe.recv():
        pass


def _keep_pace(client: TabletClient, line: int, answers: list[str]) -> None:
    """`line` is the height at which the question and its answer stand."""
    seen: queue.SimpleQueue[float] = queue.SimpleQueue()
    shown = []  # on the line, as Enter was pressed

    def on_the_line() -> list[object]:
        pictures = (each for each in client.screen.strokes if each[0] == "picture")
        return [each for each in pictures if each[2] <= line < each[2] + each[4]]

    def watch(message: dict) -> None:
        if "go" in message.get("sounds", ()) or (shown and on_the_line() != shown[0]):
            shown.clear()
            seen.put(time.monotonic())

    client.heard = watch
    for answer in answers:
        due = seen.get() + THINKING
        time.sleep(max(0, due - TYPING - time.monotonic()))
        client.type(answer.strip())
        time.sleep(max(0, due - time.monotonic()))
        shown.append(on_the_line())
        client.type("\n")


def _delayed(address: tuple[str, int], seconds: float) -> socket.socket:
    """A connection in which every byte takes this long, each way."""

    def read(source: socket.socket, on_the_way: queue.SimpleQueue) -> None:
        with suppress(OSError):
            while data := source.recv(65_536):
                on_the_way.put((time.monotonic() + seconds, data))

    def write(target: socket.socket, on_the_way: queue.SimpleQueue) -> None:
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(data)

    with socket.create_server(("127.0.0.1", 0)) as door:
        near = socket.create_connection(door.getsockname())
        middle, far = door.accept()[0], socket.create_connection(address)
    for source, target in ((middle, far), (far, middle)):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        on_the_way: queue.SimpleQueue = queue.SimpleQueue()
        threading.Thread(target=read, args=(source, on_the_way), daemon=True).start()
        threading.Thread(target=write, args=(target, on_the_way), daemon=True).start()
    return near
