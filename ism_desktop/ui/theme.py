"""The palette, and small builders that give every widget the same look."""

from collections.abc import Callable

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QLabel, QLayout, QPushButton, QSizePolicy, QWidget

from ism_desktop.storage.resources import RESOURCES

WINDOW, PANEL, SURROUND = "#D9D9D9", "#ECECEC", "#333333"
TEXT, SECONDARY, TRACE, WHITE = "#1A1A1A", "#4D4D4D", "#6E6E6E", "#FFFFFF"
OK, NG, FAULT, MARK = "#F7F7F7", "#C43C00", "#3D1A6E", "#0072B2"
GAP_PX = 12


def apply(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.styleHints().setColorScheme(Qt.ColorScheme.Light)
    app.setStyleSheet((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    pyqtgraph.setConfigOptions(imageAxisOrder="row-major", foreground=SECONDARY)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """File names and typed text end up in labels, so none of them reads markup, or widens the window."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap or not text:
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


def button(text: str, pressed: Callable[[], object] | None = None, key: str = "", role: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("role", role)
    if pressed:
        widget.clicked.connect(lambda: pressed())
    if key:
        widget.setShortcut(key)
        widget.setToolTip(key)
    return widget


def toggle(text: str, checked: bool = False, key: str = "") -> QPushButton:
    widget = button(text, key=key)
    widget.setCheckable(True)
    widget.setChecked(checked)
    return widget


_Item = QWidget | QLayout | tuple[QWidget | QLayout, int]


def row(*items: _Item) -> QBoxLayout:
    """An item may be a pair with its share of the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, items)


def column(*items: _Item) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items)


def panel(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "panel")
    layout.setContentsMargins(GAP_PX, GAP_PX // 2, GAP_PX, GAP_PX // 2)
    frame.setLayout(layout)
    return frame


def _box(direction: QBoxLayout.Direction, items: tuple[_Item, ...]) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(GAP_PX)
    layout.setContentsMargins(0, 0, 0, 0)
    for item in items:
        child, share = item if isinstance(item, tuple) else (item, 0)
        if isinstance(child, QLayout):
            layout.addLayout(child, share)
        else:
            layout.addWidget(child, share)
    return layout
