"""The palette, the size of everything, and the language."""

import pyqtgraph
from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ism_desktop.core.i18n import translate_with
from ism_desktop.storage.resources import RESOURCES

WINDOW, PANEL, SURROUND = "#D9D9D9", "#ECECEC", "#333333"
TEXT, SECONDARY, TRACE, WHITE, DISABLED = "#1A1A1A", "#4D4D4D", "#6E6E6E", "#FFFFFF", "#7A7A7A"
OK, NG, FAULT, MARK, WARNING = "#F7F7F7", "#C43C00", "#3D1A6E", "#0072B2", "#F5C400"
GAP_PX, TOUCH_PX, RUN_TOUCH_PX = 12, 64, 80
LANGUAGES = {"en": "English", "de": "Deutsch", "ja": "日本語"}
_SMALLEST, _ROOMY = (1366, 768), (1536, 864)


def apply(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.styleHints().setColorScheme(Qt.ColorScheme.Light)
    style = (RESOURCES / "style.qss").read_text(encoding="utf-8")
    app.setStyleSheet(style.replace("url(", f'url("{RESOURCES.as_posix()}/').replace(".svg)", '.svg")'))
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    pyqtgraph.setConfigOptions(imageAxisOrder="row-major", foreground=SECONDARY)


def fitting_scale(width: int, height: int) -> float:
    """For a screen of this size, in Qt's pixels. A large one is scaled up, and what is left goes to the picture."""
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return round(min(width / _SMALLEST[0], height / _SMALLEST[1]), 2)
    return max(1, int(4 * min(width / _ROOMY[0], height / _ROOMY[1])) / 4)


def speak(language: str) -> None:
    """For all text that is made from now on. With no language, the system's."""
    app = QCoreApplication.instance()
    assert app is not None
    language = language or QLocale.system().name()[:2]
    for translator in app.findChildren(QTranslator):
        app.removeTranslator(translator)
        translator.setParent(None)
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ((f"qtbase_{language}", qt_folder), (language, str(RESOURCES / "translations"))):
        translator = QTranslator()
        if language in LANGUAGES and translator.load(f"{name}.qm", folder):
            translator.setParent(app)
            app.installTranslator(translator)
    translate_with(lambda text: QCoreApplication.translate("", text))
