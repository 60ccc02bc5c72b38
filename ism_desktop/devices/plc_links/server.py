"""What the Modbus and OPC UA servers share: a thread with an event loop, and the handshake."""

import asyncio
import contextlib
import logging
import threading
from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager
from typing import ClassVar

from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Part
from ism_desktop.devices.plc_links import Control
from ism_desktop.devices.plc_links.handshake import Handshake

_LOOK_S, _RETRY_S, _CLOSING_S = 0.1, 1.0, 1.0


class PlcServer(ABC):
    """Starts at once, and keeps trying while its address is taken or its network is not up yet."""

    name: ClassVar[str]

    def __init__(self, control: Control, host: str, port: int, timeout_s: float) -> None:
        self.host, self.port, self.handshake = host, port, Handshake(control, timeout_s)
        self.listening = False
        self.tried = threading.Event()
        """Set when it listens, or has failed to for the first time."""
        self._closing = False
        self._loop, self._wake = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name=self.name, daemon=True)
        self._thread.start()

    @abstractmethod
    def serving(self) -> AbstractAsyncContextManager[None]: ...

    @abstractmethod
    async def publish(self) -> None:
        """Called after each result, and ten times a second."""

    @property
    def connected(self) -> bool:
        return self.listening and self.handshake.heard and not self.handshake.lost

    @property
    def fault(self) -> str:
        if not self.listening:
            text = tr("{} cannot listen on {}:{}. Check the address, and that no other program uses the port.")
            return text.format(self.name, self.host, self.port) if self.tried.is_set() else ""
        silent = tr("The PLC is not heard on {}. Check the PLC and its cable.").format(self.name)
        return silent if self.handshake.lost else ""

    @property
    def warning(self) -> str:
        return ""

    def send(self, part: Part) -> None:
        self.handshake.send(part)
        self._rouse()

    def close(self) -> None:
        self._closing = True
        self._rouse()
        self._thread.join(_CLOSING_S)

    def _rouse(self) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._wake.set)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        while not self._closing:
            try:
                async with self.serving():
                    self.listening = True
                    self.tried.set()
                    while not self._closing:
                        await self.publish()
                        await self._pause(_LOOK_S)
            except Exception:
                if self.listening or not self.tried.is_set():
                    logging.getLogger(__name__).exception("%s failed", self.name)
                self.listening = False
                self.tried.set()
                await asyncio.sleep(0 if self._closing else _RETRY_S)

    async def _pause(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._wake.wait(), seconds)
        self._wake.clear()
