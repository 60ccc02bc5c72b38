"""Which recipes are this station's: those that it has run, and those that it can select."""

import logging
import os
from pathlib import Path

from ism_desktop.storage.files import sha256, write_atomically
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.history.database import history_folder
from ism_desktop.storage.portable_paths import portable, resolved
from ism_desktop.storage.recipes.recipe_names import recipes_folder
from ism_desktop.storage.settings import StationSettings


def _used_folder() -> Path:
    return data_folder() / "used-recipes"


def note_use(recipe: Path) -> None:
    """For good, since a stopped station may start on it again. One file each, so that no writer undoes another."""
    stored = os.fsencode(portable(recipe))
    try:
        if not (file := _used_folder() / sha256(stored)[:16]).exists():
            write_atomically(file, stored)
    except OSError:  # A full disk must not stop the line.
        logging.getLogger(__name__).exception("The use of %s could not be noted", recipe)


def is_station_recipe(recipe: Path, settings: StationSettings) -> bool:
    """Under any path that leads to it. True in doubt."""
    try:
        used = [resolved(Path(os.fsdecode(file.read_bytes()))) for file in _used_folder().glob("[!.]*")]
        if not used and history_folder().exists():
            return True  # A station has been here, and has not said what it ran.
        own = [*used, *map(Path, settings.recipes.values()), *recipes_folder().glob("*")]
        return _same(recipe.resolve().parent, recipes_folder()) or any(_same(recipe, each) for each in own)
    except (OSError, ValueError, RuntimeError):
        return True


def _same(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve() or (one.exists() and other.exists() and one.samefile(other))
