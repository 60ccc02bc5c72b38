"""From a lesson to a recipe. The good parts are fitted once, so each further click is quick."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache

import numpy as np

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import Flaw
from ism_desktop.core.imaging.duplicates import group_parts
from ism_desktop.core.method.fitting import DefectFit, GoodFit
from ism_desktop.core.method.folds import deal
from ism_desktop.core.method.limit import rate_at_limit
from ism_desktop.core.method.model import Blend, Model
from ism_desktop.core.method.rates import ErrorRate, auroc
from ism_desktop.core.method.tuning import PRIOR, Defect, Validation, apply_clicks, missed_defects, try_choices, tune
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress, silent, tracked
from ism_desktop.core.recipe import Example, Recipe, RecipeSettings, Summary, TrainingSet
from ism_desktop.core.records import Array, passes
from ism_desktop.inspection.inspector import Inspector, Scorer
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.defect_picture import DefectPicture
from ism_desktop.teaching.features import plan_trigger
from ism_desktop.teaching.good_parts import GoodParts, Survey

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


class Teacher:
    """For one thread at a time."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._good: GoodParts | None = None
        self._good_key: object = None
        self._pictures: dict[str, DefectPicture] = {}
        self._survey = Survey()
        self._validation: Validation | None = None
        self._rest: dict[str, float] = {}

    def preview(self, training_set: TrainingSet, progress: Progress = silent) -> Taught:
        """Quick after a click: the prior's settings, and a limit from a sample of fixed size."""
        return self._teach(training_set, progress, thorough=False)

    def teach(self, training_set: TrainingSet, progress: Progress = silent) -> Taught:
        """For a version to save: settings chosen by cross-validation, and a limit from all the good pictures."""
        return self._teach(training_set, progress, thorough=True)

    def forget(self) -> None:
        """Free the cells of the good parts, which are most of teaching's memory."""
        self._good, self._pictures, self._validation, self._survey, self._rest = None, {}, None, Survey(), {}

    def rank_rest(self, progress: Progress = silent) -> list[Ranked]:
        """Score the pictures that the latest preview did not. Cancelled, it goes on from there the next time."""
        if (good := self._good) is None or self._validation is None:
            return []
        scores = self._left_out_scores(good, self._validation, progress, self._rest)[1]
        return [_ranked(good, picture, score, good.set_aside[picture]) for picture, score in enumerate(scores)]

    def _teach(self, training_set: TrainingSet, progress: Progress, thorough: bool) -> Taught:
        if len(training_set.bad) > MAX_DEFECT_PICTURES or len(training_set.examples) > training_sets.MAX_PICTURES:
            raise Refusal(
                tr(
                    "A recipe takes at most {} defect pictures and {} pictures in all, and this one has {} and {}. "
                    "Remove some."
                ).format(
                    MAX_DEFECT_PICTURES, training_sets.MAX_PICTURES, len(training_set.bad), len(training_set.examples)
                )
            )
        belt = plan_trigger(training_set) if thorough else None
        good = self._good_parts(training_set, progress)
        bad, defects, notes = self._defects(good, training_set.bad, progress)
        validation = (
            tune(good.left_out, defects, progress) if thorough else try_choices(good.left_out, defects, [PRIOR])[0]
        )
        self._validation = validation
        pictures, scores = (
            self._left_out_scores(good, validation, progress, {}) if thorough else (good.sample, validation.good)
        )
        parts = good.parts[pictures]
        if thorough:
            validation = replace(validation, good=np.repeat(scores, good.votes))
        limit = training_set.rule.limit(validation.good, len(set(parts)), validation.defects)
        missed = missed_defects(good.left_out, len(set(parts)), defects, validation, training_set.rule, progress)
        defect_parts = np.array([defect.part for defect in defects])
        summary = Summary(
            good_pictures=len(good.examples),
            defect_pictures=len(defects),
            defect_spots=sum(len(defect.patches) for defect in defects),
            false_rejects=ErrorRate.count(~passes(scores, limit), parts),
            escapes=ErrorRate.count(missed, defect_parts),
            tail_rate=rate_at_limit(validation.good, limit),
            choice=asdict(validation.choice),
            backend=self.backend.name,
            auroc=auroc(validation.good, validation.defects) if defects else None,
        )
        model = _model(good.scale, good.whole, apply_clicks(good.whole, defects, validation.choice), validation.blend)
        used = {example.sha256 for example in (*good.examples, *bad, *training_set.empty)}
        unusable = [example for example in training_set.examples if example.sha256 not in used]
        usable = training_sets.remove(training_set, unusable)
        levels = good.levels[~good.set_aside]
        settings = RecipeSettings(
            view=good.reader.preprocessor.view,
            limit=limit,
            levels=(float(levels.min()), float(levels.max())),
            probe_scores=(),
            summary=summary,
            normal=good.normal,
            belt=belt,
            camera=training_set.camera,
            quality=good.quality,
            surroundings=good.surroundings,
        )
        inspector = Inspector(self.backend, Recipe(settings, model, good.probes))
        probe_scores = tuple(inspector.scorer(probe)[0] for probe in good.probes)
        inspector.recipe = replace(inspector.recipe, settings=replace(settings, probe_scores=probe_scores))

        aside = good.set_aside[pictures] | (good.unsorted[pictures] & ~good.fitted[pictures] & ~passes(scores, limit))
        ranking = [_ranked(good, pictures[i], scores[i], aside[i]) for i in np.argsort(-scores)]
        flawed: dict[Flaw, list[Example]] = {}
        for example, flaw in zip(good.examples, good.flaws, strict=True):
            flawed.setdefault(flaw, []).append(example)
        missed_examples = [example for example, passed in zip(bad, missed, strict=True) if passed]
        notes = good.notes + notes
        taught = Taught(usable, inspector, ranking, missed_examples, notes, flawed, validation.defects, defect_parts)
        return taught if thorough else replace(taught, unseeing=_unseeing(good, validation, inspector))

    def _good_parts(self, training_set: TrainingSet, progress: Progress) -> GoodParts:
        key = training_sets.good_key(training_set)
        if self._good is None or key != self._good_key:
            self._good, self._pictures, self._validation = None, {}, None
            self._good, self._good_key = GoodParts(self.backend, training_set, progress, self._survey), key
        return self._good

    def _defects(
        self, good: GoodParts, offered: Sequence[Example], progress: Progress
    ) -> tuple[list[Example], list[Defect], list[str]]:
        """The usable defect pictures, what they teach, and a note for each unusable one."""
        bad, pictures, notes = [], [], []
        for example in tracked(offered, len(offered), tr("Reading defects"), progress):
            if example.sha256 not in self._pictures:
                seen = good.reader.see(example)
                if isinstance(seen, BadPicture):
                    if example.clicks:
                        raise Refusal(tr("The clicked picture {} cannot be used. {}").format(example.name, seen))
                    notes.append(training_sets.unreadable_note(example.name, seen))
                    continue
                self._pictures[example.sha256] = DefectPicture(good, seen)
            bad.append(example)
            pictures.append(self._pictures[example.sha256])
        self._pictures = {example.sha256: picture for example, picture in zip(bad, pictures, strict=True)}
        if not bad:
            return [], [], notes
        parts = group_parts(np.array([picture.likeness for picture in pictures]))
        defects = [
            Defect(picture.patches(example), int(part), int(fold), picture.against_fold(fold))
            for example, picture, part, fold in zip(bad, pictures, parts, deal(parts), strict=True)
        ]
        return bad, defects, notes

    def _left_out_scores(
        self, good: GoodParts, validation: Validation, progress: Progress, known: dict[str, float]
    ) -> tuple[Array, Array]:
        """All good pictures and their left-out scores. Those outside the sample go through the network again."""
        scores = np.array([known.get(example.sha256, np.nan) for example in good.examples])
        scores[good.sample] = validation.good
        for fold, (fit, defect_fit) in enumerate(zip(good.left_out.fits, validation.defect_fits, strict=True)):
            rest = np.flatnonzero(np.isnan(scores) & (good.folds == fold))
            if len(rest):
                scorer = Scorer(
                    self.backend, good.reader.preprocessor, _model(good.scale, fit, defect_fit, validation.blend)
                )
                stage = tr("Scoring left-out parts, round {} of {}").format(fold + 1, len(validation.defect_fits))
                prepared = good.reader.prepare([good.examples[picture] for picture in rest], stage, progress)
                for picture, each in zip(rest, prepared, strict=True):
                    scores[picture] = known[good.examples[picture].sha256] = scorer(each.pixels)[0]
        return np.arange(len(scores)), scores


def _unseeing(good: GoodParts, validation: Validation, whole: Inspector) -> Callable[[Example], Inspector | None]:
    folds = dict(zip((example.sha256 for example in good.examples), good.folds.tolist(), strict=True))
    scale, fits = good.scale, good.left_out.fits  # Not `good` itself, whose cells a preview must not keep alive.

    @lru_cache(maxsize=1)
    def without(fold: int) -> Inspector:
        model = _model(scale, fits[fold], validation.defect_fits[fold], validation.blend)
        return Inspector(whole.backend, replace(whole.recipe, model=model))

    return lambda example: without(folds[example.sha256]) if example.sha256 in folds else None


def _ranked(good: GoodParts, picture: int, score: float, set_aside: bool) -> Ranked:
    return Ranked(good.examples[picture], float(score), bool(set_aside), int(good.parts[picture]), good.flaws[picture])


def _model(scale: Array, fit: GoodFit, defect_fit: DefectFit, blend: Blend) -> Model:
    return Model(scale, np.ascontiguousarray(defect_fit.subspace.basis_.T), fit.local, defect_fit.match, blend)
