"""Which source a station uses, and what makes it judge a part."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from urllib.parse import quote

from ism_desktop.core.camera import CameraSetup, Size
from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.passwords import holds_login, is_host, looks_like_address, without_secrets

_STREAM = re.compile(r"(rtsps?|https?)://.+", re.IGNORECASE | re.DOTALL)
_USB_ADDRESS = r"[0-9]{1,2}|(?:\w+-)?[0-9a-f]{8}"
_USB = re.compile(rf"(?:usb:|(?=[0-9]{{1,2}}(?::|$)))({_USB_ADDRESS})(?::(.+))?", re.IGNORECASE)
_LONGEST_SIDE_PX = 20_000


class SourceKind(StrEnum):
    SIMULATED = "simulated"
    DEMO = "demo"
    """The simulated line, of which no PLC hears."""
    FOLDER = "folder"
    REPLAY = "replay"
    """A folder's pictures once more, of which no PLC hears."""
    VIDEO = "video"
    USB = "usb"
    STREAM = "stream"
    BASLER = "basler"
    GENICAM = "genicam"


class TriggerMode(StrEnum):
    EVERY = "every"
    KEY = "key"
    PLC = "plc"
    HARDWARE = "hardware"
    AUTO = "auto"

    @property
    def on_request(self) -> bool:
        return self in (TriggerMode.KEY, TriggerMode.PLC)


@dataclass(frozen=True)
class SourceChoice:
    kind: SourceKind
    address: str = field(default="", repr=False)
    """A path, a USB camera's number or name, a stream's address, a serial number, or simulated parts a second.

    It may hold a password, so show `label` instead.
    """
    size: Size | None = None
    """A USB camera's resolution, where the recipe stores none."""

    def __post_init__(self) -> None:
        form = _USB_ADDRESS if self.kind is SourceKind.USB else r"([0-9]+(\.[0-9]+)?)?" if self.simulated else "[^\0]*"
        if not re.fullmatch(form, self.address, re.IGNORECASE):
            raise ValueError(f"that is no address for a source of the kind {self.kind}")
        if self.size and not 0 < min(self.size) <= max(self.size) <= _LONGEST_SIDE_PX:
            raise ValueError("that is no resolution")

    @classmethod
    def parse(cls, text: str) -> "SourceChoice":
        """As it is typed on the command line."""
        text = text.strip()
        kind, _, rest = text.partition(":")
        if _STREAM.fullmatch(text):
            scheme, _, rest = text.partition("://")
            # What is left when a shell has cut the address at a space or a sign in its password.
            if "@" not in rest and not is_host(re.split("[/?#]", rest)[0]):
                raise Refusal(
                    tr("The camera's address is incomplete. Write it as rtsp://USER:PASSWORD@HOST/PATH, in quotes.")
                )
            return cls(SourceKind.STREAM, f"{scheme.lower()}://{rest}")
        if (usb := _USB.fullmatch(text)) and not Path(text).is_dir() and "@" not in text:
            return cls(SourceKind.USB, usb[1], parse_size(usb[2]) if usb[2] else None)
        industrial = kind.lower() in (SourceKind.BASLER, SourceKind.GENICAM)
        if industrial and (Path(rest.partition("#")[0]).is_file() or not holds_login(rest)):
            return cls(SourceKind(kind.lower()), rest)
        if re.fullmatch(r"(?i)simulated(:[0-9]+(\.[0-9]+)?)?", text):
            return cls(SourceKind.SIMULATED, rest)
        if text and Path(text).exists():
            return cls(SourceKind.FOLDER if Path(text).is_dir() else SourceKind.VIDEO, str(Path(text).absolute()))
        doubtful = looks_like_address(text) or re.search(r"[@=]|^.{2,}:|^[0-9.]{7,}/", text)
        raise Refusal(
            tr(
                "There is no source {}. Give a folder, a video, a camera number, or an rtsp:// or http:// address."
            ).format(without_secrets(text) if doubtful else text)
        )

    def pinned_to(self, opened: CameraSetup | None) -> "SourceChoice":
        """The very camera that was opened, where this names only a place in a list or a lone camera."""
        if opened is None or opened.kind != self.kind or not opened.device:
            return self
        producer = self.address.partition("#")[0] + "#" if self.kind is SourceKind.GENICAM else ""
        return replace(self, address=producer + opened.device)

    @classmethod
    def stream(cls, address: str, user: str, password: str) -> "SourceChoice":
        scheme, _, rest = address.strip().partition("://")
        if not _STREAM.fullmatch(address.strip()):
            raise Refusal(tr("A network camera's address begins with rtsp:// or http://."))
        login = f"{quote(user, safe='')}:{quote(password, safe='')}@" if user else ""
        return cls(SourceKind.STREAM, f"{scheme.lower()}://{login}{rest}")

    @property
    def simulated(self) -> bool:
        return self.kind in (SourceKind.SIMULATED, SourceKind.DEMO)

    @property
    def label(self) -> str:
        match self.kind:
            case SourceKind.SIMULATED | SourceKind.DEMO:
                return tr("Simulated line")
            case SourceKind.USB:
                size = ", {} x {}".format(*self.size) if self.size else ""
                return tr("USB camera {}").format(re.sub("[_-]", " ", self.address)) + size
            case SourceKind.STREAM:
                return without_secrets(self.address)
            case SourceKind.BASLER:
                return f"Basler {self.address}".strip()
            case SourceKind.GENICAM:
                return f"GenICam {Path(self.address).name}"
            case SourceKind.VIDEO:
                return tr("Video {}").format(Path(self.address).name)
        return tr("Folder {}").format(Path(self.address).name)

    @property
    def triggers(self) -> tuple[TriggerMode, ...]:
        """Those that it can work with. In a folder, each file is its own trigger."""
        if self.kind in (SourceKind.FOLDER, SourceKind.REPLAY, SourceKind.DEMO):
            return (TriggerMode.EVERY,)
        wired = self.kind in (SourceKind.BASLER, SourceKind.GENICAM)
        return tuple(mode for mode in TriggerMode if wired or mode is not TriggerMode.HARDWARE)


def parse_size(text: str) -> Size:
    sides = re.fullmatch(r"\s*([0-9]{1,5})\s*[x×*]\s*([0-9]{1,5})\s*", text, re.IGNORECASE)
    if not sides or not all(0 < int(side) <= _LONGEST_SIDE_PX for side in sides.groups()):
        raise Refusal(tr("Give the resolution as width and height, such as 1920x1080."))
    return int(sides[1]), int(sides[2])
