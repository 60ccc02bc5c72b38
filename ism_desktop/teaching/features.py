"""Take a training set's pictures through the preprocessor and the network."""

import contextlib
import math
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import cv2
import numpy as np

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.alignment import reference_pose
from ism_desktop.core.imaging.depth import bits_needed, to_8_bits
from ism_desktop.core.imaging.drift import ImageStats
from ism_desktop.core.imaging.duplicates import likeness
from ism_desktop.core.imaging.preprocessing import Framing, Prepared, Preprocessor, View, expose, frame_view
from ism_desktop.core.imaging.quality import resolution
from ism_desktop.core.imaging.sharpness import Sharpness
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.networks.spec import NetworkSpec
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import Array, Pixels
from ism_desktop.core.tracking.belt import Belt, learn_belt
from ism_desktop.inspection.prefetch import prefetched
from ism_desktop.storage.pictures import decode
from ism_desktop.storage.recipes.recipe_folder import example_bytes
from ism_desktop.teaching.training_sets import deciding_sizes

_PLANNING_PICTURES, _EMPTY_PICTURES = 15, 8
_LEAST_WHOLE = 0.75
_MEMORY_BYTES = 600_000_000


def example_pixels(example: Example) -> Pixels:
    return decode(example_bytes(example))


def spread(examples: Sequence[Example], most: int) -> list[Example]:
    """Some from all over a pile. The batches take turns, so that a few added pictures count beside many old ones."""
    batches: dict[int, list[Example]] = {}
    for example in sorted(examples, key=lambda example: (-example.batch, example.sha256)):
        batches.setdefault(example.batch, []).append(example)
    return [example for turn in zip_longest(*batches.values()) for example in turn if example][:most]


def plan_view(examples: Sequence[Example], framing: Framing, network: NetworkSpec, progress: Progress) -> View:
    """Decide the view from the sizes of the good pictures and the pixels of the first few."""
    preprocessor, depths, failure = None, [], ""
    crops: list[Pixels] = []
    for example in examples:
        progress(tr("Looking at the pictures"), len(crops), _PLANNING_PICTURES)
        try:
            pixels = example_pixels(example)
            if pixels.dtype != np.uint8:
                depths.append(bits_needed(pixels))
                pixels = to_8_bits(pixels, max(depths))
            if preprocessor is None:
                pose = reference_pose(pixels) if framing.align else None
                sizes = [example.size, *deciding_sizes(examples)]
                preprocessor = Preprocessor(frame_view(framing, sizes, pose, network))
            crops.append(preprocessor.crop(pixels)[0])
        except BadPicture as error:
            failure = failure or f"{example.name}: {error}"
        if len(crops) == _PLANNING_PICTURES:
            break
    if preprocessor is None or not crops:
        raise Refusal(tr("None of the good pictures can be used. {}").format(failure))
    return replace(expose(preprocessor.view, crops), bits=max(depths, default=None))


def plan_belt(training_set: TrainingSet) -> Belt | None:
    """What the automatic trigger needs, once the empty belt has been shown."""
    if not training_set.empty:
        return None
    try:
        empty = [example_pixels(example) for example in training_set.empty[-_EMPTY_PICTURES:]]
        return learn_belt(empty, training_set.zone, _some_good(training_set))
    except (BadPicture, ValueError, cv2.error) as error:
        raise Refusal(tr("The empty belt cannot be used. Show it again, with the zone inside the picture.")) from error


def plan_trigger(training_set: TrainingSet) -> Belt | None:
    """The belt for a version to save. Raises `Refusal` if the automatic trigger could not find these parts on it."""
    if (belt := plan_belt(training_set)) is None:
        return None
    whole = [belt.shows_whole(pixels) for pixels in _some_good(training_set)]
    if sum(whole) < _LEAST_WHOLE * len(whole):
        text = tr(
            "The part stands out from the empty belt in only {} of {} pictures, so the automatic trigger would miss it."
            " Change the belt's colour, the light or the zone, and show the empty belt again."
        )
        raise Refusal(text.format(sum(whole), len(whole)))
    return belt


def _some_good(training_set: TrainingSet) -> Iterator[Pixels]:
    """Those that cannot be read are named by the teaching that follows."""
    for example in (training_set.good or training_set.unsorted)[:_PLANNING_PICTURES]:
        with contextlib.suppress(BadPicture):
            yield example_pixels(example)


@dataclass(frozen=True, eq=False)
class Seen:
    prepared: Prepared
    likeness: Array
    stats: ImageStats
    sharpness: Sharpness
    resolution: tuple[int, int]


class FeatureReader:
    """For one thread at a time."""

    def __init__(self, backend: Backend, view: View) -> None:
        self.preprocessor = Preprocessor(view)
        self.extract = backend.extractor(self.preprocessor.grid)

    def see(self, example: Example) -> Seen | BadPicture:
        try:
            original = example_pixels(example)
            pixels = self.preprocessor.to_8_bits(original)
            prepared = self.preprocessor.prepare(pixels)
            sharpness = Sharpness.of(prepared.grey)
            stats = ImageStats.at(prepared.grey, sharpness.finest)
            return Seen(prepared, likeness(pixels), stats, sharpness, resolution(original))
        except BadPicture as error:
            return error

    def prepare(
        self, examples: Sequence[Example], stage: str, progress: Progress, nudged: bool = False
    ) -> Iterator[Prepared]:
        """For pictures that were seen before, so that a failure now means that the file has changed."""

        def prepare_one(index: int) -> Prepared:
            try:
                return self.preprocessor.prepare(example_pixels(examples[index]), index if nudged else None)
            except BadPicture as error:
                raise Refusal(f"{examples[index].name}: {error}") from error

        return tracked(prefetched(prepare_one, range(len(examples))), len(examples), stage, progress)

    def room_for(self, pictures: int) -> Array:
        """An array for the cells of that many pictures: in memory, or in a temporary file when the view is fine."""
        shape = pictures, self.preprocessor.grid.inspected.size, self.preprocessor.view.network.features
        if 4 * math.prod(shape) <= _MEMORY_BYTES:
            return np.empty(shape, np.float32)
        with tempfile.TemporaryFile() as file:
            # Real bytes, so that a full disk is an error now and not a crash later.
            for _ in range(pictures):
                file.write(bytes(4 * math.prod(shape[1:])))
            file.flush()
            return np.asarray(np.memmap(file, np.float32, "r+", shape=shape))
