"""The automatic trigger: follow each thing through the view, and give one frame or one fault for it."""

import math
import statistics
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import cv2
import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Array, Frame, Pixels
from ism_desktop.core.tracking.belt import ACROSS, DOWN, PART_SIZES, Belt, Blob, Edge, ForegroundDetector
from ism_desktop.core.tracking.faint_objects import Traces
from ism_desktop.core.tracking.reidentification import Portrait, is_again, looks_the_same, portray

_REST_S, _BLOCKED_S = 0.3, 5.0
_SMALLEST, _LARGEST = PART_SIZES
_FRAGMENT = 0.3
_STILL_PX = 0.6
# As shares of the zone's longer side.
_IN_PLACE, _WITHIN_REACH, _PEEPING = 0.04, 0.25, 0.1
# As a share of a part's side.
_SHADOW = 0.25
_REMEMBERED, _CANDIDATES = 100, 3


class _Beyond:
    """The counted things that have left at one end, in case the belt brings them back. The last is the nearest."""

    def __init__(self) -> None:
        self.things: deque[Portrait] = deque(maxlen=_REMEMBERED)
        self._strangers = 0

    def take(self, is_it: Callable[[Portrait], bool]) -> bool:
        """Whether it is one of the nearest. Any that are nearer still have been taken off the belt."""
        for depth, thing in enumerate(islice(reversed(self.things), _CANDIDATES), start=1):
            if is_it(thing):
                for _ in range(depth):
                    self.things.pop()
                self._strangers = 0
                return True
        # What has not come back by now must not be mistaken for a later part.
        self._strangers = (self._strangers + 1) % _CANDIDATES
        if not self._strangers:
            self.things.clear()
        return False


@dataclass(eq=False)
class _Track:
    blob: Blob
    entry: Edge
    origin: Array
    rest_from: tuple[float, Array]
    """Since when it has stayed at which point."""
    widest: tuple[Blob, Pixels]
    """When most of it was in view."""
    step: Array = field(default_factory=lambda: np.zeros(2))
    portrait: Portrait | None = None
    """As it was when it was counted."""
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


class PartTracker:
    """A moving part is judged as it crosses its place, and one that is put down when it has come to rest."""

    def __init__(self, belt: Belt) -> None:
        self._belt, self._foreground, self._place = belt, ForegroundDetector(belt), np.array(belt.place)
        self._areas: deque[float] = deque([belt.part_area] if belt.part_area else [], maxlen=9)
        self._tracks: list[_Track] = []
        self._beyond: defaultdict[Edge, _Beyond] = defaultdict(_Beyond)
        self._traces = Traces(belt.size, self._place)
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
        blobs, old = self._foreground.blobs(self._small, self._traces.travellers), self._tracks
        if self._interrupted:
            old = [track for track in old if track.resting_look is not None and not moving]
        self._interrupted = False
        parents = [[track for track in old if _overlap(track, blob) > 0] for blob in blobs]
        self._join_leaps(old, blobs, parents)
        parts = [part for track in old if not any(track in each for each in parents) for part in self._leave(track)]
        self._tracks = []
        for blob, tracks in zip(blobs, parents, strict=True):
            siblings = [other for other, each in zip(blobs, parents, strict=True) if set(each) & set(tracks)]
            track = self._continued(blob, tracks, siblings) if tracks else _entered(blob, frame)
            was, track.blob = track.blob, blob
            track.step = blob.centre - was.centre
            self._tracks.append(track)
            parts += self._follow(track, was, frame, moving)
        self._previous = frame
        return [*parts, self._unjudged()] if self._fragment_passed() else parts

    def interrupt(self) -> None:
        """Pictures were missed, so only a part that has not stirred can be taken for one that was counted."""
        self._interrupted = True
        self._beyond.clear()

    def _join_leaps(self, old: list[_Track], blobs: list[Blob], parents: list[list[_Track]]) -> None:
        """A thing that moves by more than its length between frames vanishes here and turns up farther on."""
        for track in old:
            if not any(track in each for each in parents):
                ahead = [i for i, blob in enumerate(blobs) if not parents[i] and _may_have_leapt(track, blob)]
                if ahead:
                    expected = track.blob.centre + track.step
                    parents[min(ahead, key=lambda i: float(np.linalg.norm(blobs[i].centre - expected)))].append(track)

    def _fragment_passed(self) -> bool:
        """Whether a thing that is too small or too faint to be a part has just gone by."""
        hidden = np.zeros(self._belt.size[::-1], np.uint8)
        for track in filter(self._answers_for_itself, self._tracks):
            hidden[track.blob.window(margin_px=4 + _SHADOW * math.sqrt(track.widest[0].area))] = 1
        small = [track.blob for track in self._tracks if not self._answers_for_itself(track)]
        beside = [blob for blob in small if hidden[int(blob.centre[1]), int(blob.centre[0])]]
        faint = [blob for blob in self._foreground.faint_blobs(hidden) if not any(map(blob.touches, beside))]
        found = self._traces.see(faint + beside, hidden, self._part_length)
        for track in self._tracks:
            track.faulted |= found is not None and track.blob in small and found.touches(track.blob)
        return found is not None

    @property
    def _part_length(self) -> float:
        return 1.5 * math.sqrt(self._part_area) or max(self._belt.size) / 2

    @property
    def _part_area(self) -> float:
        return statistics.median(self._areas or [0])

    def _answers_for_itself(self, track: _Track) -> bool:
        return track.counted or track.widest[0].area > _FRAGMENT * self._part_area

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
        assert frame.pixels is not None
        if blob.area > track.widest[0].area:
            track.widest = blob, frame.pixels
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
                self._belt_ends = (ACROSS, DOWN)[axis]
                self.frames_to_cross = self._belt.size[axis] / abs(track.step[axis])
                yield from self._judge(track, nearest, picture)
                return
            if not blob.edges and self._answers_for_itself(track):
                self._traces.cover(self._part_length / 2, abs(track.step[axis]))
                yield from self._fault(track)
        in_place = self._distance(blob) < (_WITHIN_REACH if track.handled else _IN_PLACE)
        if in_place and self._is_part(blob) and at_rest:
            look, track.resting_look = track.resting_look, self._small
            unmoved = look is not None and self._unchanged(look, blob) and track.portrait
            track.judged = bool(unmoved and looks_the_same(self._belt, unmoved, blob, frame.pixels))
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
            yield from self._fault(track) if self._answers_for_itself(track) else ()

    def _leave(self, track: _Track) -> Iterator[Frame]:
        exit_edges = track.blob.edges
        left, came = exit_edges & ~track.entry, track.entry & ~exit_edges
        went_back = bool(exit_edges & track.entry) and left | came not in (ACROSS, DOWN)
        # What is gone from deep in the view without having drawn back may as well have shot through.
        went_back &= track.blob is not track.widest[0] or self._depth(track.blob) < _PEEPING
        crossed = not went_back and self._answers_for_itself(track)
        if (crossed or track.covering_since is not None) and not (track.carrier and (went_back or not exit_edges)):
            # A part that is nearly of the belt's shade shows in patches, which come and go.
            patch = track.handled and not track.counted and track.blob.area < _SMALLEST * self._part_area
            if not (patch and self._traces.covered):
                yield from self._fault(track)
                if patch:
                    self._traces.cover(self._part_length, float(abs(track.step).max()))
        if (end := exit_edges & self._belt_ends) and track.counted and track.portrait:
            self._beyond[end].things.append(track.portrait)

    def _judge(self, track: _Track, blob: Blob, frame: Frame) -> Iterator[Frame]:
        assert frame.pixels is not None
        track.judged, track.carrier = True, False
        if not self._came_back(track, blob, frame.pixels):
            self._areas.append(self._belt.part_area or blob.area)
            yield frame

    def _fault(self, track: _Track) -> Iterator[Frame]:
        if track.counted:
            return
        track.faulted = True
        if not self._came_back(track, *track.widest):
            yield self._unjudged()

    def _unjudged(self) -> Frame:
        reason = tr("Something went by without being inspected. Keep parts apart and hands out of view.")
        return Frame(self._previous.name, self._previous.pixels, reason)

    def _came_back(self, track: _Track, blob: Blob, pixels: Pixels) -> bool:
        """Whether a belt that ran backwards has brought this very thing in again. Either way it is remembered."""
        first_time, track.portrait = track.portrait is None, portray(self._belt, blob, pixels)
        if not (first_time and (end := track.entry & self._belt_ends)):
            return False
        across = 1 if Edge.LEFT in self._belt_ends else 0
        return self._beyond[end].take(lambda earlier: is_again(self._belt, earlier, blob, pixels, across))

    def _depth(self, blob: Blob) -> float:
        """How far a thing at an edge reaches into the view, as a share of it."""
        shares = blob.sides / self._belt.size
        return float(min(shares[0] if blob.edges & ACROSS else 1, shares[1] if blob.edges & DOWN else 1))

    def _is_part(self, blob: Blob) -> bool:
        sized = not self._areas or _SMALLEST < blob.area / self._part_area < _LARGEST
        return bool(sized) and not blob.edges & ~Edge(self._belt.part_edges)

    def _too_large(self, blob: Blob) -> bool:
        return bool(self._areas) and bool(blob.area > _LARGEST * self._part_area)

    def _on_its_way(self, blob: Blob, at_rest: bool) -> bool:
        """A part that has not reached its place owes nothing yet, though it may cover it already."""
        if not self._belt_ends:
            return self._is_part(blob) and not at_rest
        return self._is_part(blob) or (blob.edges in tuple(self._belt_ends) and not self._too_large(blob))

    def _distance(self, blob: Blob) -> float:
        return float(np.linalg.norm(blob.centre - self._place)) / max(self._belt.size)

    def _unchanged(self, look: Pixels, blob: Blob) -> bool:
        return bool(cv2.absdiff(look, self._small)[blob.window()].max() < self._belt.contrast / 2)


def _entered(blob: Blob, frame: Frame) -> _Track:
    assert frame.pixels is not None
    rest_from = frame.taken_at, blob.centre
    return _Track(blob, blob.edges, blob.centre, rest_from, (blob, frame.pixels), handled=not blob.edges)


def _may_have_leapt(track: _Track, blob: Blob) -> bool:
    """Whether the blob is in the track's lane, and ahead of it. A counted thing must also have kept its speed."""
    leap, step = blob.centre - track.blob.centre, track.step
    along = int(abs(leap).argmax())
    if (
        abs(leap[1 - along]) > blob.sides[1 - along] / 4
        or not 0.8 < blob.sides[1 - along] / track.blob.sides[1 - along] < 1.25
    ):
        return False
    if not step.any():
        return not track.counted and track.blob is track.widest[0]
    return bool(0.3 * step[along] ** 2 < leap[along] * step[along] < 3 * step[along] ** 2)


def _overlap(track: _Track, blob: Blob) -> float:
    expected = track.blob.corners + track.step
    sides = np.minimum(expected[1], blob.corners[1]) - np.maximum(expected[0], blob.corners[0])
    return float(sides.clip(min=0).prod())
