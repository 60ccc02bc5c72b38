"""A numbered result, as the PLC hears it and the history keeps it."""

from dataclasses import dataclass
from enum import StrEnum

from ism_desktop.core.records import Verdict


class Purpose(StrEnum):
    """Only production parts count for a shift."""

    PRODUCTION = "production"
    TEST = "test"
    TEACHING = "teaching"
    REPLAY = "replay"
    BACKLOG = "backlog"
    """A file that was in the watched folder before the station looked."""


class Correction(StrEnum):
    NONE = ""
    GOOD = "good"
    DEFECT = "defect"


@dataclass(frozen=True, slots=True)
class Part:
    number: int
    time: float
    """Of the trigger, in seconds since 1970."""
    image: str
    score: float | None
    threshold: float | None
    verdict: Verdict
    x: float | None = None
    y: float | None = None
    reason: str = ""
    recipe: str = ""
    version: int = 0
    shift: str = ""
    lot: str = ""
    tag: int = 0
    """The PLC's own number for the part."""
    purpose: Purpose = Purpose.PRODUCTION
    simulated: bool = False
    correction: Correction = Correction.NONE
    defect: str = ""
