import csv
import io
import shutil
from dataclasses import replace

import pytest

import ism_desktop
from ism_desktop import Verdict
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.station.monitor import Monitor
from ism_desktop.storage.pictures import decode
from tests.rigs.spoiled import SPOILERS, defocused, enlarged_again, shrunk
from tests.support import SHARED, encoded, needs_shared, save, stored_parts, wait_for, write_parts

LINE = Simulation(21)
MILD = "defocus 0.25%", "half size", "half size, enlarged"
SEVERE = [name for name in SPOILERS if name not in MILD]


@pytest.mark.parametrize("spoiler", SEVERE)
def test_a_spoiled_picture_is_a_fault_whatever_the_part(station, spoiler):
    for defect in (None, DefectKind.SCRATCH):
        inspection = station.inspect(SPOILERS[spoiler](LINE.part(1, defect).pixels))
        assert inspection.verdict is Verdict.FAULT
        assert "too blurred" in inspection.reason or "this recipe needs" in inspection.reason


def test_a_picture_that_is_only_compressed_or_a_little_smaller_is_judged(station):
    for number in range(4):
        pixels = LINE.part(number).pixels
        for picture in (decode(encoded(pixels, "JPEG", quality=60)), shrunk(pixels, 0.8)):
            assert station.inspect(picture).verdict is not Verdict.FAULT


def test_the_command_and_the_line_give_the_same_faults(command, recipe, open_station, tmp_path):
    pixels = [LINE.part(number).pixels for number in range(3)]
    share = write_parts(tmp_path / "share", [defocused(pixels[0], 0.01), shrunk(pixels[1], 0.25), pixels[2]])
    rows = list(csv.DictReader(io.StringIO(command("inspect", recipe, share).out)))
    assert [row["verdict"] for row in rows] == ["FAULT", "FAULT", "OK"]
    open_station(share)
    stored = sorted(stored_parts(3), key=lambda part: part.image)
    assert [(part.verdict, part.reason) for part in stored] == [(row["verdict"], row["reason"]) for row in rows]


def test_blur_is_an_alarm_on_the_line_until_a_picture_is_sharp(open_station, tmp_path):
    (share := tmp_path / "share").mkdir()
    plant = open_station(share)
    wait_for(lambda: plant.acquisition.well)
    write_parts(share, (defocused(LINE.part(number).pixels, 0.01) for number in range(3)))
    wait_for(lambda: plant.signals().alarm and plant.snapshot.product.monitor.blind)
    save(share / "sharp.png", LINE.part(6).pixels)
    assert stored_parts(4)[-1].verdict == "OK"
    wait_for(lambda: not plant.signals().alarm and not plant.snapshot.product.monitor.blind)


@pytest.mark.parametrize("spoiler", ["defocus 1%", "quarter size"])
def test_the_station_is_no_longer_blind_by_the_time_that_a_pass_is_sent(station, spoiler):
    monitor = Monitor(station.inspector.recipe.settings, 5, set(), print)
    for number in range(5):
        monitor.count(station.inspect(SPOILERS[spoiler](LINE.part(number).pixels)), production=True)
    monitor.count(station.inspect(SPOILERS[spoiler](LINE.part(5).pixels)), production=True)
    assert monitor.blind
    monitor.count(station.inspect(LINE.part(6).pixels), production=True)
    assert not monitor.blind


def test_a_run_of_rejects_is_not_blindness(station):
    monitor = Monitor(station.inspector.recipe.settings, 5, set(), print)
    for number in range(6):
        monitor.count(rejected := station.inspect(LINE.part(number, DefectKind.STAIN).pixels), production=True)
        monitor.analyse(rejected, None)
    assert (monitor.drift.sudden, monitor.blind) == (True, False)


def test_one_blurred_picture_among_the_taught_ones_lets_no_others_in(backend, tmp_path):
    good = [LINE.part(number).pixels for number in range(15)]
    ism_desktop.teach(tmp_path / "recipe", [*good, defocused(LINE.part(15).pixels, 0.01)])
    inspection = ism_desktop.load(tmp_path / "recipe", backend=backend).inspect(defocused(LINE.part(16).pixels, 0.01))
    assert inspection.verdict is Verdict.FAULT


@pytest.mark.parametrize("pictures_kept", [True, False])
def test_a_version_that_was_saved_without_its_quality_tells_poor_pictures(recipe, backend, pictures_kept):
    folder = ism_desktop.load(recipe, backend=backend).folder
    stored = folder.load(1)
    folder.save(replace(stored, settings=replace(stored.settings, quality=None)), folder.load_training_set(1))
    if not pictures_kept:
        shutil.rmtree(recipe / "pictures")
    opened, pixels = ism_desktop.load(recipe, backend=backend), LINE.part(1).pixels
    spoilers = ["defocus 1%", "quarter size"] + ["defocus 1%, noise 8", "motion 4% down"] * pictures_kept
    assert {opened.inspect(SPOILERS[name](pixels)).verdict for name in spoilers} == {Verdict.FAULT}
    assert (opened.version, opened.inspect(pixels).verdict) == (2, Verdict.OK)


@needs_shared
def test_no_real_defect_passes_for_being_blurred_or_small(backend, tmp_path):
    ism_desktop.teach(tmp_path / "solar", sorted((SHARED / "solar/train/good").iterdir())[:40])
    solar = ism_desktop.load(tmp_path / "solar", backend=backend)
    defects = [decode(file.read_bytes()) for file in sorted((SHARED / "solar/test/defect").iterdir())[::4]]
    sharp = [inspection.verdict for inspection in solar.inspect_each(defects)]
    caught = [pixels for pixels, verdict in zip(defects, sharp, strict=True) if verdict is Verdict.NG]
    assert len(caught) >= 10
    for spoil in (SPOILERS["defocus 1%"], SPOILERS["quarter size"]):
        assert {inspection.verdict for inspection in solar.inspect_each(list(map(spoil, caught)))} == {Verdict.FAULT}
    for spoil in (SPOILERS["defocus 1%, noise 3"], SPOILERS["motion 4% down"], lambda each: enlarged_again(each, 0.25)):
        assert Verdict.OK not in {inspection.verdict for inspection in solar.inspect_each(list(map(spoil, caught)))}
