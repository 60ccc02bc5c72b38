"""Asks for the engineer's PIN."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.station.status import Status
from ism_desktop.ui import theme
from ism_desktop.ui.controls import Button, Field, attempt
from ism_desktop.ui.layout import SPARE, boxed, column, row
from ism_desktop.ui.screen import Screen


class Keypad(Screen):
    def __init__(self, entered: Callable[[str], object]) -> None:
        super().__init__()
        self._entered, self.pin = entered, Field(tr("Engineer's PIN"), secret=True)
        self.pin.returnPressed.connect(lambda: attempt(self, self._unlock))
        self.digits = {digit: Button(digit, partial(self.pin.insert, digit)) for digit in "1234567890"}
        self.unlock_button = Button(tr("Unlock"), self._unlock, role="primary")
        *nine, zero = self.digits.values()
        grid = QGridLayout()
        grid.setSpacing(theme.GAP_PX)
        for index, button in enumerate([*nine, Button(tr("Clear"), self.pin.clear), zero, self.unlock_button]):
            button.setFixedSize(124, theme.RUN_TOUCH_PX)
            grid.addWidget(button, *divmod(index, 3))
        self.setLayout(row(SPARE, boxed(column(SPARE, self.pin, grid, SPARE), 3 * 124 + 2 * theme.GAP_PX), SPARE))

    def showEvent(self, event: object) -> None:
        self.pin.setFocus()

    def refresh(self, status: Status) -> str:
        return tr("Recipes and settings are guarded. Enter the engineer's PIN.")

    def _unlock(self) -> None:
        pin = self.pin.text()
        self.pin.clear()
        self._entered(pin)


class KeypadDialog(QDialog):
    def __init__(self, owner: QWidget, entered: Callable[[str], object]) -> None:
        def close_and_hand_on(pin: str) -> None:
            self.accept()
            entered(pin)

        super().__init__(owner.window())
        self.keypad = Keypad(close_and_hand_on)
        self.setWindowTitle(tr("Engineer's PIN"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layout = column(self.keypad, Button(tr("Cancel"), self.reject))
        layout.setContentsMargins(*[theme.GAP_PX] * 4)
        self.setLayout(layout)
        self.show()
