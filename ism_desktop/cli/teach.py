"""`ism-desktop teach`."""

import argparse
import contextlib
import getpass
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ism_desktop.cli.console import progress_bar
from ism_desktop.storage.tables import path_cell, write_table
from ism_desktop.teaching.from_files import teach
from ism_desktop.teaching.teacher import Ranked


def run(options: argparse.Namespace) -> int:
    regions, ignored = (boxes and list(filter(None, boxes)) for boxes in (options.region, options.ignore))
    with progress_bar() as progress:
        saved = teach(
            options.recipe,
            options.good,
            options.bad,
            options.clicks,
            unsorted=options.unsorted,
            empty=options.empty,
            zone=options.zone,
            add=options.add,
            regions=regions,
            ignored=ignored,
            align=options.align,
            detail=options.detail,
            rule=options.rule,
            who=options.who,
            why=options.why,
            pin=_ask_for_pin,
            progress=progress,
        )
    for note in saved.notes:
        print(f"Note: {note}")
    if saved.to_review:
        _write_review(saved.to_review, options.recipe / "review.csv")
    backend = saved.taught.recipe.settings.summary.backend
    print(f"Saved {options.recipe} as version {saved.version}, taught on {backend}.", saved, sep="\n")
    return 0


def _ask_for_pin() -> str:
    """Never from a flag, which other users could read in the list of processes."""
    if given := os.environ.get("ISM_DESKTOP_PIN"):
        return given
    if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        with contextlib.suppress(EOFError):
            return getpass.getpass("\nThis version needs the engineer's PIN: ")
    return ""


def _write_review(ranking: Sequence[Ranked], path: Path) -> None:
    rows = [(path_cell(r.example.name), f"{r.score:.3f}", "yes" if r.set_aside else "no") for r in ranking]
    write_table(path, [("image", "score", "set_aside"), *rows])
    aside = sum(ranked.set_aside for ranked in ranking)
    print(f"{aside} of {len(ranking)} unsorted pictures were set aside. {path} ranks them all; the most unusual are:")
    print(*(f"  {ranked.score:6.1f}  {ranked.example.name}" for ranked in ranking[:10]), sep="\n")
