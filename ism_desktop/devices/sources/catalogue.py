"""From a choice to a source."""

from functools import partial
from pathlib import Path

from ism_desktop.core.camera import CameraSetup, Size
from ism_desktop.core.extras import require
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.devices.sources import Source
from ism_desktop.devices.sources.cameras.basler import BaslerCamera
from ism_desktop.devices.sources.cameras.genicam import GenICamCamera
from ism_desktop.devices.sources.cameras.isolated import IsolatedCamera
from ism_desktop.devices.sources.cameras.network import NetworkCamera
from ism_desktop.devices.sources.cameras.usb import UsbCamera
from ism_desktop.devices.sources.folder.source import FolderSource, Ledger
from ism_desktop.devices.sources.simulated import SimulatedCamera, SimulatedConveyor, SimulatedParts
from ism_desktop.devices.sources.video import VideoFile

_REPLAY_S = 0.25


def create_source(
    choice: SourceChoice,
    mode: TriggerMode,
    ledger: Ledger | None = None,
    wanted: CameraSetup | None = None,
    trigger_line: str = "Line1",
    watched: bool = True,
    picture_size: Size | None = None,
) -> Source:
    """`wanted` is how the recipe's camera was set. When nobody is watching, recordings play as fast as they can.

    `picture_size` is that of the taught pictures, by which a USB camera goes when nothing else names a resolution.
    """
    wanted = wanted if wanted and wanted.kind == choice.kind else None
    match choice.kind:
        case SourceKind.SIMULATED if mode.on_request:
            return SimulatedCamera()
        case SourceKind.SIMULATED | SourceKind.DEMO:
            rate = float(choice.address or (1.5 if watched else 10))
            return SimulatedConveyor(rate) if mode is TriggerMode.AUTO else SimulatedParts(rate)
        case SourceKind.FOLDER:
            return FolderSource(Path(choice.address), ledger)
        case SourceKind.REPLAY:
            return FolderSource(Path(choice.address), None, pause_s=_REPLAY_S)
        case SourceKind.VIDEO:
            return VideoFile(Path(choice.address), real_time=watched or mode.on_request)
        case SourceKind.USB:
            return IsolatedCamera(partial(UsbCamera, choice, wanted, picture_size))
        case SourceKind.STREAM:
            return IsolatedCamera(partial(NetworkCamera, choice.address))
    require(choice.kind)
    driver = BaslerCamera if choice.kind is SourceKind.BASLER else GenICamCamera
    return IsolatedCamera(partial(driver, choice.address, wanted, mode, trigger_line))
