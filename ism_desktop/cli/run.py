"""`ism-desktop run`."""

import argparse
import contextlib
import os
import signal
import threading
import time
from collections.abc import Iterator
from dataclasses import replace

from ism_desktop.cli.console import check_output, open_recipe
from ism_desktop.cli.reporter import Reporter
from ism_desktop.core.errors import Refusal
from ism_desktop.core.link_kinds import LOOPBACK, PLC_LINKS
from ism_desktop.core.records import Verdict
from ism_desktop.core.source_choice import SourceChoice, TriggerMode
from ism_desktop.devices.plc_links.server import PlcServer
from ism_desktop.station.links import require_links
from ism_desktop.station.station import Station
from ism_desktop.station.status import LineState, Notice
from ism_desktop.storage.history.rows import TABLE_COLUMNS
from ism_desktop.storage.settings import StationSettings, changed, read_settings
from ism_desktop.storage.tables import GrowingTable

_LOOK_S, _LAST_RESULT_S, _DRAINING_S = 0.05, 1.0, 5.0


def run(options: argparse.Namespace) -> int:
    settings = _settings(options)
    check_output(options.csv, "")  # The table checks its own header.
    with _signalled() as stop:
        report = Reporter()
        try:
            _inspect(settings, options, report, stop)
            report.say(", ".join(f"{report.counts[verdict]} {verdict}" for verdict in Verdict))
        finally:
            drained = report.close(_DRAINING_S)
    status = 1 if report.counts[Verdict.FAULT] and not stop.is_set() else 0
    if not drained:
        os._exit(status)  # Nobody reads the output, and the interpreter would wait for them. The history is whole.
    return status


def _inspect(settings: StationSettings, options: argparse.Namespace, report: Reporter, stop: threading.Event) -> None:
    station = Station(settings, report, watched=False)
    try:
        report.table = GrowingTable(options.csv, (*TABLE_COLUMNS, "stored")) if options.csv else None
        station.use(open_recipe(options))
        if options.lot is not None:
            station.set_lot(options.lot)
        if options.max_parts:
            station.line.last_allowed = station.line.next_number + options.max_parts - 1
        _link(station)
        station.start()
        # Until a folder's first look, a file that arrives would be backlog. So the table appears only after it.
        while (
            (acquisition := station.acquisition)
            and acquisition.running
            and not (acquisition.well or acquisition.fault or stop.wait(_LOOK_S / 10))
        ):
            pass
        report.say(f"Inspecting {settings.source.label if settings.source else ''}; trigger: {station.snapshot.mode}.")
        if options.scanner or station.snapshot.mode is TriggerMode.KEY:
            threading.Thread(target=_read_keys, args=(station,), name="keys", daemon=True).start()
        _attend(station, report, stop)
    finally:
        station.close()
        if unsaved := station.recorder.unsaved:
            report.say(f"Alarm: {unsaved} parts could not be written to the history.")


def _settings(options: argparse.Namespace) -> StationSettings:
    """The stored settings, with the flags laid over them for this run alone."""
    settings = read_settings()
    source = SourceChoice.parse(options.source) if options.source is not None else settings.source
    if source is None:
        raise Refusal("No source is set. Give one with --source.")
    if options.trigger and options.trigger not in source.triggers:
        raise Refusal(f"{source.label} cannot have that trigger. It takes: {', '.join(source.triggers)}.")
    settings = replace(settings.with_source(source), trigger=options.trigger or settings.trigger)
    if options.trigger_delay_ms is not None:
        settings = changed(settings, {"trigger_delay_ms": options.trigger_delay_ms})
    for name in PLC_LINKS:
        if address := getattr(options, name):
            host, _, port = address.rpartition(":")
            host = host.strip("[]") or LOOPBACK
            settings = changed(settings, {f"{name}.on": True, f"{name}.host": host, f"{name}.port": port})
    require_links(settings)
    return settings


def _link(station: Station) -> None:
    station.apply()
    for link in station.links.open.values():
        if isinstance(link, PlcServer) and link.tried.wait(30) and not link.listening:
            raise Refusal(link.fault)


def _attend(station: Station, report: Reporter, stop: threading.Event) -> None:
    """Until a signal, the last allowed part, or the end of a recording."""
    told: tuple[Notice, ...] = ()
    while not stop.wait(_LOOK_S):
        status, acquisition, line = station.status(), station.acquisition, station.line
        for notice in status.notices:
            if notice not in told:
                report.say(f"{notice.severity.name.capitalize()}: {notice.text}")
        told = status.notices
        ended = status.state is LineState.STOPPED and acquisition is not None and not acquisition.trigger.stop.is_set()
        if ended or (line.next_number > line.last_allowed and not line.busy):
            if station.links.open.keys() & PLC_LINKS:
                stop.wait(_LAST_RESULT_S)
            return


def _read_keys(station: Station) -> None:
    """Enter is the key. A scanner types a lot and then Enter."""
    # Unbuffered, since a thread that waits inside sys.stdin would abort the interpreter's exit.
    with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keys:
        for line in keys:
            if lot := line.decode(errors="replace").strip():
                station.set_lot(lot)
                continue
            # A script may press faster than the camera starts, and unlike a part it can wait.
            end = time.monotonic() + 3
            while not station.signals().ready and time.monotonic() < end:
                time.sleep(0.005)
            station.trigger_by_hand()


@contextlib.contextmanager
def _signalled() -> Iterator[threading.Event]:
    stop = threading.Event()
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    # What nohup ignores stays ignored. Setting an event takes a lock, which the interrupted thread may hold.
    wanted = [number for number in numbers if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, lambda *_: threading.Thread(target=stop.set).start()) for number in wanted}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
