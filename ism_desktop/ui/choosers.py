"""Choosing files and sources. Nothing here is modal, so the line stays in view and can be stopped."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from ism_desktop.devices.sources import SourceChoice, SourceKind

_CAMERAS = 3


def choose(
    parent: QWidget,
    title: str,
    mode: QFileDialog.FileMode,
    then: Callable[[list[Path]], None],
    start: Path | None = None,
) -> None:
    dialog = QFileDialog(parent.window(), title, str(start or ""))
    # The system's own dialog is always modal.
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    dialog.setFileMode(mode)
    dialog.setViewMode(QFileDialog.ViewMode.List)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.resize(900, 540)
    dialog.show()


class SourceMenu(QMenu):
    def __init__(self, parent: QWidget, chosen: Callable[[SourceChoice], None], folders: bool) -> None:
        super().__init__(parent)
        self._parent, self._chosen = parent, chosen
        for number in range(_CAMERAS):
            choice = SourceChoice(SourceKind.CAMERA, str(number))
            self.addAction(self.describe(choice), partial(self._pick, choice))
        if folders:
            self.addAction(self.tr("Folder…"), lambda: self._browse(SourceKind.FOLDER, self.tr("Folder to inspect")))
        self.addAction(self.tr("Video file…"), lambda: self._browse(SourceKind.VIDEO, self.tr("Video to play")))
        simulated = SourceChoice(SourceKind.SIMULATED)
        self.addAction(self.describe(simulated), partial(self._pick, simulated))

    def describe(self, choice: SourceChoice) -> str:
        if choice.kind is SourceKind.SIMULATED:
            return self.tr("Simulated line")
        if choice.kind is SourceKind.CAMERA:
            return self.tr("USB camera {}").format(int(choice.address) + 1)
        kind = self.tr("Folder {}") if choice.kind is SourceKind.FOLDER else self.tr("Video {}")
        return kind.format(Path(choice.address).name)

    def _pick(self, choice: SourceChoice, _checked: bool = False) -> None:
        self._chosen(choice)

    def _browse(self, kind: SourceKind, title: str) -> None:
        mode = QFileDialog.FileMode.Directory if kind is SourceKind.FOLDER else QFileDialog.FileMode.ExistingFile
        choose(self._parent, title, mode, lambda paths: self._chosen(SourceChoice(kind, str(paths[0]))))
