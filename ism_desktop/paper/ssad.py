"""Semi-supervised anomaly detection: Görnitz, Kloft, Rieck and Brefeld, JAIR 46, 2013."""

import itertools
from collections import defaultdict
from typing import Self

import numpy as np
import piqp

from ism_desktop.core.method.subspace import unit
from ism_desktop.core.records import Array
from ism_desktop.paper.protocol import RecipeSettings, Split, best

# The grids of the ISM paper. A tie goes to the earlier.
GAMMAS, TRADE_OFFS = (1.0, 10.0, 0.1, 100.0, 0.01), (0.1, 1.0, 0.01)
KAPPA = 1.0


class Ssad:
    """The convex form, on a kernel matrix with a constant diagonal. It solves the dual problem

    minimise ½ Σ aᵢ aⱼ yᵢ yⱼ Kᵢⱼ, where Σ yᵢ aᵢ = 1, the labelled aᵢ sum to `KAPPA` or more, and 0 ≤ aᵢ ≤ `trade_off`.
    """

    weights_: Array
    """yᵢ aᵢ"""
    threshold_: float
    margin_: float
    """Labelled samples lie this far on their own side of the threshold, or pay for it."""

    def __init__(self, trade_off: float) -> None:
        self.trade_off = trade_off

    def fit(self, kernel: Array, labels: Array) -> Self:
        """A label is 1 for normal, -1 for anomalous and 0 for unknown. Raises ValueError if there is no solution."""
        signs, count = np.where(labels < 0, -1.0, 1.0), len(labels)
        solver = piqp.DenseSolver()
        solver.setup(
            P=np.asfortranarray(kernel * np.outer(signs, signs)),
            c=np.zeros(count),
            A=np.asfortranarray(signs[None]),
            b=np.ones(1),
            G=np.asfortranarray(abs(labels)[None], float),
            h_l=np.array([KAPPA if labels.any() else -1.0]),
            h_u=np.array([np.inf]),
            x_l=np.zeros(count),
            x_u=np.full(count, self.trade_off),
        )
        if (status := solver.solve()) != piqp.PIQP_SOLVED:
            raise ValueError(f"SSAD has no solution with the trade-off {self.trade_off}: {status}")
        result = solver.result
        self.weights_, self.threshold_, self.margin_ = signs * result.x, -float(result.y[0]), float(result.z_l[0])
        return self

    def score_samples(self, kernel: Array) -> Array:
        """`kernel` is (samples, training samples). Higher is worse, and above `-threshold_` is anomalous.

        The threshold is not added, since with a narrow kernel it would round all scores to one value.
        """
        scores: Array = -(kernel @ self.weights_)
        return scores


def run_ssad(train: Array, test: Array, split: Split) -> tuple[Array, RecipeSettings]:
    """The test pictures' scores, and the settings that the training set chose. All training pictures are labelled."""
    aucs = defaultdict(list)
    folds = split.folds()
    # The normal weights cannot add up to 1 if there are too few of them.
    trade_offs = [each for each in TRADE_OFFS if each * min(len(taught.normal) for taught, _ in folds) > 1]
    for taught, held in folds:
        rows = train[taught.pictures]
        among, across = _distances(rows, rows), _distances(train[held.pictures], rows)
        for gamma, trade_off in itertools.product(GAMMAS, trade_offs):
            aucs[gamma, trade_off].append(held.auc(_scores(taught, among, across, gamma, trade_off)))
    (gamma, trade_off), rows = best(aucs), train[split.pictures]
    scores = _scores(split, _distances(rows, rows), _distances(test, rows), gamma, trade_off)
    return scores, {"gamma": gamma, "trade_off": trade_off}


def _scores(taught: Split, among: Array, across: Array, gamma: float, trade_off: float) -> Array:
    model = Ssad(trade_off).fit(np.exp(-gamma * among), np.where(taught.anomalous, -1, 1))
    return model.score_samples(np.exp(-gamma * across))


def _distances(rows: Array, others: Array) -> Array:
    """Squared, between the vectors scaled to length 1."""
    distances: Array = (2 - 2 * unit(rows.astype(float)) @ unit(others.astype(float)).T).clip(min=0)
    return distances
