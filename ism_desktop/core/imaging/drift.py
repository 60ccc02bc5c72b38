"""Notice that pictures are no longer like the taught ones, and name the cause."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.geometry import resize, size_of
from ism_desktop.core.method.limit import SPREAD
from ism_desktop.core.records import TYPICAL_SCORE, Array, Inspection, Pixels, Verdict

_SIDE_PX, _SEARCH_PX = 48, 7
SUDDEN_PARTS, _SLOW_PARTS, _SCORED_PARTS, _HELD_PARTS = 3, 25, 60, 10
_LEAST_IN_BATCH, _GLARING = 8, 248
_LEAST_OUTLINES = 0.25
_CREEP = TYPICAL_SCORE + 0.8 * SPREAD


class Cause(StrEnum):
    MOVED = "moved"
    DARKER = "darker"
    BRIGHTER = "brighter"
    SHADOW = "shadow"
    BLURRED = "blurred"
    REJECTS = "rejects"
    SCORES = "scores"

    def explained(self) -> str:
        return {
            Cause.MOVED: tr("The camera has moved, or the parts lie elsewhere. Check its mount and the guides."),
            Cause.DARKER: tr("Pictures are darker than when taught. Check the lamp and the lens."),
            Cause.BRIGHTER: tr("Pictures are brighter than when taught. Check the lamp, and keep daylight out."),
            Cause.SHADOW: tr("One side of the picture is darker than when taught. Check the lamp, and for shadows."),
            Cause.BLURRED: tr("Pictures are out of focus. Clean the lens and check its focus."),
            Cause.REJECTS: tr("Several parts in a row were rejected. Check the process, and that the recipe is right."),
            Cause.SCORES: tr("Scores are creeping up. Check the parts; if they are good, add some to the recipe."),
        }[self]


# For each measure: the least change that matters, and the causes of a fall and of a rise. Position is a share of the
# picture and the rest are logarithms. A cause upsets the measures below its own, so the first one is named.
_MEASURES = (
    (0.010, Cause.MOVED, Cause.MOVED),
    (0.010, Cause.MOVED, Cause.MOVED),
    (0.025, Cause.SHADOW, Cause.SHADOW),
    (0.025, Cause.SHADOW, Cause.SHADOW),
    (0.060, Cause.DARKER, Cause.BRIGHTER),
    (0.030, Cause.BLURRED, None),
)
_MARGINS = np.array([margin for margin, _, _ in _MEASURES])
_FOCUS = len(_MEASURES) - 1


@dataclass(frozen=True, eq=False)
class ImageStats:
    """The little that is kept of a picture to measure it."""

    thumbnail: Pixels
    sharpness: float
    level: float

    @classmethod
    def at(cls, grey: Pixels, sharpness: float) -> "ImageStats":
        """`sharpness` is the picture's `Sharpness.finest`."""
        return cls(resize(grey, (_SIDE_PX, _SIDE_PX)), sharpness, cv2.mean(grey)[0])


@dataclass(frozen=True)
class DriftBaseline:
    """The good pictures' mean thumbnail, and for each measure their (lowest, low, high, highest) values."""

    thumbnail: bytes
    ranges: tuple[tuple[float, float, float, float], ...]

    def __post_init__(self) -> None:
        if len(self.thumbnail) != _SIDE_PX**2 or len(self.ranges) != len(_MEASURES):
            raise ValueError("the drift baseline is incomplete")

    @property
    def least_sharpness(self) -> float:
        return self.ranges[_FOCUS][0]

    def has_outlines(self, grey: Pixels) -> bool:
        """Whether a picture has a fair share of the usual light and dark, as it has if a part is in it at all."""
        usual = np.frombuffer(self.thumbnail, np.uint8).reshape(_SIDE_PX, _SIDE_PX)
        return bool(_outlines(resize(grey, size_of(usual))).std() > _LEAST_OUTLINES * _outlines(usual).std())


def learn_drift_baseline(image_stats: Sequence[ImageStats], batches: Array) -> DriftBaseline:
    """Each batch counts as usual in its own right, however small it is beside the others."""
    thumbnail = np.rint(np.mean([stats.thumbnail for stats in image_stats], axis=0)).astype(np.uint8)
    measure = _DriftMeasures(thumbnail)
    values = np.array([measure(stats) for stats in image_stats])
    groups = [values, *(values[batches == batch] for batch in np.flatnonzero(np.bincount(batches) >= _LEAST_IN_BATCH))]
    usual = np.array([np.percentile(group, [10, 90], axis=0) for group in groups])
    ranges = np.transpose([values.min(axis=0), usual[:, 0].min(axis=0), usual[:, 1].max(axis=0), values.max(axis=0)])
    return DriftBaseline(thumbnail.tobytes(), tuple(map(tuple, ranges.tolist())))


class Flaw(StrEnum):
    """What is wrong with one picture as a picture, beside the others that it is to be taught with."""

    NONE = ""
    BLUR = "blur"
    GLARE = "glare"
    FOREIGN = "foreign"


def find_flaws(image_stats: Sequence[ImageStats], sizes: Sequence[tuple[int, int]]) -> list[Flaw]:
    def far_above(values: Array, least: float) -> Array:
        low, usual, high = np.percentile(values, [20, 50, 80])
        far: Array = values > usual + 2.5 * (high - low) + least
        return far

    usual = _outlines(np.median([stats.thumbnail for stats in image_stats[:500]], axis=0).astype(np.uint8))
    unlike = -np.array(
        [cv2.matchTemplate(_outlines(each.thumbnail), usual, cv2.TM_CCORR_NORMED).item() for each in image_stats]
    )
    size, count = Counter(sizes).most_common(1)[0]
    foreign = far_above(unlike, 0.35) | (np.array([each != size for each in sizes]) & (count > 0.8 * len(sizes)))
    blurred = far_above(-np.array([stats.sharpness for stats in image_stats]), 0.1)
    glaring = far_above(np.array([(stats.thumbnail >= _GLARING).mean() for stats in image_stats]), 0.01)
    kinds = Flaw.FOREIGN, Flaw.GLARE, Flaw.BLUR, Flaw.NONE
    return [kinds[index] for index in np.argmax([foreign, glaring, blurred, np.ones(len(sizes))], axis=0)]


@dataclass(frozen=True)
class Drift:
    cause: Cause
    sudden: bool
    """An alarm, where a slow drift is a warning."""


OUT_OF_FOCUS = Drift(Cause.BLURRED, True)


class DriftWatch:
    """Sees one part after another. It never touches the limit."""

    def __init__(self, baseline: DriftBaseline, rejects_in_a_row: int = 5) -> None:
        self._measure = _DriftMeasures(np.frombuffer(baseline.thumbnail, np.uint8).reshape(_SIDE_PX, _SIDE_PX))
        self._lowest, self._low, self._high, self._highest = np.transpose(baseline.ranges)
        self._values: deque[Array] = deque(maxlen=_SLOW_PARTS)
        self._scores: deque[float] = deque(maxlen=_SCORED_PARTS)
        self._rejects_in_a_row, self._rejects, self._held = rejects_in_a_row, 0, 0
        self._blurred = 0
        self.drift: Drift | None = None

    def _refocused(self) -> None:
        """A picture was sharp enough to judge. Unlike the others, the alarm for blur is not held beyond its cause."""
        self._blurred = 0
        if self.drift == OUT_OF_FOCUS:
            self.drift, self._held = None, 0

    def see(self, inspection: Inspection) -> None:
        if inspection.grey is None:
            return
        self._values.append(self._measure(ImageStats.at(inspection.grey, inspection.sharpness)))
        if inspection.blurred:
            self._blurred += 1
        else:
            self._refocused()
        if inspection.verdict is Verdict.NG:
            self._rejects += 1
        elif inspection.verdict is Verdict.OK:
            self._rejects = 0
            self._scores.append(inspection.score)
        found, self._held = self._diagnose(), self._held - 1
        # What was found is held for a few parts, so that a value on the line does not make it flicker.
        if self._held <= 0 or found == self.drift or (found and (found.sudden or not self.drift)):
            self.drift, self._held = found, _HELD_PARTS if found else 0

    def _diagnose(self) -> Drift | None:
        values = np.array(self._values)
        if len(values) >= SUDDEN_PARTS:
            latest = values[-SUDDEN_PARTS:]
            fallen, risen = latest < self._lowest - 2 * _MARGINS, latest > self._highest + 2 * _MARGINS
            # Blur is an alarm only where the pictures can no longer be judged, so that no part passes under it.
            fallen[:, _FOCUS] = self._blurred >= SUDDEN_PARTS
            if sudden := _cause(fallen.all(axis=0), risen.all(axis=0)):
                return Drift(sudden, True)
        if self._rejects >= self._rejects_in_a_row:
            return Drift(self._shifted(values[-self._rejects :]) or Cause.REJECTS, True)
        slow = self._shifted(values) if len(values) == _SLOW_PARTS else None
        if not slow and len(self._scores) == _SCORED_PARTS and np.median(self._scores) > _CREEP:
            slow = Cause.SCORES
        return Drift(slow, False) if slow else None

    def _shifted(self, values: Array) -> Cause | None:
        usual = np.median(values, axis=0)
        return _cause(usual < self._low - _MARGINS, usual > self._high + _MARGINS)


def _cause(fallen: Array, risen: Array) -> Cause | None:
    named = (
        down if fell else up if rose else None
        for (_, down, up), fell, rose in zip(_MEASURES, fallen, risen, strict=True)
    )
    return next(filter(None, named), None)


class _DriftMeasures:
    """Gives a picture's measures in the order of `_MEASURES`."""

    def __init__(self, thumbnail: Pixels) -> None:
        self._pattern = _outlines(thumbnail)[_SEARCH_PX:-_SEARCH_PX, _SEARCH_PX:-_SEARCH_PX]

    def __call__(self, stats: ImageStats) -> Array:
        agreement = cv2.matchTemplate(_outlines(stats.thumbnail), self._pattern, cv2.TM_CCORR_NORMED)
        # Along a stripe every shift agrees as well as any other, and then the smallest is taken.
        agreement = agreement - _SHIFT_COST
        row, column = np.unravel_index(agreement.argmax(), agreement.shape)
        x, y = _subpixel_shift(agreement[row], int(column)), _subpixel_shift(agreement[:, column], int(row))
        (a, b), (c, d) = cv2.resize(stats.thumbnail.astype(np.float32), (2, 2), interpolation=cv2.INTER_AREA) + 1
        return np.array([x, y, *np.log([(a + c) / (b + d), (a + b) / (c + d), stats.level + 1]), stats.sharpness])


_SHIFT_COST = 0.001 * np.square(np.mgrid[-_SEARCH_PX : _SEARCH_PX + 1, -_SEARCH_PX : _SEARCH_PX + 1]).sum(axis=0)


def _outlines(thumbnail: Pixels) -> Array:
    """The outlines, whatever the light."""
    logarithm: Array = np.log(thumbnail + np.float32(16))
    detail: Array = cv2.GaussianBlur(logarithm, (0, 0), 0.8) - cv2.GaussianBlur(logarithm, (0, 0), 2.5)
    return detail


def _subpixel_shift(values: Array, index: int) -> float:
    """The shift at the top of the parabola through the best value and its neighbours."""
    between = 0.0
    if 0 < index < len(values) - 1:
        before, best, after = values[index - 1 : index + 2]
        between = 0.5 * (after - before) / max(2 * best - before - after, 1e-9)
    return (index + between - _SEARCH_PX) / _SIDE_PX
