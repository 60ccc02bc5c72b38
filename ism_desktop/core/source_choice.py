"""Which source a station uses, and what makes it judge a part."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from urllib.parse import quote

from ism_desktop.core.errors import Refusal
from ism_desktop.core.wording import tr

_LOGIN_IN_TEXT = r"(?i)\b(rtsps?|https?):/+(\S*[@=?]\S*)"
_STREAM = re.compile(r"(rtsps?|https?)://.+", re.IGNORECASE | re.DOTALL)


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
    """A path, a USB camera's number from 0, a stream's address, a serial number, or simulated parts a second.

    It may hold a password, so show `label` instead.
    """

    def __post_init__(self) -> None:
        form = "[0-9]{1,2}" if self.kind is SourceKind.USB else r"([0-9]+(\.[0-9]+)?)?" if self.simulated else "[^\0]*"
        if not re.fullmatch(form, self.address):
            raise ValueError(f"that is no address for a source of the kind {self.kind}")

    @classmethod
    def parse(cls, text: str) -> "SourceChoice":
        """As it is typed on the command line."""
        text = text.strip()
        kind, _, rest = text.partition(":")
        if _STREAM.fullmatch(text):
            scheme, _, rest = text.partition("://")
            return cls(SourceKind.STREAM, f"{scheme.lower()}://{rest}")
        if re.fullmatch("[0-9]{1,2}", text) and not Path(text).is_dir():
            return cls(SourceKind.USB, text)
        if kind.lower() in (SourceKind.BASLER, SourceKind.GENICAM) or re.fullmatch(
            r"(?i)simulated(:[0-9]+(\.[0-9]+)?)?", text
        ):
            return cls(SourceKind(kind.lower()), rest)
        if text and Path(text).exists():
            return cls(SourceKind.FOLDER if Path(text).is_dir() else SourceKind.VIDEO, str(Path(text).absolute()))
        shown = without_secrets(text) if re.search("[@=]|://", text) else text
        raise Refusal(
            tr(
                "There is no source {}. Give a folder, a video, a camera number, or an rtsp:// or http:// address."
            ).format(shown)
        )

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
                return tr("USB camera {}").format(self.address)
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


def without_secrets(address: str) -> str:
    """The host alone. Cameras take passwords before an @, in the path and in the query, and users escape none."""
    scheme, slashes, rest = address.partition("://") if re.match(r"\w+://", address) else ("", "", address)
    login, _, place = rest.rpartition("@")
    # After any of these, the @ may itself be inside a password.
    host = "…" if re.search("[?=/]", login) else re.split("[/?#=;&]", place)[0]
    return scheme + slashes + host


def scrubbed(text: str) -> str:
    """For a message that repeats what was typed, which may be a camera's address in the wrong place."""
    return re.sub(_LOGIN_IN_TEXT, lambda found: without_secrets(f"{found[1]}://{found[2]}"), text)
