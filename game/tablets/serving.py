"""The seats' process: one station, one loop, and a seat for each browser."""

import asyncio
import errno
import gc
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO

from nacl.public import PrivateKey
from websockets.asyncio.server import Server

from game.link import problems
from game.link.station.station_runner import StationRunner
from game.link.view import Problem, ProblemKind
from game.shell.upkeep import Upkeep
from game.tablets import control, school_copy
from game.tablets.control import ControlMessage, SeatsConfig
from game.tablets.process import cannot_open
from game.tablets.seats.seat import OpenArcade
from game.tablets.seats.seating import TabletSeating
from game.tablets.seats.station import SharedStation
from game.tablets.web.server import WebServer
from game.ui import cache

WATCH_EVERY = 0.1  # seconds
CACHED_PIXELS = 8_000_000  # for two scales, and a class's names and faces


class SeatsProcess:
    """Serves browsers from when the station has the school's data until the PC's `orders` end."""

    def __init__(
        self,
        config: SeatsConfig,
        link: StationRunner,
        upkeep: Upkeep,
        open_arcade: OpenArcade,
        to_pc: BinaryIO,
    ) -> None:
        self._config, self._upkeep, self._to_pc = config, upkeep, to_pc
        self._station = SharedStation(link)
        self._seating = TabletSeating(config, self._station, open_arcade)
        self._is_open = True
        self._told: ControlMessage | None = None

    def run(self, orders: Iterator[ControlMessage]) -> None:
        cache.reserve(CACHED_PIXELS)
        # Windows' usual loop gives up listening after one failed connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            post = runner.get_loop().call_soon_threadsafe
            threading.Thread(target=self._read, args=(orders, post), daemon=True).start()
            runner.run(self._serve())

    def stop(self) -> None:
        """Ask the loop to end. Safe on any thread, and in a signal handler."""
        self._is_open = False

    def _read(self, orders: Iterator[ControlMessage], post: Callable[..., object]) -> None:
        """Runs on a thread of its own."""
        for order in orders:
            post(self._handle_order, order)
        self.stop()

    def _handle_order(self, order: ControlMessage) -> None:
        match order:
            case control.LetIn(keys):
                self._seating.admit(keys)
            case control.Dismiss(number):
                self._seating.dismiss(number)
            case control.Passwords(hashes):
                store = partial(school_copy.store_passwords, self._upkeep.school, dict(hashes))
                self._upkeep.worker.submit(store)

    async def _serve(self) -> None:
        config = self._config
        web = WebServer(
            PrivateKey(bytes.fromhex(config.private_key)), config.language, self._seating
        )
        while self._is_open and not self._station.link.view.ready:
            await asyncio.sleep(0.02)
        try:
            server = await self._listen(web)
        except OSError as error:
            in_use = problems.explain(Problem(ProblemKind.PORT_IN_USE, str(config.port)))
            why = in_use if error.errno == errno.EADDRINUSE else cannot_open(error)
            self._tell(control.CannotServe(why))
            return
        gc.freeze()  # what is here now stays, so a collection before a race is short
        async with server:
            await self._watch(server.sockets[0].getsockname()[1])
            self._seating.close()

    async def _listen(self, web: WebServer) -> Server:
        try:
            return await web.listen(self._config.host, self._config.port)
        except OSError:
            if not self._config.any_port:
                raise
            return await web.listen(self._config.host, 0)

    async def _watch(self, port: int) -> None:
        seating, next_look = self._seating, 0.0
        while self._is_open:
            self._station.watch()
            self._upkeep.watch(WATCH_EVERY * 1000)
            if time.monotonic() >= next_look:
                next_look = time.monotonic() + 1
                seating.watch()
            lists = (seating.waiting, seating.let_in, seating.put_out)
            self._tell(control.ServerStatus(port, *map(sorted, lists)))
            await asyncio.sleep(WATCH_EVERY)

    def _tell(self, message: ControlMessage) -> None:
        if message != self._told:
            self._told = message
            try:
                self._to_pc.write(control.encode(message))
                self._to_pc.flush()
            except OSError:
                self.stop()
