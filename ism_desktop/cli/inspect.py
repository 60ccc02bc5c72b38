"""`ism-desktop inspect`."""

import argparse
import csv
import itertools
import sys
from collections import Counter
from pathlib import Path

from ism_desktop.cli.console import check_output, open_recipe, progress_bar
from ism_desktop.core import overlay
from ism_desktop.core.progress import silent, tracked
from ism_desktop.core.records import Inspection, Verdict
from ism_desktop.station.prefetch import prefetched
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.pictures import encode_png, read_frame
from ism_desktop.storage.tables import VERDICT_COLUMNS, verdict_cells, write_table


def run(options: argparse.Namespace) -> int:
    files = find_pictures(options.paths)
    check_output(options.csv)
    recipe = open_recipe(options)
    heat_maps = _HeatMapFolder(options.heatmaps, files) if options.heatmaps else None
    rows: list[tuple[str, ...]] = []
    add_row = rows.append if options.csv else csv.writer(sys.stdout, lineterminator="\n").writerow
    add_row(VERDICT_COLUMNS)
    counts: Counter[Verdict] = Counter()
    frames = prefetched(lambda file: read_frame(file, str(file)), files)
    with progress_bar() as progress:
        for frame in tracked(frames, len(files), "Inspecting", progress if options.csv else silent):
            inspection = recipe.inspector.inspect(frame)
            counts[inspection.verdict] += 1
            add_row(_row(inspection))
            if heat_maps:
                heat_maps.save(inspection)
    if options.csv:
        write_table(options.csv, rows)
    print(", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict), f"({recipe.backend.name})", file=sys.stderr)
    return 1 if counts[Verdict.FAULT] else 0


def _row(inspection: Inspection) -> tuple[str, ...]:
    spot = inspection.spot
    score, x, y = (inspection.score, spot.x, spot.y) if spot else (None, None, None)
    return verdict_cells(inspection.frame.name, score, inspection.limit, inspection.verdict, x, y, inspection.reason)


class _HeatMapFolder:
    """Gives each picture a file of its own, which is never one of the inspected pictures."""

    def __init__(self, folder: Path, inspected: list[Path]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._taken = {file.name.casefold() for file in inspected if file.parent.resolve() == folder.resolve()}

    def save(self, inspection: Inspection) -> None:
        if inspection.heat is None or (picture := overlay.draw(inspection)) is None:
            return
        stem = Path(inspection.frame.name).stem
        names = (f"{stem}_heat{number if number > 1 else ''}.png" for number in itertools.count(1))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        (self._folder / name).write_bytes(encode_png(picture))
