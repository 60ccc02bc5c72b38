"""The cameras to choose from."""

from ism_desktop.core.errors import Refusal
from ism_desktop.core.extras import require
from ism_desktop.core.i18n import tr
from ism_desktop.core.progress import Progress
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.devices.sources.cameras.basler import basler_cameras
from ism_desktop.devices.sources.cameras.usb_devices import usb_devices
from ism_desktop.devices.sources.cameras.usb_modes import COMMON_SIZES
from ism_desktop.session.messages import Messages
from ism_desktop.session.worker import Worker

Named = list[tuple[str, SourceChoice]]
USB_RESOLUTIONS = COMMON_SIZES


def plugged_in() -> Named:
    choices = (SourceChoice(SourceKind.USB, device.address) for device in usb_devices())
    return [(choice.label, choice) for choice in choices]


class CameraList:
    def __init__(self, messages: Messages, files: Worker) -> None:
        self._messages, self._files = messages, files
        self._found: Named = []

    def cameras(self) -> Named:
        return plugged_in() + self._found

    def search_basler(self) -> None:
        """Only when asked, since it calls out on the network."""
        require("basler")
        self._files.submit(_search_basler, self._searched)

    def _searched(self, found: Named) -> None:
        self._found = found
        if not found:
            raise Refusal(tr("No Basler camera was found. Check its cable and its power."))
        self._messages.tell(tr("Cameras found: {}. They are now in the list.").format(len(found)))


def _search_basler(progress: Progress) -> Named:
    progress(tr("Searching for cameras"), 0, 0)
    found = basler_cameras().items()
    return [(f"Basler {model} {serial}", SourceChoice(SourceKind.BASLER, serial)) for serial, model in found]
