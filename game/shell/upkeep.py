"""What the PC does for all its seats: retry saving, back up, and free memory."""

import gc

from game.engine import memory
from game.engine.app import App
from game.engine.worker import Worker
from game.minigames.contract import Round
from game.school.school import School

RETRY_MS = 3000
FIRST_UPKEEP_MS, UPKEEP_MS = 1000, 300_000
IDLE_MS, STILL_MS = 1000, 250  # a seat is quiet after so long with no input, and no movement


class Upkeep:
    """One for each process. Call `watch` once a frame, on the thread that runs the seats."""

    def __init__(self, school: School, worker: Worker) -> None:
        self.school = school
        self.worker = worker.share()
        self.seats: list[App] = []
        self._retry_in = 0.0
        self._upkeep_in = float(FIRST_UPKEEP_MS)
        self._rounds_since_collection = 0
        self._memory_released = False
        memory.limit_large_blocks()

    def watch(self, elapsed_ms: float) -> None:
        self.seats = [seat for seat in self.seats if seat.running]
        while self.worker.deliver():
            pass
        playing = any(isinstance(scene, Round) for seat in self.seats for scene in seat.planned)
        self._watch_storage(elapsed_ms, playing)
        self._watch_memory(playing)

    def before_round(self) -> None:
        """Free the boards and dictionaries of earlier rounds, which would otherwise pile up.

        A collection stops every seat, so a race that all of them join gets only one.
        """
        self._rounds_since_collection += 1
        if self._rounds_since_collection >= len(self.seats):
            self._rounds_since_collection = 0
            gc.collect()

    def _watch_storage(self, elapsed_ms: float, playing: bool) -> None:
        self._retry_in -= elapsed_ms
        self._upkeep_in -= elapsed_ms
        if self.worker.busy or any(seat.worker.busy for seat in self.seats):
            return
        if not self.school.saving and self._retry_in <= 0:
            self._retry_in = RETRY_MS
            self.worker.submit(self.school.retry)
        elif self._upkeep_in <= 0 and not playing:
            self._upkeep_in = UPKEEP_MS
            self.worker.submit(self.school.upkeep, self._upkeep_done)

    def _upkeep_done(self, _none: None) -> None:
        self._memory_released = False  # its check and its backup leave megabytes free

    def _watch_memory(self, playing: bool) -> None:
        """Release memory once in each quiet spell, when no player can notice the delay."""
        if any(seat.idle_ms < IDLE_MS for seat in self.seats):
            self._memory_released = False
        elif not (self._memory_released or playing or self.worker.busy) and all(
            seat.still_ms >= STILL_MS for seat in self.seats
        ):
            self._memory_released = True
            memory.release()
