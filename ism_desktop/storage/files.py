"""Writing that survives a power cut, and checksums."""

import hashlib
import itertools
import os
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def scratch_name(path: Path) -> Path:
    """A hidden name beside `path`, so that renaming is atomic and nobody reads a half-written file."""
    return path.with_name(f".{uuid.uuid4().hex}.partial")


def unused_path(path: Path) -> Path:
    """The path itself, or with a number added, so that nothing is written over."""
    stem, suffix = (path.name, "") if path.is_dir() else (path.stem, path.suffix)
    names = itertools.chain([path], (path.with_name(f"{stem} {number}{suffix}") for number in itertools.count(2)))
    return next(name for name in names if not name.exists())


def write_atomically(path: Path, data: bytes, private: bool = False) -> None:
    with replacing(path, private) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole. A private one is for its owner's eyes alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = scratch_name(path)
    try:
        scratch.touch(0o600 if private else 0o666)
        with scratch.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        rename(scratch, path)
    finally:
        remove(scratch)


def rename(source: Path, target: Path) -> None:
    _patiently(lambda: source.replace(target))


def remove(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def _patiently(change: Callable[[], object]) -> None:
    # Windows refuses while anything has the file open, as a virus scanner or our own screen may for a moment.
    for pause_s in (0.05, 0.2, 0.5):
        try:
            change()
            return
        except PermissionError:
            time.sleep(pause_s)
    change()


def sync_folder(folder: Path) -> None:
    """Make the renames in this folder last. Windows has no such call."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
