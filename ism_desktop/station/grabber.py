"""The thread that reads a source."""

import contextlib
import logging
import queue
import threading
import time

from ism_desktop.core.records import Frame
from ism_desktop.devices.sources import Source, SourceLost

SILENCE_S = 3.0
_OPENING_S = 10.0
_RETRY_S = 0.5


class Grabber:
    """Fills a short queue with frames, and reconnects by itself. Each outage adds one frame that holds the fault."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._frames: queue.Queue[Frame] = queue.Queue(maxsize=1 if source.live else 2)
        self._stop = threading.Event()
        self._lost, self._due = "", time.monotonic() + _OPENING_S
        self.skipped = 0
        """Frames of a live source that were overtaken by newer ones."""
        self._thread = threading.Thread(target=self._run, name="grab", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str:
        """Why there are no pictures just now, or nothing."""
        if not self._lost and self._source.live and time.monotonic() > self._due:
            return "The camera has stopped answering. Check its cable."
        return self._lost

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive() and self._frames.empty()

    def take(self, timeout_s: float) -> Frame | None:
        try:
            return self._frames.get(timeout=timeout_s)
        except queue.Empty:
            return None

    def stop(self) -> None:
        self._stop.set()

    def join(self, timeout_s: float) -> bool:
        self._thread.join(timeout_s)
        return not self._thread.is_alive()

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                for frame in self._source.frames(self._stop):
                    self._lost, self._due = "", time.monotonic() + SILENCE_S
                    if frame:
                        self._put(frame)
                return
            except SourceLost as error:
                self._report(str(error))
            except Exception as error:
                if not self._lost:
                    logging.getLogger(__name__).exception("The source failed")
                self._report(f"The source failed ({type(error).__name__}). The log has the details.")
            self._stop.wait(_RETRY_S)

    def _report(self, reason: str) -> None:
        was_lost, self._lost = self._lost, reason
        if not was_lost:
            self._put(Frame("no picture", fault=reason))

    def _put(self, frame: Frame) -> None:
        if self._source.live and self.take(0):
            self.skipped += 1
        while not self._stop.is_set():
            with contextlib.suppress(queue.Full):
                return self._frames.put(frame, timeout=0.1)
        return None
