"""The Improved Subspace Method (ISM).

Ebuchi, Suzuki and Murakawa, "Improved Subspace Method for Supervised Anomaly Detection with Minimal Anomalous Data",
ICPRAM 2020. Equation numbers are the paper's.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import scipy  # It loads each part on first use, so a station that only inspects loads none.
from numpy.typing import ArrayLike

from ism_desktop.core.method.eigen import eigh
from ism_desktop.core.method.rates import auroc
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


def sine(inside: Array) -> Array:
    """Equation 6, from the energy that a unit vector has inside the subspace."""
    sines: Array = np.sqrt((1 - inside).clip(min=0))
    return sines


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Eigenvalues, largest first, and their eigenvectors as columns."""

    values: Array
    vectors: Array

    @classmethod
    def of(cls, moment: Array) -> Self:
        values, vectors = eigh(moment)
        return cls(values[::-1].copy(), np.ascontiguousarray(vectors[:, ::-1]))

    @classmethod
    def of_samples(cls, samples: Array) -> Self:
        """Of the mean of x xᵀ over the rows, scaled to length 1. With few rows, the zero eigenvalues are left out."""
        if len(samples) >= samples.shape[1]:
            return cls.of(_moment(unit(samples)))
        vectors, roots, _ = scipy.linalg.svd(unit(samples).T, full_matrices=False)
        return cls(roots**2 / len(samples), vectors)

    def rank(self, eta: float) -> int:
        """Equation 5: the fewest eigenvalues that reach the share `eta`. Negative ones count as zero."""
        reached = np.cumsum(self.values.clip(min=0), dtype=np.float64)
        return int(np.searchsorted(reached, eta * reached[-1])) + 1


class ReducedProblem:
    """Equation 9 in the coordinates of `span`: the good eigenvectors, and one more direction for each defect.

    Both terms vanish outside it, so nothing is lost, and one good spectrum serves any defects and any C.
    """

    def __init__(self, good: Spectrum, defects: Array) -> None:
        defects = unit(defects)
        beyond = defects - defects @ good.vectors @ good.vectors.T
        directions, lengths, _ = np.linalg.svd(beyond.T, full_matrices=False)
        gained = directions[:, lengths > np.finfo(beyond.dtype).eps ** 0.4]
        self.span = np.hstack([good.vectors, gained])
        self._good = np.diag(np.pad(good.values, (0, gained.shape[1])))
        self._defects = _moment(defects @ self.span)

    def solve(self, c: float) -> Spectrum:
        return Spectrum.of(self._good - c * self._defects)


class ImprovedSubspace:
    """A subspace that holds good samples and avoids defective ones, as a scikit-learn estimator. Nothing is centred.

    `eta` is the share of the eigenvalues to keep, in (0, 1). `c` weighs the defects; 0 gives the plain subspace method.

    >>> model = ImprovedSubspace(eta=0.9, c=0.1).fit([[1, 0], [2, 0], [0, 5]], y=[0, 0, 1])
    >>> model.score_samples([[3, 0], [0, 1]]).tolist()
    [0.0, 1.0]
    """

    span_: Array
    """Orthonormal columns that span the subspace together with `dropped_`."""
    dropped_: Array
    """The directions within `span_` that the defects pushed out."""

    def __init__(self, eta: float = 0.99, c: float = 0.1) -> None:
        self.eta, self.c = eta, c

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Samples are the rows of `X`. `y` is 1 for a defective one and 0 for a good one; without it, all are good."""
        samples = _checked_samples(X)
        defective = _checked_labels(np.zeros(len(samples)) if y is None else y, len(samples))
        return self.fit_exactly(Spectrum.of_samples(samples[~defective]), samples[defective])

    def fit_exactly(self, good: Spectrum, defects: Array) -> Self:
        """Solve equation 9, given the good samples' spectrum, and keep the eigenvectors that equation 5 asks for."""
        if not (0 < self.eta < 1 and 0 <= self.c < np.inf):
            raise ValueError(f"eta must lie between 0 and 1, and c must be 0 or more; got eta={self.eta}, c={self.c}")
        if self.c == 0 or not len(defects):
            return self._learn(good.vectors[:, : good.rank(self.eta)])
        problem = ReducedProblem(good, defects)
        spectrum = problem.solve(self.c)
        return self._learn(problem.span @ spectrum.vectors[:, : spectrum.rank(self.eta)])

    def fit_near(self, good: Spectrum, defects: Array) -> Self:
        """Solve equation 9 within the span of the good subspace and the defects, keeping the good subspace's rank.

        `good` is the whole spectrum of the mean of x xᵀ over good unit vectors. With it at hand, one more defect
        costs milliseconds instead of a new large eigenproblem.
        """
        rank = good.rank(self.eta)
        if self.c == 0 or not len(defects) or rank == len(good.values):
            return self._learn(good.vectors[:, :rank])
        coordinates = unit(defects) @ good.vectors
        gained = scipy.linalg.orth(coordinates[:, rank:].T)
        if not gained.shape[1]:
            return self._learn(good.vectors[:, :rank])
        inside = np.hstack([coordinates[:, :rank], coordinates[:, rank:] @ gained])
        moment = scipy.linalg.block_diag(np.diag(good.values[:rank]), (gained.T * good.values[rank:]) @ gained)
        moment -= self.c / len(defects) * (inside.T @ inside)
        _, lowest = scipy.linalg.eigh(moment, subset_by_index=(0, gained.shape[1] - 1))
        span = np.hstack([good.vectors[:, :rank], good.vectors[:, rank:] @ gained])
        return self._learn(span, dropped=span @ lowest)

    def _learn(self, span: Array, dropped: Array | None = None) -> Self:
        self.span_, self.dropped_ = span, span[:, :0] if dropped is None else dropped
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

    def score_samples(self, X: ArrayLike) -> Array:
        """Equation 6: the sine of each sample's angle to the subspace, from 0 to 1. Higher is worse."""
        return sine(energy(unit(_checked_samples(X)) @ self.basis_))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The AUC, by which the paper chooses `eta` and `c`."""
        scores = self.score_samples(X)
        defective = _checked_labels(y, len(scores))
        if not defective.any():
            raise ValueError("the AUC needs at least one defective sample")
        return auroc(scores[~defective], scores[defective])

    # What scikit-learn's searches and pipelines ask for. Its base class is slow to import, and the station needs none.

    def get_params(self, deep: bool = True) -> dict[str, float]:
        return {"eta": self.eta, "c": self.c}

    def set_params(self, **settings: float) -> Self:
        if unknown := settings.keys() - self.get_params().keys():
            raise ValueError(f"there is no setting {min(unknown)}")
        vars(self).update(settings)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))


def _checked_samples(samples: ArrayLike) -> Array:
    table = np.asarray(samples)
    if table.ndim != 2 or not table.size or table.dtype.kind not in "biuf" or not np.isfinite(table).all():
        raise ValueError("samples must be a table of finite numbers with at least one row")
    return table if table.dtype == np.float32 else table.astype(np.float64, copy=False)


def _checked_labels(y: ArrayLike, count: int) -> Array:
    labels = np.asarray(y)
    if labels.shape != (count,) or not np.isin(labels, (0, 1)).all() or labels.all():
        raise ValueError("y must give each sample 0 (good) or 1 (defective), and at least one must be good")
    return labels.astype(bool)


def _moment(vectors: Array) -> Array:
    moment: Array = vectors.T @ vectors / len(vectors)
    return moment
