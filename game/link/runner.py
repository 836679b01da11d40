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
from game.link.settings import Tie
from game.link.sync_store import Records
from game.link.view import Lane, Order
from game.link.wire.messages import MOST_SEATS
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

    def __init__(self, records: Records, tie: Tie, network: Network) -> None:
        self._records, self._tie, self._network = records, tie, network
        self._posted: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._orders: deque[Order] = deque(maxlen=10)
        self._bell, self._ear = socket.socketpair()
        self._bell.setblocking(False)
        self._workers: list[Worker] = []
        self._disk = self._new_worker("link-disk")
        self._drive = self._new_worker("link-folder")
        self._share: share.ShareFolder | None = None
        self._visit = share.Visit()
        self._next_visit = 0.0
        self._reported: tuple[tuple[str, ...], bool] = ((), False)
        self._reported_lanes: dict[str, tuple[str, Lane]] = {}
        self._stop_by: float | None = None
        self._thread = threading.Thread(target=self._run, name="link", daemon=True)

    def _new_worker(self, name: str) -> Worker:
        """Make a worker whose results are delivered on the link's thread."""
        worker = Worker(name, forgiving=True, wake=self._ring)
        self._workers.append(worker)
        return worker

    def _start(self, *, with_folder: bool = True) -> None:
        if self._tie.folder and with_folder:
            self._share = share.ShareFolder(self._records, Path(self._tie.folder))
        self._publish()
        self._records.watch(self._ring)
        self._thread.start()

    def report(self, players: Sequence[str], playing: bool = False) -> None:
        seats = (tuple(players[:MOST_SEATS]), playing)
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
            self._post(lambda: self._stride(race, lane))

    def next_order(self) -> Order | None:
        return self._orders.popleft() if self._orders else None

    def use_folder(self, where: Path | None) -> None:
        def use() -> None:
            folder = folder_in(where) if where else None
            self._share = share.ShareFolder(self._records, folder, chosen=True) if folder else None
            self._visit, self._next_visit = share.Visit(), 0.0
            self._retie(folder=str(folder or ""))

        self._post(use)

    def close(self) -> None:
        if self._stop_by is None:
            self._stop_by = time.monotonic() + 2
            self._ring()
            self._thread.join()

    def _post(self, step: Callable[[], object]) -> None:
        self._posted.put(step)
        self._ring()

    def _ring(self) -> None:
        with suppress(OSError):  # it is ringing already, or the link has closed
            self._bell.send(b".")

    def _retie(self, **changes: Any) -> None:
        tie = self._tie._replace(**changes)
        if tie != self._tie:
            self._tie = tie
            self._disk.submit(lambda: self._records.save_tie(tie))

    def _run(self) -> None:
        pause = 0.0
        while True:
            closing = self._stop_by  # read first, so that every earlier command gets its turn
            try:
                pause = self._one_turn(0.01 if closing else pause)
            except Exception:
                log.exception("The link stumbled")
                time.sleep(0.5)
            if closing and (self._settled() or time.monotonic() > closing):
                break
        self._records.unwatch(self._ring)
        self._shut()
        if self._share:
            self._drive.submit(self._folder_job(self._share))
        self._drive.finish(5)
        self._disk.finish()
        self._bell.close()
        self._ear.close()

    def _one_turn(self, pause: float) -> float:
        watched = [(each, zmq.POLLIN) for each in (self._ear, *self._sockets())]
        ready = dict(zmq.zmq_poll(watched, round(pause * 1000)))
        if self._ear.fileno() in ready:
            self._ear.recv(4096)
        while not self._posted.empty():
            self._posted.get()()
        for worker in self._workers:
            while worker.deliver():
                pass
        now = time.monotonic()
        if self._share and not self._drive.busy and now >= self._next_visit:
            folder = self._share
            self._drive.submit(
                self._folder_job(folder), lambda visit: self._back_from(folder, visit)
            )
            self._next_visit = now + FOLDER_EVERY
        pause = self._turn(now)
        self._publish()
        return pause

    def _back_from(self, folder: share.ShareFolder, visit: share.Visit) -> None:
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
    def _stride(self, race: str, lane: Lane) -> None: ...

    @abstractmethod
    def _folder_job(self, folder: share.ShareFolder) -> Callable[[], share.Visit]: ...

    @abstractmethod
    def _visited(self, visit: share.Visit) -> None: ...

    @abstractmethod
    def _settled(self) -> bool:
        """Whether there is nothing left that closing should wait for."""

    @abstractmethod
    def _shut(self) -> None: ...
