"""Start the window."""

import gc
import logging
import os
import signal
import sys
from types import TracebackType

from PySide6.QtWidgets import QApplication

from ism_desktop.core.errors import Refusal
from ism_desktop.core.wording import tr
from ism_desktop.station.session import Session
from ism_desktop.ui import theme
from ism_desktop.ui.window import MainWindow


def run_window(demo: bool) -> int:
    # Without a screen Qt aborts, and blames a missing library.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise Refusal("There is no screen to open the window on. Start it from a desktop, or see `ism-desktop --help`.")
    session = Session()
    app = _application(session.station.settings.scale)
    theme.apply(app)
    window = MainWindow(session)

    def report(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, traceback))
        window.refuse(tr("Something went wrong in the window ({}). The log has the details.").format(kind.__name__))

    sys.excepthook = report
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: app.quit())
    if demo:
        window.show_screen("run")
        session.run_demo()
    else:
        session.resume()
    window.showFullScreen() if session.station.settings.full_screen else window.showMaximized()
    settle()
    status = app.exec()
    window.close()
    if not window.stopped_cleanly:
        # A driver or a library call has not returned. Everything saved is whole, so there is nothing to wait for.
        logging.shutdown()
        os._exit(status)
    return status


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
