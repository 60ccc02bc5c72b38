"""A camera driver that misbehaves, in a module that a driver's process can import."""

import threading

import numpy as np

from ism_desktop.core.records import Frame


class Hanging:
    def frames(self, stop):
        yield Frame("first and last", np.zeros((4, 4), np.uint8))
        threading.Event().wait()
