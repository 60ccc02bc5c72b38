"""What the commands share: progress bars, and opening a recipe."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from ism_desktop.core.errors import Refusal
from ism_desktop.core.progress import Progress
from ism_desktop.storage.files import write_atomically
from ism_desktop.storage.listing import READABLE_SUFFIXES
from ism_desktop.teaching.loading import OpenRecipe, load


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


def open_recipe(options: argparse.Namespace) -> OpenRecipe:
    with progress_bar() as progress:
        recipe = load(options.recipe, options.version, progress=progress)
    if recipe.recalibrated:
        print("The recipe was taught on another back end, and is recalibrated for this one.", file=sys.stderr)
    return recipe


def check_output(path: Path | None, beginning: str) -> None:
    """Refuse before the work is done, not after. Only earlier results, known by their `beginning`, are replaced."""
    if path is None:
        return
    if path.is_dir() or path.suffix.lower() in READABLE_SUFFIXES:
        raise Refusal(f"{path} is a folder or a picture, and is not written over. Name a file for the results.")
    if path.is_file():
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if file.read(len(beginning)) not in ("", beginning):
                raise Refusal(f"{path} holds something else, and is not written over. Name a new file.")
    path.parent.mkdir(parents=True, exist_ok=True)


def header_of(columns: Sequence[str]) -> str:
    return ",".join(columns) + "\n"


def json_beginning(first_key: str) -> str:
    """As `write_json` lays it out."""
    return f'{{\n "{first_key}"'


def write_json(path: Path | None, figures: object) -> None:
    if path:
        write_atomically(path, json.dumps(figures, indent=1).encode())
