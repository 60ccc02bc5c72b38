"""The state of the line, and its notices."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from ism_desktop.station.counters import Counts, Judged


class LineState(StrEnum):
    RUNNING = "RUNNING"
    WAITING = "WAITING"
    FAULT = "FAULT"
    STOPPED = "STOPPED"


class Severity(IntEnum):
    NOTE = 0
    """Said once, and never to the PLC."""
    WARNING = 1
    ALARM = 2
    FAULT = 3
    """An alarm that keeps parts from being inspected, or their verdicts from reaching the PLC."""


@dataclass(frozen=True)
class Notice:
    severity: Severity
    topic: str
    text: str


@dataclass(frozen=True)
class Status:
    state: LineState = LineState.STOPPED
    notices: tuple[Notice, ...] = ()
    """The worst first."""
    counts: Counts = field(default_factory=Counts)
    skipped: int = 0

    @property
    def fault(self) -> str:
        return next((notice.text for notice in self.notices if notice.severity is Severity.FAULT), "")

    @property
    def live(self) -> Judged | None:
        """The latest part, as long as it is fresh."""
        return self.counts.latest if self.state is LineState.RUNNING else None
