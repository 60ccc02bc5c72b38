"""A picture with zoom, pan and numbered marks."""

from collections.abc import Sequence

import pyqtgraph
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QImage, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from ism_desktop.core.records import Pixels, Spot
from ism_desktop.ui import theme

_MARK_RADIUS_PX = 22
_DRAG_PX = 12
_MAX_ZOOM = 16


def to_image(pixels: Pixels) -> QImage:
    """A copy of 8-bit RGB pixels."""
    image: QImage = pyqtgraph.functions.ndarray_to_qimage(pixels.copy(), QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


class PictureView(QWidget):
    clicked = Signal(Spot, float)
    """Where in the full-size picture, and how far a mark's ring reaches there."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(320, 200)
        self.image: QImage | None = None
        self._size, self._marks, self._notice = QSizeF(1, 1), tuple[Spot, ...](), ""
        self._zoom, self._centre = 1.0, QPointF(0.5, 0.5)
        self._pressed_at: QPointF | None = None
        self._dragging = False

    def show_picture(self, pixels: Pixels | None, full_size: tuple[int, int] = (1, 1)) -> None:
        """`pixels` may be a shrunk copy; clicks and marks are in `full_size`."""
        self.image, self._size = None if pixels is None else to_image(pixels), QSizeF(*full_size)
        self.update()

    def annotate(self, marks: Sequence[Spot] = (), notice: str = "") -> None:
        """A notice dims the picture, to show that it is not live."""
        if (tuple(marks), notice) != (self._marks, self._notice):
            self._marks, self._notice = tuple(marks), notice
            self.update()

    def zoom(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 1), _MAX_ZOOM)
        self._pan(QPointF())

    def fit(self) -> None:
        self.zoom(0)

    def to_widget(self, spot: Spot) -> QPointF:
        area = self._area()
        return area.topLeft() + QPointF(spot.x + 0.5, spot.y + 0.5) * (area.width() / self._size.width())

    def _area(self) -> QRectF:
        size = self._size.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio) * self._zoom
        offset = QPointF(self._centre.x() * size.width(), self._centre.y() * size.height())
        return QRectF(QRectF(self.rect()).center() - offset, size)

    def _pan(self, by: QPointF) -> None:
        def along(centre: float, step: float, view: float, picture: float) -> float:
            half = min(view / picture / 2, 0.5)
            return min(max(centre - step / picture, half), 1 - half)

        area = self._area()
        self._centre = QPointF(
            along(self._centre.x(), by.x(), self.width(), area.width()),
            along(self._centre.y(), by.y(), self.height(), area.height()),
        )
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or self._zoom == 1:
            return
        step = event.position() - self._pressed_at
        if self._dragging or step.manhattanLength() > _DRAG_PX:
            self._pressed_at, self._dragging = event.position(), True
            self._pan(step)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        area, self._pressed_at = self._area(), None
        if self.image and not self._dragging and area.contains(event.position()):
            scale = self._size.width() / area.width()
            at = (event.position() - area.topLeft()) * scale
            spot = Spot(min(int(at.x()), self._size.width() - 1), min(int(at.y()), self._size.height() - 1))
            self.clicked.emit(spot, _MARK_RADIUS_PX * scale)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.002 ** event.angleDelta().y())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), theme.SURROUND)
            if self.image:
                painter.setOpacity(0.25 if self._notice else 1)
                painter.drawImage(self._area(), self.image)
                painter.setOpacity(1)
                for number, mark in enumerate(self._marks, start=1):
                    _draw_mark(painter, self.to_widget(mark), number)
            font = QFont(self.font())
            font.setPixelSize(24)
            painter.setFont(font)
            painter.setPen(theme.WHITE)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect().adjusted(40, 0, -40, 0), flags, self._notice)


def _draw_mark(painter: QPainter, centre: QPointF, number: int) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in ((theme.WHITE, 7), (theme.MARK, 3)):
        painter.setPen(pyqtgraph.mkPen(colour, width=width))
        painter.drawEllipse(centre, _MARK_RADIUS_PX, _MARK_RADIUS_PX)
    badge = QRectF(centre + QPointF(_MARK_RADIUS_PX - 8, -_MARK_RADIUS_PX - 16), QSizeF(26, 26))
    painter.setPen(theme.WHITE)
    painter.setBrush(QColor(theme.MARK))
    painter.drawEllipse(badge)
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(number))
