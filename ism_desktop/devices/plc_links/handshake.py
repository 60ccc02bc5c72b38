"""The trigger, result and acknowledge handshake of smart cameras, whatever carries it."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ism_desktop.core.part_result import Part
from ism_desktop.core.records import Verdict, clock
from ism_desktop.devices.plc_links import Control, Signals, no_pass

BUFFERED = 32
VERDICT_CODES = {Verdict.OK: 1, Verdict.NG: 2, Verdict.FAULT: 3}
PASS_FIELDS = frozenset({"ok", "verdict"})
PART_FIELDS = frozenset({"result_number", "result_tag"})
RESULT_FIELDS = PASS_FIELDS | PART_FIELDS | {"score", "limit", "ng", "fault", "result_valid", "completed"}


@dataclass(frozen=True)
class Commands:
    """What the PLC writes."""

    trigger_enable: bool = False
    trigger: bool = False
    result_ack: bool = False
    buffer_results: bool = False
    select_recipe: bool = False
    recipe_request: int = 0
    plc_heartbeat: int = 0
    tag: int = 0
    lot: str = ""


@dataclass(frozen=True)
class Report:
    """What the PLC reads."""

    heartbeat: int
    recipe_number: int
    recipe_version: int
    verdict: int
    result_number: int
    result_tag: int
    score: float
    limit: float
    trigger_number: int
    last_number: int
    ok_count: int
    ng_count: int
    fault_count: int
    running: bool
    ready: bool
    trigger_ack: bool
    busy: bool
    missed: bool
    ok: bool
    ng: bool
    fault: bool
    result_valid: bool
    completed: bool
    overrun: bool
    alarm: bool
    warning: bool
    recipe_ack: bool
    recipe_error: bool
    simulated: bool

    def withdrawn(self) -> "Report":
        """With no verdict, but with the result's number and data left standing."""
        return replace(self, verdict=0, ok=False, ng=False, fault=False, result_valid=False)

    def with_result_of(self, other: "Report") -> "Report":
        return replace(self, **{name: getattr(other, name) for name in RESULT_FIELDS})


class Handshake:
    """`send` is for any thread, and the rest for the link's own. The station is never called with the lock held."""

    def __init__(self, control: Control, timeout_s: float) -> None:
        self._control, self.timeout_s = control, timeout_s
        self.commands, self.heard = Commands(), False
        self._lock = threading.Lock()
        self._results: deque[Part] = deque()
        self._heard_at, self._beat_at = clock(), 0.0
        self._acknowledged = self._completed = self._missed = self._overrun = False
        self._trigger_number = self._shown_number = self._sent_number = 0
        self._last_triggered = 0
        """Unlike `TriggerNumber`, it does not fall to 0."""
        self._overtaken = 0
        """A pass of a part up to this number could be taken for that of a later part."""
        self._has_gap = False
        """A result was dropped, so a pass that is queued now would take that part's place."""
        self._asked_for_recipe = False

    @property
    def lost(self) -> bool:
        """Once the PLC has shown a heartbeat only that counts, since another client's polling would hide its loss."""
        return clock() - (self._beat_at or self._heard_at) > self.timeout_s

    def send(self, part: Part) -> None:
        with self._lock:
            self._sent_number = part.number
            if not self.commands.buffer_results:
                self._overrun |= self.heard and not self.lost and not all(map(self._is_shown, self._results))
                self._results.clear()
            self._has_gap &= bool(self._results)
            if len(self._results) < BUFFERED:
                self._results.append(no_pass(part) if self._has_gap else part)
                self._retire_overtaken()
            else:
                self._overrun = self._has_gap = True

    def hear(self, **written: Any) -> None:
        """The PLC has read, or has written these fields of `Commands`."""
        with self._lock:
            before, self.commands = self.commands, replace(self.commands, **written)
            now, was_lost = self.commands, self.lost
            self.heard, self._heard_at = True, clock()
            self._beat_at = clock() if now.plc_heartbeat != before.plc_heartbeat else self._beat_at
            if was_lost:
                self._results.clear()  # Those parts have long gone by, and their passes must not stick to others.
            if now.result_ack and not before.result_ack and self._results and self._is_shown(self._results[0]):
                self._results.popleft()
            if now.buffer_results != before.buffer_results:
                self._retire_overtaken()
            if before.trigger_enable and not now.trigger_enable:
                self._missed = self._overrun = False
            self._acknowledged = now.trigger and self._acknowledged
        if now.lot != before.lot:
            self._control.set_lot(now.lot)
        # A station that has restarted must not go on with another recipe than the PLC last asked for.
        forgotten = now.recipe_request and not self._asked_for_recipe
        self._asked_for_recipe |= bool(now.recipe_request)
        if (now.select_recipe and not before.select_recipe) or (
            forgotten and now.recipe_request != self._control.signals().recipe_number
        ):
            self._control.select_recipe(now.recipe_request)
        if now.trigger and not before.trigger:
            self._trigger(now, enabled=now.trigger_enable and before.trigger_enable)

    def watch(self) -> None:
        """For a link that reports only when it is read: an alarm between two reads must take the passes back too."""
        if self._results:
            signals = self._control.signals()
            with self._lock:
                self._retire_doubtful(signals)

    def report(self) -> Report:
        signals = self._control.signals()
        with self._lock:
            self._retire_doubtful(signals)
            commands = self.commands
            # The next result waits until the PLC has let go of the last.
            result = self._results[0] if self._results and not commands.result_ack else None
            if result and not self._is_shown(result):
                self._shown_number, self._completed = result.number, not self._completed
            verdict, awaited = result.verdict if result else None, self._last_triggered > self._sent_number
            has_room = len(self._results) < BUFFERED // 2 if commands.buffer_results else not awaited
            return Report(
                heartbeat=signals.heartbeat,
                recipe_number=signals.recipe_number,
                recipe_version=signals.version,
                verdict=VERDICT_CODES[verdict] if verdict else 0,
                result_number=result.number if result else 0,
                result_tag=result.tag if result else 0,
                score=(result and result.score) or 0.0,
                limit=(result and result.threshold) or 0.0,
                trigger_number=self._trigger_number,
                last_number=signals.last_number,
                ok_count=signals.ok_count,
                ng_count=signals.ng_count,
                fault_count=signals.fault_count,
                running=signals.running,
                ready=signals.ready and has_room and not self.lost,
                trigger_ack=self._acknowledged,
                busy=signals.busy,
                missed=self._missed,
                ok=verdict is Verdict.OK,
                ng=verdict is Verdict.NG,
                fault=verdict is Verdict.FAULT,
                result_valid=result is not None,
                completed=self._completed,
                overrun=self._overrun,
                alarm=signals.alarm,
                warning=signals.warning,
                recipe_ack=commands.select_recipe and not signals.switching,
                recipe_error=signals.recipe_error,
                simulated=signals.simulated,
            )

    def _trigger(self, commands: Commands, enabled: bool) -> None:
        """Each rising edge stands for a new part, whether or not its picture is taken."""
        number, taken = self._control.trigger_from_plc(commands.tag) if enabled else (0, False)
        # A part that is still being inspected has its number already. The new part's own result may be here by now.
        earlier = number - 1 if number else max(self._control.signals().last_number, self._last_triggered)
        with self._lock:
            self._trigger_number, self._acknowledged, self._missed = number, enabled, not taken
            self._last_triggered = number or self._last_triggered
            if not number:
                self._overtaken = max(earlier, self._sent_number)
            elif not commands.buffer_results:
                self._overtaken = earlier
            self._retire_overtaken()

    def _is_shown(self, result: Part) -> bool:
        return result.number == self._shown_number

    def _retire_overtaken(self) -> None:
        # A numbered trigger has its own place in a buffer, so there the passes before it cannot slip to its part.
        last = self._overtaken if self.commands.buffer_results else max(self._overtaken, self._last_triggered - 1)
        self._retire(lambda result: result.number <= last)

    def _retire_doubtful(self, signals: Signals) -> None:
        if self.lost:
            self._results.clear()
        elif signals.blind or not (signals.source_ok or self.commands.buffer_results):
            self._retire(lambda result: result.verdict is Verdict.OK)

    def _retire(self, is_meant: Callable[[Part], bool]) -> None:
        """Buffered results keep their places, since the PLC counts them, and only stop being passes."""
        if self.commands.buffer_results:
            self._results = deque(no_pass(result) if is_meant(result) else result for result in self._results)
        else:
            self._results = deque(result for result in self._results if not is_meant(result))
