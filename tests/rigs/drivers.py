"""Camera drivers, in a module that a driver's process can import."""

import contextlib
import itertools
import queue
import threading

import numpy as np

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.records import Frame
from ism_desktop.devices.sources import Opened


class Hanging:
    def __init__(self, earlier):
        pass

    def frames(self, stop):
        yield Frame("first and last", np.zeros((4, 4), np.uint8))
        threading.Event().wait()


class Stills:
    """Has a picture ready the moment that it is asked for one."""

    def __init__(self, pictures, earlier):
        self._pictures, self._requests = np.load(pictures), queue.SimpleQueue()

    def request(self, at):
        self._requests.put(at)

    def frames(self, stop):
        yield Opened(CameraSetup("usb", "stills"), triggered=True)
        pictures = itertools.cycle(self._pictures)
        while not stop.is_set():
            yield None
            with contextlib.suppress(queue.Empty):
                self._requests.get(timeout=0.2)
                yield Frame("still", next(pictures))
