"""A key or the PLC asks for a part, which gets a picture only if that is sure to show it."""

import math
import statistics
import threading
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass, replace

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Coding, Frame, clock
from ism_desktop.devices.sources import Source
from ism_desktop.station.line import InspectionContext, Line, Ticket, too_soon
from ism_desktop.station.triggers.base import Timing, Trigger, nothing_new

_LEAST_WINDOW_S, _WINDOW_FRAMES = 0.35, 3
_LONGEST_LAG_S, _LAG_MARGIN_S = 2.0, 0.2


@dataclass
class _Request:
    ticket: Ticket
    at: float
    hold_s: float
    """How long the view must then stay as it is."""
    picture: Frame | None = None


class OnRequest(Trigger, ABC):
    """The picture is the first that was taken after the trigger and its delay, and must follow without a gap."""

    def __init__(self, line: Line, source: Source, context: InspectionContext, timing: Timing) -> None:
        super().__init__(line, source, context, timing)
        self._lock = threading.Lock()
        self._request: _Request | None = None
        self._periods: deque[float] = deque(maxlen=50)
        self._seen_at: float | None = None
        self._hold_s = 0.0

    @property
    def armed(self) -> bool:
        request = self._request
        return request is None or request.ticket.inspection is not None

    def pull(self, tag: int, refusal: str) -> tuple[int, bool]:
        with self._lock:
            if self.armed and (refusal or self._request):
                self._scene_change.mark()  # What was new belongs to a part that has had its FAULT.
            # Two triggers that wait at once would share one picture.
            refusal, at = refusal or ("" if self.armed else too_soon()), clock() + self._timing.delay_s
            ticket = self._line.open(self.context, self._timing.delay_s + self._hold_s + self._timing.deadline_s, tag)
            if ticket and refusal:
                self._line.fail(ticket, refusal)
            if ticket is None or ticket.inspection:
                return ticket.number if ticket else 0, False
            self._request = _Request(ticket, at, self._hold_s)
        self.source.request(at)
        return ticket.number, True

    def see(self, frame: Frame) -> None:
        with self._lock:
            self._watch(frame)
            if request := self._request:
                self._serve(request, frame)
            if self._seen_at is not None:
                self._periods.append((clock() - self._seen_at) / (frame.skipped + 1))
            self._seen_at = clock()

    def lost(self, reason: str) -> None:
        with self._lock:
            super().lost(reason)
            self._seen_at = None
            if request := self._request:
                self._answer(request, Frame("", fault=reason))

    def _serve(self, request: _Request, frame: Frame) -> None:
        if request.picture is None and frame.taken_at >= request.at:
            fault = frame.fault or self._gap(request, frame) or self._staleness(frame)
            request.picture = replace(frame, fault=fault)
            self._scene_change.mark()
        if request.picture is None:
            return
        if request.picture.fault or not request.hold_s:
            self._answer(request, request.picture)
        elif frame.taken_at >= request.at + request.hold_s:
            late = tr("The camera's pictures arrive later than the delay allows for. Measure it again in Setup.")
            self._hold_s = 0
            self._answer(request, replace(request.picture, fault=late if self._scene_change.changed else ""))
            self._scene_change.mark()

    def _require_hold(self, hold_s: float) -> None:
        """Of the next part to get a picture, which may have been triggered already."""
        self._hold_s = max(self._hold_s, hold_s)
        if (request := self._request) and request.picture is None:
            request.ticket.due += self._hold_s - request.hold_s
            request.hold_s = self._hold_s

    def _answer(self, request: _Request, picture: Frame) -> None:
        self._request = None
        self._line.fill(request.ticket, picture)

    def _gap(self, request: _Request, frame: Frame) -> str:
        """A picture that a stream gives long after the trigger may show the next part."""
        if frame.triggered:
            return ""
        window_s = max(_LEAST_WINDOW_S, _WINDOW_FRAMES * statistics.median(self._periods or [0]))
        if frame.after_freeze or clock() - request.at > window_s:
            return tr("The camera gave no new picture at the time of the trigger. Check the camera and its network.")
        return ""

    @abstractmethod
    def _staleness(self, frame: Frame) -> str:
        """Why this picture may be an old one, or nothing."""


class ByKey(OnRequest):
    """A person may check one part twice, as long as the picture is known to be live."""

    def _staleness(self, frame: Frame) -> str:
        if frame.fresh_noise or self._scene_change.changed:
            return ""
        return tr("Nothing in view has changed, so the camera may be frozen. Wave a hand in view and try again.")


class ByPlc(OnRequest):
    """Each trigger is another part, so the view must have changed."""

    _unchanged_at = -math.inf

    def _staleness(self, frame: Frame) -> str:
        scene_change = self._scene_change
        if frame.coding is Coding.RAW or scene_change.changed or (scene_change.unmarked and frame.fresh_noise):
            return ""
        if frame.taken_at - self._unchanged_at > _LONGEST_LAG_S:  # The next change belongs to the first that missed it.
            self._unchanged_at = frame.taken_at
        return nothing_new()

    def _watch(self, frame: Frame) -> None:
        super()._watch(frame)
        if self._scene_change.changed:
            # The change that was missing has come. If the camera is that much later than stated, the next part would
            # get this one's picture, so it must stay as it is for that long.
            if (lag_s := frame.taken_at - self._unchanged_at) < _LONGEST_LAG_S:
                self._require_hold(lag_s + _LAG_MARGIN_S)
            self._unchanged_at = -math.inf
