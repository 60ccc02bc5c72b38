"""A watched folder: each picture once, when it is whole."""

import contextlib
import itertools
import os
import threading
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from ism_desktop.core.errors import BadPicture
from ism_desktop.core.records import Frame, WatchedFile, clock
from ism_desktop.core.wording import tr
from ism_desktop.devices.sources import SourceLost
from ism_desktop.storage.files import sha256
from ism_desktop.storage.listing import counted, walk_names
from ism_desktop.storage.pictures import decode, read_bytes

_Stamp = tuple[int, int]
_RECHECKED, _NEW_AT_ONCE = 200, 2000
_SETTLING_S, _TIDYING_S, _BLANK_BYTES = 0.02, 86_400, 256


class Ledger(Protocol):
    """The files that have had their verdicts, in this run or an earlier one."""

    def judged(self, folder: str, name: str) -> WatchedFile | None: ...

    def tidy(self, folder: str, present: Collection[str]) -> None:
        """Forget the files that were judged long ago and are gone."""


@dataclass
class _Waiting:
    stamp: _Stamp
    since: float
    inode: int
    unreadable: bool = False


class FolderSource:
    """It polls, since change notices miss what other machines write to a share. Without a ledger it starts afresh."""

    live = False

    def __init__(
        self, folder: Path, ledger: Ledger | None, pause_s: float = 0, poll_s: float = 0.1, patience_s: float = 10
    ) -> None:
        self._folder, self._ledger = folder, ledger
        self._pause_s, self._poll_s, self._patience_s = pause_s, poll_s, patience_s
        self._key = ""
        self._seen: dict[str, _Stamp] = {}
        self._waiting: dict[str, _Waiting] = {}
        self._latest: deque[str] = deque(maxlen=_RECHECKED // 4)
        self._rota: Iterator[str] = iter(())
        self._tidy_at, self._usual_blank = 0.0, _BLANK_BYTES

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame | None]:
        while not stop.is_set():
            start = clock()
            present = self._list()
            listing_s = clock() - start
            yield None
            for name in self._waiting.keys() - present:
                # Renaming a finished file is normal. One that was seen broken and then vanished was never inspected.
                gone, new = self._waiting.pop(name), present - self._seen.keys()
                if gone.unreadable and not (gone.inode and gone.inode in (_inode(self._folder / each) for each in new)):
                    yield Frame(str(self._folder / name), fault=tr("The file was removed before it was whole."))
            for name in self._worth_a_look(present):
                if stop.is_set():
                    return
                if frame := self._take(name):
                    yield frame
                    stop.wait(self._pause_s)
            # A folder of very many files must not keep a core busy.
            stop.wait(max(_SETTLING_S if self._has_fresh_file() else self._poll_s, 4 * listing_s))

    def _has_fresh_file(self) -> bool:
        return any(clock() - waiting.since < _SETTLING_S for waiting in self._waiting.values())

    def _list(self) -> set[str]:
        try:
            present = set(walk_names(self._folder))
            self._key = self._key or os.path.normcase(self._folder.resolve())
        except OSError as error:
            text = tr("The folder {} cannot be read: {}. Check the drive or the network.")
            raise SourceLost(text.format(self._folder, error.strerror)) from error
        # A share that has stalled can look empty, so nothing is forgotten then.
        if present and self._ledger:
            for name in self._seen.keys() - present:
                del self._seen[name]
            if clock() > self._tidy_at:
                self._tidy_at = clock() + _TIDYING_S
                self._ledger.tidy(self._key, present)
        return present

    def _worth_a_look(self, present: set[str]) -> list[str]:
        """The new files, and in turn a few of the old ones, since some cameras write to one name again and again."""
        old = list(itertools.islice(self._rota, _RECHECKED))
        if len(old) < _RECHECKED:
            self._rota = iter(list(self._seen))
            old += itertools.islice(self._rota, _RECHECKED - len(old))
        new = counted(present - self._seen.keys() - self._waiting.keys())
        for name in new if self._ledger else ():
            if self._ledger and (known := self._ledger.judged(self._key, name)):
                self._seen[name] = known.size, known.modified_ns
        unjudged = [name for name in new if name not in self._seen][:_NEW_AT_ONCE]
        return counted(present.intersection([*old, *self._latest, *self._waiting, *unjudged]))

    def _take(self, name: str) -> Frame | None:
        """The file's frame, if it is new, has stopped changing, and decodes or has had its time."""
        path = self._folder / name
        stamp = _stamp(path)
        if stamp is None or self._seen.get(name) == stamp:
            self._waiting.pop(name, None) if stamp else None
            return None
        waiting = self._waiting.get(name)
        if waiting is None or waiting.stamp != stamp:
            self._waiting[name] = _Waiting(stamp, clock(), _inode(path), bool(waiting and waiting.unreadable))
            return None
        if name in self._seen and clock() - waiting.since < self._poll_s:
            return None  # Written over in place, its end may still be the last part's, which nothing would show.
        frame, data = Frame(str(path)), b""
        try:
            data = read_bytes(path)
            frame = replace(frame, pixels=decode(data), encoded=data)
        except BadPicture as error:
            frame = replace(frame, fault=str(error))
        if _stamp(path) != stamp:
            return None
        # A copy may be given its full length first and be filled afterwards, and a BMP cannot show that.
        blank = 0 if frame.fault else len(data) - len(data.rstrip(b"\0"))
        if (frame.fault or blank > self._usual_blank) and clock() - waiting.since < self._patience_s:
            waiting.unreadable |= clock() - waiting.since > self._poll_s  # Before that, it may just be on its way.
            return None
        if blank > self._usual_blank:  # It has stayed so, so these pictures have a black edge.
            self._usual_blank = min(2 * blank, max(len(data) // 4, _BLANK_BYTES))
        del self._waiting[name]
        self._seen[name] = stamp
        self._latest.append(name)
        if self._ledger is None:
            return frame
        file, known = WatchedFile(self._key, name, *stamp, sha256(data)), self._ledger.judged(self._key, name)
        # A share that comes back may give its old files new times.
        return None if known and known.sha256 == file.sha256 and frame.encoded else replace(frame, file=file)


def _inode(path: Path) -> int:
    with contextlib.suppress(OSError):
        return path.stat().st_ino
    return 0


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    except OSError:
        return -1, -1  # Reading it will give the reason.
    return status.st_size, status.st_mtime_ns
