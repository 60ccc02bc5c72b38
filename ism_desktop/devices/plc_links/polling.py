"""Keep a result together for a client that reads it in several requests."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ism_desktop.core.records import clock
from ism_desktop.devices.plc_links.handshake import PART_FIELDS, PASS_FIELDS, RESULT_FIELDS, Report


class Piece(NamedTuple):
    """The least that a client can read: a field of `Report`, or one of its registers."""

    field: str
    word: int = 0


_VALID = Piece("result_valid")


class Poller:
    """One client. Its scan lasts until it asks for a piece of the result again, and shows one part throughout.

    A client that reads the result in one request starts a scan with each, and so always gets the current one.
    """

    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._scan: set[Piece] = set()
        self._passed = False
        """Whether the client was told of a pass in this scan."""
        self._shown: Report | None = None
        self._read_at = 0.0

    def read(self, asked: Iterable[Piece], current: Report) -> Report:
        """The report to answer this request from."""
        pieces = {piece for piece in asked if piece.field in RESULT_FIELDS}
        if not pieces:
            return current
        if self._shown is None or clock() - self._read_at > self._timeout_s:
            self._shown, self._scan = current, set()
        elif pieces & self._scan:
            self._shown, self._scan = self._for_next_scan(self._shown, current, pieces), set()
        else:
            self._shown = self._for_this_scan(self._shown, current)
        self._passed = self._shown.ok or (self._passed and bool(self._scan))
        self._scan |= pieces
        self._read_at = clock()
        return current.with_result_of(self._shown)

    def _for_this_scan(self, shown: Report, current: Report) -> Report:
        if not shown.result_number:
            # Once it has read that nothing is valid, the rest of its scan cannot make a pass.
            return current if _VALID in self._scan else shown
        return current if shown.result_valid and shown.result_number == current.result_number else shown.withdrawn()

    def _for_next_scan(self, shown: Report, current: Report, first: set[Piece]) -> Report:
        """A PLC's program runs between the requests too, on an image that still has pieces of the last scan.

        So one part follows another by way of a scan with nothing valid, where a pass could meet the other's number.
        """
        held = {piece.field for piece in self._scan - first}
        # A client that does not poll ResultValid cannot be told to wait.
        if shown.result_number in (0, current.result_number) or _VALID not in self._scan:
            return current
        # The number 0 counts as another part's, since after a missed trigger it equals TriggerNumber.
        if self._passed and held & PASS_FIELDS and (current.result_number or _VALID not in first):
            return shown.withdrawn()
        if current.ok and held & PART_FIELDS:
            return replace(current.withdrawn(), completed=shown.completed)
        return current
