"""A list in columns, with rows that a glove can hit."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from ism_desktop.ui import theme
from ism_desktop.ui.controls import scroll_by_touch


class Table(QTableWidget):
    def __init__(self, name: str, titles: Sequence[str], stretched: Sequence[int]) -> None:
        super().__init__(0, len(titles))
        self._stretched = stretched
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels(list(titles))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.TOUCH_PX)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        for index in range(len(titles)):
            header.setSectionResizeMode(
                index, QHeaderView.ResizeMode.Stretch if index in stretched else QHeaderView.ResizeMode.Fixed
            )
        scroll_by_touch(self)

    def show_rows(self, rows: Sequence[Sequence[str]], current: int = 0) -> None:
        self.setRowCount(len(rows))
        for row, cells in enumerate(rows):
            for index, text in enumerate(cells):
                self.setItem(row, index, QTableWidgetItem(text))
        for index in set(range(self.columnCount())) - set(self._stretched):
            self.resizeColumnToContents(index)
        self.setCurrentCell(min(max(current, 0), len(rows) - 1), 0)

    def step(self, by: int) -> None:
        if 0 <= self.currentRow() + by < self.rowCount():
            self.setCurrentCell(self.currentRow() + by, 0)

    def keyboardSearch(self, search: str) -> None:
        """Letters are shortcuts."""
