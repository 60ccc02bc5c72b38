"""Looking through the history, off the window's thread."""

import time
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Part
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.session.messages import Messages
from ism_desktop.session.shift_report import shift_report
from ism_desktop.session.worker import Worker
from ism_desktop.storage.files import unused_path, write_atomically
from ism_desktop.storage.history import export, queries
from ism_desktop.storage.history.database import history_folder, reading
from ism_desktop.storage.history.queries import Filter, Overview
from ism_desktop.storage.tables import write_table

PAGE_PARTS = 50
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Page:
    """The newest first."""

    parts: tuple[Part, ...] = ()
    has_older: bool = False
    has_newer: bool = False
    emptied_by: tuple[str, ...] | None = ()
    """The filters without which an empty page would not be. Finding them is slow, so at first it is None."""


class Review:
    def __init__(self, messages: Messages, lookups: Worker, reports: Worker) -> None:
        self._messages, self._lookups, self._reports = messages, lookups, reports
        self.which, self.page = Filter(), Page()
        self.total: int | None = None
        self.overview: Overview | None = None
        self.charts = False
        self._tops: list[int | None] = [None]
        self._stale = False

    def show(self, which: Filter) -> None:
        self.which, self._tops, self.total, self.overview = which, [None], None, None
        self._turn()

    def older(self) -> None:
        if self.page.has_older and self._tops[-1] != self.page.parts[-1].number:
            self._tops.append(self.page.parts[-1].number)
            self._turn()

    def newer(self) -> None:
        if len(self._tops) > 1:
            self._tops.pop()
            self._turn()

    def poll(self) -> None:
        """One question at a time, so that those which the user has overtaken are never asked."""
        if self._lookups.jobs:
            return
        if self._stale:
            self._stale = False
            self._ask(partial(_page, self._tops[-1], self.total), self._take_page)
        elif not self.page.parts and self.page.emptied_by is None:
            self._ask(_culprits, lambda names: setattr(self, "page", replace(self.page, emptied_by=names)))
        elif self.charts and self.overview is None:
            self._ask(queries.overview, partial(setattr, self, "overview"))

    def latest_events(self, then: Callable[[list[tuple[float, str, str, str]]], None]) -> None:
        def work(_: Progress) -> list[tuple[float, str, str, str]]:
            with reading(history_folder()) as database:
                return queries.latest_events(database, Filter(), 2 * PAGE_PARTS)

        self._lookups.submit(work, then)

    def export(self, folder: Path, pictures: bool) -> None:
        which = self.which

        def write(database: Connection, progress: Progress) -> Path:
            total, target = queries.count(database, which), unused_path(folder / f"parts {_now()}")
            table = target / "parts.csv" if pictures else unused_path(target.with_suffix(".csv"))
            write_table(table, tracked(export.part_rows(database, which), total + 1, tr("Exporting"), progress))
            if pictures:
                export.copy_pictures(database, history_folder(), which, target, progress)
            return target if pictures else table

        self._write(write)

    def report(self, folder: Path, station_name: str, described: str) -> None:
        which = self.which

        def write(database: Connection, progress: Progress) -> Path:
            progress(tr("Exporting"), 0, 0)
            path = unused_path(folder / f"report {_now()}.html")
            write_atomically(
                path, shift_report(database, which, station_name, described).encode(errors="backslashreplace")
            )
            return path

        self._write(write)

    def _write(self, write: Callable[[Connection, Progress], Path]) -> None:
        def work(progress: Progress) -> Path:
            with reading(history_folder()) as database:
                return write(database, progress)

        self._reports.submit(work, lambda path: self._messages.tell(tr("Saved as {}").format(path), path))

    def _turn(self) -> None:
        self._stale = True
        self.poll()

    def _take_page(self, answer: tuple[Page, int]) -> None:
        self.page, self.total = answer

    def _ask(self, question: Callable[[Connection, Filter], T], then: Callable[[T], None]) -> None:
        which = self.which

        def work(_: Progress) -> T:
            with reading(history_folder()) as database:
                return question(database, which)

        def failed(reason: str) -> None:
            if which is self.which:  # Empty, or they would be asked for again and again.
                self.overview, self.page = Overview(), Page()
            self._messages.refuse(reason)

        self._lookups.submit(work, lambda answer: then(answer) if which is self.which else None, failed)


def _page(top: int | None, total: int | None, database: Connection, which: Filter) -> tuple[Page, int]:
    parts = queries.page(database, which, PAGE_PARTS + 1, top)
    if total is None:
        total = queries.count(database, which) if len(parts) > PAGE_PARTS or top else len(parts)
    return Page(tuple(parts[:PAGE_PARTS]), len(parts) > PAGE_PARTS, top is not None, None), total


def _culprits(database: Connection, which: Filter) -> tuple[str, ...]:
    given = [field.name for field in fields(Filter) if getattr(which, field.name) is not None]
    culprits = [name for name in given if queries.page(database, replace(which, **{name: None}), 1)]
    return tuple(culprits or given)


def _now() -> str:
    return time.strftime("%Y-%m-%d %H%M%S")
