"""Who gets a seat, and what a client that misbehaves can cost. They share one seats' process."""

import socket
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from game.link.wire.messages import MOST_TABLETS
from game.tablets.seats.seating import MOST_WAITING
from game.tablets.web.server import JOIN_COST, MOST_CONNECTIONS, REQUEST_BURST
from tools.qa.tablets.classroom import TabletClassroom
from tools.qa.tablets.client import TabletClient
from tools.qa.xserver import wait_for


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with TabletClassroom(tmp_path_factory.mktemp("guards")) as classroom:
        classroom.bystander = classroom.pupil_at(classroom.connect())
        yield classroom


@pytest.fixture
def room(shared):
    """Afterwards a pupil who did nothing wrong still has their seat, and it still answers."""
    process = shared.process
    yield shared
    shared.bystander.click("credits", "back")
    assert not shared.bystander.device.closed and shared.process == process
    assert not (shared.school.folder / "recreo.log").exists()


def address(room):
    return "127.0.0.1", room.tablets.view.port


def fetch(room, path, **headers):
    with closing(HTTPConnection(*address(room), timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def from_elsewhere(address):
    return socket.create_connection(address, source_address=("127.0.0.2", 0))


def test_only_the_page_is_served_and_it_holds_no_name(room):
    status, page = fetch(room, "/", **{"Accept-Language": "es"})
    assert status == 200 and "demasiado antiguo" in page.decode() and b"Ana" not in page
    assert fetch(room, "/main.js")[0] == fetch(room, "/tap.wav")[0] == 200
    data = room.school.folder / "recreo.sqlite3"
    for path in ("/../pyproject.toml", "/%2e%2e/locale/es.po", "/recreo.sqlite3", f"/{data}"):
        assert fetch(room, path)[0] == 404


@pytest.mark.parametrize("origin", [None, "http://pages.invalid", "http://127.0.0.1:1", "null"])
def test_another_page_cannot_open_a_seat(room, origin):
    url = "ws://{}:{}/seat".format(*address(room))
    with pytest.raises(InvalidStatus, match="403"), connect(url, origin=origin, proxy=None):
        pass


def test_a_name_that_was_pointed_at_the_pc_gets_nothing(room):
    assert fetch(room, "/", Host="pages.invalid")[0] == 403


def test_a_typed_address_sees_nothing_until_it_is_let_in_and_can_be_put_out(room):
    typed = room.url.partition("#")[0]
    client = room.connect(typed)
    (key,) = wait_for(lambda: room.tablets.view.waiting, "the request")
    wait_for(lambda: client.notice, "the notice")
    client.type("\n\n\n")
    time.sleep(0.3)
    assert (client.notice, client.screen.strokes, client.screen.files) == ("waiting", [], {})
    before = {seat.number for seat in room.link.view.tablets}
    room.tablets.let_in((key,))
    room.pupil_at(client).looks_right()
    (number,) = wait_for(
        lambda: {seat.number for seat in room.link.view.tablets} - before, "its seat"
    )

    room.tablets.put_out(number)
    wait_for(lambda: client.closed, "it to be put out")
    with_the_code, asking = (room.connect(url, key=client.key) for url in (room.url, typed))
    wait_for(lambda: with_the_code.closed and asking.notice, "the answers")
    assert [each.notice for each in (client, with_the_code, asking)] == ["out", "out", "waiting"]
    assert not with_the_code.screen.strokes
    asking.close()


def test_a_wrong_secret_sees_nothing(room):
    client = room.connect(room.url.partition("#")[0] + "#" + "A" * 64)
    wait_for(lambda: client.closed, "the refusal")
    assert (client.notice, client.screen.strokes) == ("wrong", [])


def pings(client):
    client.socket.socket.sendall(Frame(Opcode.PING, b"p" * 100).serialize(mask=True) * 2000)


MISDEEDS = {
    "not sealed": lambda client: client.send_unsealed(b'[1, "blur"]'),
    "as text": lambda client: client.send_unsealed("hello"),
    "an unknown kind": lambda client: client.send("drop", "/etc/hostname"),
    "a wrong field": lambda client: client.send("window", 0, 0, 0, True),
    "huge": lambda client: client.send_unsealed(bytes(5_000_000)),
    "huge, in pieces": lambda client: client.send_unsealed([bytes(900)] * 5000),
    "a flood": lambda client: [client.send("blur") for _message in range(2000)],
    "a flood of pings": pings,
}


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_a_client_that_misbehaves_loses_only_its_own_connection(room, misdeed):
    client = room.connect()
    with suppress(ConnectionClosed, OSError):
        MISDEEDS[misdeed](client)
    wait_for(lambda: client.closed, "it to be cut off", 5)


@pytest.mark.parametrize("greeting", [b"", bytes(41), bytes(200), b"\x09" * 200])
def test_a_bad_greeting_is_cut_off(room, greeting):
    url = "ws://{}:{}/seat".format(*address(room))
    with connect(url, origin=room.url.partition("/#")[0], proxy=None) as odd:
        odd.recv()
        odd.send(greeting)
        with pytest.raises(ConnectionClosed):
            odd.recv(5)


def test_an_address_that_joins_without_end_is_refused_and_no_other_is(room):
    def dial(address):
        return socket.create_connection(address, source_address=("127.0.0.3", 0))

    with pytest.raises((WebSocketException, OSError)):
        for _join in range(3 * REQUEST_BURST // JOIN_COST):
            TabletClient(room.url.partition("#")[0], None, dial=dial).close()
    assert fetch(room, "/")[0] == 200


def test_one_address_cannot_use_up_the_connections_the_queue_or_the_seats(room):
    idle = [from_elsewhere(address(room)) for _socket in range(MOST_CONNECTIONS + 20)]
    for url, most in ((room.url.partition("#")[0], MOST_WAITING), (room.url, MOST_TABLETS)):
        greedy = [TabletClient(url, None, dial=from_elsewhere) for _client in range(most + 1)]
        wait_for(lambda last=greedy[-1]: last.notice == "full", "a full room")
        newcomer = room.connect(url)
        wait_for(lambda new=newcomer: new.notice or new.screen.strokes, "an answer")
        assert newcomer.notice == ("" if "#" in url else "waiting")
        assert len(room.link.view.tablets) <= MOST_TABLETS
        for client in (*greedy, newcomer):
            client.close()
    for each in idle:
        each.close()
