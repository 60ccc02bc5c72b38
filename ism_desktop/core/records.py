"""The records that pass between layers and threads."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = NDArray[Any]
"""An upright picture, uint8 or uint16: (height, width) for grey, (height, width, 3) for RGB."""

TYPICAL_SCORE = 20.0
"""Scores are scaled so that the median good part has this one."""


class Verdict(StrEnum):
    OK = "OK"
    NG = "NG"
    FAULT = "FAULT"


def judge(score: float, limit: float) -> Verdict:
    # A NaN compares as smaller than nothing and larger than nothing, so it is ruled out first.
    if not math.isfinite(score + limit):
        return Verdict.FAULT
    return Verdict.OK if score < limit else Verdict.NG


@dataclass(frozen=True)
class Spot:
    """A place in the upright picture, in pixels from its top left corner."""

    x: float
    y: float


@dataclass(frozen=True)
class Box:
    """A rectangle in the upright picture, in pixels."""

    x: int
    y: int
    width: int
    height: int

    def __post_init__(self) -> None:
        if min(self.x, self.y) < 0 or min(self.width, self.height) < 1:
            raise ValueError("a box needs x and y of 0 or more, and a width and height of 1 or more")


@dataclass(frozen=True, eq=False)
class Frame:
    """One part as a source saw it: its pixels, or the reason why there are none."""

    name: str
    pixels: Pixels | None = None
    fault: str = ""

    def __post_init__(self) -> None:
        if self.pixels is not None:
            self.pixels.setflags(write=False)


@dataclass(frozen=True, eq=False)
class HeatMap:
    """Scores on a grid of cells. The highest is the part's score."""

    scores: Array
    to_picture: Array
    """The 3 x 3 matrix from (column, row, 1) of the grid to (x, y, 1) in the picture."""

    def worst_spot(self) -> Spot:
        row, column = np.unravel_index(self.scores.argmax(), self.scores.shape)
        x, y, _ = self.to_picture @ (column, row, 1)
        return Spot(float(x), float(y))


@dataclass(frozen=True, eq=False)
class Inspection:
    """The outcome for one part. A FAULT has a reason, and no score, spot or heat map."""

    frame: Frame
    verdict: Verdict
    limit: float
    score: float = math.nan
    spot: Spot | None = None
    heat: HeatMap | None = None
    reason: str = ""
