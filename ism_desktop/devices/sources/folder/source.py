"""A watched folder: each picture once, when it is whole, and in the order of the parts."""

import os
import threading
import zlib
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from ism_desktop.core.errors import BadPicture
from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Frame, WatchedFile, clock
from ism_desktop.devices.sources import SourceLost
from ism_desktop.devices.sources.folder.fingerprint import Fingerprint
from ism_desktop.devices.sources.folder.watch import LOOK_S, FileArrival, FolderWatch, stamp_of
from ism_desktop.devices.sources.repeats import MOSTLY, NoiseMemory, sample
from ism_desktop.storage.files import sha256
from ism_desktop.storage.pictures import decode, read_bytes, unseen_pages
from ism_desktop.storage.shares import cache_lifetime_s

_STEADY_S, _IDLE_S, _TIDYING_S = 0.1, 0.2, 86_400
_HURRIED_SHARE = 0.3
_BLANK_BYTES, _ON_THEIR_WAY = 256, 16


class Ledger(Protocol):
    """The files that have had their verdicts, in this run or an earlier one."""

    def judged(self, folder: str, name: str) -> WatchedFile | None: ...

    def with_content(self, folder: str, sha256: str) -> WatchedFile | None: ...

    def tidy(self, folder: str, present: Collection[str]) -> None:
        """Forget the files that were judged long ago and are gone."""


class FolderSource:
    """Without a ledger it replays: it starts afresh, and has neither a backlog nor frozen cameras."""

    live = False

    def __init__(self, folder: Path, ledger: Ledger | None, pause_s: float = 0, patience_s: float = 10) -> None:
        self._folder, self._ledger, self._pause_s, self._patience_s = folder, ledger, pause_s, patience_s
        self._key = ""
        self._given: deque[WatchedFile] = deque(maxlen=_ON_THEIR_WAY if ledger else None)
        """The ledger hears of a file only with its verdict."""
        self._noise = NoiseMemory()
        self._decoded: tuple[bytes, Frame] | None = None
        self._latest_name, self._rewrites = "", 0
        self._usual_blank, self._blank_before = _BLANK_BYTES, False

    def request(self, at: float) -> None:
        pass

    def frames(self, stop: threading.Event) -> Iterator[Frame | None]:
        """What is there at the first look is backlog, after an outage too."""
        self._key, self._latest_name = os.path.normcase(self._folder.resolve()), ""
        watch = FolderWatch(self._folder, self._earlier, cache_lifetime_s(self._folder))
        looked, ended = threading.Event(), threading.Event()
        failures: list[Exception] = []
        threading.Thread(target=self._look, args=(watch, looked, ended, failures), name="watch", daemon=True).start()
        try:
            while not stop.is_set():
                if looked.is_set():
                    looked.clear()
                    yield None
                if (frames := self._next(watch, stalled=bool(failures))) is not None:
                    yield from frames
                    stop.wait(self._pause_s * bool(frames))
                elif failures:
                    raise self._explained(failures[0])
                else:
                    looked.wait(_IDLE_S)
        finally:
            ended.set()

    def _look(
        self, watch: FolderWatch, looked: threading.Event, ended: threading.Event, failures: list[Exception]
    ) -> None:
        tidy_at = told_at = 0.0
        try:
            while not ended.is_set():
                watch.look()
                if watch.live or watch.backlog or clock() - told_at > _IDLE_S / 2:
                    told_at = clock()
                    looked.set()
                # A share that has stalled can look empty, so nothing is forgotten then.
                if self._ledger and clock() > tidy_at and (present := watch.names):
                    tidy_at = clock() + _TIDYING_S
                    self._ledger.tidy(self._key, present)
                ended.wait(LOOK_S)
        except Exception as error:
            failures.append(error)

    def _explained(self, error: Exception) -> Exception:
        if not isinstance(error, OSError):
            return error
        text = tr("The folder {} cannot be read: {}. Check the drive or the network.")
        return SourceLost(text.format(self._folder, error.strerror))

    def _next(self, watch: FolderWatch, stalled: bool) -> list[Frame] | None:
        """The frames that the first arrival gives, which may be none. None means that it is not ready."""
        if (first := watch.first()) is None:
            return None
        arrival, now = first
        if stalled and now.data is None:
            return None  # It will be backlog when the folder is back.
        known, backlog = self._judged(now.name), now.backlog and self._ledger is not None
        if now.backlog and known and (known.size, known.modified_ns) == now.stamp[1:3]:
            return [] if watch.take(arrival, now) else None
        waited_s = clock() - now.changed_at
        # A slow writer is given less time once other parts wait behind it.
        patient = not now.final and waited_s < self._patience_s * (_HURRIED_SHARE if len(watch.live) > 1 else 1)
        data, frame = self._read(now)
        if data is None:
            if patient and not now.backlog:
                return None
            gone = now.backlog and not stamp_of(self._folder, now.name)
            frames = [] if gone else [self._lost(now.name, backlog)]
            return frames if watch.take(arrival, now) else None
        file = WatchedFile(
            self._key, now.name, len(data), now.stamp.modified_ns, sha256(data), Fingerprint.of(data).sums
        )
        if not frame.fault and self._is_judged(file, known):
            return self._rewritten(file, known) if watch.take(arrival, now) else None
        blank = len(data) - len(data.rstrip(b"\0"))
        if not frame.fault and self._is_unfinished(now, data, blank):
            frame = Frame(frame.name, fault=tr("The file was not written to its end. Check the camera and its disk."))
        # Neither a bitmap's last rows nor its black edge would show that they are not written yet.
        unsure = (now.replaces or blank > _BLANK_BYTES) and not now.final and waited_s < _STEADY_S
        if (frame.fault and patient) or unsure:
            return None
        if not watch.take(arrival, now, whole=not frame.fault):
            return None
        self._learn_edge(blank, len(data))
        frame = replace(frame, fault=frame.fault or unseen_pages(data))
        frame = replace(self._vetted(frame, file), backlog=backlog, lost=bool(frame.fault) and now.final)
        self._given.append(file)
        self._decoded, self._rewrites = None, 0
        self._latest_name = self._latest_name if now.backlog else now.name
        return [self._lost(now.name, backlog), frame] if now.follows_loss else [frame]

    def _read(self, arrival: FileArrival) -> tuple[bytes | None, Frame]:
        """No bytes if the file is no longer the one that arrived."""
        frame, data = Frame(str(self._folder / arrival.name)), arrival.data
        if data is None:
            try:
                data = read_bytes(self._folder / arrival.name)
            except BadPicture as error:
                there = stamp_of(self._folder, arrival.name) and not arrival.final
                return b"" if there else None, replace(frame, fault=str(error))
            if arrival.checksum is None:
                same = stamp_of(self._folder, arrival.name) == arrival.stamp
            else:
                same = zlib.crc32(data) == arrival.checksum
            if not same:
                return None, frame
        if not (self._decoded and self._decoded[0] == data):
            try:
                self._decoded = data, replace(frame, pixels=decode(data), encoded=data)
            except BadPicture as error:
                self._decoded = data, replace(frame, fault=str(error))
        return data, replace(self._decoded[1], name=frame.name, taken_at=clock())

    def _is_unfinished(self, arrival: FileArrival, data: bytes, blank: int) -> bool:
        """It decodes, but its end is another picture's, or is room that the writer has set aside and not filled."""
        if arrival.replaces and arrival.replaces.lingers_in(data):
            return True
        return blank > self._usual_blank and not (
            self._blank_before and clock() - arrival.changed_at > self._patience_s
        )

    def _learn_edge(self, blank: int, size: int) -> None:
        """A second file in a row that has stayed so shows that these pictures have a black edge."""
        unusual = blank > self._usual_blank
        if unusual and self._blank_before:
            self._usual_blank = min(2 * blank, max(size // 4, _BLANK_BYTES))
        self._blank_before = unusual

    def _is_judged(self, file: WatchedFile, known: WatchedFile | None) -> bool:
        """A share that comes back may give its files new times, and a judged file may be moved to a sub-folder."""
        if known and known.sha256 == file.sha256:
            return True
        twin = self._twin(file)
        return bool(twin and twin.modified_ns == file.modified_ns and not stamp_of(self._folder, twin.name))

    def _rewritten(self, file: WatchedFile, known: WatchedFile | None) -> list[Frame]:
        """The latest part's file may get a new time once, as it is closed. After that a camera is repeating itself."""
        if not (known and self._ledger and file.name == self._latest_name and file.modified_ns != known.modified_ns):
            return []
        self._given.append(file)
        self._rewrites += 1
        count = {1: 0, 2: 2}.get(self._rewrites, 1)
        return [Frame(str(self._folder / file.name), fault=_frozen(), file=file)] * count

    def _vetted(self, frame: Frame, file: WatchedFile) -> Frame:
        if self._ledger is None:
            return frame
        if frame.pixels is not None and (
            self._noise.repeated_share(sample(frame.pixels)) >= MOSTLY or self._twin(file)
        ):
            frame = replace(frame, fault=_frozen())
        return replace(frame, file=file)

    def _lost(self, name: str, backlog: bool) -> Frame:
        text = tr("Pictures were written over or removed before they could be read. Have the camera number its files.")
        return Frame(str(self._folder / name), fault=text, backlog=backlog, lost=True)

    def _judged(self, name: str) -> WatchedFile | None:
        given = next((file for file in reversed(self._given.copy()) if file.name == name), None)
        return given or (self._ledger.judged(self._key, name) if self._ledger else None)

    def _twin(self, file: WatchedFile) -> WatchedFile | None:
        if self._ledger is None:
            return None
        given = next((each for each in reversed(self._given) if each.sha256 == file.sha256), None)
        return given or self._ledger.with_content(self._key, file.sha256)

    def _earlier(self, name: str) -> Fingerprint | None:
        return Fingerprint(file.size, file.fingerprint) if (file := self._judged(name)) else None


def _frozen() -> str:
    return tr("This picture repeats an earlier one, so the camera is frozen. Switch it off and on.")
