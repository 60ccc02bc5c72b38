"""Asks for the engineer's PIN."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from ism_desktop.core.wording import tr
from ism_desktop.station.session import Session
from ism_desktop.station.status import Status
from ism_desktop.ui import theme
from ism_desktop.ui.controls import Button, Field, attempt
from ism_desktop.ui.layout import SPARE, boxed, column, row
from ism_desktop.ui.screen import Screen


class Keypad(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._engineer, self.pin = session.engineer, Field(tr("Engineer's PIN"), secret=True)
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
        self._engineer.unlock(pin)
