"""The benchmarks of the window behind docs/figures.md and docs/speed.md. They print figures and assert nothing.

python -m benchmarks.window_trials TRIAL [COUNT]
"""

import argparse
import contextlib
import itertools
import multiprocessing
import os
import shutil
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

import ism_desktop
from benchmarks import speed
from ism_desktop.core.part_result import Correction, Part
from ism_desktop.core.records import Frame, Spot, Verdict, clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.devices.sources import simulated
from ism_desktop.devices.sources.cameras.isolated import IsolatedCamera
from ism_desktop.station import station
from ism_desktop.station.acquisition import Acquisition
from ism_desktop.storage.history.database import History, history_folder
from ism_desktop.storage.history.queries import Filter
from ism_desktop.storage.recipes.recipe_names import recipes_folder
from ism_desktop.ui.app import settle
from tests.rigs import peers
from tests.rigs.drivers import Stills
from tests.rigs.hands import Hands
from tests.rigs.peers import MjpegCamera, Plc, free_port
from tests.support import stored_parts, write_parts

LINE = Simulation(70)
FLAT_OUT = SourceChoice(SourceKind.SIMULATED, "0")


def on_line(hands, work):
    ism_desktop.teach(
        recipes_folder() / "plate", write_parts(work / "taught", (LINE.part(n).pixels for n in range(80)))
    )
    hands.session.library.switch(recipes_folder() / "plate")
    hands.until(lambda: hands.editor.draft.recipe)
    hands.go("run")


def draw_parts_beforehand():
    """Drawing a part takes as long as inspecting it, and would halve the speed."""
    parts = [LINE.part(number, LINE.defect_on_line(number, 0.03)) for number in range(1000, 1100)]
    simulated._parts = lambda: (Frame(part.name, part.pixels.copy()) for part in itertools.cycle(parts))


@contextlib.contextmanager
def stalls(name):
    """The longest that the event loop was away, by a timer that should fire each 5 ms."""
    times, timer = [time.perf_counter()], QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: times.append(time.perf_counter()))
    timer.start()
    yield
    timer.stop()
    gaps = 1000 * np.diff(times)
    print(
        f"{name}: {gaps.sum() / 1000:.1f} s, longest stall {gaps.max():.0f} ms, {(gaps > 100).sum()} over 100 ms",
        flush=True,
    )


def smooth(hands, work, count=2000):
    """Teach many pictures, scroll through them, click, label and save; then run at full speed."""
    write_parts(work / "good", (LINE.part(number).pixels for number in range(count)))
    bad = [LINE.part(count + number, kind) for number, kind in enumerate(DefectKind)]
    write_parts(work / "bad", (part.pixels for part in bad))
    draw_parts_beforehand()
    os.sync()  # Writing the pictures out is no part of teaching.
    hands.go("teach", "good")
    with stalls("adding, fitting and ranking"):
        hands.teach.add_files([work / "good"])
        hands.until(lambda: len(hands.editor.snapshot.ranks) == count, 3600)
    with stalls("scrolling"):
        bar = hands.teach.good.grid.verticalScrollBar()
        for step in range(200):
            bar.setValue(bar.maximum() * step // 199)
            hands.pause(0.02)
    with stalls("one picture removed, until refitted"):
        hands.press(hands.teach.good.remove_button)
        hands.fitted()
    hands.go("teach", "defects")
    hands.teach.add_files([work / "bad"])
    hands.until(lambda: hands.editor.draft.training_set.bad)
    hands.fitted()
    delays = []
    with stalls("five clicks"):
        for row, part in enumerate(bad):
            hands.select(hands.teach.defects.grid, row)
            hands.tap(hands.teach.viewer.picture, Spot(part.spot.x, part.spot.y))
            start = time.perf_counter()
            hands.fitted()
            delays.append(time.perf_counter() - start)
    print(f"from a click to its heat map and figures: {max(delays):.2f} s at most")
    with stalls("saving"):
        hands.press(hands.teach.save_button)
        hands.until(lambda: hands.window.current == "run", 3600)
    with stalls("running at full speed"):
        hands.session.start(FLAT_OUT)
        hands.pause(20)
    print(f"{hands.station.snapshot.counters.verdicts.total() / 20:.0f} parts a second")


def endurance(hands, work, count=100_000):
    """At full speed, with 200 changes of screen and 20 of recipe version."""
    on_line(hands, work)
    draw_parts_beforehand()
    hands.session.start(FLAT_OUT)
    process, screens, start = psutil.Process(), itertools.cycle(["review", "setup", "keys"]), time.perf_counter()
    for step in range(1, 101):
        hands.until(lambda step=step: hands.station.line.next_number > step * count // 100, 3600)
        if step % 10 == 0:
            ms, start = 1000 * (time.perf_counter() - start) / (count / 10), time.perf_counter()
            held = f"{process.memory_info().rss / 1e6:.0f} MB, {process.num_threads()} threads"
            print(f"{step * count // 100} parts: {held}, {process.num_fds()} handles, {ms:.1f} ms a part", flush=True)
        elif step % 5 == 2:
            hands.session.library.switch(recipes_folder() / "plate")
        for screen in (next(screens), "run"):
            hands.go(screen)
            hands.pause(0.2)
    print(dict(hands.station.snapshot.counters.verdicts))


def busy(hands, work, count=1000):
    """Teach and save a version with so many more pictures while a PLC triggers ten parts a second."""
    on_line(hands, work)
    write_parts(work / "more", (LINE.part(number).pixels for number in range(100, 100 + count)))
    port, done, delays = free_port(), threading.Event(), []
    hands.session.change_settings({"trigger": "plc", "modbus.on": True, "modbus.port": port})
    hands.session.start(SourceChoice(SourceKind.SIMULATED))
    hands.until(lambda: hands.station.signals().ready)

    def cycle(plc):
        plc.set(plc.ENABLE)
        while not done.wait(max(0, 0.1 - sum(delays[-1:]))):
            start = time.perf_counter()
            plc.pulse(1)
            plc.collect()
            delays.append(time.perf_counter() - start)

    (thread := threading.Thread(target=cycle, args=(Plc(port),))).start()
    hands.add("good", work / "more")
    hands.press(hands.teach.save_button)
    hands.until(lambda: hands.teach.current == "saving", 3600)
    hands.session.approval.save_and_use(done.set, name="trial", reason="trial")
    hands.until(done.is_set, 3600)
    thread.join()
    faults = len(stored_parts(verdict="FAULT"))
    print(f"{len(delays)} triggers, {faults} faults; median and longest ms: {np.percentile(delays, [50, 100]) * 1000}")


def latency(hands, work, count=400):
    """From a 5-megapixel frame's arrival to its result at the PLC, five times a second. One part in 20 is a reject."""
    on_line(hands, work)
    pictures = [speed.photograph(n, 5, None if n else DefectKind.DENT) for n in range(20)]
    np.save(work / "stills.npy", pictures)
    write_parts(work / "large", pictures)
    os.sync()
    speed.launch("bench", recipes_folder() / "plate", work / "large").wait()
    tracker, receive = [], Acquisition._take
    Acquisition._take = lambda acquisition, item: (
        isinstance(item, Frame) and tracker.append(clock()),
        receive(acquisition, item),
    )[1]
    station.create_source = lambda *_: IsolatedCamera(partial(Stills, work / "stills.npy"))
    port = free_port()
    hands.session.change_settings({"trigger": "plc", "modbus.on": True, "modbus.port": port, "plc_timeout_s": 60})
    hands.session.start(SourceChoice(SourceKind.USB, "0"))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        cycles = pool.submit(peers.timed_cycles, port, count)
        cycles.add_done_callback(lambda _: QTimer.singleShot(0, loop, loop.quit))
        (loop := QEventLoop()).exec()
    triggers, results = np.transpose(cycles.result())
    for name, starts in (("arrival", tracker), ("trigger", triggers)):
        print(f"{name} to result, median, 90% and 99% in ms: {np.percentile(results - starts, [50, 90, 99]) * 1000}")
    print(dict(hands.station.snapshot.counters.verdicts), f"{psutil.Process().memory_info().rss / 1e6:.0f} MB")


def outages(hands, work, count=5):
    """From a camera's failure to FAULT on the tile, and from its return to the next OK."""
    on_line(hands, work)
    with contextlib.closing(MjpegCamera(LINE.part(500).pixels)) as camera:
        hands.session.start(SourceChoice.parse(camera.address))
        for failure in ("down", "stalled", "frozen"):
            seconds = {failure: [], "live": []}
            for state, shown in [(failure, "FAULT"), ("live", "OK")] * count:
                hands.until(lambda: hands.station.status().counts.latest)
                camera.state, start = state, time.perf_counter()
                hands.until(lambda shown=shown: hands.run.tile.state == shown)
                seconds[state].append(time.perf_counter() - start)
                hands.pause(1)
            print(f"{failure}: FAULT within {max(seconds[failure]):.1f} s, back within {max(seconds['live']):.1f} s")


def review(hands, work, count=1_000_000):
    """Each filter, until its page and its count are on screen."""
    hands.close()
    shutil.rmtree(history_folder())
    now, chance = time.time(), np.random.default_rng(0).random(count + 1)
    with contextlib.closing(History(history_folder())) as history, history.transaction():
        history.add_parts([
            Part(
                n, now - count + n, f"C:/{n}.png", 20, 35, Verdict.NG if chance[n] < 0.02 else Verdict.OK, 1, 1, "",
                f"recipe {n // 50_000 % 7}", 1, "ABC"[n // 28_800 % 3], f"lot {n // 5000}",
                correction=Correction.DEFECT if chance[n] < 0.001 else Correction.NONE,
            )
            for n in range(1, count + 1)
        ])  # fmt: skip
    hands.open()
    hands.go("review")
    found = hands.session.review
    singles = [
        {"since": now - 86_400},
        {"until": now - 500_000},
        {"verdict": "NG"},
        {"verdict": "FAULT"},
        {"shift": "B"},
    ]
    singles += [{"recipe": "recipe 1"}, {"lot": "lot 3"}, {"correction": "defect"}, {"correction": ""}, {"number": 77}]
    mixed = {"since": 0, "verdict": "OK", "shift": "A", "recipe": "recipe 2", "correction": ""}
    for which in [{}, *singles, mixed, {"verdict": "FAULT", "shift": "A", "recipe": "recipe 2"}]:
        hands.idle()
        page, start = found.page, time.perf_counter()
        found.show(Filter(**which))
        hands.until(lambda page=page: found.page is not page and found.total is not None)
        print(f"{1000 * (time.perf_counter() - start):4.0f} ms, {found.total} parts: {list(which)}")
    found.show(Filter())
    start = time.perf_counter()
    hands.press(hands.review.charts_button)
    hands.until(lambda: found.overview)
    print(f"{1000 * (time.perf_counter() - start):4.0f} ms: the charts of all parts")


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (smooth, endurance, busy, latency, outages, review)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("count", nargs="?", type=int)
    options, app = parser.parse_args(), QApplication(sys.argv[:1])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ISM_DESKTOP_HOME"] = f"{scratch}/home"
        opened = Hands()
        settle()
        trials[options.trial](opened, Path(scratch), *filter(None, [options.count]))
        opened.close()
