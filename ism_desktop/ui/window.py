"""The main window: navigation, the line's state on every screen, and the clock that redraws them."""

import logging
from functools import partial
from pathlib import Path
from traceback import format_tb
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

from ism_desktop.core.i18n import tr
from ism_desktop.core.source_choice import SourceKind
from ism_desktop.session.messages import Level, Message
from ism_desktop.session.session import Session
from ism_desktop.station.snapshot import RunState
from ism_desktop.station.status import LineState, Status
from ism_desktop.ui import theme
from ism_desktop.ui.controls import Button, ElidedLabel, attempt, label, shortcut, toggle
from ism_desktop.ui.home import HomeScreen, KeysScreen
from ism_desktop.ui.layout import SPARE, boxed, column, row, stack
from ism_desktop.ui.message import MessageLine
from ism_desktop.ui.review import ReviewScreen
from ism_desktop.ui.run import RunScreen, tile_state
from ism_desktop.ui.screen import Prompt, Screen
from ism_desktop.ui.setup import SetupScreen
from ism_desktop.ui.teach import TeachScreen
from ism_desktop.ui.verdict import VerdictTile

_REDRAW_MS = 50


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.stopped_cleanly = True
        self._last_trace: list[str] | None = None
        self.setWindowTitle("ISM Desktop")
        self.setAcceptDrops(True)
        self.resize(1366, 768)
        self._full_screen = session.station.settings.full_screen
        self._build("home" if session.first_start else session.saved_state.screen or "run")
        self._clock = QTimer(self, interval=_REDRAW_MS)
        self._clock.timeout.connect(self.refresh)
        self._clock.start()

    def _build(self, first_screen: str) -> None:
        """Again whenever the language changes. All state is in the session."""
        session = self.session
        self._language = session.station.settings.language
        theme.speak(self._language)
        self.teach = TeachScreen(session, partial(self.show_screen, "run"))
        self.run, self.review = RunScreen(session, self._check_and_save), ReviewScreen(session, self._check_and_save)
        self.setup = SetupScreen(session, self._new_recipe, self.run_demo, partial(self.show_screen, "run"))
        self.home, self.keys = (
            HomeScreen(self.run_demo, self._new_recipe, partial(self.show_screen, "setup")),
            KeysScreen(),
        )
        self._screens: dict[str, Screen] = {
            name: getattr(self, name) for name in ("teach", "run", "review", "setup", "home", "keys")
        }
        self._stack = stack(*self._screens.values())
        titles = {
            "teach": (tr("Teach"), "F2"),
            "run": (tr("Run"), "F3"),
            "review": (tr("Review"), "F4"),
            "setup": (tr("Setup"), "F6"),
        }
        self.tabs = {
            name: toggle(text, partial(self.show_screen, name), key=key, width=116)
            for name, (text, key) in titles.items()
        }
        self.tabs["keys"] = toggle(
            "?", partial(self.show_screen, "keys"), key="F1", width=theme.RUN_TOUCH_PX, name=tr("List of keys")
        )
        self.title, self.subtitle = ElidedLabel("heading"), ElidedLabel("secondary")
        self.badge, self.tile = label(tr("SIMULATED"), "badge"), VerdictTile(190, theme.RUN_TOUCH_PX)
        self.badge.setFixedHeight(26)
        self.start_button = Button("", self._start_or_stop, width=130)
        for button in (*self.tabs.values(), self.start_button):
            button.setFixedHeight(theme.RUN_TOUCH_PX)
        self.message = MessageLine(session.workers.cancel_busy, session.alerts.acknowledge)
        titles_box = column(SPARE, self.title, row(self.badge, (self.subtitle, 1), gap=8), SPARE, gap=4)
        bar = row(*self.tabs.values(), (titles_box, 1), self.tile, self.start_button)
        layout = column(bar, self.message, (self._stack, 1), gap=10)
        layout.setContentsMargins(*[8] * 4)
        central = boxed(layout)
        central.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # A touch anywhere else ends typing in a field.
        self.setCentralWidget(central)
        shortcut(central, "F5", tr("Start"), session.start)
        shortcut(central, "Shift+F5", tr("Stop"), session.stop)
        shortcut(central, "F11", tr("Full screen"), lambda: self._fill_screen(not self.isFullScreen()))
        self.keys.list_keys(central)
        self.current = ""
        self.show_screen(first_screen)

    def show_screen(self, name: str) -> None:
        if name != self.current:
            if self.current:
                self._screens[self.current].leave()
            self.current = name
            if name in ("teach", "run", "review"):
                self.session.saved_state.screen = name
            self._stack.setCurrentWidget(self._screens[name])
            self._stack.setFocus()
            self._screens[name].enter()
        for tab_name, tab in self.tabs.items():
            tab.setChecked(tab_name == name)

    def refuse(self, reason: str) -> None:
        self.session.messages.refuse(reason)

    def report_error(self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        """For an error that nobody foresaw. The PLC hears first, and the screen is set without its usual redraw."""
        station = self.session.station
        text = tr("Something went wrong in the window ({}). The log has the details.").format(kind.__name__)
        station.distrust(text + " " + tr("Parts are FAULT until you press Stop, and then Start."))
        # An error in the redraw would come twenty times a second.
        if (trace := format_tb(traceback)) != self._last_trace:
            self._last_trace = trace
            logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, traceback))
        if station.snapshot.state is RunState.DISTRUSTED:
            self.message.show_message(Message(station.snapshot.doubt, Level.FAULT), None)
            for tile in (self.tile, self.run.tile):
                tile.show_state(LineState.FAULT)
        else:
            self.refuse(text)
            self.message.show_message(Message(text, Level.WARNING), None)

    def run_demo(self) -> None:
        self.session.run_demo()
        self.show_screen("run")

    def refresh(self) -> None:
        session, settings = self.session, self.session.station.settings
        # Unfinished work would report to widgets that are gone.
        unfinished = session.editor.snapshot.occupied or session.workers.lookups.jobs or session.workers.pictures.jobs
        if settings.language != self._language and not unfinished:
            for dialog in self.findChildren(QDialog):
                dialog.reject()
            self._build(self.current)
            self.setup.show_page("station")
        if settings.full_screen != self._full_screen:
            self._full_screen = settings.full_screen
            self._fill_screen(settings.full_screen)
        session.poll()
        status = session.station.status()
        if session.alerts.new_reject(status):
            QApplication.beep()
        hint = self._screens[self.current].refresh(status)
        self._refresh_bar(status)
        job = session.workers.busy
        job = job if job and job.progress[0] else None
        message = session.alerts.message(status)
        waiting = isinstance(hint, Prompt) and message is not None and not message.urgent
        if message is None or waiting or (job and not message.level):
            message = Message(f"{job.progress[0]}…" if job else hint)
        self.message.show_message(message, job)

    def _refresh_bar(self, status: Status) -> None:
        session, station = self.session, self.session.station
        recipe, draft, source = station.recipe, session.editor.draft, station.snapshot.source
        teaching = self.current == "teach"
        self.title.setText(draft.name if teaching else recipe.name if recipe else tr("No recipe on the line"))
        state = tr("draft") if teaching else tr("version {}").format(recipe.version) if recipe else ""
        if teaching and recipe and recipe.folder.path != draft.recipe:
            state += ", " + tr("on the line") + f": {recipe.name}"
        links = [tr("{} connected").format(output.name) for output in station.links.open.values() if output.connected]
        backend = session.backend.name
        self.subtitle.setText(", ".join(filter(None, (state, *links, backend))))
        in_view = source is not None and (station.running or session.camera.on or status.counts.latest is not None)
        self.badge.setVisible(in_view and source is not None and (source.simulated or source.kind is SourceKind.REPLAY))
        self.badge.setText(tr("REPLAY") if source and source.kind is SourceKind.REPLAY else tr("SIMULATED"))
        self.tile.setVisible(self.current != "run")
        if self.current != "run":
            self.tile.show_state(tile_state(status, session.displayed_part.on_tile(status)))
        self.start_button.say(tr("Start") if status.state is LineState.STOPPED else tr("Stop"))

    def _start_or_stop(self) -> None:
        if self.session.station.running:
            self.session.stop()
        else:
            self.session.start()

    def _new_recipe(self) -> None:
        self.session.drafts.new_recipe()
        self.show_screen("teach")
        self.teach.show_step("camera")

    def _check_and_save(self) -> None:
        self.show_screen("teach")
        self.teach.check_and_save()

    def _fill_screen(self, full: bool) -> None:
        if full:
            self.showFullScreen()
        else:
            self.showMaximized()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.show_screen("teach")
        attempt(self, partial(self.teach.add_files, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._clock.isActive():
            self._clock.stop()
            self.hide()
            self.stopped_cleanly = self.session.close()
        event.accept()
