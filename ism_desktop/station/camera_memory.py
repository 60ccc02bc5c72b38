"""A source that names only a place, such as USB camera 0, goes on meaning the camera that was first found there."""

import contextlib
import re
from dataclasses import replace

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.errors import Refusal
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.devices.sources.cameras.usb_devices import find_usb_device
from ism_desktop.storage.settings import StationSettings, read_settings, write_settings


class CameraMemory:
    """For as long as the station is open: a new start or a PLC's change of recipe must not take another camera."""

    def __init__(self) -> None:
        self._opened: dict[tuple[SourceKind, str], CameraSetup] = {}

    def remember(self, choice: SourceChoice, opened: CameraSetup) -> None:
        self._opened.setdefault((choice.kind, choice.address), opened)

    def pinned(self, choice: SourceChoice) -> SourceChoice:
        return choice.pinned_to(self._opened.get((choice.kind, choice.address)))


def name_usb_camera(settings: StationSettings) -> StationSettings:
    """Put the camera's name in the place of its number, and store it so if the number was stored."""
    source = settings.source
    if source is None or source.kind is not SourceKind.USB or not re.fullmatch("[0-9]{1,2}", source.address):
        return settings
    named = replace(source, address=find_usb_device(source.address).address)
    with contextlib.suppress(Refusal, OSError):  # A full disk must not stop the line. The next start tries again.
        if named != source and (stored := read_settings()).source == source:
            write_settings(replace(stored, source=named))
    return replace(settings, source=named)
