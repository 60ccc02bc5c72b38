"""Where pictures come from."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Frame


class SourceLost(Exception):
    """The source gives no pictures just now. The message says why and what to do."""


class Trouble(Enum):
    NO_USB, NO_STREAM, NO_PRODUCER, NOT_FOUND, SEVERAL = auto(), auto(), auto(), auto(), auto()
    LAGGING, SEVERAL_USB = auto(), auto()
    NO_TRIGGER, PIXEL_FORMAT, TOO_LARGE, SILENT, FROZEN, DRIVER = auto(), auto(), auto(), auto(), auto(), auto()


class CameraLost(SourceLost):
    """Put into words only when it is read, since a driver's process does not know the operator's language."""

    def __init__(self, trouble: Trouble, detail: str = "") -> None:
        super().__init__(trouble, detail)

    def __str__(self) -> str:
        trouble, detail = self.args
        return {
            Trouble.NO_USB: tr("USB camera {} gives no pictures. Check its cable, and that no other program uses it."),
            Trouble.NO_STREAM: tr("The camera {} gives no pictures. Check its cable, address and password."),
            Trouble.NO_PRODUCER: tr("There is no GenTL file {}. Give the .cti file from the camera's maker."),
            Trouble.NOT_FOUND: tr("The camera {} was not found. Check its cable, its power and its serial number."),
            Trouble.SEVERAL: tr("There are several cameras. Choose one of these serial numbers: {}"),
            Trouble.SEVERAL_USB: tr("Several USB cameras have this name. Choose one of these: {}"),
            Trouble.NO_TRIGGER: tr("The camera has no trigger input {}. Choose another input or another trigger."),
            Trouble.PIXEL_FORMAT: tr("The pixel format {} cannot be read. Set the camera to Mono, Bayer or RGB."),
            Trouble.TOO_LARGE: tr("The camera's pictures are larger than 200 MB. Lower its resolution."),
            Trouble.LAGGING: tr("The camera's pictures arrive late. Check the network, or lower the camera's rate."),
            Trouble.SILENT: tr("The camera has stopped answering. Check its cable and its power."),
            Trouble.FROZEN: tr("The camera is frozen: it repeats one picture exactly. Switch it off and on."),
            Trouble.DRIVER: tr("The camera's driver failed, and is being started again. {}"),
        }[trouble].format(detail)


@dataclass(frozen=True)
class Opened:
    """A camera has been set up, and this is what it read back."""

    setup: CameraSetup
    refused: tuple[str, ...] = ()
    """The settings that it would not take or lock: fields of `CameraSetup`, and names of its `features`."""
    triggered: bool = False
    """It takes a picture only when triggered, so none may be dropped."""


class Source(Protocol):
    live: bool
    """A live source cannot be made to wait, and silence from it is a fault."""

    def frames(self, stop: threading.Event) -> Iterator[Frame | Opened | None]:
        """Yield frames until `stop` is set or there are no more; None means well, but nothing new.

        After `SourceLost` it is called again to reconnect.
        """

    def request(self, at: float) -> None:
        """From any thread: a picture is wanted from this time on. A source that streams has nothing to do."""
