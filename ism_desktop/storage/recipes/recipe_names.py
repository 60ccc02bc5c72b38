"""The recipes in the data folder, and what they may be called."""

import re
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.storage.folders import data_folder

_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


def recipes_folder() -> Path:
    return data_folder() / "recipes"


def stored_recipes() -> set[Path]:
    return {path.parents[1] for path in recipes_folder().glob("[!.]*/versions/[0-9]*")}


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
