"""The first stage of teaching: see each good or unsorted picture once, and find the distinct parts among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import Flaw, ImageStats, find_flaws
from ism_desktop.core.imaging.duplicates import group_parts
from ism_desktop.core.imaging.preprocessing import View
from ism_desktop.core.imaging.sharpness import Sharpness
from ism_desktop.core.method.folds import LEAST_PARTS, deal, rank_within
from ism_desktop.core.method.sampling import PICTURES_PER_PART
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import Array
from ism_desktop.inspection.prefetch import prefetched
from ism_desktop.teaching.features import FeatureReader
from ism_desktop.teaching.training_sets import unreadable_note


@dataclass(frozen=True, eq=False)
class Measurements:
    """The little that is kept of one picture."""

    likeness: Array
    stats: ImageStats
    sharpness: Sharpness
    resolution: tuple[int, int]
    level: float
    mean_cell: Array


@dataclass
class MeasurementCache:
    """By checksum, for one view, so that labelling one picture of thousands reads none of the others again."""

    view: View | None = None
    pictures: dict[str, Measurements] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Survey:
    """The usable pictures. All but `notes` runs parallel to `examples`, and later stages name a picture by index."""

    examples: Sequence[Example]
    measurements: Sequence[Measurements]
    flaws: Sequence[Flaw]
    unsorted: Array
    batches: Array
    """0 for the earliest batch."""
    parts: Array
    folds: Array
    counted: Array
    """True for the first few pictures of each part. More would only outvote the other parts."""
    notes: Sequence[str]
    """One for each picture that cannot be used."""

    def __post_init__(self) -> None:
        for array in (self.unsorted, self.batches, self.parts, self.folds, self.counted):
            array.setflags(write=False)

    @property
    def teachable(self) -> Array:
        """Which pictures may go into the fit. One that was added later always may."""
        teachable: Array = self.counted | (self.batches > 0)
        return teachable

    def examples_at(self, pictures: Array) -> list[Example]:
        return [self.examples[picture] for picture in pictures]


def survey_pictures(
    reader: FeatureReader, training_set: TrainingSet, cache: MeasurementCache, cells: Array | None, progress: Progress
) -> Survey:
    """`cells`, if given, is filled with a row for each usable picture, which saves reading it twice."""
    offered = training_set.good + training_set.unsorted
    unusable = _measure(reader, offered, cache, cells, progress)
    examples, notes = [example for example in offered if example.sha256 not in unusable], list(unusable.values())
    check_enough(len(examples), len(examples), notes)
    measurements = [cache.pictures[example.sha256] for example in examples]
    parts = group_parts(np.array([each.likeness for each in measurements]))
    check_enough(int(parts.max()) + 1, len(examples), notes)
    unsorted = {example.sha256 for example in training_set.unsorted}
    batches = np.array([example.batch for example in examples])
    return Survey(
        examples=examples,
        measurements=measurements,
        flaws=find_flaws([each.stats for each in measurements], [example.size for example in examples]),
        unsorted=np.array([example.sha256 in unsorted for example in examples]),
        batches=batches - batches.min(),
        parts=parts,
        folds=deal(parts),
        counted=rank_within(parts) < PICTURES_PER_PART,
        notes=notes,
    )


def _measure(
    reader: FeatureReader, offered: Sequence[Example], cache: MeasurementCache, cells: Array | None, progress: Progress
) -> dict[str, str]:
    """Bring the cache up to date. Returns, by checksum, a note for each picture that cannot be used."""
    if reader.preprocessor.view != cache.view:
        cache.view, cache.pictures = reader.preprocessor.view, {}
    to_read = [example for example in offered if cells is not None or example.sha256 not in cache.pictures]
    results = tracked(prefetched(reader.see, to_read), len(to_read), tr("Reading good parts"), progress)
    unusable, row = {}, 0
    for example, seen in zip(to_read, results, strict=True):
        if isinstance(seen, BadPicture):
            unusable[example.sha256] = unreadable_note(example.name, seen)
            continue
        extracted = reader.extract(seen.prepared.pixels)
        if cells is not None:
            cells[row], row = extracted, row + 1
        cache.pictures[example.sha256] = Measurements(
            seen.likeness, seen.stats, seen.sharpness, seen.resolution, seen.prepared.level, extracted.mean(axis=0)
        )
    return unusable


def check_enough(parts: int, pictures: int, notes: Sequence[str]) -> None:
    if parts >= LEAST_PARTS:
        return
    if parts < pictures:
        raise Refusal(
            tr(
                "Too few good parts: the {} pictures show only {}, since near-identical pictures count as one "
                "part. Photograph at least {} different good parts; 50 or more are better."
            ).format(pictures, parts, LEAST_PARTS)
        )
    cause = " " + tr("{} could not be used. {}").format(len(notes), notes[0]) if notes else ""
    raise Refusal(
        tr("Too few good pictures: {}. Add at least {}; 50 or more are better.{}").format(pictures, LEAST_PARTS, cause)
    )
