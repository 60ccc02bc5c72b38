"""The thread that writes the history. The line never waits for it, whatever the disk does."""

import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Part, Purpose
from ism_desktop.core.records import Inspection, clock
from ism_desktop.station.recording.history_keeper import HistoryKeeper
from ism_desktop.station.recording.ledger import FileLedger
from ism_desktop.station.recording.picture_store import PictureStore
from ism_desktop.storage.account import account
from ism_desktop.storage.history import audit_inbox, part_pictures, retention
from ism_desktop.storage.history.database import History, fact, history_folder, reading
from ism_desktop.storage.settings import Retention

Stored = Callable[[Sequence[Part], bool], None]
"""Hears of each part once, in order, and whether it is safely in the history. It must not wait."""
_Change = Callable[[History], None]

_HELD = 100_000
_GATHER_S, _RETRY_S, _TRIM_S, _STUCK_S, _ALARM_S, _LAST_ROWS_S = 0.05, 1.0, 10.0, 15.0, 60.0, 0.2
_TRIM_SHARE = 0.02


class Recorder:
    def __init__(self, keep: Retention, stored: Stored | None = None) -> None:
        self.keep, self.folder, self.pictures = keep, history_folder(), PictureStore()
        self._stored, self._inbox = stored, audit_inbox.inbox_folder()
        self._incoming: deque[tuple[Part, bool]] = deque(maxlen=_HELD)
        """Each with whether it has a picture."""
        self._unsaved: deque[tuple[Part, bool]] = deque(maxlen=_HELD)
        self._changes: deque[_Change] = deque(maxlen=_HELD)
        self._unlogged: deque[str] = deque(maxlen=_HELD)
        self.ledger = FileLedger(self.folder, self._forget_files)
        self._failure, self._low, self._dropping = "", False, False
        self._dropped, self._dropped_at = 0, -_ALARM_S
        self._turned_at = self._retry_at = self._trim_at = clock()
        self._wake = threading.Event()
        self._close_by: float | None = None
        self.keeper = HistoryKeeper(self.folder, self.ledger.close)
        self.first_number = self._next_number = self.keeper.numbers.first
        with self._surviving():
            self.keeper.check(self.first_number - 1, keep.picture_days)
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
            return tr("{} pictures of rejects could not be kept. Check the disk.").format(self._dropped)
        return ""

    @property
    def unsaved(self) -> int:
        return len(self._incoming) + len(self._unsaved)

    def record(self, part: Part, inspection: Inspection) -> None:
        if file := inspection.frame.file:
            self.ledger.add(part.number, file)
        if pictured := part.purpose is not Purpose.TEACHING and inspection.frame.pixels is not None:
            self.pictures.add(part.number, inspection)
        self._next_number = part.number + 1
        self._incoming.append((part, pictured))
        self._wake.set()

    def change(self, change: _Change) -> None:
        """It is made after the parts that have been recorded so far."""
        self._changes.append(change)
        self._wake.set()

    def note(self, event: str, detail: str = "", who: str = "") -> None:
        """Into the audit log."""
        now = time.time()
        self._unlogged.append(f"{event}: {detail}")  # The log is a file too, and the caller may be the PLC's thread.
        self.change(lambda history: history.note(now, who or account(), event, detail))

    def close_incident(self) -> None:
        self.change(self.keeper.close_incident)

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
            return part_pictures.as_judged(database, self.folder, part)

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
            if not self._turn() and self._wake.wait(_RETRY_S):
                time.sleep(_GATHER_S)  # Fewer and larger commits leave the cores to the network.
        self._retry_at = 0
        while self._turn() and clock() < self._close_by - _LAST_ROWS_S:
            pass
        with self._surviving():
            self._note_dropped_pictures(self.keeper.history, waiting=())
        self.keeper.numbers.close(self._next_number, self.keeper.stored)
        self.keeper.close()

    def _turn(self) -> bool:
        """Rows first, then a few pictures and a batch of tidying. Says whether there is more to do."""
        self._turned_at, changes = clock(), len(self._changes)
        while self._unlogged:
            logging.getLogger(__name__).info("%s", self._unlogged.popleft())
        fresh = [self._incoming.popleft() for _ in range(len(self._incoming))]
        self._unsaved += fresh
        self.keeper.numbers.reached(self._next_number, self.keeper.stored)
        if clock() >= self._retry_at:
            with self._surviving():
                self.keeper.check(self._next_number - 1, self.keep.picture_days)
                self._commit(changes)
        if fresh and self._stored:
            try:
                self._stored([part for part, _ in fresh], not self._unsaved)
            except Exception:
                logging.getLogger(__name__).exception("Stored parts could not be reported")
        if self.pictures.dropped_rejects != self._dropped:
            self._dropped, self._dropped_at = self.pictures.dropped_rejects, clock()
        with self._surviving():
            closing = self._close_by is not None
            trimming = not closing and self._trim()
            return (
                not self._failure and self.pictures.write(self.keeper.history, self.keeper.stored, closing)
            ) or trimming
        return False

    def _commit(self, changes: int) -> None:
        history, parts = self.keeper.history, [part for part, _ in self._unsaved]
        audit_inbox.take_in(history, self._inbox)
        if parts or changes:
            with self.ledger.transaction(history, parts[-1].number if parts else 0):
                self.keeper.add_gaps(history, (part.number for part in parts))
                history.add_parts(parts, {part.number for part, pictured in self._unsaved if pictured})
                for index in range(changes):
                    self._changes[index](history)
            self.keeper.stored = parts[-1].number if parts else self.keeper.stored
            self._unsaved.clear()
            for _ in range(changes):
                self._changes.popleft()
        self._failure = ""

    def _trim(self) -> bool:
        if clock() < self._trim_at and self.pictures.written_bytes < _TRIM_SHARE * 1e9 * self.keep.gigabytes:
            return False
        self._trim_at, self.pictures.written_bytes = clock() + _TRIM_S, 0
        history = self.keeper.history
        if more := retention.trim(history, self.keep, self.keeper.now):
            self._trim_at = 0
        self._low = retention.disk_is_low(history)
        self.pictures.least_closeness = retention.least_closeness(history, self.keep, self.keeper.now)
        self._note_dropped_pictures(history, set(self.pictures.waiting()))
        return more

    def _note_dropped_pictures(self, history: History, waiting: Collection[int]) -> None:
        with history.transaction():
            dropped = history.drop_waiting_pictures(apart_from=waiting)
            if dropped and not self._dropping:
                history.note(
                    time.time(), account(), "pictures dropped", f"the disk is behind, from part {dropped[0]} on"
                )
        self._dropping = bool(dropped)

    @contextlib.contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._failure:
                logging.getLogger(__name__).exception("The history could not be written")
            self._failure, self._retry_at = getattr(error, "strerror", "") or str(error), clock() + _RETRY_S
            self.keeper.failed(error)
