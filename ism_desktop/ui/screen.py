"""What the window asks of each of its screens."""

from PySide6.QtWidgets import QWidget

from ism_desktop.station.status import Status


class Prompt(str):
    """A next step that the screen is waiting for, so it comes before warnings."""


class Screen(QWidget):
    def refresh(self, status: Status) -> str:
        """Redraw what has changed, and give the next step for the message line."""
        raise NotImplementedError

    def enter(self) -> None:
        pass

    def leave(self) -> None:
        pass
