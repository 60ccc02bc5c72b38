"""Each kind of link, described once. Its settings, its page in Setup and its flag for `run` follow from this.

A kind's name is also that of its extra, of its group of settings, and of its module in `devices.plc_links`.
"""

from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Annotated

from msgspec import Meta

from ism_desktop.core.i18n import tr

LOOPBACK = "127.0.0.1"
Topic = Annotated[str, Meta(pattern=r"^[^#+\x00-\x1f]{1,100}$")]
_Port = Annotated[int, Meta(ge=1, le=65535)]
_Host = Annotated[str, Meta(pattern=r"^[\w.:-]{1,253}$")]


@dataclass(frozen=True)
class LinkSettings:
    on: bool = False
    host: _Host = LOOPBACK
    port: _Port = 1


@dataclass(frozen=True)
class ModbusSettings(LinkSettings):
    port: _Port = 5020


@dataclass(frozen=True)
class OpcUaSettings(LinkSettings):
    port: _Port = 4840
    encrypted: bool = False
    user: str = ""
    password: str = field(default="", repr=False)


@dataclass(frozen=True)
class MqttSettings(LinkSettings):
    port: _Port = 1883
    topic: Topic = "ism"
    encrypted: bool = False
    user: str = ""
    password: str = field(default="", repr=False)
    ca_file: str = ""


class Role(Enum):
    PLC_SERVER = auto()
    """A PLC connects to it and runs the handshake."""
    PUBLISHER = auto()
    """It sends results to a broker, and takes no commands."""


@dataclass(frozen=True)
class LinkKind:
    name: str
    title: str
    library: str
    role: Role
    settings: type[LinkSettings]

    @property
    def serves_plc(self) -> bool:
        return self.role is Role.PLC_SERVER

    @property
    def files(self) -> list[str]:
        """Those of its settings that name a file."""
        return [each.name for each in fields(self.settings) if each.name.endswith("_file")]

    def hint(self) -> str:
        if self.serves_plc:
            return tr(
                "With 127.0.0.1 only this PC can connect. For a PLC, give this PC's address in the machine's network."
            )
        return tr("Each result is sent to the broker under the topic and this station's name.")

    def labels(self) -> dict[str, str]:
        """For the settings on its page, by their dotted names."""
        labels = {
            "on": tr("Switched on"),
            "host": tr("This PC's address") if self.serves_plc else tr("Broker's address"),
            "port": tr("Port"),
            "topic": tr("Topic"),
            "encrypted": tr("Encrypted"),
            "user": tr("User"),
            "password": tr("Password"),
            "ca_file": tr("Certificate file"),
        }
        own = {f"{self.name}.{each.name}": labels[each.name] for each in fields(self.settings)}
        return own | ({"plc_timeout_s": tr("The PLC counts as lost after, s")} if self.serves_plc else {})


LINK_KINDS = (
    LinkKind("modbus", "Modbus", "pymodbus", Role.PLC_SERVER, ModbusSettings),
    LinkKind("opcua", "OPC UA", "asyncua", Role.PLC_SERVER, OpcUaSettings),
    LinkKind("mqtt", "MQTT", "paho", Role.PUBLISHER, MqttSettings),
)
PLC_LINKS = frozenset(kind.name for kind in LINK_KINDS if kind.serves_plc)
FILE_SETTINGS = tuple(f"{kind.name}.{name}" for kind in LINK_KINDS for name in kind.files)
