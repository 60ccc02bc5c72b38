"""One file of a data folder comes from a newer program. It is named as such, and left as it is."""

import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

import ism_desktop
from ism_desktop.core.imaging.preprocessing import Scale
from ism_desktop.core.progress import silent
from ism_desktop.session.session import Session
from ism_desktop.storage.documents import TooNew
from ism_desktop.storage.files import file_sha256
from ism_desktop.storage.history.database import SCHEMA_VERSION
from ism_desktop.storage.recipes import archive
from ism_desktop.storage.recipes.recipe_folder import MANIFEST, TRAINING_SET, RecipeFolder
from ism_desktop.storage.settings import SETTINGS, StationSettings, read_settings, write_settings
from ism_desktop.storage.window_state import WINDOW_STATE, WindowState, read_window_state, write_window_state
from ism_desktop.teaching import loading
from tests.support import contents, stored_parts, wait_for

RECIPE, LESSON = "recipes/plate/versions/0002/recipe.json", "recipes/plate/versions/0002/lesson.json"
KINDS = {"settings.json": SETTINGS, "desk.json": WINDOW_STATE, RECIPE: MANIFEST, LESSON: TRAINING_SET}


def make_newer(path, number=99):
    path.write_text(json.dumps({"format": number, "content": "in a form that is yet to be invented"}))


@pytest.mark.parametrize("newer", KINDS)
def test_one_kinds_format_says_nothing_about_the_others(home, newer):
    make_newer(home / newer, KINDS[newer].format + 1)
    folder, before = RecipeFolder(home / "recipes/plate"), contents(home)
    readers = read_settings, read_window_state, lambda: folder.load(2), lambda: folder.load_training_set(2)
    for name, read in zip(KINDS, readers, strict=True):
        if name == newer:
            with pytest.raises(TooNew, match="saved by a newer ISM Desktop"):
                read()
        else:
            assert read() not in (StationSettings(), WindowState())
    assert (len(stored_parts()), folder.load(1).settings.limit > 0) == (5, True)
    assert {name: data for name, data in contents(home).items() if name in before} == before


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("settings.json", lambda: write_settings(StationSettings())),
        ("desk.json", lambda: write_window_state(WindowState())),
    ],
)
def test_the_window_does_not_start_on_newer_settings_or_a_newer_draft_and_loses_nothing(home, name, write):
    kept = (home / name).read_bytes()
    make_newer(home / name)
    before = (home / name).read_bytes(), contents(home / "captures")
    for use in (Session, write):
        with pytest.raises(TooNew, match=f"{name} was saved by a newer ISM Desktop"):
            use()
    assert before[1] and ((home / name).read_bytes(), contents(home / "captures")) == before
    (home / name).write_bytes(kept)
    Session().close()  # The refused one has let go of the data folder.


def test_a_newer_history_stops_the_station_even_if_its_schema_cannot_be_parsed(home, command):
    with closing(sqlite3.connect(path := home / "history/history.sqlite")) as database:
        database.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = sql || ' NEW WORDS' WHERE name = 'audit';"
            f"PRAGMA user_version = {SCHEMA_VERSION + 1};"
        )
    before = path.read_bytes()
    with pytest.raises(TooNew, match="written by a newer ISM Desktop"):
        Session()
    assert "written by a newer ISM Desktop" in command("history").err
    assert (path.read_bytes() == before, (home / "history/damaged").exists()) == (True, False)


@pytest.mark.parametrize("member", ["archive.json", "versions/0001/recipe.json", "versions/0002/lesson.json"])
def test_a_newer_archive_is_not_called_damaged(home, member):
    with zipfile.ZipFile(home / "plate.ismrecipe") as old, zipfile.ZipFile(home / "new.ismrecipe", "w") as new:
        # A newer program may well keep its models under other names.
        for name in set(old.namelist()) - {member, "versions/0001/model.safetensors"}:
            new.writestr(name, old.read(name))
        new.writestr(member, '{"format": 99}')
    with pytest.raises(TooNew, match=r"^new\.ismrecipe was exported by a newer ISM Desktop"):
        archive.import_recipe(home / "new.ismrecipe", home / "recipes/new", silent)
    assert [path.name for path in (home / "recipes").iterdir()] == ["plate"]


@pytest.mark.parametrize("copy", [archive.export_recipe, archive.copy_recipe])
def test_a_newer_recipe_is_not_copied_without_the_files_that_this_program_does_not_know(home, copy):
    make_newer(home / RECIPE)
    with pytest.raises(TooNew, match="newer ISM Desktop"):
        copy(home / "recipes/plate", home / "copy", silent)
    assert not (home / "copy").exists()


def test_the_list_of_versions_tells_newer_from_damaged(home):
    make_newer(home / RECIPE)
    (home / "recipes/plate/versions/0001/recipe.json").write_text("{")
    with closing(Session()) as session:
        session.library.refresh()
        (entry,) = wait_for(lambda: session.poll() or session.library.entries)
    assert [(each.number, each.settings, each.too_new) for each in entry.versions] == [
        (2, None, True),
        (1, None, False),
    ]


@pytest.mark.parametrize(
    ("scales", "cause"),
    [
        ((Scale("vit-tiny", 1),), "needs the network 'vit-tiny', which this ISM Desktop does not have"),
        ((Scale("resnet50", 1), Scale("resnet50", 2)), "needs 2 scales"),
    ],
)
def test_a_recipe_says_which_network_or_scales_it_needs(home, command, scales, cause):
    manifest = MANIFEST.read(home / RECIPE)
    settings = replace(manifest.settings, view=replace(manifest.settings.view, scales=scales))
    MANIFEST.write(home / RECIPE, replace(manifest, settings=settings))
    result = command("inspect", home / "recipes/plate", home / "incoming/1.jpg")
    assert (result.status, cause in result.err, "damaged" in result.err) == (2, True, False)


def test_newer_cached_results_are_worked_out_again_and_not_written_over(home, backend, monkeypatch, caplog):
    monkeypatch.setattr(loading, "_TOLERANCE", -1)  # As on a back end that scores differently.
    key = file_sha256(home / RECIPE)[:16]
    cached = home / f"baselines/{key}.json", home / f"recalibrated/{key}/recipe.json"
    for path in cached:
        path.parent.mkdir(parents=True)
        make_newer(path)
    before = contents(home)
    assert ism_desktop.load(home / "recipes/plate", backend=backend).recalibrated
    assert [f"{path} was saved by a newer ISM Desktop" in caplog.text for path in cached] == [True, True]
    assert contents(home) == before
