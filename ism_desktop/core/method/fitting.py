"""What can be learned from the good pictures alone: one fit on all of them, and one without each fold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.method.folds import FOLDS
from ism_desktop.core.method.local_subspaces import LocalSubspaces, local_residuals, to_blocks
from ism_desktop.core.method.model import Blend, Grid, Model, Responses
from ism_desktop.core.method.subspace import ImprovedSubspace, Spectrum, energy, sine, unit
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.records import Array

_SUMMED_CELLS = 40_000
_CELLS_AT_ONCE = 4096


def channel_scale(cells: Array) -> Array:
    """Damp the loud channels so that the quiet ones are heard. `cells` is (n, cells, features)."""
    loudness = np.sqrt(np.mean([np.square(picture[::5]).mean(axis=0) for picture in cells], axis=0))
    scale: Array = 1 / np.sqrt(loudness + 0.3 * loudness.mean())
    return scale


def standardise(cells: Array, scale: Array) -> None:
    """Scale the channels and bring each cell to length 1, in place. `cells` is (n, cells, features)."""
    for picture in cells:
        picture[:] = unit(picture * scale)


@dataclass(frozen=True, eq=False)
class GoodFit:
    spectrum: Spectrum
    local: Array


class Fitter:
    """Fits weighted choices of one set of pictures, sharing the sums between them."""

    def __init__(self, cells: Array, folds: Array, weights: Array, grid: Grid, progress: Progress) -> None:
        self._cells, self._folds, self._weights = cells, folds, weights.copy()
        self._inspected = np.flatnonzero(grid.inspected)
        # Neighbouring cells overlap so much that every second or third tells as much as all.
        self._step = math.ceil(np.count_nonzero(weights) * len(self._inspected) / _SUMMED_CELLS)
        folds_done = tracked(range(FOLDS), FOLDS, tr("Summing good parts"), progress)
        self._sums = [self._sum(np.flatnonzero((folds == fold) & (weights > 0))) for fold in folds_done]
        self._local = LocalSubspaces(to_blocks(cells, grid.layout))

    def _sum(self, pictures: Array) -> Array:
        total = np.zeros((self._cells.shape[2],) * 2, np.float32)
        at_once = max(1, _CELLS_AT_ONCE * self._step // len(self._inspected))
        for start in range(0, len(pictures), at_once):
            rows = np.concatenate([self._rows(picture) for picture in pictures[start : start + at_once]])
            total += rows.T @ rows
        return total

    def _rows(self, picture: int) -> Array:
        chosen = np.random.default_rng(picture).permutation(self._inspected)[:: self._step]
        rows: Array = self._cells[picture, chosen] * np.float32(math.sqrt(self._weights[picture]))
        return rows

    def set_aside(self, pictures: Array) -> None:
        """Take these pictures (booleans) out of all later fits."""
        for fold in np.unique(self._folds[pictures]):
            self._sums[fold] -= self._sum(np.flatnonzero(pictures & (self._folds == fold)))
        self._weights[pictures] = 0

    def fit(self, without_fold: int | None = None) -> GoodFit:
        moment = np.sum([total for fold, total in enumerate(self._sums) if fold != without_fold], axis=0)
        local = self._local.fit(np.where(self._folds == without_fold, 0, self._weights))
        return GoodFit(Spectrum.of(moment / np.trace(moment)), local)


@dataclass(frozen=True, eq=False)
class DefectFit:
    """What the clicks add to a fit of good parts."""

    subspace: ImprovedSubspace
    rank: int
    match: Array


def fit_defects(fit: GoodFit, patches: Array, eta: float, c: float) -> DefectFit:
    """Push the defect patches (rows) out of the shared subspace, and build the filter that responds to them."""
    spectrum, rank = fit.spectrum, fit.spectrum.rank(eta)
    match = np.zeros(len(spectrum.values), np.float32)
    if len(patches):
        # A whitened matched filter for each patch, mixed by ridge regression so that every patch gets a like response:
        # a plain mean would let five of one kind drown one of another.
        coordinates = patches @ spectrum.vectors
        variances = spectrum.values.clip(min=0) + max(spectrum.values[rank - 1], 1e-7)
        whitened = unit(coordinates / np.sqrt(variances))
        mix = np.linalg.solve(whitened @ whitened.T + 0.3 * np.eye(len(patches)), np.ones(len(patches)))
        match = spectrum.vectors @ (unit(mix @ whitened) / np.sqrt(variances)).astype(np.float32)
    return DefectFit(ImprovedSubspace(eta, c).fit_near(spectrum, patches), rank, match)


def build_model(scale: Array, fit: GoodFit, defect_fit: DefectFit, blend: Blend) -> Model:
    return Model(scale, np.ascontiguousarray(defect_fit.subspace.basis_.T), fit.local, defect_fit.match, blend)


class Scored:
    """Pictures against one fit. The large products are kept, so a click costs only its own few directions."""

    def __init__(self, pictures: Sequence[Array], fit: GoodFit, grid: Grid) -> None:
        self._pictures, self._fit, self._grid = pictures, fit, grid
        self._inside = {0: np.zeros((len(pictures), grid.inspected.size), np.float32)}
        self._local = np.zeros((len(pictures), len(fit.local)), np.float32)
        for start in range(0, len(pictures), 16):
            blocks = np.concatenate([to_blocks(cells[None], grid.layout) for cells in pictures[start : start + 16]])
            self._local[start : start + 16] = local_residuals(blocks, fit.local)

    def maps(self, defect_fit: DefectFit) -> Array:
        """As `Grid.maps`, for a model made of the fit and this defect fit: (3, pictures, inspected cells)."""
        subspace = defect_fit.subspace
        gained = subspace.span_[:, defect_fit.rank :]
        directions = np.hstack([gained, subspace.dropped_, defect_fit.match[:, None]])
        inside = self._energy_inside(defect_fit.rank).copy()
        match = np.empty_like(inside)
        for index, cells in enumerate(self._pictures):
            along = cells @ directions
            inside[index] += energy(along[:, : gained.shape[1]]) - energy(along[:, gained.shape[1] : -1])
            match[index] = along[:, -1]
        return self._grid.maps(Responses(sine(inside), self._local, match))

    def _energy_inside(self, rank: int) -> Array:
        if rank not in self._inside:
            known = max(lower for lower in self._inside if lower < rank)
            further = np.ascontiguousarray(self._fit.spectrum.vectors[:, known:rank])
            inside = self._inside[known].copy()
            for index, cells in enumerate(self._pictures):
                inside[index] += energy(cells @ further)
            self._inside[rank] = inside
        return self._inside[rank]


class LeftOut:
    """Pictures, each against the fit that left out its fold."""

    def __init__(self, pictures: Sequence[Array], folds: Array, fits: Sequence[GoodFit], grid: Grid) -> None:
        self.fits, self.grid, self._folds = fits, grid, folds
        self._scored = [
            Scored([pictures[index] for index in np.flatnonzero(folds == fold).tolist()], fit, grid)
            for fold, fit in enumerate(fits)
        ]

    def maps(self, defect_fits: Sequence[DefectFit]) -> Array:
        """The pictures' maps in their own order, given a defect fit for each fold."""
        maps = np.empty((3, len(self._folds), np.count_nonzero(self.grid.inspected)), np.float32)
        for fold, (scored, defect_fit) in enumerate(zip(self._scored, defect_fits, strict=True)):
            maps[:, self._folds == fold] = scored.maps(defect_fit)
        return maps
