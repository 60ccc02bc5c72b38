"""The slow studies behind docs/figures.md. They print figures and assert nothing.

    python -m benchmarks.studies STUDY [SET ...]

A SET is a folder in the MVTec layout. Studies without one use the simulated line.
"""

import argparse
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from ism_desktop.core.imaging.preprocessing import Framing
from ism_desktop.core.method.rates import placements
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.core.records import Frame, Spot, passes
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.evaluation.accuracy import with_click
from ism_desktop.inspection.backend import open_backend
from ism_desktop.teaching import advice, training_sets
from ism_desktop.teaching.features import example_pixels
from ism_desktop.teaching.teacher import Teacher
from tests.rigs.spoiled import SPOILERS
from tests.support import save, tarnished, write_parts

KINDS = list(DefectKind)


def gathered(folder):
    return tuple(training_sets.gather([folder])[0])


def scores(taught, pictures):
    return np.nan_to_num([taught.inspector.inspect(Frame("", pixels)).score for pixels in pictures], nan=np.inf)


def rejected(taught, pictures):
    return ~passes(scores(taught, pictures), taught.inspector.limit)


def simulated_defects(line, folder, count):
    parts = [line.part(10_000 + number, KINDS[number % 5]) for number in range(count)]
    examples = gathered(write_parts(folder, (part.pixels for part in parts)))
    return tuple(replace(example, clicks=(part.spot,)) for example, part in zip(examples, parts, strict=True))


def bounds(teacher, work, _):
    """Over many seeds, how often the stated bounds hold for 200 new good parts and 50 new defects."""
    for count, seeds in ((20, range(12)), (60, range(12, 24))):
        rows = []
        for seed in seeds:
            line = Simulation(seed)
            good = gathered(write_parts(work / f"good{seed}", (line.part(n).pixels for n in range(count))))
            taught = teacher.teach(TrainingSet(good, simulated_defects(line, work / f"bad{seed}", 5)))
            stated = taught.recipe.settings.summary
            false_rejects = rejected(taught, (line.part(n).pixels for n in range(1000, 1200))).mean()
            escapes = 1 - rejected(taught, (line.part(n, KINDS[n % 5]).pixels for n in range(2000, 2050))).mean()
            rows.append((false_rejects, stated.false_rejects.bound, escapes, stated.escapes.bound))
        for name, (met, bound) in zip(("false rejects", "escapes"), np.transpose(rows).reshape(2, 2, -1), strict=True):
            print(
                f"{count} good, {name}: mean {met.mean():.1%}, worst {met.max():.1%}, mean bound {bound.mean():.1%},",
                end="",
            )
            print(f" held in {(met <= bound).sum()} of {len(met)}")


def moved(teacher, work, sets):
    """Good test pictures, shifted by 3% along both sides and turned by 3 degrees.

    Moving a picture makes up a border. Without a set, the part itself moves, on a belt that stays where it is.
    """
    if not sets:
        line, restless = Simulation(0, jitter_px=2, jitter_degrees=0.5), Simulation(1, jitter_px=19, jitter_degrees=3)
        taught = teacher.teach(TrainingSet(gathered(write_parts(work, (line.part(n).pixels for n in range(80))))))
        counts = [rejected(taught, (each.part(n).pixels for n in range(100, 400))).sum() for each in (line, restless)]
        print(f"simulated: of 300, {counts[0]} rejected in place and {counts[1]} when moved by up to that much")

    def move(pixels, number):
        (height, width), signs = pixels.shape[:2], np.random.default_rng(number).choice([-1, 1], 3)
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), 3.0 * signs[0], 1)
        matrix[:, 2] += 0.03 * signs[1:] * (width, height)
        return cv2.warpAffine(
            pixels, matrix, (width, height), borderMode=(cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT)[number % 2]
        )

    for folder in sets:
        taught = teacher.teach(TrainingSet(gathered(folder / "train/good")))
        good = [example_pixels(example) for example in gathered(folder / "test/good")]
        still, shifted = rejected(taught, good).sum(), rejected(taught, map(move, good, range(len(good)))).sum()
        print(f"{folder.name}: of {len(good)}, {still} rejected as they are and {shifted} when moved")


def one_kind(teacher, _, sets):
    """Teach five defects of one kind, and count what is caught of the other kinds."""
    for folder in sets:
        training_set, test = TrainingSet(gathered(folder / "train/good")), gathered(folder / "test")
        pixels, kinds = list(map(example_pixels, test)), np.array([example.name.split("/")[0] for example in test])
        plain = teacher.teach(training_set)
        before = scores(plain, pixels)
        for kind in sorted(set(kinds) - {"good"}):
            drawn = np.random.default_rng(0).choice(np.flatnonzero(kinds == kind), 5, replace=False)
            taught = teacher.teach(replace(training_set, bad=tuple(with_click(folder, test[i]) for i in drawn)))
            others, after = (kinds != kind) & (kinds != "good"), scores(taught, pixels)
            caught = [
                (~passes(each[others], t.inspector.limit)).sum() for each, t in ((before, plain), (after, taught))
            ]
            auroc = [placements(each[kinds == "good"], each[others]).mean() for each in (before, after)]
            print(
                f"{folder.name}, {kind}: of {others.sum()} others, {caught[0]} caught before and {caught[1]} after;",
                end="",
            )
            print(f" their AUROC {auroc[0]:.1%} and {auroc[1]:.1%}")


def new_batch(teacher, work, _):
    """Add 30 parts with another finish to 200 and to 5,000 old ones."""
    line = Simulation(0)
    old = gathered(write_parts(work / "old", (line.part(n).pixels for n in range(5000))))
    batch = gathered(write_parts(work / "new", (tarnished(line, n) for n in range(6000, 6030))))
    tests = {
        "new good": [tarnished(line, n) for n in range(7000, 7100)],
        "old good": [line.part(n).pixels for n in range(8000, 8100)],
        "defects": [line.part(n, KINDS[n % 5]).pixels for n in range(9000, 9100)],
    }
    for count in (200, 5000):
        training_set = TrainingSet(old[:count], simulated_defects(line, work / "bad", 5))
        for name, each in (
            ("before", training_set),
            ("after", training_sets.add(replace(training_set, batch=1), training_sets.Pile.GOOD, batch)),
        ):
            start = time.perf_counter()
            taught = teacher.teach(each)
            print(f"{count} {name} ({time.perf_counter() - start:.0f} s), rejected of 100:", end=" ")
            print({kind: int(rejected(taught, pictures).sum()) for kind, pictures in tests.items()})


def unsorted(teacher, work, sets):
    """Hide 20 defects among 5,000 simulated parts, or 5% among a set's good pictures, and see where they rank."""
    piles = {}
    for folder in sets:
        good, bad = gathered(folder / "train/good"), [e for e in gathered(folder / "test") if e.name[:5] != "good/"]
        drawn = np.random.default_rng(0).choice(len(bad), len(good) // 20, replace=False)
        piles[folder.name] = good, tuple(bad[i] for i in drawn), len(good) // 10
    if not sets:
        line = Simulation(0)
        good = gathered(write_parts(work / "good", (line.part(n).pixels for n in range(4980))))
        piles["simulated"] = good, simulated_defects(line, work / "bad", 20), 100
    for name, (good, bad, first) in piles.items():
        ranking = teacher.teach(TrainingSet(unsorted=good + bad)).ranking
        found, aside = sum(r.example in bad for r in ranking[:first]), sum(r.set_aside for r in ranking)
        print(f"{name}: {found} of {len(bad)} defects in the first {first} of {len(ranking)}; {aside} set aside")


def speck(teacher, work, _):
    """A 12-pixel speck on brushed metal in a 4190 x 3040 picture, at several resolutions."""

    def sheet(number, spot=None):
        random = np.random.default_rng(number)
        brushing = cv2.resize(random.normal(150, 12, (1000, 40)).astype(np.float32), (4190, 3040))
        pixels = cv2.convertScaleAbs(brushing + 3 * random.standard_normal((3040, 4190), np.float32))
        return cv2.circle(pixels, spot, 6, 90, cv2.FILLED) if spot else pixels

    spots = np.random.default_rng(0).integers(20, (4170, 3020), (13, 2)).tolist()
    good = gathered(write_parts(work / "good", map(sheet, range(20))))
    bad = tuple(
        replace(gathered(save(work / f"{n}.png", sheet(50 + n, spots[n])))[0], clicks=(Spot(*spots[n]),))
        for n in range(3)
    )
    specks, clean = [sheet(60 + n, spot) for n, spot in enumerate(spots[3:])], list(map(sheet, range(80, 90)))
    for detail in (1, 3, 6):
        start = time.perf_counter()
        taught = teacher.teach(TrainingSet(good, bad, framing=Framing(detail=detail)))
        middle = time.perf_counter()
        caught, wrong = rejected(taught, specks).sum(), rejected(taught, clean).sum()
        print(f"detail {detail}: {caught} of 10 specks and {wrong} of 10 good sheets rejected;", end=" ")
        print(
            f"{50 * (time.perf_counter() - middle):.0f} ms a part, {middle - start:.0f} s to teach",
            *advice.warnings(taught)[-1:],
        )


def poor_pictures(teacher, work, sets):
    """With 40 good pictures taught: the defects that are NG when sharp, and how many of them pass when spoiled."""
    for folder in sets:
        good = gathered(folder / "train/good")
        inspector = teacher.teach(TrainingSet(good[:40])).inspector
        unseen = good[40:] + gathered(folder / "test/good")
        faults = sum(inspector.inspect(Frame("", example_pixels(each))).verdict == "FAULT" for each in unseen)
        defects = [example_pixels(each) for each in gathered(folder / "test") if not each.name.startswith("good/")]
        verdicts = [inspector.inspect(Frame("", pixels)).verdict for pixels in defects]
        caught = [pixels for pixels, verdict in zip(defects, verdicts, strict=True) if verdict == "NG"]
        print(f"{folder.name}: FAULT for {faults} of {len(unseen)} good pictures", end=" ")
        print(f"and {verdicts.count('FAULT')} of {len(defects)} sharp defects; {len(caught)} are NG")
        for name, spoil in SPOILERS.items():
            print(f"  {name}: {sum(inspector.inspect(Frame('', spoil(each))).verdict == 'OK' for each in caught)} pass")


if __name__ == "__main__":
    studies = {study.__name__: study for study in (bounds, moved, one_kind, new_batch, unsorted, speck, poor_pictures)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    parser.add_argument("sets", nargs="*", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        studies[options.study](Teacher(open_backend()), Path(scratch), options.sets)
