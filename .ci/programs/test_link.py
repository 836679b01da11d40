"""Recreo.exe under Wine, linked to Linux PCs, in each role."""

import json
import os
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import closing

import pygame
import pytest

from game.cli.wiring import unseen_arcade
from game.link import linking, sync_command
from game.link.view import Lane, Transport
from game.link.wire import keys, messages
from game.link.wire.connection import Connection
from game.link.wire.network import Address, Network
from game.school.school import School
from game.selfcheck.driver import Driver
from game.shell.room.linked import use_link
from tools.build.program import BUILD, ROOT
from tools.build.wine_python import windows_path
from tools.qa import endless, netlab, netroom
from tools.qa.netroom import SchoolPcs, duel, free_port, set_up
from tools.qa.tablets.browsers import WebBrowser
from tools.qa.tablets.classroom import copy_of, enrol
from tools.qa.tablets.client import CHROMEBOOK, IPAD, TabletClient
from tools.qa.tablets.pupil import SEED, TabletPupil

SCREEN = (1366, 768)


def until(evidence, what):
    return netroom.until(evidence, what, 180)


@pytest.fixture
def pcs(tmp_path):
    with SchoolPcs(tmp_path / "linux") as all_of_them:
        yield all_of_them


@pytest.fixture
def network():
    return Network(port=free_port())


@pytest.fixture
def exe(copy, network):
    program = copy()
    program.data.mkdir()
    program.env = program.env | {"RECREO_LOOPBACK": str(network.port)}
    return program


def look(x, name):
    (BUILD / "shots").mkdir(parents=True, exist_ok=True)
    return pygame.image.load(x.screenshot(BUILD / "shots" / f"link-{name}.png"))


def shows(x, name, picture):
    """Wait until the screen is, at a glance, the one that the same code drew here."""

    def glance(surface):
        full_colour = pygame.Surface(surface.size, depth=32)
        full_colour.blit(surface)
        return pygame.image.tobytes(pygame.transform.smoothscale(full_colour, (48, 27)), "RGB")

    def is_there():
        pairs = zip(glance(look(x, name)), wanted, strict=True)
        return sum(abs(a - b) > 24 for a, b in pairs) < len(wanted) / 30

    wanted = glance(picture)
    until(is_there, name)
    time.sleep(1)  # a screen that has just opened takes a click for half of a double one


def rehearse(school, link, steps):
    """Go through the steps with no window, to learn each screen's look and where to click."""
    driver, route = Driver(unseen_arcade(school, SCREEN)), []
    use_link(driver.arcade, link)
    for step in steps:
        driver.wait(1)
        picture = driver.app.display.surface.copy()
        if step.endswith("\n"):
            route.append((step.split()[0], picture, step))
            driver.type(step)
        else:
            scale = driver.screen.view.scale
            route.append((step, picture, [scale * at for at in driver.widget(step).box.centre]))
            driver.click(step)
    return route


def follow(x, route):
    for name, picture, action in route:
        shows(x, name, picture)
        x.type(action) if isinstance(action, str) else x.click(*action)


def rounds_in(folder):
    with School(folder, read_only=True) as school:
        return list(school.rounds.all())


def test_the_exe_races_as_a_station(exe, x, pcs, network):
    school = pcs.school("main")
    ana, bea = set_up(school, 2)
    main = pcs.link(linking.become_main, school, network)
    understudy, link = pcs.station("understudy", main)
    route = rehearse(understudy, link, ["play", "class:5º A", f"pupil:{ana}", "yes"])
    pcs.switch_off("understudy")

    process = exe.double_click(x, "--join", main.view.addresses[0])
    main.let_in(until(lambda: main.view.waiting, "the .exe to ask")[0].id)
    follow(x, route)
    until(lambda: any(pc.online and pc.players == (ana,) for pc in main.view.pcs), "a pupil")
    assert main.claim(ana).result(10)
    main.report([bea])
    race = main.start_race("duel")
    until(lambda: main.view.race and main.view.race.near[bea][0].goal == 30, "the race to start")
    main.report_lane(race, Lane(bea, 12, 30, 13))
    time.sleep(1)
    look(x, "station-racing")

    def strike_out():
        x.type("9999\n")
        time.sleep(0.5)
        return main.view.race.near[bea][0].finished

    until(strike_out, "three mistakes")
    assert main.view.race.near[bea][0].out
    (played,) = until(lambda: list(school.rounds.all()), "the round to arrive")
    assert (played.player, played.play.race) == (ana, race)
    main.close_stations()
    assert process.wait(60) == 0
    assert not (exe.data / "recreo.log").exists()


def test_the_exe_runs_a_race_as_the_main_pc(exe, x, pcs, network):
    with School(exe.data) as school:
        pupils = set_up(school, 2)
        school.pin.set("2580")
        main = linking.become_main(school, network)
        stations = [pcs.station(name, main) for name in ("a", "b")]
        for (_school, link), pupil in zip(stations, pupils, strict=True):
            link.report([pupil])
        until(lambda: all(pc.players for pc in main.view.pcs), "the pupils")
        route = rehearse(school, main, ["desk", "2580\n", "hall", "race", "start"])
        main.close()
    (_a, a), (b_school, b) = stations
    until(lambda: a.view.way is b.view.way is None, "the rehearsal to end")
    rehearsed = a.view.race and a.view.race.id

    exe.double_click(x)
    until(lambda: a.view.way is b.view.way is Transport.NETWORK, "the stations to come back")
    follow(x, route)
    until(lambda: all(e.view.race and e.view.race.id != rehearsed for e in (a, b)), "a race")
    race = a.view.race
    assert set(race.players) == set(pupils) and abs(race.start - b.view.race.start) < 1
    until(lambda: time.monotonic() > race.start, "the start")
    a.report_lane(race.id, lane := Lane(pupils[0], 17, 30, 18))
    until(lambda: b.view.race.near.get(pupils[1]) == (lane,), "the other lane")
    time.sleep(1)
    look(x, "hall-racing")
    played = b_school.rounds.save(pupils[1], duel(20, race=race.id))
    until(lambda: [each.id for each in rounds_in(exe.data)] == [played.id], "the round to arrive")
    assert not (exe.data / "recreo.log").exists()


def test_browsers_scan_the_exes_code_and_race(exe, x, tmp_path):
    with School(exe.data) as school:
        ids = enrol(school, 2)
        school.pin.set("2580")
        twins = copy_of(school, tmp_path / "twins")
        route = rehearse(school, None, ["desk", "2580\n", "this-pc"])
        desk = Driver(unseen_arcade(school, SCREEN))
        desk.app.push(desk.arcade.desk(desk.arcade))
        desk.wait(1)
        button = [desk.screen.view.scale * at for at in desk.widget("tablets").box.centre]
    process = exe.double_click(x, "--seed", str(SEED))
    follow(x, [*route[:2], ("tablets", route[2][1], button)])

    def scanned():
        look(x, "tablets")
        shot = BUILD / "shots" / "link-tablets.png"
        return x.run("zbarimg", "--quiet", "--raw", "--nodbus", shot, check=False).strip()

    url = until(scanned, "the code")
    with twins, WebBrowser(IPAD) as ipad, WebBrowser(CHROMEBOOK) as webkit:
        pupils = [
            TabletPupil(each, twins) for each in (ipad.start_chromium(), webkit.start_webkit())
        ]
        for pupil, player in zip(pupils, ids, strict=True):
            pupil.device.visit(url)
            pupil.sign_in(player)
            pupil.looks_right()
        look(x, "tablets-seated")
        for _button in ("Start a race", "Start"):
            x.keys("Return")
            time.sleep(2)
        for pupil in pupils:
            pupil.twin.enter_race()
            pupil.looks_right(0.06)  # which is all but the other's lane, and the clock
            pupil.device.type("".join(pupil.twin.answer_all()))
        until(lambda: len(rounds_in(exe.data)) == 2, "both rounds")
        assert [each.play.score[0] for each in rounds_in(exe.data)] == [-30, -30]
        look(x, "tablets-hall")

        (seats,) = (each for each in exe.processes() if "seats" in each.cmdline())
        seats.kill()
        until(lambda: ipad.notice == "lost", "the page to say so")
        until(lambda: ipad.notice == "", "the seats to come back")
        x.ask_to_close(x.window())
        time.sleep(1)
        x.keys("Tab", "Return")  # it asks first, since tablets are there
        assert process.wait(60) == 0 and ipad.notice == "closed"
    until(lambda: not exe.processes(), "both processes to end")
    assert not (exe.data / "recreo.log").exists()


@pytest.mark.parametrize("folder", [False, True])
def test_the_linux_programs_serve_tablets(copy, x, folder):
    program = copy(windows=False, folder=folder)
    command = [*program.command, "host", "--listen", "127.0.0.1:0", "--tablets", "127.0.0.1:0"]
    host = x.launch(command, env=program.env, stdout=subprocess.PIPE)
    _ready, url = (host.stdout.readline().decode().strip() for _line in range(2))
    with closing(TabletClient(url)) as tablet:
        until(lambda: tablet.screen.strokes, "the first screen")


class Host:
    """`Recreo.exe host`, with an event for two pupils and one station that does nothing wrong."""

    def __init__(self, exe, x, pcs, network):
        self.exe, self._x = exe, x
        self.address = Address("127.0.0.1", network.port)
        with School(exe.data) as school:
            self.pupils = set_up(school, 2)
        self.start()
        self.school = pcs.school("bystander")
        self.link = pcs.link(linking.join, self.school, str(self.address))
        self.until(lambda: self.link.view.ready, "the station to link")

    def start(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [*self.exe.command, "host", "--admit", "2"]
        self.process = self._x.launch(command, env=self.exe.env, **pipes)
        assert self.process.stdout.readline().startswith(b"The main PC is ready")

    def until(self, evidence, what):
        until(lambda: self.process.poll() is not None or evidence(), what)
        assert self.process.poll() is None, f"The main PC ended: {self.process.stdout.read()}"

    def passes_a_round_to(self, folder):
        played = self.school.rounds.save(self.pupils[0], duel(20))
        self.until(lambda: played.id in [each.id for each in rounds_in(folder)], "the round")
        assert not (self.exe.data / "recreo.log").exists()


@pytest.fixture
def host(exe, x, pcs, network):
    return Host(exe, x, pcs, network)


def test_the_exe_outlives_a_station_that_sleeps_and_links_it_again(host, x, tmp_path):
    folder = tmp_path / "sleeper"
    School(folder).close()
    env = x.environment() | {"SDL_VIDEODRIVER": "dummy", "RECREO_LOOPBACK": ""}
    command = [sys.executable, "-m", "game", "--data-dir", folder, "--join", str(host.address)]
    sleeper = x.launch(command, env=env, cwd=ROOT)
    host.passes_a_round_to(folder)
    connection = host.link._connection

    sleeper.send_signal(signal.SIGSTOP)
    time.sleep(12)
    sleeper.send_signal(signal.SIGCONT)
    time.sleep(2)  # what it sends on waking goes to a connection that has been dropped
    host.passes_a_round_to(folder)
    assert host.link._connection is connection


@pytest.mark.parametrize("let_in", [False, True])
def test_the_exe_outlives_a_message_that_never_ends(host, let_in):
    connection, key = host.link._connection, linking.stored_settings(host.school).key
    with (
        endless.Proxy(host.address) as proxy,
        closing(Connection(proxy.address, key, keys.new_keys(), time.monotonic())) as odd,
    ):
        odd.send(messages.Hello(messages.VERSION, "ODD", "odd") if let_in else messages.Peek())
        host.until(lambda: list(odd.receive(time.monotonic())), "an answer")
        odd.sockets[0].send_multipart(endless.FRAMES)
        host.until(lambda: proxy.hung_up, "the main PC to hang up")
    host.passes_a_round_to(host.exe.data)
    assert proxy.passed < endless.MOST and (proxy.passed > 2 * messages.LARGE) == let_in
    assert host.link._connection is connection


def test_the_exe_is_not_troubled_by_connections_that_are_reset(host):
    connection = host.link._connection
    for _connection in range(300):
        with socket.create_connection(host.address, 30) as stranger:
            stranger.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    host.passes_a_round_to(host.exe.data)
    os.set_blocking(host.process.stdout.fileno(), False)
    assert not host.process.stdout.read() and host.link._connection is connection


def test_the_exe_hosts_again_at_once_on_the_same_port(host):
    for process in host.exe.processes():
        process.kill()
    host.process.wait(60)
    host.start()
    host.passes_a_round_to(host.exe.data)


def test_the_exe_syncs_through_a_folder(exe, pcs, tmp_path):
    school = pcs.school("main")
    school.rounds.save(set_up(school, 1)[0], duel(20))
    code = sync_command.by_folder(school, tmp_path).new_code
    done = exe.run("sync", windows_path(tmp_path), "--code", code)
    assert (done.returncode, done.stdout.split(": ")[-1]) == (0, "1 new round\n"), done
    assert len(list(tmp_path.glob("recreo-share/*.card"))) == 2


def test_the_exe_hosts_on_a_network_and_is_found_by_broadcast(copy, x, tmp_path):
    """It has the real network, so it runs in the lab, and so must the server that Wine starts."""
    if lacking := netlab.missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"It needs {lacking}.")
    exe, pipes = copy(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with School(exe.data) as school:
        (pupil,) = set_up(school, 1)
    for flag in ("--kill", "--wait"):
        subprocess.run(["wineserver", flag], env=exe.env, timeout=60, check=False)
    with netlab.Lab() as lab:
        server, desk = lab.add("SERVIDOR", "10.77.0.1"), lab.add("AULA-01", "10.77.0.2")
        command = [*exe.command, "host", "--admit", "1"]
        host = lab.launch(server, *command, env=exe.env, stderr=subprocess.STDOUT, **pipes)
        assert host.stdout.readline() == "The main PC is ready at 10.77.0.1\n"
        command = [sys.executable, "-m", "tools.qa.net_player", tmp_path / "linux", 0]
        player = lab.launch(desk, *command, env=os.environ | {"PYTHONPATH": str(ROOT)}, **pipes)

        def ask(*words):
            print(json.dumps(words), file=player.stdin, flush=True)
            return json.loads(player.stdout.readline())

        ask("join")
        until(lambda: ask("look")["ready"], "the event")
        played = ask("play", pupil, 20, 50_000)
        until(lambda: [each.id for each in rounds_in(exe.data)] == [played], "the round")
