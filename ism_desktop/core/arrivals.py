"""The automatic trigger: follow each thing through the view, and give one frame or one fault for it."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from ism_desktop.core.belt import Belt, Blob, Edge, Scene
from ism_desktop.core.records import Array, Frame, Pixels
from ism_desktop.core.wording import tr

_REST_S, _BLOCKED_S = 0.3, 5.0
_SMALLEST, _LARGEST = 0.55, 1.45
_STILL_PX, _SAME_LANE_PX = 0.6, 1.2
# As shares of the zone's longer side.
_IN_PLACE, _WITHIN_REACH = 0.04, 0.25
_REMEMBERED = 200
_ACROSS, _DOWN = Edge.LEFT | Edge.RIGHT, Edge.TOP | Edge.BOTTOM


@dataclass(frozen=True)
class _Mark:
    """What is remembered of a counted thing after it has left, in case the belt brings it back."""

    area: float
    centre: tuple[float, float]


@dataclass(eq=False)
class _Track:
    blob: Blob
    entry: Edge
    origin: Array
    rest_from: tuple[float, Array]
    """Since when it has stayed at which point."""
    step: Array = field(default_factory=lambda: np.zeros(2))
    widest: _Mark = _Mark(0, (0, 0))
    earlier: _Mark | None = None
    """The last thing to leave where this one came in, which it may be."""
    judged: bool = False
    faulted: bool = False
    covering_since: float | None = None
    handled: bool = False
    """It was put down or touched, so it may come to rest anywhere."""
    carrier: bool = False
    """It brought or fetched a part that answers for itself."""
    resting_look: Pixels | None = None

    @property
    def counted(self) -> bool:
        return self.judged or self.faulted


class Arrivals:
    """A moving part is judged as it crosses its place, and one that is put down when it has come to rest."""

    def __init__(self, belt: Belt) -> None:
        self._belt, self._scene, self._place = belt, Scene(belt), np.array(belt.place)
        self._areas: deque[float] = deque([belt.part_area] if belt.part_area else [], maxlen=9)
        self._tracks: list[_Track] = []
        self._beyond: defaultdict[Edge, deque[_Mark]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._belt_ends, self._interrupted = Edge.NONE, False
        self.frames_to_cross = math.inf
        """How many frames the last moving part needed for the whole view."""
        self._previous = Frame("")
        self._small: Pixels = np.empty(0)

    def see(self, frame: Frame) -> list[Frame]:
        """The parts that this frame completes. A thing that went by unjudged is a frame with a fault."""
        assert frame.pixels is not None
        before, self._small = self._small, self._belt.shrink(frame.pixels)
        moving = before.shape != self._small.shape or cv2.absdiff(before, self._small).max() > self._belt.contrast
        blobs, old = self._scene.blobs(self._small), self._tracks
        if self._interrupted:
            old = [track for track in old if track.resting_look is not None and not moving]
        self._interrupted = False
        parents = [[track for track in old if _overlap(track, blob) > 0] for blob in blobs]
        parts = [part for track in old if not any(track in each for each in parents) for part in self._leave(track)]
        self._tracks = []
        for blob, tracks in zip(blobs, parents, strict=True):
            siblings = [other for other, each in zip(blobs, parents, strict=True) if set(each) & set(tracks)]
            track = self._continued(blob, tracks, siblings) if tracks else self._entered(blob, frame.taken_at)
            was, track.blob = track.blob, blob
            track.step = blob.centre - was.centre
            self._tracks.append(track)
            parts += self._follow(track, was, frame, moving)
        self._previous = frame
        return parts

    def interrupt(self) -> None:
        """Pictures were missed, so only a part that has not stirred can be taken for one that was counted."""
        self._interrupted = True
        self._beyond.clear()

    def _entered(self, blob: Blob, now: float) -> _Track:
        beyond = self._beyond[blob.edges & self._belt_ends]
        earlier = beyond.pop() if beyond else None
        return _Track(blob, blob.edges, blob.centre, (now, blob.centre), earlier=earlier, handled=not blob.edges)

    def _continued(self, blob: Blob, parents: list[_Track], siblings: list[Blob]) -> _Track:
        main = max(parents, key=lambda track: (track.resting_look is not None, _overlap(track, blob)))
        track = replace(main)
        if len(parents) > 1 or len(siblings) > 1:
            track.judged = all(parent.judged for parent in parents)
            track.faulted = not track.judged and all(parent.counted for parent in parents)
            # Its centre has jumped, which is no movement.
            track.blob, track.origin, track.handled = blob, blob.centre, True
        if len(siblings) > 1 and blob.edges and any(map(self._is_part, siblings)):
            track.carrier, track.resting_look = True, None
        if track.resting_look is not None and (self._too_large(blob) or len(parents) > 1):
            # Something has joined a part at rest, and may leave another in its place.
            track.judged, track.handled, track.carrier, track.entry = False, True, True, blob.edges
        return track

    def _follow(self, track: _Track, was: Blob, frame: Frame, moving: bool) -> Iterator[Frame]:
        blob, now = track.blob, frame.taken_at
        if blob.area > track.widest.area:
            track.widest = _Mark(blob.area, tuple(blob.centre))
        if np.linalg.norm(blob.centre - track.rest_from[1]) > _STILL_PX:
            track.rest_from = now, blob.centre
        at_rest = now - track.rest_from[0] >= _REST_S
        if track.judged:
            track.covering_since = None
            track.resting_look = self._small if at_rest and track.resting_look is None else track.resting_look
            return
        way = abs(blob.centre - track.origin)
        axis, travelled = int(way.argmax()), way.max() > _IN_PLACE * max(self._belt.size)
        crossing = (was.centre[axis] < self._place[axis]) != (blob.centre[axis] < self._place[axis])
        if crossing and travelled and not (track.faulted or track.carrier):
            nearest, picture = min((was, self._previous), (blob, frame), key=lambda pair: self._distance(pair[0]))
            if self._is_part(nearest) and self._distance(nearest) < _WITHIN_REACH:
                self._belt_ends = (_ACROSS, _DOWN)[axis]
                self.frames_to_cross = self._belt.size[axis] / abs(track.step[axis])
                yield from self._judge(track, nearest, picture)
                return
            if not blob.edges:
                yield from self._fault(track)
        in_place = self._distance(blob) < (_WITHIN_REACH if track.handled else _IN_PLACE)
        if in_place and self._is_part(blob) and at_rest:
            look, track.resting_look = track.resting_look, self._small
            track.judged = look is not None and self._unchanged(look, blob)
            if not track.judged:
                yield from self._judge(track, blob, frame)
        elif self._on_its_way(blob, at_rest):
            track.covering_since = None
        elif blob.covers(self._place):
            track.covering_since = now if track.covering_since is None or not moving else track.covering_since
            if now - track.covering_since > _BLOCKED_S:  # Parts that come nose to tail never leave.
                track.covering_since, track.faulted = now, False
                yield from self._fault(track)
        elif track.covering_since is not None and not (track.carrier or track.handled):
            yield from self._fault(track)

    def _leave(self, track: _Track) -> Iterator[Frame]:
        exit_edges = track.blob.edges
        left, came = exit_edges & ~track.entry, track.entry & ~exit_edges
        went_back = bool(exit_edges & track.entry) and left | came not in (_ACROSS, _DOWN)
        part_sized = track.widest.area > 0.3 * np.median(self._areas or [0])
        crossed = not went_back and (part_sized or bool(exit_edges and track.entry))
        if (crossed or track.covering_since is not None) and not (track.carrier and (went_back or not exit_edges)):
            yield from self._fault(track)
        if end := exit_edges & self._belt_ends:
            if went_back and track.earlier:
                self._beyond[end].append(track.earlier)
            if track.counted:
                self._beyond[end].append(track.widest)

    def _judge(self, track: _Track, blob: Blob, frame: Frame) -> Iterator[Frame]:
        track.judged, track.carrier, track.widest = True, False, _Mark(blob.area, tuple(blob.centre))
        if not self._came_back(track):
            self._areas.append(self._belt.part_area or blob.area)
            yield frame

    def _fault(self, track: _Track) -> Iterator[Frame]:
        if track.counted:
            return
        track.faulted = True
        if not self._came_back(track):
            reason = tr("Something went by without being inspected. Keep parts apart and hands out of view.")
            yield Frame(self._previous.name, self._previous.pixels, reason)

    def _came_back(self, track: _Track) -> bool:
        """Whether a belt that ran backwards has brought this thing in again: of the same size, in the same lane."""
        earlier, across = track.earlier, 1 if Edge.LEFT in self._belt_ends else 0
        if earlier is None or abs(earlier.centre[across] - track.widest.centre[across]) > _SAME_LANE_PX:
            return False
        if not 0.9 < track.widest.area / earlier.area < 1.1:
            return False
        track.earlier = None
        return True

    def _is_part(self, blob: Blob) -> bool:
        sized = not self._areas or _SMALLEST < blob.area / np.median(self._areas) < _LARGEST
        return bool(sized) and not blob.edges & ~Edge(self._belt.part_edges)

    def _too_large(self, blob: Blob) -> bool:
        return bool(self._areas) and bool(blob.area > _LARGEST * np.median(self._areas))

    def _on_its_way(self, blob: Blob, at_rest: bool) -> bool:
        """A part that has not reached its place owes nothing yet, though it may cover it already."""
        if not self._belt_ends:
            return self._is_part(blob) and not at_rest
        return self._is_part(blob) or (blob.edges in tuple(self._belt_ends) and not self._too_large(blob))

    def _distance(self, blob: Blob) -> float:
        return float(np.linalg.norm(blob.centre - self._place)) / max(self._belt.size)

    def _unchanged(self, look: Pixels, blob: Blob) -> bool:
        (left, top), (right, bottom) = blob.corners.astype(int)
        return bool(cv2.absdiff(look, self._small)[top:bottom, left:right].max() < self._belt.contrast / 2)


def _overlap(track: _Track, blob: Blob) -> float:
    expected = track.blob.corners + track.step
    sides = np.minimum(expected[1], blob.corners[1]) - np.maximum(expected[0], blob.corners[0])
    return float(sides.clip(min=0).prod())
