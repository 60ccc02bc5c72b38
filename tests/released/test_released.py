"""What a released version has stored opens whole, in another place than where it was made."""

import contextlib
import json
import sys
import zipfile
from dataclasses import asdict

import pytest

import ism_desktop
from ism_desktop.core.imaging.preprocessing import Scale
from ism_desktop.core.progress import silent
from ism_desktop.core.records import Box, Spot
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.session.session import Session
from ism_desktop.storage.documents import DocumentKind
from ism_desktop.storage.recipes import archive
from ism_desktop.storage.recipes.recipe_folder import MANIFEST, RecipeFolder
from ism_desktop.storage.settings import read_settings, write_settings
from ism_desktop.storage.window_state import read_window_state, write_window_state
from tests.support import audit_events, contents, save, stored_parts, wait_for


@pytest.fixture
def session():
    with contextlib.closing(Session()) as opened:
        yield opened


@pytest.mark.parametrize("exported", [False, True])
def test_a_recipe_has_both_its_versions_with_all_that_taught_them(home, backend, exported):
    path = home / "recipes" / ("imported" if exported else "plate")
    if exported:
        archive.import_recipe(home / "plate.ismrecipe", path, silent)
    folder = RecipeFolder(path)
    assert (folder.versions(), folder.load(2).settings.limit) == ([1, 2], 45)
    for version in folder.versions():
        taught, settings = folder.load_training_set(version), folder.load(version).settings
        assert [len(each) for each in (taught.good, taught.bad, taught.bad[0].clicks, taught.empty)] == [16, 1, 1, 3]
        assert all(example.path.is_file() for example in taught.examples)
        assert (settings.view.framing.ignored, settings.belt is not None) == ((Box(0, 0, 40, 16),), True)
    recipe = ism_desktop.load(path, backend=backend)
    assert [recipe.inspect(home / f"incoming/{number}.jpg").verdict for number in (1, 2, 4)] == ["OK", "NG", "NG"]


@pytest.mark.parametrize("detail", [1, 3])
def test_a_recipe_gets_resnet_50_and_one_scale_at_its_detail(home, detail):
    first, path = DocumentKind(dict), home / "recipes/plate/versions/0001/recipe.json"
    content = first.read(path)
    content["settings"]["view"]["framing"]["detail"] = detail
    first.write(path, content)
    view = MANIFEST.read(path).settings.view
    assert (view.scales, view.input_size[0]) == ((Scale("resnet50", detail),), 16 * detail * view.blocks[0])


def test_old_versions_stay_as_they_are_beside_a_new_one_and_travel_with_it(home, backend):
    folder = RecipeFolder(home / "recipes/plate")
    before = contents(folder.path)
    ism_desktop.load(folder.path, backend=backend)
    assert contents(folder.path) == before
    folder.save(folder.load(1), folder.load_training_set(1))
    assert before.items() < contents(folder.path).items()
    written = json.loads((folder.version_folder(3) / "recipe.json").read_bytes())
    assert written["format"] == 2
    assert written["content"]["settings"]["view"]["scales"] == [{"network": "resnet50", "detail": 1}]
    archive.export_recipe(folder.path, file := home / "mixed.ismrecipe", silent)
    with zipfile.ZipFile(file) as packed:
        assert json.loads(packed.read("archive.json")) == {"format": 1}
    archive.import_recipe(file, imported := home / "recipes/mixed", silent)
    assert contents(imported) == contents(folder.path)
    assert RecipeFolder(imported).load_settings(3) == folder.load_settings(1)


@pytest.mark.parametrize(
    ("name", "read", "write"),
    [("settings", read_settings, write_settings), ("desk", read_window_state, write_window_state)],
)
def test_the_settings_and_the_draft_keep_their_old_file_when_they_are_first_saved(home, name, read, write):
    path, copy = home / f"{name}.json", home / f"{name}.format1.json"
    old, content = path.read_bytes(), read()
    assert not copy.exists()
    write(content)
    assert (copy.read_bytes(), json.loads(path.read_bytes())["format"], read()) == (old, 2, content)
    assert copy.stat().st_mode == path.stat().st_mode
    assert name != "settings" or sys.platform == "win32" or copy.stat().st_mode & 0o777 == 0o600


def test_the_settings_and_the_draft_are_as_they_were_left(session, home):
    settings, draft = session.station.settings, session.editor.draft
    assert (settings.name, settings.modbus.port, settings.keep.days) == ("Presse 3", 5021, 36_500)
    assert settings.recipes == {7: str(home / "recipes/plate")}
    assert session.access.locked
    session.access.unlock("2468")
    assert (draft.recipe, draft.unsaved, len(draft.training_set.good)) == (home / "recipes/plate", True, 17)
    assert (draft.training_set.bad[1].clicks, draft.training_set.bad[1].defect) == ((Spot(100, 80),), "no hole")
    assert all(example.path.is_file() for example in draft.training_set.examples)


def test_the_history_can_be_read_before_its_upgrade_and_goes_on_after_it(home, open_station):
    left = json.loads((home / "parts.json").read_text())
    assert [asdict(part) for part in stored_parts()] == left
    plant = open_station(save(home / "more/6.png", Simulation(0).part(1).pixels).parent)
    assert [part.number for part in stored_parts(6)] == [1, 2, 3, 4, 5, 6]
    assert [asdict(part) for part in stored_parts()[:5]] == left
    assert [plant.recorder.as_judged(part).heat is not None for part in stored_parts()[:4]] == [True] * 4
    assert wait_for(lambda: "correction: part 2 (NG): defect no hole" in audit_events())
    assert plant.snapshot.lot == "L-2027"
