"""What the station says of itself: to the screen, to the PLC and to the audit log."""

from collections.abc import Iterator

from ism_desktop.core.i18n import tr
from ism_desktop.core.link_kinds import PLC_LINKS
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.records import Verdict, clock
from ism_desktop.core.source_choice import SourceKind
from ism_desktop.devices.plc_links import Signals
from ism_desktop.station.camera_notices import overruled, refusals
from ism_desktop.station.line import Line
from ism_desktop.station.links import Links
from ism_desktop.station.recording.recorder import Recorder
from ism_desktop.station.snapshot import RunState, Snapshot
from ism_desktop.station.status import LineState, Notice, Severity, Status

FRESH_S = 3.0
INCIDENT = "history incident"


class StatusReporter:
    """Joins one snapshot with how the source, the line, the links and the history are doing just now."""

    def __init__(self, line: Line, links: Links, recorder: Recorder) -> None:
        self._line, self._links, self._recorder = line, links, recorder
        self._logged: set[Notice] = set()

    def status(self, now: Snapshot) -> Status:
        counts, notices = now.counters.counts(), self.notices(now)
        if not (now.running or (self._line.busy and now.purpose is not Purpose.TEACHING)):
            state = LineState.STOPPED
        elif notices and notices[0].severity is Severity.FAULT:
            state = LineState.FAULT
        else:
            state = LineState.RUNNING if counts.latest and clock() - counts.latest.at < FRESH_S else LineState.WAITING
        return Status(state, notices, counts, now.acquisition.trigger.skipped if now.acquisition else 0)

    def notices(self, now: Snapshot) -> tuple[Notice, ...]:
        found = (Notice(*each) for each in self._troubles(now) if each[2])
        return tuple(sorted(found, key=lambda notice: -notice.severity))

    def signals(self, now: Snapshot) -> Signals:
        line, acquisition, state, notices = self._line, now.acquisition, now.state, self.notices(now)
        recipe, verdicts = now.product.recipe if now.product else None, now.counters.verdicts
        seeing = acquisition is not None and acquisition.well and state in (RunState.INSPECTING, RunState.CAPTURING)
        well = seeing and now.plc_hears
        turning = clock() - line.alive_at < now.settings.deadline_ms / 1000 + 0.5
        blind = (acquisition and acquisition.fault) or (now.product and now.product.monitor.blind)
        worst = notices[0].severity if notices else Severity.NOTE
        return Signals(
            running=now.serves_plc,
            ready=acquisition is not None and well and turning and acquisition.trigger.armed and line.has_room,
            source_ok=well,
            simulated=now.source is not None and (now.source.simulated or now.source.kind is SourceKind.VIDEO),
            busy=line.owes_plc,
            alarm=worst >= Severity.ALARM,
            warning=any(notice.severity is Severity.WARNING for notice in notices),
            message=notices[0].text if worst else "",
            heartbeat=int(2 * line.alive_at) % 65536,
            recipe=recipe.name if recipe else "",
            recipe_number=now.settings.number_of(recipe.folder.path) if recipe else 0,
            version=recipe.version if recipe else 0,
            switching=state is RunState.CHANGING_RECIPE,
            recipe_error=state is RunState.RECIPE_ERROR,
            last_number=line.next_number - 1,
            ok_count=verdicts[Verdict.OK],
            ng_count=verdicts[Verdict.NG],
            fault_count=verdicts[Verdict.FAULT],
            blind=now.running and bool(blind),
        )

    def log_changes(self, now: Snapshot) -> None:
        """For one thread. The source logs its own outages, which may be shorter than the time between two calls."""
        notices = {notice for notice in self.notices(now) if notice.topic != "source"}
        for notice in self._logged - notices:
            if notice.topic not in {each.topic for each in notices} and notice.severity:
                self._recorder.note(f"{notice.topic} cleared")
        for notice in notices - self._logged:
            self._recorder.note(f"{notice.topic} {notice.severity.name.lower()}", notice.text)
        self._logged = notices

    def _troubles(self, now: Snapshot) -> Iterator[tuple[Severity, str, str]]:
        state = now.state
        yield Severity.FAULT, "window", now.doubt if state is RunState.DISTRUSTED else ""
        yield Severity.FAULT, "recipe", now.recipe_error if state is RunState.RECIPE_ERROR else ""
        if clock() - self._line.alive_at > self._line.hung_s / 2:
            yield Severity.FAULT, "inspection", tr("The inspection is not answering.")
        yield from _source_troubles(now)
        for name, link in self._links.open.items():
            yield Severity.FAULT if name in PLC_LINKS and now.serves_plc else Severity.WARNING, name, link.fault
            yield Severity.WARNING, f"{name} warning", link.warning
        yield Severity.ALARM, "history", self._recorder.alarm
        yield Severity.ALARM, INCIDENT, self._recorder.keeper.incident
        if now.acquisition and now.product and now.running:
            monitor, opened = now.product.monitor, now.acquisition.opened
            yield Severity.ALARM, "faults", monitor.failing
            if drift := monitor.drift:
                yield Severity.ALARM if drift.sudden else Severity.WARNING, "drift", drift.cause.explained()
            yield Severity.WARNING, "camera", monitor.doubt(opened.setup) if opened else ""


def _source_troubles(now: Snapshot) -> Iterator[tuple[Severity, str, str]]:
    if (acquisition := now.acquisition) is None:
        return
    if acquisition.running:
        yield Severity.FAULT, "source", acquisition.fault
        yield Severity.ALARM, "lost pictures", acquisition.loss
        old = tr("Files that were in the folder already are judged as backlog. Review has them; the PLC is not told.")
        yield Severity.NOTE, "backlog", old if acquisition.has_backlog else ""
        if opened := acquisition.opened:
            yield Severity.NOTE, "camera settings", refusals(opened)
            yield Severity.NOTE, "resolution", overruled(now.source, opened)
    elif acquisition.latest and not acquisition.trigger.stop.is_set():
        yield Severity.FAULT, "source", acquisition.latest.fault  # A recording that ends by itself says why.
