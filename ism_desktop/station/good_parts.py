"""The slow half of teaching: everything that depends on the good pictures alone."""

from collections.abc import Sequence

import numpy as np

from ism_desktop.core.backends import Backend
from ism_desktop.core.drift import Glance, learn_normal
from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.limit import FAR_OFF, SPREAD
from ism_desktop.core.parts import FOLDS, deal, group_parts, rank_within
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import Example, Lesson
from ism_desktop.core.records import TYPICAL_SCORE, Array
from ism_desktop.core.selection import PICTURES_PER_PART, batch_weights, choose_fair, choose_varied, votes
from ism_desktop.core.study import Fitter, LeftOut, channel_scale, standardise
from ism_desktop.core.tuning import PRIOR, try_choices
from ism_desktop.station.lessons import unreadable_note
from ism_desktop.station.prefetch import prefetched
from ism_desktop.station.reading import Reader, plan_view

LEAST_PARTS = 8
CAPACITY = 256
_LEAST_CAPACITY = 32
_COPIES = 48
_UNUSUAL = TYPICAL_SCORE + 2 * SPREAD


class GoodParts:
    """The good and unsorted pictures of a lesson, read and fitted. Its arrays run parallel to `examples`."""

    sample: Array
    """The indices of the pictures in `left_out`."""
    left_out: LeftOut

    def __init__(self, backend: Backend, lesson: Lesson, progress: Progress) -> None:
        offered = lesson.good + lesson.unsorted
        _check_enough(len(offered), len(offered), [])
        self.reader = Reader(backend, plan_view(offered, lesson.framing, progress))
        self._capacity = max(_LEAST_CAPACITY, CAPACITY // lesson.framing.detail**2)
        self._copies = max(8, _COPIES // lesson.framing.detail)
        self._cells = self.reader.room_for(min(len(offered), self._capacity) + self._copies)
        summaries = self._survey(offered, progress)
        unsorted = {example.sha256 for example in lesson.unsorted}
        self.unsorted = np.array([example.sha256 in unsorted for example in self.examples])
        self.folds = deal(self.parts)
        # More pictures of one part would only outvote the other parts.
        self.counted = rank_within(self.parts) < PICTURES_PER_PART
        batches = np.array([example.batch for example in self.examples])
        batches -= batches.min()
        self.votes = np.zeros(len(batches), int)
        self.votes[self.counted] = votes(batches[self.counted], self._capacity)
        self.sample = np.arange(len(self.examples))
        if len(self.examples) > self._capacity:
            self.sample = choose_varied(summaries, batches, self.counted | (batches > 0), self._capacity)
            self._load(self.sample, 0, "Reading good parts", progress)
        self._fit(batches[self.sample], progress)
        usual = np.flatnonzero(~self.set_aside)
        self.normal = learn_normal([self.glances[picture] for picture in usual], batches[usual])
        if len(self.examples) > self._capacity:
            # The varied choice favours rare looks, so the limit needs a fair sample of its own.
            self.sample = choose_fair(batches, self.counted, self._capacity)
            self._load(self.sample, 0, "Reading parts for the limit", progress)
            standardise(self._cells[: len(self.sample)], self.scale)
            self.left_out = LeftOut(list(self._cells), self.folds[self.sample], self.left_out.fits, self.left_out.grid)

    def _survey(self, offered: Sequence[Example], progress: Progress) -> Array:
        """See every picture once. Keep the cells while there is room, and return each picture's mean cell."""
        self.examples: list[Example] = []
        self.notes: list[str] = []
        self.glances: list[Glance] = []
        likenesses, levels, summaries = [], [], []
        probes: list[Array] = []
        results = tracked(prefetched(self.reader.see, offered), len(offered), "Reading good parts", progress)
        for example, seen in zip(offered, results, strict=True):
            if isinstance(seen, BadPicture):
                self.notes.append(unreadable_note(example.name, seen))
                continue
            cells = self.reader.extract(seen.prepared.pixels)
            if len(self.examples) < self._capacity:
                self._cells[len(self.examples)] = cells
            if len(probes) < 3:
                probes.append(seen.prepared.pixels)
            self.examples.append(example)
            likenesses.append(seen.likeness)
            self.glances.append(seen.glance)
            levels.append(seen.prepared.level)
            summaries.append(cells.mean(axis=0))
        _check_enough(len(self.examples), len(self.examples), self.notes)
        self.parts = group_parts(np.array(likenesses))
        _check_enough(int(self.parts.max()) + 1, len(self.examples), self.notes)
        self.levels, self.probes = np.array(levels), np.array(probes)
        return np.array(summaries)

    def _load(self, pictures: Array, start: int, stage: str, progress: Progress, nudged: bool = False) -> None:
        examples = [self.examples[picture] for picture in pictures]
        for row, prepared in enumerate(self.reader.prepare(examples, stage, progress, nudged), start):
            self._cells[row] = self.reader.extract(prepared.pixels)

    def _fit(self, batches: Array, progress: Progress) -> None:
        """Fit on `sample` and on nudged copies of it, which teach that a part may lie a little differently."""
        count, grid = len(self.sample), self.reader.lens.grid
        usable = self.counted[self.sample] | (batches > 0)
        copied = np.resize(np.random.default_rng(2).permutation(np.flatnonzero(usable)), self._copies)
        self._load(self.sample[copied], count, "Reading moved copies", progress, nudged=True)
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
            fits = [fitter.fit(fold) for fold in tracked(range(FOLDS), FOLDS, "Fitting", progress)]
            self.left_out = LeftOut([cells[row] for row in np.flatnonzero(kept)], folds[kept], fits, grid)
            progress("Fitting", FOLDS, FOLDS)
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
            f"Too few good parts: the {pictures} pictures show only {parts}, since near-identical pictures count as "
            f"one part. Photograph at least {LEAST_PARTS} different good parts; 50 or more are better."
        )
    cause = f" {len(notes)} could not be used. {notes[0]}" if notes else ""
    raise Refusal(f"Too few good pictures: {pictures}. Add at least {LEAST_PARTS}; 50 or more are better.{cause}")
