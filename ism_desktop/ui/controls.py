"""Buttons and fields that suit gloves, fit every language, and show users' text as text."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QShortcut, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QComboBox,
    QLabel,
    QLineEdit,
    QListView,
    QMenu,
    QPushButton,
    QScroller,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from ism_desktop.core.errors import Refusal
from ism_desktop.ui import theme

Action = Callable[[], object]
_PADDING_PX, _SIZES_PX = 7, (18, 16, 15, 14)


_WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_LISTED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


def attempt(widget: QWidget, action: Action) -> None:
    """Do what the user asked for. If the station refuses, the message line says why."""
    window: Any = widget.window()
    window = window.parent() or window  # A dialog belongs to the main window.
    window.session.messages.clear()
    try:
        action()
    except (Refusal, OSError) as error:
        window.refuse(str(Refusal.of(error)))


def shortcut(owner: QWidget, key: str, name: str, action: Action) -> None:
    """It works while its owner is on screen and enabled. `name` is for the list of keys."""
    made = QShortcut(key, owner)
    made.setWhatsThis(name)
    made.setAutoRepeat(key in ("Left", "Right"))
    made.activated.connect(lambda: attempt(owner, action))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """File names and typed text end up in labels, so none of them reads markup, or widens the window."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap or not text:
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


class ElidedLabel(QLabel):
    """One line that holds users' text, and ends in an ellipsis when that is too long."""

    def __init__(self, role: str) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        with QPainter(self) as painter:
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


def restyle(widget: QWidget, name: str, value: str) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        for each in (widget, *widget.findChildren(QLabel)):
            each.style().unpolish(each)
            each.style().polish(each)


def scroll_by_touch(area: QAbstractScrollArea) -> None:
    QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.TouchGesture)
    if isinstance(area, QAbstractItemView):
        area.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)


class Button(QPushButton):
    """Its words wrap, and shrink a little if they must. `name` is for one whose text is a sign."""

    def __init__(
        self, text: str, pressed: Action | None = None, key: str = "", role: str = "", width: int = 0, name: str = ""
    ) -> None:
        super().__init__()
        self._name = name
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(theme.TOUCH_PX)
        if width:
            self.setFixedWidth(width)
        else:
            self.setMinimumWidth(theme.TOUCH_PX)
        # Space is the trigger, and must not press whichever button was touched last.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.say(text)
        if key:
            # A button's own shortcut waits for an animation, and swallows a second press that comes meanwhile.
            shortcut(self, key, name or text, self.click)
        if pressed:
            self.clicked.connect(lambda: attempt(self, pressed))

    def say(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setAccessibleName(self._name or text)

    def offer(self, choices: Callable[[], Iterable[tuple[str, Action]]]) -> None:
        """Open a menu, which is filled each time."""

        def fill() -> None:
            menu.clear()
            for text, action in choices():
                menu.addAction(text.replace("&", "&&")).triggered.connect(lambda _=False, a=action: attempt(self, a))

        menu = QMenu(self)
        menu.aboutToShow.connect(fill)
        self.setMenu(menu)

    def sizeHint(self) -> QSize:
        return QSize(min(self.fontMetrics().horizontalAdvance(self.text()) + 4 * _PADDING_PX, 200), self.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.TOUCH_PX, self.height())

    def fitted_font(self) -> QFont | None:
        """The largest in which the text fits, if any does."""
        font, room = QFont(self.font()), self._room()
        font.setBold(self.property("role") == "primary" or (self.isChecked() and not self.property("role")))
        for size in (font.pixelSize(), *_SIZES_PX[1:]):
            font.setPixelSize(size)
            if room.contains(QFontMetrics(font).boundingRect(room, _WRAPPED, self.text())):
                return font
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        option: Any = QStyleOptionButton()
        self.initStyleOption(option)
        option.text = ""
        dark = self.isChecked() or self.property("role") == "primary"
        with QStylePainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)
            painter.setFont(self.fitted_font() or self.font())
            painter.setPen(QColor(theme.DISABLED if not self.isEnabled() else theme.WHITE if dark else theme.TEXT))
            if self.property("role") == "step":
                painter.drawText(self._room().translated(_PADDING_PX, 0), _LISTED, self.text())
            else:
                painter.drawText(self._room(), _WRAPPED, self.text())

    def _room(self) -> QRect:
        return self.rect().adjusted(_PADDING_PX, 1, -_PADDING_PX * (2 if self.property("role") == "step" else 1), -1)


def toggle(text: str, pressed: Action | None = None, checked: bool = False, **options: Any) -> Button:
    widget = Button(text, pressed, **options)
    widget.setCheckable(True)
    widget.setChecked(checked)
    return widget


class Field(QLineEdit):
    def __init__(self, name: str, entered: Callable[[str], object] | None = None, secret: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setFixedHeight(theme.TOUCH_PX)
        self.setMaxLength(1000)
        self.setEchoMode(QLineEdit.EchoMode.Password if secret else QLineEdit.EchoMode.Normal)
        self.returnPressed.connect(self.clearFocus)  # Letter keys work again.
        if entered:
            self.editingFinished.connect(lambda: self._finish(entered))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Its name moves up when there is text, so that it is never without one."""
        super().paintEvent(event)
        if self.text() and self.placeholderText():
            with QPainter(self) as painter:
                font = QFont(self.font())
                font.setPixelSize(13)
                painter.setFont(font)
                painter.setPen(QColor(theme.SECONDARY))
                painter.drawText(self.rect().adjusted(11, 4, -4, 0), self.placeholderText())

    def begin_typing(self) -> None:
        self.setFocus()
        self.selectAll()

    def follow(self, text: str) -> None:
        """Show this, unless the user is typing."""
        if not self.hasFocus() and text != self.text():
            self.setText(text)

    def _finish(self, entered: Callable[[str], object]) -> None:
        if self.isModified():
            self.setModified(False)
            attempt(self, lambda: entered(self.text()))


class DropDown(QComboBox):
    def __init__(self, name: str, options: Iterable[tuple[str, object]] = (), chosen: Action | None = None) -> None:
        super().__init__()
        self._values: list[object] = []
        self.setView(QListView())
        self.setAccessibleName(name)
        self.setFixedHeight(theme.TOUCH_PX)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(options)
        if chosen:
            self.activated.connect(lambda _: attempt(self, chosen))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def offer(self, options: Iterable[tuple[str, object]]) -> None:
        """What was chosen stays so, if it is still there."""
        before, listed = self._values[self.currentIndex() :][:1], list(options)
        self.clear()
        self._values = [value for _, value in listed]
        self.addItems([text for text, _ in listed])
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 40)
        for value in before:
            self.choose(value)

    def choose(self, value: object) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past a setting must not change it.
