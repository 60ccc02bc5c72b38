"""Ways in which a camera spoils a picture. Lengths are shares of its width."""

import cv2
import numpy as np


def defocused(pixels, share):
    return cv2.GaussianBlur(pixels, (0, 0), share * pixels.shape[1])


def smeared(pixels, share, degrees):
    """As by a part that moves this far during the exposure."""
    length = share * pixels.shape[1]
    middle, angle = int(length / 2) + 1, np.radians(degrees)
    path = np.linspace(-length / 2, length / 2, 200)[:, None] * (np.sin(angle), np.cos(angle))
    kernel = np.zeros((2 * middle + 1,) * 2, np.float32)
    np.add.at(kernel, tuple(np.rint(middle + path).astype(int).T), 1 / len(path))
    return cv2.filter2D(pixels, -1, kernel)


def shrunk(pixels, factor):
    return cv2.resize(pixels, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def enlarged_again(pixels, factor, interpolation=cv2.INTER_LINEAR):
    return cv2.resize(shrunk(pixels, factor), pixels.shape[1::-1], interpolation=interpolation)


def noisy(pixels, greys):
    noise = greys * np.random.default_rng(int(pixels[::9, ::9].sum())).standard_normal(pixels.shape[:2], np.float32)
    return (pixels.T + noise.T).T.round().clip(0, 255).astype(np.uint8, order="C")


SPOILERS = {
    "defocus 0.25%": lambda pixels: defocused(pixels, 0.0025),
    "defocus 0.5%": lambda pixels: defocused(pixels, 0.005),
    "defocus 1%": lambda pixels: defocused(pixels, 0.01),
    "defocus 2%": lambda pixels: defocused(pixels, 0.02),
    "defocus 1%, noise 3": lambda pixels: noisy(defocused(pixels, 0.01), 3),
    "defocus 1%, noise 8": lambda pixels: noisy(defocused(pixels, 0.01), 8),
    "motion 2% across": lambda pixels: smeared(pixels, 0.02, 0),
    "motion 4% across": lambda pixels: smeared(pixels, 0.04, 0),
    "motion 4% down": lambda pixels: smeared(pixels, 0.04, 90),
    "motion 4% aslant": lambda pixels: smeared(pixels, 0.04, 25),
    "half size": lambda pixels: shrunk(pixels, 0.5),
    "quarter size": lambda pixels: shrunk(pixels, 0.25),
    "half size, enlarged": lambda pixels: enlarged_again(pixels, 0.5),
    "quarter size, enlarged": lambda pixels: enlarged_again(pixels, 0.25),
    "quarter size, in blocks": lambda pixels: enlarged_again(pixels, 0.25, cv2.INTER_NEAREST),
}
