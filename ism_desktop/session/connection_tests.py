"""The test buttons of the settings. Each waits a while for a sign of life, and says what it found."""

import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import clock
from ism_desktop.core.source_choice import SourceKind, TriggerMode
from ism_desktop.devices.plc_links.server import PlcServer
from ism_desktop.session.camera_delay import measure_delay_ms
from ism_desktop.session.messages import Messages
from ism_desktop.session.settings import ChangeSettings
from ism_desktop.session.worker import Job, Worker
from ism_desktop.station.camera_notices import refusals
from ism_desktop.station.station import Station
from ism_desktop.storage.history.database import reading
from ism_desktop.storage.history.retention import used_bytes
from ism_desktop.storage.listing import walk_names

PATIENCE_S = 15.0
T = TypeVar("T")


class ConnectionTests:
    def __init__(self, station: Station, change_settings: ChangeSettings, messages: Messages, files: Worker) -> None:
        self._station, self._change_settings, self._messages, self._files = station, change_settings, messages, files

    def run(self, topic: str) -> None:
        """`topic` is camera, trigger, history, or the name of a link."""
        work = {"camera": _camera, "trigger": _trigger, "history": _history}.get(topic, partial(_link, topic))
        # On the worker that applies the settings, so that it comes after them.
        self._files.submit(partial(work, self._station), self._messages.tell, self._messages.refuse)

    def measure_delay(self, then: Callable[[], None]) -> Job:
        """Raises `trigger_delay_ms` to cover it. A longer one may be meant to let the part come to rest."""

        def look(progress: Progress) -> int:
            _picture(station, progress)
            assert station.acquisition is not None
            return measure_delay_ms(station.acquisition, progress)

        def measured(delay_ms: int) -> None:
            self._change_settings({"trigger_delay_ms": max(delay_ms, station.settings.trigger_delay_ms)})
            text = tr(
                "The camera needs a delay of {} ms, and {} ms are set. Each part must stay in view for that long."
            )
            self._messages.tell(text.format(delay_ms, station.settings.trigger_delay_ms))
            then()

        station = self._station
        station.require_stopped()
        if station.settings.source is None or station.settings.source.kind is not SourceKind.STREAM:
            raise Refusal(tr("Only a network camera has a delay to measure. Choose one first."))
        return self._files.submit(
            lambda progress: _with_source(station, False, partial(look, progress)), measured, self._messages.refuse
        )


def _wait(condition: Callable[[], object], progress: Progress, stage: str) -> bool:
    end = clock() + PATIENCE_S
    while not condition():
        if clock() > end:
            return False
        progress(stage, 0, 0)
        time.sleep(0.05)
    return True


def _with_source(station: Station, triggered: bool, look: Callable[[], T]) -> T:
    """A running line is only watched. Otherwise the source is opened for the test, and nothing is judged."""
    source = station.settings.source
    if station.snapshot.source != source:
        station.require_stopped()
    if station.running:
        return look()
    if source is None:
        raise Refusal(tr("Choose a source first."))
    taught = station.recipe.inspector.recipe.settings if station.recipe else None
    belt = taught.belt if taught else None
    mode = station.settings.mode_for(source, belt is not None) if triggered else TriggerMode.KEY
    camera, picture_size = (taught.camera, taught.view.picture_size) if taught else (None, None)
    station.start_teaching(source, mode, belt, camera, picture_size)
    try:
        return look()
    finally:
        if station.snapshot.purpose is Purpose.TEACHING:
            station.stop()


def _camera(station: Station, progress: Progress) -> str:
    return _folder(station) or _with_source(station, False, partial(_picture, station, progress))


def _folder(station: Station) -> str:
    """Opening one would take its files for parts."""
    source = station.settings.source
    if source is None or source.kind is not SourceKind.FOLDER or station.running:
        return ""
    count = sum(1 for _ in walk_names(Path(source.address)))
    return tr("The folder can be read, and holds {} pictures.").format(count)


def _picture(station: Station, progress: Progress) -> str:
    acquisition = station.acquisition
    assert acquisition is not None
    _wait(
        lambda: acquisition.latest or acquisition.lost or (acquisition.well and station.running),
        progress,
        tr("Waiting for pictures"),
    )
    frame = acquisition.latest
    if not acquisition.well and (frame is None or frame.pixels is None):
        raise Refusal(acquisition.fault or (frame.fault if frame else "") or tr("The camera is not answering."))
    size = " x ".join(map(str, frame.pixels.shape[1::-1])) if frame and frame.pixels is not None else ""
    return " ".join([tr("The source works."), size, refusals(acquisition.opened) if acquisition.opened else ""]).strip()


def _trigger(station: Station, progress: Progress) -> str:
    def look() -> str:
        before, acquisition = station.line.next_number, station.acquisition
        assert acquisition is not None
        if station.snapshot.mode is TriggerMode.KEY:
            _picture(station, progress)
        elif (
            not _wait(lambda: station.line.next_number > before or acquisition.lost, progress, tr("Waiting for a part"))
            or acquisition.lost
        ):
            raise Refusal(
                acquisition.fault or tr("No trigger came. Pass a part, and check the wiring or the PLC's program.")
            )
        return tr("The trigger works.")

    return _folder(station) or _with_source(station, True, look)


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
