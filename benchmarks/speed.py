"""The benchmarks behind docs/speed.md, on simulated parts. They print figures and assert nothing.

python -m benchmarks.speed BENCHMARK...
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import psutil

import ism_desktop
from ism_desktop.core.imaging import overlay
from ism_desktop.core.imaging.preprocessing import Preprocessor
from ism_desktop.core.part_result import Part
from ism_desktop.core.progress import silent
from ism_desktop.core.records import Box, Verdict
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.storage import window_state
from ism_desktop.storage.history.database import History, history_folder
from ism_desktop.storage.pictures import decode
from ism_desktop.storage.recipes import archive
from ism_desktop.storage.settings import StationSettings, changed, write_settings
from tests.rigs.peers import Plc, free_port
from tests.support import ROOT, encoded, stored_parts, write_parts

LINE = Simulation(80)
SIZES = {0.3: (640, 480), 1.2: (1280, 960), 5: (2592, 1944), 12: (4000, 3000), 25: (5760, 4320)}


def photograph(number, megapixels=0.3, defect=None):
    """With a sensor's noise at its full size, which is what makes a large file slow."""
    pixels = cv2.resize(LINE.part(number, defect).pixels, SIZES[megapixels])
    return pixels if megapixels < 1 else pixels ^ np.random.default_rng(number).integers(0, 4, pixels.shape, np.uint8)


def taught(work, name="plate", **settings):
    if not (work / "taught").exists():
        write_parts(work / "taught", map(photograph, range(60)))
    if not (work / name).exists():
        ism_desktop.teach(work / name, work / "taught", **settings)
    return ism_desktop.load(work / name)


def median_ms(action, count=30):
    times, elsewhere = [], np.ones(40_000_000, np.uint8)
    for _ in range(count):
        elsewhere.max()  # A new picture is not in the processor's cache.
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * np.median(times)


def launch(*arguments, **options):
    return psutil.Popen([sys.executable, ROOT / "main.py", *map(str, arguments)], **options)


def peak_mb(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith("VmHWM"))


def timed(*arguments):
    """The whole command's seconds and peak megabytes."""
    start, process = time.perf_counter(), launch(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        peak = max(peak, peak_mb(process))
        time.sleep(0.02)
    return f"{time.perf_counter() - start:.1f} s, {peak:.0f} MB" + (
        f", status {process.returncode}" * bool(process.returncode)
    )


def stages(work):
    """Where the time of one 900 x 675 part goes."""
    recipe, pixels = taught(work), cv2.resize(photograph(100), (900, 675))
    preprocessor = Preprocessor(recipe.inspector.recipe.settings.view)
    extract, small = recipe.backend.extractor(preprocessor.grid), preprocessor.prepare(pixels).pixels
    steps = {
        "shrinking": lambda: preprocessor.prepare(pixels),
        "network": lambda: extract(small),
        "network, subspaces and map": lambda: recipe.inspector.scorer(small),
        "all": lambda: recipe.inspect(pixels),
    }
    print(preprocessor.view.input_size, {name: round(float(median_ms(step, 200)), 2) for name, step in steps.items()})


def sizes(work):
    """Milliseconds for one picture, from Python."""
    plain, region = taught(work), taught(work, "region", regions=[Box(240, 180, 160, 120)])
    aligned, fine = taught(work, "aligned", align=True), taught(work, "fine", detail=2)
    for megapixels in SIZES:
        colour = photograph(100, megapixels, DefectKind.DENT)
        grey, jpeg, png = (
            colour[..., 1].copy(),
            encoded(colour, "JPEG", quality=90),
            encoded(colour, "PNG", compress_level=1),
        )
        deep, result = grey.astype(np.uint16) << 4, plain.inspect(colour)
        steps = {
            "colour": (plain.inspect, colour),
            "grey": (plain.inspect, grey),
            "12-bit": (plain.inspect, deep),
            "region": (region.inspect, colour),
            "aligned": (aligned.inspect, colour),
            "detail 2": (fine.inspect, colour),
            "decode JPEG": (decode, jpeg),
            "decode PNG": (decode, png),
            "draw on screen": (overlay.draw, result, 800),
        }
        times = {
            name: median_ms(lambda s=step: s[0](*s[1:]), 5 if "decode" in name else 25) for name, step in steps.items()
        }
        print(f"{megapixels} MP:", ", ".join(f"{name} {ms:.1f}" for name, ms in times.items()), flush=True)


def teaching(work, counts=(20, 200, 2000, 5000)):
    """The whole command with five defects, and then a click as `bench` times it."""
    bad = write_parts(work / "bad", (photograph(9000, defect=kind) for kind in DefectKind))
    for start, count in zip((0, *counts), counts, strict=False):
        write_parts(work / "good" / str(count), map(photograph, range(start, count)))
        os.sync()
        figures = timed("teach", work / f"taught {count}", "--good", work / "good", "--bad", bad)
        print(f"{count} pictures: {figures}", flush=True)
        if count in (200, 2000):
            new = write_parts(work / "new", [photograph(9001, defect=DefectKind.DENT)])
            print(
                "  ", launch("bench", work / f"taught {count}", new, stdout=-1).stdout.readlines()[-1].decode(), end=""
            )


def files(work):
    """Whole commands on folders of 50 JPEG files."""
    for megapixels in (0.3, 5, 25):
        (folder := work / f"{megapixels} MP").mkdir()
        for number in range(50):
            cv2.imwrite(str(folder / f"{number}.jpg"), photograph(number, megapixels))
        recipe = work / f"{megapixels} MP recipe"
        print(f"{megapixels} MP: teach", timed("teach", recipe, "--good", folder), end="; ")
        print("inspect", timed("inspect", recipe, folder), end="; ")
        print("with heat maps", timed("inspect", recipe, folder, "--heatmaps", work / "maps"), flush=True)


def starting(work):
    """From a new process to its first verdict, then its memory, and its CPU while no trigger comes."""
    recipe, port = taught(work), free_port()
    print("inspect, whole command:", timed("inspect", work / "plate", work / "taught/part 0.png"))
    (large := work / "large").mkdir()
    for number in range(60):
        cv2.imwrite(
            str(large / f"{number}.bmp"), photograph(number, 5, None if number % 20 else DefectKind.DENT)[..., ::-1]
        )
    window_state.write_window_state(window_state.WindowState(recipe.folder.path, "run"))
    base = changed(StationSettings(start_inspecting=True), {"source": {"kind": "simulated"}})
    for name, arguments in (("run", ["run", work / "plate"]), ("window", [])):
        shutil.rmtree(history_folder(), ignore_errors=True)
        write_settings(changed(base, {"source": {"kind": "simulated", "address": "20"}}))
        start, process = time.time(), launch(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(15)
        first_s = stored_parts(1)[0].time - start
        print(f"{name}: first part after {first_s:.2f} s, {peak_mb(process):.0f} MB")
        process.terminate()
        process.wait()
        write_settings(changed(base, {"source": {"kind": "folder", "address": str(large)}}))
        process = launch(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(10)
        print(f"  on 5-megapixel files: {peak_mb(process):.0f} MB")
        process.terminate()
        process.wait()
        write_settings(changed(base, {"trigger": "plc", "modbus.on": True, "modbus.port": port, "plc_timeout_s": 99}))
        process = launch(*arguments, stderr=subprocess.DEVNULL)
        time.sleep(5)
        print(f"  waiting for a trigger: {process.cpu_percent(10):.1f}% of one core", flush=True)
        process.terminate()
        process.wait()


def handling(work):
    """Recipes in and out, a change of recipe by the PLC, and the export of a long history."""
    plate, other, port = taught(work).folder.path, taught(work, "other").folder.path, free_port()
    print(f"export: {median_ms(lambda: archive.export_recipe(plate, work / 'a.zip', silent), 3):.0f} ms")
    targets = (work / f"imported {number}" for number in range(3))
    print(f"import: {median_ms(lambda: archive.import_recipe(work / 'a.zip', next(targets), silent), 3):.0f} ms")
    changes = {
        "trigger": "plc",
        "modbus.on": True,
        "modbus.port": port,
        "recipes.1": str(plate),
        "recipes.2": str(other),
    }
    write_settings(changed(StationSettings(), changes))
    process, plc = launch("run", plate, "--source", "simulated", stderr=subprocess.DEVNULL), Plc(port)

    def switch():
        plc.write(1, 3 - plc.until(lambda report: report.ready).recipe)
        plc.set(plc.SELECT)
        plc.until(lambda report: report.recipe_ack and report.ready)
        plc.set(plc.SELECT, False)

    print(f"change of recipe by the PLC: {median_ms(switch, 9):.0f} ms")
    process.terminate()
    process.wait()
    with closing(History(history_folder())) as history, history.transaction():
        history.add_parts(
            [Part(n, 1.8e9 + n, f"{n}.png", 20, 35, Verdict.OK, 1, 1, "", "plate") for n in range(1, 10**6)]
        )
    print("1,000,000 parts to CSV:", timed("history", "--csv", work / "all.csv"))


if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (stages, sizes, teaching, files, starting, handling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmarks", choices=benchmarks, nargs="+")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ISM_DESKTOP_HOME"] = f"{scratch}/home"
        for name in parser.parse_args().benchmarks:
            benchmarks[name](Path(scratch))
