"""Video files."""

import threading
from collections.abc import Iterator
from pathlib import Path

import cv2

from ism_desktop.core.records import Frame, Pixels, clock
from ism_desktop.core.wording import tr


def read_rgb(capture: cv2.VideoCapture) -> Pixels | None:
    read, pixels = capture.read()
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, dst=pixels) if read else None


class VideoFile:
    """Every frame once. Its frames carry the video's own times, however fast it is played."""

    live = False

    def __init__(self, path: Path, real_time: bool = True) -> None:
        self._path, self._real_time = path, real_time

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame]:
        capture = cv2.VideoCapture(str(self._path.absolute()), cv2.CAP_FFMPEG)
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
