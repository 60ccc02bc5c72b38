"""Tell a camera's new pictures from queued ones."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from ism_desktop.core.records import clock

T = TypeVar("T")
_BACKLOG_S, _LEAST_WAIT_S = 1.0, 0.002
_LEARNING_S, _SLOW, _CLOCK_DRIFT, _BEHIND_S, _HOPELESS_S = 2.0, 1.3, 0.002, 0.7, 2.0


def stamped(read: Callable[[], T | None]) -> Iterator[tuple[T, float]]:
    """Read until there is nothing, and give each picture a time that is no later than its taking.

    A picture that had to be waited for was taken after the one before it arrived. One that was there at once was in a
    queue, for nobody knows how long. The queue that builds up while a camera opens is dropped.
    """
    opened, count, taken_at = clock(), 0, None
    usual_work_s = 0.0
    while True:
        asked, working = clock(), time.thread_time()
        if (picture := read()) is None:
            return
        now, count = clock(), count + 1
        # Windows counts a thread's time in steps of 16 ms, so a single reading may show none of the decoding.
        work_s = time.thread_time() - working
        usual_work_s += (work_s - usual_work_s) / min(count, 16)
        waited = now - asked - max(work_s, usual_work_s)
        if waited > max(_LEAST_WAIT_S, min((now - opened) / count, 0.2) / 4):
            taken_at = asked
        if taken_at or now - opened > _BACKLOG_S:
            yield picture, taken_at or opened


class StreamLag:
    """How far a stream has fallen behind its camera. On a slow link every frame is waited for, and is old all the same.

    The camera's own times tell it. A stream without any is held to the rate that it had at first.
    """

    def __init__(self) -> None:
        self.seconds = 0.0
        self._first: float | None = None
        self._last = self._stamp = self._well_at = self._pace = self._period = 0.0
        self._count = 0

    @property
    def hopeless(self) -> bool:
        """Only a new connection would bring current pictures."""
        return self._last - self._well_at > _HOPELESS_S

    def see(self, now: float, stamp: float | None) -> None:
        interval, step = now - self._last, None if stamp is None else stamp - self._stamp
        self._last, self._stamp, self._count = now, stamp or 0, self._count + 1
        if self._first is None:
            self._first = now
        elif step is not None:
            self.seconds += interval - step - _CLOCK_DRIFT * interval
        elif now - self._first < _LEARNING_S or not self._period:
            self._pace = self._period = (now - self._first) / (self._count - 1)
        else:
            self._pace += (interval - self._pace) / 4
            self.seconds += interval - self._period * (1 if self._pace > _SLOW * self._period else _SLOW)
        self.seconds = max(self.seconds, 0)
        self._well_at = now if self.seconds < _BEHIND_S else self._well_at or now
