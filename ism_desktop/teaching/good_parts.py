"""The slow half of teaching, which depends on the good pictures alone: survey, choose, extract, fit and baselines."""

from dataclasses import dataclass

import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import DriftBaseline, learn_drift_baseline
from ism_desktop.core.imaging.preprocessing import Preprocessor
from ism_desktop.core.imaging.quality import Quality, learn_quality
from ism_desktop.core.imaging.surroundings import Surroundings
from ism_desktop.core.method.fitting import Fitter, GoodFit, LeftOut, channel_scale, standardise
from ism_desktop.core.method.folds import FOLDS
from ism_desktop.core.method.limit import FAR_OFF, SPREAD
from ism_desktop.core.method.model import Grid
from ism_desktop.core.method.sampling import batch_weights, choose_fair, choose_varied, votes
from ism_desktop.core.method.tuning import PRIOR, try_choices
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import TYPICAL_SCORE, Array, passes
from ism_desktop.teaching.baselines import plan_surroundings
from ism_desktop.teaching.features import FeatureReader, plan_view
from ism_desktop.teaching.survey import MeasurementCache, Survey, check_enough, survey_pictures
from ism_desktop.teaching.training_sets import in_order

CAPACITY = 256
_LEAST_CAPACITY = 32
_COPIES, _PROBES = 48, 3
_UNUSUAL = TYPICAL_SCORE + 2 * SPREAD


@dataclass(frozen=True, eq=False)
class _Selection:
    """What goes into the fit. Its rows of cells are the pictures, and then the copies."""

    pictures: Array
    """Indices into the survey."""
    copied: Array
    """The rows that get a moved copy, which teaches that a part may lie a little differently."""


@dataclass(frozen=True, eq=False)
class Fit:
    whole: GoodFit
    """Of all the folds together."""
    fitted: Array
    """For each picture of the survey, whether it is in `whole`."""
    set_aside: Array
    """For each picture of the survey, whether it was kept out for looking defective."""


@dataclass(frozen=True, eq=False)
class Sample:
    """The pictures whose cells stay in memory, so that a click can score them again without the network."""

    pictures: Array
    """Indices into the survey, in the order of `left_out`."""
    left_out: LeftOut


@dataclass(frozen=True, eq=False)
class Baselines:
    """What good pictures are like, for the checks that need no network."""

    levels: tuple[float, float]
    drift: DriftBaseline
    quality: Quality
    surroundings: Surroundings | None


@dataclass(frozen=True, eq=False)
class GoodParts:
    """The good and unsorted pictures of a training set, read and fitted."""

    reader: FeatureReader
    survey: Survey
    probes: Array
    scale: Array
    fit: Fit
    sample: Sample
    votes: Array
    """For each picture of the survey, how often it counts for the limit."""
    baselines: Baselines


def learn_good_parts(
    backend: Backend, training_set: TrainingSet, cache: MeasurementCache, progress: Progress
) -> GoodParts:
    offered, detail = training_set.good + training_set.unsorted, training_set.framing.detail
    check_enough(len(offered), len(offered), [])
    reader = FeatureReader(backend, plan_view(in_order(offered), training_set.framing, backend.network, progress))
    capacity, copies = max(_LEAST_CAPACITY, CAPACITY // detail**2), max(8, _COPIES // detail)
    room_for_all = len(offered) <= capacity
    # This array is most of teaching's memory, so the stages fill it in turn and none makes its own.
    cells = reader.room_for(min(len(offered), capacity) + copies)

    survey = survey_pictures(reader, training_set, cache, cells if room_for_all else None, progress)
    probes = reader.prepare(survey.examples[:_PROBES], tr("Reading good parts"), progress)
    probe_pixels = np.array([probe.pixels for probe in probes])
    selection = _choose(survey, None if room_for_all else capacity, copies)
    if not room_for_all:
        _read_cells(reader, survey.examples_at(selection.pictures), cells, tr("Reading good parts"), progress)
    scale = _add_copies_and_scale(reader, survey, selection, cells, progress)
    fit, sample = _fit(survey, selection, cells, reader.preprocessor.grid, progress)
    baselines = _learn_baselines(reader.preprocessor, survey, np.flatnonzero(~fit.set_aside), progress)
    if not room_for_all:
        # The varied choice favours rare looks, so the limit needs a fair sample, which takes the place of its cells.
        fair = choose_fair(survey.batches, survey.counted, capacity)
        _read_cells(reader, survey.examples_at(fair), cells, tr("Reading parts for the limit"), progress)
        standardise(cells[: len(fair)], scale)
        sample = Sample(fair, LeftOut(list(cells), survey.folds[fair], sample.left_out.fits, sample.left_out.grid))
    return GoodParts(reader, survey, probe_pixels, scale, fit, sample, _votes(survey, capacity), baselines)


def _choose(survey: Survey, capacity: int | None, copies: int) -> _Selection:
    """A varied choice of up to `capacity` pictures, or without one all of them."""
    pictures = np.arange(len(survey.examples))
    if capacity is not None:
        mean_cells = np.array([each.mean_cell for each in survey.measurements])
        pictures = choose_varied(mean_cells, survey.batches, survey.teachable, capacity)
    rows = np.random.default_rng(2).permutation(np.flatnonzero(survey.teachable[pictures]))
    return _Selection(pictures, np.resize(rows, copies))


def _read_cells(
    reader: FeatureReader, examples: list[Example], cells: Array, stage: str, progress: Progress, nudged: bool = False
) -> None:
    for row, prepared in enumerate(reader.prepare(examples, stage, progress, nudged)):
        cells[row] = reader.extract(prepared.pixels)


def _add_copies_and_scale(
    reader: FeatureReader, survey: Survey, selection: _Selection, cells: Array, progress: Progress
) -> Array:
    """Put the moved copies after the pictures' cells, and standardise both. Returns the channels' scale."""
    count, originals = len(selection.pictures), survey.examples_at(selection.pictures[selection.copied])
    _read_cells(reader, originals, cells[count:], tr("Reading moved copies"), progress, nudged=True)
    scale = channel_scale(cells[:count])
    standardise(cells[: count + len(originals)], scale)
    return scale


def _fit(survey: Survey, selection: _Selection, cells: Array, grid: Grid, progress: Progress) -> tuple[Fit, Sample]:
    """Fit without each fold, set aside the pictures that then look defective, and fit all the others together."""
    pictures, teachable = selection.pictures, survey.teachable[selection.pictures]
    origins = np.concatenate([pictures, pictures[selection.copied]])
    weights = np.concatenate([batch_weights(survey.batches[pictures]) * teachable, np.ones(len(selection.copied))])
    fitter = Fitter(cells[: len(origins)], survey.folds[origins], weights, grid, progress)
    rows = np.flatnonzero(survey.counted[pictures])
    scored = pictures[rows]
    set_aside, fitted = np.zeros((2, len(survey.examples)), bool)
    # Defects of one kind hide each other, so with unsorted pictures look again without the first catch.
    for _ in range(2 if survey.unsorted.any() else 1):
        fits = [fitter.fit(fold) for fold in tracked(range(FOLDS), FOLDS, tr("Fitting"), progress)]
        left_out = LeftOut([cells[row] for row in rows], survey.folds[scored], fits, grid)
        progress(tr("Fitting"), FOLDS, FOLDS)
        set_aside[scored] |= _look_defective(survey, scored, try_choices(left_out, [], [PRIOR])[0].good)
        fitter.set_aside(set_aside[origins])
    fitted[pictures] = teachable & ~set_aside[pictures]
    return Fit(fitter.fit(), fitted, set_aside), Sample(scored, left_out)


def _look_defective(survey: Survey, pictures: Array, scores: Array) -> Array:
    """An unsorted picture must look usual. One labelled good is doubted when far off, and never if added later."""
    far_off = ~passes(scores, FAR_OFF) & (survey.batches[pictures] == 0)
    return np.where(survey.unsorted[pictures], ~passes(scores, _UNUSUAL), far_off)


def _learn_baselines(preprocessor: Preprocessor, survey: Survey, pictures: Array, progress: Progress) -> Baselines:
    measured = [survey.measurements[picture] for picture in pictures]
    levels = [float(each.level) for each in measured]
    return Baselines(
        levels=(min(levels), max(levels)),
        drift=learn_drift_baseline([each.stats for each in measured], survey.batches[pictures]),
        quality=learn_quality([each.resolution for each in measured], [each.sharpness for each in measured]),
        surroundings=plan_surroundings(preprocessor, survey.examples_at(pictures), progress),
    )


def _votes(survey: Survey, capacity: int) -> Array:
    counts = np.zeros(len(survey.examples), int)
    counts[survey.counted] = votes(survey.batches[survey.counted], capacity)
    return counts
