"""Which part the Run screen shows."""

from dataclasses import dataclass

from ism_desktop.core.part_result import Part
from ism_desktop.core.records import Inspection, clock
from ism_desktop.session.worker import Worker
from ism_desktop.station.counters import Judged
from ism_desktop.station.recording.recorder import Recorder
from ism_desktop.station.status import LineState, Status

_REJECT_S, _HELD_S = 1.0, 30.0


@dataclass(frozen=True, eq=False)
class Held:
    part: Part
    inspection: Inspection | None = None
    loading: bool = False


class DisplayedPart:
    def __init__(self, recorder: Recorder, pictures: Worker) -> None:
        self._recorder, self._pictures = recorder, pictures
        self._held: Held | None = None
        self._touched_at = self._reject_until = 0.0
        self._reject: Judged | None = None

    @property
    def held(self) -> Held | None:
        """The part that the operator has stopped at. It goes by itself, so that the screen does not stay stale."""
        if clock() - self._touched_at > _HELD_S:
            self._held = None
        return self._held

    def on_tile(self, status: Status) -> Judged | None:
        """The latest part, except that on a fast line a reject stays long enough to be seen."""
        reject, now = status.counts.latest_reject, clock()
        if status.state is not LineState.RUNNING:
            return status.counts.latest
        if now > self._reject_until and reject and reject is not self._reject and now - reject.at < _REJECT_S:
            self._reject, self._reject_until = reject, now + _REJECT_S
        return self._reject if now < self._reject_until else status.counts.latest

    def hold(self, part: Part, inspection: Inspection | None = None) -> None:
        self._held = asked = Held(part, inspection, loading=inspection is None)
        self.touch()

        def loaded(found: Inspection | None) -> None:
            self._held = Held(part, found) if self._held is asked else self._held

        if inspection is None:
            self._pictures.submit(lambda _: self._recorder.as_judged(part), loaded)

    def step(self, trend: tuple[Part, ...], by: int) -> None:
        numbers = [part.number for part in trend]
        at = numbers.index(self._held.part.number) if self._held and self._held.part.number in numbers else len(trend)
        if 0 <= at + by < len(trend):
            self.hold(trend[at + by])

    def touch(self) -> None:
        self._touched_at = clock()

    def release(self) -> None:
        self._held = None
