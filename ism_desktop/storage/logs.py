"""The station's log, in rotating files in the data folder."""

import contextlib
import logging
import threading
from logging.handlers import RotatingFileHandler
from pathlib import Path

from ism_desktop.core.passwords import scrubbed
from ism_desktop.storage.folders import data_folder


def log_file() -> Path:
    return data_folder() / "logs" / "ism-desktop.log"


class _SharedFile(RotatingFileHandler):
    """Open only while writing: commands run beside the station, and Windows cannot rotate a file that is open."""

    def shouldRollover(self, record: logging.LogRecord) -> bool:
        if not super().shouldRollover(record):
            return False
        self._let_go()
        # A rotation that fails at its last step has already pushed out the oldest file.
        try:
            Path(self.baseFilename).replace(self.baseFilename)
        except OSError:
            return False
        return True

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        self._let_go()

    def _let_go(self) -> None:
        if self.stream:
            stream, self.stream = self.stream, None
            with contextlib.suppress(OSError):
                stream.close()


class _WithoutPasswords(logging.Formatter):
    """A library's error may repeat the address that it was given."""

    def format(self, record: logging.LogRecord) -> str:
        return scrubbed(super().format(record))


def start_logging() -> None:
    # A full disk has an alarm of its own, and the device libraries' troubles are told in the station's words.
    logging.raiseExceptions, logging.lastResort = False, None
    log_file().parent.mkdir(parents=True, exist_ok=True)
    handler = _SharedFile(log_file(), "a", 2_000_000, 5, "utf-8", delay=True, errors="backslashreplace")
    handler.setFormatter(_WithoutPasswords("%(asctime)s %(levelname)s %(message)s"))
    logger = logging.getLogger("ism_desktop")
    for earlier in logger.handlers:
        earlier.close()
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO)
    threading.excepthook = lambda ended: logger.error("A thread has died", exc_info=ended.exc_value)
