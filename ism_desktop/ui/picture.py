"""A picture with zoom, pan, numbered marks and drawn areas."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import pyqtgraph
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QFont, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging import overlay
from ism_desktop.core.imaging.geometry import size_of
from ism_desktop.core.imaging.overlay import NEAR_LIMIT_RGB, OVER_LIMIT_RGB
from ism_desktop.core.records import Box, Inspection, Pixels, Spot
from ism_desktop.ui import theme

_MARK_RADIUS_PX = 22
_DRAG_PX = 12
_MAX_ZOOM, _LONGEST_PX = 16, 1280


def to_image(pixels: Pixels) -> QImage:
    """A copy of 8-bit RGB pixels."""
    image: QImage = pyqtgraph.functions.ndarray_to_qimage(pixels.copy(), QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


class Area(Enum):
    REGION, IGNORED, ZONE = auto(), auto(), auto()


@dataclass(frozen=True)
class Notes:
    """What is drawn over a picture."""

    marks: Sequence[Spot] = ()
    areas: Sequence[tuple[Area, Box]] = ()
    notice: str = ""
    """Dims the picture, to show that it is not live."""
    legend: bool = False


class PictureView(QWidget):
    clicked = Signal(Spot, float)
    """Where in the full-size picture, and how far a mark's ring reaches there."""
    drawn = Signal(Box)
    """While `drawing`: by a drag, or by a tap on each of two corners."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(320, 160)
        self.setAccessibleName(tr("Picture"))
        self.image: QImage | None = None
        self.notes, self._size = Notes(), QSizeF(1, 1)
        self._drawing, self._corners = False, list[Spot]()
        self._zoom, self._centre = 1.0, QPointF(0.5, 0.5)
        self._pressed_at: QPointF | None = None
        self._dragging = False

    def show_picture(self, pixels: Pixels | None, full_size: tuple[int, int] = (1, 1)) -> None:
        """`pixels` may be a shrunk copy; clicks and marks are in `full_size`."""
        self.image, self._size = None if pixels is None else to_image(pixels), QSizeF(*full_size)
        self.update()

    def annotate(self, notes: Notes, drawing: bool = False) -> None:
        if (notes, drawing) != (self.notes, self._drawing):
            self._corners = self._corners if drawing else []
            self.notes, self._drawing = notes, drawing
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

    def _to_picture(self, point: QPointF) -> Spot:
        area = self._area()
        at = (point - area.topLeft()) * (self._size.width() / area.width())
        return Spot(min(max(int(at.x()), 0), self._size.width() - 1), min(max(int(at.y()), 0), self._size.height() - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or not (self._drawing or self._zoom > 1):
            return
        step = event.position() - self._pressed_at
        self._dragging = self._dragging or step.manhattanLength() > _DRAG_PX
        if self._dragging and self._drawing:
            self._corners = [self._to_picture(point) for point in (self._pressed_at, event.position())]
            self.update()
        elif self._dragging:
            self._pressed_at = event.position()
            self._pan(step)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        area, spot, self._pressed_at = self._area(), self._to_picture(event.position()), None
        if self.image and self._drawing:
            self._corners = [*self._corners[:1], spot]
            if len(self._corners) == 2:
                box, self._corners = _spanned(self._corners), []
                if min(box.width, box.height) > 1:
                    self.drawn.emit(box)
            self.update()
        elif self.image and not self._dragging and area.contains(event.position()):
            self.clicked.emit(spot, _MARK_RADIUS_PX * self._size.width() / area.width())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.002 ** event.angleDelta().y())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), theme.SURROUND)
            if self.image:
                painter.setOpacity(0.25 if self.notes.notice else 1)
                painter.drawImage(self._area(), self.image)
                painter.setOpacity(1)
                pending = [(Area.REGION, _spanned(self._corners))] if self._corners else []
                for kind, box in [*self.notes.areas, *pending]:
                    corners = Spot(box.x - 0.5, box.y - 0.5), Spot(box.x + box.width - 0.5, box.y + box.height - 0.5)
                    _draw_area(painter, kind, QRectF(*map(self.to_widget, corners)))
                if self.notes.legend:
                    _draw_legend(painter, self.height())
                for number, mark in enumerate(self.notes.marks, start=1):
                    _draw_mark(painter, self.to_widget(mark), number)
            font = QFont(self.font())
            font.setPixelSize(24)
            painter.setFont(font)
            painter.setPen(theme.WHITE)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect().adjusted(40, 0, -40, 0), flags, self.notes.notice)


def _spanned(corners: Sequence[Spot]) -> Box:
    xs, ys = [int(corner.x) for corner in corners], [int(corner.y) for corner in corners]
    return Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def _draw_area(painter: QPainter, kind: Area, rectangle: QRectF) -> None:
    """A region is outlined, an ignored area is hatched, and the trigger's zone is dashed."""
    hatched = QBrush(QColor(theme.MARK), Qt.BrushStyle.DiagCrossPattern)
    painter.setBrush(hatched if kind is Area.IGNORED else Qt.BrushStyle.NoBrush)
    line = Qt.PenStyle.DashLine if kind is Area.ZONE else Qt.PenStyle.SolidLine
    for pen in (QPen(QColor(theme.WHITE), 7), QPen(QColor(theme.MARK), 3, line)):
        painter.setPen(pen)
        painter.drawRect(rectangle.adjusted(-1, -1, 1, 1))


def _draw_legend(painter: QPainter, bottom: int) -> None:
    font, left = QFont(painter.font()), 8.0
    font.setPixelSize(16)
    painter.setFont(font)
    for colour, text in ((NEAR_LIMIT_RGB, tr("Near limit")), (OVER_LIMIT_RGB, tr("Over limit"))):
        entry = QRectF(left - 8, bottom - 28, painter.fontMetrics().horizontalAdvance(text) + 40, 28)
        painter.fillRect(entry, theme.SURROUND)
        painter.fillRect(QRectF(left, bottom - 22, 16, 16), QColor(*colour))
        painter.setPen(theme.WHITE)
        painter.drawText(entry.adjusted(30, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
        left += entry.width()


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


class PartPicture(PictureView):
    """An inspected part, drawn with as many pixels as the screen shows and no more."""

    _shown: object = None

    def show_part(self, inspection: Inspection | None, heat: bool) -> None:
        if (wanted := (inspection, heat, self.size())) == self._shown:
            return
        self._shown = wanted
        if inspection is None or (pixels := inspection.frame.pixels) is None:
            self.show_picture(None)
            return
        width, height = size_of(pixels)
        shown = min(self.width() / width, self.height() / height) * self.devicePixelRatio()
        longest_px = min(round(max(width, height) * shown), _LONGEST_PX)
        drawn = overlay.draw(inspection, longest_px) if heat else overlay.displayable(pixels, longest_px)
        self.show_picture(drawn, (width, height))
