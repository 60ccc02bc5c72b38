"""Watches a recipe at work: for drift, a run of faults, and a camera that its limit has not been confirmed on."""

from collections import deque
from collections.abc import Callable

import cv2
import numpy as np

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import DriftWatch
from ism_desktop.core.imaging.geometry import resize
from ism_desktop.core.method.limit import SPREAD
from ism_desktop.core.recipe import RecipeSettings
from ism_desktop.core.records import TYPICAL_SCORE, Inspection, Pixels, Verdict
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.devices.sources import Opened

CONFIRMING_PARTS, _MOST_REJECTED = 30, 2
_SAME_PART_GREYS = 3


class Monitor:
    """`confirmed` are the cameras that have proved themselves for this version; `remember` hears of a new one."""

    def __init__(
        self, recipe: RecipeSettings, rejects_in_a_row: int, confirmed: set[str], remember: Callable[[str], None]
    ):
        self.drift = DriftWatch(recipe.normal, rejects_in_a_row)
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
        return bool(self.failing) or self.drift.out_of_focus

    def before_sending(self, inspection: Inspection) -> None:
        """A pass proves that the station can see, so such an alarm ends before anyone hears of the pass."""
        if inspection.verdict is Verdict.OK:
            self.forget_faults()
            self.drift.refocused()

    def see(self, inspection: Inspection, camera: CameraSetup | None) -> None:
        self.drift.see(inspection)
        self._count_faults(inspection)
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
        if len(scores) == CONFIRMING_PARTS and usual and (scores >= self._limit).sum() <= _MOST_REJECTED:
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


def overruled(choice: SourceChoice | None, opened: Opened) -> str:
    """Another resolution may show another field of view, so the recipe's holds."""
    size = opened.setup.size
    if not (choice and choice.size and size) or choice.size == size or "size" in opened.refused:
        return ""
    return tr("The camera takes {} x {}, as the recipe was taught. Teach again to change that.").format(*size)


def refusals(opened: Opened) -> str:
    names = {
        "size": tr("resolution"),
        "pixel_format": tr("pixel format"),
        "exposure": tr("exposure"),
        "gain": tr("gain"),
        "white_balance": tr("white balance"),
        "focus": tr("focus"),
    }
    text = tr("The camera does not let the station lock its {}. Fix them in the camera's own set-up.")
    return text.format(", ".join(names.get(name, name) for name in opened.refused)) if opened.refused else ""
