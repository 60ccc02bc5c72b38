"""Start the window."""

import gc
import logging
import os
import signal
import sys

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from ism_desktop.core.errors import Refusal
from ism_desktop.session.session import Session
from ism_desktop.station.doctor import has_screen
from ism_desktop.ui import theme
from ism_desktop.ui.window import MainWindow

_REFUSAL_MS = 20_000


def run_window(demo: bool) -> int:
    if not has_screen():
        raise Refusal("There is no screen to open the window on. Start it from a desktop, or see `ism-desktop --help`.")
    session = _session()
    app = _application(session.station.settings.scale)
    theme.apply(app)
    window = MainWindow(session)
    sys.excepthook = window.report_error
    app.aboutToQuit.connect(window.close)  # When Windows shuts down, `exec` may never return.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: app.quit())
    if demo:
        window.show_screen("run")
        session.run_demo()
    else:
        session.resume()
    if session.station.settings.full_screen:
        window.showFullScreen()
    else:
        window.showMaximized()
    settle()
    status = app.exec()
    window.close()
    if not window.stopped_cleanly:
        # A driver or a library call has not returned. Everything saved is whole, so there is nothing to wait for.
        logging.shutdown()
        os._exit(status)
    return status


def _session() -> Session:
    """Started from a Linux menu there is no terminal, and a refusal would look as if nothing had happened."""
    try:
        return Session()
    except (Refusal, OSError) as error:
        if sys.platform != "win32" and not sys.stderr.isatty():
            theme.apply(_application(0))
            text = str(Refusal.of(error))
            box = QMessageBox(QMessageBox.Icon.Warning, "ISM Desktop", text, textFormat=Qt.TextFormat.PlainText)
            # Nobody may be there to close it.
            QTimer.singleShot(_REFUSAL_MS if QApplication.platformName() != "offscreen" else 0, box.close)
            box.exec()
        raise


def settle() -> None:
    """Each full garbage collection would walk all that the libraries have loaded, and stall the window for 0.1 s."""
    gc.freeze()


def _application(scale: float) -> QApplication:
    """Qt reads its scale only when it starts, and knows the screen only afterwards, so it may have to start twice."""
    app = QApplication(sys.argv[:1])
    size = app.primaryScreen().size()
    scale = scale or theme.fitting_scale(size.width(), size.height())
    if scale == 1 or "QT_SCALE_FACTOR" in os.environ:
        return app
    app.shutdown()
    os.environ["QT_SCALE_FACTOR"] = str(scale)
    return QApplication(sys.argv[:1])
