"""Part numbers that are never given twice, even for parts that a crash kept out of the history."""

import contextlib
import os
from pathlib import Path

_AHEAD = 1000


class PartNumbers:
    """Keeps a number on disk that no part has reached. After a crash the numbers jump to it."""

    def __init__(self, folder: Path, last_stored: int) -> None:
        self._path, self._reserved = folder / "next-part", 0
        with contextlib.suppress(OSError, ValueError):
            self._reserved = int(self._path.read_bytes())
        self.first = max(self._reserved, last_stored + 1)
        self._write(self.first + _AHEAD)

    def reached(self, number: int) -> None:
        if number + _AHEAD // 2 > self._reserved:
            self._write(number + _AHEAD)

    def close(self, next_number: int) -> None:
        self._write(next_number)

    def _write(self, number: int) -> None:
        # In place, which needs no free space. Where even that fails, the history's alarm tells of it.
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("r+b" if self._path.exists() else "wb") as file:
                file.write(b"%020d" % number)
                file.flush()
                os.fsync(file.fileno())
            self._reserved = number
