"""The simulated line as a source."""

import itertools
import threading
from collections.abc import Iterator

from ism_desktop.core.records import Frame
from ism_desktop.devices.simulation import Simulation


class SimulatedSource:
    live = False

    def __init__(self, seed: int = 1, defect_share: float = 0.12, cycle_s: float = 0.6) -> None:
        self._seed, self._defect_share, self._cycle_s = seed, defect_share, cycle_s

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        simulation = Simulation(self._seed)
        for number in itertools.count(1):
            part = simulation.next_on_line(number, self._defect_share)
            yield Frame(part.name, part.pixels)
            if stop.wait(self._cycle_s):
                return
