"""From a camera's 8 to 16 bits, grey or colour, to 8-bit RGB."""

import cv2
import numpy as np

from ism_desktop.core.records import Pixels

CAMERA_BITS = (8, 10, 12, 14, 16)


def bits_needed(pixels: Pixels) -> int:
    brightest = int(pixels.max())
    return next(bits for bits in CAMERA_BITS if brightest < 1 << bits)


def to_8_bits(pixels: Pixels, bits: int) -> Pixels:
    """Drop the low bits, so that 8-bit values come back exactly, whether they were shifted up or stretched."""
    if pixels.dtype == np.uint8:
        return pixels
    step = 2.0 ** (8 - bits)
    return cv2.convertScaleAbs(pixels, alpha=step, beta=(step - 1) / 2)  # The offset makes it round down.


def to_rgb(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB) if pixels.ndim == 2 else pixels


def to_grey(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
