"""Files that are wrong although their checksums are right. Each must be refused, or else be usable."""

import contextlib
import copy
import io
import json
import shutil
import zipfile
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ism_desktop.core.errors import Refusal
from ism_desktop.core.imaging.drift import DriftWatch
from ism_desktop.core.imaging.preprocessing import Preprocessor
from ism_desktop.core.progress import silent
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.storage.files import sha256
from ism_desktop.storage.recipes import archive
from ism_desktop.storage.recipes.recipe_folder import MANIFEST, RecipeFolder
from ism_desktop.storage.settings import StationSettings, changed, flattened, read_settings, write_settings
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.features import plan_belt

fuzzed = settings(max_examples=4 * settings().max_examples, suppress_health_check=[HealthCheck.function_scoped_fixture])
NUMBERS = [-1, 0, 1, 3, 255, 10**6, 2**31, 10**30, 10**400, -0.5, 1e-300, 1e300, float("nan"), float("inf")]
VALUES = st.sampled_from([*NUMBERS, None, True, "", "../../x", "/etc/x", "a\0", "\ud800", "é" * 9999, [], [[]], {}])


def places(value, path=()):
    """Every place in a document, but of a long list only its start."""
    inner = value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    return [place for key, each in inner for place in [(*path, key), *places(each, (*path, key))]]


def forge(path, content, number):
    checksum = sha256(json.dumps(content, sort_keys=True).encode())
    path.write_text(json.dumps({"format": number, "sha256": checksum, "content": content}))


@contextlib.contextmanager
def altered(path, data):
    whole = path.read_bytes()
    content = holder = json.loads(whole)["content"]
    *way, last = data.draw(st.sampled_from(places(content)))
    for key in way:
        holder = holder[key]
    if data.draw(st.integers(0, 9)):
        holder[last] = copy.deepcopy(data.draw(VALUES))
    else:
        del holder[last]
    forge(path, content, data.draw(st.integers(1, json.loads(whole)["format"])))
    try:
        with contextlib.suppress(Refusal):
            yield
    finally:
        path.write_bytes(whole)


@pytest.fixture
def small(saved, tmp_path):
    """A whole recipe with a tiny model and two pictures."""
    taught, folder = saved[1].taught, RecipeFolder(tmp_path / "small")
    view = replace(taught.recipe.settings.view, blocks=(2, 2))
    model, blend = taught.recipe.model, taught.recipe.model.blend
    blend = replace(blend, offsets=blend.offsets[:4], match_floors=blend.match_floors[:4])
    model = replace(model, shared=model.shared[:1], local=model.local[:4, :1], blend=blend)
    training_set = replace(taught.training_set, good=taught.training_set.good[:1], bad=taught.training_set.bad[:1])
    training_set = replace(training_set, empty=training_set.good)
    kept = replace(taught.recipe.settings, view=view, belt=plan_belt(training_set))
    folder.save(
        replace(taught.recipe, settings=kept, model=model, probes=taught.recipe.probes[:, :32, :32]), training_set
    )
    return folder


@fuzzed
@given(st.data())
def test_a_recipes_settings(small, data):
    with altered(small.version_folder(1) / "recipe.json", data):
        taught = small.load(1).settings
        DriftWatch(taught.normal)
        preprocessor = Preprocessor(taught.view)
        assert preprocessor.prepare(Simulation(0).part(0).pixels).pixels.shape == (32, 32, 3)
        assert taught.belt is None or taught.belt.shrink(np.zeros((480, 640), np.uint8)).ndim == 3


@fuzzed
@given(st.data())
def test_a_recipes_lesson(small, tmp_path, data):
    with altered(small.version_folder(1) / "lesson.json", data):
        training_set, before = training_sets.continued(small, 1), set(tmp_path.rglob("*"))
        assert all(example.path.parent == small.path / "pictures" for example in training_set.examples)
        added = small.version_folder(small.save(small.load(1), training_set))
        shutil.rmtree(added)
        assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("name", ["scale", "shared", "local", "match", "weights", "offsets", "match_floors", "probes"])
@pytest.mark.parametrize("change", [lambda _: None, lambda a: a[:0], lambda a: a * np.nan, lambda a: a.ravel()[1:]])
def test_a_recipes_model(small, name, change):
    folder = small.version_folder(1)
    arrays = safetensors.numpy.load_file(folder / "model.safetensors")
    arrays[name] = change(arrays[name])
    (folder / "model.safetensors").write_bytes(
        data := safetensors.numpy.save({n: a for n, a in arrays.items() if a is not None})
    )
    forge(
        folder / "recipe.json",
        json.loads((folder / "recipe.json").read_bytes())["content"] | {"model_sha256": sha256(data)},
        MANIFEST.format,
    )
    with pytest.raises(Refusal, match="is damaged"):
        small.load(1)


@fuzzed
@given(st.data())
def test_the_settings(home, data):
    source = SourceChoice(data.draw(st.sampled_from([SourceKind.USB, SourceKind.SIMULATED])), "1")
    write_settings(changed(StationSettings(source=source), {"recipes.1": "plate"}))
    with altered(home / "settings.json", data):
        read = read_settings()
        assert "deadline_ms" in flattened(read)
        assert read.source is None or create_source(read.source, TriggerMode.EVERY)  # Made, and never opened.


@fuzzed
@given(st.lists(st.tuples(st.integers(-700, 120), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_recipe_file_with_changed_headers(small, tmp_path, changes):
    archive.export_recipe(small.path, file := tmp_path / "a.ismrecipe", silent)
    data = bytearray(file.read_bytes())
    for place, value in changes:
        data[place] = value
    file.write_bytes(data)
    (recipes := tmp_path / "recipes").mkdir(exist_ok=True)
    before = set(tmp_path.rglob("*"))
    with contextlib.suppress(Refusal):
        archive.import_recipe(file, recipes / "new", silent)
        assert RecipeFolder(recipes / "new").load_settings(1) == small.load_settings(1)
        shutil.rmtree(recipes / "new")
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_recipe_file_that_swells_is_refused_unread(tmp_path, method, monkeypatch):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as packed:
        packed.writestr("versions/0001/model.safetensors", bytes(5_000_000))
    (tmp_path / "a.ismrecipe").write_bytes(file.getvalue())
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(Refusal, match="is damaged"):
        archive.import_recipe(tmp_path / "a.ismrecipe", tmp_path / "new", silent)
