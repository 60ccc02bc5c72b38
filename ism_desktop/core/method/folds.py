"""Deal parts into folds for cross-validation."""

import numpy as np

from ism_desktop.core.records import Array

FOLDS, LEAST_PARTS = 5, 8


def deal(parts: Array) -> Array:
    """A fold for each picture. A part's pictures stay together, and the folds come out even."""
    sizes, filled = np.bincount(parts), np.zeros(FOLDS, int)
    fold_of_part = np.zeros(len(sizes), int)
    for part in np.argsort(-sizes, kind="stable"):
        fold_of_part[part] = filled.argmin()
        filled[fold_of_part[part]] += sizes[part]
    folds: Array = fold_of_part[parts]
    return folds


def rank_within(groups: Array) -> Array:
    """For each item, how many earlier items share its group."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), int)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks
