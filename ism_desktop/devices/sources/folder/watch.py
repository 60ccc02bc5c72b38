"""Look at a folder often, and queue each picture that appears in it, in the order of the parts.

It polls, since change notices miss what other machines write to a share. It never decodes, so that it is back in time
for a camera that writes each part over the last.
"""

import copy
import itertools
import math
import os
import re
import sys
import threading
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ism_desktop.core.errors import BadPicture
from ism_desktop.core.records import clock
from ism_desktop.devices.sources.folder.fingerprint import Fingerprint
from ism_desktop.storage.listing import counted, walk_names
from ism_desktop.storage.pictures import read_bytes

LOOK_S, _LISTING_S = 0.01, 0.1
_HELD_BYTES = 150_000_000
_IN_TURN, _OLDEST, _LATEST = 200, 8, 4
_FINE_TICK_S, _COARSE_TICK_S = 0.02, 2.5
_OUT_OF_TURN_NS = 2_000_000_000


class Stamp(NamedTuple):
    arrived_ns: int
    size: int
    modified_ns: int
    inode: int


@dataclass(eq=False, slots=True)
class FileArrival:
    """One part's file, from its first bytes to its last."""

    name: str
    stamp: Stamp
    backlog: bool
    changed_at: float
    looked_at: float
    data: bytes | None = None
    """None where there was no room to hold it, and once it is taken."""
    checksum: int | None = None
    """None until it has been read."""
    fingerprint: Fingerprint | None = None
    replaces: Fingerprint | None = None
    """What had this name before."""
    cycles_s: tuple[float, ...] = ()
    """The latest times from one part to the next under this name."""
    follows_loss: bool = False
    final: bool = False
    """It was removed or written over, so nothing more will come of it."""
    taken: bool = False
    cut_short: bool = False
    """It was taken before it was whole."""


class FolderWatch:
    """`look` is for one thread, and the rest for any. `earlier` tells what a name held when it was last judged."""

    def __init__(self, folder: Path, earlier: Callable[[str], Fingerprint | None], stale_s: float = 0) -> None:
        self._folder, self._earlier, self._stale_s = folder, earlier, stale_s
        self.live: deque[FileArrival] = deque()
        self.backlog: deque[FileArrival] = deque()
        self._lock = threading.Lock()
        self._files: dict[str, FileArrival] = {}
        """The one that has changed last is last."""
        self._missing: dict[str, FileArrival] = {}
        self._latest: deque[FileArrival] = deque(maxlen=16 * _LATEST)
        self._rota: Iterator[str] = iter(())
        self._folder_stamp: tuple[int, int, int] | None = None
        self._listed_at = self._listing_s = 0.0
        self._held_bytes = self._newest_ns = 0
        self._looked_empty = False

    @property
    def names(self) -> list[str]:
        return list(self._files)

    def look(self) -> None:
        """Raises OSError if the folder cannot be read."""
        status, before = self._folder.stat(), self._folder_stamp
        now, idle_s = (status.st_dev, status.st_ino, status.st_mtime_ns), clock() - self._listed_at
        # A folder of very many files must not keep a core busy.
        if before is None or idle_s > max(4 * self._listing_s, _LISTING_S * (now == before)):
            self._folder_stamp = now
            self._list(afresh=before is None or before[:2] != now[:2])
        else:
            self._admit(self._changed(self._hot()), backlog=False)

    def first(self) -> tuple[FileArrival, FileArrival] | None:
        """The next arrival, with a copy of it as it is now. The backlog waits until no live part does."""
        with self._lock:
            queue = self.live or self.backlog
            return (queue[0], copy.copy(queue[0])) if queue else None

    def take(self, arrival: FileArrival, seen: FileArrival, whole: bool = True) -> bool:
        """Take it off its queue, unless its file has changed since that copy."""
        with self._lock:
            if arrival.checksum == seen.checksum:
                self._hold(arrival, None)
                arrival.taken, arrival.cut_short = True, not whole
                (self.backlog if arrival.backlog else self.live).remove(arrival)
            return arrival.taken

    def _list(self, afresh: bool) -> None:
        start = clock()
        present = self._names()
        self._listing_s = clock() - start
        # A share that has stalled can look empty, and what came meanwhile is old when it is back.
        afresh |= self._looked_empty and len(present & self._files.keys()) > 1
        self._looked_empty = not present
        rechecked = self._files if afresh else [*self._hot(), *self._next_in_turn()]
        found = self._changed([*(present - self._files.keys()), *rechecked]) | self._changed_oldest()
        if found.keys() - self._files.keys() and not afresh:
            # Of two files that are made during a listing, it may show the later alone.
            last_ns, overlooked = max(found.values()).arrived_ns, self._names() - present - self._files.keys()
            found |= {name: stamp for name, stamp in self._changed(overlooked).items() if stamp.arrived_ns <= last_ns}
        gone = self._files.keys() - present - found.keys()
        self._admit(found, backlog=afresh)
        self._forget(gone)
        self._listed_at = clock()

    def _names(self) -> set[str]:
        try:
            return set(walk_names(self._folder))
        except FileNotFoundError:  # A sub-folder was removed on the way.
            return set(walk_names(self._folder))

    def _forget(self, gone: set[str]) -> None:
        """Only at the second miss, since a listing may show a file that is being renamed under neither name."""
        missed, self._missing = self._missing, {name: self._files[name] for name in gone if name in self._files}
        with self._lock:
            for name, arrival in self._missing.items():
                if missed.get(name) is arrival:
                    arrival.final = True
                    if not self._looked_empty:
                        del self._files[name]

    def _hot(self) -> list[str]:
        with self._lock:
            awaited = [self.live[0].name] if self.live else []
        return [*awaited, *itertools.islice(reversed(self._files), _LATEST)]

    def _next_in_turn(self) -> list[str]:
        names = list(itertools.islice(self._rota, _IN_TURN))
        if len(names) < _IN_TURN:
            self._rota = iter(list(self._files))
            names += itertools.islice(self._rota, _IN_TURN - len(names))
        return names

    def _changed_oldest(self) -> dict[str, Stamp]:
        """A camera that goes round a set of names writes over the oldest next."""
        names, found = iter(self._files), dict[str, Stamp]()
        while more := self._changed(itertools.islice(names, _OLDEST)):
            found |= more
        return found

    def _changed(self, names: Iterable[str]) -> dict[str, Stamp]:
        found = {}
        for name in dict.fromkeys(names):
            known, looked_at = self._files.get(name), clock()
            if (stamp := stamp_of(self._folder, name)) and (not known or known.stamp != stamp or _unsettled(known)):
                found[name] = stamp
            elif known:
                known.looked_at = looked_at
        return found

    def _admit(self, found: dict[str, Stamp], backlog: bool) -> None:
        by_name = counted(found)
        names = by_name if _count_on(by_name) and not backlog else sorted(by_name, key=lambda name: found[name][0])
        arrivals, oldest_ns = {}, self._newest_ns - _OUT_OF_TURN_NS
        for count, name in enumerate(names):
            if backlog and count < len(names) - _LATEST:  # Only the newest may still be on their way.
                arrivals[name] = self._file(FileArrival(name, found[name], True, -math.inf, clock()))
            elif arrival := self._read(name, backlog or found[name].arrived_ns < oldest_ns):
                arrivals[name] = arrival
        self._newest_ns = max((each.stamp.arrived_ns for each in arrivals.values()), default=self._newest_ns)
        with self._lock:
            self.backlog += (arrivals[name] for name in by_name if name in arrivals and arrivals[name].backlog)
            self.live += (each for each in arrivals.values() if not each.backlog)

    def _read(self, name: str, backlog: bool) -> FileArrival | None:
        """Bring an arrival up to date, or else give a new one."""
        path, known, now = self._folder / name, self._files.get(name), clock()
        if (stamp := stamp_of(self._folder, name)) is None:
            return None
        try:
            data = read_bytes(path)
        except BadPicture:
            if not path.exists():
                return None
            data = b""  # Locked by its writer, perhaps. Taking it will give the reason.
        if known and stamp != stamp_of(self._folder, name):
            return None
        checksum = zlib.crc32(data)
        if known and (known.checksum, known.stamp.modified_ns) == (checksum, stamp.modified_ns):
            known.stamp, known.looked_at = stamp, now
            return None
        same = self._renamed(name, stamp, data, checksum) or (known if known and _goes_on(known, data) else None)
        with self._lock:
            if same and (not same.taken or (same.checksum == checksum and same is not known)):
                arrival, fresh = same, False
            elif same and (same.cut_short or len(data) > same.stamp.size):
                # It has had its result, and the PLC must not get a second.
                arrival, fresh = FileArrival(name, stamp, True, now, now), True
            else:
                arrival, fresh = self._successor(known, name, stamp, backlog), True
            if arrival.name != name and self._files.get(arrival.name) is arrival:
                del self._files[arrival.name]
            arrival.name, arrival.stamp, arrival.changed_at, arrival.looked_at = name, stamp, now, now
            arrival.checksum, arrival.fingerprint, arrival.final = checksum, Fingerprint.of(data), False
            self._hold(arrival, None if arrival.taken or not data else data)
        self._latest.append(self._file(arrival))
        return arrival if fresh else None

    def _renamed(self, name: str, stamp: Stamp, data: bytes, checksum: int) -> FileArrival | None:
        for other in reversed(self._latest):
            # A removed file's inode is soon used again, but a rename also keeps the time.
            kept = other.stamp.modified_ns == stamp.modified_ns if other.checksum == checksum else stamp.inode
            if other.name != name and other.stamp.inode == stamp.inode and kept and _goes_on(other, data):
                there = stamp_of(self._folder, other.name)
                if not (there and there.inode == stamp.inode) and (other.checksum == checksum or not other.taken):
                    return other
        return None

    def _successor(self, known: FileArrival | None, name: str, stamp: Stamp, backlog: bool) -> FileArrival:
        arrival = FileArrival(name, stamp, backlog, now := clock(), now)
        if known:
            arrival.replaces = known.fingerprint or self._earlier(name)
            # Nothing tells of a picture that came and went between two looks, except that there was time for one.
            cycle_s = (stamp.arrived_ns - known.stamp.arrived_ns) / 1e9 or now - known.changed_at
            unseen_s = now - known.looked_at + self._stale_s
            arrival.cycles_s = (*known.cycles_s[-4:], abs(cycle_s))
            arrival.follows_loss = unseen_s > min(arrival.cycles_s) * (0.8 if known.cycles_s else 0.5)
        return arrival

    def _file(self, arrival: FileArrival) -> FileArrival:
        if (before := self._files.pop(arrival.name, arrival)) is not arrival:
            before.final = True
        self._files[arrival.name] = arrival
        return arrival

    def _hold(self, arrival: FileArrival, data: bytes | None) -> None:
        self._held_bytes -= len(arrival.data or b"")
        arrival.data = data if self._held_bytes < _HELD_BYTES else None
        self._held_bytes += len(arrival.data or b"")


def _goes_on(arrival: FileArrival, data: bytes) -> bool:
    return arrival.fingerprint is not None and arrival.fingerprint.is_kept_in(data, apart_from=arrival.replaces)


def _unsettled(arrival: FileArrival) -> bool:
    """A file's time goes in ticks, of 2 s on some disks, and shows no change within one."""
    tick_s = _FINE_TICK_S if arrival.stamp.modified_ns % 10**7 else _COARSE_TICK_S
    return arrival.looked_at - arrival.changed_at < tick_s and arrival.checksum is not None


def _count_on(names: list[str]) -> bool:
    """Numbers in a row tell the order better than times do, which are those of each file's last write."""
    numbered = [re.fullmatch(r"(.*?)(\d{1,18})(\D*)", name) for name in names[:_IN_TURN]]
    return len(
        {each and (each[1], int(each[2]) - count, each[3]) for count, each in enumerate(numbered)}
    ) == 1 and bool(numbered[0])


def stamp_of(folder: Path, name: str) -> Stamp | None:
    try:
        status = os.stat(f"{folder}/{name}")  # noqa: PTH116 - pathlib would take longer than the call
    except FileNotFoundError:
        return None
    except OSError:
        return Stamp(0, -1, -1, 0)  # Reading it will give the reason.
    # A copy or a rename keeps the time of the last write. On Windows, st_ctime is when the name was made.
    arrived_ns = max(status.st_ctime_ns, status.st_mtime_ns) if sys.platform == "win32" else status.st_ctime_ns
    return Stamp(arrived_ns, status.st_size, status.st_mtime_ns, status.st_ino)
