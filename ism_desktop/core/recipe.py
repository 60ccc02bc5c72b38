"""A recipe, and the lesson that it is taught from."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.imaging.drift import DriftBaseline
from ism_desktop.core.imaging.preprocessing import Framing, View
from ism_desktop.core.imaging.quality import Quality
from ism_desktop.core.imaging.surroundings import Surroundings
from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.method.model import Model
from ism_desktop.core.method.rates import ErrorRate
from ism_desktop.core.records import MAX_PX, TYPICAL_SCORE, Array, Box, Spot
from ism_desktop.core.tracking.belt import Belt

_MOST_BATCHES = 1_000_000
_YEAR_3000_S = 32_503_680_000


@dataclass(frozen=True)
class Example:
    """A picture to teach from."""

    name: str
    sha256: str
    size: tuple[int, int]
    path: Path
    clicks: tuple[Spot, ...] = ()
    batch: int = 0
    """0 for the first pictures, then counting up each time that good ones are added to a saved recipe."""
    defect: str = ""
    """The user's name for the defect."""

    def __post_init__(self) -> None:
        if not (0 <= self.batch < _MOST_BATCHES and 0 < min(self.size) <= max(self.size) <= MAX_PX):
            raise ValueError("a picture's size or batch is out of range")


@dataclass(frozen=True)
class TrainingSet:
    """Everything that the user supplied. Teaching it again gives the same recipe."""

    good: tuple[Example, ...] = ()
    bad: tuple[Example, ...] = ()
    unsorted: tuple[Example, ...] = ()
    framing: Framing = field(default_factory=Framing)
    rule: LimitRule = field(default_factory=LimitRule)
    empty: tuple[Example, ...] = ()
    """Pictures of the empty belt, for the automatic trigger. They are never learned as good."""
    zone: Box | None = None
    """Where the automatic trigger watches, if not the whole picture."""
    camera: CameraSetup | None = None
    follows: int | None = None
    """The recipe's latest version when editing began: 0 if it had none, and None if that is not known."""
    batch: int = 0
    """The batch that good pictures join when they are added."""

    @property
    def examples(self) -> tuple[Example, ...]:
        return self.good + self.bad + self.unsorted + self.empty


@dataclass(frozen=True)
class VersionRecord:
    """Who saved a version, when and why, and how it compared with the one before."""

    who: str
    time: float
    why: str
    comparison: tuple[str, ...] = ()
    risks: tuple[str, ...] = ()
    restores: int | None = None
    """The earlier version that this is a copy of."""

    def __post_init__(self) -> None:
        if not 0 <= self.time < _YEAR_3000_S:
            raise ValueError("the time of saving is out of range")


@dataclass(frozen=True)
class Summary:
    """What teaching learned from, and what to expect of it."""

    good_pictures: int
    defect_pictures: int
    defect_spots: int
    false_rejects: ErrorRate
    escapes: ErrorRate
    tail_rate: float
    """The false-reject rate that stands for this limit when it is carried to the next version."""
    choice: dict[str, float]
    backend: str
    auroc: float | None
    """Of the left-out defects, if there are any."""

    def __post_init__(self) -> None:
        if not (0 < self.tail_rate < 1 and {"eta", "c"} <= self.choice.keys()):
            raise ValueError("the summary of the teaching is incomplete")


@dataclass(frozen=True)
class RecipeSettings:
    view: View
    limit: float
    levels: tuple[float, float]
    """The darkest and the brightest mean grey value of good parts."""
    probe_scores: tuple[float, ...]
    summary: Summary
    normal: DriftBaseline
    belt: Belt | None = None
    camera: CameraSetup | None = None
    quality: Quality | None = None
    """None in a version that was saved without it. Opening that version learns it from the stored pictures."""
    surroundings: Surroundings | None = None
    """For an aligned view, and learned on opening in the same way."""

    def __post_init__(self) -> None:
        if not (TYPICAL_SCORE < self.limit < math.inf and 0 < self.levels[0] <= self.levels[1]):
            raise ValueError("the limit or the brightness range is out of range")


@dataclass(frozen=True, eq=False)
class Recipe:
    settings: RecipeSettings
    model: Model
    probes: Array
    """A few prepared good pictures. If they no longer get `probe_scores`, this PC computes differently."""
