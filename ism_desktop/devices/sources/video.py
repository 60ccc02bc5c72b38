"""Video files."""

import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import cv2

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Frame, Pixels, clock

_STREAM_OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"


def read_rgb(capture: cv2.VideoCapture) -> Pixels | None:
    """The next picture, in RGB unless it is grey. `read` would call one good that DirectShow has left unfilled."""
    if not capture.grab():
        return None
    filled, pixels = capture.retrieve()
    if not filled or pixels is None or not pixels.size:
        return None
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, dst=pixels)


def _open_file(path: Path) -> cv2.VideoCapture:
    """Without the options for cameras, which skip the analysis that finds the rate and length of a TS or WMV file."""
    # On Windows they do not reach this process's FFmpeg, and a driver that starts just now must inherit them.
    options = None if sys.platform == "win32" else os.environ.pop(_STREAM_OPTIONS, None)
    try:
        return cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
    finally:
        if options is not None:
            os.environ[_STREAM_OPTIONS] = options


class VideoFile:
    """Every frame once. Its frames carry the video's own times, however fast it is played."""

    live = False

    def __init__(self, path: Path, real_time: bool = True) -> None:
        self._path, self._real_time = path, real_time

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        capture = _open_file(self._path)
        expected, rate = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
        count, start, period_s, name = 0, clock(), 1 / (rate if rate > 0 else 25), self._path.name
        try:
            while not stop.is_set() and (pixels := read_rgb(capture)) is not None:
                yield Frame(f"frame {count + 1}", pixels, taken_at=start + count * period_s)
                count += 1
                stop.wait(start + count * period_s - clock() if self._real_time else 0)
        finally:
            capture.release()
        if stop.is_set():
            return
        if not count:
            yield Frame(name, fault=tr("{} cannot be played. Choose an MP4 or AVI file.").format(name))
        elif count < 0.95 * expected:  # Some containers only estimate their length.
            yield Frame(name, fault=tr("The video is cut off after {} of {} frames.").format(count, int(expected)))
