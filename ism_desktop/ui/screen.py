"""What the window asks of each of its screens."""

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from ism_desktop.station.status import Status
from ism_desktop.ui.controls import Action, attempt


class Screen(QWidget):
    def refresh(self, status: Status) -> str:
        """Redraw what has changed, and give the next step for the message line."""
        raise NotImplementedError

    def enter(self) -> None:
        pass

    def leave(self) -> None:
        pass


def shortcut(owner: QWidget, key: str, name: str, action: Action) -> None:
    """A key that has no button of its own. It works while its owner is on screen."""
    made = QShortcut(key, owner)
    made.setWhatsThis(name)
    made.activated.connect(lambda: attempt(owner, action))
