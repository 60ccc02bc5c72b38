"""The trigger, result and acknowledge handshake of smart cameras, whatever carries it."""

import threading
from collections import deque
from dataclasses import dataclass, replace
from typing import Any

from ism_desktop.core.part import Part
from ism_desktop.core.records import Verdict, clock
from ism_desktop.devices.outputs import Control

BUFFERED = 32
VERDICT_CODES = {Verdict.OK: 1, Verdict.NG: 2, Verdict.FAULT: 3}


@dataclass(frozen=True)
class Commands:
    """What the PLC writes. The flags are in the order of their bits."""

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
    """What the PLC reads. The flags are in the order of their bits, and a result's data come before them."""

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
            if len(self._results) < BUFFERED:
                self._results.append(part)
            else:
                self._overrun = True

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
            if before.trigger_enable and not now.trigger_enable:
                self._missed = self._overrun = False
            rising = now.trigger and not before.trigger and now.trigger_enable and before.trigger_enable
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
        if rising:
            self._trigger(now)

    def report(self) -> Report:
        signals = self._control.signals()
        with self._lock:
            commands, result = self.commands, self._results[0] if self._results else None
            if result and (self.lost or (not commands.buffer_results and self._is_stale(result, signals.source_ok))):
                self._results.clear()
                result = None
            # The next result waits until the PLC has let go of the last.
            result = None if commands.result_ack else result
            if result and not self._is_shown(result):
                self._shown_number, self._completed = result.number, not self._completed
            verdict, awaited = result.verdict if result else None, self._trigger_number > self._sent_number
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

    def _trigger(self, commands: Commands) -> None:
        number, taken = self._control.trigger_from_plc(commands.tag)
        with self._lock:
            self._trigger_number, self._acknowledged, self._missed = number, True, not taken
            if not number and not commands.buffer_results:
                self._results.clear()

    def _is_shown(self, result: Part) -> bool:
        return result.number == self._shown_number

    def _is_stale(self, result: Part, source_ok: bool) -> bool:
        """Without buffering, a result is about the part in front of the camera, and no other may inherit it."""
        return result.number < self._trigger_number or (result.verdict is Verdict.OK and not source_ok)
