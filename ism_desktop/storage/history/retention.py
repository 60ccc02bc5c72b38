"""Keep the history within its age and its room. Confirmed defects are spared; drafts keep copies of their own."""

import contextlib
import math
import shutil
import sqlite3

from ism_desktop.storage.history.ageing import AGE, DAY_S
from ism_desktop.storage.history.database import History
from ism_desktop.storage.history.rows import PictureState
from ism_desktop.storage.settings import Retention

LEAST_FREE_BYTES = 500_000_000
_PICTURES_AT_ONCE, _PARTS_AT_ONCE = 200, 5000
_NEARLY_FULL = 0.02
_PAGE_FACTS = "page_size", "page_count", "freelist_count"
_NOT_SPARED = "correction != 'defect'"
_PICTURES = (
    f"SELECT number, file, bytes, time, closeness FROM pictures CROSS JOIN parts USING (number) WHERE {_NOT_SPARED}"
)
_OLDEST = f"{_PICTURES} ORDER BY pictures.number LIMIT {_PICTURES_AT_ONCE}"
_OLDEST_IF = f"SELECT number, file, bytes FROM ({_OLDEST}) WHERE {{}}"
_PLAINEST = f"{_PICTURES} AND passing AND {{}} ORDER BY closeness LIMIT {_PICTURES_AT_ONCE}"
_BEFORE_TODAY = f"{AGE} > {DAY_S}"


def disk_is_low(history: History) -> bool:
    return shutil.disk_usage(history.folder).free < LEAST_FREE_BYTES


def used_bytes(database: sqlite3.Connection) -> tuple[float, float]:
    """By the rows, and by the pictures."""
    size, pages, free = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in _PAGE_FACTS)
    return size * (pages - free), database.execute("SELECT total(bytes) FROM pictures").fetchone()[0]


def trim(history: History, keep: Retention, now: float) -> bool:
    """Remove a batch of what is due, so that new parts never wait long, and say whether there may be more."""
    aged = _OLDEST_IF.format(f"{AGE} > {min(keep.days, keep.picture_days) * DAY_S}")
    if _drop_pictures(history, aged, now) or _drop_parts(history, f"{AGE} > {keep.days * DAY_S}", now):
        return True
    over, short, rows_bytes = _lacking_bytes(history, keep)
    if max(over, short) > 0:
        # An escape is mostly found within the day, so today's passes outlast older ones.
        plainest = _PLAINEST.format(_BEFORE_TODAY if _has_older_passes(history, now) else "1")
        if _drop_pictures(history, plainest, now, max(over, short)):
            return True
    if over > 0 and _drop_pictures(history, _OLDEST, now, over):
        return True
    # Something else may be filling the disk, and today's rejects are not given up for that without an alarm.
    if short > 0 and _drop_pictures(history, _OLDEST_IF.format(_BEFORE_TODAY), now, short):
        return True
    # Rows go only for their own size: spared pictures must not crowd them out.
    return bool(rows_bytes > 1e9 * keep.gigabytes) and _drop_parts(history, "1", now)


def least_closeness(history: History, keep: Retention, now: float) -> float:
    """A pass that is plainer than this would be the next to go. Writing it would only wear the disk."""
    over, short, _ = _lacking_bytes(history, keep)
    if over < -_NEARLY_FULL * 1e9 * keep.gigabytes and short < -_NEARLY_FULL * LEAST_FREE_BYTES:
        return 0
    plainest = history.database.execute("SELECT ifnull(min(closeness), 0) FROM pictures WHERE passing").fetchone()[0]
    return 0 if _has_older_passes(history, now) else float(plainest)


def _has_older_passes(history: History, now: float) -> bool:
    oldest = f"{_PICTURES} AND +passing ORDER BY pictures.number LIMIT 1"
    return bool(history.database.execute(f"SELECT 1 FROM ({oldest}) WHERE {_BEFORE_TODAY}", {"now": now}).fetchone())


def _lacking_bytes(history: History, keep: Retention) -> tuple[float, float, float]:
    """Beyond the budget, short of free space, and beside them the size of the rows."""
    rows_bytes, picture_bytes = used_bytes(history.database)
    # Twice the floor, so that the station makes room before it has to raise the alarm.
    short = 2 * LEAST_FREE_BYTES - shutil.disk_usage(history.folder).free
    return rows_bytes + picture_bytes - 1e9 * keep.gigabytes, short, rows_bytes


def _drop_pictures(history: History, query: str, now: float, enough_bytes: float = math.inf) -> bool:
    rows, dropped = history.database.execute(query, {"now": now}).fetchall(), False
    with history.transaction():
        for number, file, size, *_ in rows:
            # The file goes first, since on a full disk even deleting a row needs room.
            try:
                (history.folder / file).unlink(missing_ok=True)
            except PermissionError:
                continue  # On Windows a viewer or a backup has it open. Its turn comes again.
            dropped = True
            with contextlib.suppress(OSError):
                (history.folder / file).parent.rmdir()
            history.database.execute("DELETE FROM pictures WHERE number = ?", (number,))
            history.set_picture(number, PictureState.REMOVED)
            if (enough_bytes := enough_bytes - size) <= 0:
                break
    return dropped


def _drop_parts(history: History, test: str, now: float) -> bool:
    # The latest stays, or the history would look emptied. One with a picture waits until that has gone.
    free = "number < (SELECT max(number) FROM parts) AND number NOT IN (SELECT number FROM pictures)"
    oldest = f"SELECT number, time FROM parts WHERE {_NOT_SPARED} AND {free} ORDER BY number LIMIT {_PARTS_AT_ONCE}"
    query = f"DELETE FROM parts WHERE number IN (SELECT number FROM ({oldest}) WHERE {test})"
    with history.transaction():
        return history.database.execute(query, {"now": now}).rowcount > 0
