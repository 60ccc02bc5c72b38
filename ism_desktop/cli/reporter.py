"""What `run` prints and adds to its table, on a thread of its own: an unread pipe must hold up nothing."""

import contextlib
import sys
import threading
from collections import Counter, deque
from collections.abc import Sequence

from ism_desktop.core.errors import Refusal
from ism_desktop.core.part_result import Part, Purpose
from ism_desktop.core.records import Verdict
from ism_desktop.storage.history.rows import table_row
from ism_desktop.storage.tables import GrowingTable

_HELD, _RETRY_S = 100_000, 1.0


class Reporter:
    """Each part goes to the table, or else to the screen, after the history has had it."""

    def __init__(self) -> None:
        self.table: GrowingTable | None = None
        self.counts: Counter[Verdict] = Counter()
        self._parts: deque[tuple[Part, bool]] = deque(maxlen=_HELD)
        self._remarks: deque[str] = deque(maxlen=100)
        self._unwritten: deque[tuple[object, ...]] = deque(maxlen=_HELD)
        self._wake, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="report", daemon=True)
        self._thread.start()

    def __call__(self, parts: Sequence[Part], stored: bool) -> None:
        self.counts.update(part.verdict for part in parts)
        self._parts.extend((part, stored) for part in parts)
        self._wake.set()

    def say(self, text: str) -> None:
        self._remarks.append(text)
        self._wake.set()

    def close(self, timeout_s: float) -> bool:
        self._closing = True
        self._wake.set()
        self._thread.join(timeout_s)
        return not self._thread.is_alive()

    def _run(self) -> None:
        last = False
        while not last:
            self._wake.wait(_RETRY_S if self._unwritten else None)
            self._wake.clear()
            last = self._closing
            self._write([self._parts.popleft() for _ in range(len(self._parts))])
            while self._remarks:
                with contextlib.suppress(OSError):
                    print(self._remarks.popleft(), file=sys.stderr, flush=True)

    def _write(self, parts: list[tuple[Part, bool]]) -> None:
        if self.table is None:
            with contextlib.suppress(OSError):
                print("".join(_line(*each) for each in parts), end="", flush=True)
            return
        failing = bool(self._unwritten)
        self._unwritten.extend((*table_row(part), "yes" if stored else "no") for part, stored in parts)
        try:
            self.table.add(self._unwritten)
            self._unwritten.clear()
        except OSError as error:
            if not failing:
                self._remarks.append(f"Alarm: the table cannot be written just now. {Refusal.of(error)}")


def _line(part: Part, stored: bool) -> str:
    score = "" if part.score is None else f"{part.score:.1f}"
    marks = "(backlog)" * (part.purpose is Purpose.BACKLOG), "" if stored else "(not stored)"
    words = f"{part.number:>8} {part.verdict:<5} {score:>6} ", part.image, part.reason, *marks
    return " ".join(filter(None, words)) + "\n"
