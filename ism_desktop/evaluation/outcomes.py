"""Inspect parts whose truth is known, and count the mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.duplicates import group_parts, likeness
from ism_desktop.core.method.rates import ErrorRate, auroc
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.records import Array, Verdict, passes
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.storage.pictures import read_frame


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The results for one kind of part. A FAULT rejects the part, so its score counts as infinite."""

    files: Sequence[Path]
    scores: Array
    parts: Array
    faults: dict[Path, str]


@dataclass(frozen=True, eq=False)
class Evaluation:
    limit: float
    good: Outcomes
    bad: Outcomes

    @property
    def false_rejects(self) -> ErrorRate:
        return ErrorRate.count(~passes(self.good.scores, self.limit), self.good.parts)

    @property
    def escapes(self) -> ErrorRate:
        return ErrorRate.count(passes(self.bad.scores, self.limit), self.bad.parts)

    @property
    def wrong_pictures(self) -> tuple[int, int]:
        """Good pictures rejected, and defective ones passed."""
        return int((~passes(self.good.scores, self.limit)).sum()), int(passes(self.bad.scores, self.limit).sum())

    @property
    def auroc(self) -> float:
        return auroc(self.good.scores, self.bad.scores)

    def roc(self) -> Array:
        """Rows of (share of good pictures rejected, share of defective ones caught), as the limit falls."""
        limits = np.unique(np.concatenate([self.good.scores, self.bad.scores]))[::-1]
        shares = [
            1 - np.searchsorted(np.sort(kind.scores), limits) / len(kind.scores) for kind in (self.good, self.bad)
        ]
        return np.vstack([(0, 0), np.column_stack(shares)])


def inspect_known(inspector: Inspector, good: Sequence[Path], bad: Sequence[Path], progress: Progress) -> Evaluation:
    return Evaluation(inspector.limit, _outcomes(inspector, good, progress), _outcomes(inspector, bad, progress))


def _outcomes(inspector: Inspector, files: Sequence[Path], progress: Progress) -> Outcomes:
    inspections = inspector.inspect_each(lambda file: read_frame(file, str(file)), files)
    scores, likenesses, faults = np.full(len(files), np.inf), {}, {}
    for index, inspection in enumerate(tracked(inspections, len(files), tr("Inspecting"), progress)):
        if inspection.verdict is Verdict.FAULT or inspection.frame.pixels is None:
            faults[files[index]] = inspection.reason
        else:
            scores[index], likenesses[index] = inspection.score, likeness(inspection.frame.pixels)
    parts = -1 - np.arange(len(files))
    if likenesses:
        parts[list(likenesses)] = group_parts(np.array(list(likenesses.values())))
    return Outcomes(files, scores, parts, faults)
