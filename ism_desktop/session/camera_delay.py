"""Measure how late a camera's pictures arrive: on a countdown, the user covers the lens or uncovers it."""

import math
import time
from collections.abc import Callable

import cv2

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.geometry import resize
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import Pixels, clock
from ism_desktop.station.acquisition import Acquisition

BEAT_S, _LONGEST_S, _LOOK_S = 1.0, 8.0, 0.005
_COVERED_GREYS = 15
# People keep to a beat within about a tenth of a second.
_HAND_S, _WIDEST_SPREAD_S = 0.1, 0.3


def measure_delay_ms(acquisition: Acquisition, progress: Progress) -> int:
    """The longest of three rounds, with room for a hand that was early."""
    cover, uncover = tr("Cover the lens quickly on NOW:"), tr("Uncover it quickly on NOW:")
    delays_s = [_round(acquisition, order, progress) for order in (cover, uncover, cover)]
    if max(delays_s) - min(delays_s) > _WIDEST_SPREAD_S:
        text = tr("The three delays differ: {} ms. Try again; if they still do, the network is too slow.")
        raise Refusal(text.format(", ".join(f"{1000 * each:.0f}" for each in delays_s)))
    return 10 * math.ceil(100 * (max(*delays_s, 0) + _HAND_S))


def _round(acquisition: Acquisition, order: str, progress: Progress) -> float:
    def wait(cue: str, seconds: float, done: Callable[[], bool] = lambda: False) -> bool:
        end = clock() + seconds
        while not (finished := done()) and clock() < end:
            progress(f"{order} {cue}", 0, 0)
            time.sleep(_LOOK_S)
        return finished

    wait("3", BEAT_S)
    wait("2", BEAT_S)
    before = _look(acquisition)
    wait("1", BEAT_S)
    cued_at = clock()
    if not wait(tr("NOW"), _LONGEST_S, lambda: cv2.absdiff(before, _look(acquisition)).mean() > _COVERED_GREYS):
        raise Refusal(tr("The picture did not change. Cover the whole lens with a hand or a card, and try again."))
    return clock() - cued_at


def _look(acquisition: Acquisition) -> Pixels:
    frame = acquisition.latest
    if frame is None or frame.pixels is None:
        raise Refusal(acquisition.fault or tr("The camera is not answering."))
    return resize(frame.pixels[::4, ::4], (32, 32))
