"""Tell a camera's new pictures from queued and repeated ones."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

import cv2
import numpy as np

from ism_desktop.core.records import Frame, Pixels, clock

T = TypeVar("T")
_FROZEN_S, _FROZEN_TRIGGERS = 2.0, 2
_BACKLOG_S, _LEAST_WAIT_S = 1.0, 0.002
_REAL_CHANGE = 24


def stamped(read: Callable[[], T | None]) -> Iterator[tuple[T, float]]:
    """Read until there is nothing, and give each picture a time that is no later than its taking.

    A picture that had to be waited for was taken after the one before it arrived. One that was there at once was in a
    queue, for nobody knows how long. The queue that builds up while a camera opens is dropped.
    """
    opened, count, taken_at = clock(), 0, None
    while True:
        asked, working = clock(), time.thread_time()
        if (picture := read()) is None:
            return
        now, count = clock(), count + 1
        waited = now - asked - (time.thread_time() - working)
        if waited > max(_LEAST_WAIT_S, min((now - opened) / count, 0.2) / 4):
            taken_at = asked
        if taken_at or now - opened > _BACKLOG_S:
            yield picture, taken_at or opened


class FreezeWatch:
    """A sensor's noise makes every picture of a still scene differ, so an exact repeat is not a new picture."""

    def __init__(self) -> None:
        self._key: Pixels | None = None
        self._repeats, self._new_at = 0, clock()

    def is_new(self, frame: Frame) -> bool:
        pixels, key = frame.pixels, self._key
        assert pixels is not None
        if key is None or key.shape != pixels.shape:
            new = True
        elif frame.keyframe:
            new = not (np.array_equal(pixels[::16], key[::16]) and np.array_equal(pixels, key))
        else:
            # Between keyframes an encoder drops the noise, so there only a real change says anything.
            new = not self._repeats or cv2.norm(pixels[::8], key[::8], cv2.NORM_INF) > _REAL_CHANGE
        self._key = pixels if frame.keyframe else key
        self._repeats = 0 if new else self._repeats + 1
        self._new_at = clock() if new else self._new_at
        return new

    def frozen(self, triggered: bool) -> bool:
        if triggered:
            return self._repeats >= _FROZEN_TRIGGERS
        return self._repeats > 0 and clock() - self._new_at > _FROZEN_S
