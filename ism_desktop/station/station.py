"""The station: a recipe, a source and its trigger, the outputs and the history. The window and `run` both drive it."""

import contextlib
import logging
import threading
import time
from collections import Counter, deque
from dataclasses import replace

from ism_desktop.core.camera import CameraSetup, Size
from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.records import Frame, Inspection, Verdict, clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.core.times import shift_at
from ism_desktop.core.tracking.belt import Belt
from ism_desktop.devices.plc_links import Signals
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.station.acquisition import Acquisition
from ism_desktop.station.camera_memory import CameraMemory, name_usb_camera
from ism_desktop.station.counters import Judged, ShiftCounters
from ism_desktop.station.line import HUNG_S, InspectionContext, Line, Ticket
from ism_desktop.station.links import Links
from ism_desktop.station.monitor import Monitor
from ism_desktop.station.recording.recorder import Recorder, Stored
from ism_desktop.station.reporting import notices_of, signals_of, status_of
from ism_desktop.station.status import Notice, Status
from ism_desktop.station.triggers.base import Timing, Trigger
from ism_desktop.station.triggers.on_request import ByKey, ByPlc
from ism_desktop.station.triggers.streaming import Automatic, EveryFrame
from ism_desktop.storage.folders import claim_data_folder
from ism_desktop.storage.history import queries
from ism_desktop.storage.history.database import reading
from ism_desktop.storage.history.queries import Filter
from ism_desktop.storage.settings import StationSettings
from ism_desktop.teaching.loading import OpenRecipe, load

_LONGEST_LOT = 100


class Station:
    """Any thread may call any method. Only `apply` and `close` wait for other threads."""

    def __init__(self, settings: StationSettings, stored: Stored | None = None, watched: bool = True) -> None:
        self._claim = claim_data_folder()
        try:
            self.recorder = Recorder(settings.keep, stored)
        except Refusal:
            self._claim.release()
            raise
        self.settings, self._watched, self._lock = name_usb_camera(settings), watched, threading.RLock()
        self._cameras = CameraMemory()
        self.recipe: OpenRecipe | None = None
        self.acquisition: Acquisition | None = None
        self.source: SourceChoice | None = None
        self.mode, self.purpose, self.lot = TriggerMode.EVERY, Purpose.PRODUCTION, self.recorder.fact("lot")
        self.counters = ShiftCounters()
        self.captured: deque[Frame] | None = None
        """While this is set, each triggered picture is put here too, for teaching."""
        self.monitor: Monitor | None = None
        self.switching: threading.Thread | None = None
        self.switch_failure, self._resume_after_switch = "", False
        self.doubt = ""
        self._logged: set[Notice] = set()
        self.links = Links(self)
        self.line = Line(self.recorder.first_number, self._deliver, self._log_notices)

    def apply(self) -> None:
        """Open and close links to match the settings. A changed source or trigger holds from the next start."""
        self.recorder.keep = self.settings.keep
        self.links.follow(self.settings)

    def close(self, timeout_s: float = 5) -> bool:
        """Say whether every thread has ended in time."""
        end = clock() + timeout_s
        self.stop()
        ended = self.line.close(timeout_s / 3)
        self.links.close()
        ended &= self.recorder.close(max(0.5, end - clock()))
        ended &= self.acquisition is None or self.acquisition.join(max(0.1, end - clock()))
        self._claim.release()
        return ended

    # Recipe and source.

    @property
    def running(self) -> bool:
        """Inspecting, which taking pictures for teaching is not."""
        acquisition = self.acquisition
        return acquisition is not None and acquisition.running and self.purpose is not Purpose.TEACHING

    @property
    def serves_plc(self) -> bool:
        return self.running and self.acquisition is not None and self.acquisition.trigger.context.for_plc

    def use(self, recipe: OpenRecipe, who: str = "") -> None:
        """A new version takes over between two parts. Another recipe stops the line, since it is another product."""
        with self._lock:
            before, self.recipe, self.switch_failure = self.recipe, recipe, ""
            if not (before and before.folder.path == recipe.folder.path):
                self.stop(who)
                self.counters = self._counters_so_far()
            self.monitor = self._monitor_for(recipe)
            self.recorder.note(
                "recipe", f"{recipe.name} version {recipe.version}, limit {recipe.inspector.limit:.2f}", who
            )
            if self.running and before and _rig(before) != _rig(recipe):
                self.start(self.source, who)
            self._renew_context()

    def start(self, source: SourceChoice | None = None, who: str = "") -> None:
        """Raises `Refusal`, and then leaves the station as it was."""
        with self._lock:
            source = source or self.settings.source
            if self.recipe is None or source is None:
                raise Refusal(tr("Choose a recipe and a source first."))
            taught = self.recipe.inspector.recipe.settings
            mode = self.settings.mode_for(source, taught.belt is not None)
            if who != "PLC" and self.switching:
                self.source, self._resume_after_switch = source, True
                return
            self.doubt = self.doubt if self.running or who == "PLC" else ""
            purpose = Purpose.REPLAY if source.kind is SourceKind.REPLAY else Purpose.PRODUCTION
            if Purpose.REPLAY in (purpose, self.purpose):
                self.counters = ShiftCounters() if purpose is Purpose.REPLAY else self._counters_so_far()
            self._open(source, purpose, mode, mode, taught.belt, taught.camera, taught.view.picture_size)
            self.switch_failure = ""
            if self.monitor:
                self.monitor.forget_faults()
            self.recorder.note("started", f"{source.label}, trigger: {mode}", who)

    def start_teaching(
        self,
        source: SourceChoice,
        mode: TriggerMode,
        belt: Belt | None,
        camera: CameraSetup | None,
        picture_size: Size | None = None,
    ) -> None:
        """Take pictures through the trigger and judge none. Where a button is the trigger, the camera streams."""
        by_hand = mode in (TriggerMode.EVERY, TriggerMode.KEY)
        modes = (TriggerMode.KEY, TriggerMode.EVERY) if by_hand else (mode, mode)
        with self._lock:
            self._open(source, Purpose.TEACHING, *modes, belt, camera, picture_size)

    def stop(self, who: str = "") -> None:
        with self._lock:
            self._resume_after_switch &= who == "PLC"
            if self.running:
                self.recorder.note("stopped", who=who)
            if self.acquisition:
                self.acquisition.stop()

    def distrust(self, reason: str) -> None:
        """Something unforeseen has happened beside the line. Each part is a FAULT until somebody starts it anew."""
        with self._lock:
            if self.running or self.switching:
                self.doubt = reason
                self._renew_context()

    def require_stopped(self) -> None:
        if self.running:
            raise Refusal(tr("The line is running. Press Stop first."))

    def set_testing(self, testing: bool) -> None:
        """Test parts are judged and answered like any others, but are not counted."""
        with self._lock:
            if self.purpose in (Purpose.PRODUCTION, Purpose.TEST):
                self.purpose = Purpose.TEST if testing else Purpose.PRODUCTION
                self._renew_context()

    def set_lot(self, lot: str) -> None:
        lot = "".join(filter(str.isprintable, lot)).strip()[:_LONGEST_LOT]
        with self._lock:
            if lot != self.lot:
                self.lot = lot
                self._renew_context()
                self.recorder.note("lot", lot)
                self.recorder.change(lambda history: history.set_fact("lot", lot))

    def trigger_by_hand(self) -> None:
        self._pull(TriggerMode.KEY, 0)

    def trigger_from_plc(self, tag: int) -> tuple[int, bool]:
        return self._pull(TriggerMode.PLC, tag)

    def select_recipe(self, number: int) -> None:
        """The line stops at once. If the recipe cannot be opened it stays stopped, as the product has changed."""
        with self._lock:
            self._resume_after_switch = self.running or (
                self._resume_after_switch and bool(self.switch_failure or self.switching)
            )
            self.stop("PLC")
            self.switching = threading.Thread(target=self._switch, args=(number,), name="switch", daemon=True)
            self.switching.start()

    # What it says of itself.

    def status(self) -> Status:
        return status_of(self)

    def notices(self) -> tuple[Notice, ...]:
        return notices_of(self)

    def signals(self) -> Signals:
        return signals_of(self)

    def _log_notices(self) -> None:
        # The feed logs its own outages, which may be shorter than the time between two looks.
        now = {notice for notice in self.notices() if notice.topic != "source"}
        for notice in self._logged - now:
            if notice.topic not in {each.topic for each in now} and notice.severity:
                self.recorder.note(f"{notice.topic} cleared")
        for notice in now - self._logged:
            self.recorder.note(f"{notice.topic} {notice.severity.name.lower()}", notice.text)
        self._logged = now

    # The way of a part.

    def _open(
        self,
        choice: SourceChoice,
        purpose: Purpose,
        mode: TriggerMode,
        source_mode: TriggerMode,
        belt: Belt | None,
        camera: CameraSetup | None,
        picture_size: Size | None,
    ) -> None:
        settings, ledger = self.settings, self.recorder.ledger
        if self.source and self.acquisition and self.acquisition.opened:
            self._cameras.remember(self.source, self.acquisition.opened.setup)
        pinned = self._cameras.pinned(choice)
        source = create_source(pinned, source_mode, ledger, camera, settings.trigger_line, self._watched, picture_size)
        if self.acquisition:
            self.acquisition.stop()
        self.source, self.mode, self.purpose = choice, mode, purpose
        timing = Timing(settings.deadline_ms / 1000, settings.trigger_delay_ms / 1000)
        self.line.hung_s = max(HUNG_S, 2 * timing.deadline_s + 1)
        common = self.line, source, self._context(), timing
        kinds = {TriggerMode.EVERY: EveryFrame, TriggerMode.KEY: ByKey, TriggerMode.PLC: ByPlc}
        trigger = Automatic(*common, belt) if mode is TriggerMode.AUTO else kinds.get(mode, Trigger)(*common)
        self.acquisition = Acquisition(trigger, self.recorder.note, after=self.acquisition)

    def _context(self) -> InspectionContext:
        source, teaching = self.source, self.purpose is Purpose.TEACHING
        assert source is not None
        unheard = source.kind in (SourceKind.REPLAY, SourceKind.DEMO) or (teaching and self.mode is TriggerMode.KEY)
        context = InspectionContext(lot=self.lot, purpose=self.purpose, simulated=source.simulated, for_plc=not unheard)
        if self.recipe is None or teaching:
            return context
        recipe = self.recipe
        return replace(
            context, inspector=recipe.inspector, recipe=recipe.name, version=recipe.version, doubt=self.doubt
        )

    def _renew_context(self) -> None:
        if self.acquisition and self.acquisition.running:
            self.acquisition.trigger.context = self._context()

    def _pull(self, mode: TriggerMode, tag: int) -> tuple[int, bool]:
        acquisition = self.acquisition
        if acquisition is None or not acquisition.running or self.mode is not mode:
            return 0, False
        return acquisition.trigger.pull(
            tag, "" if acquisition.well else acquisition.fault or tr("The camera was not ready yet.")
        )

    def _deliver(self, ticket: Ticket, inspection: Inspection) -> None:
        """The PLC first, then the disk, then the screen."""
        context, frame = ticket.context, inspection.frame
        shift, shift_began = shift_at(ticket.time, self.settings.shift_starts)
        part = ticket.as_part(inspection, shift)
        acquisition, monitor = self.acquisition, self.monitor
        if monitor and context.for_plc:
            monitor.before_sending(inspection)
        for name, output in self.links.open.items() if context.for_plc else ():
            try:
                output.send(part)
            except Exception:
                logging.getLogger(__name__).exception("Part %d was not sent over %s", part.number, name)
        self.recorder.record(part, inspection)
        if (captured := self.captured) is not None and frame.pixels is not None and not frame.fault:
            captured.append(frame)
        if context.purpose not in (Purpose.TEACHING, Purpose.BACKLOG):
            self.counters.add(Judged(part, inspection), ticket.took_s, shift_began)
        if monitor and context.purpose is Purpose.PRODUCTION:
            monitor.see(inspection, acquisition.opened.setup if acquisition and acquisition.opened else None)

    def _switch(self, number: int) -> None:
        recipe, failure = self.recipe, ""
        try:
            if number not in self.settings.recipes:
                raise Refusal(tr("No recipe has that number."))
            recipe = load(self.settings.recipes[number], backend=recipe.backend if recipe else None)
        except Exception as error:
            failure = tr("The PLC asked for recipe {}, which cannot be opened. {}").format(number, error)
        with self._lock:
            if self.switching is not threading.current_thread():
                return  # The PLC has asked for another since.
            try:
                if recipe and not failure:
                    self.use(recipe, "PLC")
                    if self._resume_after_switch:
                        self.start(self.source, "PLC")
            except Refusal as error:
                failure = str(error)
            self.switch_failure, self.switching = failure, None

    def _monitor_for(self, recipe: OpenRecipe) -> Monitor:
        name = f"cameras confirmed for {recipe.name} version {recipe.version} at {recipe.inspector.limit}"
        confirmed = set(self.recorder.fact(name).splitlines())

        def remember(camera: str) -> None:
            confirmed.add(camera)
            self.recorder.note("limit confirmed", f"{recipe.name} version {recipe.version} on {camera}")
            self.recorder.change(lambda history: history.set_fact(name, "\n".join(confirmed)))

        return Monitor(recipe.inspector.recipe.settings, self.settings.rejects_in_a_row, confirmed, remember)

    def _counters_so_far(self) -> ShiftCounters:
        """The counters go on from what this recipe has done in this shift."""
        since, earlier = shift_at(time.time(), self.settings.shift_starts)[1], Counter[Verdict]()
        with contextlib.suppress(Refusal), reading(self.recorder.folder) as database:
            which = Filter(since, recipe=self.recipe.name if self.recipe else "", purpose=Purpose.PRODUCTION)
            earlier = queries.verdict_counts(database, which)
        return ShiftCounters(since, earlier)


def _rig(recipe: OpenRecipe) -> object:
    """What the source and its trigger are set up from. The place and size of parts shift a little with each version."""
    taught = recipe.inspector.recipe.settings
    return taught.camera, taught.belt and (taught.belt.zone, taught.belt.empty)
