"""The empty belt, and what stands out from it. Lengths are pixels of a small copy of the watched zone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntFlag

import cv2
import numpy as np

from ism_desktop.core.imaging.depth import CAMERA_BITS, bits_needed, to_8_bits, to_grey, to_rgb
from ism_desktop.core.imaging.geometry import fitted_size, resize, shift, size_of, stretch
from ism_desktop.core.records import Array, Box, Pixels

_SMALL_PX = 128
_LEAST_CONTRAST = 16
_LEAST_SHARE = 0.006
_SHADOWS = 0.7, 1.25
_ADAPTING = 0.02
# The faintest outline: in greys, as a share of the belt's own grey, and as a multiple of its median noise.
_FAINTEST_GREYS, _FAINTEST_SHARE, _FAINTEST_NOISE = 3.0, 0.03, 8
# At this share of the contrast a plain part gains only its shadow, and a faint one the rest of itself.
_KEENER, _MOST_GROWTH = 0.6, 3
PART_SIZES = 0.55, 1.45
"""The least and the most area of one whole part, beside the usual one."""


class Edge(IntFlag):
    NONE, LEFT, RIGHT, TOP, BOTTOM = 0, 1, 2, 4, 8


ACROSS, DOWN = Edge.LEFT | Edge.RIGHT, Edge.TOP | Edge.BOTTOM


@dataclass(frozen=True)
class Belt:
    picture_size: tuple[int, int]
    zone: Box
    bits: int
    empty: bytes
    """RGB, of `size`."""
    contrast: float
    """A pixel that differs from the empty belt by more greys than this belongs to something."""
    place: tuple[float, float]
    """Where a part's centre is when it is judged."""
    part_area: float = 0
    """0 until parts have been seen."""
    part_edges: int = 0
    """The edges of the zone that a part in place touches."""
    marks: float = 0
    """By how many greys the empty belt's own marks stand out from their surroundings."""

    def __post_init__(self) -> None:
        (width, height), zone = self.picture_size, self.zone
        inside = zone.x + zone.width <= width and zone.y + zone.height <= height
        if not (inside and self.bits in CAMERA_BITS and len(self.empty) == 3 * self.size[0] * self.size[1]):
            raise ValueError("the empty belt does not fit its zone")

    @property
    def size(self) -> tuple[int, int]:
        return fitted_size((self.zone.width, self.zone.height), _SMALL_PX)

    def shrink(self, pixels: Pixels) -> Pixels:
        return _shrink(pixels, self.picture_size, self.zone, self.bits)

    def to_picture(self, picture_size: tuple[int, int]) -> Array:
        """The map from the small copy to a picture of this size."""
        zone, (width, height) = self.zone, self.size
        to_taught = shift(zone.x, zone.y) @ stretch(zone.width / width, zone.height / height)
        to_picture: Array = stretch(*np.divide(picture_size, self.picture_size)) @ to_taught
        return to_picture

    def part_in(self, pixels: Pixels) -> "Blob | None":
        """The largest thing in one picture."""
        return max(ForegroundDetector(self).blobs(self.shrink(pixels)), key=lambda blob: blob.area, default=None)

    def shows_whole(self, pixels: Pixels) -> bool:
        """Whether a part stands out as one thing of the usual size, and not only by a few patches of it."""
        part, keener = self.part_in(pixels), replace(self, contrast=_KEENER * self.contrast).part_in(pixels)
        if part is None or not PART_SIZES[0] * self.part_area < part.area < PART_SIZES[1] * self.part_area:
            return False
        return keener is None or keener.area < _MOST_GROWTH * part.area


@dataclass(frozen=True, eq=False)
class Blob:
    """One connected thing on the belt."""

    centre: Array
    area: float
    corners: Array
    """[[left, top], [right, bottom]]"""
    edges: Edge
    plain: bool = True
    """False for a thing so faint that it could be noise."""

    @property
    def sides(self) -> Array:
        sides: Array = self.corners[1] - self.corners[0]
        return sides

    def window(self, margin_px: float = 0) -> tuple[slice, slice]:
        """The rows and columns of its box."""
        (left, top), (right, bottom) = (self.corners + np.array([[-margin_px], [margin_px]])).clip(min=0).astype(int)
        return slice(top, bottom), slice(left, right)

    def touches(self, other: "Blob") -> bool:
        return bool(
            (np.minimum(self.corners[1], other.corners[1]) > np.maximum(self.corners[0], other.corners[0])).all()
        )

    def covers(self, point: Array) -> bool:
        return bool((self.corners[0] <= point).all() and (point <= self.corners[1]).all())


def learn_belt(empty: Sequence[Pixels], zone: Box | None = None, good: Iterable[Pixels] = ()) -> Belt:
    """From pictures of the empty belt, and of good parts in place if there are any yet."""
    size, bits = size_of(empty[0]), max(map(bits_needed, empty))
    zone = zone or Box(0, 0, *size)
    smalls = np.array([_shrink(pixels, size, zone, bits) for pixels in empty], np.float32)
    usual = np.median(smalls, axis=0)
    # The lamp may flicker between the pictures, and `ForegroundDetector` allows for that by itself.
    evened = smalls * (usual.mean() / smalls.mean(axis=(1, 2, 3), keepdims=True).clip(min=1))
    contrast = max(_LEAST_CONTRAST, 1.5 * float(np.percentile(abs(evened - usual), 99.9)))
    middle = usual.shape[1] / 2, usual.shape[0] / 2
    marks = max(float(_outlined(each - usual, np.ones(usual.shape[:2], np.uint8)).max()) for each in evened)
    belt = Belt(size, zone, bits, np.rint(usual).astype(np.uint8).tobytes(), contrast, middle, marks=marks)
    parts = list(filter(None, map(belt.part_in, good)))
    if not parts:
        return belt
    x, y, area = np.median([(*part.centre, part.area) for part in parts], axis=0).tolist()
    edges = sum(edge for edge in Edge if 4 * sum(edge in part.edges for part in parts) >= len(parts))
    return replace(belt, place=(x, y), part_area=area, part_edges=int(edges))


class ForegroundDetector:
    """Finds things in one picture after another, and follows slow changes of the belt and its lamp."""

    def __init__(self, belt: Belt) -> None:
        self._contrast = belt.contrast
        self._empty = np.frombuffer(belt.empty, np.uint8).reshape(*belt.size[::-1], 3).astype(np.float32)
        self._faintest = max(_FAINTEST_GREYS, _FAINTEST_SHARE * float(self._empty.mean()), 1.3 * belt.marks)
        self._clear: Array = np.ones(belt.size[::-1], np.uint8)
        self._gain, self._change = 1.0, np.zeros_like(self._empty)

    def blobs(self, small: Pixels, occupied: Iterable[Blob] = ()) -> list[Blob]:
        """The things that stand out. Neither they nor the `occupied` places are learned as belt."""
        picture = small.astype(np.float32)
        self._follow_lamp(picture)
        empty = self._empty * self._gain
        self._change = picture - empty
        # People cast soft shadows, which only dim the belt. A part has an outline, a colour or a much other shade.
        light = cv2.blur((to_grey(picture) + 1) / (to_grey(empty) + 1), (9, 9)).clip(*_SHADOWS)
        unexplained = _difference(picture, empty * cv2.merge([light] * 3)) > 0.7 * self._contrast
        mask: Array = ((_difference(picture, empty) > self._contrast) & unexplained).astype(np.uint8)
        mask = cv2.medianBlur(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)), 3)
        # A part may have patches of the belt's own shade, so everything within its outline counts.
        for outline in _outlines(mask):
            cv2.fillConvexPoly(mask, cv2.convexHull(outline), 1)
        self._clear = 1 - cv2.dilate(mask, np.ones((9, 9), np.uint8))
        bare = self._clear.copy()
        for blob in occupied:
            bare[blob.window(margin_px=2)] = 0
        cv2.accumulateWeighted(picture / self._gain, self._empty, _ADAPTING, bare)
        blobs = (_blob(outline, size_of(mask)) for outline in _outlines(mask))
        return [blob for blob in blobs if blob.area >= _LEAST_SHARE * mask.size]

    def faint_blobs(self, hidden: Array) -> list[Blob]:
        """All that has an outline in the last picture, however small or faint, outside the `hidden` pixels."""
        if hidden[::2, ::2].all():
            return []
        outlined = _outlined(self._change, 1 - hidden)
        least = max(self._faintest, _FAINTEST_NOISE * float(np.median(outlined[::2, ::2][hidden[::2, ::2] == 0])))
        mask = cv2.dilate((outlined > least).astype(np.uint8), np.ones((3, 3), np.uint8))
        # A faint outline shows in pieces, which are one thing.
        mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
        blobs = (_blob(outline, size_of(mask)) for outline in _outlines(mask))
        return [replace(blob, plain=bool(outlined[blob.window()].max() > 3 * least)) for blob in blobs if blob.area]

    def _follow_lamp(self, picture: Array) -> None:
        """A change of light moves all the bare belt by one factor. A part that comes into view does not."""
        clear = self._clear[::3, ::3] > 0
        if clear.mean() < 0.1:
            return
        now, empty = (each[::3, ::3, 1][clear] + 1 for each in (picture, self._empty))
        gain = float(np.median(now / empty))
        if 0.4 < gain < 2.5 and (abs(now - gain * empty) < self._contrast).mean() > 0.8:
            self._gain = gain


def _shrink(pixels: Pixels, taught_size: tuple[int, int], zone: Box, bits: int) -> Pixels:
    across, down = np.divide(size_of(pixels), taught_size)
    rows = slice(int(zone.y * down), int(np.ceil((zone.y + zone.height) * down)))
    columns = slice(int(zone.x * across), int(np.ceil((zone.x + zone.width) * across)))
    # This runs for every frame, and a few samples for each small pixel are enough to see a whole part.
    size = fitted_size((zone.width, zone.height), _SMALL_PX)
    sampled = cv2.resize(pixels[rows, columns], (4 * size[0], 4 * size[1]), interpolation=cv2.INTER_NEAREST)
    return to_rgb(to_8_bits(resize(sampled, size), bits))


def _outlined(change: Array, clear: Array) -> Array:
    """By how many greys each clear place has changed more than its surroundings, which a soft shadow has not."""
    weight = cv2.merge([clear.astype(np.float32)] * 3)
    around = cv2.blur(change * weight, (21, 21)) / (cv2.blur(weight, (21, 21)) + 1e-3)
    local = cv2.blur((change - around) * weight, (3, 3), borderType=cv2.BORDER_CONSTANT)
    # The flank of a deep shadow is steep enough to pass for a faint outline.
    flank = (_strongest(around) - _LEAST_CONTRAST / 2).clip(min=0) / 2
    outlined: Array = (_strongest(local) - flank).clip(min=0) * clear
    return outlined


def _strongest(change: Array) -> Array:
    return _difference(change, np.zeros_like(change))


def _difference(picture: Array, other: Array) -> Array:
    red, green, blue = cv2.split(cv2.absdiff(picture, other))
    return cv2.max(cv2.max(red, green), blue)


def _outlines(mask: Array) -> Sequence[Array]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _blob(outline: Array, size: tuple[int, int]) -> Blob:
    moments, (left, top, width, height) = cv2.moments(outline), cv2.boundingRect(outline)
    touching = left == 0, left + width == size[0], top == 0, top + height == size[1]
    edges = Edge(sum(edge for edge, touches in zip(Edge, touching, strict=True) if touches))
    centre = np.array([moments["m10"], moments["m01"]]) / max(moments["m00"], 1) + 0.5
    return Blob(centre, moments["m00"], np.array([[left, top], [left + width, top + height]], float), edges)
