"""What all industrial cameras share: the standard feature names, and the triggers."""

import contextlib
import math
import queue
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, ClassVar

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.records import Frame, Pixels, clock
from ism_desktop.core.source_choice import TriggerMode
from ism_desktop.devices.sources import CameraLost, Opened, Trouble
from ism_desktop.devices.sources.freshness import stamped

_LOOK_S, _ANSWER_S = 0.2, 1.8
_LONGEST_GAP = 100
# For each setting: its names in the standard and in older cameras, and its automatic.
_FEATURES = {
    "exposure": (("ExposureTime", "ExposureTimeAbs"), "ExposureAuto"),
    "gain": (("Gain", "GainRaw"), "GainAuto"),
    "focus": (("FocusPos", "FocalPower"), "FocusAuto"),
}
_RATIOS = "BalanceRatio", "BalanceRatioAbs"


@dataclass(frozen=True, eq=False)
class Grab:
    number: int | None
    """The camera's own count of its pictures, if this one tells it."""
    pixels: Pixels | None
    """None for a picture that did not arrive whole."""


class IndustrialCamera(ABC):
    live = True
    kind: ClassVar[str]

    def __init__(self, address: str, wanted: CameraSetup | None, mode: TriggerMode, trigger_line: str) -> None:
        self.address, self._wanted, self._mode, self._trigger_line = address, wanted, mode, trigger_line
        self._requests: queue.SimpleQueue[float] = queue.SimpleQueue()
        self._name = ""

    @abstractmethod
    def connect(self) -> AbstractContextManager[str]:
        """Open the camera, and give its maker, model and serial number."""

    @abstractmethod
    def read(self, feature: str) -> Any: ...

    @abstractmethod
    def write(self, feature: str, value: Any) -> None: ...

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
            with self.connect() as self._name:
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
                self.read("Width")  # Fails when the camera is gone.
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
                self.read("Width")
                yield None
                continue
            # A gap in the camera's count is pictures that it took and lost. A fall is its counter starting again.
            number = last + 1 if grab.number is None and last is not None else grab.number
            lost = 0 if last is None or number is None else min(number - last - 1, _LONGEST_GAP)
            yield from (Frame(self._name) for _ in range(lost))
            last = number
            yield Frame(self._name, grab.pixels)

    def _set_up(self) -> Opened:
        wanted = self._wanted or CameraSetup(self.kind, "")
        self._put("AcquisitionMode", "Continuous")
        accepted = {
            "pixel_format": not wanted.pixel_format or self._put("PixelFormat", wanted.pixel_format),
            "size": not wanted.size or self._put("Width", wanted.size[0]) & self._put("Height", wanted.size[1]),
        }
        values = {}
        for setting, (names, automatic) in _FEATURES.items():
            locked = self._lock(automatic)
            values[setting], taken = self._hold(names, getattr(wanted, setting))
            accepted[setting] = locked and taken
        accepted["white_balance"], ratios = self._lock("BalanceWhiteAuto"), list[float]()
        for colour, goal in zip(("Red", "Blue"), wanted.white_balance or (None, None), strict=False):
            self._put("BalanceRatioSelector", colour)
            ratio, taken = self._hold(_RATIOS, goal)
            ratios += [] if ratio is None else [ratio]
            accepted["white_balance"] &= taken
        size = int(self.read("Width")), int(self.read("Height"))
        setup = CameraSetup(self.kind, self._name, size, self.read("PixelFormat"), white_balance=(*ratios,), **values)
        return Opened(setup, tuple(name for name, taken in accepted.items() if not taken), self._set_trigger())

    def _set_trigger(self) -> bool:
        """A camera that has no software trigger streams, and the first picture after each request is used."""
        self._put("TriggerSelector", "FrameStart")
        line = "Software" if self._mode.on_request else self._trigger_line
        wants_trigger = self._mode.on_request or self._mode is TriggerMode.HARDWARE
        if wants_trigger and self._put("TriggerSource", line) and self._put("TriggerMode", "On"):
            return True
        if self._mode is TriggerMode.HARDWARE:
            raise CameraLost(Trouble.NO_TRIGGER, line)
        self._put("TriggerMode", "Off")
        return False

    def _lock(self, automatic: str) -> bool:
        return self._get(automatic) is None or self._put(automatic, "Off")

    def _hold(self, names: tuple[str, ...], goal: float | None) -> tuple[float | None, bool]:
        """The value that is read back, and whether it is the one asked for."""
        name = next((name for name in names if self._get(name) is not None), None)
        if name is None:
            return None, goal is None
        taken = goal is None or self._put(name, type(self.read(name))(goal))
        return float(self.read(name)), taken

    def _get(self, feature: str) -> Any:
        with contextlib.suppress(Exception):
            return self.read(feature)

    def _put(self, feature: str, value: Any) -> bool:
        with contextlib.suppress(Exception):
            self.write(feature, value)
        now = self._get(feature)
        # Cameras round to their own steps.
        return math.isclose(now, value, rel_tol=0.02, abs_tol=0.05) if isinstance(now, float) else bool(now == value)
