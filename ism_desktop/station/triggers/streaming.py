"""Triggers that find the parts in a stream by themselves."""

import logging
import math
import statistics
from collections import deque
from dataclasses import replace

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Frame, Pixels, clock
from ism_desktop.core.tracking.belt import Belt, learn_belt
from ism_desktop.core.tracking.scene_change import SceneChange
from ism_desktop.core.tracking.tracker import PartTracker
from ism_desktop.devices.sources import Source
from ism_desktop.station.line import InspectionContext, Line, Ticket
from ism_desktop.station.triggers.base import Timing, Trigger, nothing_new

EMPTY_FRAMES = 6
_LONGEST_GAP_S, _JUST_NOW_S = 0.5, 0.5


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
            if not self._scene_change.changed:
                self.skipped += 1
                self._line.inspect_if_idle(self.context, frame)
                return
            self._scene_change.mark()
        else:
            self._scene_change.interrupt()
        if self.source.live and self._last and self._line.fill(self._last, frame):
            self.skipped += 1
        else:
            self._last = self._add(frame, self._line.hung_s)


class Automatic(_Streaming):
    """Without a `belt`, the first frames are taken to show it empty."""

    def __init__(
        self, line: Line, source: Source, context: InspectionContext, timing: Timing, belt: Belt | None
    ) -> None:
        super().__init__(line, source, context, timing)
        self.empty: list[Pixels] = []
        self._tracker = PartTracker(belt) if belt else None
        self._seen_at: float | None = None
        self._intervals: deque[float] = deque(maxlen=50)
        self._scene_change, self._changed_at = (
            SceneChange.of_belt(belt) if belt else SceneChange(part_share=0),
            -math.inf,
        )

    @property
    def armed(self) -> bool:
        return self._tracker is not None

    def see(self, frame: Frame) -> None:
        if frame.pixels is None:
            self._add(frame)
        elif self._tracker:
            if self.source.live and self._missed_some(frame, self._tracker):
                self.lost(tr("The camera's pictures had a gap, in which parts may have gone by."))
            self._watch(frame)
            for part in self._tracker.see(frame):
                self._add(part if part.fault else self._vouched(part))
        else:
            self.empty.append(frame.pixels)
            if len(self.empty) == EMPTY_FRAMES:
                logging.getLogger(__name__).info("The first %d frames were taken for the empty belt", EMPTY_FRAMES)
                self._tracker = PartTracker(learn_belt(self.empty))

    def lost(self, reason: str) -> None:
        if self._tracker:
            self._tracker.interrupt()
        self._seen_at = None
        super().lost(reason)

    def _vouched(self, part: Frame) -> Frame:
        """A camera that loops shows parts arriving too. Two real ones may arrive within one change of the view."""
        self._changed_at = part.taken_at if self._scene_change.changed else self._changed_at
        self._scene_change.mark()
        if part.fresh_noise or part.taken_at - self._changed_at < _JUST_NOW_S:
            return part
        return replace(part, fault=nothing_new())

    def _missed_some(self, frame: Frame, tracker: PartTracker) -> bool:
        """Whether so many frames are missing that a part could have hidden among them."""
        before, self._seen_at = self._seen_at, clock()
        if before is None:
            return False
        self._intervals.append(gap_s := self._seen_at - before)
        period_s = statistics.median(self._intervals)
        harmless_s = max(3 * period_s, min(_LONGEST_GAP_S, period_s * tracker.frames_to_cross / 2))
        return max(gap_s, frame.skipped * period_s) > harmless_s
