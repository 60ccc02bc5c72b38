"""Every part gets a number when it is triggered, and exactly one result, in order and by its deadline."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Part, Purpose
from ism_desktop.core.records import Frame, Inspection, Verdict, clock
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.station.counters import ShiftCounters
from ism_desktop.station.monitor import Monitor

WAITING_PARTS = 4
HUNG_S = 5.0
_TURN_S = 0.25
_MOST_HUNG_THREADS = 3


@dataclass(frozen=True, eq=False)
class InspectionContext:
    """What parts are judged by and booked under. Each part keeps the one that held at its trigger."""

    inspector: Inspector | None = None
    recipe: str = ""
    version: int = 0
    lot: str = ""
    purpose: Purpose = Purpose.PRODUCTION
    simulated: bool = False
    for_plc: bool = True
    doubt: str = ""
    """Why no part can be judged just now."""
    counters: ShiftCounters | None = None
    monitor: Monitor | None = None

    def for_backlog(self) -> "InspectionContext":
        """Nobody knows the lot of a part that has long gone by, and the PLC would take its result for another's."""
        return replace(self, lot="", purpose=Purpose.BACKLOG, for_plc=False, counters=None, monitor=None)


@dataclass(eq=False)
class Ticket:
    number: int
    context: InspectionContext
    tag: int
    due: float
    time: float
    frame: Frame | None = None
    started: float | None = None
    inspection: Inspection | None = None
    took_s: float = 0

    def as_part(self, inspection: Inspection, shift: str) -> Part:
        context, spot = self.context, inspection.spot
        return Part(
            number=self.number,
            time=self.time,
            image=inspection.frame.name,
            score=inspection.score if spot else None,
            threshold=inspection.limit if context.inspector else None,
            verdict=inspection.verdict,
            x=spot.x if spot else None,
            y=spot.y if spot else None,
            reason=inspection.reason,
            recipe=context.recipe,
            version=context.version,
            shift=shift,
            lot=context.lot,
            tag=self.tag,
            purpose=context.purpose,
            simulated=context.simulated,
        )


class Line:
    """One thread inspects, and another sees that deadlines are kept and that the first one lives.

    `deliver` is called with the lock held, so that results keep their order. It must not wait.
    """

    def __init__(self, first_number: int, deliver: Callable[[Ticket, Inspection], None]) -> None:
        self.next_number = first_number
        self.last_allowed = math.inf
        self.hung_s = HUNG_S
        self.alive_at = clock()
        """When the inspecting thread last turned."""
        self.tick: Callable[[], None] = lambda: None
        """Called several times a second, without the lock."""
        self._deliver = deliver
        self._changed = threading.Condition()
        self._tickets: deque[Ticket] = deque()
        self._closed = False
        self._in_hand: Ticket | None = None
        self._optional: Ticket | None = None
        self._hung: list[threading.Thread] = []
        self._start_worker(None)
        self._warden = threading.Thread(target=self._keep_watch, name="deadlines", daemon=True)
        self._warden.start()

    @property
    def busy(self) -> bool:
        return bool(self._tickets)

    @property
    def owes_plc(self) -> bool:
        with self._changed:
            return any(ticket.context.purpose is not Purpose.BACKLOG for ticket in self._tickets)

    @property
    def has_room(self) -> bool:
        with self._changed:
            return self._waiting() < WAITING_PARTS and self.next_number <= self.last_allowed

    def open(
        self, context: InspectionContext, deadline_s: float, tag: int = 0, frame: Frame | None = None
    ) -> Ticket | None:
        """Number a part, whose picture may come later. None when no more parts are allowed."""
        with self._changed:
            if self.next_number > self.last_allowed or self._closed:
                return None
            overrun = self._waiting() >= WAITING_PARTS
            ticket = Ticket(self.next_number, context, tag, clock() + deadline_s, time.time())
            self.next_number, self._optional = self.next_number + 1, None
            self._tickets.append(ticket)
            if overrun or context.doubt:
                ticket.frame = None if overrun else frame
                self.fail(ticket, context.doubt or too_soon())
            elif frame:
                self.fill(ticket, frame)
            self._changed.notify_all()
            return ticket

    def inspect_if_idle(self, context: InspectionContext, frame: Frame) -> None:
        """Inspect this when there is nothing else to do. It becomes a part only if it does not pass."""
        with self._changed:
            wanted = context.inspector and not self._closed
            self._optional = Ticket(0, context, 0, math.inf, time.time(), frame) if wanted else None
            self._changed.notify_all()

    def fill(self, ticket: Ticket, frame: Frame) -> bool:
        """Give a part its picture, or a newer one, unless its inspection has begun."""
        with self._changed:
            if ticket.started or ticket.inspection:
                return False
            ticket.frame = frame
            if frame.fault:
                self.fail(ticket, frame.fault)
            elif ticket.context.inspector is None:
                self.fail(ticket, tr("Not inspected, since the station is being taught."))
            self._changed.notify_all()
            return True

    def fail(self, ticket: Ticket, reason: str) -> None:
        inspector = ticket.context.inspector
        frame = ticket.frame or Frame("", fault=reason)
        self._settle(
            ticket, Inspection(frame, Verdict.FAULT, inspector.limit if inspector else math.nan, reason=reason)
        )

    def wait_for_room(self, stop: threading.Event) -> None:
        """For a source that can wait. One part waits while another is inspected, so decoding overlaps the network."""
        with self._changed:
            while self._waiting() > 1 and not stop.is_set():
                self._changed.wait(_TURN_S)

    def close(self, timeout_s: float) -> bool:
        """Finish what has been triggered, or fail it, and say whether the threads have ended."""
        end = clock() + timeout_s
        with self._changed:
            self._closed = True
            self._changed.wait_for(lambda: not self._tickets, timeout_s)
            for ticket in list(self._tickets):
                self.fail(ticket, stopped())
            self._changed.notify_all()
        threads = [self._warden, self._worker, *self._hung]
        for thread in threads:
            thread.join(max(0.05, end - clock()))
        return not any(thread.is_alive() for thread in threads)

    def _waiting(self) -> int:
        return sum(ticket.inspection is None for ticket in self._tickets)

    def _settle(self, ticket: Ticket, inspection: Inspection) -> None:
        """The first outcome counts."""
        with self._changed:
            if ticket.inspection is None:
                ticket.inspection, ticket.took_s = inspection, clock() - ticket.started if ticket.started else 0
            while self._tickets and (outcome := self._tickets[0].inspection):
                head = self._tickets.popleft()
                try:
                    self._deliver(head, outcome)
                except Exception:
                    logging.getLogger(__name__).exception("The result of part %d was not handed on", head.number)
            self._changed.notify_all()

    def _start_worker(self, stuck: Inspector | None) -> None:
        self._worker = threading.Thread(target=self._inspect, args=(stuck,), name="inspect", daemon=True)
        self._worker_since = clock()
        self._worker.start()

    def _inspect(self, stuck: Inspector | None) -> None:
        if stuck:
            stuck.renew()
        while self._worker is threading.current_thread():
            with self._changed:
                self.alive_at = clock()
                ticket = next((t for t in self._tickets if t.frame and not (t.started or t.inspection)), None)
                if ticket is None:
                    ticket, self._optional = self._optional, None
                if ticket is None:
                    if self._closed and not self._tickets:
                        return
                    self._changed.wait(_TURN_S)
                    continue
                ticket.started, self._in_hand = clock(), ticket
            assert ticket.context.inspector and ticket.frame
            inspection = ticket.context.inspector.inspect(ticket.frame)
            if clock() > ticket.due:
                inspection = replace(inspection, verdict=Verdict.FAULT, reason=_late(ticket), spot=None, heat=None)
            with self._changed:
                if not ticket.number and inspection.verdict is not Verdict.OK and not self._tickets:
                    ticket = self.open(ticket.context, self.hung_s) or ticket
                self._settle(ticket, inspection)

    def _keep_watch(self) -> None:
        tick_at = 0.0
        while True:
            with self._changed:
                if self._closed and not self._tickets:
                    return
                for ticket in [ticket for ticket in self._tickets if clock() > ticket.due]:
                    self.fail(ticket, _late(ticket))
                if not self._worker.is_alive() or clock() - max(self.alive_at, self._worker_since) > self.hung_s:
                    self._replace_worker()
                dues = [ticket.due for ticket in self._tickets if ticket.inspection is None]
                self._changed.wait(min([_TURN_S, *(due - clock() for due in dues)]))
            if clock() > tick_at:
                tick_at = clock() + _TURN_S / 2
                try:
                    self.tick()
                except Exception:
                    logging.getLogger(__name__).exception("The station's own check failed")

    def _replace_worker(self) -> None:
        self._hung = [thread for thread in self._hung if thread.is_alive()]
        given_up = len(self._hung) >= _MOST_HUNG_THREADS
        for ticket in [ticket for ticket in self._tickets if ticket.started or given_up]:
            self.fail(ticket, tr("The inspection stopped answering. If this goes on, restart the station."))
        if not given_up:
            logging.getLogger(__name__).error("The inspecting thread hung or died, and is replaced")
            self._hung.append(self._worker)
            self._start_worker(self._in_hand.context.inspector if self._in_hand else None)


def too_soon() -> str:
    return tr("Overrun: this part came before the station was ready. Slow the line, or space the parts out.")


def stopped() -> str:
    return tr("The station was stopped before this part was inspected.")


def _late(ticket: Ticket) -> str:
    if ticket.frame is None:
        return tr("No picture came in time after the trigger. Check the camera.")
    return tr("Overrun: the inspection missed its deadline. Close other programs, or allow more time.")
