"""A folder: the pictures that are there, and then each new one once it is whole."""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ism_desktop.core.records import Frame
from ism_desktop.devices.sources import SourceLost
from ism_desktop.storage.listing import walk_pictures
from ism_desktop.storage.pictures import read_frame

_Stamp = tuple[int, int]


@dataclass
class _Waiting:
    stamp: _Stamp
    since: float
    unreadable: bool = False


class FolderSource:
    """`replay_s` paces the pictures that were there at the start, so that people can follow them."""

    live = False

    def __init__(self, folder: Path, replay_s: float = 0.25, poll_s: float = 0.2, patience_s: float = 10) -> None:
        self._folder, self._replay_s, self._poll_s, self._patience_s = folder, replay_s, poll_s, patience_s
        self._judged: dict[Path, _Stamp] = {}
        self._waiting: dict[Path, _Waiting] = {}
        self._at_start: set[Path] | None = None

    def frames(self, stop: threading.Event) -> Iterator[Frame | None]:
        while not stop.is_set():
            try:
                files = list(walk_pictures(self._folder))
            except OSError as error:
                cause = f"The folder {self._folder} cannot be read: {error.strerror}."
                raise SourceLost(f"{cause} Check the drive or the network.") from error
            if self._at_start is None:
                self._at_start = set(files)
            yield None
            for file in self._waiting.keys() - set(files):
                # Renaming a finished file is normal. One that was seen broken and then vanished was never inspected.
                if self._waiting.pop(file).unreadable:
                    yield Frame(self._name(file), fault="The file was removed before it was whole.")
            for file in files:
                if stop.is_set():
                    return
                if frame := self._take(file):
                    yield frame
                    if file in self._at_start:
                        self._at_start.remove(file)
                        stop.wait(self._replay_s)
            stop.wait(self._poll_s)

    def _take(self, file: Path) -> Frame | None:
        """The file's frame, if it is new, has stopped changing, and decodes or has had its time."""
        stamp = _stamp(file)
        if stamp is None or self._judged.get(file) == stamp:
            return None
        waiting = self._waiting.get(file)
        if waiting is None or waiting.stamp != stamp:
            self._waiting[file] = _Waiting(stamp, time.monotonic())
            return None
        frame = read_frame(file, self._name(file))
        if _stamp(file) != stamp:
            return None
        if frame.fault and time.monotonic() - waiting.since < self._patience_s:
            waiting.unreadable = True
            return None
        del self._waiting[file]
        self._judged[file] = stamp
        return frame

    def _name(self, file: Path) -> str:
        return file.relative_to(self._folder).as_posix()


def _stamp(file: Path) -> _Stamp | None:
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    except OSError:
        return -1, -1  # Reading it will give the reason.
    return status.st_size, status.st_mtime_ns
