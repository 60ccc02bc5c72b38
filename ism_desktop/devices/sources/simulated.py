"""The simulated line as a source. A rate is in parts a second, and 0 is as fast as they are taken."""

import contextlib
import itertools
import queue
import threading
from collections.abc import Iterator
from dataclasses import replace

from ism_desktop.core.records import Frame, clock
from ism_desktop.devices.simulator.conveyor import PITCH_PX, STEP_PX, Conveyor
from ism_desktop.devices.simulator.plates import Simulation

SEED, DEFECT_SHARE = 1, 0.12
_FRAME_S = 1 / 30


def _parts() -> Iterator[Frame]:
    simulation = Simulation(SEED)
    for number in itertools.count(1):
        part = simulation.part(number, simulation.defect_on_line(number, DEFECT_SHARE))
        yield Frame(part.name, part.pixels)


def _paced(frames: Iterator[Frame], rate: float, stop: threading.Event) -> Iterator[Frame]:
    due = clock()
    for frame in frames:
        yield frame
        due = max(due + (1 / rate if rate else 0), clock())
        if stop.wait(due - clock()):
            return


class SimulatedParts:
    """One picture of each part."""

    live = False

    def __init__(self, rate: float) -> None:
        self._rate = rate

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        return _paced(_parts(), self._rate, stop)


class SimulatedConveyor(SimulatedParts):
    """Parts ride through the view, for the automatic trigger."""

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        conveyor, start = Conveyor(SEED, DEFECT_SHARE), clock()
        frames = (conveyor.frame(count * STEP_PX, start + count * _FRAME_S) for count in itertools.count())
        return _paced(frames, self._rate * PITCH_PX / STEP_PX, stop)


class SimulatedCamera:
    """Photographs the next part each time that it is asked."""

    live = True

    def __init__(self) -> None:
        self._requests: queue.SimpleQueue[float] = queue.SimpleQueue()

    def request(self, at: float) -> None:
        self._requests.put(at)

    def frames(self, stop: threading.Event) -> Iterator[Frame | None]:
        parts = _parts()
        while not stop.is_set():
            yield None
            with contextlib.suppress(queue.Empty):
                at = self._requests.get(timeout=0.2)
                while clock() < at and not stop.wait(at - clock()):
                    pass
                yield replace(next(parts), triggered=True)
