"""Each method on each training set. Every result is kept, so an interrupted run goes on where it stopped."""

import contextlib
import itertools
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ism_desktop.core.networks.spec import RESNET50
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import Array
from ism_desktop.paper.datasets import Dataset
from ism_desktop.paper.features import LAYERS, PAPER_LAYER, extract
from ism_desktop.paper.finetune import run_finetune
from ism_desktop.paper.protocol import RecipeSettings, Result, Split, assess, training_set
from ism_desktop.paper.subspaces import CS, Subspaces
from ism_desktop.storage.documents import Damaged, DocumentKind
from ism_desktop.storage.folders import cache_folder
from ism_desktop.storage.resources import source_key
from ism_desktop.storage.weights import find_weights

METHODS = "finetune", "sm", "ssad", "ism", "ism_layers"
_RESULT = DocumentKind(Result)

Results = dict[str, list[list[Result]]]
"""For each method, for each normal class, for each repeat."""


class Experiment:
    def __init__(self, data: Dataset, finetune_px: int, progress: Progress) -> None:
        self._data, self._finetune_px, self._progress = data, finetune_px, progress
        made_by = source_key("core/networks/*.py", "core/method/rates.py", "core/method/subspace.py", "paper/*.py")
        self._folder = cache_folder() / "paper" / "results" / f"{data.checksum()[:16]}-{made_by}"

    def run(self, methods: Sequence[str], repeats: int) -> Results:
        classes = range(len(self._data.classes))
        results: Results = {method: [[] for _ in classes] for method in methods}
        for done, (normal_class, repeat) in enumerate(itertools.product(classes, range(repeats))):
            split = training_set(self._data, normal_class, repeat)
            for method in methods:
                self._progress("Training sets", done, len(classes) * repeats)
                results[method][normal_class].append(self._result(method, normal_class, repeat, split))
        return results

    def _result(self, method: str, normal_class: int, repeat: int, split: Split) -> Result:
        variant = f"-{self._finetune_px}px" if method == "finetune" else ""
        path = self._folder / f"{method}{variant}-{normal_class}-{repeat}.json"
        with contextlib.suppress(Damaged):
            return _RESULT.read(path)
        stage = f"Fine-tuning for class {self._data.classes[normal_class]}, repeat {repeat + 1}"
        result = assess(self._data, normal_class, *self._scores(method, split, stage))
        _RESULT.write(path, result)
        return result

    def _scores(self, method: str, split: Split, stage: str) -> tuple[Array, RecipeSettings]:
        if method == "finetune":
            return run_finetune(self._data, split, self._weights, self._finetune_px, stage, self._progress)
        if method == "ssad":
            from ism_desktop.paper.ssad import run_ssad  # Its solver is an extra.

            train, test = (each[:, LAYERS[PAPER_LAYER]] for each in self._features)
            return run_ssad(train, test, split)
        if method == "ism_layers":
            return self._subspaces.run(split, tuple(LAYERS), CS)
        return self._subspaces.run(split, [PAPER_LAYER], CS if method == "ism" else (0.0,))

    @cached_property
    def _weights(self) -> Path:
        return find_weights(RESNET50, self._progress)

    @cached_property
    def _features(self) -> tuple[Array, Array]:
        train = extract(self._data.train, self._weights, "Features of the training pictures", self._progress)
        return train, extract(self._data.test, self._weights, "Features of the test pictures", self._progress)

    @cached_property
    def _subspaces(self) -> Subspaces:
        return Subspaces(*self._features)
