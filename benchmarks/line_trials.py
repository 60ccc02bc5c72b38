"""The long trials of the running station behind docs/figures.md. The tests run short forms of the same functions.

python -m benchmarks.line_trials TRIAL [COUNT]
"""

import argparse
import contextlib
import csv
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import psutil

import ism_desktop
from ism_desktop.core.imaging.drift import DriftWatch
from ism_desktop.core.link_kinds import ModbusSettings
from ism_desktop.core.records import Box, Coding, Frame
from ism_desktop.core.source_choice import SourceChoice, TriggerMode
from ism_desktop.core.tracking.belt import learn_belt
from ism_desktop.core.tracking.scene_change import SceneChange
from ism_desktop.core.tracking.tracker import PartTracker
from ism_desktop.devices.simulator.conveyor import STEP_PX, Conveyor
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.devices.sources.simulated import DEFECT_SHARE, SEED
from ism_desktop.devices.sources.video import read_rgb
from ism_desktop.station.station import Station
from ism_desktop.storage.history import part_pictures, queries
from ism_desktop.storage.history.database import history_folder, reading
from ism_desktop.storage.history.queries import Filter
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.storage.settings import StationSettings, read_settings
from tests.rigs.peers import CLOCK, HOST, H264Camera, MjpegCamera, Plc, free_port
from tests.support import ROOT, SHARED, encoded, wait_for, write_parts


def command(*arguments, **options):
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    return subprocess.Popen([sys.executable, ROOT / "main.py", *map(str, arguments)], **options)


def rows(path):
    text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
    return [row for row in csv.DictReader(text.splitlines()) if None not in row.values()]


def triggers(recipe, work, count=10_000):
    """Through Modbus to the `run` command. The simulated camera photographs its nth part at the nth trigger."""
    port, table, line = free_port(), work / "parts.csv", Simulation(SEED)
    flags = "--source", "simulated", "--trigger", "plc", "--modbus", f"{HOST}:{port}", "--csv", table
    with command("run", recipe, *flags) as station:
        try:
            plc, start = Plc(port), time.monotonic()
            heard = [plc.inspect(tag=70_000 + number) for number in range(count)]
            cycle_ms = 1000 * (time.monotonic() - start) / count
        finally:
            station.terminate()
    stored = rows(table)
    truths = [line.defect_on_line(number, DEFECT_SHARE) or "good" for number in range(1, count + 1)]
    right = [
        (result.tag, row["part"], row["image"])
        == (70_000 + index, str(result.number), f"simulated {index + 1} ({truth})")
        and abs(result.score - float(row["score"] or "nan")) < 0.001
        and result.ok == (row["verdict"] == "OK")
        for index, (result, row, truth) in enumerate(zip(heard, stored, truths, strict=True))
    ]
    in_order = [result.number for result in heard] == list(range(heard[0].number, heard[0].number + count))
    return {
        "results": len(stored),
        "in order": in_order,
        "for the right part": sum(right),
        "ms a cycle": round(cycle_ms),
    }


CAMERA_FAULTS = "down", "stalled", "frozen", "looping", "lagging"
FAULTS = *CAMERA_FAULTS, "late", "blurred", "driver crash", "worker crash", "full disk", "lost PLC", "clock", "history"
CAMERAS = MjpegCamera, H264Camera
DELAY_MS = 250


class Cell:
    """A PLC that triggers a station on a network camera, whose on-screen clock the recipe leaves out."""

    def __init__(self, recipe, kind):
        modbus = ModbusSettings(True, HOST, free_port())
        settings = StationSettings(trigger=TriggerMode.PLC, trigger_delay_ms=DELAY_MS, modbus=modbus, plc_timeout_s=1)
        self.camera, self.station = kind(Simulation(30).part(0).pixels, rate=15, clock=True), Station(settings)
        self.station.apply()
        self.station.use(ism_desktop.load(recipe))
        self.station.start(SourceChoice.parse(self.camera.address))
        self.plc, self.triggers, self.blur_px = Plc(modbus.port), 0, 0

    def close(self):
        self.station.close()
        self.camera.close()

    def inspect(self, pixels):
        """The result for a part that is put in front of the camera now, be the station ready or not."""
        self.camera.scene = cv2.GaussianBlur(pixels, (0, 0), self.blur_px) if self.blur_px else pixels
        self.plc.set(self.plc.ENABLE)
        self.plc.pulse(self.triggers)
        self.triggers += 1
        return self.plc.collect()


def faults(recipe, work, count=104):
    """Each kind of fault in random order, half on each kind of network camera; then those of a watched folder."""
    line, chance, counts, numbers = Simulation(31), random.Random(0), Counter(), itertools.count()
    kinds = [kind for _ in range(0, count, len(FAULTS)) for kind in chance.sample(FAULTS, len(FAULTS))][:count]

    def passes(defect):
        return cell.inspect(line.part(next(numbers), defect).pixels).ok

    def recover():
        wait_for(lambda: cell.plc.read().ready and passes(None), 60)

    for index, camera in enumerate(CAMERAS):
        with contextlib.closing(Cell(recipe, camera)) as cell:
            for kind in kinds[index * count // 2 : (index + 1) * count // 2]:
                recover()
                time.sleep(chance.uniform(0, 0.1))
                with _injected(kind, cell, work):
                    counts["wrongly passed"] += sum(
                        passes(DefectKind.MISSING_HOLE) for _ in range(chance.randint(1, 2))
                    )
                counts["wrongly passed"] += passes(DefectKind.MISSING_HOLE)
                counts["faults"] += 1
            recover()
        counts["triggers"] += cell.triggers
    files = _folder_faults(recipe, work / "share", count, counts)
    with reading(history_folder()) as database:
        accounted = {part.number for part in queries.parts(database, Filter())}
        for first, last, _ in queries.gaps_among(database, Filter()):
            accounted.update(range(first, last + 1))
    return dict(counts) | {"neither a row nor in a gap": len(set(range(1, counts["triggers"] + files + 1)) - accounted)}


def _folder_faults(recipe, share, count, counts):
    """Old files, cut-off ones, a picture repeated and a defect: the PLC must hear of no pass but the first repeat."""
    line, chance, port = Simulation(32), random.Random(0), free_port()
    write_parts(share, (line.part(number).pixels for number in range(10)))
    good, bad = (encoded(line.part(10, kind).pixels, "JPEG", quality=98) for kind in (None, DefectKind.MISSING_HOLE))
    files = [good[: chance.randrange(len(good) - 2)] for _ in range(count)] + [bad] + [good] * 10
    with contextlib.closing(Station(StationSettings(modbus=ModbusSettings(True, HOST, port)))) as station:
        station.apply()
        station.use(ism_desktop.load(recipe))
        first, plc = station.line.next_number, Plc(port)
        plc.set(plc.BUFFER)
        station.start(SourceChoice.parse(str(share)))
        station.acquisition.trigger.source._patience_s = 0.3
        wait_for(lambda: station.acquisition.well)
        for number, data in enumerate(files):
            (share / f"{number}.jpg").write_bytes(data)
            counts["wrongly passed"] += plc.collect().ok and number != count + 1
        wait_for(lambda: station.line.next_number == first + len(files) + 10 and not station.line.busy)
    counts["files"] = len(files) + 10
    return counts["files"]


@contextlib.contextmanager
def _injected(kind, cell, work):
    station, camera, plc, calendar = cell.station, cell.camera, cell.plc, time.time
    if kind in CAMERA_FAULTS:
        camera.state = kind
        time.sleep(0.3)
    elif kind == "late":
        camera.late_s = 0.6
    elif kind == "blurred":
        cell.blur_px = 6
    elif kind == "driver crash":
        for child in psutil.Process().children():
            if "spawn_main" in " ".join(child.cmdline()):
                child.kill()
    elif kind == "worker crash":
        station.recipe.inspector.scorer = lambda _: sys.exit()
    elif kind == "full disk":
        station.recorder.keeper.history.database.execute("PRAGMA max_page_count = 1")
        station.recorder.note("filler", "x" * 1_000_000)
        wait_for(lambda: plc.read() and station.recorder.alarm)
    elif kind == "lost PLC":
        plc.pulse(0xFFFF)  # The PLC never fetches this result.
        cell.triggers += 1
        time.sleep(1.5)
        assert not plc.read().valid
    else:
        if kind == "clock":
            time.time = lambda: calendar() + 400 * 86_400
        else:
            shutil.move(history_folder(), tempfile.mkdtemp(dir=work))
        wait_for(lambda: plc.read() and station.recorder.keeper.incident)
    try:
        yield
    finally:
        camera.state, camera.late_s, cell.blur_px, time.time = "live", 0, 0, calendar
    station.recorder.close_incident()
    if kind == "full disk":
        station.recorder.keeper.history.database.execute("PRAGMA max_page_count = 1000000000")
        wait_for(lambda: plc.read() and not station.recorder.alarm)


def fixture(recipe, work, count=200):
    """Good parts that lie exactly alike, each of which takes the place of the last between two frames."""
    found = {}
    for camera in CAMERAS:
        for jitter_px, degrees in ((0, 0), (8, 2.5)):
            line = Simulation(33, jitter_px, degrees)
            with contextlib.closing(Cell(recipe, camera)) as cell:
                cell.plc.until(lambda report: report.ready)
                time.sleep(2)
                verdicts = Counter(cell.inspect(line.part(number).pixels).verdict for number in range(count))
            found[f"{camera.__name__}, up to {jitter_px} px off"] = {
                "OK": verdicts[1],
                "NG": verdicts[2],
                "FAULT": verdicts[3],
            }
    return found


_SAVER = """
import sys
from pathlib import Path
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.storage.settings import StationSettings
from ism_desktop.storage.settings import write_settings
source, target = RecipeFolder(Path(sys.argv[1])), RecipeFolder(Path(sys.argv[2]))
recipe, lesson = source.load(1), source.load_training_set(1)
sys.stdin.readline()
while True:
    print(target.save(recipe, lesson), flush=True)
    write_settings(StationSettings())
"""


def kills(recipe, work, count=200):
    """Kill a running station, and a process that saves recipes and settings, at random moments."""
    chance, counts, table = random.Random(0), Counter(), work / "parts.csv"
    for _ in range(count):
        shutil.rmtree(saved := work / "saved", ignore_errors=True)
        size = table.stat().st_size if table.exists() else 0
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with (
            subprocess.Popen([sys.executable, "-c", _SAVER, recipe, saved], cwd=ROOT, **pipes) as saver,
            command("run", recipe, "--source", "simulated:0", "--csv", table) as station,
        ):
            if chance.random() < 0.9:  # Otherwise it is killed while it starts.
                wait_for(lambda size=size: table.exists() and table.stat().st_size > size + 200, 60)
            saver.stdin.write(b"\n")
            saver.stdin.flush()
            time.sleep(chance.uniform(0, 0.8))
            for process in (station, saver):
                process.send_signal(signal.SIGKILL)
            announced = set(map(int, saver.stdout.read().split()))
        folder = RecipeFolder(saved)
        for version in folder.versions():
            folder.load(version)
            assert all(example.path.is_file() for example in folder.load_training_set(version).examples)
        read_settings()
        counts.update(
            {"kills": 1, "versions": len(folder.versions()), "versions lost": len(announced - set(folder.versions()))}
        )
        with reading(history_folder()) as database:
            counts["damaged histories"] += database.execute("PRAGMA integrity_check").fetchone() != ("ok",)
    reported = [(int(row["part"]), row["verdict"]) for row in rows(table) if row["stored"] == "yes"]
    with reading(history_folder()) as database:
        parts = {part.number: part for part in queries.parts(database, Filter())}
        pictured = [parts[number] for (number,) in database.execute("SELECT number FROM pictures")]
        unreadable = sum(part_pictures.as_judged(database, history_folder(), part) is None for part in pictured)
    lost = sum(number not in parts or parts[number].verdict != verdict for number, verdict in reported)
    repeated = len(reported) - len(dict(reported))
    return dict(counts) | {
        "reported": len(reported),
        "lost": lost,
        "numbers repeated": repeated,
        "bad pictures": unreadable,
    }


def belt_runs(parts, seed=0):
    """How far a belt has run at each frame, when it changes speed, stops, and backs up by as much as three parts."""
    chance, run_px, end = random.Random(seed), 0.0, Conveyor(0).centred_at(parts) + 330
    while run_px < end:
        speed, frames = chance.uniform(0.5, 1.5) * STEP_PX, chance.randint(30, 300)
        hitch = chance.choice([(0, 15), (0, 15), (-STEP_PX, chance.randint(2, 75))])
        for step, count in ((speed, frames), hitch):
            for _ in range(count):
                if run_px < end:
                    yield (run_px := run_px + step)


def conveyor(recipe, work, count=1000):
    """The automatic trigger, on a belt that changes speed, stops and reverses."""
    line, taught = Conveyor(5, DEFECT_SHARE), Simulation(6)
    belt = learn_belt([line.frame(0, 0).pixels for _ in range(6)], good=(taught.part(n).pixels for n in range(15)))
    tracker, names, frames, unjudged = PartTracker(belt), [], 0, 0
    for frames, run_px in enumerate(belt_runs(count)):
        for part in tracker.see(line.frame(run_px, frames / 30)):
            unjudged += bool(part.fault)
            names += [] if part.fault else [int(part.name.split()[1])]
    return {
        "counted": len(names),
        "each once, in order": names == list(range(1, count + 1)),
        "faults": unjudged,
        "frames": frames,
    }


def video(*_):
    """Three bottles are each taken away and put back by hand. Each place is watched as a zone of its own.

    A network camera's part counts only after a change, which one that is there in the first frame cannot have.
    """
    capture = cv2.VideoCapture(str(SHARED / "video/bottle-detection.mp4"))
    pictures, events = [], {}
    while (pixels := read_rgb(capture)) is not None:
        pictures.append(pixels)
    for name, left, empty_at in (("left", 30, 255), ("middle", 255, 570), ("right", 480, 985)):
        belt = learn_belt(pictures[empty_at : empty_at + 6], Box(left, 0, 140, 360), pictures[:1])
        tracker, scene_change, events[name] = PartTracker(belt), SceneChange.of_belt(belt), []
        for number, pixels in enumerate(pictures):
            frame = Frame(
                f"{number / 30:.0f} s", pixels, taken_at=number / 30, coding=Coding.PREDICTED, fresh_noise=False
            )
            scene_change.see(frame)
            for part in tracker.see(frame):
                news = " after a change" * scene_change.changed
                events[name].append(f"{'FAULT' if part.fault else 'part'} at {part.name}{news}")
                scene_change.mark()
    return events


def _shifted(pixels, share):
    height, width = pixels.shape[:2]
    return cv2.warpAffine(
        pixels, np.array([[1, 0, share * width], [0, 1, 0]]), (width, height), borderMode=cv2.BORDER_REFLECT
    )


def _shaded(pixels, share):
    light = np.interp(np.linspace(0, 1, pixels.shape[1]), [0.3, 0.6], [1 - share, 1])
    return (pixels.T * light[:, None]).T.astype(np.uint8)


def _coarse(pixels, share):
    grain = cv2.blur(np.random.default_rng(int(pixels.sum())).normal(1, share, pixels.shape[:2]), (6, 6))
    return np.where(pixels > 120, (pixels.T * grain.T).T, pixels).clip(0, 255).astype(np.uint8)


DRIFTS = {
    "darker": lambda pixels, far: cv2.convertScaleAbs(pixels, alpha=1 - 0.35 * far),
    "brighter": lambda pixels, far: cv2.convertScaleAbs(pixels, alpha=1 + 0.4 * far),
    "shadow": lambda pixels, far: _shaded(pixels, 0.45 * far),
    "blurred": lambda pixels, far: cv2.GaussianBlur(pixels, (0, 0), 1e-3 + far * np.sqrt(pixels.size / 3) / 200),
    "moved": lambda pixels, far: _shifted(pixels, 0.08 * far),
    "scores": lambda pixels, far: _coarse(pixels, 0.25 * far),
}


def first_drift(inspector, pictures):
    """The first thing that is announced, after how many parts, and how many of the last 50 had been rejected."""
    watch, verdicts = DriftWatch(inspector.recipe.settings.normal), []
    for pixels in pictures:
        watch.see(inspection := inspector.inspect(Frame("", pixels)))
        verdicts.append(inspection.verdict)
        if watch.drift:
            return str(watch.drift.cause), watch.drift.sudden, len(verdicts), verdicts[-50:].count("NG")
    return None


def drift(recipe, work, count=10_000):
    """Each cause at once and over 500 parts; then steady parts, of which 2% are defective; then the real sets."""
    line, inspector, found = Simulation(41), ism_desktop.load(recipe).inspector, {}
    for name, change in DRIFTS.items():
        sudden = first_drift(inspector, (change(line.part(n).pixels, 1) for n in range(70)))
        found[name] = sudden, first_drift(inspector, (change(line.part(n).pixels, n / 500) for n in range(500)))
    found["steady"] = first_drift(inspector, (line.part(n, line.defect_on_line(n, 0.02)).pixels for n in range(count)))
    for folder in sorted(path.parents[1] for path in SHARED.glob("*/train/good")):
        inspector = ism_desktop.teach(work / folder.name, folder / "train/good").taught.inspector
        good = [cv2.imread(str(file), cv2.IMREAD_COLOR_RGB) for file in find_pictures([folder / "test/good"])]
        named = {name: first_drift(inspector, (change(p, 1) for p in good * 3)) for name, change in DRIFTS.items()}
        found[folder.name] = first_drift(inspector, good), {name: each and each[0] for name, each in named.items()}
    return found


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (triggers, faults, fixture, kills, conveyor, video, drift)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("count", nargs="?", type=int)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work, os.environ["ISM_DESKTOP_HOME"] = Path(scratch), f"{scratch}/home"
        good = write_parts(work / "good", (Simulation(0).part(n).pixels for n in range(80)))
        ism_desktop.teach(
            work / "plate", good, ignored=[Box(*CLOCK)] if options.trial in ("faults", "fixture") else None
        )
        for name, value in trials[options.trial](work / "plate", work, *filter(None, [options.count])).items():
            print(f"{name}: {value}")
