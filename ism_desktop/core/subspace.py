"""The Improved Subspace Method (ISM).

Ebuchi, Suzuki and Murakawa, "Improved Subspace Method for Supervised Anomaly Detection with Minimal Anomalous Data",
ICPRAM 2020. Equation numbers are the paper's.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy.linalg
from numpy.linalg._umath_linalg import eigh_lo

from ism_desktop.core.records import Array


def unit(vectors: Array) -> Array:
    """Scale each vector along the last axis to length 1. A zero vector stays zero."""
    lengths = np.sqrt(energy(vectors))[..., None]
    scaled: Array = vectors / np.where(lengths == 0, 1, lengths)
    return scaled


def energy(vectors: Array) -> Array:
    """The squared length of each vector along the last axis."""
    squares: Array = np.vecdot(vectors, vectors)
    return squares


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Eigenvalues, largest first, and their eigenvectors as columns."""

    values: Array
    vectors: Array

    @classmethod
    def of(cls, moment: Array) -> Self:
        # SciPy's holds the interpreter for a quarter second, which stalls the window and the line. NumPy's public one
        # widens to float64 and takes twice as long, so this is the routine beneath it.
        with np.errstate(invalid="raise"):
            values, vectors = eigh_lo(moment)
        return cls(values[::-1].copy(), np.ascontiguousarray(vectors[:, ::-1]))

    def rank(self, eta: float) -> int:
        """Equation 5: the fewest eigenvalues that reach the share `eta`. Negative ones count as zero."""
        reached = np.cumsum(self.values.clip(min=0), dtype=np.float64)
        return int(np.searchsorted(reached, eta * reached[-1])) + 1


class ImprovedSubspace:
    """A subspace that holds good samples and avoids defective ones. Samples are rows; nothing is centred.

    `eta` is the share of the eigenvalues to keep, in (0, 1). `c` weighs the defects; 0 gives the plain subspace method.

    >>> model = ImprovedSubspace(eta=0.9, c=0.1).fit(good=np.array([[1.0, 0.0], [2.0, 0.0]]))
    >>> model.score(np.array([[3.0, 0.0], [0.0, 1.0]])).tolist()
    [0.0, 1.0]
    """

    span_: Array
    """Orthonormal columns that span the subspace together with `dropped_`."""
    dropped_: Array
    """The directions within `span_` that the defects pushed out."""

    def __init__(self, eta: float = 0.99, c: float = 0.0) -> None:
        if not (0 < eta < 1 and 0 <= c < np.inf):
            raise ValueError(f"eta must lie between 0 and 1, and c must be 0 or more; got eta={eta}, c={c}")
        self.eta, self.c = eta, c

    def fit(self, good: Array, defects: Array | None = None) -> Self:
        """Solve equation 9, and keep the eigenvectors that equation 5 asks for."""
        moment = _moment(good)
        if defects is not None and len(defects):
            moment -= self.c * _moment(defects)
        spectrum = Spectrum.of(moment)
        span = spectrum.vectors[:, : spectrum.rank(self.eta)]
        return self._learn(span, dropped=span[:, :0])

    def fit_near(self, good: Spectrum, defects: Array) -> Self:
        """Solve equation 9 within the span of the good subspace and the defects, keeping the good subspace's rank.

        `good` is the spectrum of the mean of x xᵀ over good unit vectors. With it at hand, one more defect costs
        milliseconds instead of a new large eigenproblem.
        """
        rank = good.rank(self.eta)
        if self.c == 0 or not len(defects) or rank == len(good.values):
            return self._learn(good.vectors[:, :rank], dropped=good.vectors[:, :0])
        coordinates = unit(defects) @ good.vectors
        gained = scipy.linalg.orth(coordinates[:, rank:].T)
        if not gained.shape[1]:
            return self._learn(good.vectors[:, :rank], dropped=good.vectors[:, :0])
        inside = np.hstack([coordinates[:, :rank], coordinates[:, rank:] @ gained])
        moment = scipy.linalg.block_diag(np.diag(good.values[:rank]), (gained.T * good.values[rank:]) @ gained)
        moment -= self.c / len(defects) * (inside.T @ inside)
        _, lowest = scipy.linalg.eigh(moment, subset_by_index=(0, gained.shape[1] - 1))
        span = np.hstack([good.vectors[:, :rank], good.vectors[:, rank:] @ gained])
        return self._learn(span, dropped=span @ lowest)

    def _learn(self, span: Array, dropped: Array) -> Self:
        self.span_, self.dropped_ = span, dropped
        vars(self).pop("basis_", None)
        return self

    @cached_property
    def basis_(self) -> Array:
        """The paper's V: orthonormal columns, (features, rank)."""
        if not self.dropped_.shape[1]:
            return self.span_
        rotation, _ = scipy.linalg.qr(self.span_.T @ self.dropped_)
        basis: Array = self.span_ @ rotation[:, self.dropped_.shape[1] :]
        return basis

    def score(self, samples: Array) -> Array:
        """Equation 6: the sine of each sample's angle to the subspace, from 0 to 1. Higher is worse."""
        scores: Array = np.sqrt((1 - energy(unit(samples) @ self.basis_)).clip(min=0))
        return scores


def _moment(samples: Array) -> Array:
    if samples.ndim != 2 or not len(samples) or not np.isfinite(samples).all():
        raise ValueError("samples must be a table of finite numbers with at least one row")
    vectors = unit(samples)
    moment: Array = vectors.T @ vectors / len(vectors)
    return moment
