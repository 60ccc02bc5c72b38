"""From one frame to its verdict. The line, the commands and the benchmark all judge through this class."""

import logging
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from ism_desktop.core.errors import BadPicture
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.geometry import shift
from ism_desktop.core.imaging.preprocessing import Prepared, Preprocessor
from ism_desktop.core.imaging.quality import QualityCheck
from ism_desktop.core.imaging.sharpness import Sharpness
from ism_desktop.core.imaging.surroundings import StrayFinder
from ism_desktop.core.method.model import Model, peak
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.recipe import Recipe
from ism_desktop.core.records import Array, Frame, HeatMap, Inspection, Spot, Verdict, judge
from ism_desktop.inspection.prefetch import prefetched

T = TypeVar("T")
_BATCH_PX = 150_000_000
_SHADE_TOLERANCE = 1.6
# A large defect can soften a picture a little, so a reject stands until the blur is about twice the least that counts.
_HOPELESS_BLUR = 0.1


class _Ready(NamedTuple):
    frame: Frame
    prepared: Prepared
    sharpness: Sharpness
    stray: Spot | None
    """Where something lies beside an aligned part."""


class Scorer:
    """A model on a back end, for `count` pictures at a time."""

    def __init__(self, backend: Backend, preprocessor: Preprocessor, model: Model, count: int = 1) -> None:
        self._grid, self._blend = preprocessor.grid, model.blend
        self._respond = backend.responder(preprocessor.grid, model, count)
        self._lock = threading.Lock()  # The back end reuses its buffers, so two parts at once would get mixed up.

    def __call__(self, prepared: Array) -> tuple[float, Array]:
        return self.each(prepared[None])[0]

    def each(self, prepared: Array) -> list[tuple[float, Array]]:
        """For each picture its score, and the grid of cell scores shifted so that its peak is that score."""
        with self._lock:
            responses = self._respond(prepared)
        cells = self._blend(self._grid.maps(responses))
        scores = np.where(np.isfinite(cells).all(axis=1), peak(cells), math.nan)
        cells += (scores - cells.max(axis=1))[:, None]
        heat = np.empty((len(cells), *self._grid.inspected.shape), np.float32)
        heat[:] = cells.min(axis=1)[:, None, None]
        heat[:, self._grid.inspected] = cells
        return list(zip(scores.tolist(), heat, strict=True))


class Inspector:
    def __init__(self, backend: Backend, recipe: Recipe) -> None:
        settings = recipe.settings
        self.recipe, self.limit = recipe, settings.limit
        self.backend, self._preprocessor = backend, Preprocessor(settings.view)
        self._cell_centre = shift(offset := settings.view.network.centre_offset, offset)
        self._quality = QualityCheck(settings.view, settings.quality, settings.normal.least_sharpness)
        self._strays = StrayFinder(settings.view, settings.surroundings) if settings.surroundings else None
        self.renew()

    def renew(self) -> None:
        """Start afresh on the back end, leaving behind a call that has never returned."""
        self.scorer = Scorer(self.backend, self._preprocessor, self.recipe.model)
        self._batch_scorer: Scorer | None = None

    def inspect(self, frame: Frame) -> Inspection:
        """Never raises: whatever goes wrong is a FAULT."""
        return self._finish([self._prepare(frame)])[0]

    def inspect_each(self, read: Callable[[T], Frame], items: Iterable[T]) -> Iterator[Inspection]:
        """The same for many, in order. They are read and shrunk ahead of the network, which a GPU runs in batches."""
        view = self._preprocessor.view
        fitting = _BATCH_PX // math.prod(view.picture_size)
        count = max(1, min(self.backend.batch // view.scale.detail**2, fitting))
        ready = prefetched(lambda item: self._prepare(read(item)), items)
        while batch := list(islice(ready, count)):
            yield from self._finish(batch) if 1 < count == len(batch) else (self._finish([each])[0] for each in batch)

    def _prepare(self, frame: Frame) -> _Ready | Inspection:
        if frame.pixels is None or frame.fault:
            return self._fault(frame, frame.fault or tr("The picture did not arrive whole. Check the camera's cable."))
        try:
            prepared = self._preprocessor.prepare(frame.pixels)
            if reason := self._quality.too_small(frame.pixels):
                return self._fault(frame, reason)
            stray = self._strays.find(prepared.located) if self._strays and prepared.located else None
            return _Ready(frame, prepared, Sharpness.of(prepared.grey), stray)
        except Exception as error:
            return self._fault(frame, _reason(error, frame))

    def _finish(self, batch: Sequence[_Ready | Inspection]) -> list[Inspection]:
        try:
            scored = iter(self._score([item.prepared.pixels for item in batch if isinstance(item, _Ready)], len(batch)))
            return [self._conclude(item, *next(scored)) if isinstance(item, _Ready) else item for item in batch]
        except Exception as error:
            reason = _reason(error, batch[0].frame)
        # A GPU with no room for a batch may still take its pictures one by one.
        return [self._finish([item])[0] for item in batch] if len(batch) > 1 else [self._fault(batch[0].frame, reason)]

    def _score(self, pictures: list[Array], count: int) -> list[tuple[float, Array]]:
        if count == 1 or not pictures:
            return [self.scorer(picture) for picture in pictures]
        # Setting a GPU up takes seconds for each size of batch, so the places of unreadable pictures are filled.
        self._batch_scorer = self._batch_scorer or Scorer(self.backend, self._preprocessor, self.recipe.model, count)
        return self._batch_scorer.each(np.stack(pictures + pictures[:1] * (count - len(pictures))))

    def _conclude(self, ready: _Ready, score: float, scores: Array) -> Inspection:
        """A poor picture or a stray piece can take a pass away. A defect that shows all the same stays NG."""
        judged = self._judge(ready.frame, ready.prepared, score, scores)
        grey, blur, passed = ready.prepared.grey, self._quality.blur(ready.sharpness), judged.verdict is Verdict.OK
        # Much blur raises the score by itself, and then a reject would blame the part for the lens.
        hopeless = blur > _HOPELESS_BLUR and self.recipe.settings.normal.has_outlines(grey)
        if hopeless or (passed and blur > 0):
            reason = tr("The picture is too blurred to judge. Check the focus, the lens and the exposure time.")
            judged = self._fault(ready.frame, reason)
        elif passed and ready.stray:
            reason = tr("Something else is in view, at {:.0f}, {:.0f}. Take it away, and keep the parts apart.")
            judged = self._fault(ready.frame, reason.format(ready.stray.x, ready.stray.y))
        return replace(judged, grey=grey, sharpness=ready.sharpness.finest, blurred=blur > 0)

    def _judge(self, frame: Frame, prepared: Prepared, score: float, scores: Array) -> Inspection:
        pixels = frame.pixels
        assert pixels is not None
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
        heat = HeatMap(scores, prepared.to_picture @ self._cell_centre)
        worst = heat.worst_spot()
        spot = Spot(min(max(worst.x, 0), pixels.shape[1] - 1), min(max(worst.y, 0), pixels.shape[0] - 1))
        return Inspection(frame, judge(score, self.limit), self.limit, score, spot, heat, reason)

    def _fault(self, frame: Frame, reason: str) -> Inspection:
        return Inspection(frame, Verdict.FAULT, self.limit, reason=reason)


def _reason(error: Exception, frame: Frame) -> str:
    if isinstance(error, BadPicture):
        return str(error)
    logging.getLogger(__name__).error("Inspecting %s failed", frame.name, exc_info=error)
    return tr("The inspection failed ({}). The log has the details.").format(type(error).__name__)
