"""The links that the settings switch on."""

import importlib
from dataclasses import dataclass

from ism_desktop.core.errors import Refusal
from ism_desktop.core.extras import require
from ism_desktop.core.link_kinds import LINK_KINDS, LinkKind
from ism_desktop.core.part_result import Part
from ism_desktop.devices import plc_links
from ism_desktop.devices.plc_links import Control, Link
from ism_desktop.storage.settings import StationSettings


def require_links(settings: StationSettings) -> list[str]:
    """Those that are switched on. Raises `Refusal` if one's library is missing."""
    for name in (names := [kind.name for kind in LINK_KINDS if settings.link(kind).on]):
        require(name)
    return names


def _open(kind: LinkKind, control: Control, settings: StationSettings) -> Link:
    try:
        require(kind.name)
        link: Link = importlib.import_module(f"{plc_links.__name__}.{kind.name}").open_link(control, settings)
    except Refusal as error:
        return _Broken(str(error))
    return link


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
        for kind in LINK_KINDS:
            name, own = kind.name, settings.link(kind)
            wanted = (own, settings.plc_timeout_s if kind.serves_plc else settings.name) if own.on else None
            if wanted == self._opened_with.get(name):
                continue
            self._close(name)
            self._opened_with[name] = wanted
            if wanted:
                self.open = self.open | {name: _open(kind, self._control, settings)}

    def close(self) -> None:
        for name in self.open:
            self._close(name)
        self._opened_with = {}

    def _close(self, name: str) -> None:
        if link := self.open.get(name):
            self.open = {other: each for other, each in self.open.items() if other != name}
            link.close()
