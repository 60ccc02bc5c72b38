"""Tell a picture that is too poor to judge: far more blurred than the taught ones, or with too few pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.geometry import size_of
from ism_desktop.core.imaging.preprocessing import View
from ism_desktop.core.imaging.sharpness import DIRECTED, FINEST, GRAIN, LAYOUT_PX, MEASURES, Sharpness
from ism_desktop.core.records import Array, Pixels

# Sharpness is a logarithm, so this is the share by which fine contrast may fall below that of every taught picture.
_MARGIN = 0.11
# The edges of one direction also vary with how the light falls on the part.
_DIRECTION_MARGIN = 0.02
# Compression takes much of a strong grain, and even total blur takes a faint one only down towards 0.
_GRAIN_KEPT = 0.8
_ALIKE, _LEAST_ALIKE, _MOST_KEPT = 0.95 * 127**2, 5, 256
_LEAST_SCALE, _AMPLE_PX = 0.75, 1.5
_PATCH_PX, _LEAST_STEPS = 64, 4


@dataclass(frozen=True)
class Quality:
    """The least that the good pictures offered."""

    resolution: tuple[int, int]
    floors: tuple[float, ...]
    """For each measure of `Sharpness`, the value below which any picture is blurred."""
    values: tuple[tuple[float, ...], ...]
    layouts: bytes
    """With `values`, the `Sharpness` of some of the pictures."""

    def __post_init__(self) -> None:
        whole = all(len(row) == MEASURES for row in (self.floors, *self.values))
        if not (whole and min(self.resolution) >= 1 and len(self.layouts) == len(self.values) * LAYOUT_PX**2):
            raise ValueError("the quality of the good pictures is incomplete")


def learn_quality(resolutions: Sequence[tuple[int, int]], measured: Sequence[Sharpness]) -> Quality:
    values = np.array([each.values for each in measured])
    layouts = np.array([each.layout for each in measured])
    values = _without_mistakes(values, layouts.astype(np.float32))
    floors = _floors(values, doubt=8)
    floors[FINEST] = values[:, FINEST].min() - _MARGIN  # It is what blur takes first, and it varies least.
    kept = np.unique(np.linspace(0, len(values) - 1, _MOST_KEPT).astype(int))
    width, height = np.min(resolutions, axis=0).tolist()
    rows = tuple(map(tuple, values[kept].round(3).tolist()))
    return Quality((width, height), tuple(floors.tolist()), rows, layouts[kept].tobytes())


def _without_mistakes(values: Array, layouts: Array) -> Array:
    """One or two pictures that were taught blurred must not let all blurred ones in.

    Only sharp pictures of the same look prove such a mistake. A rare kind of part may be soft by nature.
    """
    low, usual, high = np.percentile(values, [20, 50, 80], axis=0)
    third = np.sort(values, axis=0)[:3][-1]
    far_below = values < np.minimum(usual - 2.5 * (high - low), third) - _MARGIN
    for picture in np.flatnonzero(far_below.any(axis=1)):
        far_below[picture] &= (layouts @ layouts[picture] > _ALIKE).sum() > _LEAST_ALIKE
    return np.where(far_below, third, values)


def _floors(values: Array, doubt: float) -> Array:
    """The most blurred of a few pictures says less about the next one than the most blurred of many."""
    lowest = values.min(axis=0)
    floors: Array = lowest - _MARGIN - (values.mean(axis=0) - lowest) * doubt / len(values)
    floors[DIRECTED] -= _DIRECTION_MARGIN
    floors[GRAIN] = _GRAIN_KEPT * lowest[GRAIN]
    return floors


def resolution(pixels: Pixels) -> tuple[int, int]:
    """The picture's size, or the size that it had before it was enlarged by repeating its pixels."""
    width, height = size_of(pixels)
    left, top = max(0, (width - _PATCH_PX) // 2), max(0, (height - _PATCH_PX) // 2)
    patch = pixels[top : top + _PATCH_PX, left : left + _PATCH_PX]
    patch = patch if patch.ndim == 2 else patch[..., 1]
    pitches = []
    for lines in (patch.T, patch):
        gaps = np.diff(np.flatnonzero((lines[1:] != lines[:-1]).any(axis=1)))
        if len(gaps) < _LEAST_STEPS or gaps.min() < 2:
            return width, height
        pitches.append(int(gaps.min()))
    return width // pitches[0], height // pitches[1]


class QualityCheck:
    """Holds pictures against the taught ones.

    Without their `quality`, it goes by the view and by `least_finest`, their lowest `Sharpness.finest`.
    """

    def __init__(self, view: View, quality: Quality | None, least_finest: float) -> None:
        unknown = (least_finest - _MARGIN, *[-np.inf] * (MEASURES - 1))
        quality = quality or Quality(view.picture_size if view.one_size else (1, 1), unknown, (), b"")
        self._floors, self._values = np.array(quality.floors), np.array(quality.values)
        self._layouts = np.frombuffer(quality.layouts, np.int8).reshape(-1, LAYOUT_PX**2).astype(np.float32)
        # A smaller picture will do as long as the network's view is still made by shrinking it.
        ample = _AMPLE_PX * np.multiply(view.input_size, view.picture_size) / (view.area.width, view.area.height)
        self._least_size = np.ceil(np.minimum(_LEAST_SCALE * np.array(quality.resolution), ample)).astype(int).tolist()

    def too_small(self, pixels: Pixels) -> str:
        """The reason, if the picture has too few pixels."""
        (width, height), (least_width, least_height) = resolution(pixels), self._least_size
        if width >= least_width and height >= least_height:
            return ""
        text = tr("The picture has {} x {} pixels, and this recipe needs {} x {}. Check the camera's resolution.")
        return text.format(width, height, least_width, least_height)

    def blur(self, sharpness: Sharpness) -> float:
        """How far a picture is below the least sharpness that can be judged. Above 0 it is blurred."""
        floors = self._floors
        # Where one kind of part is soft by nature, a blurred picture of a crisp kind would pass for it.
        alike = self._values[np.einsum("ij,j->i", self._layouts, sharpness.layout.astype(np.float32)) > _ALIKE]
        if len(alike) >= _LEAST_ALIKE:
            floors = np.maximum(floors, _floors(alike, doubt=4))
        return float((floors - sharpness.values).max())
