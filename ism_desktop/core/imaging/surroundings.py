"""What lies around an aligned part. The network sees only the part, so anything new beside it is found here.

Lengths are pixels of the small copy in which the part was found. What stays with the camera, such as a guide rail,
is learned by its place; what goes with the part, such as its shadow, by its distance from the part's outline.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ism_desktop.core.imaging.alignment import SEARCH_PX, Located
from ism_desktop.core.imaging.geometry import size_of, stretch
from ism_desktop.core.imaging.preprocessing import View
from ism_desktop.core.records import Array, Box, Spot

# A fine look finds small pieces, and coarse ones find faint pieces on a textured belt. Dust is below the least greys.
_SCALES, _LEAST_GREYS, _LEAST_SHARE = ((3, 3), (7, 7), (13, 13)), (12, 6, 5), 0.03
_LAMP_STEP, _LAMP_CELLS = 4, (11, 11)
_HEADROOM = 1.5
_RIM_PX, _SHADOW_PX = 2, 20


@dataclass(frozen=True)
class Surroundings:
    """Tolerances are uint8 greys, with one channel for each of `_SCALES`."""

    size: tuple[int, int]
    background: bytes
    """RGB, of `size`."""
    by_place: bytes
    """By how much each place may differ from the background."""
    by_distance: bytes
    """The same for each distance from the part, below `_SHADOW_PX`."""

    def __post_init__(self) -> None:
        area, scales = self.size[0] * self.size[1], len(_SCALES)
        lengths = len(self.background), len(self.by_place), len(self.by_distance)
        sized = 0 < min(self.size) <= max(self.size) <= SEARCH_PX
        if not (sized and lengths == (3 * area, scales * area, scales * _SHADOW_PX)):
            raise ValueError("the part's surroundings are incomplete")


def learn_surroundings(view: View, good: Sequence[Located]) -> Surroundings:
    """One picture may have had a crumb in it by mistake, so a thing counts as usual once two have shown it."""
    size = size_of(good[0].small)
    smalls = np.array([cv2.resize(each.small, size) for each in good])
    distances = np.array([_distances(view, each, size) for each in good])
    background = _background(smalls, distances)
    clear = (distances > _RIM_PX) & (_unwatched(view, size) == 0)
    deviations = np.array([_deviation(small, background, bare) for small, bare in zip(smalls, clear, strict=True)])
    by_place = _by_place(deviations, distances >= _SHADOW_PX)
    by_place = np.maximum(by_place, cv2.convertScaleAbs(background.max(axis=2), alpha=_LEAST_SHARE)[..., None])
    near = deviations * (_with_headroom(deviations) > by_place)
    rings = np.zeros((len(good), 256, len(_SCALES)), np.uint8)
    for ring, distance, deviation in zip(rings, distances, near, strict=True):
        np.maximum.at(ring, distance[distance < _SHADOW_PX], deviation[distance < _SHADOW_PX])
    # What reaches one distance may reach a little farther on the next part, and anywhere nearer.
    outwards = np.maximum.accumulate(_second_highest(rings)[::-1])[::-1]
    by_distance = _with_headroom(outwards[(np.arange(_SHADOW_PX) - 2).clip(min=0)])
    return Surroundings(size, background.tobytes(), by_place.tobytes(), by_distance.tobytes())


class StrayFinder:
    """Finds what the good pictures never had beside their part."""

    def __init__(self, view: View, usual: Surroundings) -> None:
        self._view, self._size, (width, height) = view, usual.size, usual.size
        self._background = np.frombuffer(usual.background, np.uint8).reshape(height, width, 3)
        self._by_place = np.frombuffer(usual.by_place, np.uint8).reshape(height, width, -1)
        self._by_distance = np.zeros((256, 1, len(_SCALES)), np.uint8)
        self._by_distance[:_SHADOW_PX, 0] = np.frombuffer(usual.by_distance, np.uint8).reshape(_SHADOW_PX, -1)
        self._watched = _unwatched(view, usual.size) == 0

    def find(self, located: Located) -> Spot | None:
        """The place in the picture of the plainest such thing."""
        distances = _distances(self._view, located, self._size)
        clear = (distances > _RIM_PX) & self._watched
        deviation = _deviation(cv2.resize(located.small, self._size), self._background, clear)
        tolerance = cv2.max(self._by_place, cv2.LUT(cv2.merge([distances] * len(_SCALES)), self._by_distance))
        excess = cv2.subtract(deviation, tolerance)
        if not excess.any():
            return None
        row, column, _ = np.unravel_index(excess.argmax(), excess.shape)
        x, y = (np.array([column, row]) + 0.5) * located.picture_size / self._size
        return Spot(float(x), float(y))


def _distances(view: View, located: Located, size: tuple[int, int]) -> Array:
    """Each pixel's distance from the part and from the areas that are ignored on it, as uint8."""
    assert view.pose is not None
    to_small = stretch(*np.divide(size, located.picture_size)) @ located.to_picture
    outline = np.rint(located.outline * np.divide(size, size_of(located.small))).astype(np.int32)
    # A thing that touches the part is in its outline, and only as far as the box does the network see it.
    part = cv2.fillPoly(np.zeros(size[::-1], np.uint8), [outline], 1) & _drawn([view.pose.box], to_small, size)
    covered = part | _drawn(view.framing.ignored, to_small, size)
    distances: Array = cv2.convertScaleAbs(cv2.distanceTransform(1 - covered, cv2.DIST_L2, 3))
    return distances


def _unwatched(view: View, size: tuple[int, int]) -> Array:
    """An area that was ignored beside the part means something that stays where it is, such as a clock."""
    assert view.pose is not None
    beside = [box for box in view.framing.ignored if not view.pose.holds(box.x + box.width / 2, box.y + box.height / 2)]
    return _widened(_drawn(beside, stretch(*np.divide(size, view.picture_size)), size))


def _drawn(boxes: Iterable[Box], to_small: Array, size: tuple[int, int]) -> Array:
    mask = np.zeros(size[::-1], np.uint8)
    for box in boxes:
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (box.width, box.height) + (box.x, box.y)
        cv2.fillConvexPoly(mask, np.floor(corners @ to_small[:2, :2].T + to_small[:2, 2]).astype(np.int32), 1)
    return mask


def _background(smalls: Array, distances: Array) -> Array:
    """Each place's median over the pictures whose part is far from it. What is never bare is filled in."""
    enough, clear = min(3, len(smalls)), distances > _RIM_PX
    # Beside a part that always lies in one place, the shadow is as steady as the belt.
    clear &= clear.mean(axis=0) > 0.7
    for far in (distances >= _SHADOW_PX / 2, distances >= _SHADOW_PX):
        clear = np.where(far.sum(axis=0) >= enough, far, clear)
    levels = np.array([small[bare].mean() + 1 if bare.any() else 1 for small, bare in zip(smalls, clear, strict=True)])
    gains = np.median(levels) / levels
    evened = np.array([cv2.convertScaleAbs(small, alpha=gain) for small, gain in zip(smalls, gains, strict=True)])
    evened[~clear] = 255
    evened.sort(axis=0)
    counts = clear.sum(axis=0)
    median = np.take_along_axis(evened, ((counts - 1).clip(min=0) // 2)[None, ..., None], axis=0)[0]
    filled: Array = cv2.inpaint(median, (counts < enough).astype(np.uint8), 3, cv2.INPAINT_NS)
    return filled


def _by_place(deviations: Array, far: Array) -> Array:
    """A belt's texture and its specks turn up anywhere, so they count for every place. A trembling rail does not."""
    apart = deviations * far[..., None]
    widened = np.array([_widened(each) for each in apart])
    plain = np.percentile(widened[far], 60, axis=0) if far.any() else 0
    restless = (widened > 2 * plain + 2).sum(axis=0) > np.maximum(1, far.sum(axis=0) / 5)[..., None]
    peaks = (apart * (_widened(restless.astype(np.uint8)) == 0)).max(axis=(1, 2))
    floor = np.maximum(_with_headroom(np.percentile(peaks, 95, axis=0, method="lower")), _LEAST_GREYS)
    tolerance: Array = np.maximum(_with_headroom(_second_highest(widened)), floor.astype(np.uint8))
    return tolerance


def _deviation(small: Array, background: Array, clear: Array) -> Array:
    """For each of `_SCALES`, by how many greys the picture differs from the background under the present lamp."""
    weight = cv2.merge([clear.view(np.uint8)] * 3)
    small, background = small * weight, background * weight
    step = np.s_[_LAMP_STEP // 2 :: _LAMP_STEP, _LAMP_STEP // 2 :: _LAMP_STEP]
    now, usual = (cv2.blur(each, (_LAMP_STEP,) * 2)[step].astype(np.float32) for each in (small, background))
    # A lamp changes the light smoothly, and a thing has an outline. The second round mends slopes beside the part.
    light = np.ones_like(now)
    for _ in range(2):
        light *= (cv2.blur(now, _LAMP_CELLS) + 0.01) / (cv2.blur(usual * light, _LAMP_CELLS) + 0.01)
    expected = cv2.multiply(background, cv2.resize(light, size_of(small)), dtype=cv2.CV_8U)
    difference = cv2.subtract(small, expected, dtype=cv2.CV_16S)
    # A brighter lamp brings out the belt's texture, too.
    damping = 1 / max(1.0, float((now.sum() + 1) / (usual.sum() + 1)))
    averaged = (cv2.blur(difference, scale, borderType=cv2.BORDER_CONSTANT) for scale in _SCALES)
    channels = (cv2.split(cv2.convertScaleAbs(each, alpha=damping)) for each in averaged)
    return cv2.merge([cv2.max(cv2.max(red, green), blue) * clear for red, green, blue in channels])


def _widened(values: Array) -> Array:
    """No camera is steady to a pixel."""
    return cv2.dilate(values, np.ones((5, 5), np.uint8))


def _second_highest(maps: Array) -> Array:
    second: Array = np.zeros_like(maps[0])
    highest = second
    for each in maps:
        highest, second = np.maximum(highest, each), np.maximum(second, np.minimum(highest, each))
    return second


def _with_headroom(deviation: Array) -> Array:
    raised: Array = np.ceil(np.float32(_HEADROOM) * deviation).clip(max=255).astype(np.uint8)
    return raised
