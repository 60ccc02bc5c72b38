"""`ism-desktop bench`."""

import argparse
import itertools
import math
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from ism_desktop.cli.console import check_output, json_beginning, open_recipe, progress_bar, write_json
from ism_desktop.core.errors import Refusal
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.core.records import Spot
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.pictures import read_frame
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.teacher import Teacher

_WARM_UP, _FRAMES, _LEAST_FRAMES, _ENOUGH_S = 5, 300, 20, 10


def run(options: argparse.Namespace) -> int:
    files = find_pictures(options.paths)
    check_output(options.json, json_beginning("backend"))
    recipe = open_recipe(options)
    backend, training_set = recipe.backend, recipe.folder.load_training_set(recipe.version)
    with progress_bar() as progress:
        times_ms, (first, spot), faults = _time_frames(recipe.inspector, files, progress)
        per_s = _time_many(recipe.inspector, first, float(np.median(times_ms)))
        reteach_s = _time_click(Teacher(backend), training_set, first, spot, progress)
    p50, p99 = np.percentile(times_ms, [50, 99]).tolist()
    for file, reason in faults.items():
        print(f"FAULT, not timed: {file}: {reason}", file=sys.stderr)
    print(f"Back end: {backend.name}")
    print(f"One part: {p50:.2f} ms as a rule, and 99% within {p99:.2f} ms ({len(times_ms)} timed).")
    print(f"This PC keeps up with about {60_000 / p99:.0f} parts a minute, not counting the camera.")
    print(f"Many at once: {per_s:.0f} pictures a second.")
    print(f"One more click: {reteach_s:.2f} s to an updated model and limit.")
    figures = {"frame_ms_p50": p50, "frame_ms_p99": p99, "batch_per_s": per_s, "reteach_s": reteach_s}
    write_json(options.json, {"backend": backend.name, "frames": len(times_ms)} | figures)
    return 1 if faults else 0


def _time_frames(
    inspector: Inspector, files: list[Path], progress: Progress
) -> tuple[list[float], tuple[Path, Spot], dict[Path, str]]:
    """The times, the first judged picture with its worst spot, and the pictures that gave a FAULT."""
    times_ms: list[float] = []
    faults: dict[Path, str] = {}
    first = None
    for file in tracked(itertools.cycle(files), _FRAMES, "Timing", progress):
        if len(faults) == len(files):
            raise Refusal(f"None of the pictures can be inspected. {file}: {faults[file]}")
        if file in faults:
            continue
        frame = read_frame(file, file.name)
        start = time.perf_counter()
        inspection = inspector.inspect(frame)
        elapsed_ms = 1000 * (time.perf_counter() - start)
        if inspection.spot is None:
            faults[file] = inspection.reason
            continue
        first = first or (file, inspection.spot)
        times_ms.append(elapsed_ms)
        timed = len(times_ms) - _WARM_UP
        if timed == _FRAMES or (timed >= _LEAST_FRAMES and sum(times_ms) > 1000 * _ENOUGH_S):
            break
    assert first is not None
    return times_ms[_WARM_UP:], first, faults


def _time_many(inspector: Inspector, file: Path, frame_ms: float) -> float:
    """Decoded pictures a second. The first batch sets a GPU up, and is not counted."""
    frame, batch = read_frame(file, file.name), inspector.backend.batch
    for count in (batch, batch * math.ceil(min(50, 1000 / frame_ms))):
        start = time.perf_counter()
        done = sum(1 for _ in inspector.inspect_each(lambda _: frame, range(count)))
    return done / (time.perf_counter() - start)


def _time_click(teacher: Teacher, training_set: TrainingSet, file: Path, spot: Spot, progress: Progress) -> float:
    """As in the window: the lesson is open and fitted, and then one more defect is clicked."""
    teacher.preview(training_set, progress)
    start = time.perf_counter()
    clicked = replace(training_sets.gather([file])[0][0], clicks=(spot,))
    # The good pile stays as it is even if it holds this picture: a change of label is more than a click.
    teacher.preview(
        replace(
            training_sets.add(training_set, training_sets.Pile.BAD, [clicked]),
            good=training_set.good,
            unsorted=training_set.unsorted,
        )
    )
    return time.perf_counter() - start
