import csv
import io
import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from ism_desktop.storage.pictures import decode
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from tests.support import python, save


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_teach_says_what_it_learned_and_names_what_it_left_out(command, parts, tmp_path, home):
    good = shutil.copytree(parts.good, tmp_path / "good" / "Shift A").parent
    (good / "Thumbs.db").write_bytes(b"\xd0\xcf")
    (good / "cut.PNG").write_bytes((parts.new_good / "part 0.png").read_bytes()[:9000])
    result = command("teach", tmp_path / "new", "--good", good, "--bad", parts.bad, "--clicks", parts.clicks)
    assert result.status == 0
    assert "Left out cut.PNG: The file is cut off" in result.out
    learned, limit, false_rejects, escapes = result.out.splitlines()[-4:]
    assert learned == "Learned from 40 good pictures (40 distinct parts) and 5 defects in 5 pictures."
    assert limit == f"Reject limit: {RecipeFolder(tmp_path / 'new').load(1).settings.limit:.1f}"
    assert "of 40 parts" in false_rejects
    assert "could be up to 45% (0 of 5 parts)" in escapes
    assert len(list((tmp_path / "new/pictures").iterdir())) == 45
    assert "Back end: " in (home / "logs/ism-desktop.log").read_text()


def test_teach_keeps_its_settings_until_they_are_given_anew(command, recipe, parts):
    assert command("teach", recipe, "--ignore", "0,0,50,50", "--false-rejects", "0,5%").status == 0
    result = command("teach", recipe, "--unsorted", parts.good, "--region", "80,60,480,360")
    training_set = RecipeFolder(recipe).load_training_set(3)
    assert (len(training_set.framing.ignored), len(training_set.framing.regions), training_set.rule.false_rejects) == (
        1,
        1,
        0.005,
    )
    assert "of 40 unsorted pictures were set aside" in result.out
    assert "are replaced, its 5 with defects too" in result.out
    assert len((recipe / "review.csv").read_text().splitlines()) == 41
    assert command("teach", recipe, "--ignore", "none", "--limit", "auto").status == 0
    training_set = RecipeFolder(recipe).load_training_set(4)
    assert (training_set.framing.ignored, len(training_set.framing.regions), training_set.rule.false_rejects) == (
        (),
        1,
        None,
    )


def test_inspect_writes_a_row_and_a_heat_map_for_each_picture(command, recipe, parts, station, tmp_path):
    table, maps = tmp_path / "out" / "results.csv", tmp_path / "maps"
    twin = save(tmp_path / "twin" / "part 0.png", decode((parts.new_good / "part 1.png").read_bytes()))
    assert (
        command("inspect", recipe, parts.new_good, parts.new_bad, twin, "--csv", table, "--heatmaps", maps).status == 0
    )
    assert table.read_text().splitlines()[0] == "image,score,threshold,verdict,x,y,reason"
    rows = list(csv.DictReader(io.StringIO(table.read_text())))
    assert [row["verdict"] for row in rows] == ["OK"] * 12 + ["NG"] * 10 + ["OK"]
    for row in rows:
        direct = station.inspect(row["image"])
        expected = direct.score, direct.limit, round(direct.spot.x), round(direct.spot.y)
        assert [float(row[name]) for name in ("score", "threshold", "x", "y")] == pytest.approx(expected, abs=1e-3)
    assert [decode(file.read_bytes()).shape for file in maps.iterdir()] == [(480, 640, 3)] * 23


def test_a_second_run_replaces_its_own_results_and_takes_no_heat_map_for_a_part(command, recipe, parts, tmp_path):
    today, table = shutil.copytree(parts.bad, tmp_path / "heute früh"), tmp_path / "results.csv"
    for _ in range(2):
        assert command("inspect", recipe, today, "--csv", table, "--heatmaps", today / "maps").status == 0
        assert (len(table.read_bytes().splitlines()), len(list((today / "maps").iterdir()))) == (6, 5)
        assert command("history", "--csv", tmp_path / "parts.csv").status == 0
        assert command("history", "--audit", "--csv", tmp_path / "audit.csv").status == 0


def test_a_switch_takes_one_and_zero(command):
    assert command("settings", "modbus.on=1").out == "modbus.on: False to True\n"
    assert command("settings", "modbus.on=0").out == "modbus.on: True to False\n"


def test_bad_pictures_are_faults_and_the_run_goes_on(command, recipe, parts, tmp_path, monkeypatch):
    whole = (parts.new_good / "part 0.png").read_bytes()
    monkeypatch.chdir(tmp_path)
    files = {"=1+1.png": whole[:-3000], "b.jpg": b"", "c.bmp": b"not a picture", "d.png": whole}
    for name, data in files.items():
        Path(name).write_bytes(data)
    result = command("inspect", recipe, *files)
    rows = list(csv.DictReader(io.StringIO(result.out)))
    assert result.status == 1
    assert [(row["verdict"], bool(row["reason"]), row["score"] == "") for row in rows[:3]] == [
        ("FAULT", True, True)
    ] * 3
    assert (rows[0]["image"], rows[3]["verdict"]) == ("./=1+1.png", "OK")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("teach {recipe} --good {empty}", "has no pictures"),
        ("teach {recipe} --good {bad}", "Too few good pictures: 5"),
        ("teach {recipe} --good {good} --bad {good}", "is also the good picture"),
        ("teach {recipe} --bad {bad} --clicks {outside}", "lies outside dent.png"),
        ("teach {recipe} --bad {bad} --clicks {unknown}", "'nothing.png' is not among"),
        ("teach {recipe} --good {good} --clicks {unknown}", "Give that folder too"),
        ("teach {recipe} --region 0,0,700,10", "reaches outside"),
        ("teach {recipe} --region 1,2,3", "is not an area"),
        ("teach {recipe} --false-rejects 0.01", "could mean 0.01% or 1%"),
        ("teach {recipe} --limit nan", "the limit must be above 20"),
        ("teach {empty}", "Give pictures of good parts"),
        ("teach {bad} --good {good}", "exists and is not a recipe"),
        ("inspect {empty} {good}", "There is no recipe"),
        ("inspect {recipe} {empty}", "has no pictures"),
        ("inspect {recipe} {good} --version 7", "has no version 7"),
        ("inspect {recipe} {good} --csv {empty}", "is not written over"),
        ("inspect {recipe} {good} --csv {unknown}", "holds something else"),
        ("history --csv {unknown}", "holds something else"),
        ("bench {recipe} {good} --json {recipe}/versions/0001/recipe.json", "holds something else"),
        ("evaluate {recipe} --good {good} --bad {bad} --report {unknown}", "holds something else"),
        ("settings modbus.host=127.0.0.1:5020", "the port has its own setting"),
        ("settings modbus.on=maybe", "give yes or no"),
        ("inspect {recipe} {good} --heatmaps {unknown}/maps", "Check the path"),
        ("bench {recipe} {unknown}", "None of the pictures can be inspected"),
        ("evaluate {recipe} --good {good} --bad {bad}", "taught on all the good pictures"),
        ("frobnicate", "invalid choice"),
    ],
)
def test_refusals_name_their_cause_and_lose_nothing(command, recipe, parts, tmp_path, arguments, cause):
    places = {"recipe": recipe, "good": parts.good, "bad": parts.bad, "empty": tmp_path / "empty"}
    places["empty"].mkdir()
    for name, row in (("outside", "dent.png,640,10"), ("unknown", "nothing.png,1,1")):
        places[name] = tmp_path / f"{name}.csv"
        places[name].write_text(f"image,x,y\n{row}")
    before = snapshot(recipe)
    result = command(*(word.format(**places) for word in arguments.split()))
    assert (result.status, cause in result.err) == (2, True), result.err
    assert snapshot(recipe) == before


def test_a_damaged_version_is_refused_and_an_earlier_one_still_works(command, recipe, parts):
    shutil.copytree(recipe / "versions/0001", recipe / "versions/0002")
    (recipe / "versions/0002/model.safetensors").write_bytes(b"x")
    result = command("inspect", recipe, parts.new_good)
    assert (result.status, "Version 2 of the recipe" in result.err, result.out) == (2, True, "")
    assert command("inspect", recipe, parts.new_good, "--version", "1").status == 0


def test_bench_writes_its_figures_and_saves_nothing(command, recipe, parts, backend, tmp_path):
    before = snapshot(recipe)
    assert command("bench", recipe, parts.good, "--json", tmp_path / "bench.json").status == 0
    figures = json.loads((tmp_path / "bench.json").read_text())
    assert figures["backend"] == backend.name
    assert 0 < figures["frame_ms_p50"] <= figures["frame_ms_p99"]
    assert figures["reteach_s"] > 0
    assert snapshot(recipe) == before


def test_evaluate_counts_mistakes_and_leaves_out_taught_pictures(command, recipe, parts, tmp_path):
    good, bad = shutil.copytree(parts.new_good, tmp_path / "good"), shutil.copytree(parts.new_bad, tmp_path / "bad")
    shutil.copy(parts.good / "part 3.png", good / "renamed.png")
    shutil.move(bad / "chip 0.png", good / "R&D 'chip'.png")
    shutil.move(good / "part 0.png", bad / "fine.png")
    result = command("evaluate", recipe, "--good", good, "--bad", bad, "--report", tmp_path / "report.html")
    assert result.status == 0
    assert f"Left out, since the recipe was taught on it: {good / 'renamed.png'}" in result.out
    assert "False rejects: 1 of 12 good pictures" in result.out
    assert "Escapes: 1 of 10 defective pictures" in result.out
    assert "plain subspace method" in result.out
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (report.count("<svg"), report.count("data:image/jpeg")) == (2, 2)
    assert "R&amp;D &#39;chip&#39;.png" in report
    assert "renamed.png" in report


def test_accuracy_measures_a_set_in_the_mvtec_layout(command, parts, tmp_path):
    for source, name in ((parts.good, "train/good"), (parts.new_good, "test/good"), (parts.new_bad, "test/mixed")):
        shutil.copytree(source, tmp_path / "plates" / name)
    for name, spot in parts.truth.items():
        mask = cv2.circle(np.zeros((480, 640), np.uint8), (int(spot.x), int(spot.y)), 45, 255, cv2.FILLED)
        save(tmp_path / "plates/ground_truth/mixed" / name.replace(".png", "_mask.png"), mask)
    assert command("accuracy", tmp_path / "plates", "--draws", "1", "--json", tmp_path / "a.json").status == 0
    ((figures,),) = json.loads((tmp_path / "a.json").read_text())["draws"].values()
    assert figures["auroc"] > 0.95
    assert figures["pixel_auroc"] > 0.9
    assert figures["spot_on_mask"] >= 0.8


def test_the_commands_run_with_no_qt_and_on_the_cpu_with_no_torch(parts, tmp_path):
    script = f"""
import pkgutil, runpy, sys
sys.modules.update(PySide6=None, shiboken6=None, pyqtgraph=None)
from ism_desktop import cli, __path__
assert cli.dispatch(["teach", {str(tmp_path / "r")!r}, "--good", {str(parts.new_good)!r}], None) == 0
assert cli.dispatch(["inspect", {str(tmp_path / "r")!r}, {str(parts.bad)!r}], None) == 0
assert "torch" not in sys.modules
for module in pkgutil.walk_packages(__path__, "ism_desktop."):
    if not module.name.startswith("ism_desktop.ui"):
        __import__(module.name)
runpy.run_path("main.py", run_name="__main__")
"""
    result = python("-c", script, ISM_DESKTOP_BACKEND="openvino")
    assert (result.returncode, "The window cannot start" in result.stderr) == (2, True), result.stderr


def test_telemetry_is_off_before_any_library_is_imported():
    switches = ["OPENVINO_TELEMETRY_OPTOUT", "NNCF_CI", "ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"]
    script = f"import ism_desktop, os, sys; print(*map(os.environ.get, {switches}), 'numpy' in sys.modules)"
    assert python("-c", script, CI=None, **dict.fromkeys(switches, "0")).stdout.split() == ["1"] * 4 + ["False"]
