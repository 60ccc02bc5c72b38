"""The strip of recent rejects."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging import overlay
from ism_desktop.core.part_result import Part
from ism_desktop.core.records import Pixels, Verdict
from ism_desktop.session.worker import Worker
from ism_desktop.station.recording.recorder import Recorder
from ism_desktop.ui import theme
from ism_desktop.ui.thumbnails import Caption, Thumbnails, draw_thumbnail

_CELL_PX = 92


class RejectStrip(QWidget):
    """The newest is on the left."""

    picked = Signal(object)

    def __init__(self, recorder: Recorder, pictures: Worker) -> None:
        super().__init__()
        self.setAccessibleName(tr("Recent rejects"))
        self.setFixedHeight(theme.RUN_TOUCH_PX)
        self._recorder, self._thumbnails = recorder, Thumbnails(pictures, self.update)
        self.parts: Sequence[Part] = ()
        self._held = 0

    def show_rejects(self, parts: Sequence[Part], held: Part | None) -> None:
        shown = parts[::-1][: (self.width() + theme.GAP_PX) // (_CELL_PX + theme.GAP_PX)], held.number if held else 0
        if shown != (self.parts, self._held):
            self.parts, self._held = shown
            self.update()

    def cell(self, index: int) -> QRect:
        return QRect(index * (_CELL_PX + theme.GAP_PX), 0, _CELL_PX, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, part in enumerate(self.parts):
            if self.cell(index).contains(event.position().toPoint()):
                self.picked.emit(part)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.parts:
                painter.fillRect(self.rect(), theme.PANEL)
                painter.setPen(theme.SECONDARY)
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, tr("Recent rejects appear here"))
            for index, part in enumerate(self.parts):
                image = self._thumbnails.get(part.number, partial(self._read, part, self.devicePixelRatio()))
                caption = Caption(f"{'✕' if part.verdict is Verdict.NG else '◆'} {part.number}")
                draw_thumbnail(painter, self.cell(index), image, caption, part.number == self._held)

    def _read(self, part: Part, scale: float) -> Pixels | None:
        judged = self._recorder.as_judged(part)
        return overlay.draw(judged, round(_CELL_PX * scale)) if judged else None
