import contextlib
import re
import zipfile

import pytest

from ism_desktop.core.errors import Refusal
from ism_desktop.core.progress import silent
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.session import camera_delay, connection_tests
from ism_desktop.storage.recipes import archive
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.storage.settings import read_settings
from tests.rigs.peers import MjpegCamera, Plc, free_port
from tests.support import audit_events


def test_recipes_are_renamed_duplicated_exported_imported_numbered_and_taken_back(on_line, tmp_path, home):
    hands, page = on_line, on_line.setup.recipes

    def names():
        hands.idle()
        return [page.table.item(row, 0).text().split("\n")[0] for row in range(page.table.rowCount())]

    hands.go("setup", "recipes")
    hands.press(page.number_button)
    hands.answer("7")
    hands.press(page.rename_button)
    hands.answer("Cap 1.5")
    assert (names(), hands.station.recipe.name, hands.editor.draft.name) == (["Cap 1.5"], "Cap 1.5", "Cap 1.5")
    assert read_settings().recipes == {7: str(home / "recipes/Cap 1.5")}
    hands.press(page.duplicate_button)
    hands.press(page.export_button)
    hands.choose(tmp_path)
    hands.idle()
    hands.pick(page.add_button, "Import")
    hands.choose(tmp_path / "Cap 1.5.ismrecipe")
    assert names() == ["Cap 1.5", "Cap 1.5 2", "Cap 1.5 3"]
    hands.select(page.table, 2)
    hands.press(page.use_button)
    hands.until(lambda: hands.title.text() == "Cap 1.5 3")

    folder = hands.station.recipe.folder
    folder.save(folder.load(1), folder.load_training_set(1))
    hands.go("setup", "recipes")
    hands.until(lambda: page.versions.rowCount() == 2)
    hands.select(page.versions, 1)
    hands.press(page.back_button)
    hands.answer("Kim", "too strict")
    hands.until(lambda: hands.station.recipe.version == 3)
    logged = "version restored: Cap 1.5 3 version 1, as version 3. too strict Compared with version 2"
    hands.until(lambda: any(event.startswith(logged) for event in audit_events()))
    hands.until(lambda: page.versions.rowCount() == 3)
    assert [page.versions.item(row, 2).text() for row in (0, 1)] == ["Kim\ntoo strict", ""]
    hands.told("Kim: It goes back to version 1. too strict")


@pytest.mark.parametrize("damage", ["cut", "picture", "no model", "not a recipe"])
def test_a_damaged_recipe_file_is_refused_and_leaves_nothing_behind(saved, tmp_path, damage):
    whole, broken, recipes = tmp_path / "whole.zip", tmp_path / "broken.zip", tmp_path / "recipes"
    archive.export_recipe(saved[0], whole, silent)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(broken, "w") as target:
        target.writestr("../outside.txt", "x")
        for name in source.namelist() if damage != "not a recipe" else ():
            if not (damage == "no model" and name.endswith("safetensors")):
                target.writestr(name, source.read(name) + b"x" * (damage == "picture" and name.endswith("png")))
    if damage == "cut":
        broken.write_bytes(broken.read_bytes()[:-5000])
    with pytest.raises(Refusal, match=r"broken\.zip is damaged"):
        archive.import_recipe(broken, recipes / "new", silent)
    assert not list(recipes.glob("*"))
    archive.import_recipe(whole, recipes / "new", silent)
    assert RecipeFolder(recipes / "new").load_settings(1) == RecipeFolder(saved[0]).load_settings(1)


def test_the_pin_guards_settings_limits_and_sources_and_is_stored_hashed(on_line, home):
    hands = on_line
    hands.go("setup", "station")
    hands.press(hands.setup.pages["station"].findChildren(type(hands.start_button))[0])
    hands.answer("135790", "135790")
    assert "135790" not in (home / "settings.json").read_text()
    hands.restart()
    hands.go("run")
    hands.pick(hands.run.source_button, "Simulated")
    hands.told("needs the engineer's PIN")
    assert not hands.station.running
    hands.go("setup")
    keypad = hands.setup.keypad
    for pin, opens in (("1111", False), ("135790", True)):
        for digit in pin:
            hands.press(keypad.digits[digit])
        hands.press(keypad.unlock_button)
        assert hands.setup.recipes.isVisible() == opens
    hands.session.access.lock()
    for cause in ["not the engineer's"] * 5 + ["Too many"]:
        with pytest.raises(Refusal, match=cause):
            hands.session.access.unlock("0000")


def test_each_kind_of_setting_has_a_test_that_can_fail(on_line, monkeypatch, home):
    pytest.importorskip("pymodbus")
    hands = on_line
    hands.go("setup", "camera")
    page = hands.setup.pages["camera"]
    with contextlib.closing(MjpegCamera(Simulation(0).part(0).pixels)) as camera:
        hands.pick(page.findChildren(type(hands.start_button))[0], "Network camera")
        hands.answer(camera.address, "admin", "p@ss/word")
        hands.press(page.tests["camera"])
        hands.told("The source works. 640 x 480")
        monkeypatch.setattr(connection_tests, "PATIENCE_S", 2)
        hands.pick(page.controls["trigger"], "Automatic")
        hands.press(page.tests["trigger"])
        hands.told("No trigger came")
    hands.press(page.tests["camera"])
    hands.told("camera")
    hands.idle()
    assert "works" not in hands.message
    hands.type(page.controls["deadline_ms"], "soon")
    hands.press(page.save_button)
    hands.told("no value for")

    hands.go("setup", "modbus")
    page, port = hands.setup.pages["modbus"], free_port()
    hands.pick(page.controls["modbus.on"], "Yes")
    hands.type(page.controls["modbus.port"], str(port))
    hands.type(page.controls["plc_timeout_s"], "1,5")
    hands.press(page.tests["modbus"])
    hands.idle()
    hands.told("The PLC is not heard")
    plc = Plc(port)
    hands.press(page.tests["modbus"])
    hands.until(lambda: plc.read() and "The link works" in hands.message)
    hands.go("setup", "history")
    hands.press(hands.setup.pages["history"].tests["history"])
    hands.told("can be written")
    assert read_settings().plc_timeout_s == 1.5
    assert not [event for event in audit_events() if "ss/word" in event or "p%40ss" in event]


def test_it_can_start_inspecting_by_itself(on_line, tmp_path):
    hands = on_line
    hands.pick(hands.run.source_button, "Simulated")
    hands.go("setup", "station")
    hands.pick(hands.setup.pages["station"].controls["start_inspecting"], "Yes")
    hands.key("Ctrl+S")
    (entry,) = tmp_path.glob("config/autostart/*.desktop")
    assert f'Exec=env "ISM_DESKTOP_HOME={tmp_path}/home"' in entry.read_text()
    hands.restart()
    hands.until(lambda: hands.run.tile.state == "OK")
    hands.session.change_settings({"start_inspecting": False})
    assert not entry.exists()


def test_a_network_camera_s_delay_is_measured_before_a_trigger_may_use_it(on_line, monkeypatch):
    monkeypatch.setattr(camera_delay, "BEAT_S", 0.3)
    hands, scene = on_line, Simulation(0).part(0).pixels
    hands.go("setup", "camera")
    page = hands.setup.pages["camera"]
    with contextlib.closing(MjpegCamera(scene, rate=15, late_s=0.4)) as camera:
        hands.pick(page.findChildren(type(hands.start_button))[0], "Network camera")
        hands.answer(camera.address, "", "")
        hands.pick(page.controls["trigger"], "Key")
        hands.press(page.save_button)
        with pytest.raises(Refusal, match="Measure the delay"):
            hands.station.start()
        hands.press(page.measure_button)
        for order, shown in (("Cover", scene // 20), ("Uncover", scene), ("Cover", scene // 20)):
            hands.until(lambda order=order: re.fullmatch(f"{order} .* NOW", page.cue.text()))
            camera.scene = shown
        hands.told("The camera needs a delay")
        assert read_settings().trigger_delay_ms == int(page.controls["trigger_delay_ms"].text()) >= 400
        assert not hands.cramped()
        hands.station.start()
