"""The PC's side of Tablets: it starts the seats' process, and starts it again if it dies."""

import base64
import logging
import secrets
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nacl.public import PrivateKey

from game import i18n
from game.i18n import _
from game.link.roles import MainLink
from game.link.wire.keys import new_keys
from game.link.wire.network import EVERYWHERE, Network
from game.school.school import School
from game.tablets import control, school_copy
from game.tablets.control import CannotServe, ControlMessage, SeatsConfig, ServerStatus

log = logging.getLogger(__name__)

RESTART_AFTER, RETRY_AFTER = 0.2, 3.0  # seconds: after it had served, and after it had not
LAST_ROUNDS_WAIT = 10.0


class TabletsView(NamedTuple):
    port: int = 0  # none until the page is being served
    waiting: tuple[str, ...] = ()  # the keys of the browsers that typed the address
    problem: str = ""


class Tablets:
    """One opening of Tablets, with its own code. Close it with `MainLink.close_tablets`.

    A thread of its own runs the process and replaces `view`. Only `close` waits.
    """

    def __init__(
        self,
        school: School,
        link: MainLink,
        network: Network,
        *,
        seed: int | None = None,
        any_port: bool = False,
    ) -> None:
        """Serve at the network's address. With `any_port`, take another port if ours is in use."""
        self.view = TabletsView()
        self._school, self._network = school, network
        key, secret, station = PrivateKey.generate(), secrets.token_bytes(16), new_keys()
        self._code = base64.urlsafe_b64encode(secret + bytes(key.public_key)).decode()
        self._link_opened = link.open_for_tablets(station.public, self)
        self._config = SeatsConfig(
            pc=school.store.pc_id,
            language=i18n.language(),
            host=network.listen_host() or network.host,
            port=network.port,
            any_port=any_port,
            link_port=0,
            link_key="",
            station_keys=station,
            private_key=bytes(key).hex(),
            secret=secret.hex(),
            seed=seed,
        )
        self._process: subprocess.Popen[bytes] | None = None
        self._passwords: dict[str, str] = {}
        self._writer = ThreadPoolExecutor(1, "tablets-pipe")  # a pipe can block
        self._starting, self._closing = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name="tablets", daemon=True)
        school.store.watchers.append(self._share_passwords)
        self._thread.start()

    def hosts(self) -> list[str]:
        """This PC's addresses, likeliest first. It asks the system, so do not call it often."""
        host = self._config.host
        return self._network.own_hosts() if host == EVERYWHERE else [host]

    def url(self, host: str) -> str:
        """A browser never sends what follows the #, so the secret stays off the network."""
        return f"http://{host}:{self.view.port}/#{self._code}"

    def let_in(self, keys: tuple[str, ...]) -> None:
        self._tell(control.LetIn(keys))

    def put_out(self, number: int) -> None:
        self._tell(control.Dismiss(number))

    def close(self) -> None:
        """Stop the seats' process, once it has saved its rounds and handed them to the PC."""
        self._school.store.watchers.remove(self._share_passwords)
        with self._starting:
            self._closing.set()
            self._writer.submit(self._end_input)
        self._thread.join(LAST_ROUNDS_WAIT)
        if self._thread.is_alive() and self._process:
            self._process.kill()
        self._thread.join()
        self._writer.shutdown()

    def _keep_running(self) -> None:
        while True:
            try:
                self._run_once()
            except OSError as error:
                log.exception("The seats' process could not run")
                self.view = TabletsView(problem=cannot_open(error))
            if self.view.port:
                pause, self.view = RESTART_AFTER, TabletsView()
            else:
                stopped = _("Tablets could not start. The details are in recreo.log.")
                pause, self.view = RETRY_AFTER, TabletsView(problem=self.view.problem or stopped)
            if self._closing.wait(pause):
                return

    def _run_once(self) -> None:
        port, key = self._link_opened.result()
        self._config = self._config._replace(link_port=port, link_key=key)
        school_copy.collect(self._school)
        with self._starting:
            if self._closing.is_set():
                return
            school_copy.mark_in_use(self._school)
            process = _start(self._school.folder)
            self._writer.submit(self._send_config, process)
        assert process.stdout
        for message in control.read(process.stdout):
            self._handle(message)
        process.wait()
        process.stdout.close()
        self._writer.submit(self._end_input)
        school_copy.collect(self._school)

    def _handle(self, message: ControlMessage) -> None:
        match message:
            case ServerStatus(port, waiting, let_in, put_out):
                self._config = self._config._replace(
                    port=port, any_port=False, let_in=let_in, put_out=put_out
                )
                self.view = TabletsView(port, tuple(waiting))
            case CannotServe(why):
                self.view = TabletsView(problem=why)

    def _share_passwords(self) -> None:
        """Called after each commit, on its thread. The tablets are part of this PC."""
        if (hashes := school_copy.passwords(self._school)) != self._passwords:
            self._passwords = hashes
            self._tell(control.Passwords(hashes))

    def _tell(self, message: ControlMessage) -> None:
        with suppress(RuntimeError):  # it has just been closed
            self._writer.submit(self._write, message)

    # These three run on the writer's thread.

    def _send_config(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process
        self._write(self._config)
        self._write(control.Passwords(school_copy.passwords(self._school)))

    def _write(self, message: ControlMessage) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError, ValueError):  # it has died
                self._process.stdin.write(control.encode(message))
                self._process.stdin.flush()

    def _end_input(self) -> None:
        """Close the process's stdin, which ends it. So it also ends if this process is killed."""
        if self._process and self._process.stdin:
            with suppress(OSError):
                self._process.stdin.close()


def tablets_of(link: MainLink) -> Tablets | None:
    return link.tablets if isinstance(link.tablets, Tablets) else None


def cannot_open(error: OSError) -> str:
    return _("Tablets cannot connect to this PC: {cause}.", cause=error.strerror or error)


def _start(data_folder: Path) -> subprocess.Popen[bytes]:
    is_built = getattr(sys, "frozen", False)
    program = [sys.executable] if is_built else [sys.executable, "-m", "game"]
    return subprocess.Popen(
        [*program, "seats", "--data-dir", data_folder.absolute()],
        cwd=None if is_built else Path(__file__).resolve().parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl+C is for the PC's process, which then closes this one
    )
