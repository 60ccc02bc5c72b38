"""Holds the history open, and sees that whatever befalls it is accounted for: gaps, its loss, a wrong clock."""

import contextlib
import logging
import math
import sqlite3
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import clock
from ism_desktop.storage.account import account
from ism_desktop.storage.history import part_pictures, queries
from ism_desktop.storage.history.ageing import DAY_S, HistoryClock
from ism_desktop.storage.history.database import History, fact, is_damage, set_aside
from ism_desktop.storage.history.part_numbers import PartNumbers

_INCIDENT_S = 3600
_LONGEST_STANDSTILL_DAYS = 20
"""Longer than a works holiday, and shorter than the wrong month."""


class HistoryKeeper:
    """For the history's thread. `let_go` is called before the file is replaced, to close other connections."""

    def __init__(self, folder: Path, let_go: Callable[[], None]) -> None:
        self._folder, self._let_go = folder, let_go
        self._history: History | None = None
        self._clock: HistoryClock | None = None
        self.incident, self._incident_at = "", 0.0
        """An alarm about something that has happened. It outlasts a restart, until it was seen or an hour has run."""
        accounted = 0
        with contextlib.suppress(OSError, sqlite3.Error):  # The history's thread tries again, and raises the alarm.
            accounted = queries.last_accounted(self._open().database)
        self.numbers = PartNumbers(folder, accounted)
        self.stored = self.numbers.first - 1
        """Each number up to this is a row or part of a gap, once the history is open."""
        self._expected: float = self.numbers.stored

    @property
    def history(self) -> History:
        if self._history and not self._history.is_in_place():
            self.close()
        history = self._history or self._open()
        if self._clock is None:
            self._take_stock(history)
        return history

    @property
    def now(self) -> float:
        assert self._clock is not None
        return self._clock.now

    def failed(self, error: Exception) -> None:
        """A damaged file is set aside as it is, so that the parts to come can be stored."""
        if is_damage(error):
            self.close()
            with contextlib.suppress(OSError):
                set_aside(self._folder)

    def add_gaps(self, history: History, numbers: Iterable[int]) -> None:
        """In the transaction that stores the parts of these numbers."""
        last = self.stored
        for number in numbers:
            if number > last + 1:
                self._add_gap(history, last + 1, number - 1, "the disk did not take them")
            last = number

    def check(self, given: int, kept_days: int) -> None:
        """Before anything is stored or removed."""
        history = self.history
        assert self._clock is not None
        days = self._clock.check(self.stored, given) / DAY_S
        if days < 0 or days > min(_LONGEST_STANDSTILL_DAYS, max(kept_days, 3)):
            text = tr("The date has jumped by {:+.0f} days. Nothing was deleted for that. Check the PC's clock.")
            with history.transaction():
                self._raise(history, text.format(days))
        if self.incident and clock() - self._incident_at > _INCIDENT_S:
            with history.transaction():
                self.close_incident(history)

    def close_incident(self, history: History) -> None:
        history.set_fact("incident", "")
        self.incident = ""

    def close(self) -> None:
        history, self._history, self._clock = self._history, None, None
        self._let_go()
        if history:
            history.close()

    def _open(self) -> History:
        try:
            self._history = History(self._folder)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            set_aside(self._folder)
            self._history = History(self._folder)
        return self._history

    def _take_stock(self, history: History) -> None:
        accounted, history_clock = queries.last_accounted(history.database), HistoryClock(history)
        part_pictures.sweep(history)
        with history.transaction():
            history.drop_waiting_pictures(apart_from=())
            if unseen := fact(history.database, "incident"):
                self.incident, self._incident_at = unseen, clock()
            if accounted < self.stored:
                lost = history.is_new or accounted < self._expected
                cause = "the history was missing, emptied or damaged" if lost else "the station ended abruptly"
                self._add_gap(history, accounted + 1, self.stored, cause)
                if lost:
                    text = tr("The history of parts {} to {} is missing or damaged. Restore it from a backup.")
                    self._raise(history, text.format(accounted + 1, self.stored))
        self._clock, self._expected = history_clock, math.inf

    def _add_gap(self, history: History, first: int, last: int, cause: str) -> None:
        history.add_gap(first, last, cause)
        history.note(time.time(), account(), "gap", f"parts {first} to {last} have no row: {cause}")

    def _raise(self, history: History, text: str) -> None:
        logging.getLogger(__name__).error("%s", text)
        self.incident, self._incident_at = (
            text if self.incident in ("", text) else f"{text} {self.incident}"[:400],
            clock(),
        )
        history.set_fact("incident", self.incident)
        history.note(time.time(), account(), "incident", text)
