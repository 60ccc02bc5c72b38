"""'Check with test parts': a blind station looks like perfect yield, and only a known bad part shows it up."""

import time

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Part, Purpose
from ism_desktop.core.records import Verdict, clock
from ism_desktop.core.times import shift_at
from ism_desktop.session.messages import Messages
from ism_desktop.station.station import Station

_PATIENCE_S = 180.0


class PartCheck:
    def __init__(self, station: Station, messages: Messages) -> None:
        self._station, self._messages = station, messages
        self._passed_for = self._station.recorder.fact("checked")
        self._good: Part | None = None
        self._after, self._until = 0, 0.0

    @property
    def active(self) -> bool:
        return self._station.running and self._station.snapshot.purpose is Purpose.TEST

    @property
    def due(self) -> bool:
        """For each new version, camera and shift."""
        station = self._station
        real = station.acquisition is not None and station.acquisition.trigger.context.for_plc
        return station.running and real and self._occasion() != self._passed_for

    @property
    def prompt(self) -> str:
        if self._good is None:
            return tr("Run a part that is known to be good. When it is on screen, press This is the test part.")
        return tr("Now run a part that is known to be bad. When it is on screen, press This is the test part.")

    def begin(self) -> None:
        if not self._station.running or self._station.snapshot.purpose is Purpose.REPLAY:
            raise Refusal(tr("Press Start first."))
        self._good, self._after, self._until = None, self._station.line.next_number, clock() + _PATIENCE_S
        self._station.set_testing(True)
        self._messages.clear()

    def take(self, part: Part | None) -> None:
        if part is None or part.purpose is not Purpose.TEST or part.number < self._after:
            raise Refusal(tr("No test part has been inspected yet."))
        if self._good is None:
            self._good, self._after = part, part.number + 1
            return self._messages.clear()
        good, recorder, occasion = self._good, self._station.recorder, self._occasion()
        passed = (good.verdict, part.verdict) == (Verdict.OK, Verdict.NG)
        detail = f"{part.recipe} version {part.version}: "
        detail += f"good part {good.number} was {good.verdict}, bad part {part.number} was {part.verdict}"
        recorder.note("check passed" if passed else "check FAILED", detail)
        self._station.set_testing(False)
        self._passed_for = occasion if passed else ""
        recorder.change(lambda history: history.set_fact("checked", occasion if passed else ""))
        if passed:
            return self._messages.tell(tr("The check has passed: the good part was OK and the bad part NG."))
        text = tr("The check has FAILED: the good part was {} and the bad part {}. Stop, and call the engineer.")
        return self._messages.fail(text.format(good.verdict, part.verdict))

    def cancel(self) -> None:
        if self.active:
            self._station.set_testing(False)
            self._station.recorder.note("check cancelled")

    def poll(self) -> None:
        """A check that is forgotten must not keep production out of the counters."""
        if self.active and clock() > self._until:
            self.cancel()
            self._messages.fail(tr("The check has timed out, and parts are counted again."))

    def _occasion(self) -> str:
        station = self._station
        recipe, opened = station.recipe, station.acquisition.opened if station.acquisition else None
        camera = opened.setup.identity if opened else station.snapshot.source.kind if station.snapshot.source else ""
        shift_began = shift_at(time.time(), station.settings.shift_starts)[1]
        return f"{recipe.name} {recipe.version} {camera} {shift_began}" if recipe else ""
