"""Runs slow work off the loop, one job at a time, and hands each result back to the loop."""

import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from game.refusal import Refusal

T = TypeVar("T")
Refused = Callable[[str], object]


class _Job:
    def __init__(
        self, work: Callable[[], Any], done: Callable[[Any], object] | None, refused: Refused | None
    ) -> None:
        self.work, self.done, self.refused = work, done, refused
        self.result: Any = None
        self.error: BaseException | None = None
        self.has_ended = False

    def run(self, catching: type[BaseException]) -> None:
        try:
            self.result = self.work()
        except catching as error:
            self.error = error
        self.has_ended = True


class Worker:
    """The one thread on which screens have slow work done: the disk, above all.

        worker.submit(lambda: school.rounds.count(), done=self.show_count)

    The job runs on the worker's thread, so it takes values and returns values, and never touches a
    screen. `done` runs later on the loop, when that calls `deliver`. Jobs run in the order given,
    so one that reads sees what an earlier one wrote.
    """

    def __init__(self, *, inline: bool = False) -> None:
        """An inline worker does each job on the spot, so that tests repeat exactly."""
        self._inline = inline
        self._thread: threading.Thread | None = None
        self._to_do: SimpleQueue[_Job | None] = SimpleQueue()
        self._jobs: deque[_Job] = deque()  # until each has been reported

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] | None = None,
        refused: Refused | None = None,
    ) -> None:
        new = _Job(job, done, refused)
        if self._inline:
            new.run(catching=Exception)
        else:
            self._to_do.put(new)
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
                self._thread.start()
        self._jobs.append(new)

    def deliver(self) -> bool:
        """Report the oldest job if it has ended. Its unexpected errors surface here."""
        if not self._jobs or not self._jobs[0].has_ended:
            return False
        job = self._jobs.popleft()
        if job.refused and isinstance(job.error, Refusal):
            job.refused(str(job.error))
        elif job.error is not None:
            raise job.error
        elif job.done:
            job.done(job.result)
        return True

    def finish(self) -> None:
        """Wait for every job, so that nothing is half written when the program ends."""
        if self._thread:
            self._to_do.put(None)
            self._thread.join()
            self._thread = None

    def _work(self) -> None:
        while job := self._to_do.get():
            job.run(catching=BaseException)
            del job  # or its result would be kept until the next one came
