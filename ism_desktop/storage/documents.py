"""JSON files with a checksum. Each kind has its own format number and its own upgrades."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.storage.files import sha256, sync_folder, unused_path, write_atomically

MAX_BYTES = 50_000_000
T = TypeVar("T")
Plain = dict[str, Any]
"""A document's content as JSON gives it."""


class Damaged(Exception):
    """A stored file is not as it was written. The message says how."""


class TooNew(Refusal):
    """A stored file needs a newer program. It is whole, and must be left as it is."""


@dataclass(frozen=True)
class DocumentKind(Generic[T]):
    """Add an upgrade whenever a released program would ignore or misread what is now stored."""

    content_type: type[T]
    upgrades: tuple[Callable[[Plain], Plain], ...] = ()
    """The first turns format 1 into 2, and so on. A released one never changes."""
    private: bool = False
    """For its owner's eyes alone."""

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1

    def read(self, path: Path, paths: Callable[[Path], Path] = Path) -> T:
        """An older format is upgraded in memory. Here and in writing, each path in the content goes through `paths`."""
        document = self._envelope(path)
        try:
            if document.sha256 != _checksum(content := document.content):
                raise Damaged(f"{path.name} fails its checksum")
            for upgrade in self.upgrades[document.format - 1 :]:
                content = upgrade(content)
            return msgspec.convert(
                content, self.content_type, str_keys=True, dec_hook=lambda _, text: paths(Path(text))
            )
        except (*_UNREADABLE, KeyError, AttributeError) as error:
            raise Damaged(f"{path.name} cannot be read: {error}") from error

    def write(self, path: Path, content: T, paths: Callable[[Path], Path] = Path) -> None:
        """A file of an older format stays as a copy. One of a newer format raises `TooNew`."""
        plain = msgspec.to_builtins(content, enc_hook=lambda inner: paths(inner).as_posix(), str_keys=True)
        document = {"format": self.format, "sha256": _checksum(plain), "content": plain}
        data = json.dumps(document, indent=1, allow_nan=False).encode()
        self._keep_older(path)
        write_atomically(path, data, self.private)

    def _keep_older(self, path: Path) -> None:
        try:
            found = self._envelope(path).format
        except Damaged:
            return
        if found < self.format:
            copy, data = path.with_suffix(f".format{found}{path.suffix}"), path.read_bytes()
            # After a failed attempt it is there already; after a return to the old program it differs.
            if not (copy.exists() and copy.read_bytes() == data):
                write_atomically(unused_path(copy), data, self.private)
                sync_folder(path.parent)

    def _envelope(self, path: Path) -> "_Envelope":
        try:
            if path.stat().st_size > MAX_BYTES:
                raise Damaged(f"{path.name} is far too large")
            plain = json.loads(path.read_bytes(), parse_float=_finite, parse_constant=_finite)
            document = msgspec.convert(plain, _Envelope)
        except FileNotFoundError as error:
            raise Damaged(f"{path.name} is missing") from error
        except _UNREADABLE as error:
            raise Damaged(f"{path.name} cannot be read: {error}") from error
        if document.format > self.format:
            text = tr("{} was saved by a newer ISM Desktop (format {}). Update this PC.")
            raise TooNew(text.format(path, document.format))
        return document


def only_additions(content: Plain) -> Plain:
    """The upgrade to a format whose new fields all have defaults that mean what the old format meant."""
    return content


_UNREADABLE = ValueError, TypeError, OverflowError, RecursionError, msgspec.ValidationError


class _Envelope(msgspec.Struct):
    """A newer program may change all but `format`."""

    format: Annotated[int, msgspec.Meta(ge=1)]
    sha256: Any = ""
    content: Any = None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("it holds a number that is not finite")
    return number


def _checksum(plain: object) -> str:
    """Of the values and not of their layout, which copying between systems may change."""
    return sha256(json.dumps(plain, sort_keys=True).encode())
