"""Entries for the audit log from programs that do not hold the history. Each waits in a file for the station."""

import contextlib
import os
import time
import uuid
from pathlib import Path
from typing import NamedTuple

import msgspec

from ism_desktop.storage.files import remove, write_atomically
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.history.database import History
from ism_desktop.storage.history.rows import storable


class AuditEntry(NamedTuple):
    time: float
    who: str
    event: str
    detail: str


def inbox_folder() -> Path:
    """Beside the history and not in it, where it would outlive neither a move nor a restore."""
    return data_folder() / "audit-inbox"


def post(who: str, event: str, detail: str) -> None:
    """It waits for no lock, and creates no history. Raises OSError."""
    entry = AuditEntry(time.time(), storable(who), event, storable(detail))
    write_atomically(inbox_folder() / f"{time.time_ns()}-{uuid.uuid4().hex}.json", msgspec.json.encode(entry))


def waiting(inbox: Path) -> dict[Path, AuditEntry]:
    """The oldest first. A file that cannot be read stays where it is."""
    entries = {}
    with contextlib.suppress(OSError):
        for name in sorted(os.listdir(inbox)):  # noqa: PTH208 - the station looks often
            with contextlib.suppress(OSError, msgspec.DecodeError, UnicodeError):
                if name.endswith(".json"):
                    entries[inbox / name] = msgspec.json.decode((inbox / name).read_bytes(), type=AuditEntry)
    return entries


def take_in(history: History, inbox: Path) -> None:
    """An entry whose file outlived a crash is not stored twice."""
    if not (entries := waiting(inbox)):
        return
    known = "SELECT 1 FROM audit WHERE time = ? AND who = ? AND event = ? AND detail = ?"
    with history.transaction():
        for entry in entries.values():
            if not history.database.execute(known, entry).fetchone():
                history.note(*entry)
    for path in entries:
        with contextlib.suppress(OSError):
            remove(path)
