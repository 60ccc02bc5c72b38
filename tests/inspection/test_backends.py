import gc
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import openvino
import pytest
import safetensors.torch
import torch
import torchvision

import ism_desktop
from ism_desktop.core.errors import Refusal
from ism_desktop.core.imaging.preprocessing import Preprocessor
from ism_desktop.core.method.model import Grid
from ism_desktop.core.networks.resnet50 import Features
from ism_desktop.core.networks.spec import RESNET50
from ism_desktop.core.progress import silent
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.inspection.backend import has_gpu, open_backend
from ism_desktop.inspection.inspector import Inspector, Scorer
from ism_desktop.storage.pictures import read_frame
from ism_desktop.storage.weights import find_weights
from tests.support import python

on_gpu = pytest.mark.skipif(not has_gpu(), reason="there is no NVIDIA GPU")


@pytest.fixture
def named(monkeypatch):
    def open_named(name):
        monkeypatch.setenv("ISM_DESKTOP_BACKEND", name)
        return open_backend()

    return open_named


def test_the_network_is_torchvisions_resnet_50():
    resnet = torchvision.models.resnet50().eval()
    resnet.load_state_dict(safetensors.torch.load_file(find_weights(RESNET50, silent)))
    picture = torch.from_numpy(Simulation(0).part(0).pixels[100:228, 100:260].copy())[None]
    normalised = torchvision.transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))(
        picture.permute(0, 3, 1, 2) / 255
    )
    with torch.no_grad():
        layer3 = torch.nn.Sequential(*list(resnet.children())[:7])(normalised)
    cells = Features(RESNET50, find_weights(RESNET50, silent))(picture)
    assert cells.shape == (1, 8, 10, 1536)
    assert torch.allclose(cells[0, 4, 5, 512:], layer3[0, :, 3:6, 4:7].mean(dim=(1, 2)), atol=1e-4)


@pytest.mark.parametrize(
    ("name", "tolerance"),
    [
        ("openvino-float32", 0.002),
        pytest.param("cuda-float32", 0.002, marks=on_gpu),
        pytest.param("cuda", 0.02, marks=on_gpu),
    ],
)
def test_back_ends_agree_with_torch_on_the_cpu(named, station, name, tolerance):
    recipe = station.inspector.recipe
    preprocessor = Preprocessor(recipe.settings.view)
    reference, other = (Scorer(named(each), preprocessor, recipe.model) for each in ("torch-cpu", name))
    for kind in (None, DefectKind.DENT, None):
        picture = preprocessor.prepare(Simulation(5).part(1, kind).pixels).pixels
        assert other(picture)[1] == pytest.approx(reference(picture)[1], abs=tolerance * recipe.settings.limit)


def test_int8_features_stay_near_float32(named, station):
    preprocessor = Preprocessor(station.inspector.recipe.settings.view)
    picture = preprocessor.prepare(Simulation(5).part(1).pixels).pixels
    quick, exact = (named(name).extractor(preprocessor.grid)(picture).copy() for name in ("openvino-int8", "float32"))
    assert 0 < np.linalg.norm(quick - exact) / np.linalg.norm(exact) < 0.2


@pytest.mark.parametrize(("ground", "mark"), [(2, 16), (253, 239)])
def test_int8_sees_into_the_shadows_and_the_highlights(named, station, ground, mark):
    preprocessor = Preprocessor(station.inspector.recipe.settings.view)
    extract, picture = (
        named("openvino-int8").extractor(preprocessor.grid),
        np.full_like(station.inspector.recipe.probes[0], ground),
    )
    plain = extract(picture).copy()
    picture[100:120, 100:120] = mark
    assert np.abs(extract(picture) - plain).max() > 0.1


def test_the_choice_is_automatic_and_named(named):
    assert named("").name.startswith("CUDA float16 on " if has_gpu() else "OpenVINO int8 on ")
    with pytest.raises(Refusal, match="Set it to one of: auto, cuda"):
        named("tpu")


def test_asking_for_a_gpu_that_is_not_there_is_refused(recipe, parts):
    result = python("main.py", "inspect", recipe, parts.new_good, ISM_DESKTOP_BACKEND="cuda", CUDA_VISIBLE_DEVICES="")
    assert (result.returncode, "no usable NVIDIA GPU" in result.stderr) == (2, True)


def test_a_recipe_on_another_back_end_is_recalibrated_once_from_its_pictures(named, parts, tmp_path):
    named("openvino-int8")
    ism_desktop.teach(tmp_path / "moved", parts.good)
    other = named("float32")
    moved = ism_desktop.load(tmp_path / "moved", backend=other)
    assert moved.recalibrated
    assert moved.folder.versions() == [1]
    native = ism_desktop.teach(tmp_path / "native", parts.good).taught.inspector
    assert moved.inspector.limit == pytest.approx(native.limit)
    assert moved.inspector.recipe.settings.probe_scores == pytest.approx(native.recipe.settings.probe_scores)
    shutil.rmtree(tmp_path / "moved/pictures")
    assert ism_desktop.load(tmp_path / "moved", backend=other).inspector.limit == moved.inspector.limit
    shutil.rmtree(tmp_path / "home")
    with pytest.raises(Refusal, match="must be recalibrated"):
        ism_desktop.load(tmp_path / "moved", backend=other)


@pytest.mark.parametrize("name", ["torch-cpu", "float32", pytest.param("cuda-float32", marks=on_gpu)])
def test_pictures_in_batches_get_their_own_results_in_order(named, station, parts, name):
    backend = named(name)
    backend.batch = 3
    inspector = Inspector(backend, station.inspector.recipe)
    files = sorted(parts.new_bad.iterdir())[:8]
    files[4] = parts.clicks
    frames = [read_frame(file, file.name) for file in files]
    for many, one in zip(
        inspector.inspect_each(frames.__getitem__, range(8)), map(inspector.inspect, frames), strict=True
    ):
        assert (many.frame, many.verdict, many.spot) == (one.frame, one.verdict, one.spot)
        assert many.score == pytest.approx(one.score, abs=0.05, nan_ok=True)
    assert inspector._batch_scorer


@pytest.fixture
def small(station):
    """A lens, a model and a prepared picture."""
    recipe = station.inspector.recipe
    preprocessor = Preprocessor(recipe.settings.view)
    return preprocessor, recipe.model, preprocessor.prepare(Simulation(5).part(1).pixels).pixels


@pytest.mark.parametrize("name", ["torch-cpu", pytest.param("cuda", marks=on_gpu)])
@pytest.mark.parametrize("stuck_in", ["the line", "teaching"])
def test_a_torch_call_that_hangs_holds_up_no_other(named, small, monkeypatch, name, stuck_in):
    (preprocessor, model, picture), backend = small, named(name)
    line, extract = Scorer(backend, preprocessor, model), backend.extractor(preprocessor.grid)
    expected, entered, release, as_float = line(picture)[0], threading.Event(), threading.Event(), torch.Tensor.float

    def hang_once(tensor):
        if not entered.is_set():
            entered.set()
            release.wait()
        return as_float(tensor)

    monkeypatch.setattr(torch.Tensor, "float", hang_once)
    with ThreadPoolExecutor(2) as threads:
        try:
            stuck = threads.submit(line if stuck_in == "the line" else extract, picture)
            assert entered.wait(60)
            other = threads.submit(
                lambda: (Scorer(backend, preprocessor, model) if stuck_in == "the line" else line)(picture)
            )
            assert other.result(60)[0] == pytest.approx(expected, abs=0.05)
            assert not stuck.done()
        finally:
            release.set()


def test_on_openvino_the_line_shares_no_compiled_network_with_teaching_or_a_hung_call(named, small, monkeypatch):
    """OpenVINO runs the calls to one compiled network in turn."""
    (preprocessor, model, picture), backend = small, named("openvino")
    create, used = openvino.CompiledModel.create_infer_request, []
    monkeypatch.setattr(openvino.CompiledModel, "create_infer_request", lambda it: (used.append(it), create(it))[1])
    line, teaching, renewed = (
        Scorer(backend, preprocessor, model),
        backend.extractor(preprocessor.grid),
        Scorer(backend, preprocessor, model),
    )
    assert len(set(map(id, used))) == len(used) == 5
    assert renewed(picture)[0] == line(picture)[0]
    cells = teaching(picture).copy()
    del teaching
    backend.extractor(Grid((4, 1, 4, 1), np.ones((4, 4), bool)))
    assert np.array_equal(backend.extractor(preprocessor.grid)(picture), cells)
    assert used[-1] is used[2] is not used[-2]


@on_gpu
def test_a_gpu_stream_that_is_stuck_holds_up_no_new_scorer(named, small):
    from ism_desktop.core.networks.backends.torch_device import _own_stream

    (preprocessor, model, picture), backend = small, named("cuda")
    line = Scorer(backend, preprocessor, model)
    expected = line(picture)[0]
    with _own_stream():
        torch.cuda._sleep(2 * 10**10)  # Cycles: some ten seconds.
        stuck = torch.cuda.current_stream()
        assert Scorer(backend, preprocessor, model)(picture)[0] == pytest.approx(expected, abs=0.05)
        assert not stuck.query()


@on_gpu
def test_scorers_come_and_go_beside_a_line_on_the_gpu(named, small, monkeypatch, caplog):
    from ism_desktop.core.networks.backends import cuda_graphs, torch_device

    # The process's own may be used up by now. These are kept with it, since a graph must never be freed.
    torch_device.GRAPHS.of_a_test = graphs = cuda_graphs.Graphs()
    monkeypatch.setattr(torch_device, "GRAPHS", graphs)
    (preprocessor, model, picture), backend = small, named("cuda")
    line = Scorer(backend, preprocessor, model)
    expected = line(picture)[0]

    def teach():
        for _ in range(5):
            assert [each(picture)[0] for each in [Scorer(backend, preprocessor, model) for _ in range(3)]] == [
                expected
            ] * 3
            backend.extractor(preprocessor.grid)(picture)
            gc.collect()

    with ThreadPoolExecutor(1) as threads:
        teaching = threads.submit(teach)
        while not teaching.done():
            assert line(picture)[0] == expected
        teaching.result()
    assert (len(graphs._graphs), "No CUDA graph" in caplog.text) == (4, False)
