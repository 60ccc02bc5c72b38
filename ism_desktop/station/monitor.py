"""Watches a recipe at work: for drift, a run of faults, and a camera that its limit has not been confirmed on."""

from collections import deque
from collections.abc import Callable

import cv2
import numpy as np

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import OUT_OF_FOCUS, SUDDEN_PARTS, Drift, DriftWatch
from ism_desktop.core.imaging.geometry import resize
from ism_desktop.core.method.limit import SPREAD
from ism_desktop.core.recipe import RecipeSettings
from ism_desktop.core.records import TYPICAL_SCORE, Inspection, Pixels, Verdict, passes

CONFIRMING_PARTS, _MOST_REJECTED = 30, 2
_SAME_PART_GREYS = 3


class Monitor:
    """`confirmed` are the cameras that have proved themselves for this version; `remember` hears of a new one."""

    def __init__(
        self, recipe: RecipeSettings, rejects_in_a_row: int, confirmed: set[str], remember: Callable[[str], None]
    ):
        self._drift, self._blurred = DriftWatch(recipe.normal, rejects_in_a_row), 0
        self._limit, self._remember = recipe.limit, remember
        self._trusted = confirmed | ({recipe.camera.identity} if recipe.camera else set())
        self._scores: deque[float] = deque(maxlen=CONFIRMING_PARTS)
        self._look: Pixels | None = None
        self._faults, self._too_many = 0, rejects_in_a_row
        self.failing = ""
        """Why no part is being inspected, although pictures come."""

    @property
    def blind(self) -> bool:
        """Whether an alarm says that the station cannot see."""
        return bool(self.failing) or self._blurred >= SUDDEN_PARTS

    @property
    def drift(self) -> Drift | None:
        """The analysis runs a little behind the line, and the alarm for blur must begin and end with its pictures."""
        found = self._drift.drift
        if self._blurred >= SUDDEN_PARTS:
            return found if found and found.sudden else OUT_OF_FOCUS
        return None if found == OUT_OF_FOCUS else found

    def count(self, inspection: Inspection, production: bool) -> None:
        """Quick, for the line's thread. A pass proves that the station can see, even that of a test part."""
        if production or inspection.verdict is Verdict.OK:
            self._count_faults(inspection)
            if inspection.grey is not None:
                self._blurred = self._blurred + 1 if inspection.blurred else 0

    def analyse(self, inspection: Inspection, camera: CameraSetup | None) -> None:
        """Slower, for a thread of its own."""
        self._drift.see(inspection)
        if camera is None or camera.identity in self._trusted or inspection.verdict is Verdict.FAULT:
            return
        # Many frames of one part prove no more than one does.
        assert inspection.grey is not None
        look = resize(inspection.grey, (32, 32))
        if self._look is not None and cv2.norm(look, self._look, cv2.NORM_INF) <= _SAME_PART_GREYS:
            return
        self._look = look
        self._scores.append(inspection.score)
        scores = np.array(self._scores)
        # Scores that are all too low matter as well: the limit would then let defects through.
        usual = abs(np.median(scores) - TYPICAL_SCORE) < SPREAD
        if len(scores) == CONFIRMING_PARTS and usual and (~passes(scores, self._limit)).sum() <= _MOST_REJECTED:
            self._trusted.add(camera.identity)
            self._scores.clear()
            self._remember(camera.identity)

    def _count_faults(self, inspection: Inspection) -> None:
        """A lost camera has its own alarm, which must end when it is back."""
        if inspection.verdict is not Verdict.FAULT:
            self.forget_faults()
        elif inspection.frame.pixels is not None or inspection.frame.file:
            self._faults += 1
            if self._faults == self._too_many:
                text = tr("{} parts in a row could not be inspected. {}")
                self.failing = text.format(self._faults, inspection.reason)

    def forget_faults(self) -> None:
        self._faults, self.failing = 0, ""

    def doubt(self, camera: CameraSetup) -> str:
        if camera.identity in self._trusted:
            return ""
        text = tr("This recipe was not taught on this camera. Run {} good parts to confirm its limit, or teach again.")
        return text.format(CONFIRMING_PARTS)
