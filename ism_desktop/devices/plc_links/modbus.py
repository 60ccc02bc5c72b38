"""Modbus TCP. One table answers as holding and input registers, and bit by bit as coils and discrete inputs."""

import socket
import struct
import sys
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import astuple, fields
from typing import Any

from pymodbus.pdu import ModbusPdu
from pymodbus.server import ModbusTcpServer
from pymodbus.server.requesthandler import ServerRequestHandler
from pymodbus.simulator import DataType, SimData, SimDevice

from ism_desktop.devices.plc_links.handshake import Commands, Report
from ism_desktop.devices.plc_links.polling import Piece, Poller
from ism_desktop.devices.plc_links.server import PlcServer

REPORT_ADDRESS = 100
COMMAND_LAYOUT = struct.Struct(">HHHI32s")
"""Flags, recipe request, heartbeat, tag and lot."""
REPORT_LAYOUT = struct.Struct(">HHHHHIIffIIIII")
"""Flags, and then the other fields of `Report`."""
_COMMAND_WORDS, _REPORT_WORDS = COMMAND_LAYOUT.size // 2, REPORT_LAYOUT.size // 2
_BIT_READS, _BIT_WRITES = (1, 2), (5, 15)
_FLAG_PIECES = [Piece(field.name) for field in fields(Report) if field.type is bool]
_NUMBER_PIECES = [
    Piece(field.name, word)
    for field, code in zip((f for f in fields(Report) if f.type is not bool), REPORT_LAYOUT.format[2:], strict=True)
    for word in range(struct.calcsize(f">{code}") // 2)
]
# pymodbus tells a device's action neither who asks nor for how many bits.
_request: ContextVar[tuple[Poller, ModbusPdu]] = ContextVar("request")


class _Connection(ServerRequestHandler):
    def __init__(self, server: "_Server") -> None:
        super().__init__(server, None, None, None)
        self._owner, self._host = server, ""
        self._poller: Poller | None = None

    def callback_connected(self) -> None:
        super().callback_connected()
        self._host = (self.transport.get_extra_info("peername") or [""])[0]

    def callback_disconnected(self, exc: Exception | None) -> None:
        super().callback_disconnected(exc)
        if self._poller:
            self._owner.hung_up.append((self._host, self._poller))

    async def handle_request(self, pdu: ModbusPdu, addr: tuple[Any, ...] | None = None) -> None:
        self._poller = self._poller or self._owner.poller_for(self._host)
        _request.set((self._poller, pdu))
        await super().handle_request(pdu, addr)


class _Server(ModbusTcpServer):
    def __init__(self, device: SimDevice, address: tuple[str, int], timeout_s: float) -> None:
        # A pulled cable leaves a connection open for ever, and there is room for only so many.
        super().__init__(device, address=address, max_silence=max(60, timeout_s))
        self.hung_up: deque[tuple[str, Poller]] = deque(maxlen=100)
        self._timeout_s = timeout_s

    def poller_for(self, host: str) -> Poller:
        """Some clients connect anew for each request, so a host's next connection goes on with its last scan."""
        for earlier in reversed(self.hung_up):
            if earlier[0] == host:
                self.hung_up.remove(earlier)
                return earlier[1]
        return Poller(self._timeout_s)

    def callback_new_connection(self) -> ServerRequestHandler:
        return _Connection(self)


class ModbusLink(PlcServer):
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
        server = _Server(device, (self.host, self.port), self.handshake.timeout_s)
        await server.serve_forever(background=True)
        try:
            yield
        finally:
            await server.shutdown()

    async def publish(self) -> None:
        """The table is filled when it is read, so each read is current and of one piece."""
        self.handshake.watch()

    async def _access(
        self, function: int, _start: int, address: int, count: int, table: list[int], values: list[Any] | None
    ) -> None:
        """Runs before each read and write."""
        if values is None:
            self.handshake.hear()
            poller, request = _request.get()
            pieces = _in_bits(address, request.count) if function in _BIT_READS else _in_registers(address, count)
            # A single write is read back, and that must not count as the PLC having seen a result.
            if pieces:
                report = poller.read(pieces, self.handshake.report())
                table[REPORT_ADDRESS : REPORT_ADDRESS + _REPORT_WORDS] = _encode(report)
            return
        words = table[:_COMMAND_WORDS]
        if function in _BIT_WRITES:
            for bit, value in enumerate(values, address):
                words[bit // 16] = words[bit // 16] & ~(1 << bit % 16) | value << bit % 16
        else:
            words[address : address + len(values)] = values
        self.handshake.hear(**vars(_decode(words)))


def _in_registers(address: int, count: int) -> set[Piece]:
    return _in_bits(16 * address, 16 * count)


def _in_bits(address: int, count: int) -> set[Piece]:
    """The pieces of the report that these bits belong to."""
    start = address - 16 * REPORT_ADDRESS
    bits = range(max(start, 0), start + count)
    return {_FLAG_PIECES[bit] if bit < 16 else _NUMBER_PIECES[bit // 16 - 1] for bit in bits}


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
