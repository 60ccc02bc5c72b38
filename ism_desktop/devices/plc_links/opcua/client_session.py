"""One OPC UA client's requests. asyncua's own callbacks do not say which client asks, so its session is extended."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from asyncua import ua
from asyncua.server.internal_session import InternalSession

from ism_desktop.devices.plc_links.handshake import Handshake, Report
from ism_desktop.devices.plc_links.opcua.nodes import Nodes, as_command
from ism_desktop.devices.plc_links.opcua.subscribers import Subscribers
from ism_desktop.devices.plc_links.polling import Piece, Poller


@dataclass(frozen=True)
class Shared:
    """What all sessions of one server have in common."""

    handshake: Handshake
    nodes: Nodes
    subscribers: Subscribers
    publish_soon: Callable[[], None]

    async def publish(self) -> Report:
        current = self.handshake.report()
        await self.nodes.show_whole_result(current)
        await self.subscribers.publish(current)
        return current


class ClientSession(InternalSession):  # type: ignore[misc]
    def __init__(self, shared: Shared, server: Any, name: str, **options: Any) -> None:
        super().__init__(server, server.aspace, server.subscription_service, name, **options)
        self._shared, self._poller = shared, Poller(shared.handshake.timeout_s)

    async def read(self, params: Any) -> Any:
        shared = self._shared
        shared.handshake.hear()
        asked = {field for target in params.NodesToRead if (field := shared.nodes.report_field(target))}
        current = shared.subscribers.for_reading(self.session_id, asked, await shared.publish())
        shared.nodes.shown = self._poller.read(map(Piece, asked), current)
        return await super().read(params)

    async def write(self, params: Any) -> list[Any]:
        """The values of one request count as one write, unless a command comes twice: an edge must not be lost."""
        statuses = []
        written: set[str | None] = set()
        for target in params.NodesToWrite:
            field = self._shared.nodes.command_field(target)
            if field and field in written:
                await self._hear_commands()
                written.clear()
            written.add(field)
            statuses.append(await self._write_one(target, field))
        await self._hear_commands()
        return statuses

    async def create_monitored_items(self, params: Any) -> Any:
        with self._shared.subscribers.first_values(self.session_id, self._shared.handshake.report()):
            return await super().create_monitored_items(params)

    async def set_monitoring_mode(self, params: Any) -> Any:
        with self._shared.subscribers.first_values(self.session_id, self._shared.handshake.report()):
            return await super().set_monitoring_mode(params)

    async def transfer_subscriptions(self, params: Any, callback: Any) -> Any:
        for subscription_id in params.SubscriptionIds:
            self._shared.subscribers.hand_over(subscription_id, self.session_id)
        return await super().transfer_subscriptions(params, callback)

    def publish(self, acks: Any = None) -> Any:
        """The client fetches notifications, after which it may be due its next step."""
        self._shared.publish_soon()
        return super().publish(acks)

    async def _write_one(self, target: Any, field: str | None) -> Any:
        if field:
            try:
                target = replace(target, Value=replace(target.Value, Value=as_command(field, target.Value.Value)))
            except ua.UaStatusCodeError as refusal:
                return ua.StatusCode(refusal.code)
        return (await super().write(ua.WriteParameters([target])))[0]

    async def _hear_commands(self) -> None:
        self._shared.handshake.hear(**self._shared.nodes.commands())
        await self._shared.publish()
