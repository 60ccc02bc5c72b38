"""Where each verdict goes: to the PLC first, then the history, the counters and the drift analysis."""

import logging
import threading
from collections import deque
from dataclasses import replace

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.records import Frame, Inspection
from ism_desktop.core.times import shift_at
from ism_desktop.station.counters import Judged
from ism_desktop.station.line import Ticket
from ism_desktop.station.links import Links
from ism_desktop.station.monitor import Monitor
from ism_desktop.station.recording.recorder import Recorder
from ism_desktop.station.snapshot import Snapshot

_UNANALYSED = 64


class Delivery:
    """`deliver` runs under the line's lock, so it only sends, counts and queues."""

    def __init__(self, links: Links, recorder: Recorder) -> None:
        self._links, self._recorder = links, recorder
        self.captured: deque[Frame] | None = None
        """While this is set, each triggered picture is put here too, for teaching."""
        # Drift is a trend, so an analysis that falls behind can skip the oldest parts.
        self._unanalysed: deque[tuple[Monitor, Inspection, CameraSetup | None]] = deque(maxlen=_UNANALYSED)
        self._wake, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._analyse, name="drift", daemon=True)
        self._thread.start()

    def deliver(self, ticket: Ticket, inspection: Inspection, now: Snapshot) -> None:
        context, frame = ticket.context, inspection.frame
        shift, shift_began = shift_at(ticket.time, now.settings.shift_starts)
        part, production = ticket.as_part(inspection, shift), context.purpose is Purpose.PRODUCTION
        if context.monitor:
            context.monitor.count(inspection, production)  # An alarm that this part ends must end before it is sent.
        for name, link in self._links.open.items() if context.for_plc else ():
            try:
                link.send(part)
            except Exception:
                logging.getLogger(__name__).exception("Part %d was not sent over %s", part.number, name)
        self._recorder.record(part, inspection)
        if (captured := self.captured) is not None and frame.pixels is not None and not frame.fault:
            captured.append(frame)
        if context.counters:
            context.counters.add(Judged(part, inspection), ticket.took_s, shift_began)
        if context.monitor and production and inspection.grey is not None:
            opened = now.acquisition.opened if now.acquisition else None
            small = replace(inspection, frame=Frame(frame.name))
            self._unanalysed.append((context.monitor, small, opened.setup if opened else None))
            self._wake.set()

    def close(self, timeout_s: float) -> bool:
        self._closing = True
        self._wake.set()
        self._thread.join(timeout_s)
        return not self._thread.is_alive()

    def _analyse(self) -> None:
        last = False
        while not last:
            self._wake.wait()
            self._wake.clear()
            last = self._closing
            while self._unanalysed:
                monitor, inspection, camera = self._unanalysed.popleft()
                try:
                    monitor.analyse(inspection, camera)
                except Exception:
                    logging.getLogger(__name__).exception("The drift analysis failed")
