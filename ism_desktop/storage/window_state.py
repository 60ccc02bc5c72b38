"""What the window had open, so that neither a restart nor a crash loses it."""

import contextlib
import logging
from dataclasses import dataclass, field
from pathlib import Path

from ism_desktop.core.recipe import TrainingSet
from ism_desktop.storage.documents import Damaged, DocumentKind, only_additions
from ism_desktop.storage.files import rename
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.portable_paths import portable, resolved


@dataclass(frozen=True)
class WindowState:
    running_recipe: Path | None = None
    screen: str = ""
    draft_recipe: Path | None = None
    """The recipe that the draft continues; None for a new one."""
    draft_name: str = ""
    draft: TrainingSet = field(default_factory=TrainingSet)
    unsaved: bool = False


# Format 2 added paths relative to the data folder, and more of the camera's set-up.
WINDOW_STATE = DocumentKind(WindowState, (only_additions,))


def read_window_state() -> WindowState:
    path = data_folder() / "desk.json"
    if not path.exists():
        return WindowState()
    try:
        return WINDOW_STATE.read(path, resolved)
    except Damaged as error:
        rename(path, path.with_name("desk.damaged.json"))
        logging.getLogger(__name__).error("Starting with an empty desk: %s", error)
        return WindowState()


def check_not_newer() -> None:
    """Raises `TooNew`. It changes nothing, so it may come before the station has claimed the data folder."""
    with contextlib.suppress(Damaged):
        WINDOW_STATE.read(data_folder() / "desk.json")


def damaged_window_state() -> Path | None:
    return next(data_folder().glob("desk.damaged.json"), None)


def write_window_state(saved_state: WindowState) -> None:
    WINDOW_STATE.write(data_folder() / "desk.json", saved_state, paths=portable)
