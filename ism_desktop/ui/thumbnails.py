"""A grid of pictures, read in the background as they come into view."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate

from ism_desktop.core.imaging.overlay import displayable
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Pixels
from ism_desktop.session.worker import Worker
from ism_desktop.teaching.features import example_pixels
from ism_desktop.ui import theme
from ism_desktop.ui.controls import scroll_by_touch
from ism_desktop.ui.picture import to_image

_CELL, _CAPTION_PX = QSize(98, 108), 22
_KEPT, _AT_ONCE = 500, 4
_ROOT = QModelIndex()
_Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Caption:
    text: str
    warning: bool = False


class Thumbnails:
    """The latest few hundred. Few are asked for at a time, so that after a quick scroll the visible ones come first."""

    def __init__(self, worker: Worker, arrived: Callable[[], None]) -> None:
        self._worker, self._arrived = worker, arrived
        self._images: OrderedDict[object, QImage] = OrderedDict()
        self._asked: set[object] = set()

    def get(self, key: object, read: Callable[[], Pixels | None]) -> QImage | None:
        if key not in self._images and key not in self._asked and len(self._asked) < _AT_ONCE and self._worker.has_room:
            self._asked.add(key)
            self._worker.submit(lambda _: read(), partial(self._keep, key), lambda _: self._keep(key, None))
        return self._images.get(key)

    def _keep(self, key: object, pixels: Pixels | None) -> None:
        self._asked.discard(key)
        self._images[key] = QImage() if pixels is None else to_image(pixels)
        if len(self._images) > _KEPT:
            self._images.popitem(last=False)
        self._arrived()


def draw_thumbnail(painter: QPainter, cell: QRect, image: QImage | None, caption: Caption, chosen: bool) -> None:
    frame, strip = cell.adjusted(0, 0, 0, -_CAPTION_PX), cell.adjusted(0, cell.height() - _CAPTION_PX, 0, 0)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.fillRect(frame, theme.SURROUND)
    if image and not image.isNull():
        target = QRect(frame.topLeft(), image.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
        target.moveCenter(frame.center())
        painter.drawImage(target, image)
    painter.fillRect(strip, theme.MARK if chosen else theme.WARNING if caption.warning else theme.OK)
    font = QFont(painter.font())
    font.setPixelSize(14)
    painter.setFont(font)
    painter.setPen(QColor(theme.WHITE if chosen else theme.TEXT))
    text = painter.fontMetrics().elidedText(
        "▲ " * caption.warning + caption.text, Qt.TextElideMode.ElideRight, strip.width() - 4
    )
    painter.drawText(strip, Qt.AlignmentFlag.AlignCenter, text)
    if chosen:
        painter.setPen(QPen(QColor(theme.MARK), 4, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(cell.adjusted(2, 2, -2, -2))
    painter.restore()


class _Model(QAbstractListModel):
    examples: tuple[Example, ...] = ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.examples)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        return self.examples[index.row()].name if role == Qt.ItemDataRole.AccessibleTextRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: "ThumbnailGrid", worker: Worker) -> None:
        super().__init__(grid)
        self._grid, self._thumbnails = grid, Thumbnails(worker, grid.viewport().update)

    def sizeHint(self, option: Any, index: _Index) -> QSize:
        return _CELL

    def paint(self, painter: QPainter, option: Any, index: _Index) -> None:
        example, side_px = self._grid.examples[index.row()], round(_CELL.width() * self._grid.devicePixelRatio())
        image = self._thumbnails.get(example.sha256, lambda: displayable(example_pixels(example), side_px))
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        draw_thumbnail(painter, option.rect.adjusted(2, 2, -2, -2), image, self._grid.caption(example), chosen)


class ThumbnailGrid(QListView):
    def __init__(self, name: str, worker: Worker, caption: Callable[[Example], Caption]) -> None:
        super().__init__()
        self.caption, self._model = caption, _Model()
        self.keeps_current = True
        """Cleared when the chosen pictures are labelled, so that the next one comes up in their place."""
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, worker))
        self.setObjectName("thumbnails")
        self.setAccessibleName(name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setMinimumHeight(_CELL.height())
        self.select_many(False)
        scroll_by_touch(self)

    @property
    def examples(self) -> tuple[Example, ...]:
        return self._model.examples

    @property
    def current(self) -> Example | None:
        row = self.currentIndex().row()
        return self.examples[row] if row >= 0 else None

    @property
    def chosen(self) -> list[Example]:
        ranges = self.selectionModel().selection()
        return [
            self.examples[row]
            for n in range(ranges.count())
            for row in range(ranges.at(n).top(), ranges.at(n).bottom() + 1)
        ]

    def select_many(self, by_tapping: bool) -> None:
        modes = QListView.SelectionMode
        self.setSelectionMode(modes.MultiSelection if by_tapping else modes.ExtendedSelection)
        if by_tapping:
            self.clearSelection()

    def keyboardSearch(self, search: str) -> None:
        """Letters are shortcuts."""

    def show_examples(self, examples: tuple[Example, ...]) -> None:
        """What is chosen stays chosen. When it is gone, the one that takes its place is."""
        if examples is self.examples:
            return
        current, row, chosen = self.current, self.currentIndex().row(), self.chosen
        rows = {example.sha256: number for number, example in enumerate(examples)}
        scrolled = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.examples = examples
        self._model.endResetModel()
        # Until somebody has chosen one, the first stays in view, which is the most suspicious.
        row = rows.get(current.sha256, row) if current and row and self.keeps_current else row
        self.setCurrentIndex(self._model.index(min(max(row, 0), len(examples) - 1)))
        if (
            len(chosen) > 1
            and (kept := [rows[each.sha256] for each in chosen[:_KEPT] if each.sha256 in rows])
            and self.keeps_current
        ):
            selection = QItemSelection()
            for index in map(self._model.index, kept):
                selection.select(index, index)
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.keeps_current = True
