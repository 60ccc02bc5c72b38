"""What the commands share: progress bars, and opening a recipe."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from ism_desktop.core.backends import Backend
from ism_desktop.core.errors import Refusal
from ism_desktop.core.progress import Progress
from ism_desktop.station.backend import open_backend
from ism_desktop.station.inspector import Inspector
from ism_desktop.station.opening import open_inspector
from ism_desktop.storage.files import write_atomically
from ism_desktop.storage.listing import READABLE_SUFFIXES
from ism_desktop.storage.recipes import RecipeFolder


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """One bar for all stages, shown on a terminal only."""
    with tqdm(leave=False, disable=None, unit="") as bar:
        shown = None

        def report(stage: str, done: int, total: int) -> None:
            nonlocal shown
            if (stage, total) != shown:
                shown = stage, total
                bar.set_description_str(stage, refresh=False)
                bar.reset(total)
            bar.update(done - bar.n)

        yield report


def open_recipe(options: argparse.Namespace) -> tuple[Backend, RecipeFolder, int, Inspector]:
    folder = RecipeFolder(options.recipe)
    version = folder.latest() if options.version is None else options.version
    recipe = folder.load(version)
    with progress_bar() as progress:
        backend = open_backend(progress)
        inspector = open_inspector(backend, folder, version, recipe, progress)
    if inspector.recipe is not recipe:
        taught_on = recipe.settings.summary.backend
        print(f"The recipe was taught on {taught_on} and is recalibrated for this PC.", file=sys.stderr)
    return backend, folder, version, inspector


def check_output(path: Path | None) -> None:
    """Refuse before the work is done, not after."""
    if path is None:
        return
    if path.is_dir() or path.suffix.lower() in READABLE_SUFFIXES:
        raise Refusal(f"{path} is a folder or a picture, and is not written over. Name a file for the results.")
    path.parent.mkdir(parents=True, exist_ok=True)


def write_json(path: Path | None, figures: object) -> None:
    if path:
        write_atomically(path, json.dumps(figures, indent=1).encode())
