"""The running line: one thread inspects what the grabber brings, and keeps the counts."""

import logging
import threading
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from enum import StrEnum

from ism_desktop.core.records import Inspection, Verdict
from ism_desktop.devices.sources import Source
from ism_desktop.station.grabber import SILENCE_S, Grabber
from ism_desktop.station.inspector import Inspector

TREND_PARTS = 200
_HUNG_S = 10.0


class LineState(StrEnum):
    RUNNING = "RUNNING"
    WAITING = "WAITING"
    FAULT = "FAULT"
    STOPPED = "STOPPED"


@dataclass(frozen=True)
class TrendPoint:
    number: int
    score: float
    verdict: Verdict


@dataclass(frozen=True)
class LineStatus:
    """One consistent look at the line."""

    state: LineState = LineState.STOPPED
    fault: str = ""
    latest: Inspection | None = None
    counts: Counter[Verdict] = field(default_factory=Counter)
    trend: tuple[TrendPoint, ...] = ()
    skipped: int = 0
    part_ms: float = 0

    @property
    def live(self) -> Inspection | None:
        """The latest inspection, as long as it is fresh."""
        return self.latest if self.state is LineState.RUNNING else None


class Line:
    """Starts at once. The screen asks for `status` when it is ready to draw, so nothing piles up behind it."""

    def __init__(self, source: Source, inspector: Inspector) -> None:
        self.inspector = inspector
        """May be replaced at any time; the next part uses the new one."""
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._counts: Counter[Verdict] = Counter()
        self._trend: deque[TrendPoint] = deque(maxlen=TREND_PARTS)
        self._latest: Inspection | None = None
        self._judged_at, self._part_ms = -SILENCE_S, 0.0
        self._busy_since: float | None = None
        self._grabber = Grabber(source)
        self._thread = threading.Thread(target=self._run, name="inspect", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self._stop.is_set()

    def status(self) -> LineStatus:
        running = self.running
        with self._lock:
            now, fault = time.monotonic(), self._grabber.fault
            if now - (self._busy_since or now) > _HUNG_S:
                fault = "The inspection has stopped answering. Restart the station."
            if not running:
                state = LineState.STOPPED
                # A source that ended by itself may have said why with its last frame.
                fault = self._latest.frame.fault if self._latest and not self._stop.is_set() else ""
            elif fault:
                state = LineState.FAULT
            else:
                state = LineState.RUNNING if self._latest and now - self._judged_at < SILENCE_S else LineState.WAITING
            counts, trend = self._counts.copy(), tuple(self._trend)
            return LineStatus(state, fault, self._latest, counts, trend, self._grabber.skipped, self._part_ms)

    def stop(self) -> None:
        self._stop.set()
        self._grabber.stop()

    def join(self, timeout_s: float) -> bool:
        """Wait for both threads after `stop`, and say whether they have ended."""
        self._thread.join(timeout_s / 2)
        return self._grabber.join(timeout_s / 2) and not self._thread.is_alive()

    def _run(self) -> None:
        while not (self._stop.is_set() or self._grabber.finished):
            if (frame := self._grabber.take(0.1)) is None:
                continue
            self._busy_since = time.monotonic()
            start = time.perf_counter()
            inspection = self.inspector.inspect(frame)
            with self._lock:
                self._counts[inspection.verdict] += 1
                self._trend.append(TrendPoint(self._counts.total(), inspection.score, inspection.verdict))
                self._latest, self._judged_at, self._busy_since = inspection, time.monotonic(), None
                self._part_ms = 1000 * (time.perf_counter() - start)
            if inspection.verdict is Verdict.FAULT:
                logging.getLogger(__name__).warning("FAULT for %s: %s", frame.name, inspection.reason)
