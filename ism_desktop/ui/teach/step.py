"""What the Teach screen asks of each of its steps."""

from PySide6.QtWidgets import QWidget

from ism_desktop.core.records import Box, Spot
from ism_desktop.session.session import Session
from ism_desktop.session.teach.draft import Draft
from ism_desktop.ui.teach.viewer import Viewer


class Step(QWidget):
    def __init__(self, session: Session, viewer: Viewer) -> None:
        super().__init__()
        self.session, self.editor, self.viewer = session, session.editor, viewer

    @property
    def draft(self) -> Draft:
        return self.editor.draft

    def title(self) -> str:
        return ""

    def title_suffix(self) -> str:
        """What follows the title on its button."""
        return ""

    def enter(self) -> None:
        self.session.camera.turn(False)

    def refresh(self) -> str:
        """Redraw, the viewer too, and give the next step for the message line."""
        raise NotImplementedError

    def click(self, spot: Spot, reach_px: float) -> None:
        pass

    def draw(self, box: Box) -> None:
        pass
