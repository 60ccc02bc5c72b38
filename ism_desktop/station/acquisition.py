"""The thread that reads a source, hands its frames to the trigger, and reconnects by itself."""

import ctypes
import logging
import sys
import threading
from collections.abc import Callable

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Frame, clock
from ism_desktop.devices.sources import Opened, SourceLost
from ism_desktop.station.line import stopped
from ism_desktop.station.triggers.base import Trigger

SILENCE_S, SHARE_SILENCE_S = 2.5, 20.0
_TOLD_S = 60.0
_STAY_AWAKE = ctypes.c_uint32(0x80000001)
_RETRIES_S = (0.2, 0.5, 1.0, 2.0)


class Acquisition:
    """`note` hears of each outage and each return. `after` is the one before, which may still hold the camera."""

    def __init__(self, trigger: Trigger, note: Callable[[str, str], None], after: "Acquisition | None" = None) -> None:
        self.trigger, self._note, self._after = trigger, note, after
        self.opened: Opened | None = None
        self.latest: Frame | None = None
        self.lost, self._heard_at, self._answered = "", clock(), False
        self._loss, self._backlog_at = ("", -_TOLD_S), -_TOLD_S
        self._thread = threading.Thread(target=self._run, name="grab", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.trigger.stop.is_set()

    @property
    def fault(self) -> str:
        """Why there are no pictures just now, or nothing."""
        live = self.trigger.source.live
        if not self.lost and clock() - self._heard_at > (SILENCE_S if live else SHARE_SILENCE_S):
            return tr("The camera is not answering.") if live else tr("The source is not answering. Check the network.")
        return self.lost

    @property
    def loss(self) -> str:
        """Why pictures were lost lately, or nothing."""
        text, at = self._loss
        return text if clock() - at < _TOLD_S else ""

    @property
    def has_backlog(self) -> bool:
        return clock() - self._backlog_at < _TOLD_S

    @property
    def well(self) -> bool:
        return self.running and self._answered and not self.fault

    def stop(self) -> None:
        self.trigger.stop.set()
        self.trigger.lost(stopped())

    def join(self, timeout_s: float) -> bool:
        self._thread.join(timeout_s)
        return not self._thread.is_alive()

    def _run(self) -> None:
        if self._after:
            self._after.join(2)
        self._after = None  # It holds its recipe's model.
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetThreadExecutionState(_STAY_AWAKE)  # For as long as this thread lives.
        failures, stop = 0, self.trigger.stop
        while not stop.is_set():
            try:
                for item in self.trigger.source.frames(stop):
                    if self._take(item):
                        failures = 0
                return
            except (SourceLost, Refusal) as error:
                self._report(str(error))
            except Exception as error:
                if not self.lost:
                    logging.getLogger(__name__).exception("The source failed")
                self._report(tr("The source failed ({}). The log has the details.").format(type(error).__name__))
            stop.wait(_RETRIES_S[min(failures, len(_RETRIES_S) - 1)])
            failures += 1

    def _take(self, item: Frame | Opened | None) -> bool:
        """Whether this shows that the source is well. Opening alone does not."""
        if isinstance(item, Opened):
            self.opened = item
            return False
        if self.lost:
            self._note("source back", "")
        self.lost, self._heard_at, self._answered = "", clock(), True
        if item:
            self.latest = item
            self._loss = (item.fault, clock()) if item.lost else self._loss
            self._backlog_at = clock() if item.backlog else self._backlog_at
            self.trigger.see(item)
            self._heard_at = clock()
        return True

    def _report(self, reason: str) -> None:
        was_lost, self.lost, self.latest = self.lost, reason, None
        if not was_lost and not self.trigger.stop.is_set():
            self.trigger.lost(reason)
            self._note("source lost", reason)
