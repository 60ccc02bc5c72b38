"""The acceptance test of a saved recipe, and its report: one HTML file to print and sign."""

import base64
import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import cv2
import jinja2
import numpy as np

from ism_desktop.core import overlay
from ism_desktop.core.errors import Refusal
from ism_desktop.core.progress import Progress, silent
from ism_desktop.core.records import TYPICAL_SCORE, Array
from ism_desktop.station import lessons
from ism_desktop.station.evaluation import Evaluation, Outcomes, inspect_known
from ism_desktop.station.opening import OpenRecipe
from ism_desktop.station.prefetch import prefetched
from ism_desktop.station.teacher import Teacher
from ism_desktop.storage.files import file_sha256
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.resources import RESOURCES

_BINS, _MISTAKES, _PICTURE_PX = 40, 8, 480


@dataclass(frozen=True, eq=False)
class Acceptance:
    recipe: OpenRecipe
    result: Evaluation
    plain: Evaluation
    """The same recipe without its defects."""
    left_out: Sequence[Path]
    """The pictures that the recipe was taught on."""

    @property
    def title(self) -> str:
        return f"{self.recipe.folder.path.resolve().name}, version {self.recipe.version}"

    def html(self) -> str:
        result = self.result
        environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
        template = environment.from_string((RESOURCES / "report.html").read_text(encoding="utf-8"))
        top = TYPICAL_SCORE + 4 * (result.limit - TYPICAL_SCORE)
        # The limit falls on an edge between two bars, so no bar mixes right and wrong verdicts.
        edges = result.limit / round(result.limit / top * _BINS) * np.arange(_BINS + 1)
        counts = [np.histogram(kind.scores.clip(0, edges[-1]), edges)[0] for kind in (result.good, result.bad)]
        return template.render(
            title=self.title,
            backend=self.recipe.backend.name,
            date=datetime.datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %Z"),
            summary=self.recipe.inspector.recipe.settings.summary,
            result=result,
            plain=self.plain,
            left_out=self.left_out,
            top=edges[-1],
            counts=counts,
            tallest=np.max(counts),
            rejected=self._mistakes(result.good, result.good.scores - result.limit),
            passed=self._mistakes(result.bad, np.nextafter(result.limit, 0) - result.bad.scores),
        )

    def _mistakes(self, outcomes: Outcomes, wrong_by: Array) -> list[dict[str, object]]:
        worst = [index for index in np.argsort(-wrong_by).tolist() if 0 <= wrong_by[index] < np.inf][:_MISTAKES]
        mistakes: list[dict[str, object]] = []
        for file in (outcomes.files[index] for index in worst):
            inspection = self.recipe.inspect(file)
            if (picture := overlay.draw(inspection, _PICTURE_PX)) is not None:
                jpeg = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()
                mistakes.append({"name": file, "score": inspection.score, "jpeg": base64.b64encode(jpeg).decode()})
        return mistakes


def evaluate(
    recipe: OpenRecipe, good: str | PathLike[str], bad: str | PathLike[str], progress: Progress = silent
) -> Acceptance:
    """Inspect two folders of parts whose truth is known, leaving out the pictures that the recipe was taught on."""
    offered = {"good": find_pictures([Path(good)]), "defective": find_pictures([Path(bad)])}
    if both := {file.resolve() for file in offered["good"]} & {file.resolve() for file in offered["defective"]}:
        raise Refusal(f"{min(both)} is among both the good and the defective pictures. Keep the two folders apart.")
    lesson = lessons.continued(recipe.folder, recipe.version)
    taught, everything = {example.sha256 for example in lesson.examples}, offered["good"] + offered["defective"]
    checksums = dict(zip(everything, prefetched(file_sha256, everything), strict=True))
    unseen = {kind: [file for file in files if checksums[file] not in taught] for kind, files in offered.items()}
    for kind, files in unseen.items():
        if not files:
            raise Refusal(f"The recipe was taught on all the {kind} pictures, so they prove nothing. Use other parts.")
    result = plain = inspect_known(recipe.inspector, unseen["good"], unseen["defective"], progress)
    if lesson.bad:
        without_defects = Teacher(recipe.backend).teach(replace(lesson, bad=()), progress)
        plain = inspect_known(without_defects.inspector, unseen["good"], unseen["defective"], progress)
    return Acceptance(recipe, result, plain, [file for file in everything if checksums[file] in taught])
