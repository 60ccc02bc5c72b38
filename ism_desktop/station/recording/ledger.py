"""The watched files that have had their verdicts: those in the history, and those on their way to it."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Literal

from ism_desktop.core.records import WatchedFile
from ism_desktop.storage.history.database import History, judged_file, reading


class FileLedger:
    """`forget` is given a folder and the files that are still in it."""

    def __init__(self, folder: Path, forget: Callable[[str, Collection[str]], None]) -> None:
        self._folder, self._forget = folder, forget
        self._unstored: dict[tuple[str, str], tuple[int, WatchedFile]] = {}
        self._lock, self._stack = threading.Lock(), contextlib.ExitStack()
        self._reader: sqlite3.Connection | None = None
        self._has_database = False

    def add(self, number: int, file: WatchedFile) -> None:
        self._unstored[file.folder, file.name] = number, file

    def judged(self, folder: str, name: str) -> WatchedFile | None:
        waiting = self._unstored.get((folder, name))
        return waiting[1] if waiting else self._stored(folder, "name", name)

    def with_content(self, folder: str, sha256: str) -> WatchedFile | None:
        """Only among those that are stored."""
        return self._stored(folder, "sha256", sha256)

    def _stored(self, folder: str, column: Literal["name", "sha256"], value: str) -> WatchedFile | None:
        with self._lock:
            if not self._has_database:  # Its absence must not be remembered.
                with reading(self._folder) as database:
                    return judged_file(database, folder, column, value)
            self._reader = self._reader or self._stack.enter_context(reading(self._folder))
            return judged_file(self._reader, folder, column, value)

    def tidy(self, folder: str, present: Collection[str]) -> None:
        self._forget(folder, present)

    @contextlib.contextmanager
    def transaction(self, history: History, last_number: int) -> Iterator[None]:
        """For the parts up to this number, so that a file and its verdict are stored together or not at all."""
        due = [(key, entry) for key, entry in self._unstored.copy().items() if entry[0] <= last_number]
        with history.transaction():
            yield
            for _, (_, file) in due:
                history.add_file(file, time.time())
        self._has_database = True
        for key, entry in due:
            if self._unstored[key] is entry:
                del self._unstored[key]

    def close(self) -> None:
        with self._lock:
            self._stack.close()
            self._reader, self._has_database = None, False
