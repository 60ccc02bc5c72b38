"""Follow what is too small or too faint to be a part. Only its steady way along the belt tells it from noise."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ism_desktop.core.records import Array
from ism_desktop.core.tracking.belt import ACROSS, DOWN, Blob

# As shares of the view: how far a thing must have come. Shadows and reflections wander a little, too.
_PLAIN_WAY, _FAINT_WAY, _HELD_WAY = 0.15, 0.45, 0.06
_UNSEEN_FRAMES, _MOST_TRACES = 3, 40
_SLACK_PX, _LEAST_SPEED_PX = 3, 0.1


@dataclass(eq=False)
class _Trace:
    blob: Blob
    origin: Array
    step: Array | None = None
    """How far it moves in a frame, once it has been seen twice."""
    way: Array = field(default_factory=lambda: np.zeros(2))
    """The sum of the steps that were as expected, or short."""
    plain_way: Array = field(default_factory=lambda: np.zeros(2))
    """The sum of the steps between two sightings that were both plain."""
    unseen: int = 0
    counted: bool = False

    @property
    def speed_px(self) -> float:
        return 0 if self.step is None else float(abs(self.step).max())

    @property
    def expected(self) -> Array:
        return self.blob.centre + (0 if self.step is None else self.step * (self.unseen + 1))


class Traces:
    """Each thing is counted as it passes `place`."""

    def __init__(self, view_size: tuple[int, int], place: Array) -> None:
        self._size, self._place = np.array(view_size), place
        self._traces: list[_Trace] = []
        self._covered_px, self._speed_px = 0.0, 0.0

    @property
    def travellers(self) -> list[Blob]:
        """Those that seem to be things, and must not be learned as belt while it stands still."""
        return [
            trace.blob for trace in self._traces if self._has_travelled(trace) or self._share(trace.way) > _HELD_WAY
        ]

    @property
    def covered(self) -> bool:
        """Whether a fault was just given for the length of running belt that is now passing."""
        return self._covered_px > 0 and self._speed_px > _LEAST_SPEED_PX

    def cover(self, length_px: float, speed_px: float) -> None:
        """A fault was just given, which also stands for the traces on this length of belt.

        Only the edges of a belt-coloured part show, and they are one thing.
        """
        self._covered_px, self._speed_px = length_px, max(speed_px, self._speed_px)

    def see(self, blobs: Sequence[Blob], hidden: Array, part_px: float) -> Blob | None:
        """The thing that is now to be counted, if any. `hidden` marks the pixels that belong to a part."""
        self._match(sorted(blobs, key=lambda blob: -blob.area)[:_MOST_TRACES], hidden)
        moving = [trace for trace in self._traces if not trace.unseen and self._has_travelled(trace)]
        # A speed taken too low would let one fault stand for the next thing too. One taken too high only adds a fault.
        self._speed_px = max([self._speed_px * (self._covered_px > 0), *(trace.speed_px for trace in moving)])
        self._covered_px -= max(self._speed_px, _LEAST_SPEED_PX)
        found = None
        for trace in moving:
            axis = int(abs(trace.blob.centre - trace.origin).argmax())
            passed = (trace.origin[axis] < self._place[axis]) != (trace.blob.centre[axis] < self._place[axis])
            if passed and not trace.counted:
                trace.counted = True
                if self._covered_px <= 0:
                    found, self._covered_px = trace.blob, part_px
        return found

    def _match(self, blobs: list[Blob], hidden: Array) -> None:
        free, waiting = set(blobs), set(self._traces)
        pairs = [(miss, trace, blob) for trace in self._traces for blob in blobs if (miss := _miss(trace, blob)) >= 0]
        for _, trace, blob in sorted(pairs, key=lambda pair: pair[0]):
            if trace in waiting and blob in free:
                waiting.remove(trace)
                free.remove(blob)
                _advance(trace, blob)
        for trace in waiting:
            trace.unseen += 1
        kept = [trace for trace in self._traces if trace not in waiting or self._may_return(trace, hidden)]
        self._traces = (kept + [_Trace(blob, blob.centre) for blob in blobs if blob in free])[: 2 * _MOST_TRACES]

    def _has_travelled(self, trace: _Trace) -> bool:
        """Two sightings will do for a thing that is plain to see."""
        return self._share(trace.plain_way) > _PLAIN_WAY or self._share(trace.way) > _FAINT_WAY

    def _share(self, way: Array) -> float:
        return float((abs(way) / self._size).max())

    def _may_return(self, trace: _Trace, hidden: Array) -> bool:
        x, y = trace.expected.astype(int)
        in_view = 0 <= x < self._size[0] and 0 <= y < self._size[1]
        return bool(in_view and not hidden[y, x] and trace.step is not None and trace.unseen <= _UNSEEN_FRAMES)


def _miss(trace: _Trace, blob: Blob) -> float:
    """How far the blob is from where the trace should be, or -1 if it cannot be the same thing."""
    off = abs(blob.centre - trace.expected)
    room = _SLACK_PX + np.maximum(blob.sides, trace.blob.sides) / 2
    if trace.step is not None:
        room = room + abs(trace.step) * (1.5 if trace.blob.edges else 0.5)
    if (off <= room).all():
        return float(off.max())
    # A thing seen once may be fast, and is then anywhere along its lane.
    if any(ends in trace.blob.edges | blob.edges for ends in (ACROSS, DOWN)):
        return -1  # The tail of one part, and the nose of the next.
    alike = trace.blob.edges or blob.edges or 0.5 < blob.area / trace.blob.area < 2
    return float(off.max()) if trace.step is None and alike and off.min() < _SLACK_PX else -1


def _advance(trace: _Trace, blob: Blob) -> None:
    step = (blob.centre - trace.blob.centre) / (trace.unseen + 1)
    steady = trace.step is not None and np.linalg.norm(step - trace.step) <= 1.5 + 0.25 * np.linalg.norm(step)
    # The centre of a faint outline trembles by more than a slow belt moves.
    creeping = abs(step).max() <= _SLACK_PX
    # Where a shadow is cut off by the edge of the view, a sliver of it slides along that edge.
    sliver = blob.edges and blob.sides.min() <= 2 * _SLACK_PX and not blob.plain
    if (steady or creeping) and not sliver:
        trace.way += blob.centre - trace.blob.centre
    if blob.plain and trace.blob.plain:
        # As more of a part comes in over the edge, its centre moves by growing.
        grown = (abs(blob.sides - trace.blob.sides) > abs(step)) & bool(blob.edges & trace.blob.edges)
        trace.plain_way += (blob.centre - trace.blob.centre) * ~grown
    trace.blob, trace.step, trace.unseen = blob, step, 0
