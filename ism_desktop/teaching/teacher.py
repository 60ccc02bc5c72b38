"""From a training set to a recipe. The good parts are fitted once, so each further click is quick."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from itertools import compress

import numpy as np

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import Flaw
from ism_desktop.core.imaging.duplicates import group_parts
from ism_desktop.core.method.fitting import build_model
from ism_desktop.core.method.folds import deal
from ism_desktop.core.method.rates import ErrorRate
from ism_desktop.core.method.tuning import PRIOR, Defect, Validation, apply_clicks, try_choices, tune
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress, silent, tracked
from ism_desktop.core.recipe import Example, Recipe, RecipeSettings, Summary, TrainingSet
from ism_desktop.core.records import Array, passes
from ism_desktop.core.tracking.belt import Belt
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.assessment import Assessment, GoodScores, assess, score_all, score_sample
from ism_desktop.teaching.defect_picture import DefectPicture
from ism_desktop.teaching.features import plan_trigger
from ism_desktop.teaching.good_parts import GoodParts, learn_good_parts
from ism_desktop.teaching.survey import MeasurementCache, Survey

MAX_DEFECT_PICTURES = 200


@dataclass(frozen=True, eq=False)
class Ranked:
    """A good or unsorted picture, scored by a fit that left it out."""

    example: Example
    score: float
    set_aside: bool
    part: int
    flaw: Flaw


@dataclass(frozen=True, eq=False)
class Taught:
    training_set: TrainingSet
    """Without the pictures that could not be used; `notes` names them."""
    inspector: Inspector
    ranking: Sequence[Ranked]
    """The most unusual first."""
    missed: Sequence[Example]
    """The defects that would have passed, had they not been taught."""
    notes: Sequence[str]
    flawed: dict[Flaw, list[Example]]
    defect_scores: Array
    """Left-out scores, and beside them the part that each picture shows, parallel to `training_set.bad`."""
    defect_parts: Array
    unseeing: Callable[[Example], Inspector | None] = lambda _: None

    def inspector_for(self, example: Example) -> Inspector:
        """In a preview, one that was not fitted on this good picture, and so still sees what is odd in it."""
        return self.unseeing(example) or self.inspector

    @property
    def recipe(self) -> Recipe:
        return self.inspector.recipe

    def rates_at(self, limit: float) -> tuple[ErrorRate, ErrorRate]:
        """False rejects and escapes, were the limit set there by hand."""
        scores, parts = np.array([(ranked.score, ranked.part) for ranked in self.ranking]).T
        return ErrorRate.count(~passes(scores, limit), parts), ErrorRate.count(
            passes(self.defect_scores, limit), self.defect_parts
        )


@dataclass(frozen=True, eq=False)
class _Defects:
    """The usable defect pictures, beside them what each teaches, and a note for each unusable one."""

    examples: Sequence[Example]
    clicked: Sequence[Defect]
    notes: Sequence[str]


class Teacher:
    """For one thread at a time. It holds what one teaching can save the next."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._good: GoodParts | None = None
        self._good_key: object = None
        self._defect_pictures: dict[str, DefectPicture] = {}
        self._measurements = MeasurementCache()
        self._validation: Validation | None = None
        self._ranked_scores: dict[str, float] = {}

    def preview(self, training_set: TrainingSet, progress: Progress = silent) -> Taught:
        """Quick after a click: the prior's settings, and a limit from a sample of fixed size."""
        _check_size(training_set)
        good = self._good_parts(training_set, progress)
        defects = self._defects(good, training_set.bad, progress)
        self._validation = validation = try_choices(good.sample.left_out, defects.clicked, [PRIOR])[0]
        scored = score_sample(good, validation)
        taught = self._conclude(training_set, good, defects, validation, scored, None, progress)
        return replace(taught, unseeing=_left_out_inspectors(good, validation, taught.inspector))

    def teach(self, training_set: TrainingSet, progress: Progress = silent) -> Taught:
        """For a version to save: settings chosen by cross-validation, and a limit from all the good pictures."""
        _check_size(training_set)
        belt = plan_trigger(training_set)
        good = self._good_parts(training_set, progress)
        defects = self._defects(good, training_set.bad, progress)
        self._validation = validation = tune(good.sample.left_out, defects.clicked, progress)
        scored = score_all(self.backend, good, validation, {}, progress)
        return self._conclude(training_set, good, defects, validation, scored, belt, progress)

    def rank_rest(self, progress: Progress = silent) -> list[Ranked]:
        """Score the pictures that the latest preview did not. Cancelled, it goes on from there the next time."""
        if (good := self._good) is None or self._validation is None:
            return []
        scores = score_all(self.backend, good, self._validation, self._ranked_scores, progress).scores
        return [_ranked(good.survey, index, score, good.fit.set_aside[index]) for index, score in enumerate(scores)]

    def _drop_fit(self) -> None:
        self._good, self._defect_pictures, self._validation = None, {}, None

    def _good_parts(self, training_set: TrainingSet, progress: Progress) -> GoodParts:
        key = training_sets.good_key(training_set)
        if self._good is None or key != self._good_key:
            self._drop_fit()  # First, or the old cells and the new would be in memory together.
            self._good, self._good_key = learn_good_parts(self.backend, training_set, self._measurements, progress), key
        return self._good

    def _defects(self, good: GoodParts, offered: Sequence[Example], progress: Progress) -> _Defects:
        examples, pictures, notes = [], [], []
        for example in tracked(offered, len(offered), tr("Reading defects"), progress):
            if example.sha256 not in self._defect_pictures:
                seen = good.reader.see(example)
                if isinstance(seen, BadPicture):
                    if example.clicks:
                        raise Refusal(tr("The clicked picture {} cannot be used. {}").format(example.name, seen))
                    notes.append(training_sets.unreadable_note(example.name, seen))
                    continue
                self._defect_pictures[example.sha256] = DefectPicture(good, seen)
            examples.append(example)
            pictures.append(self._defect_pictures[example.sha256])
        self._defect_pictures = {example.sha256: picture for example, picture in zip(examples, pictures, strict=True)}
        if not examples:
            return _Defects([], [], notes)
        parts = group_parts(np.array([picture.likeness for picture in pictures]))
        clicked = [
            Defect(picture.patches(example), int(part), int(fold), picture.against_fold(fold))
            for example, picture, part, fold in zip(examples, pictures, parts, deal(parts), strict=True)
        ]
        return _Defects(examples, clicked, notes)

    def _conclude(
        self,
        training_set: TrainingSet,
        good: GoodParts,
        defects: _Defects,
        validation: Validation,
        scored: GoodScores,
        belt: Belt | None,
        progress: Progress,
    ) -> Taught:
        """Set the limit, and turn the fit of all good parts and all the clicks into a recipe."""
        assessment = assess(good, scored, defects.clicked, validation, training_set.rule, progress)
        summary = _summary(good, defects.clicked, validation, assessment, self.backend.name)
        settings = _settings(good, assessment.limit, summary, belt, training_set.camera)
        defect_fit = apply_clicks(good.fit.whole, defects.clicked, validation.choice)
        model = build_model(good.scale, good.fit.whole, defect_fit, validation.blend)
        return Taught(
            training_set=_only_with(training_set, [*good.survey.examples, *defects.examples, *training_set.empty]),
            inspector=_with_probe_scores(Inspector(self.backend, Recipe(settings, model, good.probes))),
            ranking=_ranking(good, scored, assessment.limit),
            missed=list(compress(defects.examples, assessment.missed)),
            notes=[*good.survey.notes, *defects.notes],
            flawed=_by_flaw(good.survey),
            defect_scores=validation.defects,
            defect_parts=np.array([defect.part for defect in defects.clicked]),
        )


def _check_size(training_set: TrainingSet) -> None:
    if len(training_set.bad) > MAX_DEFECT_PICTURES or len(training_set.examples) > training_sets.MAX_PICTURES:
        raise Refusal(
            tr(
                "A recipe takes at most {} defect pictures and {} pictures in all, and this one has {} and {}. "
                "Remove some."
            ).format(MAX_DEFECT_PICTURES, training_sets.MAX_PICTURES, len(training_set.bad), len(training_set.examples))
        )


def _summary(
    good: GoodParts, defects: Sequence[Defect], validation: Validation, assessment: Assessment, backend: str
) -> Summary:
    return Summary(
        good_pictures=len(good.survey.examples),
        defect_pictures=len(defects),
        defect_spots=sum(len(defect.patches) for defect in defects),
        false_rejects=assessment.false_rejects,
        escapes=assessment.escapes,
        tail_rate=assessment.tail_rate,
        choice=asdict(validation.choice),
        backend=backend,
        auroc=assessment.auroc,
    )


def _settings(
    good: GoodParts, limit: float, summary: Summary, belt: Belt | None, camera: CameraSetup | None
) -> RecipeSettings:
    return RecipeSettings(
        view=good.reader.preprocessor.view,
        limit=limit,
        levels=good.baselines.levels,
        probe_scores=(),
        summary=summary,
        normal=good.baselines.drift,
        belt=belt,
        camera=camera,
        quality=good.baselines.quality,
        surroundings=good.baselines.surroundings,
    )


def _with_probe_scores(inspector: Inspector) -> Inspector:
    """They belong in the recipe, but only its inspector can work them out."""
    recipe = inspector.recipe
    scores = tuple(inspector.scorer(probe)[0] for probe in recipe.probes)
    inspector.recipe = replace(recipe, settings=replace(recipe.settings, probe_scores=scores))
    return inspector


def _only_with(training_set: TrainingSet, examples: Sequence[Example]) -> TrainingSet:
    used = {example.sha256 for example in examples}
    return training_sets.remove(training_set, [each for each in training_set.examples if each.sha256 not in used])


def _ranking(good: GoodParts, scored: GoodScores, limit: float) -> list[Ranked]:
    pictures, scores = scored.pictures, scored.scores
    # The fit could not set aside an unsorted picture that it had no room for, so the limit does.
    beyond_fit = good.survey.unsorted[pictures] & ~good.fit.fitted[pictures]
    set_aside = good.fit.set_aside[pictures] | (beyond_fit & ~passes(scores, limit))
    return [_ranked(good.survey, pictures[i], scores[i], set_aside[i]) for i in np.argsort(-scores)]


def _ranked(survey: Survey, picture: int, score: float, set_aside: bool) -> Ranked:
    part = int(survey.parts[picture])
    return Ranked(survey.examples[picture], float(score), bool(set_aside), part, survey.flaws[picture])


def _by_flaw(survey: Survey) -> dict[Flaw, list[Example]]:
    flawed: dict[Flaw, list[Example]] = {}
    for example, flaw in zip(survey.examples, survey.flaws, strict=True):
        flawed.setdefault(flaw, []).append(example)
    return flawed


def _left_out_inspectors(
    good: GoodParts, validation: Validation, whole: Inspector
) -> Callable[[Example], Inspector | None]:
    folds = dict(zip((example.sha256 for example in good.survey.examples), good.survey.folds.tolist(), strict=True))
    scale, fits = good.scale, good.sample.left_out.fits  # Not `good` itself, whose cells a preview must not keep alive.

    @lru_cache(maxsize=1)
    def without(fold: int) -> Inspector:
        model = build_model(scale, fits[fold], validation.defect_fits[fold], validation.blend)
        return Inspector(whole.backend, replace(whole.recipe, model=model))

    return lambda example: without(folds[example.sha256]) if example.sha256 in folds else None
