"""The station: a recipe, a source and its trigger, the outputs and the history. The window and `run` both drive it."""

import contextlib
import logging
import threading
import time
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ism_desktop.core.belt import Belt
from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.errors import Refusal
from ism_desktop.core.part import Purpose
from ism_desktop.core.records import Frame, Inspection, Verdict, clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.core.times import shift_at
from ism_desktop.core.wording import tr
from ism_desktop.devices.outputs import Signals
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.station.feed import Feed
from ism_desktop.station.line import HUNG_S, Line, Order, Ticket
from ism_desktop.station.links import PLC_LINKS, Links
from ism_desktop.station.lookout import Lookout, refusals
from ism_desktop.station.opening import OpenRecipe, load
from ism_desktop.station.recorder import Recorder, Stored
from ism_desktop.station.status import LineState, Notice, Severity, Status
from ism_desktop.station.tally import Judged, Tally
from ism_desktop.station.triggers import Automatic, EveryFrame, OnRequest, Timing, Trigger
from ism_desktop.storage import history_search
from ism_desktop.storage.desk import claim_data_folder
from ism_desktop.storage.history import reading
from ism_desktop.storage.history_search import Filter
from ism_desktop.storage.settings import StationSettings

FRESH_S = 3.0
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
        self.settings, self._watched, self._lock = settings, watched, threading.RLock()
        self.recipe: OpenRecipe | None = None
        self.feed: Feed | None = None
        self.source: SourceChoice | None = None
        self.mode, self.purpose, self.lot = TriggerMode.EVERY, Purpose.PRODUCTION, self.recorder.fact("lot")
        self.tally = Tally()
        self.captured: deque[Frame] | None = None
        """While this is set, each triggered picture is put here too, for teaching."""
        self._lookout: Lookout | None = None
        self._switching: threading.Thread | None = None
        self._switch_failure, self._resume_after_switch = "", False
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
        with self._lock:
            self._resume_after_switch = False
            self.stop()
        ended = self.line.close(timeout_s / 3)
        self.links.close()
        ended &= self.recorder.close(max(0.5, end - clock()))
        ended &= self.feed is None or self.feed.join(max(0.1, end - clock()))
        self._claim.release()
        return ended

    # Recipe and source.

    @property
    def running(self) -> bool:
        """Inspecting, which taking pictures for teaching is not."""
        feed = self.feed
        return feed is not None and feed.running and self.purpose is not Purpose.TEACHING

    @property
    def _serves_plc(self) -> bool:
        return self.running and self.feed is not None and self.feed.trigger.order.for_plc

    def use(self, recipe: OpenRecipe | None, who: str = "") -> None:
        """A new version takes over between two parts. Another recipe stops the line, since it is another product."""
        with self._lock:
            before, self.recipe, self._switch_failure = self.recipe, recipe, ""
            if not (recipe and before and before.folder.path == recipe.folder.path):
                self.stop(who)
                self.tally = self._tally_so_far()
            self._lookout = self._lookout_for(recipe) if recipe else None
            if recipe is None:
                return
            self.recorder.note(
                "recipe", f"{recipe.name} version {recipe.version}, limit {recipe.inspector.limit:.2f}", who
            )
            if self.running and before and _rig(before) != _rig(recipe):
                self.start(self.source, who)
            self._renew_order()

    def start(self, source: SourceChoice | None = None, who: str = "") -> None:
        """Raises `Refusal`, and then leaves the station as it was."""
        with self._lock:
            source = source or self.settings.source
            if self.recipe is None or source is None:
                raise Refusal(tr("Choose a recipe and a source first."))
            taught = self.recipe.inspector.recipe.settings
            mode = self.mode_for(source, taught.belt is not None)
            self._open(source, Purpose.PRODUCTION, mode, mode, taught.belt, taught.camera)
            self._switch_failure = ""
            self.recorder.note("started", f"{source.label}, trigger: {mode}", who)

    def start_teaching(
        self, source: SourceChoice, mode: TriggerMode, belt: Belt | None, camera: CameraSetup | None
    ) -> None:
        """Take pictures through the trigger and judge none. Where a button is the trigger, the camera streams."""
        by_hand = mode in (TriggerMode.EVERY, TriggerMode.KEY)
        modes = (TriggerMode.KEY, TriggerMode.EVERY) if by_hand else (mode, mode)
        with self._lock:
            self._open(source, Purpose.TEACHING, *modes, belt, camera)

    def stop(self, who: str = "") -> None:
        with self._lock:
            if self.running:
                self.recorder.note("stopped", who=who)
            if self.feed:
                self.feed.stop()

    def mode_for(self, source: SourceChoice, belt_shown: bool) -> TriggerMode:
        if len(source.triggers) == 1:
            return source.triggers[0]
        mode = self.settings.trigger or (TriggerMode.AUTO if belt_shown else TriggerMode.EVERY)
        if mode not in source.triggers:
            raise Refusal(tr("{} has no hardware trigger. Choose another trigger.").format(source.label))
        if mode is TriggerMode.PLC and not (self.settings.modbus.on or self.settings.opcua.on):
            raise Refusal(tr("The PLC cannot trigger, since no link to it is on. Switch on Modbus or OPC UA."))
        return mode

    def set_testing(self, testing: bool) -> None:
        """Test parts are judged and answered like any others, but are not counted."""
        with self._lock:
            if self.purpose is not Purpose.TEACHING:
                self.purpose = Purpose.TEST if testing else Purpose.PRODUCTION
                self._renew_order()

    def set_lot(self, lot: str) -> None:
        lot = "".join(filter(str.isprintable, lot)).strip()[:_LONGEST_LOT]
        with self._lock:
            if lot != self.lot:
                self.lot = lot
                self._renew_order()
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
                self._resume_after_switch and bool(self._switch_failure or self._switching)
            )
            self.stop("PLC")
            self._switching = threading.Thread(target=self._switch, args=(number,), name="switch", daemon=True)
            self._switching.start()

    # What it says of itself.

    def status(self) -> Status:
        feed, counts, notices = self.feed, self.tally.counts(), self.notices()
        if not (self.running or (self.line.busy and self.purpose is not Purpose.TEACHING)):
            state = LineState.STOPPED
        elif notices and notices[0].severity is Severity.FAULT:
            state = LineState.FAULT
        else:
            state = LineState.RUNNING if counts.latest and clock() - counts.latest.at < FRESH_S else LineState.WAITING
        return Status(state, notices, counts, feed.trigger.skipped if feed else 0)

    def notices(self) -> tuple[Notice, ...]:
        found = (Notice(*each) for each in self._troubles() if each[2])
        return tuple(sorted(found, key=lambda notice: -notice.severity))

    def signals(self) -> Signals:
        feed, recipe, verdicts, notices = self.feed, self.recipe, self.tally.verdicts, self.notices()
        well = feed is not None and feed.well and feed.trigger.order.for_plc
        turning = clock() - self.line.alive_at < self.settings.deadline_ms / 1000 + 0.5
        numbers = (
            number for number, folder in self.settings.recipes.items() if recipe and Path(folder) == recipe.folder.path
        )
        worst = notices[0].severity if notices else Severity.NOTE
        return Signals(
            running=self._serves_plc,
            ready=feed is not None and well and turning and feed.trigger.armed and self.line.has_room,
            source_ok=well,
            simulated=self.source is not None and (self.source.simulated or self.source.kind is SourceKind.VIDEO),
            busy=self.line.busy,
            alarm=worst >= Severity.ALARM,
            warning=any(notice.severity is Severity.WARNING for notice in notices),
            message=notices[0].text if worst else "",
            heartbeat=int(2 * self.line.alive_at) % 65536,
            recipe=recipe.name if recipe else "",
            recipe_number=next(numbers, 0),
            version=recipe.version if recipe else 0,
            switching=self._switching is not None,
            recipe_error=bool(self._switch_failure),
            last_number=self.line.next_number - 1,
            ok_count=verdicts[Verdict.OK],
            ng_count=verdicts[Verdict.NG],
            fault_count=verdicts[Verdict.FAULT],
        )

    def _troubles(self) -> Iterator[tuple[Severity, str, str]]:
        feed, lookout = self.feed, self._lookout
        yield Severity.FAULT, "recipe", self._switch_failure
        if clock() - self.line.alive_at > self.line.hung_s / 2:
            yield Severity.FAULT, "inspection", tr("The inspection is not answering.")
        if feed and feed.running:
            yield Severity.FAULT, "source", feed.fault
            yield Severity.NOTE, "camera settings", refusals(feed.opened) if feed.opened else ""
        elif feed and feed.latest and not feed.trigger.stop.is_set():
            yield Severity.FAULT, "source", feed.latest.fault  # A recording that ends by itself says why.
        for name, output in self.links.open.items():
            yield Severity.FAULT if name in PLC_LINKS and self._serves_plc else Severity.WARNING, name, output.fault
        yield Severity.ALARM, "history", self.recorder.alarm
        if feed and lookout and self.running:
            if drift := lookout.drift.drift:
                yield Severity.ALARM if drift.sudden else Severity.WARNING, "drift", drift.cause.explained()
            yield Severity.WARNING, "camera", lookout.doubt(feed.opened.setup) if feed.opened else ""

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
    ) -> None:
        settings = self.settings
        source = create_source(choice, source_mode, self.recorder, camera, settings.trigger_line, self._watched)
        if self.feed:
            self.feed.stop()
        self.source, self.mode, self.purpose = choice, mode, purpose
        timing = Timing(settings.deadline_ms / 1000, settings.trigger_delay_ms / 1000)
        self.line.hung_s = max(HUNG_S, 2 * timing.deadline_s + 1)
        common = self.line, source, self._order(), timing
        kinds = {TriggerMode.EVERY: EveryFrame, TriggerMode.HARDWARE: Trigger}
        trigger = Automatic(*common, belt) if mode is TriggerMode.AUTO else kinds.get(mode, OnRequest)(*common)
        self.feed = Feed(trigger, self.recorder.note, after=self.feed)

    def _order(self) -> Order:
        source, teaching = self.source, self.purpose is Purpose.TEACHING
        assert source is not None
        unheard = source.kind in (SourceKind.REPLAY, SourceKind.DEMO) or (teaching and self.mode is TriggerMode.KEY)
        order = Order(None, "", 0, self.lot, self.purpose, source.simulated, for_plc=not unheard)
        if self.recipe is None or teaching:
            return order
        return replace(order, inspector=self.recipe.inspector, recipe=self.recipe.name, version=self.recipe.version)

    def _renew_order(self) -> None:
        if self.feed and self.feed.running:
            self.feed.trigger.order = self._order()

    def _pull(self, mode: TriggerMode, tag: int) -> tuple[int, bool]:
        feed = self.feed
        if feed is None or not feed.running or self.mode is not mode:
            return 0, False
        return feed.trigger.pull(tag, "" if feed.well else feed.fault or tr("The camera was not ready yet."))

    def _deliver(self, ticket: Ticket, inspection: Inspection) -> None:
        """The PLC first, then the disk, then the screen."""
        order, frame = ticket.order, inspection.frame
        shift, shift_began = shift_at(ticket.time, self.settings.shift_starts)
        part = ticket.as_part(inspection, shift)
        for name, output in self.links.open.items() if order.for_plc else ():
            try:
                output.send(part)
            except Exception:
                logging.getLogger(__name__).exception("Part %d was not sent over %s", part.number, name)
        self.recorder.record(part, inspection)
        if (captured := self.captured) is not None and frame.pixels is not None and not frame.fault:
            captured.append(frame)
        if order.purpose is not Purpose.TEACHING:
            self.tally.add(Judged(part, inspection), ticket.took_s, shift_began)
        feed, lookout = self.feed, self._lookout
        if lookout and order.purpose is Purpose.PRODUCTION:
            lookout.see(inspection, feed.opened.setup if feed and feed.opened else None)

    def _switch(self, number: int) -> None:
        recipe, failure = self.recipe, ""
        try:
            if number not in self.settings.recipes:
                raise Refusal(tr("No recipe has that number."))
            recipe = load(self.settings.recipes[number], backend=recipe.backend if recipe else None)
        except Exception as error:
            failure = tr("The PLC asked for recipe {}, which cannot be opened. {}").format(number, error)
        with self._lock:
            if self._switching is not threading.current_thread():
                return  # The PLC has asked for another since.
            try:
                if not failure:
                    self.use(recipe, "PLC")
                    if self._resume_after_switch:
                        self.start(self.source, "PLC")
            except Refusal as error:
                failure = str(error)
            self._switch_failure, self._switching = failure, None

    def _lookout_for(self, recipe: OpenRecipe) -> Lookout:
        name = f"cameras confirmed for {recipe.name} version {recipe.version} at {recipe.inspector.limit}"
        confirmed = set(self.recorder.fact(name).splitlines())

        def remember(camera: str) -> None:
            confirmed.add(camera)
            self.recorder.note("limit confirmed", f"{recipe.name} version {recipe.version} on {camera}")
            self.recorder.change(lambda history: history.set_fact(name, "\n".join(confirmed)))

        return Lookout(recipe.inspector.recipe.settings, self.settings.rejects_in_a_row, confirmed, remember)

    def _tally_so_far(self) -> Tally:
        """The counters go on from what this recipe has done in this shift."""
        since, earlier = shift_at(time.time(), self.settings.shift_starts)[1], Counter[Verdict]()
        with contextlib.suppress(Refusal), reading(self.recorder.folder) as database:
            which = Filter(since, recipe=self.recipe.name if self.recipe else "", purpose=Purpose.PRODUCTION)
            earlier = history_search.verdict_counts(database, which)
        return Tally(since, earlier)


def _rig(recipe: OpenRecipe) -> object:
    """What the source and its trigger are set up from. The place and size of parts shift a little with each version."""
    taught = recipe.inspector.recipe.settings
    return taught.camera, taught.belt and (taught.belt.zone, taught.belt.empty)
