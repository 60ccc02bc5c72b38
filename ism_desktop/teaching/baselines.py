"""Learn from good pictures what needs no network: their quality, and what lies around an aligned part."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.preprocessing import Prepared, Preprocessor
from ism_desktop.core.imaging.quality import Quality, learn_quality, resolution
from ism_desktop.core.imaging.sharpness import Sharpness
from ism_desktop.core.imaging.surroundings import Surroundings, learn_surroundings
from ism_desktop.core.method.folds import LEAST_PARTS
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import Example, Recipe
from ism_desktop.inspection.prefetch import prefetched
from ism_desktop.storage.documents import Damaged, DocumentKind, TooNew
from ism_desktop.storage.files import file_sha256
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching.features import example_pixels, spread

_SURROUNDINGS_PICTURES, _QUALITY_PICTURES = 80, 256


@dataclass(frozen=True)
class _Baselines:
    quality: Quality
    surroundings: Surroundings | None


_BASELINES = DocumentKind(_Baselines)


def plan_surroundings(preprocessor: Preprocessor, good: Sequence[Example], progress: Progress) -> Surroundings | None:
    if preprocessor.view.pose is None:
        return None
    readable = _readable(preprocessor, spread(good, _SURROUNDINGS_PICTURES), progress)
    located = [prepared.located for prepared, _ in readable if prepared.located]
    return learn_surroundings(preprocessor.view, located) if located else None


def with_baselines(recipe: Recipe, folder: RecipeFolder, version: int, progress: Progress) -> Recipe:
    """Complete a version that was saved without them. They are kept in the data folder; the recipe is not changed."""
    if recipe.settings.quality:
        return recipe
    kept = data_folder() / "baselines" / f"{file_sha256(folder.version_folder(version) / 'recipe.json')[:16]}.json"
    try:
        learned = _BASELINES.read(kept)
    except (Damaged, TooNew, OSError):
        try:
            learned = _from_pictures(Preprocessor(recipe.settings.view), folder, version, progress)
        except Refusal as error:
            text = "%s can tell only plain blur, and nothing beside an aligned part. Teach it again. %s"
            logging.getLogger(__name__).warning(text, folder.path, error)
            return recipe
        try:
            _BASELINES.write(kept, learned)
        except (TooNew, OSError) as error:
            logging.getLogger(__name__).warning("What was learned is not kept. %s", error)
    settings = replace(recipe.settings, quality=learned.quality, surroundings=learned.surroundings)
    return replace(recipe, settings=settings)


def _from_pictures(preprocessor: Preprocessor, folder: RecipeFolder, version: int, progress: Progress) -> _Baselines:
    training_set = folder.load_training_set(version)
    good = training_set.good + training_set.unsorted
    readable = _readable(preprocessor, spread(good, _QUALITY_PICTURES), progress)
    measured = [(size, Sharpness.of(prepared.grey)) for prepared, size in readable]
    if len(measured) < LEAST_PARTS:
        raise Refusal("Its good pictures are missing.")
    quality = learn_quality([size for size, _ in measured], [sharpness for _, sharpness in measured])
    return _Baselines(quality, plan_surroundings(preprocessor, good, progress))


def _readable(
    preprocessor: Preprocessor, good: Sequence[Example], progress: Progress
) -> Iterator[tuple[Prepared, tuple[int, int]]]:
    """Each picture that can be read, with its resolution."""

    def read(example: Example) -> tuple[Prepared, tuple[int, int]] | None:
        try:
            pixels = example_pixels(example)
            return preprocessor.prepare(pixels), resolution(pixels)
        except BadPicture:
            return None

    return filter(None, tracked(prefetched(read, good), len(good), tr("Reading good parts"), progress))
