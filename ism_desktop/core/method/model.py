"""A fitted model, and how its three responses become a heat map and a score."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ism_desktop.core.records import Array

WORST_CELLS = 3
_BACKGROUND_SHARE = 0.5


class Responses(NamedTuple):
    """What a model makes of pictures. The last axis runs over cells, or over blocks for `local`."""

    shared: Array
    local: Array
    match: Array


@dataclass(frozen=True, eq=False)
class Grid:
    """How a picture's cells are arranged, and which of them are inspected."""

    layout: tuple[int, int, int, int]
    """(block rows, side, block columns, side), where a block is `side` x `side` cells."""
    inspected: Array
    """Booleans, (cell rows, cell columns)."""

    @cached_property
    def _places(self) -> tuple[Array, Array]:
        """The number of each inspected cell, and that of its block."""
        (rows, columns), (_, side, blocks_across, _) = np.nonzero(self.inspected), self.layout
        return np.flatnonzero(self.inspected), rows // side * blocks_across + columns // side

    def maps(self, responses: Responses) -> Array:
        """The three responses over the inspected cells alone: (3, ..., inspected cells)."""
        cells, blocks = self._places
        maps = np.stack([responses.shared[..., cells], responses.local[..., blocks], responses.match[..., cells]])
        # A good part with a coarser finish raises every cell a little; a defect raises a few by a lot.
        maps[:2] -= _BACKGROUND_SHARE * maps[:2].mean(axis=-1, keepdims=True)
        return maps


@dataclass(frozen=True, eq=False)
class Blend:
    """The weighted sum of the three maps, on the operator's scale."""

    weights: Array
    """(3,)"""
    offsets: Array
    """(inspected cells,)"""
    match_floors: Array
    """(inspected cells,): only a match above these counts, so that one taught kind of defect drowns no other."""

    def __call__(self, maps: Array) -> Array:
        shared, local, match = self.weights
        blended: Array = shared * maps[0] + local * maps[1] + match * (maps[2] - self.match_floors).clip(min=0)
        blended += self.offsets
        return blended


def peak(cells: Array) -> Array:
    """A picture's score: the mean of its worst cells. Their number is fixed, so a speck counts in any picture."""
    count = min(WORST_CELLS, cells.shape[-1])
    scores: Array = np.partition(cells, -count, axis=-1)[..., -count:].mean(axis=-1, dtype=np.float64)
    return scores


@dataclass(frozen=True, eq=False)
class Model:
    """All that is needed to score cells. The arrays are float32."""

    scale: Array
    """(features,): evens out the network's channels."""
    shared: Array
    """(rank, features): the improved subspace of all cells."""
    local: Array
    """(blocks, rank, features): the subspace of each place."""
    match: Array
    """(features,): responds to the taught defects. Zero without any."""
    blend: Blend

    def arrays(self) -> dict[str, Array]:
        return {"scale": self.scale, "shared": self.shared, "local": self.local, "match": self.match}
