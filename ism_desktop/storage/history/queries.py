"""Questions to the history."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ism_desktop.core.part_result import Correction, Part, Purpose
from ism_desktop.core.records import Verdict
from ism_desktop.storage.history.rows import SELECTED, from_row, storable

_SPANS_S, _MOST_SPANS = (10, 60, 300, 900, 3600, 4 * 3600, 86_400, 7 * 86_400), 48
_FILTER_TESTS = {
    "since": "time >= ?",
    "until": "time < ?",
    "shift": "shift = ?",
    "lot": "lot = ?",
    "recipe": "recipe = ?",
    "verdict": "verdict = ?",
    "correction": "correction = ?",
    "number": "number = ?",
    "purpose": "purpose = ?",
}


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
        tests = [_FILTER_TESTS[name] for name in given]
        tests += ["correction != ''"] if self.correction else []  # Lets SQLite use the partial index.
        return " AND ".join(tests) or "1", [storable(v) if isinstance(v, str) else v for v in given.values()]


def parts(database: sqlite3.Connection, which: Filter) -> Iterator[Part]:
    """The oldest first."""
    clause, values = which.clause()
    return map(from_row, database.execute(f"SELECT {SELECTED} FROM parts WHERE {clause} ORDER BY number", values))


def last_number(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT ifnull(max(number), 0) FROM parts").fetchone()[0])


def last_accounted(database: sqlite3.Connection) -> int:
    """The highest number that is a row or part of a gap."""
    return max(last_number(database), database.execute("SELECT ifnull(max(last), 0) FROM gaps").fetchone()[0])


def gaps_among(database: sqlite3.Connection, which: Filter) -> list[tuple[int, int, str]]:
    """The first and last number, and the cause, of each gap that may hold parts of the filter's time or number."""
    if _is_first_schema(database):
        return []
    before = "SELECT number FROM parts WHERE time < :since ORDER BY time DESC LIMIT 1"
    after = "SELECT number FROM parts WHERE time >= :until ORDER BY time LIMIT 1"
    within = f"last >= coalesce(:number, ({before}), 0) AND first <= coalesce(:number, ({after}), last)"
    return database.execute(f"SELECT first, last, cause FROM gaps WHERE {within} ORDER BY last", vars(which)).fetchall()


def parts_and_pictures(database: sqlite3.Connection, which: Filter) -> Iterator[tuple[Part, str]]:
    """As `parts`, each with what has become of its picture."""
    clause, values = which.clause()
    state = "iif(number IN (SELECT number FROM pictures), 'kept', '')" if _is_first_schema(database) else "picture"
    rows = database.execute(f"SELECT {SELECTED}, {state} FROM parts WHERE {clause} ORDER BY number", values)
    return ((from_row(row[:-1]), row[-1]) for row in rows)


def _is_first_schema(database: sqlite3.Connection) -> bool:
    """Only a station upgrades the file, and a reader may come before it."""
    return bool(database.execute("PRAGMA user_version").fetchone()[0] == 1)


def verdict_counts(database: sqlite3.Connection, which: Filter) -> Counter[Verdict]:
    clause, values = which.clause()
    query = f"SELECT {', '.join(['total(verdict = ?)'] * len(Verdict))} FROM parts WHERE {clause}"
    return +Counter(dict(zip(Verdict, map(int, database.execute(query, [*Verdict, *values]).fetchone()), strict=True)))


def audit_log(database: sqlite3.Connection, which: Filter) -> Iterator[tuple[float, str, str, str]]:
    """Time, who, event and detail. Only the filter's times count."""
    clause, values = Filter(which.since, which.until).clause()
    return database.execute(f"SELECT time, who, event, detail FROM audit WHERE {clause} ORDER BY id", values)


def latest_events(database: sqlite3.Connection, which: Filter, most: int) -> list[tuple[float, str, str, str]]:
    """As `audit_log`, but the newest first."""
    clause, values = Filter(which.since, which.until).clause()
    query = f"SELECT time, who, event, detail FROM audit WHERE {clause} ORDER BY id DESC LIMIT ?"
    return database.execute(query, [*values, most]).fetchall()


def page(database: sqlite3.Connection, which: Filter, most: int, below: int | None = None) -> list[Part]:
    """The newest first, from below this number."""
    clause, values = which.clause()
    # Numbers first, which an index can give without reading each row.
    numbers = f"SELECT number FROM parts WHERE {clause} AND number < ? ORDER BY number DESC LIMIT ?"
    query = f"SELECT {SELECTED} FROM parts WHERE number IN ({numbers}) ORDER BY number DESC"
    return list(map(from_row, database.execute(query, [*values, below or 2**63 - 1, most])))


def count(database: sqlite3.Connection, which: Filter) -> int:
    clause, values = which.clause()
    return int(database.execute(f"SELECT count(*) FROM parts WHERE {clause}", values).fetchone()[0])


@dataclass(frozen=True)
class Span:
    start: float
    ok: int
    total: int


@dataclass(frozen=True)
class Overview:
    """Of production parts alone."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    simulated: int = 0
    first: float = 0
    last: float = 0
    span_s: float = 1
    spans: Sequence[Span] = ()
    defects: Sequence[tuple[str, int]] = ()
    """Rejects that nobody has called good, and confirmed defects, by name. The commonest come first."""


def overview(database: sqlite3.Connection, which: Filter) -> Overview:
    clause, values = replace(which, purpose=Purpose.PRODUCTION).clause()
    first, last, simulated = database.execute(
        f"SELECT ifnull(min(time), 0), ifnull(max(time), 0), total(simulated) FROM parts WHERE {clause}", values
    ).fetchone()
    span_s = next((span for span in _SPANS_S if last - first <= _MOST_SPANS * span), (last - first) / _MOST_SPANS)
    start = first // min(span_s, 3600) * min(span_s, 3600)
    query = (
        f"SELECT CAST((time - ?) / ? AS INTEGER), total(verdict = 'OK'), count(*) FROM parts WHERE {clause} GROUP BY 1"
    )
    spans = [
        Span(start + n * span_s, int(ok), total) for n, ok, total in database.execute(query, [start, span_s, *values])
    ]
    defective = "(correction = 'defect' OR (verdict = 'NG' AND correction = ''))"
    query = f"SELECT defect, count(*) FROM parts WHERE {clause} AND {defective} GROUP BY 1 ORDER BY 2 DESC LIMIT 50"
    defects = database.execute(query, values).fetchall()
    verdicts = verdict_counts(database, replace(which, purpose=Purpose.PRODUCTION))
    return Overview(verdicts, int(simulated), first, last, span_s, spans, defects)
