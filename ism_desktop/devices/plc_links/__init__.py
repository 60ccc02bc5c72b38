"""Where verdicts go: to a PLC over Modbus or OPC UA, and to an MQTT broker."""

from dataclasses import dataclass, replace
from typing import Protocol

from ism_desktop.core.part_result import Part
from ism_desktop.core.records import Verdict


@dataclass(frozen=True)
class Signals:
    """The station's state, as the outside world is told it."""

    running: bool = False
    ready: bool = False
    """A part that came now would be inspected."""
    source_ok: bool = False
    simulated: bool = False
    """The pictures are drawn or recorded, and not of real parts."""
    busy: bool = False
    alarm: bool = False
    warning: bool = False
    message: str = ""
    heartbeat: int = 0
    """Counts twice a second, from 0 to 65535, for as long as the inspection's own thread turns."""
    recipe: str = ""
    recipe_number: int = 0
    version: int = 0
    switching: bool = False
    recipe_error: bool = False
    last_number: int = 0
    ok_count: int = 0
    ng_count: int = 0
    fault_count: int = 0
    blind: bool = False
    """An alarm says that the station cannot see, so no pass can be trusted."""


def no_pass(part: Part, reason: str = "") -> Part:
    """The same result, but a FAULT in place of a pass."""
    return replace(part, verdict=Verdict.FAULT, score=None, reason=reason) if part.verdict is Verdict.OK else part


class Control(Protocol):
    """What a link may ask of the station, from any thread. Nothing here waits for a disk or for an analysis."""

    def signals(self) -> Signals: ...

    def trigger_from_plc(self, tag: int) -> tuple[int, bool]:
        """The part's number, or 0 if there will be no result; and whether its picture will be taken."""

    def select_recipe(self, number: int) -> None: ...

    def set_lot(self, lot: str) -> None: ...


class Link(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def connected(self) -> bool:
        """Whether the other side is there."""

    @property
    def fault(self) -> str:
        """Why results are not getting through just now, or nothing."""

    @property
    def warning(self) -> str:
        """What needs attention although results get through, or nothing."""

    def send(self, part: Part) -> None:
        """Called for each part, in order. It must not wait."""

    def close(self) -> None: ...
