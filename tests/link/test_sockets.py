"""The link's ports, connections and threads."""

import socket
import sys
import threading

from game.link import linking
from game.link.network import Network


def test_a_host_waits_for_its_port(pcs):
    school = pcs.school("main")
    with socket.create_server(("127.0.0.1", 0)) as last_run:
        port = last_run.getsockname()[1]
        threading.Timer(0.5, last_run.close).start()
        link = pcs.link(linking.serve, school, Network(port=port), 0)
    assert link.view.addresses == (f"127.0.0.1:{port}",) and not link.view.problems


def test_the_main_pc_asks_for_no_wait_that_windows_would_round_down_to_none(main):
    assert int(sys.getswitchinterval() * 1000) >= 1
