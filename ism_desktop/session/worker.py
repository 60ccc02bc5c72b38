"""Run long work off the owner's thread, with progress and cancelling."""

import logging
import queue
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ism_desktop.core.errors import Cancelled, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import clock

T = TypeVar("T")
_CAPACITY = 16


class Job:
    def __init__(self, work: Callable[[Progress], Any], then: Callable[[Any], None], failed: Callable[[str], None]):
        self._work, self._then, self._failed = work, then, failed
        self.progress = "", 0, 0
        self.cancelled = False
        self.deliver: Callable[[], None] | None = None
        """Set when the work has ended: hands over its result or its failure."""

    def _report(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = stage, done, total

    def run(self) -> None:
        try:
            self._report("", 0, 0)
            self.deliver = partial(self._then, self._work(self._report))
        except Cancelled:
            self.deliver = lambda: None
        except (Refusal, OSError) as error:
            self.deliver = partial(self._failed, str(Refusal.of(error)))
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed")
            self.deliver = partial(
                self._failed, tr("That failed ({}). The log has the details.").format(type(error).__name__)
            )


class Worker:
    """One thread and a bounded queue. Results reach the owner, on its own thread, when it calls `deliver`."""

    def __init__(self, name: str, failed: Callable[[str], None]) -> None:
        self._failed = failed
        self.jobs: deque[Job] = deque()
        """Waiting, running or not yet delivered, oldest first."""
        self._waiting: queue.Queue[Job | None] = queue.Queue(_CAPACITY + 1)
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    @property
    def has_room(self) -> bool:
        return len(self.jobs) < _CAPACITY and not self._stopped

    def submit(
        self, work: Callable[[Progress], T], then: Callable[[T], None], failed: Callable[[str], None] | None = None
    ) -> Job:
        job, failed = Job(work, then, failed or self._failed), failed or self._failed
        if self.has_room:
            self.jobs.append(job)
            self._waiting.put_nowait(job)
        else:
            failed(tr("The station is busy. Try again in a moment."))
        return job

    def deliver(self) -> None:
        while self.jobs and (deliver := self.jobs[0].deliver):
            self.jobs.popleft()
            try:
                deliver()
            except Refusal as error:
                self._failed(str(error))

    def cancel(self) -> None:
        for job in self.jobs:
            job.cancelled = True

    def stop(self) -> None:
        self.cancel()
        if not self._stopped:
            self._stopped = True
            self._waiting.put_nowait(None)

    def join(self, timeout_s: float) -> bool:
        self._thread.join(timeout_s)
        return not self._thread.is_alive()

    def _run(self) -> None:
        while job := self._waiting.get():
            job.run()
            del job  # Its result may be large, and the next job may be long in coming.


class Workers(NamedTuple):
    """One for each kind of work, so that a slow kind holds up no other."""

    teaching: Worker
    """For everything that opens the network."""
    files: Worker
    reports: Worker
    """For exports, which may take minutes."""
    lookups: Worker
    """For questions to the history, and for saving the window's state."""
    pictures: Worker
    """For reading and drawing what is on screen."""

    @classmethod
    def start(cls, failed: Callable[[str], None]) -> "Workers":
        return cls(*(Worker(name, failed) for name in cls._fields))

    @property
    def busy(self) -> Job | None:
        """The long job to show progress for."""
        jobs = [*self.reports.jobs, *self.files.jobs, *self.teaching.jobs]
        return next((job for job in jobs if job.progress[0]), jobs[0] if jobs else None)

    def cancel_busy(self) -> None:
        if job := self.busy:
            job.cancelled = True

    def stop(self, timeout_s: float) -> bool:
        """Says whether every thread has ended in time."""
        for worker in self:
            worker.stop()
        end = clock() + timeout_s
        ended = [worker.join(max(0, end - clock())) for worker in self]
        return all(ended)
