"""The outputs that the settings switch on."""

from collections.abc import Callable
from dataclasses import dataclass

from ism_desktop.core.errors import Refusal
from ism_desktop.core.extras import require
from ism_desktop.core.part_result import Part
from ism_desktop.devices.plc_links import Control, Link
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.settings import StationSettings

PLC_LINKS = ("modbus", "opcua")
LINKS = (*PLC_LINKS, "mqtt")


def require_links(settings: StationSettings) -> list[str]:
    """Those that are switched on. Raises `Refusal` if one's library is missing."""
    for name in (names := [name for name in LINKS if getattr(settings, name).on]):
        require(name)
    return names


def _modbus(control: Control, settings: StationSettings) -> Link:
    from ism_desktop.devices.plc_links.modbus import ModbusLink

    return ModbusLink(control, settings.modbus.host, settings.modbus.port, settings.plc_timeout_s)


def _opcua(control: Control, settings: StationSettings) -> Link:
    from ism_desktop.devices.plc_links.opcua.server import OpcUaLink

    return OpcUaLink(control, settings.opcua, settings.plc_timeout_s, data_folder() / "opcua")


def _mqtt(control: Control, settings: StationSettings) -> Link:
    from ism_desktop.devices.plc_links.mqtt import MqttLink

    return MqttLink(control, settings.mqtt, settings.name)


_OPENERS: dict[str, Callable[[Control, StationSettings], Link]] = {"modbus": _modbus, "opcua": _opcua, "mqtt": _mqtt}


@dataclass(frozen=True)
class _Broken:
    """Stands in for a link that could not be opened, so that its absence is an alarm."""

    fault: str
    connected: bool = False
    name: str = ""
    warning: str = ""

    def send(self, part: Part) -> None:
        pass

    def close(self) -> None:
        pass


class Links:
    def __init__(self, control: Control) -> None:
        self._control = control
        self.open: dict[str, Link] = {}
        """Replaced and never changed, so any thread may read it."""
        self._opened_with: dict[str, object] = {}

    def follow(self, settings: StationSettings) -> None:
        """A link whose settings have not changed stays up."""
        for name, opener in _OPENERS.items():
            own = getattr(settings, name)
            wanted = (own, settings.plc_timeout_s if name in PLC_LINKS else settings.name) if own.on else None
            if wanted == self._opened_with.get(name):
                continue
            self._close(name)
            self._opened_with[name] = wanted
            if wanted:
                try:
                    require(name)
                    output = opener(self._control, settings)
                except Refusal as error:
                    output = _Broken(str(error))
                self.open = self.open | {name: output}

    def close(self) -> None:
        for name in self.open:
            self._close(name)
        self._opened_with = {}

    def _close(self, name: str) -> None:
        if output := self.open.get(name):
            self.open = {other: each for other, each in self.open.items() if other != name}
            output.close()
