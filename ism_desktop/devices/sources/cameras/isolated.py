"""A camera's driver in a process of its own, since only a process can be ended in a call that never returns."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.shared_memory import SharedMemory
from typing import Any

import numpy as np

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.records import Frame, Pixels, clock
from ism_desktop.devices.sources import CameraLost, Opened, Source, SourceLost, Trouble
from ism_desktop.devices.sources.repeats import FreezeWatch

SILENCE_S, OPENING_S = 2.0, 15.0
_ROOM_BYTES = 200_000_000  # Only the pages that are written take memory.
_LOOK_S, _PARTING_S = 0.1, 0.5
_TAKEN, _STOP = "taken", "stop"


@dataclass(frozen=True)
class _Picture:
    """A frame whose pixels wait in the shared memory."""

    frame: Frame
    shape: tuple[int, ...]
    dtype: str

    def pixels(self, room: SharedMemory) -> Pixels:
        return np.ndarray(self.shape, self.dtype, room.buf)


class IsolatedCamera:
    """`driver` is given what the camera read back when it was first opened, so that a reconnect can restore it."""

    live = True

    def __init__(self, driver: Callable[[CameraSetup | None], Source]) -> None:
        self._earlier: CameraSetup | None = None
        self._driver, self._freeze = driver, FreezeWatch()
        self._pipe: Any = None
        self._sending = threading.Lock()

    def request(self, at: float) -> None:
        self._send(at)

    def frames(self, stop: threading.Event) -> Iterator[Frame | Opened | None]:
        context, room = multiprocessing.get_context("spawn"), SharedMemory(create=True, size=_ROOM_BYTES)
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(room.unlink)
            cleanup.callback(room.close)
            ours, theirs = context.Pipe()
            with theirs:
                driver = partial(self._driver, self._earlier)
                child = context.Process(target=_serve, args=(theirs, driver, room.name), daemon=True)
                child.start()
            cleanup.callback(self._end, child, ours)
            try:
                yield from self._receive(ours, room, stop)
            except (EOFError, OSError) as error:
                raise CameraLost(Trouble.DRIVER) from error

    def _receive(self, pipe: Any, room: SharedMemory, stop: threading.Event) -> Iterator[Frame | Opened | None]:
        due, triggered = clock() + OPENING_S, False
        while not stop.is_set():
            if not pipe.poll(_LOOK_S):
                if clock() > due:
                    raise CameraLost(Trouble.SILENT)
                continue
            message, due = pipe.recv(), clock() + SILENCE_S
            if isinstance(message, SourceLost):
                raise message
            if isinstance(message, Opened):
                self._pipe, triggered = pipe, message.triggered
                self._earlier = self._earlier or message.setup
            if not isinstance(message, _Picture):
                yield message
                continue
            frame = replace(message.frame, pixels=message.pixels(room).copy(), triggered=triggered)
            self._send(_TAKEN)
            if new := self._freeze.vet(frame):
                yield new
            elif triggered:
                yield replace(frame, fault=str(CameraLost(Trouble.FROZEN)))
            if self._freeze.frozen(triggered):
                raise CameraLost(Trouble.FROZEN)

    def _send(self, message: object) -> None:
        # A driver that is gone is noticed by the reader.
        with self._sending, contextlib.suppress(OSError):
            if self._pipe:
                self._pipe.send(message)

    def _end(self, child: Any, pipe: Any) -> None:
        """Let the driver release the camera if it can, so that it opens again at once."""
        self._pipe = pipe
        self._send(_STOP)
        child.join(_PARTING_S)
        child.kill()
        child.join(_PARTING_S)
        with self._sending:
            self._pipe = None
            pipe.close()
        if child.exitcode is not None:
            child.close()


def _serve(pipe: Any, driver: Callable[[], Source], room_name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Drivers print addresses, passwords and all.
    source, room = driver(), SharedMemory(room_name)
    stop, taken = threading.Event(), threading.Event()
    taken.set()
    threading.Thread(target=_listen, args=(pipe, source, stop, taken), daemon=True).start()
    skipped, triggered = 0, False
    try:
        for item in source.frames(stop):
            if not isinstance(item, Frame) or item.pixels is None:
                triggered = item.triggered if isinstance(item, Opened) else triggered
                pipe.send(item)
            elif item.pixels.nbytes > room.size:
                raise CameraLost(Trouble.TOO_LARGE)
            elif taken.wait(None if triggered else 0):  # A stream is read without pause, or old frames would queue up.
                taken.clear()
                picture = _Picture(
                    replace(item, pixels=None, skipped=skipped), item.pixels.shape, item.pixels.dtype.str
                )
                picture.pixels(room)[:], skipped = item.pixels, 0
                pipe.send(picture)
            else:
                skipped += 1
    except SourceLost as error:
        pipe.send(error)


def _listen(pipe: Any, source: Source, stop: threading.Event, taken: threading.Event) -> None:
    with contextlib.suppress(EOFError, OSError):
        while (message := pipe.recv()) != _STOP:
            taken.set() if message == _TAKEN else source.request(message)
    stop.set()
    taken.set()
    # The station may have been killed, and then nobody else would end a driver that hangs.
    threading.Event().wait(2 * _PARTING_S)
    os._exit(0)
