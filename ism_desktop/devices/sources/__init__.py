"""Where pictures come from."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from ism_desktop.core.records import Frame


class SourceLost(Exception):
    """The source gives no pictures just now. The message says why and what to do."""


class Source(Protocol):
    live: bool
    """A live source streams without pause: it cannot be made to wait, and silence from it is a fault."""

    def frames(self, stop: threading.Event) -> Iterator[Frame | None]:
        """Yield frames until `stop` is set or there are no more; None means well, but nothing new.

        After `SourceLost` it is called again to reconnect.
        """


class SourceKind(StrEnum):
    SIMULATED = "simulated"
    FOLDER = "folder"
    VIDEO = "video"
    CAMERA = "camera"


@dataclass(frozen=True)
class SourceChoice:
    kind: SourceKind
    address: str = ""
    """A path, or the camera's number from 0."""


def create_source(choice: SourceChoice) -> Source:
    from ism_desktop.devices.sources import folder, simulated, video

    match choice.kind:
        case SourceKind.SIMULATED:
            return simulated.SimulatedSource()
        case SourceKind.FOLDER:
            return folder.FolderSource(Path(choice.address))
        case SourceKind.VIDEO:
            return video.VideoFile(Path(choice.address))
        case SourceKind.CAMERA:
            return video.UsbCamera(int(choice.address))
