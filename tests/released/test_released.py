"""What a released version has stored opens whole, in another place than where it was made."""

import contextlib
import json
import tarfile
from dataclasses import asdict
from pathlib import Path

import pytest

import ism_desktop
from ism_desktop.core.progress import silent
from ism_desktop.core.records import Box, Spot
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.session.session import Session
from ism_desktop.storage.recipes import archive
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from tests.support import audit_events, save, stored_parts, wait_for


@pytest.fixture(autouse=True)
def released(home):
    with tarfile.open(Path(__file__).with_name("2ba11e4.tar.xz")) as packed:
        packed.extractall(home, filter="data")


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
