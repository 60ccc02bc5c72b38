"""A defective picture, and the patches that its clicks stand for."""

import numpy as np

from ism_desktop.core.errors import Refusal
from ism_desktop.core.model import WORST_CELLS
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Array, Spot
from ism_desktop.core.study import Scored, standardise
from ism_desktop.core.subspace import unit
from ism_desktop.core.tuning import PRIOR, apply_clicks
from ism_desktop.station.good_parts import GoodParts
from ism_desktop.station.reading import Seen


class DefectPicture:
    def __init__(self, good: GoodParts, seen: Seen) -> None:
        self.likeness, self._good, self._grid = seen.likeness, good, good.reader.lens.grid
        self._to_cells = np.linalg.inv(seen.prepared.to_picture)
        self._cells = good.reader.extract(seen.prepared.pixels).copy()
        standardise(self._cells[None], good.scale)
        self._rows, self._columns = np.nonzero(self._grid.inspected)
        self._unusual = Scored([self._cells], good.whole, self._grid).maps(apply_clicks(good.whole, [], PRIOR))[0, 0]
        self._against_folds: dict[int, Scored] = {}

    def against_fold(self, fold: int) -> Scored:
        if fold not in self._against_folds:
            self._against_folds[fold] = Scored([self._cells], self._good.left_out.fits[fold], self._grid)
        return self._against_folds[fold]

    def patches(self, example: Example) -> Array:
        """One row for each click, or for the most unusual spot if there is no click."""
        worst = self._unusual.argmax()
        places = [self._cell_at(example, click) for click in example.clicks]
        return np.array([self._patch(*place) for place in places or [(self._rows[worst], self._columns[worst])]])

    def _cell_at(self, example: Example, click: Spot) -> tuple[int, int]:
        column, row, _ = np.floor(self._to_cells @ (click.x + 0.5, click.y + 0.5, 1) + 0.499).astype(int)
        if not ((self._rows == row) & (self._columns == column)).any():
            raise Refusal(
                f"The click at {click.x:.0f}, {click.y:.0f} on {example.name} is outside the inspected area. "
                "Remove the click, or change the regions and ignored areas."
            )
        return row, column

    def _patch(self, row: int, column: int) -> Array:
        """The mean of the most unusual cells around a place, which forgives a click that is a little off."""
        near = np.flatnonzero((abs(self._rows - row) <= 1) & (abs(self._columns - column) <= 1))
        chosen = near[np.argsort(self._unusual[near])[-WORST_CELLS:]]
        return unit(self._cells[np.flatnonzero(self._grid.inspected)[chosen]].mean(axis=0))
