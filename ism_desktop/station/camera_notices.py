"""What to tell the user when a camera is not set as it was asked to be."""

from ism_desktop.core.i18n import tr
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.devices.sources import Opened


def overruled(choice: SourceChoice | None, opened: Opened) -> str:
    """Another resolution may show another field of view, so the recipe's holds."""
    size = opened.setup.size
    if not (choice and choice.size and size) or choice.size == size or "size" in opened.refused:
        return ""
    return tr("The camera takes {} x {}, as the recipe was taught. Teach again to change that.").format(*size)


def refusals(opened: Opened) -> str:
    names = {
        "size": tr("resolution"),
        "pixel_format": tr("pixel format"),
        "exposure": tr("exposure"),
        "gain": tr("gain"),
        "white_balance": tr("white balance"),
        "focus": tr("focus"),
    }
    text = tr("The camera does not let the station lock its {}. Fix them in the camera's own set-up.")
    return text.format(", ".join(names.get(name, name) for name in opened.refused)) if opened.refused else ""
