"""The slow half of teaching: everything that depends on the good pictures alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import ImageStats, find_flaws, learn_drift_baseline
from ism_desktop.core.imaging.duplicates import group_parts
from ism_desktop.core.imaging.preprocessing import View
from ism_desktop.core.imaging.quality import learn_quality
from ism_desktop.core.imaging.sharpness import Sharpness
from ism_desktop.core.method.fitting import Fitter, LeftOut, channel_scale, standardise
from ism_desktop.core.method.folds import FOLDS, LEAST_PARTS, deal, rank_within
from ism_desktop.core.method.limit import FAR_OFF, SPREAD
from ism_desktop.core.method.sampling import PICTURES_PER_PART, batch_weights, choose_fair, choose_varied, votes
from ism_desktop.core.method.tuning import PRIOR, try_choices
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import TYPICAL_SCORE, Array
from ism_desktop.inspection.prefetch import prefetched
from ism_desktop.teaching.baselines import plan_surroundings
from ism_desktop.teaching.features import FeatureReader, plan_view
from ism_desktop.teaching.training_sets import in_order, unreadable_note

CAPACITY = 256
_LEAST_CAPACITY = 32
_COPIES = 48
_UNUSUAL = TYPICAL_SCORE + 2 * SPREAD


@dataclass(frozen=True, eq=False)
class _Surveyed:
    likeness: Array
    stats: ImageStats
    sharpness: Sharpness
    resolution: tuple[int, int]
    level: float
    summary: Array


@dataclass
class Survey:
    """The little that is known of each picture seen so far, so that labelling one of thousands reads none again."""

    view: View | None = None
    pictures: dict[str, _Surveyed] = field(default_factory=dict)


class GoodParts:
    """The good and unsorted pictures of a lesson, read and fitted. Its arrays run parallel to `examples`."""

    sample: Array
    """The indices of the pictures in `left_out`."""
    left_out: LeftOut

    def __init__(
        self, backend: Backend, training_set: TrainingSet, progress: Progress, known: Survey | None = None
    ) -> None:
        offered = training_set.good + training_set.unsorted
        _check_enough(len(offered), len(offered), [])
        self.reader = FeatureReader(
            backend, plan_view(in_order(offered), training_set.framing, backend.network, progress)
        )
        self._capacity = max(_LEAST_CAPACITY, CAPACITY // training_set.framing.detail**2)
        self._copies = max(8, _COPIES // training_set.framing.detail)
        self._cells = self.reader.room_for(min(len(offered), self._capacity) + self._copies)
        known = known or Survey()
        summaries = self._survey(offered, known, progress)
        unsorted = {example.sha256 for example in training_set.unsorted}
        self.unsorted = np.array([example.sha256 in unsorted for example in self.examples])
        self.folds = deal(self.parts)
        # More pictures of one part would only outvote the other parts.
        self.counted = rank_within(self.parts) < PICTURES_PER_PART
        batches = np.array([example.batch for example in self.examples])
        batches -= batches.min()
        self.votes = np.zeros(len(batches), int)
        self.votes[self.counted] = votes(batches[self.counted], self._capacity)
        self.sample = np.arange(len(self.examples))
        if len(offered) > self._capacity:
            self.sample = choose_varied(summaries, batches, self.counted | (batches > 0), self._capacity)
            self._load(self.sample, 0, tr("Reading good parts"), progress)
        self._fit(batches[self.sample], progress)
        usual = np.flatnonzero(~self.set_aside)
        self.normal = learn_drift_baseline([self.image_stats[picture] for picture in usual], batches[usual])
        learned = [self.examples[picture] for picture in usual]
        surveyed = [known.pictures[example.sha256] for example in learned]
        self.quality = learn_quality([each.resolution for each in surveyed], [each.sharpness for each in surveyed])
        self.surroundings = plan_surroundings(self.reader.preprocessor, learned, progress)
        if len(offered) > self._capacity:
            # The varied choice favours rare looks, so the limit needs a fair sample of its own.
            self.sample = choose_fair(batches, self.counted, self._capacity)
            self._load(self.sample, 0, tr("Reading parts for the limit"), progress)
            standardise(self._cells[: len(self.sample)], self.scale)
            self.left_out = LeftOut(list(self._cells), self.folds[self.sample], self.left_out.fits, self.left_out.grid)

    def _survey(self, offered: Sequence[Example], known: Survey, progress: Progress) -> Array:
        """See every picture once, and return each one's mean cell. Their cells are kept if there is room for all."""
        self.examples: list[Example] = []
        self.notes: list[str] = []
        view, large = self.reader.preprocessor.view, len(offered) > self._capacity
        if view != known.view:
            known.view, known.pictures = view, {}
        new = [example for example in offered if not large or example.sha256 not in known.pictures]
        results = tracked(prefetched(self.reader.see, new), len(new), tr("Reading good parts"), progress)
        unusable, row = set(), 0
        for example, seen in zip(new, results, strict=True):
            if isinstance(seen, BadPicture):
                self.notes.append(unreadable_note(example.name, seen))
                unusable.add(example.sha256)
                continue
            cells = self.reader.extract(seen.prepared.pixels)
            if not large:
                self._cells[row], row = cells, row + 1
            known.pictures[example.sha256] = _Surveyed(
                seen.likeness, seen.stats, seen.sharpness, seen.resolution, seen.prepared.level, cells.mean(axis=0)
            )
        self.examples = [example for example in offered if example.sha256 not in unusable]
        _check_enough(len(self.examples), len(self.examples), self.notes)
        surveyed = [known.pictures[example.sha256] for example in self.examples]
        self.parts = group_parts(np.array([each.likeness for each in surveyed]))
        _check_enough(int(self.parts.max()) + 1, len(self.examples), self.notes)
        self.levels, self.image_stats = np.array([each.level for each in surveyed]), [each.stats for each in surveyed]
        self.flaws = find_flaws(self.image_stats, [example.size for example in self.examples])
        probes = self.reader.prepare(self.examples[:3], tr("Reading good parts"), progress)
        self.probes = np.array([probe.pixels for probe in probes])
        return np.array([each.summary for each in surveyed])

    def _load(self, pictures: Array, start: int, stage: str, progress: Progress, nudged: bool = False) -> None:
        examples = [self.examples[picture] for picture in pictures]
        for row, prepared in enumerate(self.reader.prepare(examples, stage, progress, nudged), start):
            self._cells[row] = self.reader.extract(prepared.pixels)

    def _fit(self, batches: Array, progress: Progress) -> None:
        """Fit on `sample` and on nudged copies of it, which teach that a part may lie a little differently."""
        count, grid = len(self.sample), self.reader.preprocessor.grid
        usable = self.counted[self.sample] | (batches > 0)
        copied = np.resize(np.random.default_rng(2).permutation(np.flatnonzero(usable)), self._copies)
        self._load(self.sample[copied], count, tr("Reading moved copies"), progress, nudged=True)
        origins = np.concatenate([np.arange(count), copied])
        cells, folds = self._cells[: len(origins)], self.folds[self.sample]
        self.scale = channel_scale(cells[:count])
        standardise(cells, self.scale)
        weights = np.concatenate([batch_weights(batches) * usable, np.ones(len(copied))])
        fitter = Fitter(cells, folds[origins], weights, grid, progress)

        # An unsorted picture must look usual to be taught. One labelled good is doubted only when it is far off,
        # and one that was added later as a correction is never doubted.
        thresholds = np.where(self.unsorted[self.sample], _UNUSUAL, np.where(batches > 0, np.inf, FAR_OFF))
        kept = self.counted[self.sample]
        aside = np.zeros(count, bool)
        # Defects of one kind hide each other, so with unsorted pictures look again without the first catch.
        for _ in range(2 if self.unsorted.any() else 1):
            fits = [fitter.fit(fold) for fold in tracked(range(FOLDS), FOLDS, tr("Fitting"), progress)]
            self.left_out = LeftOut([cells[row] for row in np.flatnonzero(kept)], folds[kept], fits, grid)
            progress(tr("Fitting"), FOLDS, FOLDS)
            aside[kept] |= try_choices(self.left_out, [], [PRIOR])[0].good >= thresholds[kept]
            fitter.set_aside(aside[origins])
        self.whole = fitter.fit()
        self.set_aside, self.fitted = np.zeros((2, len(self.examples)), bool)
        self.set_aside[self.sample], self.fitted[self.sample] = aside, usable & ~aside
        self.sample = self.sample[kept]


def _check_enough(parts: int, pictures: int, notes: Sequence[str]) -> None:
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
