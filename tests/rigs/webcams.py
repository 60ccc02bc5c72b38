"""A stand-in for USB cameras, of which no emulator exists. It follows OpenCV's V4L2 and DirectShow back ends."""

import sys
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np

from ism_desktop.devices.sources import Opened, catalogue
from ism_desktop.devices.sources.cameras import usb, usb_devices, usb_modes

# Frames a second in each format and size.
FULL_HD = {
    "YUYV": {(640, 480): 30, (800, 600): 20, (1280, 720): 10, (1920, 1080): 3, (320, 240): 30},
    "MJPG": {(640, 480): 30, (800, 600): 30, (1280, 720): 30, (1920, 1080): 30},
}


@dataclass
class Webcam:
    socket: int
    serial: str = ""
    modes: dict = field(default_factory=lambda: FULL_HD)
    name: str = "HD Webcam"
    stuck: tuple = ()
    """The controls that cannot be set."""
    controls: dict = field(default_factory=dict)

    def power_on(self):
        self.controls = {cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_AUTO_WB: 1, cv2.CAP_PROP_AUTOFOCUS: 1}
        self.controls |= {cv2.CAP_PROP_EXPOSURE: 100, cv2.CAP_PROP_WB_TEMPERATURE: 4000, cv2.CAP_PROP_FOCUS: 0}
        self.controls |= {cv2.CAP_PROP_ZOOM: 100}


class Capture:
    """Its pictures are as bright as its socket's number. Time passes only as they are read."""

    def __init__(self, pc, webcam):
        self._pc, self._webcam, self._width = pc, webcam, 0
        self.format, self.size = "YUYV", (640, 480)

    def isOpened(self):
        return self._webcam in self._pc.webcams

    def get(self, control):
        mode = {cv2.CAP_PROP_FRAME_WIDTH: self.size[0], cv2.CAP_PROP_FRAME_HEIGHT: self.size[1]}
        mode[cv2.CAP_PROP_FOURCC] = cv2.VideoWriter.fourcc(*self.format)
        return float((mode | self._webcam.controls).get(control, -1))

    def set(self, control, value):
        modes, windows = self._webcam.modes, self._pc.platform == "win32"
        if control == cv2.CAP_PROP_FRAME_WIDTH:
            self._width = value
        elif control == cv2.CAP_PROP_FRAME_HEIGHT:
            # DirectShow searches all formats, the uncompressed ones first. V4L2 stays within the one that is set.
            self._take_nearest(modes if windows else [self.format], (self._width, value))
        elif control == cv2.CAP_PROP_FOURCC:
            name = value.to_bytes(4, "little").decode()
            if name in modes and (self.size in modes[name] or not windows):
                self._take_nearest([name], self.size)
        elif control in self._webcam.controls and control not in self._webcam.stuck:
            self._webcam.controls[control] = value
        else:
            return False
        return True

    def _take_nearest(self, formats, size):
        offers = [(name, each) for name in formats for each in self._webcam.modes[name]]
        self.format, self.size = min(offers, key=lambda offer: np.abs(np.subtract(offer[1], size)).sum())

    def grab(self):
        time.sleep(0.01)  # A picture that is there at once counts as queued.
        self._pc.now += 1 / self._webcam.modes[self.format][self.size]
        return self.isOpened()

    def retrieve(self):
        return True, np.full((*self.size[::-1], 3), self._webcam.socket, np.uint8)

    def release(self):
        pass


class SameProcess:
    """`IsolatedCamera` without its process, which the stand-in does not reach."""

    live = True

    def __init__(self, driver):
        self._driver, self._earlier = driver, None

    def request(self, at):
        pass

    def frames(self, stop):
        for item in self._driver(self._earlier).frames(stop):
            if isinstance(item, Opened):
                self._earlier = self._earlier or item.setup
            yield item


class Pc:
    def __init__(self, monkeypatch, folder, platform="linux"):
        self.platform, self.webcams, self.now, self._folder, self._monkeypatch = platform, [], 0.0, folder, monkeypatch
        self._boots = 0
        for module in (usb, usb_devices, usb_modes):
            monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
        monkeypatch.setattr(usb_modes, "clock", lambda: self.now)
        monkeypatch.setattr(catalogue, "IsolatedCamera", SameProcess)
        monkeypatch.setattr(cv2, "VideoCapture", self._open)
        monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", self._list)

    def plug(self, *webcams):
        """These are all that there are now, numbered in this order, on a bus whose own number has changed too."""
        for webcam in webcams:
            if webcam not in self.webcams:
                webcam.power_on()
        self.webcams, self._boots = list(webcams), self._boots + 1
        root, bus = self._folder / f"sys{self._boots}", self._boots
        self._monkeypatch.setattr(usb_devices, "_SYSFS", root / "class")
        for number, webcam in enumerate(webcams):
            device = root / f"devices/pci0000_00/usb{bus}/{bus}-{webcam.socket}"
            (interface := device / f"{device.name}_1.0").mkdir(parents=True)
            (node := root / f"class/video{number}").mkdir(parents=True)
            (node / "device").symlink_to(interface)
            if webcam.serial:
                (device / "serial").write_text(webcam.serial + "\n")

    def _open(self, number, backend):
        return Capture(self, self.webcams[number] if number < len(self.webcams) else None)

    def _list(self, backend):
        serials = [webcam.serial for webcam in self.webcams]
        for number, webcam in enumerate(self.webcams):
            instance = webcam.serial if webcam.serial and serials.count(webcam.serial) == 1 else f"7&{webcam.socket}"
            path = rf"\\?\usb#vid_046d&pid_0825#{instance}" if self.platform == "win32" else f"/dev/video{number}"
            yield cv2_enumerate_cameras.CameraInfo(number, webcam.name, path, 0x46D, 0x825, backend)
