"""RTSP and MJPEG cameras, through OpenCV's FFmpeg."""

import threading
import zlib
from collections.abc import Iterator

import cv2

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.imaging.geometry import size_of
from ism_desktop.core.passwords import without_secrets
from ism_desktop.core.records import Coding, Frame, clock
from ism_desktop.core.source_choice import SourceKind
from ism_desktop.devices.sources import CameraLost, Opened, Trouble
from ism_desktop.devices.sources.cameras.latency import StreamLag, stamped
from ism_desktop.devices.sources.video import read_rgb

# RTSP has to wait for a keyframe.
_RTSP_OPENING_MS, _HTTP_OPENING_MS, _READING_MS = 10_000, 2_000, 2_000
_PREDICTED = ord("P"), ord("B")


class NetworkCamera:
    live = True

    def __init__(self, address: str, earlier: CameraSetup | None = None) -> None:
        self._address, self._name, self._rtsp = address, without_secrets(address), address.startswith("rtsp")
        # One recorder serves many cameras, told apart by a path that cannot be shown.
        path = address.partition("://")[2].rpartition("@")[2].partition("/")[2]
        self._identity = f"{self._name} #{zlib.crc32(path.encode()) % 4096:03x}"

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame | Opened]:
        options = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: _RTSP_OPENING_MS if self._rtsp else _HTTP_OPENING_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: _READING_MS,
            cv2.CAP_PROP_N_THREADS: 1,  # Each further decoding thread holds one frame back.
        }
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, [value for pair in options.items() for value in pair])
        lag = StreamLag()
        try:
            for count, (pixels, taken_at) in enumerate(stamped(lambda: None if stop.is_set() else read_rgb(capture))):
                if not count:
                    setup = CameraSetup(SourceKind.STREAM, self._identity, size_of(pixels))
                    yield Opened(setup, ("exposure", "gain", "white_balance", "focus"))
                lag.see(clock(), capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 if self._rtsp else None)
                if lag.hopeless:
                    raise CameraLost(Trouble.LAGGING)
                yield Frame(self._name, pixels, taken_at=taken_at - lag.seconds, coding=_coding(capture))
        finally:
            capture.release()
        if not stop.is_set():
            raise CameraLost(Trouble.NO_STREAM, self._name)


def _coding(capture: cv2.VideoCapture) -> Coding:
    if int(capture.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little", signed=True).upper() in (b"MJPG", b"JPEG"):
        return Coding.JPEG
    return Coding.PREDICTED if capture.get(cv2.CAP_PROP_FRAME_TYPE) in _PREDICTED else Coding.KEYFRAME
