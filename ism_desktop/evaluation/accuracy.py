"""Measure accuracy on a data set in the MVTec layout: train/good, test/<kind> and, if any, ground_truth/<kind>."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from ism_desktop.core.errors import Refusal
from ism_desktop.core.imaging.depth import to_grey
from ism_desktop.core.imaging.duplicates import group_parts, likeness
from ism_desktop.core.imaging.geometry import size_of
from ism_desktop.core.imaging.overlay import heat_at_size
from ism_desktop.core.method.rates import auroc
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import Array, Spot
from ism_desktop.evaluation.outcomes import inspect_known
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.storage.pictures import decode, read_bytes, read_frame
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.features import example_pixels
from ism_desktop.teaching.teacher import Teacher

_MAP_SIZE = 128, 128


@dataclass(frozen=True)
class Figures:
    """Shares from 0 to 1, by pictures. Those that need masks are NaN without them."""

    auroc: float
    false_rejects: float
    false_reject_bound: float
    escapes: float
    escape_bound: float
    pixel_auroc: float
    spot_on_mask: float


def measure(backend: Backend, folder: Path, defects: int, draws: int, progress: Progress) -> Iterator[Figures]:
    """Teach and test once for each seeded draw of defects. A drawn part's other pictures are left out of the test."""
    training_set = TrainingSet(tuple(training_sets.gather([folder / "train" / "good"], progress)[0]))
    test = training_sets.gather([folder / "test"], progress)[0]
    good = [example for example in test if example.name.startswith("good/")]
    bad = [example for example in test if not example.name.startswith("good/")]
    parts = group_parts(np.array([likeness(example_pixels(example)) for example in bad])) if bad else np.array([])
    if not good or len(set(parts)) <= defects:
        raise Refusal(f"{folder / 'test'} needs a folder 'good', and more than {defects} defective parts in others.")
    teacher = Teacher(backend)
    for seed in range(draws if defects else 1):
        drawn = np.random.default_rng(seed).choice(parts.max() + 1, defects, replace=False)
        clicked = tuple(with_click(folder, bad[int(np.argmax(parts == part))]) for part in drawn)
        unseen = [example for example, part in zip(bad, parts, strict=True) if part not in drawn]
        inspector = teacher.teach(replace(training_set, bad=clicked), progress).inspector
        result = inspect_known(inspector, [e.path for e in good], [e.path for e in unseen], progress)
        (rejected, passed), stated = result.wrong_pictures, inspector.recipe.settings.summary
        rates = rejected / len(good), stated.false_rejects.bound, passed / len(unseen), stated.escapes.bound
        yield Figures(result.auroc, *rates, *_location_figures(inspector, folder, good + unseen, progress))


def _mask(folder: Path, example: Example) -> Array | None:
    name = folder / "ground_truth" / example.name
    for path in (name.with_name(f"{name.stem}_mask.png"), name.with_suffix(".png")):
        if path.is_file() and (mask := to_grey(decode(read_bytes(path)))).any():
            inside: Array = (mask > mask.max() // 2).astype(np.uint8)
            return cv2.resize(inside, example.size, interpolation=cv2.INTER_NEAREST)
    return None


def with_click(folder: Path, example: Example) -> Example:
    """With a click where a careful operator would put it: deepest inside the mask."""
    if (mask := _mask(folder, example)) is None:
        return example
    _, _, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 3))
    return replace(example, clicks=(Spot(x - 1, y - 1),))


def _location_figures(
    inspector: Inspector, folder: Path, examples: list[Example], progress: Progress
) -> tuple[float, float]:
    """Pixel AUROC, and the share of masked defects whose worst spot lies on the mask."""
    if not (folder / "ground_truth").is_dir():
        return np.nan, np.nan
    scores, truths, hits = [], [], []
    for example in tracked(examples, len(examples), "Comparing with the masks", progress):
        mask, result = _mask(folder, example), inspector.inspect(read_frame(example.path, example.name))
        if mask is not None and result.spot:
            hits.append(mask[int(result.spot.y), int(result.spot.x)])
        if result.heat and result.frame.pixels is not None and (mask is not None or example.name.startswith("good/")):
            scores.append(heat_at_size(result.heat, size_of(result.frame.pixels), _MAP_SIZE))
            truth = np.zeros(_MAP_SIZE, np.uint8) if mask is None else mask
            truths.append(cv2.resize(truth, _MAP_SIZE, interpolation=cv2.INTER_NEAREST_EXACT) > 0)
    if not hits:
        return np.nan, np.nan
    heat, defective = np.array(scores), np.array(truths)
    return auroc(heat[~defective], heat[defective]), float(np.mean(hits))
