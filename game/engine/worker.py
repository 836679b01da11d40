"""Runs slow jobs on another thread, and hands each result back to the thread that asked."""

import copy
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import Any, NamedTuple, TypeVar

from game.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Refused = Callable[[str], object]
PAUSE_AFTER_ERROR = 0.5  # seconds: a job that is retried must not fill the log at full speed

_abandoned: list[Future[Any]] = []


def has_stuck_job() -> bool:
    """Whether a job that `Worker.finish` gave up on still runs. Python waits for it at exit."""
    return not all(future.done() for future in _abandoned)


class _Job(NamedTuple):
    future: Future[Any]
    done: Callable[[Any], object] | None
    refused: Refused | None
    failed: Callable[[], object] | None


class _InlineExecutor(Executor):
    def submit(self, job: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(job(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


class Worker:
    """A queue of slow jobs, such as reading the disk. One thread owns it, and calls its methods.

        worker.submit(lambda: school.rounds.count(), done=self.show_count)

    The job runs on the worker's thread, so it takes values and returns values, and never touches a
    screen. `done` runs later on the owner's thread, in `deliver`. Jobs run in the order given, so
    one that reads sees what an earlier one wrote.
    """

    def __init__(
        self,
        name: str = "worker",
        *,
        inline: bool = False,
        forgiving: bool = False,
        wake: Callable[[], object] = lambda: None,
    ) -> None:
        """`inline` runs each job inside `submit`, so that tests repeat exactly.

        `forgiving` logs a job's error and calls its `failed`, where `deliver` would raise it.
        `wake` is called, on any thread, when there is a result to deliver.
        """
        self._executor = _InlineExecutor() if inline else ThreadPoolExecutor(1, name)
        self._cpu_executor = _InlineExecutor() if inline else ThreadPoolExecutor(1, f"{name}-cpu")
        self._forgiving, self._wake = forgiving, wake
        self._jobs: deque[_Job] = deque()  # until each has been delivered

    def share(self) -> "Worker":
        """Make a worker for another seat. It uses these threads, and delivers only its own jobs.

        Call `finish` on the original alone: that waits for the jobs of all of them.
        """
        other = copy.copy(self)
        other._jobs = deque()
        return other

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] | None = None,
        refused: Refused | None = None,
        *,
        failed: Callable[[], object] | None = None,
        cpu_bound: bool = False,
    ) -> None:
        """Queue a job. `done` gets its result, and `refused` the text of a `Refusal`.

        A `cpu_bound` job, such as hashing a password, runs on a second thread so that it holds up
        no other seat. It may therefore start before jobs that were submitted earlier.
        """
        executor = self._cpu_executor if cpu_bound else self._executor
        future = executor.submit(copy_context().run, self._run, job)
        self._jobs.append(_Job(future, done, refused, failed))
        future.add_done_callback(lambda _future: self._wake())

    def _run(self, job: Callable[[], T]) -> T:
        try:
            return job()
        except Exception:
            if self._forgiving:
                log.exception("A job failed")
                time.sleep(PAUSE_AFTER_ERROR)
            raise

    def deliver(self) -> bool:
        """Call back for the oldest job, if it has ended, and return whether it had."""
        if not self._jobs or not self._jobs[0].future.done():
            return False
        job = self._jobs.popleft()
        error = job.future.exception()
        if error is None:
            if job.done:
                job.done(job.future.result())
        elif job.refused and isinstance(error, Refusal):
            job.refused(str(error))
        elif not self._forgiving:
            raise error
        elif job.failed:
            job.failed()
        return True

    def finish(self, timeout: float | None = None) -> None:
        """Wait for every job, so that nothing is left half written, and take no more.

        Give a timeout if a job may hang, as on a network drive that has gone. See `has_stuck_job`.
        """
        patient = timeout is None
        _abandoned.extend(wait([job.future for job in self._jobs], timeout).not_done)
        for executor in (self._executor, self._cpu_executor):
            executor.shutdown(wait=patient, cancel_futures=not patient)
