"""A recipe on the line, with the counters and the monitor that its parts belong to."""

import contextlib
import time
from collections import Counter
from dataclasses import dataclass

from ism_desktop.core.errors import Refusal
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.records import Verdict
from ism_desktop.core.times import shift_at
from ism_desktop.station.counters import ShiftCounters
from ism_desktop.station.monitor import Monitor
from ism_desktop.station.recording.recorder import Recorder
from ism_desktop.storage.history import queries
from ism_desktop.storage.history.database import reading
from ism_desktop.storage.recipes.station_recipes import note_use
from ism_desktop.storage.settings import StationSettings
from ism_desktop.teaching.loading import OpenRecipe


@dataclass(frozen=True, eq=False)
class Product:
    recipe: OpenRecipe
    counters: ShiftCounters
    monitor: Monitor

    def is_made_by(self, recipe: OpenRecipe) -> bool:
        """In any version."""
        return self.recipe.folder.path == recipe.folder.path

    @property
    def rig(self) -> object:
        """What the source and its trigger are set up from. The place of parts shifts a little with each version."""
        taught = self.recipe.inspector.recipe.settings
        return taught.camera, taught.belt and (taught.belt.zone, taught.belt.empty)


def prepare_product(
    recipe: OpenRecipe, before: Product | None, settings: StationSettings, recorder: Recorder
) -> Product:
    """It reads the history, so it is done before the command that puts it on the line."""
    note_use(recipe.folder.path)
    kept = before.counters if before and before.is_made_by(recipe) else None
    return Product(recipe, kept or _counters_so_far(recipe, settings, recorder), _monitor(recipe, settings, recorder))


def _counters_so_far(recipe: OpenRecipe, settings: StationSettings, recorder: Recorder) -> ShiftCounters:
    """The counters go on from what this recipe has done in this shift."""
    since, earlier = shift_at(time.time(), settings.shift_starts)[1], Counter[Verdict]()
    with contextlib.suppress(Refusal), reading(recorder.folder) as database:
        earlier = queries.verdict_counts(
            database, queries.Filter(since, recipe=recipe.name, purpose=Purpose.PRODUCTION)
        )
    return ShiftCounters(since, earlier)


def _monitor(recipe: OpenRecipe, settings: StationSettings, recorder: Recorder) -> Monitor:
    name = f"cameras confirmed for {recipe.name} version {recipe.version} at {recipe.inspector.limit}"
    confirmed = set(recorder.fact(name).splitlines())

    def remember(camera: str) -> None:
        confirmed.add(camera)
        recorder.note("limit confirmed", f"{recipe.name} version {recipe.version} on {camera}")
        recorder.change(lambda history: history.set_fact(name, "\n".join(confirmed)))

    return Monitor(recipe.inspector.recipe.settings, settings.rejects_in_a_row, confirmed, remember)
