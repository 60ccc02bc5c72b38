"""The station as the window drives it. All methods are for the window's thread, which calls `poll` often."""

import logging
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.link_kinds import PLC_LINKS
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.evaluation.acceptance import accept
from ism_desktop.session.displayed_part import DisplayedPart
from ism_desktop.session.messages import Level, Message
from ism_desktop.session.part_check import PartCheck
from ism_desktop.session.recipe_library import RecipeLibrary
from ism_desktop.session.review import Review
from ism_desktop.session.services import Services
from ism_desktop.session.teach.approval import Approval
from ism_desktop.session.teach.corrections import Corrections
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.teach.editor import Editor
from ism_desktop.session.teach.teaching_camera import TeachingCamera
from ism_desktop.session.worker import Job
from ism_desktop.station.reporting import INCIDENT
from ism_desktop.station.status import Status
from ism_desktop.storage import captures, window_state
from ism_desktop.storage.files import unused_path, write_atomically
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching.demo import demo_folder, demo_training_set, is_demo
from ism_desktop.teaching.loading import OpenRecipe
from ism_desktop.teaching.teacher import Teacher

CLOSING_S = 1.5


class Session(Services):
    def __init__(self) -> None:
        super().__init__()
        self.saved_state = found = window_state.read_window_state()
        if damaged := window_state.damaged_window_state():
            text = tr("A draft could not be read. Its captured pictures are in {} until you delete {}.")
            self.messages.warn([text.format(damaged.with_name("captures"), damaged.name)])
        else:
            captures.clear_captures(keep=found.draft)
        draft = Draft(
            found.draft_name or recipe_names.unused_recipe_name(), found.draft, found.draft_recipe, found.unsaved
        )
        self.editor = Editor(self, draft)
        self.approval = Approval(self, self.editor)
        self.camera, self.library = TeachingCamera(self, self.editor), RecipeLibrary(self, self.editor)
        self.corrections, self.check = Corrections(self, self.editor), PartCheck(self)
        self.displayed_part, self.review = DisplayedPart(self), Review(self)
        self.screen = found.screen
        self._followed: OpenRecipe | None = None
        self._reject = 0

    @property
    def first_start(self) -> bool:
        return not (self.saved_state.running_recipe or self.station.recipe or self.editor.draft.unsaved)

    @property
    def busy(self) -> Job | None:
        """The long job to show progress for."""
        jobs = [*self.reports.jobs, *self.files.jobs, *self.teaching.jobs]
        return next((job for job in jobs if job.progress[0]), jobs[0] if jobs else None)

    def poll(self) -> None:
        for worker in self.workers:
            worker.deliver()
        self.camera.poll()
        self.check.poll()
        if (recipe := self.station.recipe) is not self._followed:
            self._follow(recipe)
        if not self.lookups.jobs and (current := self._current_state()) != self.saved_state:
            self.saved_state = current
            self.lookups.submit(lambda _: window_state.write_window_state(current), lambda _: None)

    def message(self, status: Status) -> Message | None:
        if (message := self.messages.current(status)) and message.level:
            return message
        if status.live and status.live.part.reason and not (message and message.pressing):
            return Message(status.live.part.reason, Level.FAULT)
        return message

    def acknowledge(self) -> None:
        if notice := self.messages.acknowledge():
            self.station.recorder.note("acknowledged", notice.text)
            if notice.topic == INCIDENT:
                self.station.recorder.close_incident()

    def new_reject(self, status: Status) -> bool:
        """Without a PLC, only the operator can take a bad part off the line, and has to be told of each."""
        fresh = [part.number for part in status.counts.rejects if part.number > self._reject and not part.simulated]
        self._reject = max(fresh, default=self._reject)
        if not fresh or self.station.links.open.keys() & PLC_LINKS or self.station.snapshot.purpose is Purpose.REPLAY:
            return False
        self.messages.rejects = [*self.messages.rejects[-1000:], *fresh]
        return True

    def cancel(self) -> None:
        if job := self.busy:
            job.cancelled = True

    def start(self, source: SourceChoice | None = None) -> None:
        """A source that is given becomes the station's own, unless it is only replayed."""
        self.camera.turn(False)
        if source and source.kind is SourceKind.REPLAY and self.source == self.station.snapshot.source:
            self.station.require_stopped()
        if source and source.kind is not SourceKind.REPLAY:
            self.change_settings({"source": source})
        if not (self.station.running and self.station.snapshot.source == (source or self.source)):
            self.station.start(source or self.source, self.access.who)

    def stop(self) -> None:
        self.camera.turn(False)
        self.station.stop(self.access.who)

    def start_after_saving(self) -> None:
        """A camera that the parts were just taught with goes on to inspect them."""
        used, self.camera.used = self.camera.used, False
        if used and not self.station.running:
            self.start()

    def resume(self) -> None:
        """Get the back end ready, and the recipe that ran last time."""

        def opened() -> None:
            if self.station.settings.start_inspecting and self.source:
                self.start()

        if (recipe := self.saved_state.running_recipe) is None:
            self.teaching.submit(self.ready_backend, lambda _: None)
        else:
            self.library.open(recipe, opened)

    def run_demo(self) -> None:
        def teach(progress: Progress) -> None:
            if not (folder := RecipeFolder(demo_folder())).versions():
                taught = Teacher(self.ready_backend(progress)).teach(demo_training_set(progress), progress)
                folder.save(taught.recipe, taught.training_set, progress)

        self.station.require_stopped()
        self.teaching.submit(teach, lambda _: self.library.open(demo_folder(), self.start))

    def acceptance_report(self, folder: Path) -> None:
        """Of the version that is about to be saved, or else of the draft's latest fit."""
        proposal, name = self.editor.proposal, self.editor.draft.name
        if (taught := proposal.taught if proposal else self.editor.preview) is None:
            return

        def write(progress: Progress) -> Path:
            kinds = [path for path in folder.iterdir() if path.is_dir() and path.name[0] != "."]
            good = [path for path in kinds if path.name.casefold() in ("good", "ok")]
            if not 0 < len(good) < len(kinds):
                raise Refusal(tr("Choose a folder with a sub-folder called good, and others with the defects."))
            bad = [path for path in kinds if path not in good]
            test = accept(f"{name}, draft", taught.inspector, taught.training_set, good, bad, progress)
            path = unused_path(data_folder() / "reports" / f"{recipe_names.tidy_name(name)}.html")
            write_atomically(path, test.html().encode(errors="backslashreplace"))
            return path

        self.teaching.submit(write, lambda path: self.messages.tell(tr("Saved as {}").format(path), path))

    def close(self) -> bool:
        """Stop everything, and say whether every thread has ended in time."""
        self.station.stop()
        for worker in self.workers:
            worker.stop()
        end = clock() + CLOSING_S / 2
        ended = [worker.join(max(0, end - clock())) for worker in self.workers]
        # What was saved or corrected at the last moment belongs on the desk.
        self.camera.used = False
        self.files.deliver()
        self.teaching.deliver()
        try:
            window_state.write_window_state(self._current_state())
        except OSError:
            logging.getLogger(__name__).exception("The desk could not be saved")
        return self.station.close(CLOSING_S) and all(ended)

    def _follow(self, recipe: OpenRecipe | None) -> None:
        """Teach shows the recipe that is on the line, unless that would lose work."""
        first, self._followed, draft = self._followed is None, recipe, self.editor.draft
        self.displayed_part.release()
        begun_anew = first and draft.recipe is None and self.screen == "teach"
        if recipe and not (draft.unsaved or begun_anew):
            self.editor.open(recipe.folder.path)

    def _current_state(self) -> window_state.WindowState:
        draft, path = self.editor.draft, self.station.recipe.folder.path if self.station.recipe else None
        # A look at the demo must not take the place of the recipe that the station starts with.
        running = (
            self.saved_state.running_recipe
            if path is None or (is_demo(path) and self.saved_state.running_recipe)
            else path
        )
        return window_state.WindowState(
            running, self.screen, draft.recipe, draft.name, draft.training_set, draft.unsaved
        )
