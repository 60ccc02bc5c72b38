"""A USB camera's resolution and video format.

OpenCV cannot list them. Its back ends answer a size that the camera lacks with the nearest that it has.
"""

import math
import sys

import cv2

from ism_desktop.core.camera import Size
from ism_desktop.core.records import clock
from ism_desktop.devices.sources.video import read_rgb

COMMON_SIZES = (3840, 2160), (2592, 1944), (1920, 1080), (1600, 1200), (1280, 720), (800, 600), (640, 480)
LEAST_RATE = 4.0
"""Frames a second that the best resolution must still give."""
_BEYOND_ANY, _VGA = (16_000, 12_000), (640, 480)
_COMPRESSED = "MJPG"
_TIMED_FRAMES, _TIMING_S, _SEARCH_S = 4, 0.8, 6.0


def size_now(capture: cv2.VideoCapture) -> Size:
    return int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))


def format_now(capture: cv2.VideoCapture) -> str:
    """Its four letters, or nothing for a format that has none."""
    letters = (int(capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little").decode("latin-1")
    return letters if letters.isascii() and letters.isprintable() else ""


def set_size(capture: cv2.VideoCapture, size: Size, video_format: str = "") -> Size:
    """Gives the size that the camera took. Without a format it compresses, as USB 2 is too slow for anything else."""
    size_before, format_before = size_now(capture), format_now(capture)
    if size == size_before and (video_format == format_before if video_format else _pixels(size) <= _pixels(_VGA)):
        return size
    taken = _ask(capture, size, video_format or _COMPRESSED)
    # Some sizes come only uncompressed.
    if taken != size and not video_format and format_before and _ask(capture, size, format_before) != size:
        _ask(capture, size, _COMPRESSED)
    return size_now(capture)


def set_like(capture: cv2.VideoCapture, taught: Size) -> None:
    """The size of the taught pictures, or else the best of their shape, which is all that their recipe accepts."""
    if set_size(capture, taught) != taught:
        set_best(capture, taught[0] / taught[1])


def set_best(capture: cv2.VideoCapture, shape: float | None = None) -> None:
    """The largest that is fast enough, if possible with this ratio of width to height."""
    alike = [size for size in COMMON_SIZES if shape and _has_shape(size, shape)]
    rates: dict[Size, float] = {}
    end = clock() + _SEARCH_S
    for asked in (_BEYOND_ANY, *(alike or COMMON_SIZES)):
        if rates and (clock() > end or _pixels(asked) >= min(map(_pixels, rates))):
            continue
        size = _ask(capture, asked, _COMPRESSED)
        if size not in rates and (shape is None or not alike or _has_shape(size, shape)):
            rates[size] = _rate(capture)
            if rates[size] >= LEAST_RATE:
                return
    if not rates:
        set_best(capture)
        return
    # In dim light the exposure slows every size alike, and then a small one gains nothing.
    _ask(capture, max((size for size in rates if rates[size] >= 0.7 * max(rates.values())), key=_pixels), _COMPRESSED)


def _ask(capture: cv2.VideoCapture, size: Size, video_format: str) -> Size:
    steps = [(cv2.CAP_PROP_FRAME_WIDTH, size[0]), (cv2.CAP_PROP_FRAME_HEIGHT, size[1])]
    code = cv2.CAP_PROP_FOURCC, int.from_bytes(video_format.encode(), "little")
    # V4L2 looks for the size within the format that is set. DirectShow forgets the format at each change of size.
    for control, value in [*steps, code] if sys.platform == "win32" else [code, *steps]:
        capture.set(control, value)
    return size_now(capture)


def _rate(capture: cv2.VideoCapture) -> float:
    """Measured, with the decoding: DirectShow does not tell it, and a slow PC counts as much as a slow camera."""
    if read_rgb(capture) is None:  # The first picture takes as long as the camera needs to start.
        return 0
    start, count = clock(), 0
    while count < _TIMED_FRAMES and clock() - start < _TIMING_S:
        if read_rgb(capture) is None:
            return 0
        count += 1
    return count / max(clock() - start, 1e-6)


def _has_shape(size: Size, shape: float) -> bool:
    return math.isclose(size[0], shape * size[1], rel_tol=0.02)


def _pixels(size: Size) -> int:
    return size[0] * size[1]
