"""The editor's work on the teaching worker."""

from collections.abc import Sequence
from dataclasses import dataclass

from ism_desktop.core.progress import Progress
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.session.backend import LazyBackend
from ism_desktop.teaching import advice
from ism_desktop.teaching.teacher import Ranked, Taught, Teacher


@dataclass(frozen=True, eq=False)
class Fit:
    taught: Taught
    ranking: Sequence[Ranked]
    """Empty after a click, so that the good pictures keep their order."""
    effect: str
    """What a click has changed."""
    warnings: Sequence[str]


class Fitter:
    """Keeps one teacher, so that clicks and saving reuse its fit of the good parts."""

    def __init__(self, backend: LazyBackend) -> None:
        self._backend = backend
        self._teacher: Teacher | None = None

    @property
    def holds_memory(self) -> bool:
        """The one thing that another thread may ask."""
        return self._teacher is not None

    def teacher(self, progress: Progress) -> Teacher:
        self._teacher = self._teacher or Teacher(self._backend.ready(progress))
        return self._teacher

    def fit(self, training_set: TrainingSet, before: Taught | None, progress: Progress) -> Fit:
        taught = self.teacher(progress).preview(training_set, progress)
        warnings = advice.warnings(taught, ranked_on_screen=True)
        if before and before.training_set.bad != taught.training_set.bad:
            return Fit(taught, (), advice.effect(before, taught), warnings)
        return Fit(taught, taught.ranking, "", warnings)

    def rank_rest(self, progress: Progress) -> Sequence[Ranked]:
        return self.teacher(progress).rank_rest(progress)

    def forget(self) -> None:
        self._teacher = None
