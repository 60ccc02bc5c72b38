"""USB cameras, through OpenCV."""

import math
import sys
import threading
from collections.abc import Iterator
from dataclasses import replace

import cv2

from ism_desktop.core.camera import CameraSetup, FeatureValue, Size
from ism_desktop.core.records import Coding, Frame, clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.devices.sources import CameraLost, Opened, Trouble
from ism_desktop.devices.sources.cameras import usb_modes
from ism_desktop.devices.sources.cameras.latency import stamped
from ism_desktop.devices.sources.cameras.usb_devices import UsbDevice, find_usb_device, opencv_backend
from ism_desktop.devices.sources.video import read_rgb

_SETTLING_FRAMES, _SETTLING_S = 15, 2.0
# For each setting: its value, and its automatic with the value that means "off".
_CONTROLS = {
    "exposure": (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, 1 if sys.platform == "linux" else 0),
    "gain": (cv2.CAP_PROP_GAIN, None, 0),
    "white_balance": (cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB, 0),
    "focus": (cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, 0),
}
# The zoom comes before pan and tilt, which it makes room for.
_FEATURES = {
    "Brightness": cv2.CAP_PROP_BRIGHTNESS,
    "Contrast": cv2.CAP_PROP_CONTRAST,
    "Saturation": cv2.CAP_PROP_SATURATION,
    "Hue": cv2.CAP_PROP_HUE,
    "Gamma": cv2.CAP_PROP_GAMMA,
    "Sharpness": cv2.CAP_PROP_SHARPNESS,
    "Backlight": cv2.CAP_PROP_BACKLIGHT,
    "Zoom": cv2.CAP_PROP_ZOOM,
    "Pan": cv2.CAP_PROP_PAN,
    "Tilt": cv2.CAP_PROP_TILT,
}
_JPEG_FORMATS = "MJPG", "JPEG"
_ABSENT = -1  # What OpenCV reads for a control that the camera does not have.


class UsbCamera:
    """`earlier` is what the camera read back at its first opening. A reconnect takes only that one, and restores it."""

    live = True

    def __init__(
        self,
        choice: SourceChoice,
        wanted: CameraSetup | None = None,
        picture_size: Size | None = None,
        earlier: CameraSetup | None = None,
    ) -> None:
        self._choice, self._picture_size = choice.pinned_to(earlier), picture_size
        self._wanted, self._earlier = wanted.completed_by(earlier) if wanted else earlier, earlier

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame | Opened]:
        device = find_usb_device(self._choice.address)
        capture = cv2.VideoCapture(device.number, opencv_backend())
        try:
            if capture.isOpened():
                opened = self.set_up(capture, device)
                # DirectShow looks the number up again at each change of size, and it may have passed to another.
                if find_usb_device(device.address).number == device.number:
                    yield opened
                    coding = Coding.JPEG if opened.setup.pixel_format in _JPEG_FORMATS else Coding.RAW
                    for pixels, taken_at in stamped(lambda: None if stop.is_set() else read_rgb(capture)):
                        yield Frame(f"camera {device.number}", pixels, taken_at=taken_at, coding=coding)
        finally:
            capture.release()
        if not stop.is_set():
            raise CameraLost(Trouble.NO_USB, self._choice.address)

    def set_up(self, capture: cv2.VideoCapture, device: UsbDevice) -> Opened:
        """Lock the automatics, at the recipe's values or else where they have settled, and read everything back."""
        wanted, refused = self._wanted, self._set_mode(capture)
        features, not_restored = _restore_features(capture, dict(wanted.features) if wanted else {})
        end = clock() + _SETTLING_S
        for _ in range(0 if wanted else _SETTLING_FRAMES):
            if read_rgb(capture) is None or clock() > end:
                break
        values = {}
        for name, (control, automatic, off) in _CONTROLS.items():
            goal = getattr(wanted, name, None)
            goal = next(iter(goal), None) if isinstance(goal, tuple) else goal
            goal = capture.get(control) if goal is None else goal
            locked = automatic is None or _switch_off(capture, automatic, off)
            # A fixed focus is no fault.
            taken = capture.set(control, goal)
            value = values[name] = capture.get(control) if taken or capture.get(control) != _ABSENT else None
            if not locked or not math.isclose(_ABSENT if value is None else value, goal, rel_tol=0.02):
                refused.append(name)
        white = () if values["white_balance"] is None else (values["white_balance"],)
        mode = usb_modes.size_now(capture), usb_modes.format_now(capture)
        setup = CameraSetup(SourceKind.USB, self._identity(device), *mode, values["exposure"], values["gain"], white)
        setup = replace(setup, focus=values["focus"], device=device.address if device.keys else "", features=features)
        return Opened(setup, (*refused, *not_restored))

    def _set_mode(self, capture: cv2.VideoCapture) -> list[str]:
        """Gives what the camera refused."""
        wanted = self._wanted or CameraSetup(SourceKind.USB, "")
        if (size := wanted.size or self._choice.size) is None:
            if self._picture_size:
                usb_modes.set_like(capture, self._picture_size)
            else:
                usb_modes.set_best(capture)
            return []
        video_format = wanted.pixel_format
        # A recipe of version 0.1 stores no format, and was taught in the one that the camera starts with.
        if wanted.identity and not wanted.device and size == usb_modes.size_now(capture):
            video_format = video_format or usb_modes.format_now(capture)
        accepted = {
            "size": usb_modes.set_size(capture, size, video_format) == size,
            "pixel_format": wanted.pixel_format in ("", usb_modes.format_now(capture)),
        }
        return [name for name, taken in accepted.items() if not taken]

    def _identity(self, device: UsbDevice) -> str:
        """A camera keeps the identity under which its recipe knows it."""
        if self._earlier:
            return self._earlier.identity
        # Version 0.1 knew a camera by its name and serial number on Linux, and by its number elsewhere.
        name = f"{device.name} {device.serial}".strip()
        former = name if sys.platform == "linux" and name else f"USB {device.number}"
        if (wanted := self._wanted) and (
            device.has_address(wanted.device) if wanted.device else wanted.identity == former
        ):
            return wanted.identity
        return f"{name} {device.keys[0]}" if device.keys else former


def _restore_features(
    capture: cv2.VideoCapture, stored: dict[str, FeatureValue]
) -> tuple[tuple[tuple[str, FeatureValue], ...], list[str]]:
    """All that the camera reads back, and the names of those that it refused."""
    for name, control in _FEATURES.items():
        if isinstance(goal := stored.get(name), int | float) and capture.get(control) != goal:
            capture.set(control, goal)
    values = {name: value for name, control in _FEATURES.items() if (value := capture.get(control)) != _ABSENT}
    return tuple(values.items()), [name for name, value in values.items() if stored.get(name, value) != value]


def _switch_off(capture: cv2.VideoCapture, automatic: int, off: int) -> bool:
    capture.set(automatic, off)
    # DirectShow reads back its own flags, in which 2 is "manual".
    return capture.get(automatic) in (off, _ABSENT) or (sys.platform == "win32" and capture.get(automatic) == 2)
