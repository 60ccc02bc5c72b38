"""Score pictures by the fits that left them out, and from those scores set the limit and count the errors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.method.fitting import build_model
from ism_desktop.core.method.limit import LimitRule, rate_at_limit
from ism_desktop.core.method.rates import ErrorRate, auroc
from ism_desktop.core.method.tuning import Defect, Validation, missed_defects
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import Array, passes
from ism_desktop.inspection.inspector import Scorer
from ism_desktop.teaching.good_parts import GoodParts


@dataclass(frozen=True, eq=False)
class GoodScores:
    """Left-out scores of good pictures."""

    pictures: Array
    """Indices into the survey, parallel to `scores`."""
    scores: Array
    for_limit: Array
    """Each score as often as it counts for the limit."""


@dataclass(frozen=True, eq=False)
class Assessment:
    limit: float
    false_rejects: ErrorRate
    escapes: ErrorRate
    missed: Array
    """For each defect, whether it would have passed, had it not been taught."""
    tail_rate: float
    auroc: float | None


def score_sample(good: GoodParts, validation: Validation) -> GoodScores:
    return GoodScores(good.sample.pictures, validation.good, validation.good)


def score_all(
    backend: Backend, good: GoodParts, validation: Validation, known: dict[str, float], progress: Progress
) -> GoodScores:
    """Pictures outside the sample go through the network again, unless their score is `known`, and are added to it."""
    survey, fits = good.survey, good.sample.left_out.fits
    scores = np.array([known.get(example.sha256, np.nan) for example in survey.examples])
    scores[good.sample.pictures] = validation.good
    for fold, (fit, defect_fit) in enumerate(zip(fits, validation.defect_fits, strict=True)):
        rest = np.flatnonzero(np.isnan(scores) & (survey.folds == fold))
        if not len(rest):
            continue
        scorer = Scorer(backend, good.reader.preprocessor, build_model(good.scale, fit, defect_fit, validation.blend))
        stage = tr("Scoring left-out parts, round {} of {}").format(fold + 1, len(fits))
        examples = survey.examples_at(rest)
        prepared = good.reader.prepare(examples, stage, progress)
        for picture, example, each in zip(rest, examples, prepared, strict=True):
            scores[picture] = known[example.sha256] = scorer(each.pixels)[0]
    return GoodScores(np.arange(len(scores)), scores, np.repeat(scores, good.votes))


def assess(
    good: GoodParts,
    scored: GoodScores,
    defects: Sequence[Defect],
    validation: Validation,
    rule: LimitRule,
    progress: Progress,
) -> Assessment:
    parts, validation = good.survey.parts[scored.pictures], replace(validation, good=scored.for_limit)
    limit = rule.limit(validation.good, len(set(parts)), validation.defects)
    missed = missed_defects(good.sample.left_out, len(set(parts)), defects, validation, rule, progress)
    return Assessment(
        limit=limit,
        false_rejects=ErrorRate.count(~passes(scored.scores, limit), parts),
        escapes=ErrorRate.count(missed, np.array([defect.part for defect in defects])),
        missed=missed,
        tail_rate=rate_at_limit(validation.good, limit),
        auroc=auroc(validation.good, validation.defects) if defects else None,
    )
