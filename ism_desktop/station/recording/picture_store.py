"""Pictures on their way to the history, within a fixed amount of memory."""

import logging
import threading
from collections.abc import Callable

from ism_desktop.core.records import Inspection, Verdict, clock
from ism_desktop.storage.history import retention
from ism_desktop.storage.history.database import History
from ism_desktop.storage.history.part_pictures import closeness, store_picture
from ism_desktop.storage.history.rows import PictureState

_REJECT_BYTES, _PASS_BYTES, _UNWRITTEN_BYTES = 200_000_000, 100_000_000, 30_000_000
_LEAST, _MOST = 3, 2000
_BATCH_S, _UNHURRIED, _LOGGED_S = 0.05, 2, 60.0


class _Shelf:
    """When it is full, the picture of the least `worth` goes: by default the oldest."""

    def __init__(self, most_bytes: int, worth: Callable[[Inspection], float] = lambda _: 0) -> None:
        self.pictures: dict[int, Inspection] = {}
        self._most_bytes, self._worth, self._bytes = most_bytes, worth, 0

    def put(self, number: int, inspection: Inspection) -> int:
        """How many pictures had to go."""
        self.pictures[number], dropped = inspection, 0
        self._bytes += _size(inspection)
        while len(self.pictures) > _LEAST and (self._bytes > self._most_bytes or len(self.pictures) > _MOST):
            self.take(min(self.pictures, key=lambda number: self._worth(self.pictures[number])))
            dropped += 1
        return dropped

    def take(self, number: int) -> None:
        if inspection := self.pictures.pop(number, None):
            self._bytes -= _size(inspection)


class PictureStore:
    """Rejects are written before passes. `write` is for the history's thread, and the rest for any."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._rejects, self._passes = _Shelf(_REJECT_BYTES), _Shelf(_PASS_BYTES, closeness)
        self._unwritten = _Shelf(_UNWRITTEN_BYTES)
        """The latest of those that the history has no room for, so that the operator can still look at them."""
        self.least_closeness = 0.0
        self.written_bytes = 0
        self.dropped_rejects, self._logged_at = 0, -_LOGGED_S

    def add(self, number: int, inspection: Inspection) -> None:
        with self._lock:
            if inspection.verdict is Verdict.OK:
                self._passes.put(number, inspection)
            else:
                self.dropped_rejects += self._rejects.put(number, inspection)

    def keep(self, number: int, inspection: Inspection) -> None:
        """As if it were a reject."""
        with self._lock:
            for shelf in (self._rejects, self._passes, self._unwritten):
                shelf.take(number)
            self._rejects.put(number, inspection)

    def get(self, number: int) -> Inspection | None:
        with self._lock:
            shelves = self._rejects, self._passes, self._unwritten
            return next((shelf.pictures[number] for shelf in shelves if number in shelf.pictures), None)

    def waiting(self) -> list[int]:
        with self._lock:
            return [*self._rejects.pictures, *self._passes.pictures]

    def write(self, history: History, stored: int, hurry: bool) -> bool:
        """A moment's worth of those whose rows are `stored`. Says whether there were any."""
        with self._lock:
            due = [(shelf, *pair) for shelf in (self._rejects, self._passes) for pair in shelf.pictures.items()]
        if not (due := [each for each in due if each[1] <= stored]):
            return False
        # The last of the disk is left for the rows, which matter more.
        end, has_room, done = clock() + _BATCH_S, not retention.disk_is_low(history), 0
        with history.transaction():
            while done < len(due) and (not done or clock() < end):
                shelf, number, inspection = due[done]
                self._write_one(history, shelf, number, inspection, has_room, hurry or len(due) - done - 1 > _UNHURRIED)
                done += 1
        with self._lock:
            for shelf, number, _ in due[:done]:
                shelf.take(number)
        return True

    def _write_one(
        self, history: History, shelf: _Shelf, number: int, inspection: Inspection, has_room: bool, hurry: bool
    ) -> None:
        passing = shelf is self._passes
        if not has_room or (passing and closeness(inspection) < self.least_closeness):
            history.set_picture(number, PictureState.REMOVED if has_room else PictureState.DROPPED)
            with self._lock:
                self._unwritten.take(number)
                self._unwritten.put(number, inspection)
            return
        try:
            self.written_bytes += store_picture(history, number, inspection, passing, hurry)
        except OSError:
            if clock() - self._logged_at > _LOGGED_S:
                self._logged_at = clock()
                logging.getLogger(__name__).exception("The picture of part %d could not be written", number)
            history.set_picture(number, PictureState.DROPPED)
            self.dropped_rejects += not passing


def _size(inspection: Inspection) -> int:
    arrays = inspection.frame.pixels, inspection.grey
    return sum(array.nbytes for array in arrays if array is not None) + len(inspection.frame.encoded)
