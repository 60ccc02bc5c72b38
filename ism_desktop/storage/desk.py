"""What the window had open, so that neither a restart nor a crash loses it."""

import logging
import re
from dataclasses import dataclass, field
from pathlib import Path

import filelock

from ism_desktop.core.errors import Refusal
from ism_desktop.core.recipe import Example, Lesson
from ism_desktop.core.records import Pixels
from ism_desktop.core.wording import tr
from ism_desktop.storage.documents import Damaged, read_document, write_document
from ism_desktop.storage.files import remove, rename, sha256, write_atomically
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.pictures import encode_png

_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


@dataclass(frozen=True)
class Desk:
    running_recipe: Path | None = None
    screen: str = ""
    draft_recipe: Path | None = None
    """The recipe that the draft continues; None for a new one."""
    draft_name: str = ""
    draft: Lesson = field(default_factory=Lesson)
    unsaved: bool = False


def claim_data_folder() -> filelock.BaseFileLock:
    """Two stations on one folder would overwrite each other's draft and give part numbers twice."""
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


def read_desk() -> Desk:
    path = data_folder() / "desk.json"
    if not path.exists():
        return Desk()
    try:
        return read_document(path, Desk)
    except Damaged as error:
        rename(path, path.with_name("desk.damaged.json"))
        logging.getLogger(__name__).error("Starting with an empty desk: %s", error)
        return Desk()


def damaged_desk() -> Path | None:
    return next(data_folder().glob("desk.damaged.json"), None)


def write_desk(desk: Desk) -> None:
    write_document(data_folder() / "desk.json", desk)


def recipes_folder() -> Path:
    return data_folder() / "recipes"


def unused_recipe_name() -> str:
    number = 1
    while (recipes_folder() / f"Recipe {number}").exists():
        number += 1
    return f"Recipe {number}"


def tidy_name(name: str) -> str:
    """The nearest name that a recipe may have."""
    return _NOT_IN_NAMES.sub("_", name.strip()[:56].strip()) or "Recipe"


def new_recipe_path(name: str) -> Path:
    name = name.strip()
    if not 0 < len(name) <= 60 or _NOT_IN_NAMES.search(name):
        raise Refusal(
            tr("'{}' cannot be a recipe's name. Use up to 60 letters, digits, spaces and dashes.").format(name)
        )
    if any((recipes_folder() / name / "versions").glob("[0-9]*")):
        raise Refusal(tr("There is a recipe called '{}' already. Choose another name.").format(name))
    return recipes_folder() / name


def keep_capture(name: str, pixels: Pixels) -> Example:
    """A picture that is not a file yet waits in the data folder until a recipe stores it."""
    data = encode_png(pixels)
    path = data_folder() / "captures" / f"{sha256(data)}.png"
    write_atomically(path, data)
    return Example(name, path.stem, (pixels.shape[1], pixels.shape[0]), path)


def clear_captures(keep: Lesson) -> None:
    needed = {example.path.name for example in keep.examples}
    for path in (data_folder() / "captures").glob("*.png"):
        if path.name not in needed:
            remove(path)
