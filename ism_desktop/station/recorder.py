"""The thread that writes the history. The line never waits for it, whatever the disk does."""

import contextlib
import getpass
import logging
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence

from ism_desktop.core.errors import Refusal
from ism_desktop.core.part import Part, Purpose
from ism_desktop.core.records import Inspection, clock
from ism_desktop.core.wording import tr
from ism_desktop.station.ledger import FileLedger
from ism_desktop.station.picture_store import PictureStore
from ism_desktop.storage import history_pictures, history_search, retention
from ism_desktop.storage.history import History, fact, history_folder, reading
from ism_desktop.storage.part_numbers import PartNumbers
from ism_desktop.storage.settings import Retention

Stored = Callable[[Sequence[Part], bool], None]
"""Hears of each part once, in order, and whether it is safely in the history. It must not wait."""
_Change = Callable[[History], None]

_HELD = 100_000
PAUSE_S, _STUCK_S = 10.0, 15.0
_GATHER_S, _RETRY_S, _TRIM_S, _ALARM_S, _FLUSH_S = 0.05, 1.0, 10.0, 60.0, 0.6


class Recorder:
    def __init__(self, keep: Retention, stored: Stored | None = None) -> None:
        self.keep, self.folder, self.pictures = keep, history_folder(), PictureStore()
        self._stored = stored
        self._history: History | None = None
        self._incoming: deque[Part] = deque(maxlen=_HELD)
        self._unsaved: deque[Part] = deque(maxlen=_HELD)
        self._changes: deque[_Change] = deque(maxlen=_HELD)
        self.ledger = FileLedger(self.folder, self._forget_files)
        self._failure, self._low, self._dropped, self._dropped_at = "", False, 0, -_ALARM_S
        self._last_at = self._turned_at = self._retry_at = self._trim_at = clock()
        self._wake = threading.Event()
        self._close_by: float | None = None
        last = 0
        with contextlib.suppress(OSError, sqlite3.Error):  # The thread tries again, and raises the alarm.
            last = history_search.last_number(self._opened().database)
        self._numbers = PartNumbers(self.folder, last)
        self.first_number = self._next_number = self._numbers.first
        self._thread = threading.Thread(target=self._run, name="record", daemon=True)
        self._thread.start()

    @property
    def alarm(self) -> str:
        if failure := self._failure or (
            tr("the disk is not answering") if clock() - self._turned_at > _STUCK_S else ""
        ):
            return tr("The history cannot be written: {}. Check the disk and its free space.").format(failure)
        if self._low:
            return tr("The disk is nearly full, so no pictures are kept. Inspection goes on. Free some disk space.")
        if clock() - self._dropped_at < _ALARM_S:
            return tr("{} pictures of rejects could not be kept. Check the disk.").format(self.pictures.dropped)
        return ""

    @property
    def unsaved(self) -> int:
        return len(self._incoming) + len(self._unsaved)

    def record(self, part: Part, inspection: Inspection) -> None:
        if file := inspection.frame.file:
            self.ledger.add(part.number, file)
        self._incoming.append(part)
        if part.purpose is not Purpose.TEACHING:
            self.pictures.add(part.number, inspection)
        self._last_at, self._next_number = clock(), part.number + 1
        self._wake.set()

    def change(self, change: _Change) -> None:
        """It is made after the parts that have been recorded so far."""
        self._changes.append(change)
        self._wake.set()

    def note(self, event: str, detail: str = "", who: str = "") -> None:
        """Into the audit log."""
        now = time.time()
        logging.getLogger(__name__).info("%s: %s", event, detail)
        self.change(lambda history: history.note(now, who or _account(), event, detail))

    def keep_picture(self, number: int, inspection: Inspection) -> None:
        self.pictures.keep(number, inspection)
        self._wake.set()

    def fact(self, name: str) -> str:
        # A history that cannot be read has an alarm of its own, and must not keep the station from running.
        with contextlib.suppress(Refusal), reading(self.folder) as database:
            return fact(database, name)
        return ""

    def as_judged(self, part: Part) -> Inspection | None:
        if held := self.pictures.get(part.number):
            return held
        with reading(self.folder) as database:
            return history_pictures.as_judged(database, self.folder, part)

    def close(self, timeout_s: float) -> bool:
        self._close_by = clock() + timeout_s
        self._wake.set()
        self._thread.join(timeout_s + 0.5)
        return not self._thread.is_alive()

    def _forget_files(self, folder: str, present: Collection[str]) -> None:
        before = time.time() - 86_400 * self.keep.days
        self.change(lambda history: history.forget_files(folder, present, before))

    def _run(self) -> None:
        while self._close_by is None:
            self._wake.clear()
            if not self._turn(paused=clock() - self._last_at > PAUSE_S) and self._wake.wait(_RETRY_S):
                time.sleep(_GATHER_S)  # Fewer and larger commits leave the cores to the network.
        self._retry_at, flush_by = 0, clock() + _FLUSH_S
        while self._turn(paused=clock() < flush_by) and clock() < self._close_by:
            pass
        self._numbers.close(self._next_number)
        self.ledger.close()
        if self._history:
            self._history.close()

    def _turn(self, paused: bool) -> bool:
        """Rows first, then one picture or one batch of tidying. Says whether there is more to do."""
        self._turned_at, changes = clock(), len(self._changes)
        fresh = [self._incoming.popleft() for _ in range(len(self._incoming))]
        self._unsaved += fresh
        self._numbers.reached(self._next_number)
        if clock() >= self._retry_at:
            with self._surviving():
                self._commit(changes)
        if fresh and self._stored:
            try:
                self._stored(fresh, not self._unsaved)
            except Exception:
                logging.getLogger(__name__).exception("Stored parts could not be reported")
        if self.pictures.dropped != self._dropped:
            self._dropped, self._dropped_at = self.pictures.dropped, clock()
        with self._surviving():
            trimming = self._close_by is None and clock() > self._trim_at
            if trimming:
                self._trim_at = clock() + _TRIM_S
                trimming = retention.trim(self._opened(), self.keep, time.time())
                self._trim_at, self._low = 0 if trimming else self._trim_at, retention.disk_is_low(self._opened())
            return (not self._failure and self._write_picture(paused)) or trimming
        return False

    def _commit(self, changes: int) -> None:
        history, parts = self._opened(), list(self._unsaved)
        if not (parts or changes):
            self._failure = ""
            return
        with self.ledger.transaction(history, parts[-1].number if parts else 0):
            history.add_parts(parts)
            for index in range(changes):
                self._changes[index](history)
        self._unsaved.clear()
        for _ in range(changes):
            self._changes.popleft()
        self._failure = ""

    def _write_picture(self, paused: bool) -> bool:
        if (waiting := self.pictures.next_to_write(paused)) is None:
            return False
        number, inspection, passing, behind = waiting
        if self._incoming and number >= self._incoming[0].number:
            return True  # Its row comes first.
        history = self._opened()
        # The last of the disk is left for the rows, which matter more.
        self._low = retention.disk_is_low(history)
        try:
            if not self._low:
                with history.transaction():
                    history_pictures.store_picture(history, number, inspection, passing, hurry=behind > 2)
        except OSError:
            if clock() - self._dropped_at > _ALARM_S:
                logging.getLogger(__name__).exception("The picture of part %d could not be written", number)
            self.pictures.dropped += not passing
        self.pictures.written(number, passing)
        return True

    def _opened(self) -> History:
        if self._history is None:
            self._history = History(self.folder)
            history_pictures.sweep(self._history)
        return self._history

    @contextlib.contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._failure:
                logging.getLogger(__name__).exception("The history could not be written")
            self._failure, self._retry_at = getattr(error, "strerror", "") or str(error), clock() + _RETRY_S


def _account() -> str:
    with contextlib.suppress(KeyError, OSError, ImportError):  # A service may run under a number with no name.
        return getpass.getuser()
    return ""
