"""The trigger for which each frame is a part, and what the others share."""

import math
import threading
from dataclasses import dataclass

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Coding, Frame
from ism_desktop.core.tracking.scene_change import SceneChange
from ism_desktop.devices.sources import Source
from ism_desktop.station.line import InspectionContext, Line, Ticket

_DOUBT_LOOK_S = 0.5


@dataclass(frozen=True)
class Timing:
    deadline_s: float
    delay_s: float = 0
    """From a trigger to its picture."""


class Trigger:
    """Each frame is a part: files in a folder, and a camera on a hardware trigger.

    `see` and `lost` are called by the thread that reads the source.
    """

    def __init__(self, line: Line, source: Source, context: InspectionContext, timing: Timing) -> None:
        self.context, self.source, self.stop = context, source, threading.Event()
        self.skipped = 0
        self._line, self._timing = line, timing
        self._scene_change = (
            SceneChange.of_view(context.inspector.recipe.settings.view) if context.inspector else SceneChange()
        )

    @property
    def armed(self) -> bool:
        """Whether a part that came now would be photographed."""
        return True

    def see(self, frame: Frame) -> None:
        self._add(frame)

    def lost(self, reason: str) -> None:
        """The source has failed, or is being stopped."""
        self._scene_change.interrupt()

    def pull(self, tag: int, refusal: str) -> tuple[int, bool]:
        """A key or the PLC asks for a part: its number or 0, and whether a picture will be taken."""
        return 0, False

    def _watch(self, frame: Frame) -> None:
        # No encoder stands between a raw camera and the station, so its noise is proof enough.
        if frame.pixels is not None and frame.coding is not Coding.RAW:
            self._scene_change.see(frame)

    def _add(self, frame: Frame, deadline_s: float | None = None) -> Ticket | None:
        if not self.source.live:
            # A file would get its FAULT for good. It can wait until the station is trusted again.
            while self.context.doubt and frame.file and not self.stop.wait(_DOUBT_LOOK_S):
                pass
            self._line.wait_for_room(self.stop)
            deadline_s = math.inf
        if self.stop.is_set():
            return None
        context = self.context.for_backlog() if frame.backlog else self.context
        return self._line.open(context, deadline_s or self._timing.deadline_s, frame=frame)


def nothing_new() -> str:
    return tr("The camera has shown nothing new since the last part. Check that it is not frozen, or bring a new part.")
