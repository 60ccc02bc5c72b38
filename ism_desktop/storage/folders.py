"""Where the station keeps its files."""

import os
from pathlib import Path

import platformdirs

_APP = "ism-desktop"


def data_folder() -> Path:
    """Settings, logs, captured pictures and the window's recipes."""
    return Path(os.environ.get("ISM_DESKTOP_HOME") or platformdirs.user_data_dir(_APP, appauthor=False)).absolute()


def cache_folder() -> Path:
    """The weights and their compiled forms, shared by all stations of one user."""
    return Path(os.environ.get("ISM_DESKTOP_CACHE") or platformdirs.user_cache_dir(_APP, appauthor=False)).absolute()
