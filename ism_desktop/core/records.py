"""The records that pass between layers and threads."""

import math
import time
from dataclasses import astuple, dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = NDArray[Any]
"""An upright picture, uint8 or uint16: (height, width) for grey, (height, width, 3) for RGB."""

clock = time.perf_counter
"""The line's clock, in seconds. It is fine on Windows too, and the same in all processes."""

MAX_PX = 100_000_000
"""In one picture, and so also along one of its sides."""

TYPICAL_SCORE = 20.0
"""Scores are scaled so that the median good part has this one."""


class Verdict(StrEnum):
    OK = "OK"
    NG = "NG"
    FAULT = "FAULT"


@overload
def passes(score: Array, limit: float | Array) -> Array: ...
@overload
def passes(score: float, limit: float) -> np.bool_: ...
def passes(score: float | Array, limit: float | Array) -> np.bool_ | Array:
    """The one comparison of scores with a limit. The limit itself does not pass, nor does anything that is not finite.

    A reject is `~passes(...)`. Written as `score >= limit`, it would let a NaN through.
    """
    return np.isfinite(score) & np.isfinite(limit) & np.less(score, limit)


def judge(score: float, limit: float) -> Verdict:
    if passes(score, limit):
        return Verdict.OK
    return Verdict.NG if math.isfinite(score + limit) else Verdict.FAULT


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
        if min(self.x, self.y) < 0 or min(self.width, self.height) < 1 or max(astuple(self)) > MAX_PX:
            raise ValueError("a box needs x and y of 0 or more, and a width and height of 1 or more")


@dataclass(frozen=True)
class WatchedFile:
    """A file in a watched folder, as it was when it was read."""

    folder: str
    name: str
    size: int
    modified_ns: int
    sha256: str
    fingerprint: bytes = b""
    """Tells whether a picture that is written over it has reached its end."""


class Coding(Enum):
    """What a camera did to a picture on its way, which decides how much of the sensor's noise is left."""

    RAW, JPEG = auto(), auto()
    KEYFRAME, PREDICTED = auto(), auto()
    """Video: a picture coded on its own, and one coded as a change of others."""


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture as a source saw it. With a `fault` it cannot be judged, whether or not it has pixels."""

    name: str
    pixels: Pixels | None = None
    fault: str = ""
    taken_at: float = field(default_factory=clock)
    """The picture was taken no earlier than this."""
    skipped: int = 0
    """How many frames were dropped just before this one."""
    triggered: bool = False
    """The camera took it because it was asked to, and not as one of a stream."""
    coding: Coding = Coding.RAW
    fresh_noise: bool = True
    """The sensor's noise shows that this picture was really taken just now."""
    after_freeze: bool = False
    """The camera repeated itself up to this picture, and what went on meanwhile is unknown."""
    file: WatchedFile | None = None
    lost: bool = False
    """It stands for pictures that the station could not get at in time, which is an alarm."""
    backlog: bool = False
    """It was waiting before the station looked, so its part has long gone by."""
    encoded: bytes = b""
    """The file's own bytes."""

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
    grey: Pixels | None = None
    """The inspected area at the network's size, as photographed."""
    sharpness: float = math.nan
    """Of `grey`: its `Sharpness.finest`."""
    blurred: bool = False
    """The picture is too blurred to pass a part."""
