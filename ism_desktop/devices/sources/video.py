"""Video files and USB cameras, both through OpenCV."""

import threading
import time
from collections.abc import Iterator
from pathlib import Path

import cv2

from ism_desktop.core.records import Frame, Pixels
from ism_desktop.devices.sources import SourceLost


class VideoFile:
    """Every frame once, no faster than the video plays."""

    live = False

    def __init__(self, path: Path) -> None:
        self._path = path

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        capture = cv2.VideoCapture(str(self._path.absolute()), cv2.CAP_FFMPEG)
        expected, rate = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
        count, start = 0, time.monotonic()
        for count, pixels in enumerate(_pictures(capture, stop), start=1):
            yield Frame(f"frame {count}", pixels)
            stop.wait(start + count / (rate if rate > 0 else 25) - time.monotonic())
        if stop.is_set():
            return
        if not count:
            yield Frame(self._path.name, fault=f"{self._path.name} cannot be played. Choose an MP4 or AVI file.")
        elif count < 0.95 * expected:  # Some containers only estimate their length.
            yield Frame(self._path.name, fault=f"The video is cut off after {count} of {expected:.0f} frames.")


class UsbCamera:
    live = True

    def __init__(self, number: int) -> None:
        self._number = number

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        for pixels in _pictures(cv2.VideoCapture(self._number), stop):
            yield Frame(f"camera {self._number + 1}", pixels)
        if not stop.is_set():
            raise SourceLost(f"USB camera {self._number + 1} gives no pictures. Check its cable, and that it is free.")


def _pictures(capture: cv2.VideoCapture, stop: threading.Event) -> Iterator[Pixels]:
    try:
        while not stop.is_set():
            read, pixels = capture.read()
            if not read:
                return
            yield cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)
    finally:
        capture.release()
