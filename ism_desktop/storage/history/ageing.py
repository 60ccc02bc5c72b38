"""The age of a stored part, which leaves out each jump of the PC's clock.

A wrong date cannot be told from a long standstill, so neither makes anything older.
"""

import time

from ism_desktop.core.records import clock
from ism_desktop.storage.history.database import History, fact

DAY_S = 86_400
AGE = "(:now - time - (SELECT total(seconds) FROM clock_jumps WHERE before > number))"
"""In seconds, as SQL for a query on `parts`."""
_NOTED_S, _PARTS_IN_FLIGHT = 600, 16


class HistoryClock:
    def __init__(self, history: History) -> None:
        self._history, database = history, history.database
        latest = "SELECT time FROM (SELECT time FROM {} ORDER BY rowid DESC LIMIT 1)"
        query = f"SELECT max(time) FROM ({latest.format('parts')} UNION {latest.format('audit')})"
        self.now = float(fact(database, "clock") or database.execute(query).fetchone()[0] or time.time())
        """The date when it was last checked. Only this one is safe to work out ages from."""
        self._checked_at, self._noted, self._running = clock(), self.now, False

    def check(self, stored: int, given: int) -> float:
        """By how many seconds the date has jumped, or 0. The parts after `stored`, up to `given`, are on their way."""
        now, checked_at = time.time(), clock()
        jump_s = now - self.now - (checked_at - self._checked_at)
        jump_s *= abs(jump_s) > DAY_S
        if jump_s or abs(now - self._noted) > _NOTED_S or not self._running:
            # Those on their way may be from either side of it, and are taken for the younger.
            before = 1 + (given + _PARTS_IN_FLIGHT * self._running if jump_s > 0 else stored)
            with self._history.transaction() as database:
                self._history.set_fact("clock", repr(now))
                if jump_s:
                    database.execute("INSERT INTO clock_jumps (before, seconds) VALUES (?, ?)", (before, jump_s))
            self._noted = now
        self.now, self._checked_at, self._running = now, checked_at, True
        return jump_s
