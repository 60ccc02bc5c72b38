"""Which of a source's frames are parts."""

import logging
import math
import statistics
import threading
from collections import deque
from dataclasses import dataclass, replace

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Coding, Frame, Pixels, clock
from ism_desktop.core.tracking.belt import Belt, learn_belt
from ism_desktop.core.tracking.scene_change import Novelty
from ism_desktop.core.tracking.tracker import Arrivals
from ism_desktop.devices.sources import Source
from ism_desktop.station.line import Line, Order, Ticket

EMPTY_FRAMES = 6
_LONGEST_GAP_S, _JUST_NOW_S = 0.5, 0.5


@dataclass(frozen=True)
class Timing:
    deadline_s: float
    delay_s: float = 0
    """From a trigger to its picture."""


class Trigger:
    """Each frame is a part: files in a folder, and a camera on a hardware trigger.

    `see` and `lost` are called by the thread that reads the source.
    """

    def __init__(self, line: Line, source: Source, order: Order, timing: Timing) -> None:
        self.order, self.source, self.stop = order, source, threading.Event()
        self.skipped = 0
        self._line, self._timing = line, timing
        self._novelty = Novelty.of_view(order.inspector.recipe.settings.view) if order.inspector else Novelty()

    @property
    def armed(self) -> bool:
        """Whether a part that came now would be photographed."""
        return True

    def see(self, frame: Frame) -> None:
        self._add(frame)

    def lost(self, reason: str) -> None:
        """The source has failed, or is being stopped."""
        self._novelty.interrupt()

    def pull(self, tag: int, refusal: str) -> tuple[int, bool]:
        """A key or the PLC asks for a part: its number or 0, and whether a picture will be taken."""
        return 0, False

    def _watch(self, frame: Frame) -> None:
        # No encoder stands between a raw camera and the station, so its noise is proof enough.
        if frame.pixels is not None and frame.coding is not Coding.RAW:
            self._novelty.see(frame)

    def _add(self, frame: Frame, deadline_s: float | None = None) -> Ticket | None:
        if not self.source.live:
            # A file would get its FAULT for good. It can wait until the station is trusted again.
            while self.order.doubt and frame.file and not self.stop.wait(_LONGEST_GAP_S):
                pass
            self._line.wait_for_room(self.stop)
            deadline_s = math.inf
        if self.stop.is_set():
            return None
        order = self.order.for_backlog() if frame.backlog else self.order
        return self._line.open(order, deadline_s or self._timing.deadline_s, frame=frame)


class _Streaming(Trigger):
    def lost(self, reason: str) -> None:
        super().lost(reason)
        # Parts may go by unseen, and nothing else would count them.
        if self.source.live:
            self._add(Frame("", fault=reason))


class EveryFrame(_Streaming):
    """A camera that is faster than the inspection has its frames skipped and counted.

    So are frames that may be old, which can reject a part but never pass one.
    """

    _last: Ticket | None = None

    def see(self, frame: Frame) -> None:
        self.skipped += frame.skipped
        if not frame.fresh_noise:
            self._watch(frame)
            if not self._novelty.changed:
                self.skipped += 1
                self._line.glance(self.order, frame)
                return
            self._novelty.mark()
        else:
            self._novelty.interrupt()
        if self.source.live and self._last and self._line.fill(self._last, frame):
            self.skipped += 1
        else:
            self._last = self._add(frame, self._line.hung_s)


class Automatic(_Streaming):
    """Without a `belt`, the first frames are taken to show it empty."""

    def __init__(self, line: Line, source: Source, order: Order, timing: Timing, belt: Belt | None) -> None:
        super().__init__(line, source, order, timing)
        self.empty: list[Pixels] = []
        self._arrivals = Arrivals(belt) if belt else None
        self._seen_at: float | None = None
        self._intervals: deque[float] = deque(maxlen=50)
        self._novelty, self._novel_at = Novelty.of_belt(belt) if belt else Novelty(part_share=0), -math.inf

    @property
    def armed(self) -> bool:
        return self._arrivals is not None

    def see(self, frame: Frame) -> None:
        if frame.pixels is None:
            self._add(frame)
        elif self._arrivals:
            if self.source.live and self._missed_some(frame, self._arrivals):
                self.lost(tr("The camera's pictures had a gap, in which parts may have gone by."))
            self._watch(frame)
            for part in self._arrivals.see(frame):
                self._add(part if part.fault else self._vouched(part))
        else:
            self.empty.append(frame.pixels)
            if len(self.empty) == EMPTY_FRAMES:
                logging.getLogger(__name__).info("The first %d frames were taken for the empty belt", EMPTY_FRAMES)
                self._arrivals = Arrivals(learn_belt(self.empty))

    def lost(self, reason: str) -> None:
        if self._arrivals:
            self._arrivals.interrupt()
        self._seen_at = None
        super().lost(reason)

    def _vouched(self, part: Frame) -> Frame:
        """A camera that loops shows parts arriving too. Two real ones may arrive within one change of the view."""
        self._novel_at = part.taken_at if self._novelty.changed else self._novel_at
        self._novelty.mark()
        if part.fresh_noise or part.taken_at - self._novel_at < _JUST_NOW_S:
            return part
        return replace(part, fault=nothing_new())

    def _missed_some(self, frame: Frame, arrivals: Arrivals) -> bool:
        """Whether so many frames are missing that a part could have hidden among them."""
        before, self._seen_at = self._seen_at, clock()
        if before is None:
            return False
        self._intervals.append(gap_s := self._seen_at - before)
        period_s = statistics.median(self._intervals)
        harmless_s = max(3 * period_s, min(_LONGEST_GAP_S, period_s * arrivals.frames_to_cross / 2))
        return max(gap_s, frame.skipped * period_s) > harmless_s


def nothing_new() -> str:
    return tr("The camera has shown nothing new since the last part. Check that it is not frozen, or bring a new part.")
