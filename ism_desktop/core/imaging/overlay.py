"""Draw a heat map on its picture, on one fixed scale: 0 at a typical good part's score and 1 at the limit."""

import cv2
import numpy as np

from ism_desktop.core.imaging.depth import bits_needed, to_8_bits, to_rgb
from ism_desktop.core.imaging.geometry import fitted_size, resize, shift, size_of, stretch, warp
from ism_desktop.core.records import TYPICAL_SCORE, Array, HeatMap, Inspection, Pixels, Verdict

NEAR_LIMIT_RGB, OVER_LIMIT_RGB = (0xF5, 0xC4, 0x00), (0xC4, 0x3C, 0x00)
_STEPS_TO_LIMIT, _CLEAR = 100, 0.6
_SCALE = np.arange(256) / _STEPS_TO_LIMIT
_COLOURS = np.where(_SCALE[:, None] < 1, NEAR_LIMIT_RGB, OVER_LIMIT_RGB).astype(np.uint8)[:, None]
_OPACITY = np.interp(_SCALE, [_CLEAR, 1, 2], [0, 0.35, 0.6]).astype(np.float32)


def displayable(pixels: Pixels, longest_px: int | None = None) -> Pixels:
    """8-bit RGB for people to look at, shrunk if it is longer than `longest_px`."""
    if longest_px and max(pixels.shape[:2]) > longest_px:
        pixels = resize(pixels, fitted_size(size_of(pixels), longest_px))
    return to_rgb(pixels if pixels.dtype == np.uint8 else to_8_bits(pixels, bits_needed(pixels)))


def heat_at_size(heat: HeatMap, picture_size: tuple[int, int], size: tuple[int, int]) -> Array:
    """The scores over the whole picture, at `size`. What was not inspected has the lowest score."""
    lowest = min(float(heat.scores.min()), TYPICAL_SCORE)
    # The edge cells reach to the edge of the inspected area, and the map fades just outside it.
    padded = np.pad(np.pad(heat.scores - lowest, 1, mode="edge"), 1)
    to_picture = stretch(picture_size[0] / size[0], picture_size[1] / size[1])
    to_grid = shift(2.5, 2.5) @ np.linalg.inv(heat.to_picture) @ to_picture
    return warp(padded + lowest, to_grid, size)


def draw(inspection: Inspection, longest_px: int | None = None) -> Pixels | None:
    """The part's picture with its heat map. Every NG has an outlined area and no OK does."""
    pixels = inspection.frame.pixels
    if pixels is None:
        return None
    picture = displayable(pixels, longest_px)
    if inspection.heat is None or inspection.spot is None:
        return picture
    size, rejected = size_of(picture), inspection.verdict is Verdict.NG
    shares = (inspection.heat.scores - TYPICAL_SCORE) / (inspection.limit - TYPICAL_SCORE)
    if shares.max() < _CLEAR and not rejected:
        return picture
    heat = heat_at_size(inspection.heat, size_of(pixels), size)
    gain, thickness = _STEPS_TO_LIMIT / (inspection.limit - TYPICAL_SCORE), max(1, round(max(size) / 500))
    # Saturates at 0 and 255, and the half makes it round down.
    steps = cv2.addWeighted(heat, gain, heat, 0, -gain * TYPICAL_SCORE - 0.5, dtype=cv2.CV_8U)
    if rejected:
        # Just over the limit, the area above it could be smaller than a pixel.
        factor = size[0] / pixels.shape[1]
        centre = int(inspection.spot.x * factor), int(inspection.spot.y * factor)
        steps = cv2.max(steps, cv2.circle(np.zeros_like(steps), centre, 8 * thickness, _STEPS_TO_LIMIT, cv2.FILLED))
    else:
        steps = steps.clip(max=_STEPS_TO_LIMIT - 1)
    drawn = picture.copy()
    left, top, width, height = cv2.boundingRect((steps > _CLEAR * _STEPS_TO_LIMIT).view(np.uint8))
    if width:
        tinted = np.s_[top : top + height, left : left + width]
        opacity = cv2.LUT(steps[tinted], _OPACITY)
        drawn[tinted] = cv2.blendLinear(cv2.applyColorMap(steps[tinted], _COLOURS), drawn[tinted], opacity, 1 - opacity)
    outlines, _ = cv2.findContours((steps >= _STEPS_TO_LIMIT).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(drawn, outlines, -1, (0, 0, 0), 3 * thickness, cv2.LINE_AA)
    cv2.drawContours(drawn, outlines, -1, (255, 255, 255), thickness, cv2.LINE_AA)
    return drawn
