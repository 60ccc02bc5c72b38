"""Part numbers that are never given twice, even after a crash or the loss of the history."""

import contextlib
import os
from pathlib import Path

_AHEAD = 1000


class PartNumbers:
    """Keeps a number on disk that no part has reached. After a crash the numbers jump to it.

    One copy lies in the history's folder and one beside it, so that either can be lost.
    """

    def __init__(self, folder: Path, accounted: int) -> None:
        self._paths = folder / "next-part", folder.parent / "next-part"
        self._reserved, self.stored = (max(each) for each in zip(*map(_read, self._paths), strict=True))
        """The history has reached this number at least, unless it was emptied or replaced."""
        self.first = max(self._reserved, accounted + 1)
        self._write(self.first + _AHEAD, self.stored)

    def reached(self, number: int, stored: int) -> None:
        if number + _AHEAD // 2 > self._reserved:
            self._write(number + _AHEAD, stored)

    def close(self, next_number: int, stored: int) -> None:
        self._write(next_number, stored)

    def _write(self, number: int, stored: int) -> None:
        for path in self._paths:
            # In place, which needs no free space. Where even that fails, the history's alarm tells of it.
            with contextlib.suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("r+b" if path.exists() else "wb") as file:
                    file.write(b"%020d %020d" % (number, stored))
                    file.flush()
                    os.fsync(file.fileno())
                self._reserved = number


def _read(path: Path) -> tuple[int, int]:
    with contextlib.suppress(OSError, ValueError):
        reserved, _, stored = path.read_bytes().partition(b" ")
        return int(reserved), int(stored or 0)
    return 0, 0
