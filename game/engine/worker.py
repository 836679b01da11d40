"""Runs slow work off the loop, one job at a time, and hands each result back to the loop."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from game.refusal import Refusal

T = TypeVar("T")
Refused = Callable[[str], object]


class Worker:
    """The one thread on which screens have slow work done: the disk, above all.

        worker.submit(lambda: school.rounds.count(), done=self.show_count)

    The job runs on the worker's thread, so it takes values and returns values, and never touches a
    screen. `done` runs later on the loop, when that calls `deliver`. Jobs run in the order given,
    so one that reads sees what an earlier one wrote.
    """

    def __init__(self, *, inline: bool = False) -> None:
        """An inline worker does each job on the spot, so that tests repeat exactly."""
        self._thread = None if inline else ThreadPoolExecutor(1, "recreo-worker")
        self._jobs: deque[tuple[Future[Any], Callable[[Any], object] | None, Refused | None]]
        self._jobs = deque()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] | None = None,
        refused: Refused | None = None,
    ) -> None:
        future: Future[T]
        if self._thread:
            future = self._thread.submit(job)
        else:
            future = Future()
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
        self._jobs.append((future, done, refused))

    def deliver(self) -> bool:
        """Report the oldest job if it has ended. Its unexpected errors surface here."""
        if not self._jobs or not self._jobs[0][0].done():
            return False
        future, done, refused = self._jobs.popleft()
        if refused and isinstance(future.exception(), Refusal):
            refused(str(future.exception()))
            return True
        result = future.result()
        if done:
            done(result)
        return True

    def finish(self) -> None:
        """Wait for every job, so that nothing is half written when the program ends."""
        if self._thread:
            self._thread.shutdown()
