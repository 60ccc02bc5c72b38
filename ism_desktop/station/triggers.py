"""Which of a source's frames are parts."""

import logging
import math
import statistics
import threading
from collections import deque
from dataclasses import dataclass

from ism_desktop.core.arrivals import Arrivals
from ism_desktop.core.belt import Belt, learn_belt
from ism_desktop.core.records import Frame, Pixels, clock
from ism_desktop.core.wording import tr
from ism_desktop.devices.sources import Source
from ism_desktop.station.line import Line, Order, Ticket, too_soon

EMPTY_FRAMES = 6
_LONGEST_GAP_S = 0.5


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

    @property
    def armed(self) -> bool:
        """Whether a part that came now would be photographed."""
        return True

    def see(self, frame: Frame) -> None:
        self._add(frame)

    def lost(self, reason: str) -> None:
        """The source has failed, or is being stopped."""

    def pull(self, tag: int, refusal: str) -> tuple[int, bool]:
        """A key or the PLC asks for a part: its number or 0, and whether a picture will be taken."""
        return 0, False

    def _add(self, frame: Frame, deadline_s: float | None = None) -> Ticket | None:
        if not self.source.live:
            # A file would get its FAULT for good. It can wait until the station is trusted again.
            while self.order.doubt and frame.file and not self.stop.wait(_LONGEST_GAP_S):
                pass
            self._line.wait_for_room(self.stop)
            deadline_s = math.inf
        if self.stop.is_set():
            return None
        return self._line.open(self.order, deadline_s or self._timing.deadline_s, frame=frame)


class _Streaming(Trigger):
    def lost(self, reason: str) -> None:
        # Parts may go by unseen, and nothing else would count them.
        if self.source.live:
            self._add(Frame("", fault=reason))


class EveryFrame(_Streaming):
    """A camera that is faster than the inspection has its frames skipped and counted."""

    _last: Ticket | None = None

    def see(self, frame: Frame) -> None:
        self.skipped += frame.skipped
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

    @property
    def armed(self) -> bool:
        return self._arrivals is not None

    def see(self, frame: Frame) -> None:
        if frame.pixels is None:
            self._add(frame)
        elif self._arrivals:
            if self.source.live and self._missed_some(frame, self._arrivals):
                self.lost(tr("The camera's pictures had a gap, in which parts may have gone by."))
            for part in self._arrivals.see(frame):
                self._add(part)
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

    def _missed_some(self, frame: Frame, arrivals: Arrivals) -> bool:
        """Whether so many frames are missing that a part could have hidden among them."""
        before, self._seen_at = self._seen_at, clock()
        if before is None:
            return False
        self._intervals.append(gap_s := self._seen_at - before)
        period_s = statistics.median(self._intervals)
        harmless_s = max(3 * period_s, min(_LONGEST_GAP_S, period_s * arrivals.frames_to_cross / 2))
        return max(gap_s, frame.skipped * period_s) > harmless_s


class OnRequest(Trigger):
    """A key or the PLC. The part gets the first picture that is sure to have been taken afterwards."""

    def __init__(self, line: Line, source: Source, order: Order, timing: Timing) -> None:
        super().__init__(line, source, order, timing)
        self._lock = threading.Lock()
        self._asking: tuple[Ticket, float] | None = None

    @property
    def armed(self) -> bool:
        asking = self._asking
        return asking is None or asking[0].inspection is not None

    def pull(self, tag: int, refusal: str) -> tuple[int, bool]:
        with self._lock:
            # Two triggers that wait at once would share one picture.
            refusal, at = refusal or ("" if self.armed else too_soon()), clock() + self._timing.delay_s
            ticket = self._line.open(self.order, self._timing.delay_s + self._timing.deadline_s, tag)
            if ticket and refusal:
                self._line.fail(ticket, refusal)
            if ticket is None or ticket.inspection:
                return ticket.number if ticket else 0, False
            self._asking = ticket, at
        self.source.request(at)
        return ticket.number, True

    def see(self, frame: Frame) -> None:
        with self._lock:
            if self._asking and frame.taken_at >= self._asking[1]:
                (ticket, _), self._asking = self._asking, None
                self._line.fill(ticket, frame)

    def lost(self, reason: str) -> None:
        self.see(Frame("", fault=reason, taken_at=math.inf))
