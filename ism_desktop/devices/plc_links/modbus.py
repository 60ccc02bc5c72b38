"""Modbus TCP. One table answers as holding and input registers, and bit by bit as coils and discrete inputs."""

import socket
import sys
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any

from pymodbus.pdu import ModbusPdu
from pymodbus.server import ModbusTcpServer
from pymodbus.server.requesthandler import ServerRequestHandler
from pymodbus.simulator import DataType, SimData, SimDevice

from ism_desktop.devices.plc_links import Control, Link
from ism_desktop.devices.plc_links.polling import Poller
from ism_desktop.devices.plc_links.register_map import COMMANDS, REPORT, decode_commands
from ism_desktop.devices.plc_links.server import PlcServer
from ism_desktop.storage.settings import StationSettings

_BIT_READS, _BIT_WRITES = (1, 2), (5, 15)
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
            SimData(COMMANDS.start, COMMANDS.words, 0, DataType.REGISTERS),
            SimData(REPORT.start, REPORT.words, 0, DataType.REGISTERS, readonly=True),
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
            bits = (address, request.count) if function in _BIT_READS else (16 * address, 16 * count)
            # A single write is read back, and that must not count as the PLC having seen a result.
            if pieces := REPORT.pieces(*bits):
                report = poller.read(pieces, self.handshake.report())
                table[REPORT.start : REPORT.start + REPORT.words] = REPORT.pack(report)
            return
        words = table[: COMMANDS.words]
        if function in _BIT_WRITES:
            for bit, value in enumerate(values, address):
                words[bit // 16] = words[bit // 16] & ~(1 << bit % 16) | value << bit % 16
        else:
            words[address : address + len(values)] = values
        self.handshake.hear(**vars(decode_commands(words)))


def open_link(control: Control, settings: StationSettings) -> Link:
    return ModbusLink(control, settings.modbus.host, settings.modbus.port, settings.plc_timeout_s)
