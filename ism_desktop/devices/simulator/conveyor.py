"""A simulated conveyor: plates that ride through the camera's view from the left."""

from collections.abc import Callable, Collection
from functools import lru_cache

import numpy as np

from ism_desktop.core.records import Frame
from ism_desktop.devices.simulator.plates import SIZE, Exposure, Plate, Simulation, photograph

PITCH_PX, STEP_PX = 760, 31
_LEAD_IN_PX = 1000
_VISIBLE_PX = SIZE[0] / 2 + 230
_TOUCHING_PX = 385


class Conveyor:
    """The belt starts empty. Each plate in `touching` rides up against the one before it."""

    def __init__(self, seed: int, defect_share: float = 0, touching: Collection[int] = ()) -> None:
        simulation, self._touching = Simulation(seed), touching
        self._random = np.random.default_rng([seed, 0, 2])
        self._plate: Callable[[int], Plate] = lru_cache(maxsize=6)(
            lambda number: simulation.plate(number, simulation.defect_on_line(number, defect_share))
        )

    def centred_at(self, number: int) -> float:
        """How far the belt has run when this plate, counted from 1, is in the middle."""
        closing_up = PITCH_PX - _TOUCHING_PX if number in self._touching else 0
        return _LEAD_IN_PX + (number - 1) * PITCH_PX - closing_up

    def frame(self, run_px: float, taken_at: float) -> Frame:
        """The picture when the belt has run this far, named after the plate that is nearest to the middle."""
        nearest = round((run_px - _LEAD_IN_PX) / PITCH_PX) + 1
        offsets = {n: run_px - self.centred_at(n) for n in range(max(1, nearest - 1), nearest + 3)}
        plates = [(self._plate(n), along) for n, along in offsets.items() if abs(along) < _VISIBLE_PX]
        name = min(plates, key=lambda pair: abs(pair[1]))[0].name if plates else "simulated belt"
        return Frame(name, photograph(plates, Exposure.drawn(self._random, flicker=0.3)), taken_at=taken_at)
