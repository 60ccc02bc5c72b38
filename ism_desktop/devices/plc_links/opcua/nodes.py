"""The OPC UA variables: their names, their types, and what may be written to them."""

from dataclasses import fields
from typing import Any

from asyncua import ua

from ism_desktop.devices.plc_links.handshake import Commands, Report

NAMESPACE = "urn:ism-desktop"
_TYPES: dict[Any, Any] = {
    bool: ua.VariantType.Boolean,
    int: ua.VariantType.UInt32,
    float: ua.VariantType.Float,
    str: ua.VariantType.String,
}
_INTEGERS = {
    ua.VariantType[name] for name in ("SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64")
}
_COMMAND_TYPES = {field.name: _TYPES[field.type] for field in fields(Commands)}
_LARGEST = {"recipe_request": 2**16 - 1, "plc_heartbeat": 2**32 - 1, "tag": 2**32 - 1}


class Nodes:
    def __init__(self, server: Any, report: Report) -> None:
        self.shown = report
        """What the report's variables hold. It is set anew for each client that is answered."""
        self._server = server
        self._commands: dict[Any, str] = {}
        self._report: dict[Any, str] = {}
        self._result: Any = None

    async def create(self) -> None:
        server = self._server
        index = await server.register_namespace(NAMESPACE)

        async def add(folder: Any, field: str, value: Any) -> Any:
            name = field.title().replace("_", "")
            return await folder.add_variable(
                ua.NodeId(f"{folder.nodeid.Identifier}.{name}", index), f"{index}:{name}", value
            )

        commands = await server.nodes.objects.add_object(ua.NodeId("Commands", index), f"{index}:Commands")
        for field, value in vars(Commands()).items():
            node = await add(commands, field, _variant(value))
            await node.set_writable()
            self._commands[node.nodeid] = field
        report = await server.nodes.objects.add_object(ua.NodeId("Report", index), f"{index}:Report")
        for each in fields(Report):
            node = await add(report, each.name, ua.Variant(getattr(self.shown, each.name), _TYPES[each.type]))
            server.set_attribute_value_callback(node.nodeid, self._value)
            self._report[node.nodeid] = each.name
        self._result = await add(report, "result", whole := _whole_result(self.shown))
        await self._result.write_value_rank(ua.ValueRank.OneDimension)
        await self._result.write_array_dimensions([len(whole.Value)])

    async def show_whole_result(self, report: Report) -> None:
        """One value cannot be torn, so all clients share it and asyncua notifies them in its usual way."""
        whole, node = _whole_result(report), self._result.nodeid
        if whole != self._server.read_attribute_value(node).Value:
            await self._server.write_attribute_value(node, ua.DataValue(whole))

    def report_field(self, target: Any) -> str | None:
        """The field whose value this part of a request is about, if any."""
        return self._report.get(target.NodeId) if target.AttributeId == ua.AttributeIds.Value else None

    def command_field(self, target: Any) -> str | None:
        return self._commands.get(target.NodeId) if target.AttributeId == ua.AttributeIds.Value else None

    def commands(self) -> dict[str, Any]:
        """The fields of `Commands`, as they were last written. A null counts as zero."""
        read = self._server.read_attribute_value
        return {field: read(node).Value.Value or getattr(Commands, field) for node, field in self._commands.items()}

    def _value(self, node: Any, _attribute: object) -> Any:
        return ua.DataValue(_variant(getattr(self.shown, self._report[node])))


def as_command(field: str, variant: Any) -> Any:
    """The written value in the variable's own type, since each PLC has its own integers. Raises if it does not fit."""
    if variant is None or variant.Value is None:
        return ua.Variant(getattr(Commands, field), _COMMAND_TYPES[field])
    if variant.is_array or variant.VariantType not in (_INTEGERS if field in _LARGEST else {_COMMAND_TYPES[field]}):
        raise ua.UaStatusCodeError(ua.StatusCodes.BadTypeMismatch)
    if field in _LARGEST and not 0 <= variant.Value <= _LARGEST[field]:
        raise ua.UaStatusCodeError(ua.StatusCodes.BadOutOfRange)
    return ua.Variant(variant.Value, _COMMAND_TYPES[field])


def _variant(value: Any) -> Any:
    if isinstance(value, float):
        return ua.Variant(float(value), _TYPES[float])
    return ua.Variant(value % 2**32 if type(value) is int else value, _TYPES[type(value)])


def _whole_result(report: Report) -> Any:
    """Doubles hold all of these exactly, and any client can read an array without being taught a type."""
    values = report.verdict, report.result_number % 2**32, report.result_tag, report.score, report.limit
    return ua.Variant([float(value) for value in values], ua.VariantType.Double)
