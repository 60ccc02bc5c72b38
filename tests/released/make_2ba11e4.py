"""Makes 2ba11e4.tar.xz: a data folder as that release left it. It runs only on that commit.

The places' subspaces have rank 1 in place of 16, which keeps the model small and its format the same.
"""

import json
import os
import shutil
import tarfile
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import cv2
from ism_desktop.devices.conveyor import Conveyor
from ism_desktop.devices.simulation import DefectKind, Simulation
from ism_desktop.station.engineer import hash_pin
from ism_desktop.station.session import Session

import ism_desktop
from ism_desktop.core import local
from ism_desktop.core.records import Spot
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.storage import archive, history_search
from ism_desktop.storage.history import history_folder, reading

HOME = Path(os.environ.setdefault("ISM_DESKTOP_HOME", "/srv/ism"))
LINE, RECIPE, INCOMING = Simulation(80), HOME / "recipes/plate", HOME / "incoming"
local.RANK = 1


def halved(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)[..., ::-1])
    return path


def settle(done=lambda: True):
    while session.poll() or any(worker.jobs for worker in session.workers) or not done():
        time.sleep(0.05)


def stored():
    with reading(history_folder()) as database:
        return list(history_search.parts(database, history_search.Filter()))


with tempfile.TemporaryDirectory() as scratch:
    good = [halved(Path(scratch, f"good {n}.jpg"), LINE.part(n).pixels) for n in range(16)]
    empty = [halved(Path(scratch, f"empty {n}.jpg"), Conveyor(n).frame(0, 0).pixels) for n in range(3)]
    chip = LINE.part(20, DefectKind.CHIP)
    bad, click = halved(Path(scratch, "chip.jpg"), chip.pixels), (chip.spot.x // 2, chip.spot.y // 2)
    ism_desktop.teach(RECIPE, good, [bad], [click], empty=empty, ignored=[ism_desktop.Box(0, 0, 40, 16)])
ism_desktop.teach(RECIPE, rule=ism_desktop.LimitRule(by_hand=45))
archive.export_recipe(RECIPE, HOME / "plate.ismrecipe", lambda *_: None)

for number, kind in enumerate([None, DefectKind.MISSING_HOLE, None, DefectKind.STAIN], start=1):
    halved(INCOMING / f"{number}.jpg", LINE.part(30 + number, kind).pixels)
(INCOMING / "5.jpg").write_bytes(b"no picture")
session = Session()
session.change_settings(
    {
        "name": "Presse 3",
        "modbus.port": 5021,
        "keep.days": 36_500,
        "keep.picture_days": 36_500,
        "recipes.7": str(RECIPE),
    }
)
session.library.open(RECIPE)
settle(lambda: session.bench.draft.recipe)
session.station.set_lot("L-2027")
session.start(SourceChoice.parse(str(INCOMING)))
settle(lambda: len(stored()) == 5)
session.stop()
for part, spot in zip(stored()[1:3], (Spot(100, 80), None), strict=True):
    session.corrections.correct(part, session.station.recorder.as_judged(part), spot, "no hole" if spot else "")
    settle()
session.change_settings({"pin": hash_pin("2468")})
settle()
session.close()

(HOME / "parts.json").write_text(json.dumps([asdict(part) for part in stored()], indent=1))
shutil.rmtree(HOME / "logs", ignore_errors=True)
with tarfile.open(Path(__file__).with_name("2ba11e4.tar.xz"), "w:xz", preset=9) as packed:
    packed.add(HOME, ".")
