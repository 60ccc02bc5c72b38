"""A lesson being edited, with undo and redo."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.recipe import Example, Lesson
from ism_desktop.core.records import TYPICAL_SCORE, Spot
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.training_sets import Pile


class Draft:
    """`recipe` is the folder that this continues, or None for a new recipe that will be called `name`."""

    def __init__(self, name: str, lesson: Lesson, recipe: Path | None = None, unsaved: bool = False) -> None:
        self.name, self.lesson, self.recipe = name, lesson, recipe
        self.saved = None if unsaved else lesson
        self._batch = training_sets.next_batch(lesson) if recipe else 0
        self._undo: deque[Lesson] = deque(maxlen=200)
        self._redo: list[Lesson] = []

    @property
    def unsaved(self) -> bool:
        return self.lesson is not self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self.lesson)
            self.lesson = self._undo.pop()

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.lesson)
            self.lesson = self._redo.pop()

    def change(self, lesson: Lesson) -> None:
        self._undo.append(self.lesson)
        self.lesson, self._redo = lesson, []

    def revert(self, saved: Lesson) -> None:
        self.change(saved)
        self.saved = saved

    def set(self, **fields: Any) -> None:
        self.change(replace(self.lesson, **fields))

    def frame(self, **fields: Any) -> None:
        self.set(framing=replace(self.lesson.framing, **fields))

    def set_limit(self, limit: float | None) -> None:
        """None goes back to the suggested one."""
        self.set(rule=LimitRule(by_hand=limit and round(min(max(limit, TYPICAL_SCORE + 0.5), 1000), 1)))

    def add(self, pile: Pile, examples: Sequence[Example]) -> None:
        self.change(training_sets.add(self.lesson, pile, examples, self._batch))

    def remove(self, examples: Sequence[Example]) -> None:
        self.change(training_sets.remove(self.lesson, examples))

    def click(self, example: Example, spot: Spot, reach_px: float) -> None:
        """Mark a defect, or take away the mark that is within reach."""
        clicks = next(bad.clicks for bad in self.lesson.bad if bad.sha256 == example.sha256)
        others = [click for click in clicks if math.hypot(click.x - spot.x, click.y - spot.y) > reach_px]
        self.change(
            training_sets.set_clicks(self.lesson, example, others if len(others) < len(clicks) else [*clicks, spot])
        )

    def name_defects(self, examples: Sequence[Example], name: str) -> None:
        chosen = {example.sha256 for example in examples}
        bad = tuple(replace(e, defect=name.strip()) if e.sha256 in chosen else e for e in self.lesson.bad)
        if bad != self.lesson.bad:
            self.set(bad=bad)
