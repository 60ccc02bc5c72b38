"""From a lesson to a recipe. The good parts are fitted once, so each further click is quick."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from ism_desktop.core.backends import Backend
from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.limit import rate_at_limit
from ism_desktop.core.model import Blend, Model
from ism_desktop.core.parts import deal, group_parts
from ism_desktop.core.progress import Progress, silent, tracked
from ism_desktop.core.rates import ErrorRate
from ism_desktop.core.recipe import Example, Lesson, Recipe, Settings, Summary
from ism_desktop.core.records import Array
from ism_desktop.core.study import Correction, GoodFit
from ism_desktop.core.tuning import PRIOR, Defect, Trial, apply_clicks, defect_margins, try_choices, tune
from ism_desktop.station import lessons
from ism_desktop.station.defect_picture import DefectPicture
from ism_desktop.station.good_parts import GoodParts
from ism_desktop.station.inspector import Inspector, Scorer
from ism_desktop.station.reading import plan_belt

MAX_DEFECT_PICTURES = 200


@dataclass(frozen=True, eq=False)
class Ranked:
    """A good or unsorted picture, scored by a fit that left it out."""

    example: Example
    score: float
    set_aside: bool


@dataclass(frozen=True, eq=False)
class Taught:
    lesson: Lesson
    """Without the pictures that could not be used; `notes` names them."""
    inspector: Inspector
    ranking: Sequence[Ranked]
    """The most unusual first."""
    missed: Sequence[Example]
    """The defects that would have passed, had they not been taught."""
    notes: Sequence[str]

    @property
    def recipe(self) -> Recipe:
        return self.inspector.recipe


class Teacher:
    """For one thread at a time."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._good: GoodParts | None = None
        self._good_key: object = None
        self._pictures: dict[str, DefectPicture] = {}

    def preview(self, lesson: Lesson, progress: Progress = silent) -> Taught:
        """Quick after a click: the prior's settings, and a limit from a sample of fixed size."""
        return self._teach(lesson, progress, thorough=False)

    def teach(self, lesson: Lesson, progress: Progress = silent) -> Taught:
        """For a version to save: settings chosen by cross-validation, and a limit from all the good pictures."""
        return self._teach(lesson, progress, thorough=True)

    def forget(self) -> None:
        """Free the cells of the good parts, which are most of teaching's memory."""
        self._good, self._pictures = None, {}

    def _teach(self, lesson: Lesson, progress: Progress, thorough: bool) -> Taught:
        if len(lesson.bad) > MAX_DEFECT_PICTURES or len(lesson.examples) > lessons.MAX_PICTURES:
            raise Refusal(
                f"A recipe takes at most {MAX_DEFECT_PICTURES} defect pictures and {lessons.MAX_PICTURES} pictures in "
                f"all, and this one has {len(lesson.bad)} and {len(lesson.examples)}. Remove some."
            )
        good = self._good_parts(lesson, progress)
        bad, defects, notes = self._defects(good, lesson.bad, progress)
        trial = tune(good.left_out, defects, progress) if thorough else try_choices(good.left_out, defects, [PRIOR])[0]
        pictures, scores = self._left_out_scores(good, trial, progress) if thorough else (good.sample, trial.good)
        parts = good.parts[pictures]
        if thorough:
            trial = replace(trial, good=np.repeat(scores, good.votes))
        limit = lesson.rule.limit(trial.good, len(set(parts)), trial.defects)
        missed = defect_margins(good.left_out, len(set(parts)), defects, trial, lesson.rule, progress) < 0
        summary = Summary(
            good_pictures=len(good.examples),
            defect_pictures=len(defects),
            defect_spots=sum(len(defect.patches) for defect in defects),
            false_rejects=ErrorRate.count(scores >= limit, parts),
            escapes=ErrorRate.count(missed, np.array([defect.part for defect in defects])),
            tail_rate=rate_at_limit(trial.good, limit),
            choice=asdict(trial.choice),
            backend=self.backend.name,
        )
        model = _model(good, good.whole, apply_clicks(good.whole, defects, trial.choice), trial.blend)
        usable = lessons.remove(lesson, set(lesson.examples) - set(good.examples) - set(bad) - set(lesson.empty))
        levels = good.levels[~good.set_aside]
        settings = Settings(
            view=good.reader.lens.view,
            limit=limit,
            levels=(float(levels.min()), float(levels.max())),
            probe_scores=(),
            summary=summary,
            normal=good.normal,
            belt=plan_belt(usable) if thorough else None,
            camera=lesson.camera,
        )
        inspector = Inspector(self.backend, Recipe(settings, model, good.probes))
        probe_scores = tuple(inspector.scorer(probe)[0] for probe in good.probes)
        inspector.recipe = replace(inspector.recipe, settings=replace(settings, probe_scores=probe_scores))

        aside = good.set_aside[pictures] | (good.unsorted[pictures] & ~good.fitted[pictures] & (scores >= limit))
        ranking = [Ranked(good.examples[pictures[i]], float(scores[i]), bool(aside[i])) for i in np.argsort(-scores)]
        missed_examples = [example for example, passed in zip(bad, missed, strict=True) if passed]
        return Taught(usable, inspector, ranking, missed_examples, good.notes + notes)

    def _good_parts(self, lesson: Lesson, progress: Progress) -> GoodParts:
        key = lesson.good, lesson.unsorted, lesson.framing
        if self._good is None or key != self._good_key:
            self.forget()
            self._good, self._good_key = GoodParts(self.backend, lesson, progress), key
        return self._good

    def _defects(
        self, good: GoodParts, offered: Sequence[Example], progress: Progress
    ) -> tuple[list[Example], list[Defect], list[str]]:
        """The usable defect pictures, what they teach, and a note for each unusable one."""
        bad, pictures, notes = [], [], []
        for example in tracked(offered, len(offered), "Reading defects", progress):
            if example.sha256 not in self._pictures:
                seen = good.reader.see(example)
                if isinstance(seen, BadPicture):
                    if example.clicks:
                        raise Refusal(f"The clicked picture {example.name} cannot be used. {seen}")
                    notes.append(lessons.unreadable_note(example.name, seen))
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

    def _left_out_scores(self, good: GoodParts, trial: Trial, progress: Progress) -> tuple[Array, Array]:
        """All good pictures and their left-out scores. Those outside the sample go through the network again."""
        scores = np.full(len(good.examples), np.nan)
        scores[good.sample] = trial.good
        for fold, (fit, correction) in enumerate(zip(good.left_out.fits, trial.corrections, strict=True)):
            rest = np.flatnonzero(np.isnan(scores) & (good.folds == fold))
            if len(rest):
                scorer = Scorer(self.backend, good.reader.lens, _model(good, fit, correction, trial.blend))
                stage = f"Scoring left-out parts, round {fold + 1} of {len(trial.corrections)}"
                prepared = good.reader.prepare([good.examples[picture] for picture in rest], stage, progress)
                scores[rest] = [scorer(picture.pixels)[0] for picture in prepared]
        return np.arange(len(scores)), scores


def _model(good: GoodParts, fit: GoodFit, correction: Correction, blend: Blend) -> Model:
    return Model(good.scale, np.ascontiguousarray(correction.subspace.basis_.T), fit.local, correction.match, blend)
