"""A lesson being edited, with undo."""

import math
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from ism_desktop.core.recipe import Example, Lesson
from ism_desktop.core.records import Spot
from ism_desktop.station import lessons
from ism_desktop.station.lessons import Pile


class Draft:
    """`recipe` is the folder that this continues, or None for a new recipe that will be called `name`."""

    def __init__(self, name: str, lesson: Lesson, recipe: Path | None = None, unsaved: bool = False) -> None:
        self.name, self.lesson, self.recipe = name, lesson, recipe
        self.saved = None if unsaved else lesson
        self._batch = lessons.next_batch(lesson) if recipe else 0
        self._undo: deque[Lesson] = deque(maxlen=200)

    @property
    def unsaved(self) -> bool:
        return self.lesson is not self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def undo(self) -> None:
        if self._undo:
            self.lesson = self._undo.pop()

    def change(self, lesson: Lesson) -> None:
        self._undo.append(self.lesson)
        self.lesson = lesson

    def add(self, pile: Pile, examples: Sequence[Example]) -> None:
        self.change(lessons.add(self.lesson, pile, examples, self._batch))

    def remove(self, example: Example) -> None:
        self.change(lessons.remove(self.lesson, [example]))

    def click(self, example: Example, spot: Spot, reach_px: float) -> None:
        """Mark a defect, or take away the mark that is within reach."""
        clicks = next(bad.clicks for bad in self.lesson.bad if bad.sha256 == example.sha256)
        others = [click for click in clicks if math.hypot(click.x - spot.x, click.y - spot.y) > reach_px]
        self.change(lessons.set_clicks(self.lesson, example, others if len(others) < len(clicks) else [*clicks, spot]))
