import json
import shutil

import numpy as np
import pytest

from ism_desktop.core.errors import Refusal
from ism_desktop.storage.recipes import recipe_folder
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder, example_bytes


def test_a_recipe_comes_back_as_it_was_taught(recipe, saved):
    taught, folder = saved[1].taught, RecipeFolder(recipe)
    loaded, training_set = folder.load(1), folder.load_training_set(1)
    assert loaded.settings == taught.recipe.settings
    for name, array in taught.recipe.model.arrays().items():
        assert np.abs(loaded.model.arrays()[name] - array).max() <= (5e-4 if name == "local" else 0)
    for stored, original in zip(training_set.examples, taught.training_set.examples, strict=True):
        assert stored.path.is_relative_to(recipe)
        assert (stored.name, stored.clicks, example_bytes(stored)) == (
            original.name,
            original.clicks,
            original.path.read_bytes(),
        )


def test_versions_share_their_pictures_and_leave_each_other_alone(recipe):
    folder = RecipeFolder(recipe)
    before = {path: path.read_bytes() for path in recipe.rglob("*.*")}
    assert folder.save(folder.load(1), folder.load_training_set(1)) == 2
    assert {path: path.read_bytes() for path in before} == before
    assert {path.parent.name for path in set(recipe.rglob("*.*")) - set(before)} == {"0002"}


def test_a_save_that_fails_half_way_leaves_the_last_version(recipe, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    folder = RecipeFolder(recipe)
    monkeypatch.setattr(recipe_folder, "write_atomically", full_disk)
    with pytest.raises(OSError, match="No space"):
        folder.save(folder.load(1), folder.load_training_set(1))
    assert [path.name for path in (recipe / "versions").iterdir()] == ["0001"]
    assert folder.load(folder.latest()).settings.limit > 0


def test_opening_needs_no_pictures(recipe):
    shutil.rmtree(recipe / "pictures")
    (recipe / "versions/0001/lesson.json").unlink()
    assert RecipeFolder(recipe).load(1).settings.summary.good_pictures == 40


@pytest.mark.parametrize("name", ["recipe.json", "model.safetensors", "lesson.json"])
def test_any_damage_is_noticed_and_named(recipe, name):
    path, folder, random = recipe / "versions/0001" / name, RecipeFolder(recipe), np.random.default_rng(0)
    whole = path.read_bytes()
    damaged = [b"", whole[: len(whole) // 2], b"[]", b"[" * 100_000]
    for place in random.integers(40, len(whole), 10):
        damaged.append(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
    for data in [*damaged, None]:
        path.unlink() if data is None else path.write_bytes(data)
        with pytest.raises(Refusal, match=f"is damaged: {name}.*teach it again"):
            folder.load_training_set(1) if name == "lesson.json" else folder.load(1)


def test_other_line_endings_are_no_damage(recipe):
    path = recipe / "versions/0001/recipe.json"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert RecipeFolder(recipe).load(1).settings.limit > 0


def test_a_newer_format_asks_for_an_update(recipe):
    (recipe / "versions/0001/recipe.json").write_text('{"format": 99}')
    with pytest.raises(Refusal, match="newer ISM Desktop"):
        RecipeFolder(recipe).load(1)


def test_a_lesson_cannot_point_outside_its_recipe(recipe):
    path = recipe / "versions/0001/lesson.json"
    training_set = json.loads(path.read_text())["content"]
    training_set["good"][0]["path"] = "../../elsewhere.png"
    recipe_folder.TRAINING_SET.write(path, training_set)
    with pytest.raises(Refusal, match="outside the recipe"):
        RecipeFolder(recipe).load_training_set(1)
