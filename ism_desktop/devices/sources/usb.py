"""USB cameras, through OpenCV."""

import math
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import cv2

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.records import Frame
from ism_desktop.core.source_choice import SourceKind
from ism_desktop.devices.sources import CameraLost, Opened, Trouble
from ism_desktop.devices.sources.freshness import stamped
from ism_desktop.devices.sources.video import read_rgb

_DEVICES = Path("/sys/class/video4linux")
_SETTLING_FRAMES = 15
# Each of OpenCV's back ends has its own values for the automatics, so the one that `_CONTROLS` assumes is named.
_DRIVERS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}
# For each setting: its value, and its automatic with the value that means "off".
_CONTROLS = {
    "exposure": (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, 1 if sys.platform == "linux" else 0),
    "gain": (cv2.CAP_PROP_GAIN, None, 0),
    "white_balance": (cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB, 0),
    "focus": (cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, 0),
}


def usb_cameras() -> dict[int, str]:
    """Their numbers and names. Only Linux tells them without opening each camera, so elsewhere this is a guess."""
    if sys.platform != "linux":
        return dict.fromkeys(range(3), "")
    main = (device for device in _DEVICES.glob("video*") if _text(device / "index") == "0")
    return dict(sorted((int(device.name.removeprefix("video")), _text(device / "name")) for device in main))


class UsbCamera:
    live = True

    def __init__(self, number: int, wanted: CameraSetup | None = None) -> None:
        self._number, self._wanted = number, wanted

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame | Opened]:
        capture = cv2.VideoCapture(self._number, _DRIVERS.get(sys.platform, cv2.CAP_ANY))
        try:
            if capture.isOpened():
                yield self.set_up(capture)
            for pixels, taken_at in stamped(lambda: None if stop.is_set() else read_rgb(capture)):
                yield Frame(f"camera {self._number}", pixels, taken_at=taken_at)
        finally:
            capture.release()
        if not stop.is_set():
            raise CameraLost(Trouble.NO_USB, str(self._number))

    def set_up(self, capture: cv2.VideoCapture) -> Opened:
        """Lock the automatics, at the recipe's values or else where they have settled, and read everything back."""
        wanted, refused = self._wanted, []
        sides = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT
        for side, length in zip(sides, wanted.size if wanted and wanted.size else (), strict=False):
            capture.set(side, length)
        for _ in range(0 if wanted else _SETTLING_FRAMES):
            capture.read()  # DirectShow waits for a picture only when it is read.
        size = int(capture.get(sides[0])), int(capture.get(sides[1]))
        refused += ["size"] if wanted and wanted.size not in (None, size) else []
        values = {}
        for name, (control, automatic, off) in _CONTROLS.items():
            goal = getattr(wanted, name, None)
            goal = next(iter(goal), None) if isinstance(goal, tuple) else goal
            goal = capture.get(control) if goal is None else goal
            locked = automatic is None or _switch_off(capture, automatic, off)
            # OpenCV reads -1 for what a camera does not have, and a fixed focus is no fault.
            taken = capture.set(control, goal)
            values[name] = capture.get(control) if taken or capture.get(control) != -1 else None
            if not locked or not math.isclose(-1 if (value := values[name]) is None else value, goal, rel_tol=0.02):
                refused.append(name)
        white = () if values["white_balance"] is None else (values["white_balance"],)
        exposure, gain, focus = values["exposure"], values["gain"], values["focus"]
        return Opened(
            CameraSetup(SourceKind.USB, self._identity(), size, "", exposure, gain, white, focus), (*refused,)
        )

    def _identity(self) -> str:
        device = _DEVICES / f"video{self._number}"
        return f"{_text(device / 'name')} {_text(device / 'device/../serial')}".strip() or f"USB {self._number}"


def _switch_off(capture: cv2.VideoCapture, automatic: int, off: int) -> bool:
    capture.set(automatic, off)
    # DirectShow reads back its own flags, in which 2 is "manual".
    return capture.get(automatic) in (off, -1) or (sys.platform == "win32" and capture.get(automatic) == 2)


def _text(path: Path) -> str:
    return path.read_text(errors="replace").strip() if path.is_file() else ""
