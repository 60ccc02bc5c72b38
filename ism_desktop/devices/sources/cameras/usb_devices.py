"""Which USB cameras are plugged in, under names that stay when their numbers change."""

import re
import sys
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import cv2_enumerate_cameras

from ism_desktop.devices.sources import CameraLost, Trouble

_SYSFS = Path("/sys/class/video4linux")


@dataclass(frozen=True)
class UsbDevice:
    number: int
    """OpenCV's index, which may be another camera's after any replugging."""
    name: str
    serial: str = ""
    keys: tuple[str, ...] = ()
    """Eight hex digits for each way of finding it again, the best first: by serial number, and by socket."""

    @property
    def address(self) -> str:
        """As it is stored, and typed after `usb:`. Only the key counts, since a new driver may change the name."""
        if not self.keys:
            return str(self.number)
        words = "_".join(re.findall("[A-Za-z0-9]+", self.name.partition(": ")[0]))[:24].strip("_")
        return f"{words}-{self.keys[0]}".lstrip("-")

    def has_address(self, address: str) -> bool:
        if address.isdecimal() and len(address) <= 2:
            return self.number == int(address)
        return address.rpartition("-")[2].lower() in self.keys


def opencv_backend() -> int:
    """Each back end numbers the cameras in its own way, and has its own values for their automatics."""
    return {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}.get(sys.platform, cv2.CAP_ANY)


def usb_devices() -> list[UsbDevice]:
    """No camera is started for this."""
    listed = sorted(cv2_enumerate_cameras.enumerate_cameras(opencv_backend()), key=lambda camera: camera.index)
    devices = list(map(_on_linux if sys.platform == "linux" else _by_path, listed))
    # Cheap cameras all have the same serial number, so such twins go by their sockets.
    uses = Counter(key for device in devices for key in device.keys)
    return [replace(device, keys=tuple(sorted(device.keys, key=uses.__getitem__))) for device in devices]


def find_usb_device(address: str) -> UsbDevice:
    found = [device for device in usb_devices() if device.has_address(address)]
    if len(found) > 1:
        raise CameraLost(Trouble.SEVERAL_USB, ", ".join(f"usb:{device.address}" for device in found))
    if found:
        return found[0]
    if len(address) <= 2:  # OpenCV may open what is not listed.
        return UsbDevice(int(address), "")
    raise CameraLost(Trouble.NO_USB, address)


def _by_path(camera: cv2_enumerate_cameras.CameraInfo) -> UsbDevice:
    """Windows makes the path from the serial number, or from the socket if there is none. A virtual camera has none."""
    return UsbDevice(camera.index, camera.name, keys=(_key((camera.path or camera.name).lower()),))


def _on_linux(camera: cv2_enumerate_cameras.CameraInfo) -> UsbDevice:
    """From sysfs, since twins take each other's link in /dev/v4l/by-id."""
    node = _SYSFS / f"video{camera.index}"
    interface = (node / "device").resolve()
    serial = _text(interface.parent / "serial")
    # One camera may have several outputs, such as colour and infrared.
    output = f"{camera.vid} {camera.pid} {_text(interface / 'bInterfaceNumber')} {_text(node / 'index')}"
    # The buses' numbers depend on the order in which they came up at boot. The controller and its ports do not.
    socket = re.sub(r"/usb[0-9]+|(?<=/)[0-9]+-", "", interface.as_posix().rpartition("/devices/")[2])
    by_socket = _key(f"{output} {serial} at {socket}")
    keys = (_key(f"{output} {serial}"), by_socket) if serial else (by_socket,)
    return UsbDevice(camera.index, camera.name, serial, keys)


def _key(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
