"""From one frame to its verdict. The line, the commands and the benchmark all judge through this class."""

import logging
import math
import threading

import numpy as np

from ism_desktop.core.backends import Backend
from ism_desktop.core.errors import BadPicture
from ism_desktop.core.geometry import shift
from ism_desktop.core.model import Model, peak
from ism_desktop.core.recipe import Recipe
from ism_desktop.core.records import Array, Frame, HeatMap, Inspection, Pixels, Spot, Verdict, judge
from ism_desktop.core.view import Lens
from ism_desktop.core.wording import tr

_SHADE_TOLERANCE = 1.6
# ResNet's strided layers centre each cell near the top left corner of its 16 x 16 pixels, not in their middle.
_CELL_CENTRE = shift(-0.25, -0.25)


class Scorer:
    """A model on a back end."""

    def __init__(self, backend: Backend, lens: Lens, model: Model) -> None:
        self._grid, self._blend = lens.grid, model.blend
        self._respond = backend.responder(lens.grid, model)
        self._lock = threading.Lock()  # The back end reuses its buffers, so two parts at once would get mixed up.

    def __call__(self, prepared: Array) -> tuple[float, Array]:
        """The score, and the grid of cell scores shifted so that its peak is that score."""
        with self._lock:
            responses = self._respond(prepared)
        cells = self._blend(self._grid.maps(responses))
        score = float(peak(cells)) if np.isfinite(cells).all() else math.nan
        heat = np.full(self._grid.inspected.shape, cells.min(), np.float32)
        heat[self._grid.inspected] = cells
        return score, heat + np.float32(score - heat.max())


class Inspector:
    def __init__(self, backend: Backend, recipe: Recipe) -> None:
        self.recipe, self.limit = recipe, recipe.settings.limit
        self.backend, self._lens = backend, Lens(recipe.settings.view)
        self.renew()

    def renew(self) -> None:
        """Start afresh on the back end, leaving behind a call that has never returned."""
        self.scorer = Scorer(self.backend, self._lens, self.recipe.model)

    def inspect(self, frame: Frame) -> Inspection:
        """Never raises: whatever goes wrong is a FAULT."""
        if frame.pixels is None or frame.fault:
            return self._fault(frame, frame.fault or tr("The picture did not arrive whole. Check the camera's cable."))
        try:
            return self._judge(frame, frame.pixels)
        except BadPicture as error:
            return self._fault(frame, str(error))
        except Exception as error:
            logging.getLogger(__name__).exception("Inspecting %s failed", frame.name)
            return self._fault(
                frame, tr("The inspection failed ({}). The log has the details.").format(type(error).__name__)
            )

    def _judge(self, frame: Frame, pixels: Pixels) -> Inspection:
        prepared = self._lens.prepare(pixels)
        score, scores = self.scorer(prepared.pixels)
        if judge(score, self.limit) is Verdict.FAULT:
            return self._fault(frame, tr("The score could not be worked out. Restart the station, or teach again."))
        # Exposure is evened out for the network, so a wrong shade or a dead lamp has to be noticed here.
        darkest, brightest = self.recipe.settings.levels
        shade = math.log(max(darkest / prepared.level, prepared.level / brightest), _SHADE_TOLERANCE)
        reason = ""
        if shade >= 1:
            darker = tr("Much darker than the good parts. Check the lamp.")
            reason = darker if prepared.level < darkest else tr("Much brighter than the good parts. Check the lamp.")
            raised = max(score, shade * self.limit)
            score, scores = raised, scores + np.float32(raised - score)
        heat = HeatMap(scores, prepared.to_picture @ _CELL_CENTRE)
        worst = heat.worst_spot()
        spot = Spot(min(max(worst.x, 0), pixels.shape[1] - 1), min(max(worst.y, 0), pixels.shape[0] - 1))
        return Inspection(frame, judge(score, self.limit), self.limit, score, spot, heat, reason, prepared.grey)

    def _fault(self, frame: Frame, reason: str) -> Inspection:
        return Inspection(frame, Verdict.FAULT, self.limit, reason=reason)
