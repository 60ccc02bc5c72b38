"""Measure how sharp a picture is. Each measure is the logarithm of fine contrast over coarse contrast.

Neither the lamp nor a plainer part changes such a ratio much.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ism_desktop.core.records import Array, Pixels

_DIRECTIONS = (1, 0), (0, 1), (1, 1), (-1, 1)
MEASURES = 3 + len(_DIRECTIONS)
FINEST, GRAIN, DIRECTED = 0, 1, slice(2, -1)
LAYOUT_PX = 16
_SECOND_DIFFERENCE = np.array([1, -2, 1], np.float32)
# Scaling and compression make noise coarser than it was, so there is more of it than is measured.
_COARSE_NOISE = 1.4


@dataclass(frozen=True, eq=False)
class Sharpness:
    values: Array
    """Of the finest detail; of the grain; of the edges in each direction, which motion blurs unequally; of all."""
    layout: Array
    """The coarse pattern of light and dark, which blur leaves alone: int8, of length 127."""

    @property
    def finest(self) -> float:
        return float(self.values[FINEST])

    @classmethod
    def of(cls, grey: Pixels) -> "Sharpness":
        half = cv2.resize(grey.astype(np.float32), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return cls(np.append(_finest_and_grain(grey), _edges(half)), _layout(half))


def _finest_and_grain(grey: Pixels) -> list[float]:
    """Squares go by the strongest edges. Plain sums go by the surface's grain, which an enlarged picture has lost."""
    fine, coarse = (cv2.Laplacian(each, cv2.CV_16S, ksize=3) for each in (grey, cv2.blur(grey, (5, 5))))
    return [math.log((cv2.norm(fine, norm) + 1) / (cv2.norm(coarse, norm) + 1)) for norm in (cv2.NORM_L2, cv2.NORM_L1)]


def _edges(picture: Array) -> Array:
    """The sensor's noise would pass for fine contrast, so it is taken off."""
    # Noise is as strong in a chequer pattern as in any other, and edges have next to none of it.
    chequer = cv2.sepFilter2D(picture, -1, _SECOND_DIFFERENCE, _SECOND_DIFFERENCE)[1:-1, 1:-1]
    noise = cv2.norm(chequer, cv2.NORM_L2SQR) / chequer.size / 24
    energies = np.array([[_curvature(picture, reach * x, reach * y) for x, y in _DIRECTIONS] for reach in (1, 3)])
    clean = np.column_stack([energies - noise, energies.mean(axis=1) - _COARSE_NOISE * noise])
    fine, coarse = clean.clip(min=0.05 * noise + 1e-4)
    ratios: Array = np.log(fine / coarse) / 2
    return ratios


def _curvature(picture: Array, x: int, y: int) -> float:
    """The mean square by which a pixel differs from the middle of its two neighbours at that offset."""
    (height, width), side = picture.shape, abs(x)
    before, here, after = (
        picture[y + step * y : height - y + step * y, side + step * x : width - side + step * x] for step in (-1, 0, 1)
    )
    return cv2.norm(cv2.addWeighted(before, 0.5, after, 0.5, 0), here, cv2.NORM_L2SQR) / here.size


def _layout(picture: Array) -> Array:
    coarse = np.log(cv2.resize(picture, (LAYOUT_PX, LAYOUT_PX), interpolation=cv2.INTER_AREA) + np.float32(16))
    pattern = (coarse - cv2.GaussianBlur(coarse, (0, 0), 1.2)).ravel()
    layout: Array = np.rint(pattern * (127 / (np.linalg.norm(pattern) + 1e-3))).astype(np.int8)
    return layout
