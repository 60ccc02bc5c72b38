"""The station: a recipe, a source and its trigger, the links and the history. The window and `run` both drive it."""

import threading
from dataclasses import replace
from typing import Any

from ism_desktop.core.camera import CameraSetup, Size
from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.records import Inspection, clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.core.tracking.belt import Belt
from ism_desktop.devices.plc_links import Signals
from ism_desktop.devices.sources import Source
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.station.acquisition import Acquisition
from ism_desktop.station.camera_memory import CameraMemory, name_usb_camera
from ism_desktop.station.commands import Commanded, command
from ism_desktop.station.counters import ShiftCounters
from ism_desktop.station.delivery import Delivery
from ism_desktop.station.line import HUNG_S, Line, Ticket
from ism_desktop.station.links import Links
from ism_desktop.station.product import Product, prepare_product
from ism_desktop.station.recording.recorder import Recorder, Stored
from ism_desktop.station.reporting import StatusReporter
from ism_desktop.station.snapshot import BETWEEN_RECIPES, RUNNING, RunState, Snapshot
from ism_desktop.station.status import Notice, Status
from ism_desktop.station.triggers.base import Timing, Trigger
from ism_desktop.station.triggers.on_request import ByKey, ByPlc
from ism_desktop.station.triggers.streaming import Automatic, EveryFrame
from ism_desktop.storage.folders import claim_data_folder
from ism_desktop.storage.settings import StationSettings
from ism_desktop.teaching.loading import OpenRecipe, load

_LONGEST_LOT = 100
_TRIGGERS = {TriggerMode.EVERY: EveryFrame, TriggerMode.KEY: ByKey, TriggerMode.PLC: ByPlc}


class Station(Commanded):
    """Any thread may call any method. Commands take turns; triggers and readers use `snapshot` and wait for none."""

    def __init__(self, settings: StationSettings, stored: Stored | None = None, watched: bool = True) -> None:
        self._claim = claim_data_folder()
        try:
            self.recorder = Recorder(settings.keep, stored)
        except Refusal:
            self._claim.release()
            raise
        super().__init__()
        self.snapshot = Snapshot(name_usb_camera(settings), self.recorder.fact("lot"))
        self._watched, self._cameras, self._recipe_requests = watched, CameraMemory(), 0
        self.links = Links(self)
        self.delivery = Delivery(self.links, self.recorder)
        self.line = Line(self.recorder.first_number, self._deliver)
        self._reporter = StatusReporter(self.line, self.links, self.recorder)
        self.line.tick = lambda: self._reporter.log_changes(self.snapshot)

    def apply(self) -> None:
        """Open and close links to match the settings, which takes a while and so is no command."""
        self.recorder.keep = self.settings.keep
        self.links.follow(self.settings)

    def close(self, timeout_s: float = 5) -> bool:
        """Say whether every thread has ended in time."""
        end = clock() + timeout_s
        self.stop()
        self._end_commands()
        ended = self.line.close(timeout_s / 3)
        self.links.close()
        ended &= self.delivery.close(timeout_s / 10)
        ended &= self.recorder.close(max(0.5, end - clock()))
        ended &= self.acquisition is None or self.acquisition.join(max(0.1, end - clock()))
        self._claim.release()
        return ended

    # What it says of itself.

    @property
    def settings(self) -> StationSettings:
        return self.snapshot.settings

    @property
    def recipe(self) -> OpenRecipe | None:
        return product.recipe if (product := self.snapshot.product) else None

    @property
    def acquisition(self) -> Acquisition | None:
        return self.snapshot.acquisition

    @property
    def running(self) -> bool:
        """Inspecting, which taking pictures for teaching is not."""
        return self.snapshot.running

    def require_stopped(self) -> None:
        if self.running:
            raise Refusal(tr("The line is running. Press Stop first."))

    def status(self) -> Status:
        return self._reporter.status(self.snapshot)

    def notices(self) -> tuple[Notice, ...]:
        return self._reporter.notices(self.snapshot)

    def signals(self) -> Signals:
        return self._reporter.signals(self.snapshot)

    # The way of a part.

    def trigger_by_hand(self) -> None:
        self._pull(TriggerMode.KEY, 0)

    def trigger_from_plc(self, tag: int) -> tuple[int, bool]:
        return self._pull(TriggerMode.PLC, tag)

    def _pull(self, mode: TriggerMode, tag: int) -> tuple[int, bool]:
        now = self.snapshot
        if (acquisition := now.acquisition) is None or not acquisition.running or now.mode is not mode:
            return 0, False
        refusal = "" if acquisition.well else acquisition.fault or tr("The camera was not ready yet.")
        return acquisition.trigger.pull(tag, refusal)

    def _deliver(self, ticket: Ticket, inspection: Inspection) -> None:
        self.delivery.deliver(ticket, inspection, self.snapshot)

    # Commands.

    @command
    def configure(self, settings: StationSettings) -> None:
        """A changed source or trigger holds from the next start, and changed links from `apply`."""
        self._update(settings=settings)

    def use(self, recipe: OpenRecipe, who: str = "") -> None:
        """A new version takes over between two parts. Another recipe stops the line, since it is another product."""
        self._use(self._prepare(recipe), who)

    @command
    def start(self, source: SourceChoice | None = None, who: str = "") -> None:
        """Raises `Refusal`, and then leaves the station as it was."""
        now = self.snapshot
        if now.state is RunState.CHANGING_RECIPE:
            self._update(source=self._plan(source)[1], after_change=RunState.INSPECTING)
        else:
            self._start(source, now.state if now.running else RunState.INSPECTING, who)

    @command
    def start_teaching(
        self,
        source: SourceChoice,
        mode: TriggerMode,
        belt: Belt | None,
        camera: CameraSetup | None,
        picture_size: Size | None = None,
    ) -> None:
        """Take pictures through the trigger and judge none. Where a button is the trigger, the camera streams."""
        if self.snapshot.state is RunState.CHANGING_RECIPE:
            raise Refusal(tr("The station is busy. Try again in a moment."))
        by_hand = mode in (TriggerMode.EVERY, TriggerMode.KEY)
        opened = self._create_source(source, TriggerMode.EVERY if by_hand else mode, camera, picture_size)
        mode = TriggerMode.KEY if by_hand else mode
        self._acquire(opened, belt, commanded=RunState.CAPTURING, source=source, mode=mode, purpose=Purpose.TEACHING)

    @command
    def stop(self, who: str = "") -> None:
        self._halt(who)
        state = self.snapshot.state
        self._update(commanded=state if state in BETWEEN_RECIPES else RunState.STOPPED, after_change=RunState.STOPPED)

    @command
    def distrust(self, reason: str) -> None:
        """Something unforeseen has happened beside the line."""
        now = self.snapshot
        if now.running:
            self._update(commanded=RunState.DISTRUSTED, doubt=reason)
        elif now.state in BETWEEN_RECIPES and now.after_change in RUNNING:
            self._update(after_change=RunState.DISTRUSTED, doubt=reason)

    @command
    def set_testing(self, testing: bool) -> None:
        """Test parts are judged and answered like any others, but are not counted."""
        if self.snapshot.purpose in (Purpose.PRODUCTION, Purpose.TEST):
            self._update(purpose=Purpose.TEST if testing else Purpose.PRODUCTION)

    @command
    def set_lot(self, lot: str) -> None:
        lot = "".join(filter(str.isprintable, lot)).strip()[:_LONGEST_LOT]
        if lot != self.snapshot.lot:
            self._update(lot=lot)
            self.recorder.note("lot", lot)
            self.recorder.change(lambda history: history.set_fact("lot", lot))

    @command
    def select_recipe(self, number: int) -> None:
        """For the PLC. The line stops at once, and goes on as it was when that recipe is open."""
        now = self.snapshot
        resumed = now.after_change if now.state in BETWEEN_RECIPES else now.state if now.running else RunState.STOPPED
        # The PLC must never read a stopped station that is not yet changing its recipe.
        self._update(commanded=RunState.CHANGING_RECIPE, after_change=resumed)
        self._halt("PLC", now)
        self._recipe_requests += 1
        request = self._recipe_requests
        threading.Thread(target=self._open_requested, args=(number, request), name="recipe", daemon=True).start()

    @command
    def _use(self, product: Product, who: str) -> None:
        now, recipe = self.snapshot, product.recipe
        if now.product and now.product.is_made_by(recipe):
            self._update(product=product)
        else:
            self._halt(who)
            self._update(product=product, counters=product.counters)
        if now.state is RunState.RECIPE_ERROR:
            self._update(commanded=RunState.STOPPED)
        self.recorder.note("recipe", f"{recipe.name} version {recipe.version}, limit {recipe.inspector.limit:.2f}", who)
        if self.running and now.product and now.product.rig != product.rig:
            self._start(now.source, now.state, who)

    @command
    def _finish_change(self, request: int, product: Product | None, failure: str) -> None:
        if request != self._recipe_requests:
            return  # The PLC has asked for another since.
        now = self.snapshot
        try:
            if product is None:
                raise Refusal(failure)
            self._use(product, "PLC")
            if now.after_change in RUNNING:
                self._start(now.source, now.after_change, "PLC")
            else:
                self._update(commanded=RunState.STOPPED)
        except Refusal as error:
            self._update(commanded=RunState.RECIPE_ERROR, recipe_error=str(error))

    # The slow work that comes before a command.

    def _prepare(self, recipe: OpenRecipe) -> Product:
        return prepare_product(recipe, self.snapshot.product, self.settings, self.recorder)

    def _open_requested(self, number: int, request: int) -> None:
        product, failure, before = None, "", self.recipe
        try:
            if number not in self.settings.recipes:
                raise Refusal(tr("No recipe has that number."))
            product = self._prepare(load(self.settings.recipes[number], backend=before.backend if before else None))
        except Exception as error:
            failure = tr("The PLC asked for recipe {}, which cannot be opened. {}").format(number, error)
        self._finish_change(request, product, failure)

    # Steps of commands.

    def _update(self, **changes: Any) -> None:
        self.snapshot = now = replace(self.snapshot, **changes)
        if now.acquisition and now.acquisition.running and now.commanded not in BETWEEN_RECIPES:
            now.acquisition.trigger.context = now.context()

    def _halt(self, who: str, before: Snapshot | None = None) -> None:
        before = before or self.snapshot
        if before.running:
            self.recorder.note("stopped", who=who)
        if before.acquisition:
            before.acquisition.stop()

    def _plan(self, source: SourceChoice | None) -> tuple[Product, SourceChoice, TriggerMode]:
        product, source = self.snapshot.product, source or self.settings.source
        if product is None or source is None:
            raise Refusal(tr("Choose a recipe and a source first."))
        return (
            product,
            source,
            self.settings.mode_for(source, product.recipe.inspector.recipe.settings.belt is not None),
        )

    def _start(self, source: SourceChoice | None, state: RunState, who: str) -> None:
        product, source, mode = self._plan(source)
        taught = product.recipe.inspector.recipe.settings
        opened = self._create_source(source, mode, taught.camera, taught.view.picture_size)
        purpose = Purpose.REPLAY if source.kind is SourceKind.REPLAY else Purpose.PRODUCTION
        counters = ShiftCounters() if purpose is Purpose.REPLAY else product.counters
        product.monitor.forget_faults()
        self._acquire(
            opened, taught.belt, commanded=state, source=source, mode=mode, purpose=purpose, counters=counters
        )
        self.recorder.note("started", f"{source.label}, trigger: {mode}", who)

    def _create_source(
        self, choice: SourceChoice, mode: TriggerMode, camera: CameraSetup | None, picture_size: Size | None
    ) -> Source:
        now = self.snapshot
        if now.source and now.acquisition and now.acquisition.opened:
            self._cameras.remember(now.source, now.acquisition.opened.setup)
        pinned, trigger_line = self._cameras.pinned(choice), now.settings.trigger_line
        return create_source(pinned, mode, self.recorder.ledger, camera, trigger_line, self._watched, picture_size)

    def _acquire(self, opened: Source, belt: Belt | None, **changes: Any) -> None:
        planned = replace(self.snapshot, **changes)
        if planned.acquisition:
            planned.acquisition.stop()
        timing = Timing(planned.settings.deadline_ms / 1000, planned.settings.trigger_delay_ms / 1000)
        self.line.hung_s = max(HUNG_S, 2 * timing.deadline_s + 1)
        common = self.line, opened, planned.context(), timing
        automatic = planned.mode is TriggerMode.AUTO
        trigger = Automatic(*common, belt) if automatic else _TRIGGERS.get(planned.mode, Trigger)(*common)
        self.snapshot = replace(planned, acquisition=Acquisition(trigger, self.recorder.note, planned.acquisition))
