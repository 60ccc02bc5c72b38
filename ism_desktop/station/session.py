"""The station as the window drives it: a draft to teach, a line to run, and the workers between them."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ism_desktop.core.backends import Backend
from ism_desktop.core.errors import Refusal
from ism_desktop.core.progress import Progress
from ism_desktop.core.recipe import Example, Lesson
from ism_desktop.devices.sources import SourceChoice, SourceKind
from ism_desktop.station import advice, lessons
from ism_desktop.station.backend import open_backend
from ism_desktop.station.demo import DEMO_NAME, demo_lesson
from ism_desktop.station.draft import Draft
from ism_desktop.station.good_parts import LEAST_PARTS
from ism_desktop.station.inspector import Inspector
from ism_desktop.station.lessons import Pile
from ism_desktop.station.opening import load
from ism_desktop.station.runner import Runner
from ism_desktop.station.teacher import Taught, Teacher
from ism_desktop.station.worker import Job, Worker
from ism_desktop.storage import desk
from ism_desktop.storage.recipes import RecipeFolder

if TYPE_CHECKING:
    from ism_desktop.station.grabber import Grabber
    from ism_desktop.station.line import Line

CLOSING_S = 1.0


@dataclass(frozen=True, eq=False)
class _Opened:
    folder: Path
    version: int
    inspector: Inspector
    lesson: Lesson
    notes: Sequence[str] = ()


class Session:
    """All methods are for one thread, the window's, which calls `poll` often. Only `close` waits."""

    def __init__(self) -> None:
        self._lock = desk.claim_data_folder()
        self._desk = found = desk.read_desk()
        desk.clear_captures(keep=found.draft)
        source = SourceChoice(SourceKind(found.source_kind), found.source_address) if found.source_kind else None
        self.runner = Runner(found.running_recipe, source)
        self.draft = Draft(
            found.draft_name or desk.unused_recipe_name(), found.draft, found.draft_recipe, found.unsaved
        )
        self.warning = ""
        self.backend: Backend | None = None
        self.preview: Taught | None = None
        """The latest fit of the draft."""
        self._teacher: Teacher | None = None
        self._previewed: Lesson | None = None
        self._advised: list[str] = []
        self._previewing: Job | None = None
        self._captured_from: SourceChoice | None = None
        self._teaching, self._files = Worker("teach", self.warn), Worker("files", self.warn)
        self.pictures = Worker("pictures", self.warn)
        """For reading and drawing what is on screen."""

    def warn(self, text: str) -> None:
        logging.getLogger(__name__).warning("%s", text)
        self.warning = text

    def acknowledge(self) -> None:
        self.warning = ""

    @property
    def busy(self) -> Job | None:
        """The long job to show progress for."""
        return next(iter([*self._teaching.jobs, *self._files.jobs]), None)

    @property
    def occupied(self) -> bool:
        """A recipe is being saved or opened, so the draft must not change."""
        return any(job is not self._previewing for job in self._teaching.jobs)

    @property
    def can_teach(self) -> bool:
        return len(self.draft.lesson.good + self.draft.lesson.unsorted) >= LEAST_PARTS

    def poll(self) -> None:
        for worker in (self._teaching, self._files, self.pictures):
            worker.deliver()
        if not self._files.jobs and (current := self._current_desk()) != self._desk:
            self._desk = current
            self._files.submit(lambda _: desk.write_desk(current), lambda _: None)

    def keep_preview_current(self) -> None:
        """Fit the draft in the background if it has changed. Clicks that come meanwhile are fitted together next."""
        lesson = self.draft.lesson
        if lesson is self._previewed:
            return
        if self._previewing and self._previewed and self._previewed.good != lesson.good:
            self._previewing.cancelled = True
        if not self.can_teach:
            self.preview = None
        elif not self._teaching.jobs:
            self._previewed = lesson
            work = partial(self._fit_preview, lesson)
            self._previewing = self._teaching.submit(work, partial(self._show_preview, lesson), self._preview_failed)

    def cancel(self) -> None:
        self._teaching.cancel()
        self._files.cancel()

    def close(self) -> bool:
        """Stop everything, and say whether every thread ended in time."""
        deadline = time.monotonic() + CLOSING_S
        owners: list[Worker | Line | Grabber] = [self._teaching, self._files, self.pictures]
        owners += filter(None, (self.runner.line, self.runner.viewfinder))
        for owner in owners:
            owner.stop()
        ended = [owner.join(max(0, deadline - time.monotonic())) for owner in owners]
        self._teaching.deliver()  # A version that was saved at the last moment belongs in the settings.
        self.runner.stop()
        try:
            desk.write_desk(self._current_desk())
        except OSError:
            logging.getLogger(__name__).exception("The settings could not be saved")
        self._lock.release()
        return all(ended)

    def add_files(self, pile: Pile, paths: Sequence[Path]) -> None:
        self._files.submit(partial(lessons.gather, paths), lambda found: self._add(pile, *found))

    def capture(self, pile: Pile) -> None:
        frame = self.runner.viewed_frame()
        if frame and (pixels := frame.pixels) is not None:
            self._captured_from = self.runner.viewing
            name = f"{frame.name} at {time.strftime('%H:%M:%S')}"
            self._files.submit(lambda _: desk.keep_capture(name, pixels), lambda kept: self._add(pile, [kept], []))

    def new_recipe(self) -> None:
        if self._draft_may_go():
            self._begin(Draft(desk.unused_recipe_name(), Lesson()))

    def discard_changes(self) -> None:
        """Back to the saved version, or to nothing for a new recipe. It can be undone."""

        def restore(lesson: Lesson) -> None:
            self.draft.change(lesson)
            self.draft.saved = lesson

        folder = RecipeFolder(self.draft.recipe) if self.draft.recipe else None
        self._files.submit(lambda _: lessons.continued(folder, folder.latest()) if folder else Lesson(), restore)

    def resume(self) -> None:
        """Get the back end ready, and the recipe that ran last time."""

        def resumed(opened: _Opened) -> None:
            self._use(opened, keep_draft=self.draft.unsaved or self.draft.recipe != opened.folder)

        if (recipe := self.runner.recipe) is None:
            self._teaching.submit(self._ready_teacher, lambda _: None)
        else:
            self._teaching.submit(partial(self._load, recipe), resumed)

    def open_recipe(self, path: Path) -> None:
        if self._draft_may_go():
            self._teaching.submit(partial(self._load, path), self._use)

    def save_and_run(self, then: Callable[[], None]) -> None:
        """Teach the draft thoroughly, save it as a version and put it on the line."""
        try:
            path = self.draft.recipe or desk.new_recipe_path(self.draft.name)
        except Refusal as error:
            return self.warn(str(error))

        lesson = self.draft.lesson

        def run(opened: _Opened) -> None:
            source, self.draft.recipe = self._captured_from, path
            # Pictures that were still being added when the button was pressed stay in the draft.
            self._use(opened, keep_draft=self.draft.lesson is not lesson)
            if not self.runner.running:
                self.runner.start(source)
            then()

        self._teaching.submit(partial(self._teach_and_save, path, lesson), run)
        return None

    def run_demo(self) -> None:
        path = desk.recipes_folder() / DEMO_NAME

        def prepare(progress: Progress) -> _Opened:
            self._ready_teacher(progress)
            if RecipeFolder(path).versions():
                return self._load(path, progress)
            return self._teach_and_save(path, demo_lesson(progress), progress)

        def run(opened: _Opened) -> None:
            self._use(opened, keep_draft=self.draft.unsaved)
            self.runner.start(SourceChoice(SourceKind.SIMULATED))

        self._teaching.submit(prepare, run)

    def _current_desk(self) -> desk.Desk:
        source, draft = self.runner.source, self.draft
        kind, address = (source.kind, source.address) if source else ("", "")
        return desk.Desk(self.runner.recipe, kind, address, draft.recipe, draft.name, draft.lesson, draft.unsaved)

    def _draft_may_go(self) -> bool:
        if self.draft.unsaved:
            self.warn(f"'{self.draft.name}' has changes that are not saved. Save or discard them first.")
        return not self.draft.unsaved

    def _begin(self, draft: Draft) -> None:
        if draft.recipe != self.draft.recipe:
            self.preview = None
        self.draft, self._captured_from, self.warning = draft, None, ""

    def _add(self, pile: Pile, examples: Sequence[Example], notes: Sequence[str]) -> None:
        self.draft.add(pile, examples)
        self._tell(notes)

    def _tell(self, notes: Sequence[str]) -> None:
        self.acknowledge()
        for note in reversed(notes):
            self.warn(note)
        if len(notes) > 1:
            self.warning = f"{notes[0]} ({len(notes) - 1} more in the log)"

    def _show_preview(self, lesson: Lesson, taught: Taught) -> None:
        if lesson is self.draft.lesson:
            self.preview = taught
            # Advice is given once, not again after each click, and goes when it no longer holds.
            notes = advice.warnings(taught)
            fresh = [note for note in notes if note not in self._advised]
            if fresh or any(self.warning.startswith(note) for note in set(self._advised) - set(notes)):
                self._tell(fresh)
            self._advised = notes

    def _preview_failed(self, reason: str) -> None:
        self.preview, self._advised = None, [reason]
        self.warn(reason)

    def _use(self, opened: _Opened, keep_draft: bool = False) -> None:
        self.runner.use(opened.folder, opened.version, opened.inspector)
        if not keep_draft:
            self._begin(Draft(opened.folder.name, opened.lesson, opened.folder))
        self._tell(opened.notes)

    # The rest runs on the teaching worker.

    def _ready_teacher(self, progress: Progress) -> Teacher:
        if self._teacher is None:
            progress("Starting the network", 0, 0)
            self.backend = open_backend(progress)
            self._teacher = Teacher(self.backend)
        return self._teacher

    def _fit_preview(self, lesson: Lesson, progress: Progress) -> Taught:
        return self._ready_teacher(progress).preview(lesson, progress)

    def _teach_and_save(self, path: Path, lesson: Lesson, progress: Progress) -> _Opened:
        teacher, folder = self._ready_teacher(progress), RecipeFolder(path)
        taught = teacher.teach(lesson, progress)
        notes = [*advice.failed_corrections(taught, progress), *taught.notes]
        version = folder.save(taught.recipe, taught.lesson, progress)
        teacher.forget()
        logging.getLogger(__name__).info("Saved %s version %d. %s", path, version, " ".join(advice.outcome(taught)))
        return _Opened(path, version, taught.inspector, lessons.continued(folder, version), notes)

    def _load(self, path: Path, progress: Progress) -> _Opened:
        recipe = load(path, backend=self._ready_teacher(progress).backend, progress=progress)
        return _Opened(path, recipe.version, recipe.inspector, lessons.continued(recipe.folder, recipe.version))
