"""Tell OPC UA subscribers of a result in steps, each of which is safe in any order of its notifications.

asyncua would queue every change for all clients alike and group them by variable, so that a new part's number could
overtake the withdrawal of the last pass. Here each session gets one step to a publish response, at its own pace.
This reaches into asyncua's queues, which is one reason why its version is pinned.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any

from asyncua import ua

from ism_desktop.devices.plc_links.handshake import PART_FIELDS, PASS_FIELDS, Report
from ism_desktop.devices.plc_links.opcua.nodes import Nodes

_VALUE = ua.AttributeIds.Value
_AFTER_THE_DATA = PASS_FIELDS | {"result_valid", "completed"}
_PLACES = {field.name: place for place, field in enumerate(fields(Report))}


def next_step(shown: Report, current: Report) -> Report:
    """Towards `current`: first the old verdict goes, then the data change, and then the new verdict comes."""
    same_part = shown.result_number == current.result_number
    if same_part and shown.ok and not current.ok:
        return shown.with_result_of(current)
    if not same_part and shown.result_valid:
        return shown.withdrawn()
    if not same_part and current.result_valid:
        # What says that a result has come must not get there before it.
        busy, ready = shown.busy or current.busy, shown.ready and current.ready
        return replace(current.withdrawn(), completed=shown.completed, busy=busy, ready=ready)
    return current


@dataclass
class _Progress:
    queued: Report
    sent: Report
    """The last step of which every notification has left."""


@dataclass(frozen=True)
class _Item:
    """A monitored variable of the report."""

    field: str
    subscription: Any
    monitored: Any

    @property
    def is_unsent(self) -> bool:
        # A client that has paused one subscription still wants its others.
        queues = self.subscription._triggered_datachanges
        return bool(self.subscription._publishing_enabled) and self.monitored.monitored_item_id in queues

    def send_last(self) -> None:
        queues, key = self.subscription._triggered_datachanges, self.monitored.monitored_item_id
        if key in queues:
            queues[key] = queues.pop(key)

    async def sample(self) -> None:
        """A value that was never fetched makes way, since it may be a pass that no longer holds."""
        service, monitored = self.subscription.monitored_item_srv, self.monitored
        if self.subscription._triggered_datachanges.pop(monitored.monitored_item_id, None):
            monitored.mvalue.old_dvalue = None
        await service.trigger_datachange(monitored.callback_handle, monitored.read_value_id.NodeId, _VALUE)


class Subscribers:
    """Sessions are known by their ids, and a session's subscriptions move together."""

    def __init__(self, subscriptions: dict[int, Any], nodes: Nodes) -> None:
        self._subscriptions, self._nodes = subscriptions, nodes
        self._sessions: dict[Any, _Progress] = {}

    @contextmanager
    def first_values(self, session: Any, current: Report) -> Iterator[None]:
        """While items are created or switched on, for which asyncua queues a value by itself."""
        self._nodes.shown = shown = self._sessions.setdefault(session, _Progress(current, current)).queued
        yield
        _order_queues(self._items(session), shown)

    def hand_over(self, subscription_id: int, session: Any) -> None:
        """A client that takes its subscription to a new session still holds what the old one was told."""
        subscription = self._subscriptions.get(subscription_id)
        if subscription and (progress := self._sessions.get(subscription.session_id)):
            self._sessions[session] = replace(progress)

    def for_reading(self, session: Any, asked: set[str], current: Report) -> Report:
        """A client may subscribe to the pass and read the number, or the reverse. Its reads must not run ahead."""
        progress = self._sessions.get(session)
        if progress is None or progress.sent.result_number == current.result_number:
            return current
        watched = {item.field for item in self._items(session)}
        for read, heard in ((PASS_FIELDS, PART_FIELDS), (PART_FIELDS, PASS_FIELDS)):
            if (asked - watched) & read and watched & heard and not asked & heard:
                return current.with_result_of(progress.sent.withdrawn())
        return current

    async def publish(self, current: Report) -> None:
        """Take each session as far as it has fetched. Nothing here waits for a client."""
        live = {subscription.session_id for subscription in self._subscriptions.values()}
        self._sessions = {session: progress for session, progress in self._sessions.items() if session in live}
        for session, progress in list(self._sessions.items()):
            await self._advance(session, progress, current)

    async def _advance(self, session: Any, progress: _Progress, current: Report) -> None:
        while True:
            items = self._items(session)
            if not (behind := any(item.is_unsent for item in items)):
                progress.sent = progress.queued
            shown, step = progress.queued, next_step(progress.queued, current)
            # Taking a pass back is safe at any time. All else waits until the last step has left.
            if step == shown or (behind and not (shown.ok and not step.ok)):
                return
            progress.queued = step
            changed = [item for item in items if getattr(step, item.field) != getattr(shown, item.field)]
            for item in changed:
                self._nodes.shown = step
                await item.sample()
            _order_queues(items, step)
            # Waiting out the publishing interval for each step would slow the handshake. ResultValid goes after Ok.
            for subscription in reversed(dict.fromkeys(item.subscription for item in reversed(changed))):
                if subscription._publishing_enabled and subscription._triggered_datachanges:
                    await subscription.publish_results()

    def _items(self, session: Any) -> list[_Item]:
        """In the order of the report's fields."""
        items = [
            _Item(field, subscription, monitored)
            for subscription in self._subscriptions.values()
            if subscription.session_id == session
            for monitored in subscription.monitored_item_srv._monitored_items.values()
            if (field := self._nodes.report_field(monitored.read_value_id))
        ]
        return sorted(items, key=lambda item: _PLACES[item.field])


def _order_queues(items: list[_Item], shown: Report) -> None:
    """A client that resumes or subscribes anew gets all at once, so a pass comes last and its absence first."""
    for item in items:
        if item.field in _AFTER_THE_DATA if shown.ok else item.field not in PASS_FIELDS:
            item.send_last()
