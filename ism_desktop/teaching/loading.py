"""Open a saved recipe for inspecting on this PC."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from os import PathLike

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress, silent
from ism_desktop.core.records import Inspection, Pixels
from ism_desktop.inspection.backend import open_backend
from ism_desktop.inspection.inputs import Pictures, as_frame, several
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.storage.documents import Damaged, TooNew
from ism_desktop.storage.files import file_sha256
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder, read_recipe, write_recipe
from ism_desktop.teaching.baselines import with_baselines
from ism_desktop.teaching.teacher import Teacher
from ism_desktop.teaching.training_sets import continued

_TOLERANCE = 0.01


@dataclass(frozen=True, eq=False)
class OpenRecipe:
    folder: RecipeFolder
    version: int
    backend: Backend
    inspector: Inspector
    recalibrated: bool = False

    @property
    def name(self) -> str:
        return self.folder.path.name

    def inspect(self, picture: str | PathLike[str] | Pixels) -> Inspection:
        """Judge a file, or an array of uint8 or uint16: (height, width) for grey, (height, width, 3) for RGB."""
        return self.inspector.inspect(as_frame(picture))

    def inspect_each(self, pictures: Pictures) -> Iterator[Inspection]:
        """The same for a folder or a list, in order. It reads a little ahead, so do not reuse an array."""
        return self.inspector.inspect_each(as_frame, several(pictures))


def load(
    recipe: str | PathLike[str], version: int | None = None, backend: Backend | None = None, progress: Progress = silent
) -> OpenRecipe:
    """Open a recipe's latest version, or the given one. Raises `Refusal` if it is missing or damaged.

    Where this back end scores differently from the one that taught it, the limit would not keep its promise, so the
    version is fitted again from its own pictures. The result is kept in the data folder; the recipe is not changed.
    """
    folder = RecipeFolder.absolute(recipe)
    version = folder.latest() if version is None else version
    stored = with_baselines(folder.load(version), folder, version, progress)
    if backend is None or backend.network != stored.settings.view.network:
        backend = open_backend(progress, stored.settings.view.network)
    if _agrees(inspector := Inspector(backend, stored)):
        return OpenRecipe(folder, version, backend, inspector)
    try:
        return OpenRecipe(folder, version, backend, _recalibrated(backend, folder, version, progress), True)
    except Refusal as error:
        raise Refusal(
            tr(
                "The recipe {} was taught on {}, and must be recalibrated from its pictures for {}. That failed;"
                " copy the whole recipe folder, or teach it again. {}"
            ).format(folder.path, stored.settings.summary.backend, backend.name, error)
        ) from error


def _agrees(inspector: Inspector) -> bool:
    probes = zip(inspector.recipe.probes, inspector.recipe.settings.probe_scores, strict=True)
    return all(abs(inspector.scorer(probe)[0] - score) <= _TOLERANCE * inspector.limit for probe, score in probes)


def _recalibrated(backend: Backend, folder: RecipeFolder, version: int, progress: Progress) -> Inspector:
    kept = data_folder() / "recalibrated" / file_sha256(folder.version_folder(version) / "recipe.json")[:16]
    may_keep = True
    try:
        if _agrees(inspector := Inspector(backend, with_baselines(read_recipe(kept), folder, version, progress))):
            return inspector
    except Damaged:
        pass  # Most often it is simply not there yet.
    except TooNew as error:
        logging.getLogger(__name__).warning("%s", error)
        may_keep = False

    logging.getLogger(__name__).info("Recalibrating %s for %s", folder.path, backend.name)
    # The belt needs no network, so it stays as it was saved.
    training_set, belt = replace(continued(folder, version), empty=()), folder.load(version).settings.belt
    taught = Teacher(backend).teach(
        training_set, lambda stage, *count: progress(tr("Recalibrating: {}").format(stage), *count)
    )
    if taught.notes:
        raise Refusal(taught.notes[0])
    taught.inspector.recipe = replace(taught.recipe, settings=replace(taught.recipe.settings, belt=belt))
    if may_keep:
        write_recipe(kept, taught.recipe)
    return taught.inspector
