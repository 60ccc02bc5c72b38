import pytest

from ism_desktop.storage.recipes.recipe_names import recipes_folder
from tests.rigs.hands import Hands


@pytest.fixture
def hands(qtbot, qapp, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    opened = Hands()
    yield opened
    opened.close()


@pytest.fixture
def on_line(hands, recipe):
    """The window with the taught recipe 'plate' on the line, stopped."""
    recipes_folder().mkdir()
    recipe.rename(recipes_folder() / "plate")
    hands.press(hands.home.open_button)
    hands.press(hands.setup.recipes.use_button)
    hands.until(lambda: hands.window.current == "run" and hands.editor.draft.recipe)
    return hands
