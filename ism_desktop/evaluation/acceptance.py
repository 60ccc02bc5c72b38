"""The acceptance test of a saved recipe, and its report: one HTML file to print and sign."""

import base64
import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging import overlay
from ism_desktop.core.progress import Progress, silent
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.core.records import TYPICAL_SCORE, Array, passes
from ism_desktop.evaluation.outcomes import Evaluation, Outcomes, inspect_known
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.inspection.prefetch import prefetched
from ism_desktop.storage.files import file_sha256
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.pictures import encode_jpeg, read_frame
from ism_desktop.storage.resources import render
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.loading import OpenRecipe
from ism_desktop.teaching.teacher import Teacher

_BINS, _MISTAKES, _PICTURE_PX = 40, 8, 480


@dataclass(frozen=True, eq=False)
class Acceptance:
    title: str
    inspector: Inspector
    result: Evaluation
    plain: Evaluation
    """The same recipe without its defects."""
    left_out: Sequence[Path]
    """The pictures that the recipe was taught on."""

    def html(self) -> str:
        result = self.result
        top = TYPICAL_SCORE + 4 * (result.limit - TYPICAL_SCORE)
        # The limit falls on an edge between two bars, so no bar mixes right and wrong verdicts.
        edges = result.limit / round(result.limit / top * _BINS) * np.arange(_BINS + 1)
        counts = [np.histogram(kind.scores.clip(0, edges[-1]), edges)[0] for kind in (result.good, result.bad)]
        return render(
            "report.html",
            title=self.title,
            backend=self.inspector.backend.name,
            date=datetime.datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %Z"),
            summary=self.inspector.recipe.settings.summary,
            result=result,
            plain=self.plain,
            left_out=self.left_out,
            top=edges[-1],
            counts=counts,
            tallest=np.max(counts),
            rejected=self._mistakes(result.good, ~passes(result.good.scores, result.limit)),
            passed=self._mistakes(result.bad, passes(result.bad.scores, result.limit)),
        )

    def _mistakes(self, outcomes: Outcomes, wrong: Array) -> list[dict[str, object]]:
        """The wrong verdicts that lie furthest from the limit. A FAULT has no heat map to show."""
        shown = np.flatnonzero(wrong & np.isfinite(outcomes.scores))
        worst = shown[np.argsort(-abs(outcomes.scores[shown] - self.result.limit))][:_MISTAKES].tolist()
        mistakes: list[dict[str, object]] = []
        for file in (outcomes.files[index] for index in worst):
            inspection = self.inspector.inspect(read_frame(file, str(file)))
            if (picture := overlay.draw(inspection, _PICTURE_PX)) is not None:
                jpeg = encode_jpeg(picture)
                mistakes.append({"name": file, "score": inspection.score, "jpeg": base64.b64encode(jpeg).decode()})
        return mistakes


def evaluate(
    recipe: OpenRecipe, good: str | PathLike[str], bad: str | PathLike[str], progress: Progress = silent
) -> Acceptance:
    """Inspect two folders of parts whose truth is known, leaving out the pictures that the recipe was taught on."""
    training_set, title = (
        training_sets.continued(recipe.folder, recipe.version),
        f"{recipe.name}, version {recipe.version}",
    )
    return accept(title, recipe.inspector, training_set, [Path(good)], [Path(bad)], progress)


def accept(
    title: str,
    inspector: Inspector,
    training_set: TrainingSet,
    good: Sequence[Path],
    bad: Sequence[Path],
    progress: Progress,
) -> Acceptance:
    """The same for a recipe that need not be saved yet."""
    offered = find_pictures(good), find_pictures(bad)
    if both := {file.resolve() for file in offered[0]} & {file.resolve() for file in offered[1]}:
        raise Refusal(
            tr("{} is among both the good and the defective pictures. Keep the two folders apart.").format(min(both))
        )
    taught, everything = {example.sha256 for example in training_set.examples}, offered[0] + offered[1]
    checksums = dict(zip(everything, prefetched(file_sha256, everything), strict=True))
    unseen_good, unseen_bad = ([file for file in files if checksums[file] not in taught] for files in offered)
    if not unseen_good:
        raise Refusal(tr("The recipe was taught on all the good pictures, so they prove nothing. Use other parts."))
    if not unseen_bad:
        raise Refusal(
            tr("The recipe was taught on all the defective pictures, so they prove nothing. Use other parts.")
        )
    result = plain = inspect_known(inspector, unseen_good, unseen_bad, progress)
    if training_set.bad:
        without_defects = Teacher(inspector.backend).teach(replace(training_set, bad=()), progress)
        plain = inspect_known(without_defects.inspector, unseen_good, unseen_bad, progress)
    return Acceptance(title, inspector, result, plain, [file for file in everything if checksums[file] in taught])
