"""Where the station keeps its files."""

import os
from pathlib import Path

import filelock
import platformdirs

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.storage.shares import share_of

_APP = "ism-desktop"


def data_folder() -> Path:
    """Settings, logs, captured pictures and the window's recipes."""
    return Path(os.environ.get("ISM_DESKTOP_HOME") or platformdirs.user_data_dir(_APP, appauthor=False)).absolute()


def cache_folder() -> Path:
    """The weights and their compiled forms, shared by all stations of one user."""
    return Path(os.environ.get("ISM_DESKTOP_CACHE") or platformdirs.user_cache_dir(_APP, appauthor=False)).absolute()


def require_local_data_folder() -> None:
    """The history's write-ahead log needs memory that all its users share, which no network file system gives."""
    if share_of(data_folder()):
        raise Refusal(f"The history cannot be kept on the share {data_folder()}. Set ISM_DESKTOP_HOME to a local disk.")


def claim_data_folder() -> filelock.BaseFileLock:
    """Two stations on one folder would overwrite each other's draft and give part numbers twice."""
    require_local_data_folder()
    data_folder().mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(data_folder() / "station.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise Refusal(
            tr("A station is already open on {}. Close it, or give this one its own ISM_DESKTOP_HOME.").format(
                data_folder()
            )
        ) from None
    return lock
