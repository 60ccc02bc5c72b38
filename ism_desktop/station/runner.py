"""Which recipe runs on which source, and the camera that teaching borrows."""

import logging
from pathlib import Path

from ism_desktop.core.records import Frame
from ism_desktop.devices.sources import SourceChoice, create_source
from ism_desktop.station.grabber import Grabber
from ism_desktop.station.inspector import Inspector
from ism_desktop.station.line import Line, LineStatus


class Runner:
    """For its owner's thread alone. No method waits for another thread."""

    def __init__(self, recipe: Path | None, source: SourceChoice | None) -> None:
        self.recipe, self.source = recipe, source
        self.version = 0
        self.inspector: Inspector | None = None
        self.viewing: SourceChoice | None = None
        self.line: Line | None = None
        self.viewfinder: Grabber | None = None
        self._viewed: Frame | None = None

    def status(self) -> LineStatus:
        return self.line.status() if self.line else LineStatus()

    @property
    def running(self) -> bool:
        return self.line is not None and self.line.running

    def use(self, recipe: Path, version: int, inspector: Inspector) -> None:
        """A new version takes over between two parts. Another recipe stops the line, since it is another product."""
        if recipe != self.recipe:
            self.stop()
            self.line, self.source = None, None
        elif self.line:
            self.line.inspector = inspector
        self.recipe, self.version, self.inspector = recipe, version, inspector

    def start(self, source: SourceChoice | None = None) -> None:
        self.source = source or self.source
        if self.source is None or self.inspector is None:
            return
        self.stop()
        if self.viewing == self.source:
            self.view(None)
        self.line = Line(create_source(self.source), self.inspector)
        logging.getLogger(__name__).info("Running %s version %d on %s", self.recipe, self.version, self.source.kind)

    def stop(self) -> None:
        if self.line:
            self.line.stop()

    def view(self, source: SourceChoice | None) -> None:
        """Show this source live for capturing, or none."""
        if self.viewfinder:
            self.viewfinder.stop()
        self.viewing, self.viewfinder, self._viewed = source, None, None

    def viewed_frame(self) -> Frame | None:
        """The newest frame of the viewed source. A camera opens only once, so the line lends its own frames."""
        if self.viewing is None:
            return None
        if self.viewing == self.source and self.running:
            status = self.status()
            return Frame("", fault=status.fault) if status.fault else status.latest.frame if status.latest else None
        self.viewfinder = self.viewfinder or Grabber(create_source(self.viewing))
        self._viewed = self.viewfinder.take(0) or self._viewed
        return Frame("", fault=self.viewfinder.fault) if self.viewfinder.fault else self._viewed
