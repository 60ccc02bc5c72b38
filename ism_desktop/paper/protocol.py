"""Sections 4.2 and 4.4: the training sets, their four folds, and the figures of one run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ism_desktop.core.method.rates import auroc
from ism_desktop.core.records import Array
from ism_desktop.paper.datasets import Dataset

FOLDS = 4
TIE = 0.01
"""Four or five anomalies cannot tell apart AUCs that are nearer than this."""
T = TypeVar("T")
RecipeSettings = dict[str, float | str]


@dataclass(frozen=True, eq=False)
class Split:
    """Indices of training pictures."""

    normal: Array
    anomalies: Array

    @property
    def pictures(self) -> Array:
        return np.concatenate([self.normal, self.anomalies])

    @property
    def anomalous(self) -> Array:
        return np.arange(len(self.pictures)) >= len(self.normal)

    def auc(self, scores: Array) -> float:
        """Of scores that run parallel to `pictures`."""
        return auroc(scores[~self.anomalous], scores[self.anomalous])

    def folds(self) -> list[tuple["Split", "Split"]]:
        """Pairs to fit and to validate on: normal pictures 3 to 1, and anomalies 1 to 3."""
        groups = min(FOLDS, len(self.anomalies))
        pairs = []
        for fold in range(FOLDS):
            held = np.arange(len(self.normal)) % FOLDS == fold
            taught = np.arange(len(self.anomalies)) % groups == fold % groups
            pairs.append(
                (Split(self.normal[~held], self.anomalies[taught]), Split(self.normal[held], self.anomalies[~taught]))
            )
        return pairs


def training_set(data: Dataset, normal_class: int, repeat: int) -> Split:
    """One class, and one picture at random of each other known class. All methods get the same ones."""
    random = np.random.default_rng([normal_class, repeat])
    others = (np.flatnonzero(data.train_labels == label) for label in data.known_classes if label != normal_class)
    return Split(np.flatnonzero(data.train_labels == normal_class), np.array([random.choice(each) for each in others]))


def best(aucs: Mapping[T, Sequence[float]]) -> T:
    """The first setting whose mean over the folds ties with the highest."""
    means = {setting: float(np.mean(folds)) for setting, folds in aucs.items()}
    enough = max(means.values()) - TIE
    return next(setting for setting, mean in means.items() if mean >= enough)


@dataclass(frozen=True)
class Result:
    """The AUC of one training set on the test pictures."""

    all: float
    known: float
    unknown: float
    settings: RecipeSettings


def assess(data: Dataset, normal_class: int, scores: Array, settings: RecipeSettings) -> Result:
    normal, known = data.test_labels == normal_class, np.isin(data.test_labels, data.known_classes)
    aucs = [auroc(scores[normal], scores[~normal & kind]) for kind in (True, known, ~known)]
    return Result(aucs[0], aucs[1], aucs[2], settings)
