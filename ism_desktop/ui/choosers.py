"""Choosing files and sources. Nothing here is modal, so the line stays in view and can be stopped."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QFileSystemModel, QLineEdit, QListView, QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.session.camera_list import CameraList
from ism_desktop.ui import theme
from ism_desktop.ui.controls import Action, Button, Field, attempt, label
from ism_desktop.ui.layout import column, even, row

FOLDER, FILE, FILES = (
    QFileDialog.FileMode.Directory,
    QFileDialog.FileMode.ExistingFile,
    QFileDialog.FileMode.ExistingFiles,
)


def choose(
    owner: QWidget, title: str, mode: QFileDialog.FileMode, then: Callable[[list[Path]], object], names: str = ""
) -> None:
    dialog = QFileDialog(owner.window(), title, "", names)
    # The system's own dialog is always modal.
    dialog.setOptions(QFileDialog.Option.DontUseNativeDialog)
    dialog.setFileMode(mode)
    dialog.setViewMode(QFileDialog.ViewMode.List)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: attempt(owner, lambda: then([Path(name) for name in dialog.selectedFiles()])))
    # A double click is hard in gloves, so one tap opens a folder.
    if listing := dialog.findChild(QListView, "listView"):
        listing.clicked.connect(lambda index: _enter(dialog, index.data(QFileSystemModel.Roles.FilePathRole)))
    dialog.resize(1000, 600)
    dialog.show()


def _enter(dialog: QFileDialog, path: str) -> None:
    if Path(path).is_dir():
        dialog.setDirectory(path)
        if name := dialog.findChild(QLineEdit, "fileNameEdit"):
            name.clear()


def choose_one(
    owner: QWidget, title: str, mode: QFileDialog.FileMode, then: Callable[[Path], object], names: str = ""
) -> None:
    choose(owner, title, mode, lambda paths: then(paths[0]), names)


def source_choices(
    owner: QWidget,
    camera_list: CameraList,
    chosen: Callable[[SourceChoice], object],
    folders: bool,
    replay: bool = False,
) -> Iterator[tuple[str, Action]]:
    """The lines of a menu of sources."""

    def browse(kind: SourceKind, title: str, names: str = "") -> tuple[str, Action]:
        mode = FILE if kind in (SourceKind.VIDEO, SourceKind.GENICAM) else FOLDER
        then = ask_serial if kind is SourceKind.GENICAM else lambda path: chosen(SourceChoice(kind, str(path)))
        return f"{title}…", partial(choose_one, owner, title, mode, then, names)

    def ask_serial(producer: Path) -> None:
        fields = [Field(tr("Serial number, if there are several cameras"))]
        Question(
            owner,
            "GenICam",
            fields,
            lambda serial: chosen(SourceChoice(SourceKind.GENICAM, f"{producer}#{serial}".rstrip("#"))),
        )

    def ask_address() -> None:
        fields = [
            Field(tr("Address, such as rtsp://192.168.0.90/stream")),
            Field(tr("User")),
            Field(tr("Password"), secret=True),
        ]
        Question(owner, tr("Network camera"), fields, lambda *typed: chosen(SourceChoice.stream(*typed)))

    for name, camera in camera_list.cameras():
        yield name, partial(chosen, camera)
    yield tr("Network camera") + "…", ask_address
    yield tr("Search for Basler cameras"), camera_list.search_basler
    yield browse(SourceKind.GENICAM, tr("GenICam camera"), "GenTL (*.cti)")
    if folders:
        yield browse(SourceKind.FOLDER, tr("Watch a folder"))
    if replay:
        yield browse(SourceKind.REPLAY, tr("Replay a folder"))
    yield browse(SourceKind.VIDEO, tr("Video file"))
    yield tr("Simulated line"), partial(chosen, SourceChoice(SourceKind.SIMULATED))


class Question(QDialog):
    """A few fields in a small window."""

    def __init__(self, owner: QWidget, title: str, fields: list[Field], answered: Callable[..., object]) -> None:
        super().__init__(owner.window())
        self.fields = fields
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.ok_button = Button(tr("OK"), self.accept, role="primary")
        self.ok_button.setDefault(True)
        self.accepted.connect(lambda: attempt(owner, lambda: answered(*(field.text() for field in fields))))
        layout = column(row(label(title, "heading")), *fields, even(Button(tr("Cancel"), self.reject), self.ok_button))
        layout.setContentsMargins(*[2 * theme.GAP_PX] * 4)
        self.setLayout(layout)
        self.setFixedWidth(640)
        self.show()
