"""The Run screen."""

from PySide6.QtWidgets import QWidget

from ism_desktop.core import overlay
from ism_desktop.core.records import Inspection, Verdict
from ism_desktop.station.line import LineState, LineStatus
from ism_desktop.station.session import Session
from ism_desktop.ui import theme
from ism_desktop.ui.choosers import SourceMenu
from ism_desktop.ui.picture import PictureView
from ism_desktop.ui.plots import HeatLegend, TrendPlot
from ism_desktop.ui.theme import button, column, label, row
from ism_desktop.ui.verdict import VerdictTile


def tile_state(status: LineStatus) -> str:
    """A verdict is shown only while it is fresh."""
    return status.live.verdict if status.live else status.state


class RunScreen(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._drawn: object = None
        self.picture, self.caption = PictureView(), label()
        self.caption.setFixedHeight(26)
        self.tile, self.trend = VerdictTile(440, 220), TrendPlot()
        self.trend.setMinimumHeight(110)
        self.counters = {name: label(role="counter") for name in ("total", *Verdict)}
        self.pace = label(role="secondary")
        self.pace.setFixedHeight(22)
        titles = [self.tr("Total"), *Verdict]
        pairs = [column(label(t, "secondary"), (c, 1)) for t, c in zip(titles, self.counters.values(), strict=True)]
        for pair in pairs:
            pair.setSpacing(0)
        counters = theme.panel(column((row(*zip(pairs, (3, 3, 2, 2), strict=True)), 1), self.pace))
        counters.setFixedWidth(440)
        self.source_button = button(self.tr("Source"))
        self.source_menu = SourceMenu(self, session.runner.start, folders=True)
        self.source_button.setMenu(self.source_menu)
        self.heat_button = theme.toggle(self.tr("Heat map"), checked=True, key="H")
        controls = row((self.source_button, 1), (self.heat_button, 1), HeatLegend())
        side = column(self.tile, counters, controls)
        side.addStretch()
        self.setLayout(column((row((column(self.caption, (self.picture, 1)), 1), side), 4), (self.trend, 1)))

    def hint(self) -> str:
        runner = self._session.runner
        if runner.inspector is None:
            return self.tr("There is no recipe yet. Press Teach to make or open one.")
        if runner.source is None:
            return self.tr("Press Source to choose a camera, a folder or a video.")
        source = self.source_menu.describe(runner.source)
        return (self.tr("Inspecting: {}") if runner.running else self.tr("Press Start to inspect: {}")).format(source)

    def refresh(self, status: LineStatus) -> None:
        """Picture, map, verdict and counts are all drawn from this one status, so they belong to the same part."""
        latest, inspector = status.latest, self._session.runner.inspector
        self.source_button.setEnabled(inspector is not None)
        live = status.live is not None
        self.tile.show_state(tile_state(status), self._detail(latest, live))
        self.picture.annotate(notice=self._notice(status))
        part = self.tr("part {}: {}").format(status.counts.total(), latest.frame.name) if latest else ""
        self.caption.setText(f"{self.tr('LIVE') if live else self.tr('Last')} {part}" if latest else "")
        if (wanted := (latest, self.heat_button.isChecked())) != self._drawn:
            self._drawn = wanted
            self._draw(latest)
        self.counters["total"].setText(str(status.counts.total()))
        for verdict in Verdict:
            self.counters[verdict].setText(str(status.counts[verdict]))
        pace = [self.tr("{:.0f} ms per part").format(status.part_ms)] if latest else []
        pace += [self.tr("{} camera frames skipped").format(status.skipped)] if status.skipped else []
        self.pace.setText(", ".join(pace))
        self.trend.show_trend(status.trend, inspector.limit if inspector else None)

    def _detail(self, latest: Inspection | None, live: bool) -> str:
        if latest is None:
            return ""
        if not live:
            return self.tr("Last part: {}").format(latest.verdict)
        if latest.verdict is Verdict.FAULT:
            return self.tr("Not inspected")
        return self.tr("Score {:.1f}     Limit {:.1f}").format(latest.score, latest.limit)

    def _notice(self, status: LineStatus) -> str:
        if status.live:
            return status.live.reason if status.live.verdict is Verdict.FAULT else ""
        waiting = self.tr("Waiting for a part") if status.state is LineState.WAITING else self.tr("Stopped")
        return status.fault or waiting

    def _draw(self, latest: Inspection | None) -> None:
        if latest is None or latest.frame.pixels is None:
            self.picture.show_picture(None)
            return
        height, width = latest.frame.pixels.shape[:2]
        # As many pixels as the screen shows, and no more.
        shown = min(self.picture.width() / width, self.picture.height() / height) * self.devicePixelRatio()
        longest_px = min(round(max(width, height) * shown), 1280)
        if self.heat_button.isChecked():
            self.picture.show_picture(overlay.draw(latest, longest_px), (width, height))
        else:
            self.picture.show_picture(overlay.displayable(latest.frame.pixels, longest_px), (width, height))
