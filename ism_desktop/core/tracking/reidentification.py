"""Tell a thing that comes back from another that merely has its size. In doubt it is another."""

from dataclasses import dataclass

import cv2
import numpy as np

from ism_desktop.core.imaging.depth import to_8_bits, to_grey, to_rgb
from ism_desktop.core.imaging.geometry import resample, shift, size_of, stretch, warp
from ism_desktop.core.records import Array, Pixels
from ism_desktop.core.tracking.belt import Belt, Blob

_LONGEST_PX, _MARGIN_PX = 224, 3
_SAME_LANE_PX, _SAME_AREA = 1.2, 0.1
_NOISE_GREYS, _EDGE_SHARE = 5, 0.3
_GLARING = 235


@dataclass(frozen=True, eq=False)
class Portrait:
    """A thing on the belt, in enough detail to show its finish and its defects."""

    blob: Blob
    pixels: Pixels
    """RGB, centred on the thing."""
    step: float
    """The belt's small pixels in one of these."""


def portray(belt: Belt, blob: Blob, pixels: Pixels, like: Portrait | None = None) -> Portrait:
    """With `like`, in that one's size and scale."""
    to_picture = belt.to_picture(size_of(pixels))
    if like:
        step, size = like.step, size_of(like.pixels)
    else:
        sides = 2 * (abs(blob.corners - blob.centre).max(axis=0) + _MARGIN_PX)
        step = max(sides.max() / _LONGEST_PX, 1 / to_picture[0, 0])
        size = max(8, round(sides[0] / step)), max(8, round(sides[1] / step))
    to_small = shift(*blob.centre) @ stretch(step, step) @ shift(-size[0] / 2, -size[1] / 2)
    return Portrait(blob, to_rgb(to_8_bits(resample(pixels, to_picture @ to_small, size), belt.bits)), step)


def is_again(belt: Belt, earlier: Portrait, blob: Blob, pixels: Pixels, across: int) -> bool:
    """Whether `blob` in `pixels` is the earlier thing. `across` is the axis along which lanes lie side by side."""
    same_lane = abs(earlier.blob.centre[across] - blob.centre[across]) <= _SAME_LANE_PX
    return bool(same_lane) and looks_the_same(belt, earlier, blob, pixels)


def looks_the_same(belt: Belt, earlier: Portrait, blob: Blob, pixels: Pixels) -> bool:
    """Whether nothing but the lamp and the sensor's noise tells them apart."""
    if abs(blob.area / earlier.blob.area - 1) > _SAME_AREA:
        return False
    now = portray(belt, blob, pixels, earlier)
    old: Array
    new: Array
    old, new = (cv2.GaussianBlur(each.pixels.astype(np.float32), (0, 0), 1) for each in (earlier, now))
    if (offset := _offset(to_grey(old), to_grey(new))) is None:
        return False
    new = warp(new, offset, size_of(new))
    wide = (max(old.shape) // 4 | 1,) * 2
    gain: Array = (cv2.blur(old, wide) + 1) / (cv2.blur(new, wide) + 1)
    glaring, new = np.maximum(old, new) > _GLARING, new * gain
    tolerance = _NOISE_GREYS + _EDGE_SHARE * cv2.morphologyEx(old, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    # Glare is clipped, so it has not followed the lamp.
    tolerance += glaring * abs(gain - 1) * 2 * _GLARING
    # The belt shows around the thing and through its holes, and need not be the same piece of belt.
    ground = np.median(np.concatenate([old[0], old[-1], old[:, 0], old[:, -1]]), axis=0)
    tolerance[abs(old - ground).max(axis=2) < belt.contrast] += belt.contrast
    return bool((abs(new - old) <= tolerance)[2:-2, 2:-2].all())


def _offset(old: Array, new: Array) -> Array | None:
    """The shift that lays one on the other, to a fraction of a pixel."""
    until = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 1e-5
    try:
        found = cv2.findTransformECC(old, new, np.eye(2, 3, dtype=np.float32), cv2.MOTION_TRANSLATION, until)[1]
    except cv2.error:
        return None
    return shift(*found[:, 2])
