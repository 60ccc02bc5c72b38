"""Paths within the data folder are stored relative to it, so that the folder can be moved or copied."""

import os
from pathlib import Path, PureWindowsPath

from ism_desktop.storage.folders import data_folder

_OWN_FOLDERS = "recipes", "captures"


def portable(path: Path) -> Path:
    path, home = path.absolute(), data_folder()
    return path.relative_to(home) if path.is_relative_to(home) else path


def resolved(stored: Path) -> Path:
    """A whole path into a data folder that is no longer there leads into this one, if that has the same."""
    parts, home = PureWindowsPath(stored).parts, data_folder()  # It reads both systems' paths.
    if not PureWindowsPath(stored).anchor:
        return home / stored
    if not os.path.exists(stored):  # noqa: PTH110 - which also takes a folder that may not be read
        moved = (home.joinpath(*parts[index:]) for index, name in enumerate(parts) if name in _OWN_FOLDERS)
        return next(filter(Path.exists, moved), stored)
    return stored
