"""The first start, and the list of keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.station.status import Status
from ism_desktop.ui.controls import Action, Button, label
from ism_desktop.ui.layout import SPARE, boxed, column, panel, row
from ism_desktop.ui.screen import Screen

_KEY_ROWS = 15


class HomeScreen(Screen):
    def __init__(self, demo: Action, new: Action, open_recipe: Action) -> None:
        super().__init__()
        self.demo_button = Button(tr("Try the demo"), demo, role="primary")
        self.new_button, self.open_button = (
            Button(tr("Make a new recipe"), new),
            Button(tr("Open a recipe"), open_recipe),
        )
        offers = {
            self.demo_button: tr("Watch it inspect a simulated line. No camera is needed."),
            self.new_button: tr("Show it good parts and click a few defects. It takes about five minutes."),
            self.open_button: tr("Use a recipe that was taught on this PC or on another."),
        }
        cards = []
        for button, words in offers.items():
            button.setFixedHeight(120)
            button.setObjectName("large")
            explained = label(words, wrap=True)
            explained.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            explained.setFixedHeight(90)
            cards.append(boxed(column(button, explained), 340))
        icon = QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(96))
        heading = row(SPARE, icon, label("ISM Desktop", "title"), SPARE, gap=24)
        self.setLayout(column(SPARE, heading, row(SPARE, *cards, SPARE, gap=36), SPARE, gap=48))

    def refresh(self, status: Status) -> str:
        return tr("Welcome. Choose how to begin.")


class KeysScreen(Screen):
    """Lists the keys that the window's controls declare, so that it cannot fall out of date."""

    def list_keys(self, window: QWidget) -> None:
        keys: dict[str, dict[str, None]] = {}
        for shortcut in window.findChildren(QShortcut):
            keys.setdefault(shortcut.key().toString(), {})[shortcut.whatsThis()] = None
        grid = QGridLayout()
        ordered = sorted(
            keys, key=lambda key: (not key.removeprefix("Shift+")[1:].isdigit(), "Ctrl" in key, len(key), key)
        )
        for index, key in enumerate(ordered):
            group, line = divmod(index, _KEY_ROWS)
            grid.addWidget(
                label(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText), "key"), line, 2 * group
            )
            grid.addWidget(label(" / ".join(keys[key]), wrap=True), line, 2 * group + 1)
            grid.setColumnStretch(2 * group + 1, 1)
        grid.setHorizontalSpacing(16)
        self.setLayout(column(panel(grid)))

    def refresh(self, status: Status) -> str:
        return tr("Letter keys are off while you type in a field.")
