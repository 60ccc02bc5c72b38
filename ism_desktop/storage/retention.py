"""Keep the history within its age and its room. Confirmed defects are spared; drafts keep copies of their own."""

import contextlib
import shutil
import sqlite3
from typing import Any

from ism_desktop.storage.history import History
from ism_desktop.storage.settings import Retention

LATEST_PARTS = 200
LEAST_FREE_BYTES = 500_000_000
_DAY_S = 86_400
_PICTURES_AT_ONCE, _PARTS_AT_ONCE = 200, 5000
_PAGE_FACTS = "page_size", "page_count", "freelist_count"
_NOT_SPARED = "correction != 'defect'"


def disk_is_low(history: History) -> bool:
    return shutil.disk_usage(history.folder).free < LEAST_FREE_BYTES


def used_bytes(database: sqlite3.Connection) -> tuple[float, float]:
    """By the rows, and by the pictures."""
    size, pages, free = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in _PAGE_FACTS)
    return size * (pages - free), database.execute("SELECT total(bytes) FROM pictures").fetchone()[0]


def trim(history: History, keep: Retention, now: float) -> bool:
    """Remove a batch of what is due, so that new parts never wait long, and say whether there may be more."""
    database = history.database
    latest = "passing AND number <= (SELECT number FROM parts ORDER BY number DESC LIMIT 1 OFFSET ?)"
    picture_age, part_age = now - min(keep.days, keep.picture_days) * _DAY_S, now - keep.days * _DAY_S
    if _drop_pictures(history, latest, LATEST_PARTS) or _drop_pictures(history, "time < ?", picture_age):
        return True
    if _drop_parts(history, "time < ?", part_age):
        return True
    rows_bytes, picture_bytes = used_bytes(database)
    over = rows_bytes + picture_bytes - 1e9 * keep.gigabytes
    # Twice the floor, so that the station makes room before it has to raise the alarm.
    short = 2 * LEAST_FREE_BYTES - shutil.disk_usage(history.folder).free
    if over > 0 and _drop_pictures(history, "1", enough_bytes=over):
        return True
    # Something else may be filling the disk, and today's rejects are not given up for that without an alarm.
    if short > 0 and _drop_pictures(history, "time < ?", now - _DAY_S, enough_bytes=short):
        return True
    # Rows go only for their own size: spared pictures must not crowd them out.
    return bool(rows_bytes > 1e9 * keep.gigabytes) and _drop_parts(history, "1")


def _drop_pictures(history: History, test: str, *values: Any, enough_bytes: float = float("inf")) -> bool:
    query = f"SELECT number, file, bytes FROM pictures CROSS JOIN parts USING (number) WHERE {_NOT_SPARED} AND {test}"
    rows = history.database.execute(f"{query} ORDER BY pictures.number LIMIT {_PICTURES_AT_ONCE}", values).fetchall()
    dropped = False
    with history.transaction():
        for number, file, size in rows:
            # The file goes first, since on a full disk even deleting a row needs room.
            try:
                (history.folder / file).unlink(missing_ok=True)
            except PermissionError:
                continue  # On Windows a viewer or a backup has it open. Its turn comes again.
            dropped = True
            with contextlib.suppress(OSError):
                (history.folder / file).parent.rmdir()
            history.database.execute("DELETE FROM pictures WHERE number = ?", (number,))
            if (enough_bytes := enough_bytes - size) <= 0:
                break
    return dropped


def _drop_parts(history: History, test: str, *values: Any) -> bool:
    oldest = f"SELECT number FROM parts WHERE {_NOT_SPARED} AND {test} ORDER BY time LIMIT {_PARTS_AT_ONCE}"
    with history.transaction():
        return history.database.execute(f"DELETE FROM parts WHERE number IN ({oldest})", values).rowcount > 0
