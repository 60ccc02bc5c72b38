"""Puts the window's services together, and starts and stops them. For the window's thread, which calls `poll` often."""

from pathlib import Path

from ism_desktop.core.records import clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.session.access import Access
from ism_desktop.session.alerts import Alerts
from ism_desktop.session.backend import LazyBackend
from ism_desktop.session.camera_list import CameraList
from ism_desktop.session.connection_tests import ConnectionTests
from ism_desktop.session.displayed_part import DisplayedPart
from ism_desktop.session.messages import Messages
from ism_desktop.session.part_check import PartCheck
from ism_desktop.session.recipe_library import RecipeLibrary
from ism_desktop.session.review import Review
from ism_desktop.session.saved_state import SavedState
from ism_desktop.session.settings import SettingsEditor
from ism_desktop.session.teach.acceptance_report import AcceptanceReport
from ism_desktop.session.teach.approval import Approval
from ism_desktop.session.teach.corrections import Corrections
from ism_desktop.session.teach.draft_loader import DraftLoader
from ism_desktop.session.teach.editor import Editor
from ism_desktop.session.teach.fitter import Fitter
from ism_desktop.session.teach.teaching_camera import TeachingCamera
from ism_desktop.session.worker import Workers
from ism_desktop.station.station import Station
from ism_desktop.storage import window_state
from ism_desktop.storage.settings import read_settings
from ism_desktop.teaching.demo import demo_folder, is_demo, teach_demo
from ism_desktop.teaching.loading import OpenRecipe

CLOSING_S = 1.5


class Session:
    def __init__(self) -> None:
        window_state.check_not_newer()
        self.station = station = Station(read_settings())
        self.messages = messages = Messages()
        self.access = access = Access(station)
        self.backend = backend = LazyBackend()
        self.workers = Workers.start(messages.fail)
        teaching, files, reports, lookups, pictures = self.workers

        settings = SettingsEditor(station, access, files)
        settings.open_links()
        self.change_settings = settings.change
        self.connection_tests = ConnectionTests(station, settings.change, messages, files)
        self.camera_list = CameraList(messages, files)
        self.saved_state = SavedState(messages, lookups)

        fitter = Fitter(backend)
        self.editor = editor = Editor(self.saved_state.draft(), fitter, messages, teaching, clock)
        self.drafts = drafts = DraftLoader(editor, access, messages, files)
        self.camera = TeachingCamera(station, editor, settings.change, messages, files)
        self.corrections = Corrections(station, editor, messages, files)
        self.approval = Approval(station, editor, fitter, access, messages, teaching)
        self.acceptance_report = AcceptanceReport(editor, messages, teaching)
        self.library = RecipeLibrary(
            station,
            editor,
            drafts,
            access,
            settings.change,
            messages,
            backend,
            teaching=teaching,
            files=files,
            reports=reports,
        )

        self.alerts = Alerts(station, messages)
        self.check = PartCheck(station, messages)
        self.displayed_part = DisplayedPart(station.recorder, pictures)
        self.review = Review(messages, lookups, reports)
        self._followed: OpenRecipe | None = None

    @property
    def first_start(self) -> bool:
        return not (self.saved_state.running_recipe or self.station.recipe or self.editor.draft.unsaved)

    @property
    def source(self) -> SourceChoice | None:
        """What Start inspects."""
        if self._on_line and is_demo(self._on_line):
            return SourceChoice(SourceKind.DEMO)
        return self.station.settings.source

    @property
    def _on_line(self) -> Path | None:
        recipe = self.station.recipe
        return recipe.folder.path if recipe else None

    def poll(self) -> None:
        for worker in self.workers:
            worker.deliver()
        self.camera.poll()
        self.editor.poll()
        self.check.poll()
        if (recipe := self.station.recipe) is not self._followed:
            self._follow(recipe)
        self.saved_state.keep(self.editor.draft, self._on_line)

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
            self.workers.teaching.submit(self.backend.ready, lambda _: None)
        else:
            self.library.open(recipe, opened)

    def run_demo(self) -> None:
        self.station.require_stopped()
        self.workers.teaching.submit(
            lambda progress: teach_demo(self.backend.ready(progress), progress),
            lambda _: self.library.open(demo_folder(), self.start),
        )

    def close(self) -> bool:
        """Stop everything, and say whether every thread has ended in time."""
        self.station.stop()
        ended = self.workers.stop(CLOSING_S / 2)
        # What was saved or corrected at the last moment belongs in the saved state.
        self.camera.used = False
        self.workers.files.deliver()
        self.workers.teaching.deliver()
        self.saved_state.keep_now(self.editor.draft, self._on_line)
        return self.station.close(CLOSING_S) and ended

    def _follow(self, recipe: OpenRecipe | None) -> None:
        """Teach shows the recipe that is on the line, unless that would lose work."""
        first, self._followed, draft = self._followed is None, recipe, self.editor.draft
        self.displayed_part.release()
        begun_anew = first and draft.recipe is None and self.saved_state.screen == "teach"
        if recipe and not (draft.unsaved or begun_anew):
            self.drafts.open(recipe.folder.path)
