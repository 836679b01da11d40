"""The link's ports, connections and threads."""

import asyncio
import socket
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
import zmq

from game.link import linking
from game.link.wire import keys, listener, relay
from game.link.wire.connection import Connection
from game.link.wire.messages import LARGE, Hello, Peek, Wait
from game.link.wire.network import Address, Network, parse_address
from tools.qa import endless
from tools.qa.netroom import free_port, until


def relay_tasks():
    return asyncio.all_tasks(relay._event_loop())


def connect(main):
    address = parse_address(main.link.view.addresses[0])
    return Connection(address, main.link._store.keys.public, keys.new_keys(), time.monotonic())


def is_closed(sock):
    """Reads past ZeroMQ's greeting."""
    sock.setblocking(False)
    try:
        return not sock.recv(4096)
    except BlockingIOError:
        return False


def test_a_host_waits_for_its_port(pcs):
    school = pcs.school("main")
    with socket.create_server(("127.0.0.1", 0)) as last_run:
        port = last_run.getsockname()[1]
        threading.Timer(0.5, last_run.close).start()
        link = pcs.link(linking.serve, school, Network(port=port), 0)
    assert link.view.addresses == (f"127.0.0.1:{port}",) and not link.view.problems


def test_the_main_pc_asks_for_no_wait_that_windows_would_round_down_to_none(main):
    assert int(sys.getswitchinterval() * 1000) >= 1


def test_a_station_hangs_up_on_a_message_that_does_not_end(monkeypatch):
    monkeypatch.setattr(relay, "SILENCE", 600)
    pair = keys.new_keys()
    with zmq.Context() as context, context.socket(zmq.ROUTER) as router:
        router.curve_secretkey, router.curve_server = bytes.fromhex(pair.secret), True
        router.linger, router.rcvtimeo = 0, 30_000
        port = router.bind_to_random_port("tcp://127.0.0.1")
        with (
            endless.Proxy(Address("127.0.0.1", port)) as proxy,
            closing(Connection(proxy.address, pair.public, keys.new_keys(), 0)) as connection,
        ):
            connection.send(Peek())
            route, _peek = router.recv_multipart()
            router.send_multipart([route, *endless.FRAMES])
            until(lambda: list(connection.receive(0)) or connection.broken)
    assert connection.broken and 2 * LARGE < proxy.passed < endless.MOST


def test_many_whole_messages_are_not_taken_for_one_that_does_not_end(main, monkeypatch):
    monkeypatch.setattr(listener, "SMALL", 100)  # a stranger may then send 1,600 bytes
    with closing(connect(main)) as connection:
        for _message in range(50):
            connection.send(Hello(1, "a", "a"))
            until(lambda: list(connection.receive(time.monotonic())) or connection.broken)
        assert not connection.broken


def test_a_silent_connection_is_closed(main, monkeypatch):
    monkeypatch.setattr(relay, "SILENCE", 0.3)
    with socket.create_connection(parse_address(main.link.view.addresses[0])) as silent:
        until(lambda: is_closed(silent))


def test_a_relay_that_has_ended_holds_its_port_until_it_is_closed():
    """ZeroMQ knows a connection by that port, so two that shared one would be dropped together."""

    def port_is_free():
        with (
            suppress(OSError),
            socket.create_server(parse_address(ended.endpoint.removeprefix("tcp://"))),
        ):
            return True
        return False

    with zmq.Context() as context, context.socket(zmq.DEALER) as dealer:
        ended = relay.Relay(dealer, Address("127.0.0.1", free_port()), lambda: 1)
        until(lambda: ended.closed)
        assert not port_is_free()
    ended.close()
    until(port_is_free)


def test_strangers_cannot_crowd_out_a_station(pcs, main, monkeypatch):
    monkeypatch.setattr(relay, "SILENCE", 600)
    _school, link = pcs.station("a", main.link)
    monkeypatch.setattr(listener, "MOST_CONNECTIONS", 3)
    address = parse_address(main.link.view.addresses[0])
    with ExitStack() as stack:
        strangers = [stack.enter_context(socket.create_connection(address)) for _pc in range(6)]
        until(lambda: sum(map(is_closed, strangers)) == 4)
        assert not any(map(is_closed, strangers[4:])) and main.link.view.pcs[0].online
    assert link.claim(main.pupils[0]).result(10) == ""


@pytest.mark.skipif(sys.platform == "win32", reason="It counts file descriptors.")
def test_connections_that_end_leave_no_task_or_socket(main):
    def visit(*, well_behaved):
        with closing(connect(main)) as connection:
            connection.send(Peek() if well_behaved else Wait(""))
            until(lambda: list(connection.receive(time.monotonic())) or connection.broken)

    tasks, process = relay_tasks(), psutil.Process()
    visit(well_behaved=True)  # ZeroMQ opens some of its own at first use
    until(lambda: relay_tasks() <= tasks)
    descriptors = process.num_fds()
    for number in range(20):
        visit(well_behaved=number % 2)
    until(lambda: relay_tasks() <= tasks and process.num_fds() <= descriptors)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_the_main_pc_may_open_enough_sockets_for_a_full_room(pcs):
    import resource

    _soft, hard = usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        pcs.link(linking.become_main, pcs.school("main"))
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 4 * listener.MOST_CONNECTIONS
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)
