"""Rows, columns and panels."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QStackedWidget, QWidget

from ism_desktop.ui.theme import GAP_PX

SPARE = None
"""An item that takes the room that is left."""
_Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def row(*items: _Item, gap: int = GAP_PX) -> QBoxLayout:
    """An item may be a pair with its share of the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, items, gap)


def column(*items: _Item, gap: int = GAP_PX) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap)


def even(*widgets: QWidget) -> QBoxLayout:
    return row(*((widget, 1) for widget in widgets))


def boxed(layout: QLayout, width: int = 0) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    if width:
        widget.setFixedWidth(width)
    return widget


def panel(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "panel")
    layout.setContentsMargins(GAP_PX, GAP_PX // 3, GAP_PX, GAP_PX // 3)
    frame.setLayout(layout)
    return frame


def stack(*pages: QWidget) -> QStackedWidget:
    stacked = QStackedWidget()
    for page in pages:
        stacked.addWidget(page)
    return stacked


def _box(direction: QBoxLayout.Direction, items: tuple[_Item, ...], gap: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(gap)
    layout.setContentsMargins(0, 0, 0, 0)
    for item in items:
        child, share = item if isinstance(item, tuple) else (item, 0)
        if child is None:
            layout.addStretch(1)
        elif isinstance(child, QLayout):
            layout.addLayout(child, share)
        else:
            layout.addWidget(child, share)
    return layout
