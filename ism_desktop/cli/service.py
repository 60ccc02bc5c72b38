"""`ism-desktop service`."""

import argparse
import sys

from ism_desktop.core.errors import Refusal
from ism_desktop.storage.launchers import scheduled_task, service_unit
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.storage.settings import read_settings


def run(options: argparse.Namespace) -> int:
    folder, settings = RecipeFolder(options.recipe), read_settings()
    taught = folder.load_settings(folder.latest())
    if settings.source is None:
        raise Refusal("A service takes its source from the settings. Set one: ism-desktop settings source=SOURCE")
    settings.mode_for(settings.source, taught.belt is not None)
    describe = scheduled_task if sys.platform == "win32" else service_unit
    print(describe(options.recipe), end="")
    return 0
