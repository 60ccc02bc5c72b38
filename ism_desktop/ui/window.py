"""The main window: navigation, the line's state on every screen, and the clock that redraws them."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QShortcut
from PySide6.QtWidgets import QButtonGroup, QMainWindow, QStackedWidget, QWidget

from ism_desktop.devices.sources import SourceKind
from ism_desktop.station.line import LineState, LineStatus
from ism_desktop.station.session import Session
from ism_desktop.ui import theme
from ism_desktop.ui.message import MessageLine
from ism_desktop.ui.run import RunScreen, tile_state
from ism_desktop.ui.teach import TeachScreen
from ism_desktop.ui.theme import button, column, label, row
from ism_desktop.ui.verdict import VerdictTile

_REDRAW_MS = 40


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.stopped_cleanly = True
        self.setWindowTitle("ISM Desktop")
        self.resize(1366, 768)
        self.run_screen = RunScreen(session)
        self.teach_screen = TeachScreen(session, partial(self.show_screen, self.run_screen))
        self.tabs = {
            self.teach_screen: theme.toggle(self.tr("Teach"), key="F2"),
            self.run_screen: theme.toggle(self.tr("Run"), key="F3"),
        }
        self._screens, group = QStackedWidget(), QButtonGroup(self)
        for screen, tab in self.tabs.items():
            self._screens.addWidget(screen)
            group.addButton(tab)
            tab.setFixedWidth(130)
            tab.clicked.connect(lambda _, screen=screen: self.show_screen(screen))
        self.title, self.backend_name = label(role="heading"), label(role="secondary")
        self.simulated, self.tile = label(self.tr("SIMULATED"), "simulated"), VerdictTile(200, 64)
        self.start_button = button(
            "", lambda: session.runner.stop() if session.runner.running else session.runner.start()
        )
        self.start_button.setFixedWidth(150)
        QShortcut("F5", self).activated.connect(lambda: None if session.runner.running else session.runner.start())
        QShortcut("Shift+F5", self).activated.connect(session.runner.stop)
        self.message = MessageLine(session.cancel, session.acknowledge)
        titles = column((self.title, 3), (self.backend_name, 2))
        titles.setSpacing(0)
        bar = row(*self.tabs.values(), (titles, 1), self.simulated, self.tile, self.start_button)
        layout = column(bar, self.message, (self._screens, 1))
        layout.setContentsMargins(*[theme.GAP_PX] * 4)
        central = QWidget()
        central.setLayout(layout)
        self.setCentralWidget(central)

        self._clock = QTimer(self, interval=_REDRAW_MS)
        self._clock.timeout.connect(self.refresh)
        self._clock.start()
        self.show_screen(self.teach_screen if session.draft.unsaved or not session.runner.recipe else self.run_screen)

    def show_screen(self, screen: QWidget) -> None:
        self.session.runner.view(None)
        self._screens.setCurrentWidget(screen)
        self.tabs[screen].setChecked(True)

    def refresh(self) -> None:
        session, runner = self.session, self.session.runner
        session.poll()
        teaching, status = self._screens.currentWidget() is self.teach_screen, runner.status()
        if teaching:
            session.keep_preview_current()
            self.teach_screen.refresh()
        else:
            self.run_screen.refresh(status)
        if runner.recipe and runner.inspector:
            self.title.setText(self.tr("{}, version {}").format(runner.recipe.name, runner.version))
        else:
            self.title.setText(self.tr("No recipe on the line"))
        self.backend_name.setText(session.backend.name if session.backend else "")
        sources = (runner.source if runner.line else None), runner.viewing
        self.simulated.setVisible(any(source and source.kind is SourceKind.SIMULATED for source in sources))
        self.tile.setVisible(teaching)
        self.tile.show_state(tile_state(status))
        running = status.state is not LineState.STOPPED
        self.start_button.setText(self.tr("Stop") if running else self.tr("Start"))
        self.start_button.setEnabled(running or bool(runner.inspector and runner.source))
        self._refresh_message(status, (self.teach_screen if teaching else self.run_screen).hint())

    def _refresh_message(self, status: LineStatus, hint: str) -> None:
        """The worst comes first."""
        job = self.session.busy
        job = job if job and job.progress[0] else None
        if fault := status.fault or (status.live.reason if status.live else ""):
            self.message.show_message(fault, "fault", job)
        elif self.session.warning:
            self.message.show_message(self.session.warning, "warning", job)
        else:
            self.message.show_message(f"{job.progress[0]}…" if job else hint, "", job)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._clock.isActive():
            self._clock.stop()
            self.hide()
            self.stopped_cleanly = self.session.close()
        event.accept()
