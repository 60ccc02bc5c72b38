"""A training set being edited, with undo and redo."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import TYPICAL_SCORE, Spot
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.training_sets import Pile


class Draft:
    """`recipe` is the folder that this continues, or None for a new recipe that will be called `name`."""

    def __init__(self, name: str, training_set: TrainingSet, recipe: Path | None = None, unsaved: bool = False) -> None:
        self.name, self.training_set, self.recipe = name, training_set, recipe
        self.saved = None if unsaved else training_set
        self._undo: deque[TrainingSet] = deque(maxlen=200)
        self._redo: list[TrainingSet] = []

    @property
    def unsaved(self) -> bool:
        return self.training_set is not self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def require_saved(self) -> None:
        if self.unsaved:
            raise Refusal(tr("'{}' has changes that are not saved. Save or discard them first.").format(self.name))

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self.training_set)
            self.training_set = self._undo.pop()

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.training_set)
            self.training_set = self._redo.pop()

    def change(self, training_set: TrainingSet) -> None:
        self._undo.append(self.training_set)
        self.training_set, self._redo = training_set, []

    def revert(self, saved: TrainingSet) -> None:
        self.change(saved)
        self.saved = saved

    def set(self, **fields: Any) -> None:
        self.change(replace(self.training_set, **fields))

    def frame(self, **fields: Any) -> None:
        self.set(framing=replace(self.training_set.framing, **fields))

    def set_limit(self, limit: float | None) -> None:
        """None goes back to the suggested one."""
        self.set(rule=LimitRule(by_hand=limit and round(min(max(limit, TYPICAL_SCORE + 0.5), 1000), 1)))

    def add(self, pile: Pile, examples: Sequence[Example]) -> None:
        self.change(training_sets.add(self.training_set, pile, examples))

    def remove(self, examples: Sequence[Example]) -> None:
        self.change(training_sets.remove(self.training_set, examples))

    def click(self, example: Example, spot: Spot, reach_px: float) -> None:
        """Mark a defect, or take away the mark that is within reach."""
        clicks = next(bad.clicks for bad in self.training_set.bad if bad.sha256 == example.sha256)
        others = [click for click in clicks if math.hypot(click.x - spot.x, click.y - spot.y) > reach_px]
        self.change(
            training_sets.set_clicks(
                self.training_set, example, others if len(others) < len(clicks) else [*clicks, spot]
            )
        )

    def name_defects(self, examples: Sequence[Example], name: str) -> None:
        chosen = {example.sha256 for example in examples}
        bad = tuple(replace(e, defect=name.strip()) if e.sha256 in chosen else e for e in self.training_set.bad)
        if bad != self.training_set.bad:
            self.set(bad=bad)
