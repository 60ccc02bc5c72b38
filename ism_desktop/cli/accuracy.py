"""`ism-desktop accuracy`."""

import argparse
import math
from dataclasses import asdict, astuple, fields

import numpy as np

from ism_desktop.cli.console import check_output, json_beginning, progress_bar, write_json
from ism_desktop.evaluation.accuracy import Figures, measure
from ism_desktop.inspection.backend import open_backend


def run(options: argparse.Namespace) -> int:
    check_output(options.json, json_beginning("backend"))
    with progress_bar() as progress:
        backend = open_backend(progress)
    print(f"In percent, on {backend.name}. The bounds are those that teaching stated.")
    print(f"{'set':<14}", *(field.name for field in fields(Figures)), sep="  ")
    draws: dict[str, list[Figures]] = {}
    for folder in options.sets:
        with progress_bar() as progress:
            draws[str(folder)] = list(measure(backend, folder, options.defects, options.draws, progress))
        _show(folder.name, _mean(draws[str(folder)]))
    _show("mean", _mean([_mean(figures) for figures in draws.values()]))
    sets = {name: [_known(each) for each in figures] for name, figures in draws.items()}
    write_json(options.json, {"backend": backend.name, "draws": sets})
    return 0


def _mean(figures: list[Figures]) -> Figures:
    return Figures(*np.ma.masked_invalid([astuple(each) for each in figures]).mean(axis=0).filled(np.nan).tolist())


def _known(figures: Figures) -> dict[str, float]:
    return {name: value for name, value in asdict(figures).items() if not math.isnan(value)}


def _show(name: str, figures: Figures) -> None:
    known = _known(figures)
    cells = ((f"{100 * known[f.name]:.1f}" if f.name in known else "-").rjust(len(f.name)) for f in fields(Figures))
    print(f"{name:<14}", *cells, sep="  ", flush=True)
