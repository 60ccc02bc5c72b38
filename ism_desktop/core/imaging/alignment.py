"""Find a part that arrives anywhere and at any angle on a plain background."""

from dataclasses import dataclass

import cv2
import numpy as np

from ism_desktop.core.errors import BadPicture
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.depth import to_grey, to_rgb
from ism_desktop.core.imaging.geometry import fitted_size, resize, shift, size_of, stretch, turn
from ism_desktop.core.records import Array, Box, Pixels

SEARCH_PX = 256
_ANGLES, _RADII = 180, 24
_LEAST_CONTRAST = 12
_MARGIN = 0.12


@dataclass(frozen=True)
class Pose:
    """The part in the reference picture. Lengths are that picture's pixels."""

    x: float
    y: float
    radius: float
    area: float
    box: Box
    rings: bytes
    """The part's grey values around its centre, uint8 (angles, radii)."""

    def __post_init__(self) -> None:
        if len(self.rings) != _ANGLES * _RADII or not (self.radius > 0 and self.area > 0):
            raise ValueError("the part's reference pose is incomplete")

    def holds(self, x: float, y: float) -> bool:
        """Whether a point of the reference picture is in the box around the part."""
        return 0 <= x - self.box.x <= self.box.width and 0 <= y - self.box.y <= self.box.height


@dataclass(frozen=True, eq=False)
class Located:
    """The part in one picture."""

    to_picture: Array
    """The map from the reference picture to this one that lays the reference part on this part."""
    picture_size: tuple[int, int]
    small: Pixels
    """A small RGB copy of the picture."""
    outline: Array
    """The part's, in `small`."""


def reference_pose(pixels: Pixels) -> Pose:
    small, outline, (x, y) = _find_part(pixels)
    factor = pixels.shape[1] / small.shape[1]
    radius = float(np.linalg.norm(outline[:, 0] - (x, y), axis=1).max())
    left, top, width, height = (factor * value for value in cv2.boundingRect(outline))
    margin = _MARGIN * max(width, height)
    left_px, top_px = max(0, round(left - margin)), max(0, round(top - margin))
    box = Box(left_px, top_px, round(left + width + margin) - left_px, round(top + height + margin) - top_px)
    rings = _rings(small, (x, y), radius).tobytes()
    area = cv2.contourArea(outline) * factor**2
    return Pose((x + 0.5) * factor, (y + 0.5) * factor, radius * factor, area, box, rings)


def locate(pixels: Pixels, pose: Pose, reference_width: int) -> Located:
    small, outline, (x, y) = _find_part(pixels)
    factor = reference_width / small.shape[1]
    if not 0.5 < cv2.contourArea(outline) * factor**2 / pose.area < 2:
        raise BadPicture(tr("What is in view is not the size of a part. Check that one whole part is in the picture."))
    reference = np.frombuffer(pose.rings, np.uint8).reshape(_ANGLES, _RADII)
    here, there = (np.fft.rfft(rings, axis=0) for rings in (_rings(small, (x, y), pose.radius / factor), reference))
    # Outer rings hold more of the part's area. Padding the spectrum gives the angle to a quarter of a degree.
    agreement = np.fft.irfft((here * there.conj()) @ np.arange(1, _RADII + 1), 8 * _ANGLES)
    angle = 2 * np.pi * float(agreement.argmax()) / len(agreement)
    to_small = shift(x + 0.5, y + 0.5) @ turn(angle) @ stretch(1 / factor, 1 / factor) @ shift(-pose.x, -pose.y)
    to_picture = stretch(pixels.shape[1] / small.shape[1], pixels.shape[0] / small.shape[0]) @ to_small
    return Located(to_picture, size_of(pixels), small, outline)


def _find_part(pixels: Pixels) -> tuple[Pixels, Array, tuple[float, float]]:
    """A small RGB copy of the picture, with the part's outline and centre in it."""
    small = to_rgb(resize(pixels, fitted_size(size_of(pixels), SEARCH_PX)))
    background = np.median(np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]]), axis=0)
    difference = cv2.absdiff(cv2.blur(small, (3, 3)), background.astype(np.uint8).reshape(1, 1, 3))
    contrast = np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2])
    threshold, mask = cv2.threshold(contrast, 0, 1, cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    # What runs from one edge to the other is a guide rail or the belt's rim, unless there is nothing else.
    loose = [outline for outline in outlines if not np.equal(cv2.boundingRect(outline)[2:], size_of(small)).any()]
    outlines = sorted(loose or outlines, key=cv2.contourArea, reverse=True)
    if threshold < _LEAST_CONTRAST or not outlines or cv2.contourArea(outlines[0]) < 50:
        raise BadPicture(tr("No part stands out from the background. Check that a part is in view."))
    if len(outlines) > 1 and cv2.contourArea(outlines[1]) > 0.25 * cv2.contourArea(outlines[0]):
        raise BadPicture(tr("More than one part is in view, and only one can be inspected. Space the parts out."))
    left, top, width, height = cv2.boundingRect(outlines[0])
    if not left or not top or left + width == small.shape[1] or top + height == small.shape[0]:
        raise BadPicture(tr("The part touches the edge of the picture. Bring the whole part into view."))
    moments = cv2.moments(outlines[0])
    return small, outlines[0], (moments["m10"] / moments["m00"], moments["m01"] / moments["m00"])


def _rings(small: Pixels, centre: tuple[float, float], radius: float) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    return cv2.warpPolar(cv2.blur(to_grey(small), (3, 3)), (_RADII, _ANGLES), centre, radius, flags)
