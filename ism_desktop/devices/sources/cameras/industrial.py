"""What all industrial cameras share: opening them, their triggers, and counting their pictures."""

import queue
import threading
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import ClassVar

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.records import Frame, Pixels, clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.devices.sources import CameraLost, Opened, Trouble
from ism_desktop.devices.sources.cameras.genapi import Features, without_wiring
from ism_desktop.devices.sources.cameras.latency import stamped

_LOOK_S, _ANSWER_S = 0.2, 1.8
_LONGEST_GAP = 100
_NO_NUMBER = 2**64 - 1
_LAST_GIGE_NUMBER = 2**16 - 1  # GigE Vision 1 counts from 1 to this, and then from 1 again.


@dataclass(frozen=True, eq=False)
class Grab:
    number: int | None
    """The camera's own count of its pictures, if this one tells it."""
    pixels: Pixels | None
    """None for a picture that did not arrive whole."""


class IndustrialCamera(Features):
    """`earlier` is what the camera read back at its first opening. A reconnect takes only that one, and restores it."""

    live = True
    kind: ClassVar[str]

    def __init__(
        self,
        address: str,
        wanted: CameraSetup | None,
        mode: TriggerMode,
        trigger_line: str,
        earlier: CameraSetup | None = None,
    ) -> None:
        self.address = SourceChoice(SourceKind(self.kind), address).pinned_to(earlier).address
        self._wanted, self._earlier = wanted or CameraSetup(self.kind, ""), earlier
        self._mode, self._trigger_line = mode, trigger_line
        self._requests: queue.SimpleQueue[float] = queue.SimpleQueue()
        self._name = self._serial = ""

    @abstractmethod
    def connect(self) -> AbstractContextManager[tuple[str, str]]:
        """Open the camera. Gives its maker, model and serial number as one name, and the serial number alone."""

    @abstractmethod
    def answers(self) -> bool:
        """Ask the camera itself: GenApi would answer a plain `read` from its cache, long after the cable is out."""

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def fire(self) -> None: ...

    @abstractmethod
    def grab(self, timeout_s: float) -> Grab | None: ...

    def request(self, at: float) -> None:
        self._requests.put(at)

    def frames(self, stop: threading.Event) -> Iterator[Frame | Opened | None]:
        try:
            with self.connect() as (self._name, self._serial):
                opened = self._set_up()
                self.start()
                yield opened
                if not opened.triggered:
                    yield from self._streamed(stop)
                else:
                    yield from self._requested(stop) if self._mode.on_request else self._wired(stop)
        except CameraLost:
            raise
        except Exception as error:  # Each maker's library has errors of its own.
            raise CameraLost(Trouble.DRIVER, str(error).partition("\n")[0][:160]) from error

    def _streamed(self, stop: threading.Event) -> Iterator[Frame]:
        for grab, taken_at in stamped(lambda: None if stop.is_set() else self.grab(_ANSWER_S)):
            if grab.pixels is not None:
                yield Frame(self._name, grab.pixels, taken_at=taken_at)
        if not stop.is_set():
            raise CameraLost(Trouble.SILENT)

    def _requested(self, stop: threading.Event) -> Iterator[Frame | None]:
        while not stop.is_set():
            try:
                at = self._requests.get(timeout=_LOOK_S)
            except queue.Empty:
                self._require_answer()
                yield None
                continue
            while clock() < at and not stop.wait(min(at - clock(), _LOOK_S)):
                yield None
            fired = clock()
            self.fire()
            # Waiting on would let this picture answer the next trigger, so the camera is opened afresh instead.
            if (grab := self.grab(_ANSWER_S)) is None:
                raise CameraLost(Trouble.SILENT)
            yield Frame(self._name, grab.pixels, taken_at=fired)

    def _wired(self, stop: threading.Event) -> Iterator[Frame | None]:
        last: int | None = None
        while not stop.is_set():
            if (grab := self.grab(_LOOK_S)) is None:
                self._require_answer()
                yield None
                continue
            lost, last = count_lost(last, grab)
            yield from (Frame(self._name) for _ in range(lost))
            yield Frame(self._name, grab.pixels)

    def _require_answer(self) -> None:
        if not self.answers():
            raise CameraLost(Trouble.SILENT)

    def _set_up(self) -> Opened:
        self.put("AcquisitionMode", "Continuous")
        wanted = self._wanted if self._wanted.identity == self._name else without_wiring(self._wanted)
        camera = CameraSetup(self.kind, self._name, device=self._serial)
        setup, refused = self.restore(wanted.completed_by(self._earlier), camera)
        return Opened(setup, refused, self._set_trigger())

    def _set_trigger(self) -> bool:
        """A camera that has no software trigger streams, and the first picture after each request is used."""
        self.put("TriggerSelector", "FrameStart")
        line = "Software" if self._mode.on_request else self._trigger_line
        wants_trigger = self._mode.on_request or self._mode is TriggerMode.HARDWARE
        if wants_trigger and self.put("TriggerSource", line) and self.put("TriggerMode", "On"):
            return True
        if self._mode is TriggerMode.HARDWARE:
            raise CameraLost(Trouble.NO_TRIGGER, line)
        self.put("TriggerMode", "Off")
        return False


def count_lost(last: int | None, grab: Grab) -> tuple[int, int | None]:
    """How many pictures the camera took and lost since the one numbered `last`, and this one's number."""
    number = None if grab.number == _NO_NUMBER else grab.number
    if last is None:
        return 0, None if grab.pixels is None else number
    if number is None:
        return 0, last + 1
    lost = number - last - 1
    if lost < 0 and 0 <= lost + _LAST_GIGE_NUMBER <= _LONGEST_GAP:
        lost += _LAST_GIGE_NUMBER
    if grab.pixels is None and not 0 <= lost <= _LONGEST_GAP:
        return 0, last + 1  # A spoilt picture's number may be spoilt too. The next whole one shows any gap.
    # Any other fall is the counter starting again.
    return min(max(lost, 0), _LONGEST_GAP), number
