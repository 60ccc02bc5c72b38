"""What all parts of the window's session share."""

from typing import Any

from ism_desktop.core.i18n import tr
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.inspection.backend import open_backend
from ism_desktop.session.access import Access
from ism_desktop.session.messages import Messages
from ism_desktop.session.worker import Worker
from ism_desktop.station.station import Station
from ism_desktop.storage import launchers
from ism_desktop.storage.settings import changed, differences, read_settings, write_settings
from ism_desktop.teaching.demo import is_demo

_RESTARTING = "source", "trigger", "trigger_line", "trigger_delay_ms", "deadline_ms"


class Services:
    def __init__(self) -> None:
        self.station, self.messages = Station(read_settings()), Messages()
        self.access = Access(self.station)
        self.backend: Backend | None = None
        self.found_cameras: list[tuple[str, SourceChoice]] = []
        self.teaching = Worker("teach", self.messages.fail)
        """For everything that opens the network."""
        self.files = Worker("files", self.messages.fail)
        self.reports = Worker("reports", self.messages.fail)
        """For exports, which may take minutes and must hold up nothing."""
        self.lookups = Worker("lookups", self.messages.fail)
        """For questions to the history, and for saving the desk."""
        self.pictures = Worker("pictures", self.messages.fail)
        """For reading and drawing what is on screen."""
        self.workers = self.teaching, self.files, self.reports, self.lookups, self.pictures
        self._link()

    @property
    def source(self) -> SourceChoice | None:
        """What Start inspects."""
        recipe = self.station.recipe
        return SourceChoice(SourceKind.DEMO) if recipe and is_demo(recipe.folder.path) else self.station.settings.source

    def ready_backend(self, progress: Progress) -> Backend:
        """On the teaching worker."""
        if self.backend is None:
            progress(tr("Starting the network"), 0, 0)
            self.backend = open_backend(progress)
        return self.backend

    def change_settings(self, changes: dict[str, Any]) -> None:
        """Check, save, log and apply. A running line starts again if its source or trigger has changed."""
        station, old = self.station, self.station.settings
        if (new := changed(old, changes)) == old:
            return
        self.access.require()
        who = self.access.who
        source = new.source if new.source != old.source else station.snapshot.source
        if station.running and source:
            new.mode_for(source, belt_shown=False)  # What the line could not go on with is refused first.
        if new.start_inspecting != old.start_inspecting:
            launchers.start_at_login(new.start_inspecting)
        write_settings(new)
        station.configure(new)
        for difference in differences(old, new):
            station.recorder.note("setting", difference, who)
        self._link()
        if station.running and any(getattr(old, name) != getattr(new, name) for name in _RESTARTING):
            station.start(source, who)

    def _link(self) -> None:
        self.files.submit(lambda _: self.station.apply(), lambda _: None)
