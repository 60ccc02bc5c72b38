"""The window and the command, on the same recipe."""

import shutil

import ism_desktop
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.training_sets import Pile
from tests.support import save, write_parts

LINE = Simulation(71)


def check(hands):
    hands.go("teach")
    hands.press(hands.teach.save_button)
    hands.until(lambda: hands.teach.current == "saving", 300)


def sign_and_save(hands):
    hands.teach.saving.name.setText("Kim")
    hands.teach.saving.reason.setText("more parts")
    hands.press(hands.teach.saving.save_button)


def test_the_same_pictures_give_the_same_model_in_any_order_and_over_a_restart(on_line, saved, command, tmp_path):
    hands, other = on_line, shutil.copytree(saved[0], tmp_path / "other")
    unsorted = write_parts(tmp_path / "unsorted", (LINE.part(number).pixels for number in range(3)))
    good = write_parts(tmp_path / "good", (LINE.part(number).pixels for number in range(3, 6)))
    assert command("teach", other, "--add", "--unsorted", unsorted, "--good", good).status == 0

    first, *rest = training_sets.gather([good])[0]
    hands.editor.draft.add(Pile.GOOD, rest)
    hands.restart()
    hands.editor.draft.add(Pile.GOOD, [first])
    hands.add("good", unsorted, way=2)
    check(hands)
    sign_and_save(hands)
    hands.until(lambda: hands.station.recipe.version == 2)
    ours, theirs = hands.station.recipe.folder, RecipeFolder(other)
    assert ours.load_settings(2) == theirs.load_settings(2)
    models = [(folder.version_folder(2) / "model.safetensors").read_bytes() for folder in (ours, theirs)]
    assert models[0] == models[1]
    assert {example.batch for example in ours.load_training_set(2).unsorted} == {0}


def test_an_old_draft_goes_on_from_the_versions_that_were_saved_meanwhile(on_line, tmp_path):
    hands, folder = on_line, on_line.station.recipe.folder
    names = "window.png", "command.png", "late.png"
    files = [save(tmp_path / name, LINE.part(n, DefectKind.CHIP).pixels) for n, name in enumerate(names)]
    hands.editor.draft.add(Pile.BAD, training_sets.gather(files[:1])[0])
    hands.close()
    ism_desktop.teach(folder.path, bad=files[1:2], add=True)
    hands.open()
    check(hands)
    hands.told("Version 2 was saved meanwhile")

    late = training_sets.add(folder.load_training_set(2), Pile.BAD, training_sets.gather(files[2:])[0])
    folder.save(folder.load(2), late)
    sign_and_save(hands)
    hands.told("Another version was saved meanwhile")
    assert (folder.latest(), hands.editor.draft.unsaved) == (3, True)
    check(hands)
    sign_and_save(hands)
    hands.until(lambda: hands.station.recipe.version == 4)
    assert set(names) <= {example.name for example in folder.load_training_set(4).bad}
    assert (folder.load_record(4).who, folder.load_record(4).why) == ("Kim", "more parts")
