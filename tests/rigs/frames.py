"""Reading a source without a station."""

import contextlib
import threading

from ism_desktop.core.records import Frame
from ism_desktop.core.source_choice import SourceChoice, TriggerMode
from ism_desktop.devices.sources.catalogue import create_source


@contextlib.contextmanager
def reading(source):
    with contextlib.closing(source.frames(threading.Event())) as items:
        yield items


def camera(text, mode=TriggerMode.EVERY, wanted=None):
    return create_source(SourceChoice.parse(text), mode, None, wanted)


def first(items, kind=Frame):
    return next(item for item in items if isinstance(item, kind))
