"""300 pupils on 30 stations, each a process in a network namespace, on a very bad day."""

import json
import os
import random
import select
import shutil
import subprocess
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

from game.school.school import School
from tools.qa import netlab, netroom

ROOT = Path(__file__).resolve().parents[2]
STATIONS, PUPILS = 30, 300
MOST_SECONDS = 600


class RoomPc:
    def __init__(self, lab, number, tmp_path):
        self.lab, self.number = lab, number
        self.machine = lab.add(f"AULA-{number:02}", f"10.77.0.{100 + number}")
        self.folder, self.errors = tmp_path / f"pc{number}", tmp_path / f"errors{number}"
        # No two clocks agree: not the date, the time zone, or the count since the PC started.
        self.uptime_error = 1_000 * number
        self.switch_on()

    def switch_on(self):
        wrong = ["unshare", "--time", "--monotonic", self.uptime_error]
        days_out = (self.number - 15) * 400 * 86_400
        env = os.environ | {"TZ": f"ODD{self.number % 24 - 12:+}", "PYTHONPATH": str(ROOT)}
        with self.errors.open("ab") as errors:
            self.process = self.lab.launch(
                *(self.machine, *wrong, sys.executable, "-m", "tools.qa.net_player"),
                *(self.folder, days_out),
                **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors},
                env=env,
                bufsize=0,
            )

    def kill(self):
        with self.process:
            self.process.kill()

    def tell(self, *command):
        self.process.stdin.write(json.dumps(command).encode() + b"\n")

    def answer(self):
        line = b""
        while not line.endswith(b"\n"):
            assert select.select([self.process.stdout], [], [], 120)[0], self.errors.read_text()
            data = self.process.stdout.read(2**20)
            assert data, self.errors.read_text()
            line += data
        return json.loads(line)

    def ask(self, *command):
        self.tell(*command)
        return self.answer()

    def __getitem__(self, field):
        return self.ask("look")[field]


def at_once(pcs, commands):
    for pc, command in zip(pcs, commands, strict=False):
        pc.tell(*command)
    return [pc.answer() for pc in pcs]


def readable(frames):
    """The capture, and whatever in it can be inflated."""
    texts = list(frames)
    for frame in frames:
        at = -1
        while (at := frame.find(b"\x78\x01", at + 1)) >= 0:
            with suppress(zlib.error):
                texts.append(zlib.decompressobj().decompress(frame[at:], 100_000))
    return b"".join(texts)


@pytest.fixture
def lab():
    if lacking := netlab.missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"It needs {lacking}.")
    with netlab.Lab() as lab:
        yield lab


def test_every_round_arrives_once_and_no_name_travels_in_the_clear(lab, tmp_path):
    end = time.monotonic() + MOST_SECONDS

    def until(evidence, what):
        while not (found := evidence()):
            assert time.monotonic() < end, what
            time.sleep(0.1)
        return found

    def all_linked():
        until(lambda: sum(pc[4] for pc in main["pcs"]) == STATIONS, "every station to be online")
        for pc in stations:
            until(lambda pc=pc: pc["way"] == "NETWORK" and pc["ready"], f"PC {pc.number}")

    def play(pupils):
        at_once(stations, [("sign_in", pupil) for pupil in pupils])
        ids = at_once(stations, [("play", pupil, *scores[pupil]) for pupil in pupils])
        finished.update(zip(ids, pupils, strict=True))

    with School(tmp_path / "pc0") as school:
        pupils = netroom.set_up(school, PUPILS)
    rng, finished = random.Random(1), {}
    scores = {pupil: (rng.randint(4, 30), rng.randint(30_000, 60_000)) for pupil in pupils}
    waves = [pupils[n : n + STATIONS] for n in range(0, PUPILS, STATIONS)]
    main, *stations = [RoomPc(lab, number, tmp_path) for number in range(STATIONS + 1)]
    lab.loss = 0.02

    # Half search, half type the address, and the teacher lets all in with one press.
    main.ask("become_main")
    assert main["addresses"] == [main.machine.address]
    at_once(stations, [("join", main.machine.address * (pc.number % 2)) for pc in stations])
    until(lambda: len(main["waiting"]) == STATIONS, "every station to ask")
    assert [name for _id, name, _teacher in main["waiting"]] == [pc.machine.name for pc in stations]
    main.ask("do", "let_in", *(key for key, *_rest in main["waiting"]))
    all_linked()

    # A race, in which one cable is pulled halfway.
    racers, unlucky = waves[0], stations[4]
    at_once(stations, [("sign_in", pupil) for pupil in racers])
    until(lambda: all(pc[6] for pc in main["pcs"]), "everyone to be signed in")
    until(lambda: stations[1].ask("sign_in", racers[0])["elsewhere"] == "AULA-01", "a refusal")
    stations[1].ask("sign_in", racers[1])
    until(lambda: {p for pc in main["pcs"] for p in pc[6]} == set(racers), "everyone's own seat")
    at_once(stations, [("race", pupil, *scores[pupil]) for pupil in racers])
    main.ask("do", "start_race", "duel")
    until(lambda: all(lane[1] for lane in main["lanes"] or [[0, 0]]), "every lane to move")
    starts = [pc["race"][5] - pc.uptime_error for pc in (main, *stations)]
    assert max(starts) - min(starts) < 5  # the clocks are up to 30,000 s apart
    unlucky.machine.plugged = False
    at_once(stations, [("go_on",)] * STATIONS)
    for pc, pupil in zip(stations, racers, strict=True):
        finished[until(lambda pc=pc: pc["raced"], "a racer to finish")[0]] = pupil
    until(lambda: all(lane[5] or lane[6] for lane in main["lanes"]), "the race to be over")
    until(lambda: main["rounds"] == STATIONS - 1, "the race's results")
    assert racers[4] in [lane[0] for lane in main["lanes"] if lane[6]]
    play(waves[1])
    unlucky.machine.plugged = True

    # The main PC is killed as results come in, and returns at another address.
    play(waves[2])
    main.kill()
    play(waves[3])
    main.machine.set_address("10.77.0.9")
    for pc in stations[::3]:
        pc.machine.set_address(f"10.77.0.{200 + pc.number}")
    stations[7].kill()  # with a round that it has not sent
    stations[7].switch_on()
    main.switch_on()
    all_linked()
    assert main["waiting"] == []
    play(waves[4])

    # A station is wiped, asks again, and knows that a pupil's try is spent.
    until(lambda: main["rounds"] == len(finished), "the results so far")
    wiped = stations[11]
    wiped.kill()
    shutil.rmtree(wiped.folder)
    wiped.switch_on()
    wiped.ask("join")
    ((key, name, _corrects),) = until(lambda: main["waiting"], "the wiped station to ask")
    assert (name, wiped["rounds"]) == (wiped.machine.name, 0)
    main.ask("do", "let_in", key)
    all_linked()
    assert wiped.ask("sign_in", waves[2][0]) == {"elsewhere": "", "tries": 0}
    for wave in waves[5:]:
        play(wave)

    for pc in (main, *stations):
        until(lambda pc=pc: pc["rounds"] == PUPILS, f"PC {pc.number} to have every round")
    assert len(main["pcs"]) == STATIONS
    counted = sorted((-right, ms, pupil) for pupil, (right, ms) in scores.items())
    for pc in (main, wiped, unlucky):
        with School(pc.folder, read_only=True) as school:
            stored = [(each.id, each.player) for each in school.rounds.all()]
            (prize,) = school.rankings.prizes(school.events.current())
        assert sorted(stored) == sorted(finished.items())
        assert [(*each.score[:2], each.player.id) for each in prize.standings] == counted
    assert [pc.errors.read_text() for pc in (main, *stations)] == [""] * (STATIONS + 1)

    seen = readable(list(lab.capture))
    assert lab.lost > 100 and b"CURVE" in seen and b'"Here"' in seen  # it does see what is there
    names = ["Alumna", "Quiñónez", "Olimpiada", "AULA-", *pupils]
    assert [name for name in names if name.encode() in seen] == []
