"""A race across network namespaces, with delay and loss, a dropped tablet and a killed process."""

import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import psutil

from game.school.school import School
from tools.qa import netlab
from tools.qa.tablets import browsers
from tools.qa.tablets.browsers import WebBrowser
from tools.qa.tablets.classroom import copy_of, enrol
from tools.qa.tablets.client import IPAD, TabletClient
from tools.qa.tablets.pupil import TabletPupil
from tools.qa.xserver import wait_for

ROOT = Path(__file__).resolve().parents[2]
# A main PC on the lab's real network. A line of input starts a race of so many. It says when
# a racer has ten right.
PC = """
import sys
from pathlib import Path
from game.link import linking
from game.link.wire.network import SCHOOL_NETWORK
from game.school.school import School
from game.tablets.process import Tablets
from tools.qa.tablets.pupil import SEED
from tools.qa.xserver import wait_for

with School(Path(sys.argv[1])) as school:
    link = linking.for_tablets(school)
    tablets = Tablets(school, link, SCHOOL_NETWORK._replace(port=24712), seed=SEED)
    wait_for(lambda: tablets.view.port, "Tablets")
    print(tablets.url(*tablets.hosts()), flush=True)
    for line in sys.stdin:
        wait_for(lambda: sum(len(s.players) for s in link.view.seats) == int(line), "racers")
        link.start_race("duel", countdown=1)
        wait_for(lambda: link.view.race, "the race")
        wait_for(lambda: any(lane.done == 10 for lane in link.view.race.lanes), "ten answers")
        print("ten", flush=True)
    link.close()
"""


def scores(folder):
    with School(folder, read_only=True) as school:
        return {each.player: each.play.score[0] for each in school.rounds.all()}


def test_a_race_on_a_bad_network_loses_nothing_and_shows_a_listener_nothing(tmp_path, need):
    need(netlab.missing() or browsers.missing("chromium"))
    with ExitStack() as stack:
        with School(folder := tmp_path / "pc") as school:
            ids = enrol(school, 2)
            names = [each.given for each in map(school.players.need, ids) if len(each.given) > 4]
            copy = stack.enter_context(copy_of(school, tmp_path / "twins"))
        lab = stack.enter_context(netlab.Lab())
        desk, ipad, other = (lab.add(f"PC{n}", f"10.77.0.{n}") for n in (1, 2, 3))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        pc = lab.launch(desk, sys.executable, "-c", PC, folder, cwd=ROOT, **pipes)
        url = pc.stdout.readline().strip()
        assert url.startswith("http://10.77.0.1:24712/#")
        browser = stack.enter_context(WebBrowser(IPAD)).start_chromium(pc=ipad)
        lab.delay, lab.loss = 0.05, 0.02
        browser.visit(url)
        assert not browser.run("return isSecureContext")
        client = stack.enter_context(closing(TabletClient(url, dial=other.connect)))
        pupils = [TabletPupil(device, copy) for device in (browser, client)]
        for pupil, player in zip(pupils, ids, strict=True):
            pupil.sign_in(player)
        answers = pupils[1].twin.race()
        pc.stdin.write("2\n")
        wait_for(lambda: "go" in client.sounds, "the start")
        browser.type("".join(answers[:10]))
        assert pc.stdout.readline() == "ten\n"

        ipad.plugged = False
        client.type("".join(answers))
        wait_for(lambda: browser.notice == "lost", "the page to say so")
        ipad.plugged = True
        wait_for(lambda: browser.notice == "", "the seat to come back")
        browser.type("\n" + "".join(answers[10:]))  # Enter carries on, if it was paused
        wait_for(lambda: len(scores(folder / "tablets")) == 2, "both rounds")

        (seats,) = psutil.Process(pc.pid).children()
        seats.kill()
        wait_for(lambda: browser.notice == "lost", "the page to say so")
        TabletPupil(browser, copy_of(copy, tmp_path / "again")).looks_right(0.02)
        pc.stdin.close()
        assert pc.wait(60) == 0 and scores(folder) == dict.fromkeys(ids, -30)

    heard = b"".join(lab.capture)
    assert lab.lost and b"GET /main.js" in heard and len(heard) > 500_000
    assert heard.count(b"\x89PNG") == heard.count(b"image/png\r\n")  # the page's own icon
    for secret in (*names, *ids, url.partition("#")[2], '"strokes":[', '"finger",'):
        assert secret.encode() not in heard.replace(b'send("finger",', b"")
