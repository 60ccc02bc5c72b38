"""A defective picture, and the patches that its clicks stand for."""

import numpy as np

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.method.fitting import Scored, standardise
from ism_desktop.core.method.model import WORST_CELLS
from ism_desktop.core.method.subspace import unit
from ism_desktop.core.method.tuning import PRIOR, apply_clicks
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Array, Spot
from ism_desktop.teaching.features import Seen
from ism_desktop.teaching.good_parts import GoodParts

_Cell = tuple[int, int]
_MIRRORS = (0,), (1,), (0, 1)


class DefectPicture:
    def __init__(self, good: GoodParts, seen: Seen) -> None:
        self.likeness, self._prepared = seen.likeness, seen.prepared
        self._good, self._grid = good, good.reader.preprocessor.grid
        self._cells = self._cells_of(seen.prepared.pixels)
        self._rows, self._columns = np.nonzero(self._grid.inspected)
        self._unusual = Scored([self._cells], good.fit.whole, self._grid).maps(apply_clicks(good.fit.whole, [], PRIOR))[
            0, 0
        ]
        self._against_folds: dict[int, Scored] = {}
        self._patches: dict[_Cell, Array] = {}

    def against_fold(self, fold: int) -> Scored:
        if fold not in self._against_folds:
            self._against_folds[fold] = Scored([self._cells], self._good.sample.left_out.fits[fold], self._grid)
        return self._against_folds[fold]

    def patches(self, example: Example) -> Array:
        """One row for each clicked cell, or for the most unusual spot if there is no click."""
        places = {self._cell_at(example, click) for click in example.clicks}
        if not places:
            worst = self._unusual.argmax()
            places = {(self._rows[worst], self._columns[worst])}
        if new := places - self._patches.keys():
            shape = *self._grid.inspected.shape, -1
            # The same defect may point the other way, or lie at the other edge, on the next part.
            mirrored = (self._cells_of(np.flip(self._prepared.pixels, axes).copy()) for axes in _MIRRORS)
            cells = self._cells.reshape(shape) + sum(
                np.flip(cells.reshape(shape), axes) for cells, axes in zip(mirrored, _MIRRORS, strict=True)
            )
            self._patches |= {place: unit(cells[self._worst_near(*place)].mean(axis=0)) for place in new}
        return np.array([self._patches[place] for place in sorted(places)])

    def _cells_of(self, pixels: Array) -> Array:
        cells = self._good.reader.extract(pixels).copy()
        standardise(cells[None], self._good.scale)
        return cells

    def _cell_at(self, example: Example, click: Spot) -> _Cell:
        at = np.linalg.solve(self._prepared.to_picture, (click.x + 0.5, click.y + 0.5, 1))
        column, row, _ = np.floor(at + 0.5 - 1e-6).astype(int)
        if not ((self._rows == row) & (self._columns == column)).any():
            raise Refusal(
                tr(
                    "The click at {:.0f}, {:.0f} on {} is outside the inspected area. Remove the click, or change "
                    "the regions and ignored areas."
                ).format(click.x, click.y, example.name)
            )
        return row, column

    def _worst_near(self, row: int, column: int) -> tuple[Array, Array]:
        """The most unusual cells around a place, which forgives a click that is a little off."""
        near = np.flatnonzero((abs(self._rows - row) <= 1) & (abs(self._columns - column) <= 1))
        chosen = near[np.argsort(self._unusual[near])[-WORST_CELLS:]]
        return self._rows[chosen], self._columns[chosen]
