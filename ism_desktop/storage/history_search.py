"""Questions to the history."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ism_desktop.core.part import Correction, Part, Purpose
from ism_desktop.core.records import Verdict
from ism_desktop.storage.history_rows import from_row, storable


@dataclass(frozen=True)
class Filter:
    """None lets everything through. Times are seconds since 1970, and `until` is not included."""

    since: float | None = None
    until: float | None = None
    shift: str | None = None
    lot: str | None = None
    recipe: str | None = None
    verdict: Verdict | None = None
    correction: Correction | None = None
    number: int | None = None
    purpose: Purpose | None = None

    def clause(self) -> tuple[str, list[Any]]:
        given = {name: value for name, value in vars(self).items() if value is not None}
        tests = [{"since": "time >= ?", "until": "time < ?"}.get(name, f"{name} = ?") for name in given]
        tests += ["correction != ''"] if self.correction else []  # Lets SQLite use the partial index.
        return " AND ".join(tests) or "1", [storable(v) if isinstance(v, str) else v for v in given.values()]


def parts(database: sqlite3.Connection, which: Filter) -> Iterator[Part]:
    """The oldest first."""
    clause, values = which.clause()
    return map(from_row, database.execute(f"SELECT * FROM parts WHERE {clause} ORDER BY number", values))


def last_number(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT ifnull(max(number), 0) FROM parts").fetchone()[0])


def verdict_counts(database: sqlite3.Connection, which: Filter) -> Counter[Verdict]:
    clause, values = which.clause()
    query = f"SELECT {', '.join(['total(verdict = ?)'] * len(Verdict))} FROM parts WHERE {clause}"
    return +Counter(dict(zip(Verdict, map(int, database.execute(query, [*Verdict, *values]).fetchone()), strict=True)))


def audit_log(database: sqlite3.Connection, which: Filter) -> Iterator[tuple[float, str, str, str]]:
    """Time, who, event and detail. Only the filter's times count."""
    clause, values = Filter(which.since, which.until).clause()
    return database.execute(f"SELECT time, who, event, detail FROM audit WHERE {clause} ORDER BY id", values)
