"""Which good pictures go into the fit, and with what weight, so that memory does not grow with their number."""

import warnings

import numpy as np
import scipy

from ism_desktop.core.method.folds import rank_within
from ism_desktop.core.records import Array

PICTURES_PER_PART = 6
_LOOKS = 16
_BATCH_SHARE, _HIGHEST_WEIGHT = 0.12, 8


def choose_varied(mean_cells: Array, batches: Array, usable: Array, capacity: int) -> Array:
    """Indices of up to `capacity` usable pictures, taken in turn from each look, so that a rare look counts too.

    A look is a cluster of the pictures' mean features. Pictures added in later batches get up to half the places.
    """
    order = np.random.default_rng(0).permutation(np.flatnonzero(usable))
    if len(order) <= capacity:
        return np.sort(order)
    with warnings.catch_warnings(action="ignore"):  # An empty cluster does no harm.
        _, looks = scipy.cluster.vq.kmeans2(mean_cells[order], _LOOKS, minit="++", rng=0)
    turns = rank_within(looks)
    added = np.flatnonzero(batches[order] > 0)
    turns[added[np.argsort(rank_within(batches[order][added]), kind="stable")[: capacity // 2]]] = -1
    return np.sort(order[np.argsort(turns, kind="stable")[:capacity]])


def choose_fair(batches: Array, usable: Array, capacity: int) -> Array:
    """Indices of up to `capacity` usable pictures at random, with each batch's share as in `votes`."""
    order = np.random.default_rng(1).permutation(np.flatnonzero(usable))
    turns = rank_within(batches[order]) / np.bincount(batches[order]).clip(max=capacity)[batches[order]]
    return np.sort(order[np.argsort(turns, kind="stable")[:capacity]])


def votes(batches: Array, capacity: int) -> Array:
    """How often each picture counts for the limit.

    No batch has more say than `capacity` pictures, or thousands of old parts would set the limit for a new batch.
    """
    shares = np.minimum(1, capacity / np.bincount(batches)[batches])
    counts: Array = np.rint(shares / shares.min()).astype(int)
    return counts


def batch_weights(batches: Array) -> Array:
    """A correction or a small new batch weighs more than its share, or it would hardly move the subspaces."""
    sizes = np.bincount(batches)[batches]
    return np.where(batches > 0, np.clip(_BATCH_SHARE * len(batches) / sizes, 1, _HIGHEST_WEIGHT), 1.0)
