"""A plain subspace for each place in the picture, which sees what is missing or in the wrong place."""

import numpy as np

from ism_desktop.core.method.subspace import energy, sine, unit
from ism_desktop.core.records import Array

RANK = 16
_SPARE_DIRECTIONS = 8
_ITERATIONS = 3


def to_blocks(cells: Array, layout: tuple[int, int, int, int]) -> Array:
    """Average (pictures, cells, features) over square blocks of cells, and scale the blocks to length 1."""
    rows, side, columns, _ = layout
    if side == 1:
        return cells
    means = cells.reshape(len(cells), *layout, -1).mean(axis=(2, 4))
    return unit(means.reshape(len(cells), rows * columns, -1))


class LocalSubspaces:
    """Fits all places at once from the pictures' Gram matrices, which every fold shares."""

    def __init__(self, blocks: Array) -> None:
        self._places = blocks.transpose(1, 0, 2)
        self._gram = self._places @ self._places.mT

    def fit(self, weights: Array) -> Array:
        """Bases of shape (places, rank, features), from the pictures whose weight is above 0."""
        used = int(np.count_nonzero(weights))
        roots = np.sqrt(weights, dtype=np.float32)[:, None]
        width = min(used, RANK + _SPARE_DIRECTIONS)
        # Subspace iteration: only the leading eigenvectors are needed, and a full solve per place is 5 times slower.
        span = np.random.default_rng(0).standard_normal((len(weights), width), dtype=np.float32)
        for _ in range(_ITERATIONS):
            span = np.linalg.qr(roots * (self._gram @ (roots * span))).Q
        span = roots * span
        values, vectors = np.linalg.eigh(span.mT @ (self._gram @ span))
        values, vectors = values[:, None, -RANK:], vectors[..., -RANK:]
        # A place that looks the same in every picture has fewer directions than RANK; the rest would be rounding noise.
        scale = np.where(values > 1e-5 * values[..., -1:], 1 / np.sqrt(values.clip(min=1e-12)), 0)
        bases: Array = (span @ (vectors * scale)).mT @ self._places
        return bases


def local_residuals(blocks: Array, bases: Array) -> Array:
    """Equation 6 for each block of each picture, against its own place's subspace: (pictures, places)."""
    return sine(energy(blocks.transpose(1, 0, 2) @ bases.mT)).T
