"""A grid of a pile's pictures, read in the background as they come into view."""

from collections import OrderedDict
from functools import partial
from pathlib import PurePosixPath

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListView

from ism_desktop.core.overlay import displayable
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Pixels
from ism_desktop.station.reading import example_pixels
from ism_desktop.station.worker import Worker
from ism_desktop.ui import theme
from ism_desktop.ui.picture import to_image

_SIDE_PX = 84
_KEPT = 500
_AT_ONCE = 4
_ROOT = QModelIndex()


class ThumbnailModel(QAbstractListModel):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.examples: tuple[Example, ...] = ()
        self._worker = worker
        self._icons: OrderedDict[str, QIcon] = OrderedDict()
        self._asked: set[str] = set()
        self._blank = QPixmap(_SIDE_PX, _SIDE_PX)
        self._blank.fill(theme.WINDOW)

    def show_examples(self, examples: tuple[Example, ...]) -> None:
        same_rows = [example.sha256 for example in examples] == [example.sha256 for example in self.examples]
        if same_rows:
            self.examples = examples
            self._redraw()
        else:
            self.beginResetModel()
            self.examples = examples
            self.endResetModel()

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.examples)

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        example = self.examples[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            marked = self.tr("{} marked").format(len(example.clicks))
            return marked if example.clicks else PurePosixPath(example.name).name
        if role == Qt.ItemDataRole.SizeHintRole:
            return QSize(_SIDE_PX + 10, _SIDE_PX + 28)
        if role != Qt.ItemDataRole.DecorationRole:
            return None
        key = example.sha256
        # Few are asked for at a time, so that after a quick scroll the visible ones come first.
        if key not in self._icons and key not in self._asked and len(self._asked) < _AT_ONCE:
            self._asked.add(key)
            arrived = partial(self._arrived, key)
            self._worker.submit(
                lambda _: displayable(example_pixels(example), _SIDE_PX), arrived, lambda _: arrived(None)
            )
        return self._icons.get(key) or QIcon(self._blank)

    def _arrived(self, key: str, pixels: Pixels | None) -> None:
        self._asked.discard(key)
        pixmap = self._blank if pixels is None else QPixmap.fromImage(to_image(pixels))
        icon = self._icons[key] = QIcon(pixmap)
        icon.addPixmap(pixmap, QIcon.Mode.Selected)
        if len(self._icons) > _KEPT:
            self._icons.popitem(last=False)
        self._redraw()

    def _redraw(self) -> None:
        if self.examples:
            self.dataChanged.emit(self.index(0), self.index(len(self.examples) - 1), [Qt.ItemDataRole.DecorationRole])


class ThumbnailGrid(QListView):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.thumbnails = ThumbnailModel(worker)
        self.setModel(self.thumbnails)
        self.setObjectName("thumbnails")
        self.setAccessibleName(self.tr("Taught pictures"))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setIconSize(QSize(_SIDE_PX, _SIDE_PX))
        self.setUniformItemSizes(True)
        self.setSpacing(2)

    @property
    def chosen(self) -> Example | None:
        row = self.currentIndex().row()
        return self.thumbnails.examples[row] if row >= 0 else None

    def show_examples(self, examples: tuple[Example, ...], row: int | None = None) -> None:
        """Keep the chosen row, or choose `row`."""
        if examples is not self.thumbnails.examples:
            row = self.currentIndex().row() if row is None else row
            self.thumbnails.show_examples(examples)
            self.setCurrentIndex(self.thumbnails.index(min(max(row, 0), len(examples) - 1)))
