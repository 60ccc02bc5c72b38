"""The score trend, and the heat map's legend."""

import math
from collections.abc import Sequence

import pyqtgraph
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ism_desktop.core.overlay import NEAR_LIMIT_RGB, OVER_LIMIT_RGB
from ism_desktop.core.records import TYPICAL_SCORE, Verdict
from ism_desktop.station.line import TREND_PARTS, TrendPoint
from ism_desktop.ui import theme

_LEAST_PARTS_SHOWN = 40


class TrendPlot(pyqtgraph.PlotWidget):  # type: ignore[misc]
    """Rejects are crosses and faults are gaps. The range is tied to the limit; higher scores sit on the top edge."""

    def __init__(self) -> None:
        super().__init__(background=theme.PANEL, enableMenu=False)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setAccessibleName(self.tr("Score trend"))
        font = QFont()
        font.setPixelSize(16)
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(tickFont=font, maxTickLevel=0)
        self.getAxis("left").setWidth(44)
        self.curve = self.plot(pen=pyqtgraph.mkPen(theme.TRACE, width=2), connect="finite", antialias=True)
        self.rejects = self.plot(pen=None, symbol="x", symbolSize=16, symbolBrush=theme.NG, symbolPen=None)
        self.faults = self.plot(pen=None, symbol="d", symbolSize=16, symbolBrush=theme.FAULT, symbolPen=None)
        self.limit_line = pyqtgraph.InfiniteLine(
            angle=0,
            pen=pyqtgraph.mkPen(theme.TEXT, width=2, style=Qt.PenStyle.DashLine),
            label=self.tr("Reject limit") + " {value:.1f}",
            labelOpts={"position": 0.005, "color": theme.TEXT, "anchors": [(0, 1), (0, 1)]},
        )
        self.limit_line.label.setFont(font)
        self.addItem(self.limit_line)
        self._shown: object = ()

    def show_trend(self, points: Sequence[TrendPoint], limit: float | None) -> None:
        if (points, limit) == self._shown:
            return
        self._shown = points, limit
        self.limit_line.setVisible(limit is not None)
        limit = limit or 2 * TYPICAL_SCORE
        top = TYPICAL_SCORE + 3 * (limit - TYPICAL_SCORE)
        self.limit_line.setValue(limit)
        self.getAxis("left").setTicks([[(score, f"{score:.0f}") for score in (0, TYPICAL_SCORE, limit, top)]])
        heights = [math.nan if p.verdict is Verdict.FAULT else min(max(p.score, 0), top) for p in points]
        self.curve.setData([point.number for point in points], heights)
        for marks, verdict in ((self.rejects, Verdict.NG), (self.faults, Verdict.FAULT)):
            chosen = [index for index, point in enumerate(points) if point.verdict is verdict]
            marks.setData(
                [points[i].number for i in chosen], [heights[i] if verdict is Verdict.NG else 0 for i in chosen]
            )
        last = max(points[-1].number if points else 0, _LEAST_PARTS_SHOWN)
        self.setRange(xRange=(max(0, last - TREND_PARTS), last + 1), yRange=(-0.1 * top, 1.1 * top), padding=0)


class HeatLegend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(130)

    def paintEvent(self, event: QPaintEvent) -> None:
        entries = (OVER_LIMIT_RGB, self.tr("Over limit")), (NEAR_LIMIT_RGB, self.tr("Near limit"))
        with QPainter(self) as painter:
            for index, (colour, text) in enumerate(entries):
                top = self.height() / 2 - 24 + 28 * index
                painter.setBrush(QColor(*colour))
                painter.drawRect(QRectF(1, top, 20, 20))
                painter.drawText(QRectF(28, top - 2, self.width(), 24), Qt.AlignmentFlag.AlignVCenter, text)
