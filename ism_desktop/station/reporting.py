"""What the station says of itself: to the screen, and to the PLC."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.records import Verdict, clock
from ism_desktop.core.source_choice import SourceKind
from ism_desktop.devices.plc_links import Signals
from ism_desktop.station.links import PLC_LINKS
from ism_desktop.station.monitor import overruled, refusals
from ism_desktop.station.status import LineState, Notice, Severity, Status

if TYPE_CHECKING:
    from ism_desktop.station.station import Station

FRESH_S = 3.0
INCIDENT = "history incident"


def status_of(station: "Station") -> Status:
    acquisition, counts, notices = station.acquisition, station.counters.counts(), notices_of(station)
    if not (station.running or (station.line.busy and station.purpose is not Purpose.TEACHING)):
        state = LineState.STOPPED
    elif notices and notices[0].severity is Severity.FAULT:
        state = LineState.FAULT
    else:
        state = LineState.RUNNING if counts.latest and clock() - counts.latest.at < FRESH_S else LineState.WAITING
    return Status(state, notices, counts, acquisition.trigger.skipped if acquisition else 0)


def notices_of(station: "Station") -> tuple[Notice, ...]:
    found = (Notice(*each) for each in _troubles(station) if each[2])
    return tuple(sorted(found, key=lambda notice: -notice.severity))


def signals_of(station: "Station") -> Signals:
    acquisition, recipe, verdicts, notices = (
        station.acquisition,
        station.recipe,
        station.counters.verdicts,
        notices_of(station),
    )
    well = (
        acquisition is not None
        and acquisition.well
        and acquisition.trigger.context.for_plc
        and not acquisition.trigger.context.doubt
    )
    turning = clock() - station.line.alive_at < station.settings.deadline_ms / 1000 + 0.5
    worst = notices[0].severity if notices else Severity.NOTE
    return Signals(
        running=station.serves_plc,
        ready=acquisition is not None and well and turning and acquisition.trigger.armed and station.line.has_room,
        source_ok=well,
        simulated=station.source is not None and (station.source.simulated or station.source.kind is SourceKind.VIDEO),
        busy=station.line.owes_plc,
        alarm=worst >= Severity.ALARM,
        warning=any(notice.severity is Severity.WARNING for notice in notices),
        message=notices[0].text if worst else "",
        heartbeat=int(2 * station.line.alive_at) % 65536,
        recipe=recipe.name if recipe else "",
        recipe_number=station.settings.number_of(recipe.folder.path) if recipe else 0,
        version=recipe.version if recipe else 0,
        switching=station.switching is not None,
        recipe_error=bool(station.switch_failure),
        last_number=station.line.next_number - 1,
        ok_count=verdicts[Verdict.OK],
        ng_count=verdicts[Verdict.NG],
        fault_count=verdicts[Verdict.FAULT],
        blind=station.running
        and bool((acquisition and acquisition.fault) or (station.monitor and station.monitor.blind)),
    )


def _troubles(station: "Station") -> Iterator[tuple[Severity, str, str]]:
    acquisition, monitor = station.acquisition, station.monitor
    yield Severity.FAULT, "window", station.doubt if station.running else ""
    yield Severity.FAULT, "recipe", station.switch_failure
    if clock() - station.line.alive_at > station.line.hung_s / 2:
        yield Severity.FAULT, "inspection", tr("The inspection is not answering.")
    if acquisition and acquisition.running:
        yield Severity.FAULT, "source", acquisition.fault
        yield Severity.ALARM, "lost pictures", acquisition.loss
        old = tr("Files that were in the folder already are judged as backlog. Review has them; the PLC is not told.")
        yield Severity.NOTE, "backlog", old if acquisition.has_backlog else ""
        yield Severity.NOTE, "camera settings", refusals(acquisition.opened) if acquisition.opened else ""
        yield Severity.NOTE, "resolution", overruled(station.source, acquisition.opened) if acquisition.opened else ""
    elif acquisition and acquisition.latest and not acquisition.trigger.stop.is_set():
        yield Severity.FAULT, "source", acquisition.latest.fault  # A recording that ends by itself says why.
    for name, output in station.links.open.items():
        yield Severity.FAULT if name in PLC_LINKS and station.serves_plc else Severity.WARNING, name, output.fault
        yield Severity.WARNING, f"{name} warning", output.warning
    yield Severity.ALARM, "history", station.recorder.alarm
    yield Severity.ALARM, INCIDENT, station.recorder.keeper.incident
    if acquisition and monitor and station.running:
        yield Severity.ALARM, "faults", monitor.failing
        if drift := monitor.drift.drift:
            yield Severity.ALARM if drift.sudden else Severity.WARNING, "drift", drift.cause.explained()
        yield Severity.WARNING, "camera", monitor.doubt(acquisition.opened.setup) if acquisition.opened else ""
