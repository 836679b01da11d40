"""`host`, `sync` and `--join`, as processes on loopback."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest

from game.cli import link_commands, link_start
from game.cli.main import parser
from game.link.view import StationState, Transport
from game.link.wire.network import Network
from game.refusal import Refusal
from game.school.school import School
from tools.qa.netroom import duel, free_port, set_up, until
from tools.qa.tablets.client import TabletClient

ROOT = Path(__file__).resolve().parents[2]
HURRY = "from game.link import sync_command\nsync_command.PATIENCE = 3"


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setenv("RECREO_LOOPBACK", "")


@pytest.fixture
def pupils(tmp_path):
    with School(tmp_path / "main") as school:
        return set_up(school, 3)


@pytest.fixture
def host(tmp_path):
    """Starts `recreo host`, and gives the process and the address in its one line."""
    with ExitStack() as stack:

        def start(*arguments, folder="main", listen="127.0.0.1:0", stderr=None):
            command = [sys.executable, "-m", "game", "--lang=en", f"--data-dir={tmp_path / folder}"]
            process = subprocess.Popen(
                [*command, "host", "--listen", listen, *arguments],
                env=os.environ | {"PYTHONPATH": str(ROOT), "RECREO_LOOPBACK": ""},
                stdout=subprocess.PIPE,
                stderr=stderr,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            words, _space, address = process.stdout.readline().strip().rpartition(" ")
            assert words == "The main PC is ready at"
            return process, address

        yield start


def play(folder, pupil):
    with School(folder) as school:
        school.rounds.save(pupil, duel(20))


def rounds(folder):
    with School(folder, read_only=True) as school:
        return school.rounds.count()


def test_a_host_lets_in_so_many_and_those_that_it_knows(recreo, refused, host, pupils, tmp_path):
    process, address = host("--admit", "2")
    assert recreo("--data-dir=a", "sync", address).stdout == f"{address}: 0 new rounds\n"
    play(tmp_path / "a", pupils[0])
    assert recreo("--data-dir=a", "sync", address).returncode == 0
    assert rounds(tmp_path / "main") == 1
    assert recreo("--data-dir=b", "sync", address).stdout == f"{address}: 1 new round\n"
    assert refused("--data-dir=c", "sync", address, first=HURRY) == (
        f"The main PC at {address} has not let this PC in."
    )
    with School(tmp_path / "c") as school:
        assert not school.players.get(pupils[0]) and link_start.start(school) is None

    process.kill()
    process.wait()
    process, _address = host(listen=address)
    play(tmp_path / "b", pupils[1])
    assert recreo("--data-dir=b", "sync", address).returncode == 0
    process.terminate()
    assert process.stdout.read() == "" and rounds(tmp_path / "main") == 2
    assert process.wait(60) == 0 or sys.platform == "win32"

    host("--admit", "9", folder="impostor", listen=address)
    assert "is not the one that this PC joined" in refused("--data-dir=b", "sync", address)
    assert rounds(tmp_path / "impostor") == 0


def test_what_cannot_be_done_is_refused_with_its_cause(refused, host):
    nobody = f"127.0.0.1:{free_port()}"
    assert refused("sync", nobody, first=HURRY) == f"Nobody answers at {nobody}."
    assert (
        refused("sync", "no/such/folder") == "“no/such/folder” is neither a folder nor an address."
    )
    _process, address = host()
    no_wait = "from game.link import linking\nlinking.PORT_WAIT = 0.2"
    assert "Another program is using port" in refused("host", "--listen", address, first=no_wait)
    assert "is not an address" in refused("host", "--listen", "127.0.0.1:99999")
    assert "is not a number of PCs" in refused("host", "--admit=-1")


def test_sync_through_a_folder_needs_its_code_once(recreo, refused, pupils, tmp_path):
    def sync(*names, more=()):
        done = (recreo(f"--data-dir={name}", "sync", tmp_path, *more) for name in names)
        return [each.stdout.split(": ", 1)[-1] for each in done]

    (made,) = sync("main")
    code = re.fullmatch(r"0 new rounds\nRoom code: ([0-9A-Z]{4}-[0-9A-Z]{4})\n", made)[1]
    assert "--code" in refused("--data-dir=a", "sync", tmp_path)
    assert sync("a", "b", more=["--code", code]) == ["0 new rounds\n"] * 2
    play(tmp_path / "a", pupils[0])
    assert sync("a", "main", "b") == ["0 new rounds\n", "1 new round\n", "1 new round\n"]
    (tmp_path / "list.csv").write_text("Name,Surname,Class\nAna,Paz,1A\n")
    assert "is a station" in refused("--data-dir=a", "roster", "list.csv")

    recreo("--data-dir=other", "roster", "list.csv")
    join = "--data-dir=other", "sync", tmp_path, "--code", code
    assert "would forget 1 pupil" in (why := refused(*join)) and why.endswith("add --yes.")
    assert "saved-school-1.recreo" in recreo(*join, "--yes").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move an open file")
def test_a_host_that_cannot_save_says_so_at_once(recreo, host, pupils, tmp_path):
    process, address = host("--admit", "1", stderr=subprocess.PIPE)
    (tmp_path / "main").rename(tmp_path / "away")
    recreo("--data-dir=a", "sync", address)
    assert "Nothing can be saved" in process.stderr.readline() and process.poll() is None
    (tmp_path / "away").rename(tmp_path / "main")
    assert "saved again" in process.stderr.readline()


def test_join_opens_a_station_and_the_next_start_resumes_it(host, pupils, tmp_path):
    _process, address = host("--admit", "1")
    with pytest.raises(Refusal, match="is not an address"):
        parser().parse_args(["--join", "the teacher's PC"])
    for join in (parser().parse_args(["--join", address]).join, None):
        with School(tmp_path / "a") as school:
            link = link_start.start(school, join)
            until(lambda link=link: link.view.whole)
            assert link.view[:2] == (StationState.LINKED, Transport.NETWORK) and school.players.get(
                pupils[0]
            )
            link.close()


def test_a_pc_by_itself_imports_none_of_it(recreo):
    first = (
        "from pathlib import Path\nfrom game.cli import link_start, main, wiring\n"
        "from game.school.school import School\n"
        "main.parser().parse_args([])\nassert link_start.start(School(Path('a'))) is None\n"
        "print([name for name in sys.modules if name.startswith(('game.link', 'zmq'))])"
    )
    assert recreo("--version", first=first).stdout.splitlines()[-2] == "[]"


def test_a_host_with_tablets_prints_their_link_and_they_end_with_it(host, pupils, tmp_path):
    process, _address = host("--tablets", "127.0.0.1:0")
    url = process.stdout.readline().strip()
    assert re.fullmatch(r"http://127\.0\.0\.1:[0-9]+/#[\w-]{64}", url)
    with closing(TabletClient(url)) as tablet:
        until(lambda: tablet.screen.strokes)
        (seats,) = psutil.Process(process.pid).children()
        process.kill()
        until(lambda: tablet.notice == "closed")
    until(lambda: not seats.is_running() or seats.status() == psutil.STATUS_ZOMBIE)
    with School(tmp_path / "main" / "tablets", tablets_of="pc") as copy:
        copy.rounds.save(pupils[0], duel(20))  # as if it had ended just then
    host()
    assert rounds(tmp_path / "main") == 1


def test_tablets_are_served_where_stations_are_unless_told_otherwise():
    stations = Network(real=True, port=24711, host="127.0.0.1")
    for given, place in (
        ("", "127.0.0.1:24712"),
        ("localhost", "localhost:24712"),
        ("127.0.0.3:80",) * 2,
    ):
        found = link_commands._tablets_network(stations, given)
        assert f"{found.host}:{found.port}" == place


def test_a_host_says_when_the_tablets_port_is_taken(refused):
    first = f"sys.frozen, sys.executable = False, {sys.executable!r}"
    first += "\nfrom game.link import linking\nlinking.PORT_WAIT = 0"
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        arguments = ("--data-dir=main", "host", "--tablets", f"127.0.0.1:{port}")
        why = refused(*arguments, first=first)
    assert why == f"Another program is using port {port}. Is Recreo open twice?"
    assert "host --tablets" in refused("seats")
