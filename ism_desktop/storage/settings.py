"""The station's settings, which the window and `run` share."""

import re
import socket
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.link_kinds import (
    LINK_KINDS,
    LinkKind,
    LinkSettings,
    ModbusSettings,
    MqttSettings,
    OpcUaSettings,
    Topic,
)
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.storage.documents import Damaged, DocumentKind, Plain
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.portable_paths import portable, resolved


@dataclass(frozen=True)
class Retention:
    days: Annotated[int, Meta(ge=1, le=36_500)] = 365
    picture_days: Annotated[int, Meta(ge=1, le=36_500)] = 30
    gigabytes: Annotated[float, Meta(ge=0.01, le=1e6)] = 20


@dataclass(frozen=True)
class StationSettings:
    name: Topic = field(default_factory=socket.gethostname)
    source: SourceChoice | None = None
    trigger: TriggerMode | None = None
    """None: automatic if the recipe has been shown the empty belt, else every frame."""
    trigger_line: Annotated[str, Meta(pattern=r"^\w{1,40}$")] = "Line1"
    trigger_delay_ms: Annotated[int, Meta(ge=0, le=60_000)] = 0
    """For a network camera it must cover the camera's own delay, so there 0 means unknown."""
    deadline_ms: Annotated[int, Meta(ge=10, le=60_000)] = 1000
    rejects_in_a_row: Annotated[int, Meta(ge=2, le=10_000)] = 5
    shifts: Annotated[str, Meta(max_length=60)] = "06:00, 14:00, 22:00"
    """When shifts A, B, C and so on begin."""
    plc_timeout_s: Annotated[float, Meta(ge=0.1, le=3600)] = 5
    modbus: ModbusSettings = field(default_factory=ModbusSettings)
    opcua: OpcUaSettings = field(default_factory=OpcUaSettings)
    mqtt: MqttSettings = field(default_factory=MqttSettings)
    recipes: dict[Annotated[int, Meta(ge=1, le=65535)], str] = field(default_factory=dict)
    """The folders that a PLC selects by number."""
    keep: Retention = field(default_factory=Retention)
    language: Literal["", "en", "de", "ja"] = ""
    scale: Annotated[float, Meta(ge=0, le=4)] = 0
    """The size of everything on screen; 0 fits it to the screen."""
    full_screen: bool = False
    start_inspecting: bool = False
    pin: str = field(default="", repr=False)
    """Salted and hashed."""

    def __post_init__(self) -> None:
        _ = self.shift_starts
        if any(link.host.count(":") == 1 for link in map(self.link, LINK_KINDS)):
            raise ValueError(tr("give the host alone, since the port has its own setting"))

    def link(self, kind: LinkKind) -> LinkSettings:
        settings: LinkSettings = getattr(self, kind.name)
        return settings

    def number_of(self, recipe: Path) -> int:
        """By which a PLC selects it, or 0."""
        return next((number for number, folder in self.recipes.items() if Path(folder) == recipe), 0)

    def mode_for(self, source: SourceChoice, belt_shown: bool) -> TriggerMode:
        if len(source.triggers) == 1:
            return source.triggers[0]
        mode = self.trigger or (TriggerMode.AUTO if belt_shown else TriggerMode.EVERY)
        if mode not in source.triggers:
            raise Refusal(tr("{} has no hardware trigger. Choose another trigger.").format(source.label))
        if mode is TriggerMode.PLC and not any(self.link(kind).on for kind in LINK_KINDS if kind.serves_plc):
            raise Refusal(tr("The PLC cannot trigger, since no link to it is on. Switch on Modbus or OPC UA."))
        if mode.on_request and source.kind is SourceKind.STREAM and not self.trigger_delay_ms:
            raise Refusal(
                tr(
                    "A network camera's pictures arrive late, so a trigger could get the part before. Measure the "
                    "delay in Setup, or state it as trigger_delay_ms."
                )
            )
        return mode

    def with_source(self, source: SourceChoice | None) -> "StationSettings":
        """A delay that was set for one source says nothing about another network camera."""
        before = self.source
        if source and before and source.kind is SourceKind.STREAM and _without_login(source) != _without_login(before):
            return replace(self, source=source, trigger_delay_ms=0)
        return replace(self, source=source)

    @property
    def shift_starts(self) -> list[int]:
        """In minutes after midnight."""
        times = [
            re.fullmatch(r"([01]?\d|2[0-3])(?:[:.]([0-5]\d))?", each) for each in re.findall(r"[^,;\s]+", self.shifts)
        ]
        if not all(times):
            raise ValueError(tr("give the times at which shifts begin, such as 06:00, 14:00, 22:00"))
        return [60 * int(time[1]) + int(time[2] or 0) for time in times if time]


def _without_login(source: SourceChoice) -> str:
    return re.sub("//.*@", "//", source.address)


def _anchor_the_certificate(settings: Plain) -> Plain:
    """A relative path began at the working folder in format 1, where only this one could be relative."""
    mqtt = settings.get("mqtt", {})
    if (typed := mqtt.get("ca_file")) and not PureWindowsPath(typed).anchor:
        mqtt["ca_file"] = str(Path(typed).absolute())
    return settings


SETTINGS = DocumentKind(StationSettings, (_anchor_the_certificate,), private=True)


def read_settings() -> StationSettings:
    path = data_folder() / "settings.json"
    try:
        return _with_paths(SETTINGS.read(path), resolved) if path.exists() else StationSettings()
    except Damaged as error:
        # Going on with defaults would silently drop the PLC link and the PIN.
        raise Refusal(f"The settings are damaged: {error}. Restore {path} from a backup, or delete it.") from error


def write_settings(settings: StationSettings) -> None:
    SETTINGS.write(data_folder() / "settings.json", _with_paths(settings, portable))


def _with_paths(settings: StationSettings, convert: Callable[[Path], Path]) -> StationSettings:
    source, links = settings.source, dict[str, Any]()
    if source and source.kind in (SourceKind.FOLDER, SourceKind.VIDEO):
        source = replace(source, address=str(convert(Path(source.address))))
    for kind in LINK_KINDS:
        files: dict[str, Any] = {name: getattr(settings.link(kind), name) for name in kind.files}
        files |= {name: str(convert(Path(path))) for name, path in files.items() if path}
        links[kind.name] = replace(settings.link(kind), **files)
    recipes = {number: str(convert(Path(folder))) for number, folder in settings.recipes.items()}
    return replace(settings, source=source, recipes=recipes, **links)


def dotted(settings: StationSettings) -> dict[str, Any]:
    """Each setting under a name such as `modbus.port`, passwords included."""
    flat: dict[str, Any] = {}
    for name, value in msgspec.to_builtins(settings).items():
        grouped = isinstance(value, dict) and name != "source"
        flat |= {f"{name}.{key}": inner for key, inner in value.items()} if grouped else {name: value}
    return flat


def flattened(settings: StationSettings) -> dict[str, Any]:
    """The same as it may be shown or logged."""
    flat = dotted(settings) | {"source": settings.source.label if settings.source else None}
    return {name: "(set)" if value and name.endswith(("password", "pin")) else value for name, value in flat.items()}


def differences(old: StationSettings, new: StationSettings) -> list[str]:
    before, after, shown = dotted(old), dotted(new), (flattened(old), flattened(new))
    names = [name for name in before | after if before.get(name) != after.get(name)]
    return [f"{name}: {shown[0].get(name)!r} to {shown[1].get(name)!r}" for name in names]


def changed(settings: StationSettings, changes: dict[str, Any]) -> StationSettings:
    """The settings with new values, typed or not, under dotted names. An empty recipe number is taken out."""
    if isinstance(source := changes.get("source"), SourceChoice):
        settings = settings.with_source(source)
    plain = msgspec.to_builtins(settings, str_keys=True)
    for name, value in changes.items():
        group, _, key = name.rpartition(".")
        if group != "recipes" and name not in flattened(settings):
            raise Refusal(tr("There is no setting {}.").format(name))
        if isinstance(value, str) and type(dotted(settings).get(name)) in (int, float):
            value = value.strip().replace(",", ".") if not re.search(r",\d{3}$", value.strip()) else value
        (plain[group] if group else plain)[key] = msgspec.to_builtins(value)
        plain["recipes"] = {number: folder for number, folder in plain["recipes"].items() if folder}
        try:
            settings = msgspec.convert(plain, StationSettings, strict=False, str_keys=True)
        except msgspec.ValidationError as error:
            cause = str(error).partition(" - at `")[0]
            raise Refusal(tr("That is no value for {}: {}.").format(name, cause)) from error
    return settings
