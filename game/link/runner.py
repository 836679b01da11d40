"""The threads of a link, and all that the two roles have in common."""

import logging
import socket
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import zmq

from game.engine.worker import Worker
from game.link.folder import share
from game.link.folder.share_files import folder_in
from game.link.settings import LinkSettings
from game.link.sync_store import SyncStore
from game.link.view import Lane, Order
from game.link.wire.messages import MOST_AT_A_SEAT
from game.link.wire.network import Network

log = logging.getLogger(__name__)

FOLDER_EVERY = 3.0  # seconds
CLAIM_PATIENCE = 3.0


class LinkRunner(ABC):
    """One thread owns the sockets and all of the link's state, so nothing here needs a lock.

    Other threads `_post` it small functions, and read `view`. It never waits for a disk: the
    database and the share folder each have a `Worker` of their own, so that a slow network drive
    holds up neither a race nor a result.
    """

    def __init__(self, store: SyncStore, settings: LinkSettings, network: Network) -> None:
        self._store, self._settings, self._network = store, settings, network
        self._posted: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._orders: deque[Order] = deque(maxlen=10)
        self._wake_sender, self._wake_receiver = socket.socketpair()
        self._wake_sender.setblocking(False)
        self._workers: list[Worker] = []
        self._disk = self._new_worker("link-disk")
        self._folder_worker = self._new_worker("link-folder")
        self._share: share.ShareFolder | None = None
        self._visit = share.Visit()
        self._next_visit = 0.0
        self._reported: tuple[tuple[str, ...], bool] = ((), False)
        self._reported_lanes: dict[str, tuple[str, Lane]] = {}
        self._stop_by: float | None = None
        self._thread = threading.Thread(target=self._run, name="link", daemon=True)

    def _new_worker(self, name: str) -> Worker:
        """Make a worker whose results are delivered on the link's thread."""
        worker = Worker(name, forgiving=True, wake=self._wake)
        self._workers.append(worker)
        return worker

    def _start(self, *, with_folder: bool = True) -> None:
        if self._settings.folder and with_folder:
            self._share = share.ShareFolder(self._store, Path(self._settings.folder))
        self._publish()
        self._store.watch(self._wake)
        self._thread.start()

    def report(self, players: Sequence[str], playing: bool = False) -> None:
        seats = (tuple(players[:MOST_AT_A_SEAT]), playing)
        if seats != self._reported:
            self._reported = seats
            self._post(lambda: self._seat(*seats))

    def claim(self, player: str) -> Future[str]:
        answer: Future[str] = Future()
        answer.set_running_or_notify_cancel()
        if self._stop_by is None:
            self._post(lambda: self._claim(player, answer))
        else:
            answer.set_result("")
        return answer

    def report_lane(self, race: str, lane: Lane) -> None:
        if self._reported_lanes.get(lane.player) != (race, lane):
            self._reported_lanes[lane.player] = (race, lane)
            self._post(lambda: self._report_progress(race, lane))

    def next_order(self) -> Order | None:
        return self._orders.popleft() if self._orders else None

    def use_folder(self, where: Path | None) -> None:
        def use() -> None:
            folder = folder_in(where) if where else None
            self._share = share.ShareFolder(self._store, folder, chosen=True) if folder else None
            self._visit, self._next_visit = share.Visit(), 0.0
            self._update_settings(folder=str(folder or ""))

        self._post(use)

    def close(self) -> None:
        if self._stop_by is None:
            self._stop_by = time.monotonic() + 2
            self._wake()
            self._thread.join()

    def _post(self, step: Callable[[], object]) -> None:
        self._posted.put(step)
        self._wake()

    def _wake(self) -> None:
        with suppress(OSError):  # it is ringing already, or the link has closed
            self._wake_sender.send(b".")

    def _update_settings(self, **changes: Any) -> None:
        settings = self._settings._replace(**changes)
        if settings != self._settings:
            self._settings = settings
            if not settings.alone:
                self._disk.submit(lambda: self._store.save_settings(settings))

    def _run(self) -> None:
        pause = 0.0
        while True:
            closing = self._stop_by  # read first, so that every earlier command gets its turn
            try:
                pause = self._poll_once(0.01 if closing else pause)
            except Exception:
                log.exception("The link stumbled")
                time.sleep(0.5)
            if closing and (self._is_idle() or time.monotonic() > closing):
                break
        self._store.unwatch(self._wake)
        self._shut_down()
        if self._share:
            self._folder_worker.submit(self._folder_job(self._share))
        self._folder_worker.finish(5)
        self._disk.finish()
        self._wake_sender.close()
        self._wake_receiver.close()

    def _poll_once(self, pause: float) -> float:
        watched = [(each, zmq.POLLIN) for each in (self._wake_receiver, *self._sockets())]
        ready = dict(zmq.zmq_poll(watched, round(pause * 1000)))
        if self._wake_receiver.fileno() in ready:
            self._wake_receiver.recv(4096)
        while not self._posted.empty():
            self._posted.get()()
        for worker in self._workers:
            while worker.deliver():
                pass
        now = time.monotonic()
        if self._share and not self._folder_worker.busy and now >= self._next_visit:
            folder = self._share
            self._folder_worker.submit(
                self._folder_job(folder), lambda visit: self._folder_visited(folder, visit)
            )
            self._next_visit = now + FOLDER_EVERY
        pause = self._turn(now)
        self._publish()
        return pause

    def _folder_visited(self, folder: share.ShareFolder, visit: share.Visit) -> None:
        if folder is self._share:
            self._visit = visit if visit.when else visit._replace(when=self._visit.when)
            self._visited(visit)

    @abstractmethod
    def _sockets(self) -> list[Any]: ...

    @abstractmethod
    def _turn(self, now: float) -> float:
        """Read what has come and do what is due. Returns how long it may sleep, unless woken."""

    @abstractmethod
    def _publish(self) -> None:
        """Replace `view`, if it would be different."""

    @abstractmethod
    def _seat(self, players: tuple[str, ...], playing: bool) -> None: ...

    @abstractmethod
    def _claim(self, player: str, answer: Future[str]) -> None: ...

    @abstractmethod
    def _report_progress(self, race: str, lane: Lane) -> None: ...

    @abstractmethod
    def _folder_job(self, folder: share.ShareFolder) -> Callable[[], share.Visit]: ...

    @abstractmethod
    def _visited(self, visit: share.Visit) -> None: ...

    @abstractmethod
    def _is_idle(self) -> bool:
        """Whether there is nothing left that closing should wait for."""

    @abstractmethod
    def _shut_down(self) -> None: ...
