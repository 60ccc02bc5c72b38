"""Whether a camera has shown anything new since the last part.

Between two parts a real line changes the view. A camera that is frozen, loops or repeats itself shows only what it has
shown before, however it codes its pictures, so a picture answers for a part only after something new was seen.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ism_desktop.core.imaging.depth import to_grey
from ism_desktop.core.imaging.preprocessing import View
from ism_desktop.core.records import Array, Box, Coding, Frame, Pixels
from ism_desktop.core.tracking.belt import Belt

_FINE_PX, _SIDE_PX = 256, 64
_REMEMBERED = 512
# What coding alone does to a small copy of a picture: at rest, usually, and while a starved encoder sharpens it.
_REST_GREYS, _CODING_GREYS, _STARVED_GREYS = 4, 8, 20
_NUDGE_SHARE = 1 / 8
_FRACTIONS = np.mgrid[-3:4, -3:4].reshape(2, -1).T
_EXTENT, _LEAST_EXTENT = 0.2, 0.04


class SceneChange:
    """Watches `area`, given as left, top, right and bottom in shares of the picture.

    A change must reach over a fifth of both its rows and its columns, which an on-screen clock does not. Less will do
    where a part's own width, as a share of the area's, is known to be small.
    """

    def __init__(self, area: Sequence[float] = (0, 0, 1, 1), part_share: float = 1) -> None:
        self._area, self._least_lines = area, round(np.clip(part_share / 2, _LEAST_EXTENT, _EXTENT) * _SIDE_PX)
        self._sights = np.zeros((_REMEMBERED, _SIDE_PX, _SIDE_PX), np.uint8)
        self._stored = self._stored_by_last_part = 0
        self._latest: Pixels | None = None
        self._last_part: Pixels | None = None
        self._calm_keyframes = False
        self.changed = False
        """Something new has been in view since `mark`."""
        self.unmarked = True
        """No part has been marked since the camera was opened."""

    @classmethod
    def of_view(cls, view: View) -> "SceneChange":
        if view.pose:  # The part may lie anywhere.
            return cls(part_share=math.sqrt(view.pose.area / math.prod(view.picture_size)))
        return cls(_shares(view.area, view.picture_size))

    @classmethod
    def of_belt(cls, belt: Belt) -> "SceneChange":
        return cls(_shares(belt.zone, belt.picture_size), math.sqrt(belt.part_area) / max(belt.size))

    def see(self, frame: Frame) -> None:
        assert frame.pixels is not None
        self._latest = fine = self._sample(frame.pixels)
        small = _shrink(fine)
        # An encoder that has come to rest does not jump by itself, unless its keyframes do.
        keyframe = frame.coding is Coding.KEYFRAME
        at_rest = self._stored == self._stored_by_last_part and (self._calm_keyframes or not keyframe)
        if moved := not self._stored or self._differ(
            self._sights[(self._stored - 1) % _REMEMBERED], small, _REST_GREYS
        ):
            self._sights[self._stored % _REMEMBERED] = small
            self._stored += 1
        self._calm_keyframes = not moved if keyframe else self._calm_keyframes
        if self._last_part is None:
            self._last_part, self._stored_by_last_part = fine, self._stored
        elif not self.changed:
            greys = _CODING_GREYS if frame.fresh_noise or at_rest else _STARVED_GREYS
            # Fresh noise shows that a picture is no replay, so then it need only differ from the last part's.
            self.changed = (
                self._differ(_shrink(self._last_part), small, greys)
                and (frame.fresh_noise or self._differ(self._earlier_sights(), small, _CODING_GREYS))
                and not self._only_nudged(self._last_part, small, greys)
            )

    def mark(self) -> None:
        """The latest picture has answered for a part."""
        self._last_part, self._stored_by_last_part = self._latest, self._stored
        self.changed, self.unmarked = False, self._latest is None

    def interrupt(self) -> None:
        """A camera may come back frozen on a picture that is new to the station, so its first one proves nothing."""
        self._latest = None
        self.mark()

    def _sample(self, pixels: Pixels) -> Pixels:
        left, top, right, bottom = (np.array(self._area) * (pixels.shape[1::-1] * 2)).astype(int)
        inside = pixels[top : max(bottom, top + 1), left : max(right, left + 1)]
        return to_grey(cv2.resize(inside, (_FINE_PX, _FINE_PX), interpolation=cv2.INTER_LINEAR))

    def _earlier_sights(self) -> Array:
        """Not those since the last part, or a slow movement would never be far from the sight before."""
        return self._sights[np.arange(max(0, self._stored - _REMEMBERED), self._stored_by_last_part) % _REMEMBERED]

    def _differ(self, known: Array, small: Pixels, greys: int) -> bool:
        """From this small picture, or from each in a stack of them."""
        return self._widespread(np.maximum(known, small) - np.minimum(known, small) > greys)

    def _widespread(self, changed: Array) -> bool:
        rows, columns = (changed.any(axis=axis).sum(axis=-1) for axis in (-1, -2))
        return bool((np.minimum(rows, columns) >= self._least_lines).all())

    def _only_nudged(self, before: Pixels, small: Pixels, greys: int) -> bool:
        """A camera may freeze just as the last part begins to leave."""
        unmoved = cv2.absdiff(small_before := _shrink(before), small)
        # What has stayed in place would hold the estimate at zero.
        weight = cv2.GaussianBlur(cv2.dilate((unmoved > greys).astype(np.float32), np.ones((9, 9))), (0, 0), 3)
        edges = [weight * _edges(each) for each in (small_before, small)]
        reach = int(_NUDGE_SHARE * _SIDE_PX)
        padded = np.pad(edges[1], reach)
        found = cv2.minMaxLoc(cv2.matchTemplate(padded, edges[0], cv2.TM_CCORR))[3]
        step = _FINE_PX // _SIDE_PX
        padded, least = np.pad(before, step * (reach + 1), "edge"), unmoved
        for left, top in step * (2 * reach + 1 - np.array(found)) + _FRACTIONS:
            moved = np.minimum(unmoved, cv2.absdiff(_shrink(padded[top:, left:][:_FINE_PX, :_FINE_PX]), small))
            least = min(least, moved, key=np.sum)
        return not self._widespread(least > greys)


def _shares(box: Box, size: tuple[int, int]) -> list[float]:
    return [box.x / size[0], box.y / size[1], (box.x + box.width) / size[0], (box.y + box.height) / size[1]]


def _shrink(fine: Pixels) -> Pixels:
    return cv2.resize(fine, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_AREA)


def _edges(small: Pixels) -> Array:
    values = small.astype(np.float32)
    edges: Array = values - cv2.GaussianBlur(values, (0, 0), 2)
    return edges
