"""Open a saved recipe for inspecting on this PC."""

import contextlib
import logging

from ism_desktop.core.backends import Backend
from ism_desktop.core.errors import Refusal
from ism_desktop.core.progress import Progress, silent
from ism_desktop.core.recipe import Recipe
from ism_desktop.station.inspector import Inspector
from ism_desktop.station.lessons import continued
from ism_desktop.storage.documents import Damaged
from ism_desktop.storage.files import file_sha256
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.recipes import RecipeFolder, read_recipe, write_recipe

_TOLERANCE = 0.01


def open_inspector(
    backend: Backend, folder: RecipeFolder, version: int, recipe: Recipe, progress: Progress = silent
) -> Inspector:
    """An inspector for `recipe`, which was loaded from that version.

    Where this back end scores differently from the one that taught it, the limit would not keep its promise, so the
    version is fitted again from its own pictures. The result is kept in the data folder; the recipe is not changed.
    """
    if _agrees(inspector := Inspector(backend, recipe)):
        return inspector
    kept = data_folder() / "recalibrated" / file_sha256(folder.version_folder(version) / "recipe.json")[:16]
    with contextlib.suppress(Damaged):
        if _agrees(inspector := Inspector(backend, read_recipe(kept))):
            return inspector

    from ism_desktop.station.teacher import Teacher  # Slow to import, and seldom needed here.

    taught_on = recipe.settings.summary.backend
    logging.getLogger(__name__).info("Recalibrating %s, taught on %s", folder.path, taught_on)
    try:
        taught = Teacher(backend).teach(
            continued(folder, version), lambda stage, done, total: progress(f"Recalibrating: {stage}", done, total)
        )
        if taught.notes:
            raise Refusal(taught.notes[0])
    except Refusal as error:
        raise Refusal(
            f"The recipe {folder.path} was taught on {taught_on}, and must be recalibrated from its pictures for "
            f"{backend.name}. That failed; copy the whole recipe folder, or teach it again. {error}"
        ) from error
    write_recipe(kept, taught.recipe)
    return taught.inspector


def _agrees(inspector: Inspector) -> bool:
    probes = zip(inspector.recipe.probes, inspector.recipe.settings.probe_scores, strict=True)
    return all(abs(inspector.scorer(probe)[0] - score) <= _TOLERANCE * inspector.limit for probe, score in probes)
