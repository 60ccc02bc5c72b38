"""Affine maps between pictures, and fast resampling along them.

Coordinates are continuous: a picture spans (0, 0) to (width, height), and a pixel's centre is at a half.
"""

import cv2
import numpy as np

from ism_desktop.core.records import Array, Pixels


def shift(x: float, y: float) -> Array:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], dtype=float)


def stretch(x: float, y: float) -> Array:
    return np.diag([x, y, 1.0])


def turn(radians: float) -> Array:
    cos, sin = np.cos(radians), np.sin(radians)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def size_of(pixels: Pixels) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def warp(pixels: Pixels, to_source: Array, size: tuple[int, int], border: int = cv2.BORDER_REPLICATE) -> Pixels:
    """Interpolate a picture of `size`, whose point p lies at `to_source @ p` in `pixels`."""
    between_centres = shift(-0.5, -0.5) @ to_source @ shift(0.5, 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, between_centres[:2], size, flags=flags, borderMode=border)


def resample(pixels: Pixels, to_source: Array, size: tuple[int, int]) -> Pixels:
    """Like `warp`, but every source pixel counts, so a fine scratch neither vanishes nor flickers.

    Halving is several times faster than averaging at any other ratio, so that is the only averaging done.
    """
    to_source, doubled = to_source @ stretch(0.5, 0.5), (2 * size[0], 2 * size[1])
    while True:
        steps = np.linalg.norm(to_source[:2, :2], axis=1)
        across, down = (2 if step >= 2 and side > 1 else 1 for step, side in zip(steps, size_of(pixels), strict=True))
        if across == down == 1:
            break
        pixels, to_source = _crop_to_reach(pixels, to_source, doubled, margin_px=int(2 * steps.max()))
        if any(odd := (pixels.shape[0] % down, pixels.shape[1] % across)):
            pixels = cv2.copyMakeBorder(pixels, 0, odd[0], 0, odd[1], cv2.BORDER_REPLICATE)
        # Interpolating halfway between two pixels is their average.
        pixels = cv2.resize(pixels, (pixels.shape[1] // across, pixels.shape[0] // down))
        to_source = stretch(1 / across, 1 / down) @ to_source
    whole = stretch(pixels.shape[1] / doubled[0], pixels.shape[0] / doubled[1])
    # Where both do the same, resizing is the quicker: it reads the picture row by row.
    same = abs(to_source - whole).max() < 1e-9
    large = cv2.resize(pixels, doubled) if same else warp(pixels, to_source, doubled)
    return cv2.resize(large, size, interpolation=cv2.INTER_AREA)


def _crop_to_reach(pixels: Pixels, to_source: Array, size: tuple[int, int], margin_px: int) -> tuple[Pixels, Array]:
    """The part of the picture that the map reaches, and the map into that part."""
    corners = to_source[:2] @ [[0, size[0], 0, size[0]], [0, 0, size[1], size[1]], [1, 1, 1, 1]]
    left, top = (corners.min(axis=1) - margin_px).clip(0, np.subtract(size_of(pixels), 1)).astype(int)
    right, bottom = (corners.max(axis=1) + margin_px).clip(min=1).astype(int) + 1
    return pixels[top:bottom, left:right], shift(-left, -top) @ to_source


def resize(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    return resample(pixels, stretch(pixels.shape[1] / size[0], pixels.shape[0] / size[1]), size)


def fitted_size(size: tuple[int, int], longest_px: int) -> tuple[int, int]:
    """The same shape with no side above `longest_px`."""
    factor = min(1, longest_px / max(size))
    return max(1, round(size[0] * factor)), max(1, round(size[1] * factor))
