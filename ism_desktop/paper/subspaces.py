"""SM and ISM, with their settings chosen by cross-validation."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ism_desktop.core.method.subspace import ImprovedSubspace, ReducedProblem, Spectrum, energy, sine, unit
from ism_desktop.core.records import Array
from ism_desktop.paper.features import LAYERS
from ism_desktop.paper.protocol import FOLDS, RecipeSettings, Split, best

# The paper's grids. A tie goes to the earlier: the larger eta, and a middling C.
ETAS = 0.99, 0.95, 0.90, 0.85, 0.80
CS = 0.1, 0.09, 0.2, 0.08, 0.07, 0.06, 0.05, 0.3, 0.04, 0.03, 0.4, 0.02, 0.5, 0.01


class Subspaces:
    """Keeps the spectra of one normal class, which all its repeats share, and the latest grids, which methods share."""

    def __init__(self, train: Array, test: Array) -> None:
        self._train, self._test = train, test
        self._spectrum = lru_cache((FOLDS + 1) * len(LAYERS))(self._good_spectrum)
        self.grid = lru_cache(len(LAYERS))(self._validate)

    def run(self, split: Split, layers: Sequence[str], cs: tuple[float, ...]) -> tuple[Array, RecipeSettings]:
        """The test pictures' scores, and the settings that the training set chose."""
        grids = {layer: self.grid(split, layer, cs) for layer in layers}
        eta, layer, c = best({(e, layer, c): grids[layer][e, c] for e in ETAS for layer in layers for c in cs})
        good = self._spectrum(layer, tuple(split.normal))
        model = ImprovedSubspace(eta, c).fit_exactly(good, self._rows(layer, split.anomalies))
        scores = model.score_samples(self._test[:, LAYERS[layer]].astype(np.float32))
        return scores, {"layer": layer, "eta": eta, "c": c}

    def _validate(self, split: Split, layer: str, cs: tuple[float, ...]) -> dict[tuple[float, float], list[float]]:
        """Each fold's AUC for each eta and C. One eigenproblem, no larger than the fold, serves all etas."""
        aucs = defaultdict(list)
        for taught, held in split.folds():
            problem = ReducedProblem(self._spectrum(layer, tuple(taught.normal)), self._rows(layer, taught.anomalies))
            coordinates = unit(self._rows(layer, held.pictures)) @ problem.span
            for c in cs:
                spectrum = problem.solve(c)
                along = coordinates @ spectrum.vectors[:, : spectrum.rank(max(ETAS))]
                for eta in ETAS:
                    aucs[eta, c].append(held.auc(sine(energy(along[:, : spectrum.rank(eta)]))))
        return aucs

    def _good_spectrum(self, layer: str, normal: tuple[int, ...]) -> Spectrum:
        return Spectrum.of_samples(self._rows(layer, np.array(normal)))

    def _rows(self, layer: str, pictures: Array) -> Array:
        return self._train[pictures, LAYERS[layer]].astype(np.float32)
