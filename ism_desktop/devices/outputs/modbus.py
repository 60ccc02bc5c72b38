"""Modbus TCP. One table answers as holding and input registers, and bit by bit as coils and discrete inputs."""

import socket
import struct
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import astuple, fields
from typing import Any

from pymodbus.server import ModbusTcpServer
from pymodbus.simulator import DataType, SimData, SimDevice

from ism_desktop.devices.outputs.handshake import Commands, Report
from ism_desktop.devices.outputs.server import PlcServer

REPORT_ADDRESS = 100
COMMAND_LAYOUT = struct.Struct(">HHHI32s")
"""Flags, recipe request, heartbeat, tag and lot."""
REPORT_LAYOUT = struct.Struct(">HHHHHIIffIIIII")
"""Flags, and then the other fields of `Report`."""
_COMMAND_WORDS, _REPORT_WORDS = COMMAND_LAYOUT.size // 2, REPORT_LAYOUT.size // 2
_BIT_WRITES = 5, 15


class ModbusOutput(PlcServer):
    name = "Modbus"

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        blocks = [
            SimData(0, _COMMAND_WORDS, 0, DataType.REGISTERS),
            SimData(REPORT_ADDRESS, _REPORT_WORDS, 0, DataType.REGISTERS, readonly=True),
        ]
        device = SimDevice(0, blocks, use_bit_addressing=True, action=self._access)
        if sys.platform == "win32":
            # There, the address reuse that pymodbus asks for would let two stations share a port.
            family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
            socket.create_server((self.host, self.port), family=family).close()
        # A pulled cable leaves a connection open for ever, and there is room for only so many.
        server = ModbusTcpServer(device, address=(self.host, self.port), max_silence=max(60, self.handshake.timeout_s))
        await server.serve_forever(background=True)
        try:
            yield
        finally:
            await server.shutdown()

    async def publish(self) -> None:
        """The table is filled when it is read, so each read is current and of one piece."""

    async def _access(
        self, function: int, _start: int, address: int, count: int, table: list[int], values: list[Any] | None
    ) -> None:
        """Runs before each read and write."""
        if values is None:
            self.handshake.hear()
            # A single write is read back, and that must not count as the PLC having seen a result.
            if address + count > REPORT_ADDRESS:
                table[REPORT_ADDRESS : REPORT_ADDRESS + _REPORT_WORDS] = _encode(self.handshake.report())
            return
        words = table[:_COMMAND_WORDS]
        if function in _BIT_WRITES:
            for bit, value in enumerate(values, address):
                words[bit // 16] = words[bit // 16] & ~(1 << bit % 16) | value << bit % 16
        else:
            words[address : address + len(values)] = values
        self.handshake.hear(**vars(_decode(words)))


def _decode(words: list[int]) -> Commands:
    flags, recipe, heartbeat, tag, lot = COMMAND_LAYOUT.unpack(struct.pack(f">{_COMMAND_WORDS}H", *words))
    names = [field.name for field in fields(Commands) if field.type is bool]
    bits = {name: bool(flags >> bit & 1) for bit, name in enumerate(names)}
    text = lot.partition(b"\0")[0].decode(errors="replace")
    return Commands(**bits, recipe_request=recipe, plc_heartbeat=heartbeat, tag=tag, lot=text)


def _encode(report: Report) -> list[int]:
    values = astuple(report)
    flags = sum(flag << bit for bit, flag in enumerate(value for value in values if isinstance(value, bool)))
    numbers = [value % 2**32 if isinstance(value, int) else value for value in values if not isinstance(value, bool)]
    return list(struct.unpack(f">{_REPORT_WORDS}H", REPORT_LAYOUT.pack(flags, *numbers)))
