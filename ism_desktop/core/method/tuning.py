"""Cross-validation: put the scores on one scale, choose the method's settings, and score left-out defects."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.method.fitting import DefectFit, GoodFit, LeftOut, Scored, fit_defects
from ism_desktop.core.method.limit import SPREAD, LimitRule
from ism_desktop.core.method.model import Blend, peak
from ism_desktop.core.method.rates import auroc, placements
from ism_desktop.core.progress import Progress, silent, tracked
from ism_desktop.core.records import TYPICAL_SCORE, Array, passes


@dataclass(frozen=True)
class Hyperparameters:
    """The method's settings. The defaults are the prior; the shared map's weight is always 1."""

    eta: float = 0.99
    c: float = 0.007
    local_weight: float = 1.0
    match_weight: float = 0.6


PRIOR = Hyperparameters()
_SUBSPACES = (
    PRIOR,
    Hyperparameters(eta=0.98),
    Hyperparameters(eta=0.995),
    Hyperparameters(c=0.003),
    Hyperparameters(c=0.015),
)
# The match stays the lesser part: more of it would find the taught kinds of defect at the cost of all others.
_LOCAL_WEIGHTS, _MATCH_WEIGHTS = (1.0, 0.5, 2.0), (0.6, 0.3, 1.0)
_LEAST_PARTS_TO_TUNE = 4
_LEAST_GAIN = 0.002
_PLACE_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Defect:
    """A defective picture: its clicked patches as rows, and the picture against the fit of its fold."""

    patches: Array
    part: int
    fold: int
    scored: Scored


@dataclass(frozen=True, eq=False)
class Validation:
    """How one choice does on left-out pictures."""

    choice: Hyperparameters
    blend: Blend
    defect_fits: Sequence[DefectFit]
    """One for each fold, made from all the defects."""
    good: Array
    defects: Array


def apply_clicks(fit: GoodFit, defects: Sequence[Defect], choice: Hyperparameters) -> DefectFit:
    patches = np.concatenate([np.empty((0, fit.local.shape[-1]), np.float32), *(defect.patches for defect in defects)])
    return fit_defects(fit, patches, choice.eta, choice.c)


def try_choices(good: LeftOut, defects: Sequence[Defect], choices: Sequence[Hyperparameters]) -> list[Validation]:
    """Try choices that share eta and C, and so differ in their weights alone."""
    defect_fits = [apply_clicks(fit, defects, choices[0]) for fit in good.fits]
    good_maps = good.maps(defect_fits)
    unseen = {
        fold: apply_clicks(good.fits[fold], [other for other in defects if other.fold != fold], choices[0])
        for fold in {defect.fold for defect in defects}
    }
    defect_maps = np.concatenate([good_maps[:, :0], *(d.scored.maps(unseen[d.fold]) for d in defects)], axis=1)
    # Some places are restless on every good part, the picture's edges above all. They would hide the quiet ones.
    usual = _PLACE_SHARE * np.median(good_maps, axis=1)
    peaks = peak(good_maps - usual[:, None])
    deviations = np.median(np.abs(peaks - np.median(peaks, axis=1, keepdims=True)), axis=1).clip(min=1e-6)
    floors = usual[2] + float(np.median(peaks[2]))
    validations = []
    for choice in choices:
        weights = np.array([1, choice.local_weight, choice.match_weight if defects else 0]) / deviations
        weights = weights.astype(np.float32)
        offsets = -weights[:2] @ usual[:2]
        median, upper = np.percentile(peak(Blend(weights, offsets, floors)(good_maps)), [50, 84]).tolist()
        factor = SPREAD / max(upper - median, 1e-3)
        blend = Blend(weights * factor, TYPICAL_SCORE + (offsets - median) * factor, floors)
        validations.append(Validation(choice, blend, defect_fits, peak(blend(good_maps)), peak(blend(defect_maps))))
    return validations


def tune(good: LeftOut, defects: Sequence[Defect], progress: Progress = silent) -> Validation:
    """The prior, unless another choice ranks the left-out defects better by more than chance would."""
    parts = np.unique([defect.part for defect in defects], return_inverse=True)[1]
    if len(set(parts)) < _LEAST_PARTS_TO_TUNE:
        return try_choices(good, defects, [PRIOR])[0]
    validations: list[Validation] = []
    for subspace in tracked(_SUBSPACES, len(_SUBSPACES), tr("Choosing settings"), progress):
        weights = itertools.product(_LOCAL_WEIGHTS, _MATCH_WEIGHTS)
        choices = [replace(subspace, local_weight=local, match_weight=match) for local, match in weights]
        validations += try_choices(good, defects, choices)
        if auroc(validations[0].good, validations[0].defects) > 1 - _LEAST_GAIN:
            break  # Nothing can beat the prior by enough.
    by_part = np.array([np.bincount(parts, placements(v.good, v.defects)) / np.bincount(parts) for v in validations])
    gains = by_part - by_part[0]
    sure_gains = gains.mean(axis=1) - 2 * gains.std(axis=1, ddof=1) / np.sqrt(gains.shape[1])
    return validations[int(sure_gains.argmax())] if sure_gains.max() > _LEAST_GAIN else validations[0]


def missed_defects(
    good: LeftOut, parts: int, defects: Sequence[Defect], validation: Validation, rule: LimitRule, progress: Progress
) -> Array:
    """Whether each defect passes, where fit, settings and limit were all made without that defect's fold."""
    folds = np.array([defect.fold for defect in defects], int)
    missed = np.empty(len(defects), bool)
    for fold in tracked(set(folds.tolist()), len(set(folds)), tr("Checking left-out defects"), progress):
        held = folds == fold
        if validation.choice == PRIOR:
            limit = rule.limit(validation.good, parts, validation.defects[~held])
            missed[held] = passes(validation.defects[held], limit)
            continue
        inner = tune(good, [defect for defect in defects if defect.fold != fold], progress)
        maps = np.concatenate([d.scored.maps(inner.defect_fits[fold]) for d in defects if d.fold == fold], axis=1)
        missed[held] = passes(peak(inner.blend(maps)), rule.limit(inner.good, parts, inner.defects))
    return missed
