"""Take parts, pictures and the audit log out of the history."""

import contextlib
import math
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from ism_desktop.core.i18n import tr
from ism_desktop.core.progress import Progress, silent
from ism_desktop.core.records import Verdict
from ism_desktop.storage.files import replacing
from ism_desktop.storage.history import audit_inbox, queries
from ism_desktop.storage.history.queries import Filter
from ism_desktop.storage.history.rows import TABLE_COLUMNS, iso_time, table_row
from ism_desktop.storage.tables import text_cell

AUDIT_COLUMNS = "time", "who", "event", "detail"


def part_rows(database: sqlite3.Connection, which: Filter) -> Iterator[Sequence[object]]:
    yield *TABLE_COLUMNS, "picture"
    yield from ((*table_row(part), picture) for part, picture in queries.parts_and_pictures(database, which))


def audit_entries(database: sqlite3.Connection, which: Filter) -> Iterator[tuple[float, str, str, str]]:
    """The stored ones, and then those that still wait for a station."""
    # In this order, an entry that the station takes in meanwhile is found in at least one of the two places.
    waiting = dict.fromkeys(audit_inbox.waiting(audit_inbox.inbox_folder()).values())
    for entry in queries.audit_log(database, which):
        waiting.pop(audit_inbox.AuditEntry(*entry), None)
        yield entry
    since, until = which.since or -math.inf, math.inf if which.until is None else which.until
    yield from (entry for entry in waiting if since <= entry.time < until)


def audit_rows(database: sqlite3.Connection, which: Filter) -> Iterator[Sequence[object]]:
    yield AUDIT_COLUMNS
    for time, *texts in audit_entries(database, which):
        yield iso_time(time), *map(text_cell, texts)


def copy_pictures(
    database: sqlite3.Connection, folder: Path, which: Filter, target: Path, progress: Progress = silent
) -> int:
    """Into one sub-folder for each verdict or correction, ready to teach from. Gives their number."""
    clause, values = which.clause()
    query = f"SELECT file, verdict, correction FROM pictures CROSS JOIN parts USING (number) WHERE {clause}"
    rows, copied = database.execute(query, values).fetchall(), 0
    for file, verdict, correction in rows:
        progress(tr("Exporting"), copied, len(rows))
        # Retention may take a picture at any moment.
        with contextlib.suppress(FileNotFoundError), (folder / file).open("rb") as source:
            # What could not be judged would only confuse a recipe, whatever somebody has called it.
            kind = verdict if verdict == Verdict.FAULT else correction or verdict
            with replacing(target / kind / f"part-{Path(file).name}") as copy:
                shutil.copyfileobj(source, copy)
            copied += 1
    return copied
