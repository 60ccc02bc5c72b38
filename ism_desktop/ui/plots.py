"""The trend of scores, their histogram, and the charts of the history."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent

from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Part
from ism_desktop.core.records import TYPICAL_SCORE, Array, Verdict
from ism_desktop.station.counters import TREND_PARTS
from ism_desktop.storage.history.queries import Overview
from ism_desktop.ui import theme

_LEAST_PARTS_SHOWN, _BARS, _NAMES_SHOWN = 40, 30, 6


class _Plot(pyqtgraph.PlotWidget):  # type: ignore[misc]
    """Cannot be panned or zoomed by a stray touch."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(background=theme.PANEL, enableMenu=False, **options)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.small_font = QFont(self.font())
        self.small_font.setPixelSize(16)
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(tickFont=self.small_font, maxTickLevel=0)
        self._shown: object = ()

    def value_at(self, event: QMouseEvent) -> float:
        return float(self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint())).x())

    def pixel_of(self, value: float) -> float:
        return float(self.mapFromScene(self.getViewBox().mapViewToScene(pyqtgraph.Point(value, 0))).x())

    def _is_new(self, *shown: object) -> bool:
        new, self._shown = shown != self._shown, shown
        return new


def _limit_line(angle: int, width: int) -> Any:
    return pyqtgraph.InfiniteLine(angle=angle, pen=pyqtgraph.mkPen(theme.TEXT, width=width, style=Qt.PenStyle.DashLine))


class TrendPlot(_Plot):
    """Rejects are crosses and faults are gaps. The range is tied to the limit; higher scores sit on the top edge."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Score trend"))
        self.hideAxis("bottom")
        self.getAxis("left").setWidth(130)
        # A pen of one pixel is drawn many times faster than a wider one.
        self.curve = self.plot(pen=pyqtgraph.mkPen(theme.SECONDARY), connect="finite")
        self.rejects = self.plot(pen=None, symbol="x", symbolSize=16, symbolBrush=theme.NG, symbolPen=None)
        self.faults = self.plot(pen=None, symbol="d", symbolSize=16, symbolBrush=theme.FAULT, symbolPen=None)
        self.limit_line, self._cursor = (
            _limit_line(0, 1),
            pyqtgraph.InfiniteLine(pen=pyqtgraph.mkPen(theme.MARK, width=3)),
        )
        for line in (self.limit_line, self._cursor):
            self.addItem(line)
        self._parts: Sequence[Part] = ()
        self._limit = 0.0

    def show_trend(self, parts: Sequence[Part], limit: float | None, held: Part | None) -> None:
        if not self._is_new(parts[-1].number if parts else 0, limit, held and held.number):
            return
        self._parts = parts
        self.limit_line.setVisible(limit is not None)
        limit = limit or 2 * TYPICAL_SCORE
        top = TYPICAL_SCORE + 3 * (limit - TYPICAL_SCORE)
        if limit != self._limit:
            self._limit = limit
            self.limit_line.setValue(limit)
            self.getAxis("left").setTicks([[(0, "0"), (limit, tr("Limit {:.1f}").format(limit)), (top, f"{top:.0f}")]])
        heights = np.clip([math.nan if part.score is None else part.score for part in parts], 0, top)
        self.curve.setData(heights)
        for marks, verdict in ((self.rejects, Verdict.NG), (self.faults, Verdict.FAULT)):
            chosen = [index for index, part in enumerate(parts) if part.verdict is verdict]
            marks.setData(chosen, np.nan_to_num(heights[chosen]))
        at = [index for index, part in enumerate(parts) if held and part.number == held.number]
        self._cursor.setVisible(bool(at))
        self._cursor.setValue(at[0] if at else 0)
        last = min(max(len(parts), _LEAST_PARTS_SHOWN), TREND_PARTS)
        self.setRange(xRange=(-0.01 * last, 1.005 * last), yRange=(-0.16 * top, 1.16 * top), padding=0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A finger is many parts wide, so a reject under it wins over a pass."""
        x = event.position().x()
        distances = [abs(self.pixel_of(i) - x) - 16 * (p.verdict is not Verdict.OK) for i, p in enumerate(self._parts)]
        if distances and min(distances) < theme.TOUCH_PX / 2:
            self.picked.emit(self._parts[int(np.argmin(distances))])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pass


class Histogram(_Plot):
    """Left-out good parts stand on the middle line and defects hang from it. The last bar has all higher scores."""

    dragged, dropped, picked = Signal(float), Signal(float), Signal(float, float)

    def __init__(self) -> None:
        super().__init__(tr("Scores of good parts and defects"))
        self.getAxis("left").setTicks([[(0.5, tr("Good")), (-0.5, tr("Defects"))]])
        self.getAxis("left").setWidth(90)
        self._bars = [
            pyqtgraph.BarGraphItem(x=[0], height=[0], width=1, brush=c, pen=None) for c in (theme.TRACE, theme.NG)
        ]
        self._chosen = pyqtgraph.LinearRegionItem(movable=False, brush=theme.MARK + "30", pen=theme.MARK)
        self.limit_line, self._handle = (
            _limit_line(90, 3),
            pyqtgraph.TextItem("◀ ▶", theme.WHITE, anchor=(0.5, 0), fill=theme.MARK),
        )
        self._handle.setFont(self.small_font)
        for item in (self._chosen, *self._bars, self.limit_line, self._handle):
            self.addItem(item)
        self._edges = np.arange(2.0)
        self._pressed_at: float | None = None
        self.dragging, self._grip = False, 0.0

    def show_scores(self, good: Array, defects: Array, limit: float, chosen: tuple[float, float] | None) -> None:
        self._chosen.setVisible(chosen is not None)
        if not self.dragging and self._is_new(good.tobytes(), defects.tobytes(), limit, chosen):
            # Steps of one or more whole points, so that the bars stay put while the limit is moved.
            step = math.ceil(max(min(defects.max(initial=0), 90), 1.3 * limit, 55) / _BARS)
            self._edges = edges = step * np.arange(_BARS + 1.0)
            for bars, scores, sign in zip(self._bars, (good, defects), (1, -1), strict=True):
                counts = np.histogram(scores.clip(0, edges[-1]), edges)[0]
                # The few in the tail matter most, and must not vanish beside the many.
                heights = 0.9 * np.sqrt(counts / max(counts.max(), 3))
                bars.setOpts(x=edges[:-1] + step / 2, height=sign * heights, width=0.88 * step)
            self._chosen.setRegion((max(chosen[0], 0), min(chosen[1], edges[-1])) if chosen else (0, 0))
            self.setRange(xRange=(0, edges[-1] * 1.02), yRange=(-1, 1.05), padding=0)
            self._move(limit)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        near = abs(event.position().x() - self.pixel_of(self.limit_line.value())) <= theme.TOUCH_PX / 2
        self._pressed_at = event.position().x() if near else None
        self._grip = self.limit_line.value() - self.value_at(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed_at
        if event.buttons() and start is not None and (self.dragging or abs(event.position().x() - start) > 4):
            self.dragging = True
            self._move(min(max(self.value_at(event) + self._grip, TYPICAL_SCORE + 0.5), self._edges[-1]))
            self.dragged.emit(self.limit_line.value())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self.dragging, self._pressed_at = self.dragging, False, None
        if dragged:
            self.dropped.emit(self.limit_line.value())
            return
        edges = [-math.inf, *self._edges[1:-1], math.inf]
        index = int(np.searchsorted(edges, self.value_at(event)))
        self.picked.emit(edges[index - 1], edges[index])

    def _move(self, limit: float) -> None:
        self.limit_line.setValue(limit)
        self._handle.setPos(limit, 1.05)


class YieldPlot(_Plot):
    def __init__(self) -> None:
        super().__init__(tr("Yield over time"), axisItems={"bottom": pyqtgraph.DateAxisItem()})
        self.getAxis("left").setWidth(64)
        self.curve = self.plot(
            pen=pyqtgraph.mkPen(theme.SECONDARY, width=2), symbol="o", symbolSize=8, symbolBrush=theme.SECONDARY
        )

    def show_overview(self, overview: Overview | None) -> None:
        if self._is_new(overview):
            spans, span_s = (overview.spans, overview.span_s) if overview else ([], 1)
            times, shares = [span.start + span_s / 2 for span in spans], [100 * span.ok / span.total for span in spans]
            self.curve.setData(times, shares)
            lowest = min(10 * (min(shares, default=0) // 10), 90)
            self.getAxis("left").setTicks([[(share, f"{share:.0f}%") for share in (lowest, (lowest + 100) / 2, 100)]])
            self.getAxis("bottom").setStyle(showValues=bool(spans))
            self.setYRange(lowest, 100, padding=0.12)
            self.setXRange(min(times, default=0) - span_s, max(times, default=0) + span_s)


class DefectBars(_Plot):
    def __init__(self) -> None:
        super().__init__(tr("Rejects by defect name"))
        self.hideAxis("bottom")
        self.getAxis("left").setWidth(230)
        self.bars = pyqtgraph.BarGraphItem(x0=0, y=[0], height=0.7, width=[0], brush=theme.TRACE, pen=None)
        self.addItem(self.bars)

    def show_overview(self, overview: Overview | None) -> None:
        if self._is_new(overview):
            defects = overview.defects[:_NAMES_SHOWN] if overview else []
            counts = [count for _, count in defects] or [0]
            self.bars.setOpts(y=-np.arange(len(counts)), width=counts)
            # Ticks are drawn as plain text, where pyqtgraph's labels would read markup.
            names = [name[:16] or tr("not named") for name, _ in defects]
            self.getAxis("left").setTicks([[(-row, f"{name}  {counts[row]}") for row, name in enumerate(names)]])
            self.setRange(xRange=(0, 1.05 * max(*counts, 1)), yRange=(0.4 - max(len(counts), 4), 0.6), padding=0)
