"""The test buttons of the settings. Each waits a while for a sign of life, and says what it found."""

import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.part import Purpose
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import clock
from ism_desktop.core.source_choice import SourceKind, TriggerMode
from ism_desktop.core.wording import tr
from ism_desktop.devices.outputs.server import PlcServer
from ism_desktop.station.context import Context
from ism_desktop.station.lookout import refusals
from ism_desktop.station.station import Station
from ism_desktop.storage.history import reading
from ism_desktop.storage.listing import walk_names
from ism_desktop.storage.retention import used_bytes

PATIENCE_S = 15.0


def probe(context: Context, topic: str) -> None:
    """`topic` is camera, trigger, history, or the name of a link."""
    work = {"camera": _camera, "trigger": _trigger, "history": _history}.get(topic, partial(_link, topic))
    # On the worker that applies the settings, so that it comes after them.
    context.files.submit(partial(work, context.station), context.messages.tell, context.messages.refuse)


def _wait(condition: Callable[[], object], progress: Progress, stage: str) -> bool:
    end = clock() + PATIENCE_S
    while not condition():
        if clock() > end:
            return False
        progress(stage, 0, 0)
        time.sleep(0.05)
    return True


def _with_source(station: Station, triggered: bool, look: Callable[[], str]) -> str:
    """A running line is only watched. Otherwise the source is opened for the test, and nothing is judged."""
    source = station.settings.source
    if station.source != source:
        station.require_stopped()
    if station.running:
        return look()
    if source is None:
        raise Refusal(tr("Choose a source first."))
    if source.kind is SourceKind.FOLDER:
        return tr("The folder can be read, and holds {} pictures.").format(
            sum(1 for _ in walk_names(Path(source.address)))
        )
    taught = station.recipe.inspector.recipe.settings if station.recipe else None
    belt = taught.belt if taught else None
    mode = station.settings.mode_for(source, belt is not None) if triggered else TriggerMode.KEY
    station.start_teaching(source, mode, belt, taught.camera if taught else None)
    try:
        return look()
    finally:
        if station.purpose is Purpose.TEACHING:
            station.stop()


def _camera(station: Station, progress: Progress) -> str:
    return _with_source(station, False, partial(_picture, station, progress))


def _picture(station: Station, progress: Progress) -> str:
    feed = station.feed
    assert feed is not None
    _wait(lambda: feed.latest or feed.lost or (feed.well and station.running), progress, tr("Waiting for pictures"))
    frame = feed.latest
    if not feed.well and (frame is None or frame.pixels is None):
        raise Refusal(feed.fault or (frame.fault if frame else "") or tr("The camera is not answering."))
    size = " x ".join(map(str, frame.pixels.shape[1::-1])) if frame and frame.pixels is not None else ""
    return " ".join([tr("The source works."), size, refusals(feed.opened) if feed.opened else ""]).strip()


def _trigger(station: Station, progress: Progress) -> str:
    def look() -> str:
        before, feed = station.line.next_number, station.feed
        assert feed is not None
        if station.mode is TriggerMode.KEY:
            _picture(station, progress)
        elif (
            not _wait(lambda: station.line.next_number > before or feed.lost, progress, tr("Waiting for a part"))
            or feed.lost
        ):
            raise Refusal(feed.fault or tr("No trigger came. Pass a part, and check the wiring or the PLC's program."))
        return tr("The trigger works.")

    return _with_source(station, True, look)


def _link(name: str, station: Station, progress: Progress) -> str:
    if (output := station.links.open.get(name)) is None:
        raise Refusal(tr("Switch it on first."))

    def failed() -> bool:
        return isinstance(output, PlcServer) and output.tried.is_set() and not output.listening

    if _wait(lambda: output.connected or failed(), progress, tr("Waiting for the other side")) and output.connected:
        return tr("The link works.")
    raise Refusal(output.fault)


def _history(station: Station, _: Progress) -> str:
    folder = station.recorder.folder
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file, reading(folder) as database:
        file.write(bytes(1_000_000))
        used = sum(used_bytes(database))
    if alarm := station.recorder.alarm:
        raise Refusal(alarm)
    text = tr("The history can be written. It takes {:.1f} GB, and {:.1f} GB are free.")
    return text.format(used / 1e9, shutil.disk_usage(folder).free / 1e9)
