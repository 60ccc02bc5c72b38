"""Changing the station's settings from the window."""

from collections.abc import Callable
from typing import Any

from ism_desktop.session.access import Access
from ism_desktop.session.worker import Worker
from ism_desktop.station.station import Station
from ism_desktop.storage import launchers
from ism_desktop.storage.settings import changed, differences, write_settings

ChangeSettings = Callable[[dict[str, Any]], None]
"""Takes the new values by their dotted names."""
_RESTARTING = "source", "trigger", "trigger_line", "trigger_delay_ms", "deadline_ms"


class SettingsEditor:
    def __init__(self, station: Station, access: Access, files: Worker) -> None:
        self._station, self._access, self._files = station, access, files

    def change(self, changes: dict[str, Any]) -> None:
        """Check, save, log and apply. A running line starts again if its source or trigger has changed."""
        station, old = self._station, self._station.settings
        if (new := changed(old, changes)) == old:
            return
        self._access.require()
        who = self._access.who
        source = new.source if new.source != old.source else station.snapshot.source
        if station.running and source:
            new.mode_for(source, belt_shown=False)  # What the line could not go on with is refused first.
        if new.start_inspecting != old.start_inspecting:
            launchers.start_at_login(new.start_inspecting)
        write_settings(new)
        station.configure(new)
        for difference in differences(old, new):
            station.recorder.note("setting", difference, who)
        self.open_links()
        if station.running and any(getattr(old, name) != getattr(new, name) for name in _RESTARTING):
            station.start(source, who)

    def open_links(self) -> None:
        self._files.submit(lambda _: self._station.apply(), lambda _: None)
