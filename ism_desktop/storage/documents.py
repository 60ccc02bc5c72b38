"""JSON files with a format version and a checksum."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.storage.files import sha256, write_atomically

FORMAT = 1
MAX_BYTES = 50_000_000
T = TypeVar("T")


class Damaged(Exception):
    """A stored file is not as it was written. The message says how."""


def write_document(path: Path, content: object, private: bool = False, paths: Callable[[Path], Path] = Path) -> None:
    """Here and in reading, each path within the content goes through `paths`."""
    plain = msgspec.to_builtins(content, enc_hook=lambda inner: paths(inner).as_posix(), str_keys=True)
    document = {"format": FORMAT, "sha256": _checksum(plain), "content": plain}
    write_atomically(path, json.dumps(document, indent=1, allow_nan=False).encode(), private)


def read_document(path: Path, kind: type[T], paths: Callable[[Path], Path] = Path) -> T:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Damaged(f"{path.name} is far too large")
        document = msgspec.convert(
            json.loads(path.read_bytes(), parse_float=_finite, parse_constant=_finite), _Envelope
        )
        if document.format > FORMAT:
            raise Refusal(
                tr("{} was saved by a newer ISM Desktop (format {}). Update this PC.").format(path, document.format)
            )
        if document.format != FORMAT or document.sha256 != _checksum(document.content):
            raise Damaged(f"{path.name} fails its checksum")
        return msgspec.convert(document.content, kind, str_keys=True, dec_hook=lambda _, text: paths(Path(text)))
    except FileNotFoundError as error:
        raise Damaged(f"{path.name} is missing") from error
    except (ValueError, TypeError, OverflowError, RecursionError, msgspec.ValidationError) as error:
        raise Damaged(f"{path.name} cannot be read: {error}") from error


class _Envelope(msgspec.Struct):
    format: int
    sha256: str = ""
    content: Any = None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("it holds a number that is not finite")
    return number


def _checksum(plain: object) -> str:
    """Of the values and not of their layout, which copying between systems may change."""
    return sha256(json.dumps(plain, sort_keys=True).encode())
