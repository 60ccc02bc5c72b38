"""The verdict tile. Each state has a word and a shape, so that colour is never the only cue."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.ui import theme

_CROSS = ([(-1, -1), (1, 1)], [(-1, 1), (1, -1)])
_DIAMOND = ([(0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0), (0, -1.2)], [(0, -0.5), (0, 0.1)], [(0, 0.5), (0, 0.51)])
_HOURGLASS = ([(-0.7, -1), (0.7, -1), (-0.7, 1), (0.7, 1), (-0.7, -1)],)
_SQUARE = ([(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8), (-0.8, -0.8)],)
# Fill, ink, border and shape.
_LOOKS: dict[str, tuple[str, str, Qt.PenStyle, Sequence[Sequence[tuple[float, float]]]]] = {
    "OK": (theme.OK, theme.TEXT, Qt.PenStyle.SolidLine, ([(-1, 0.1), (-0.3, 0.8), (1, -0.8)],)),
    "NG": (theme.NG, theme.WHITE, Qt.PenStyle.NoPen, _CROSS),
    "FAULT": (theme.FAULT, theme.WHITE, Qt.PenStyle.DotLine, _DIAMOND),
    "WAITING": (theme.WINDOW, theme.SECONDARY, Qt.PenStyle.DashLine, _HOURGLASS),
    "STOPPED": (theme.WINDOW, theme.SECONDARY, Qt.PenStyle.DashLine, _SQUARE),
}


def spoken(state: str) -> str:
    """OK and NG are the same in every factory."""
    return {"FAULT": tr("FAULT"), "WAITING": tr("WAITING"), "STOPPED": tr("STOPPED")}.get(state, str(state))


class VerdictTile(QWidget):
    def __init__(self, width_px: int, height_px: int) -> None:
        super().__init__()
        self.setFixedSize(width_px, height_px)
        self.state, self._detail = "STOPPED", ""
        self.setAccessibleName(spoken(self.state))

    def show_state(self, state: str, detail: str = "") -> None:
        if (state, detail) != (self.state, self._detail):
            self.state, self._detail = state, detail
            self.setAccessibleName(f"{spoken(state)} {detail}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (fill, ink, border, shape), word = _LOOKS[self.state], spoken(self.state)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), fill)
            width = self.height() // 20 if self.state == "FAULT" else 2
            painter.setPen(QPen(QColor(ink), width, border, Qt.PenCapStyle.FlatCap))
            painter.drawRect(QRectF(self.rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2))

            word_area = QRectF(self.rect()).adjusted(0, 0, 0, -40 if self._detail else 0)
            font = QFont(self.font())
            font.setBold(True)
            font.setPixelSize(round(self.height() * 0.56))
            # The shape and its gap take about 1.2 letter heights.
            needed = QFontMetrics(font).horizontalAdvance(word) + font.pixelSize()
            shrink = min(1, 0.9 * self.width() / needed)
            font.setPixelSize(round(font.pixelSize() * shrink))
            size, left = font.pixelSize(), (self.width() - needed * shrink) / 2
            centre = QPointF(left + 0.4 * size, word_area.center().y())
            pen = QPen(QColor(ink), size / (9 if len(self.state) == 2 else 14), c=Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            for stroke in shape:
                painter.drawPolyline([centre + QPointF(x, y) * 0.31 * size for x, y in stroke])
            painter.setFont(font)
            painter.drawText(word_area.adjusted(left + size, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, word)

            font.setBold(False)
            font.setPixelSize(24)
            painter.setFont(font)
            painter.drawText(
                QRectF(0, self.height() - 64, self.width(), 48), Qt.AlignmentFlag.AlignCenter, self._detail
            )
