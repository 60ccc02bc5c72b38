"""The counters and the trend of one shift, for whoever asks."""

import threading
from collections import Counter, deque
from dataclasses import dataclass, field

from ism_desktop.core.part_result import Part, Purpose
from ism_desktop.core.records import Inspection, Verdict, clock

TREND_PARTS, RECENT_REJECTS = 200, 8
_RATE_S = 60


@dataclass(frozen=True, eq=False)
class Judged:
    part: Part
    inspection: Inspection
    at: float = field(default_factory=clock)


@dataclass(frozen=True)
class Counts:
    """One consistent look."""

    since: float = 0
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    latest: Judged | None = None
    latest_reject: Judged | None = None
    trend: tuple[Part, ...] = ()
    rejects: tuple[Part, ...] = ()
    part_ms: float = 0
    per_minute: float = 0


class ShiftCounters:
    def __init__(self, since: float = 0, earlier: Counter[Verdict] | None = None) -> None:
        self.verdicts: Counter[Verdict] = earlier or Counter()
        self._since, self._lock = since, threading.Lock()
        self._trend: deque[Part] = deque(maxlen=TREND_PARTS)
        self._rejects: deque[Part] = deque(maxlen=RECENT_REJECTS)
        self._times: deque[float] = deque(maxlen=TREND_PARTS)
        self._latest: Judged | None = None
        self._latest_reject: Judged | None = None
        self._part_ms = 0.0

    def add(self, judged: Judged, took_s: float, shift_began: float) -> None:
        part = judged.part
        with self._lock:
            self._latest = judged
            if part.purpose is Purpose.TEST:
                return
            if shift_began != self._since:
                self._since, self.verdicts = shift_began, Counter()
            self.verdicts[part.verdict] += 1
            self._trend.append(part)
            self._times.append(judged.at)
            if part.verdict is not Verdict.OK:
                self._rejects.append(part)
                self._latest_reject = judged
            if took_s:
                self._part_ms += (1000 * took_s - self._part_ms) * (0.1 if self._part_ms else 1)

    def counts(self) -> Counts:
        with self._lock:
            times = [at for at in self._times if clock() - at < _RATE_S]
            # A line that has fallen silent slows down, instead of keeping its last rate.
            span_s = max(times[-1] - times[0], clock() - times[1]) if len(times) > 1 else 0
            rate = 60 * (len(times) - 1) / span_s if span_s else 0
            recent = tuple(self._trend), tuple(self._rejects)
            return Counts(
                self._since, self.verdicts.copy(), self._latest, self._latest_reject, *recent, self._part_ms, rate
            )
