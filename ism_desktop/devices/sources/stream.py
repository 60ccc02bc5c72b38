"""RTSP and MJPEG cameras, through OpenCV's FFmpeg."""

import os
import threading
from collections.abc import Iterator

import cv2

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.geometry import size_of
from ism_desktop.core.records import Frame
from ism_desktop.core.source_choice import SourceKind, without_secrets
from ism_desktop.devices.sources import CameraLost, Opened, Trouble
from ism_desktop.devices.sources.freshness import stamped
from ism_desktop.devices.sources.video import read_rgb

# RTSP has to wait for a keyframe.
_RTSP_OPENING_MS, _HTTP_OPENING_MS, _READING_MS = 10_000, 2_000, 2_000
_PREDICTED = ord("P"), ord("B")


class NetworkCamera:
    live = True

    def __init__(self, address: str) -> None:
        self._address, self._name = address, without_secrets(address)

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame | Opened]:
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp|analyzeduration;1|fpsprobesize;0")
        options = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: _RTSP_OPENING_MS if self._address[:4] == "rtsp" else _HTTP_OPENING_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: _READING_MS,
            cv2.CAP_PROP_N_THREADS: 1,  # Each further decoding thread holds one frame back.
        }
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, [value for pair in options.items() for value in pair])
        try:
            for count, (pixels, taken_at) in enumerate(stamped(lambda: None if stop.is_set() else read_rgb(capture))):
                if not count:
                    setup = CameraSetup(SourceKind.STREAM, self._name, size_of(pixels))
                    yield Opened(setup, ("exposure", "gain", "white_balance", "focus"))
                keyframe = capture.get(cv2.CAP_PROP_FRAME_TYPE) not in _PREDICTED
                yield Frame(self._name, pixels, taken_at=taken_at, keyframe=keyframe)
        finally:
            capture.release()
        if not stop.is_set():
            raise CameraLost(Trouble.NO_STREAM, self._name)
