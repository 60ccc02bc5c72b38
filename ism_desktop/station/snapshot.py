"""What the station has been told to do. Each command replaces the snapshot whole, so readers need no lock."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from ism_desktop.core.part_result import Purpose
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.station.acquisition import Acquisition
from ism_desktop.station.counters import ShiftCounters
from ism_desktop.station.line import InspectionContext
from ism_desktop.station.product import Product
from ism_desktop.storage.settings import StationSettings


class RunState(Enum):
    STOPPED = auto()
    INSPECTING = auto()
    DISTRUSTED = auto()
    """Running after an unforeseen error. Each part is a FAULT until somebody stops and starts the line."""
    CAPTURING = auto()
    """Taking pictures to teach from, and judging none."""
    CHANGING_RECIPE = auto()
    """The PLC has asked for a recipe, which is being opened."""
    RECIPE_ERROR = auto()
    """That recipe could not be used. The product has changed, so the old one must not go on."""


RUNNING = RunState.INSPECTING, RunState.DISTRUSTED
BETWEEN_RECIPES = RunState.CHANGING_RECIPE, RunState.RECIPE_ERROR


@dataclass(frozen=True, eq=False)
class Snapshot:
    settings: StationSettings
    lot: str
    commanded: RunState = RunState.STOPPED
    after_change: RunState = RunState.STOPPED
    """Between recipes: the state to take up once the PLC has one."""
    doubt: str = ""
    """Why it is, or will again be, DISTRUSTED."""
    recipe_error: str = ""
    product: Product | None = None
    counters: ShiftCounters = field(default_factory=ShiftCounters)
    """The product's, or a replay's own."""
    source: SourceChoice | None = None
    mode: TriggerMode = TriggerMode.EVERY
    purpose: Purpose = Purpose.PRODUCTION
    acquisition: Acquisition | None = None

    @property
    def state(self) -> RunState:
        """A recording ends without a command."""
        acquiring = self.acquisition is not None and self.acquisition.running
        return self.commanded if acquiring or self.commanded in BETWEEN_RECIPES else RunState.STOPPED

    @property
    def running(self) -> bool:
        return self.state in RUNNING

    @property
    def serves_plc(self) -> bool:
        return self.running and self.plc_hears

    @property
    def plc_hears(self) -> bool:
        """It does not hear of a replay, the demo, or pictures that are taken by hand for teaching."""
        if self.source is None or self.source.kind in (SourceKind.REPLAY, SourceKind.DEMO):
            return False
        return not (self.purpose is Purpose.TEACHING and self.mode is TriggerMode.KEY)

    def context(self) -> InspectionContext:
        """For the parts that are triggered from now on."""
        simulated = self.source is not None and self.source.simulated
        context = InspectionContext(lot=self.lot, purpose=self.purpose, simulated=simulated, for_plc=self.plc_hears)
        if self.product is None or self.purpose is Purpose.TEACHING:
            return context
        recipe = self.product.recipe
        return replace(
            context,
            inspector=recipe.inspector,
            recipe=recipe.name,
            version=recipe.version,
            doubt=self.doubt if self.commanded is RunState.DISTRUSTED else "",
            counters=self.counters,
            monitor=None if self.purpose is Purpose.REPLAY else self.product.monitor,
        )
