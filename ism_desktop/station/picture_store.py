"""Pictures on their way to the history, within a fixed amount of memory."""

import threading
from collections import OrderedDict

from ism_desktop.core.records import TYPICAL_SCORE, Inspection, Verdict
from ism_desktop.storage.retention import LATEST_PARTS

_LATEST_BYTES, _KEPT_BYTES, _LEAST = 100_000_000, 200_000_000, 3
_NEAR_LIMIT = 0.85


class _Shelf:
    def __init__(self, most_bytes: int, most: int) -> None:
        self.pictures: OrderedDict[int, Inspection] = OrderedDict()
        self._most_bytes, self._most, self._bytes = most_bytes, most, 0

    def put(self, number: int, inspection: Inspection) -> int:
        """How many old pictures had to go."""
        self.pictures[number], dropped = inspection, 0
        self._bytes += _size(inspection)
        while len(self.pictures) > _LEAST and (self._bytes > self._most_bytes or len(self.pictures) > self._most):
            self.take(next(iter(self.pictures)))
            dropped += 1
        return dropped

    def take(self, number: int) -> Inspection | None:
        inspection = self.pictures.pop(number, None)
        self._bytes -= _size(inspection) if inspection else 0
        return inspection


class PictureStore:
    """Rejects and near-limit passes wait only until they are written.

    Plain passes stay in memory until the line pauses: writing each one would wear a disk out within a year.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept, self._latest = _Shelf(_KEPT_BYTES, 10 * LATEST_PARTS), _Shelf(_LATEST_BYTES, LATEST_PARTS)
        self.dropped = 0
        """Pictures that should have been kept, and were not written in time."""

    def add(self, number: int, inspection: Inspection) -> None:
        if inspection.frame.pixels is None:
            return
        near = inspection.score - TYPICAL_SCORE >= _NEAR_LIMIT * (inspection.limit - TYPICAL_SCORE)
        with self._lock:
            if inspection.verdict is not Verdict.OK or near:
                self.dropped += self._kept.put(number, inspection)
            else:
                self._latest.put(number, inspection)

    def keep(self, number: int, inspection: Inspection) -> None:
        with self._lock:
            self._latest.take(number)
            self._kept.take(number)
            self._kept.put(number, inspection)

    def get(self, number: int) -> Inspection | None:
        with self._lock:
            return self._kept.pictures.get(number) or self._latest.pictures.get(number)

    def next_to_write(self, paused: bool) -> tuple[int, Inspection, bool, int] | None:
        """Its number, the picture, whether it is a plain pass, and how many more wait beside it."""
        with self._lock:
            shelf = self._kept if self._kept.pictures or not paused else self._latest
            if not shelf.pictures:
                return None
            number = next(reversed(shelf.pictures) if shelf is self._latest else iter(shelf.pictures))
            return number, shelf.pictures[number], shelf is self._latest, len(shelf.pictures) - 1

    def written(self, number: int, passing: bool) -> None:
        with self._lock:
            (self._latest if passing else self._kept).take(number)


def _size(inspection: Inspection) -> int:
    arrays = inspection.frame.pixels, inspection.grey
    return sum(array.nbytes for array in arrays if array is not None) + len(inspection.frame.encoded)
