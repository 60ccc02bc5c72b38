"""`ism-desktop inspect`."""

import argparse
import csv
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from ism_desktop.cli.console import check_output, header_of, open_recipe, progress_bar
from ism_desktop.core.imaging import overlay
from ism_desktop.core.progress import silent, tracked
from ism_desktop.core.records import Inspection, Verdict
from ism_desktop.inspection.prefetch import prefetched
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.pictures import encode_png
from ism_desktop.storage.tables import VERDICT_COLUMNS, verdict_cells, write_table


def run(options: argparse.Namespace) -> int:
    files = _without_earlier_maps(find_pictures(options.paths), options.paths, options.heatmaps)
    check_output(options.csv, header_of(VERDICT_COLUMNS))
    recipe = open_recipe(options)
    inspections = recipe.inspect_each(files)
    if options.heatmaps:
        inspections = _HeatMapFolder(options.heatmaps, files).saved(inspections)
    rows: list[tuple[str, ...]] = []
    add_row = rows.append if options.csv else csv.writer(sys.stdout, lineterminator="\n").writerow
    add_row(VERDICT_COLUMNS)
    counts: Counter[Verdict] = Counter()
    with progress_bar() as progress:
        for inspection in tracked(inspections, len(files), "Inspecting", progress if options.csv else silent):
            counts[inspection.verdict] += 1
            add_row(_row(inspection))
    if options.csv:
        write_table(options.csv, rows)
    print(", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict), f"({recipe.backend.name})", file=sys.stderr)
    return 1 if counts[Verdict.FAULT] else 0


def _without_earlier_maps(files: list[Path], given: list[Path], maps: Path | None) -> list[Path]:
    """The folder for the heat maps may lie within one that is inspected."""
    if maps is None or not maps.is_dir() or any(path.resolve().is_relative_to(maps.resolve()) for path in given):
        return files
    kept = [file for file in files if not (re.search(r"_heat\d*\.png$", file.name) and file.parent.samefile(maps))]
    return kept or files


def _row(inspection: Inspection) -> tuple[str, ...]:
    spot = inspection.spot
    score, x, y = (inspection.score, spot.x, spot.y) if spot else (None, None, None)
    return verdict_cells(inspection.frame.name, score, inspection.limit, inspection.verdict, x, y, inspection.reason)


class _HeatMapFolder:
    """Gives each picture a file of its own, which is never one of the inspected pictures."""

    def __init__(self, folder: Path, inspected: list[Path]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._counts = folder, Counter[str]()
        self._taken = {file.name.casefold() for file in inspected if file.parent.resolve() == folder.resolve()}

    def saved(self, inspections: Iterable[Inspection]) -> Iterator[Inspection]:
        """Encoding takes far longer than inspecting, so it has threads of its own."""
        return prefetched(self._save, ((each, self._claim(each) if each.heat else None) for each in inspections))

    def _claim(self, inspection: Inspection) -> Path:
        stem = Path(inspection.frame.name).stem
        while True:
            # Counting on from the last keeps thousands of pictures of one name quick.
            self._counts[stem] += 1
            name = f"{stem}_heat{self._counts[stem] if self._counts[stem] > 1 else ''}.png"
            if name.casefold() not in self._taken:
                self._taken.add(name.casefold())
                return self._folder / name

    @staticmethod
    def _save(job: tuple[Inspection, Path | None]) -> Inspection:
        inspection, path = job
        if path and (picture := overlay.draw(inspection)) is not None:
            path.write_bytes(encode_png(picture))
        return inspection
