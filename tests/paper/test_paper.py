import json
import shutil
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
import torchvision
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score
from sklearn.svm import OneClassSVM

from ism_desktop import ImprovedSubspace
from ism_desktop.core.networks.spec import RESNET50
from ism_desktop.core.progress import silent
from ism_desktop.paper import experiment, features, finetune
from ism_desktop.paper.datasets import Dataset, open_dataset
from ism_desktop.paper.protocol import Split, assess, best, training_set
from ism_desktop.paper.ssad import Ssad
from ism_desktop.paper.subspaces import CS, ETAS, Subspaces
from ism_desktop.storage.folders import cache_folder
from ism_desktop.storage.weights import find_weights


def digits(classes, count, seed):
    random, labels = np.random.default_rng(seed), np.tile(np.arange(classes), count)
    pictures = np.zeros((len(labels), 28, 28), np.uint8)
    for picture, label in zip(pictures, labels, strict=True):
        cv2.putText(picture, str(label), (random.integers(4, 9), random.integers(20, 25)), 0, 0.8, 255, 2)
        picture |= random.integers(0, 8, (28, 28), np.uint8)
    return pictures, labels


def write_digits(path, classes=10, **changes):
    arrays = (*digits(classes, 8, 0), *digits(classes, 3, 1))
    np.savez(path, **dict(zip(("x_train", "y_train", "x_test", "y_test"), arrays, strict=True)) | changes)
    return path


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("ISM_DESKTOP_WEIGHTS", str(find_weights(RESNET50, silent)))
    monkeypatch.setenv("ISM_DESKTOP_CACHE", str(tmp_path / "cache"))


def test_the_command_prints_the_tables_and_an_interrupted_run_resumes(command, tmp_path, monkeypatch):
    arguments = "paper", "--data", write_digits(tmp_path / "d.npz"), "--methods", "SM, ism,ism_layers,ssad"
    arguments += "--repeats", 2, "--json", tmp_path / "out.json"
    assessed = []

    def interrupted_once(*values):
        assessed.append(values[1])
        if len(assessed) == 30:
            raise KeyboardInterrupt
        return assess(*values)

    monkeypatch.setattr(experiment, "assess", interrupted_once)
    assert command(*arguments).status == 130
    monkeypatch.setattr(features, "_features", None)
    result = command(*arguments)
    assert (result.status, len(assessed)) == (0, 4 * 10 * 2 + 1)
    means = json.loads((tmp_path / "out.json").read_text())["mean_auc"]
    assert list(means) == ["sm", "ssad", "ism", "ism_layers"]
    assert min(means.values()) > 0.85
    average = next(line for line in result.out.splitlines() if line.startswith("| Average"))
    assert [cell.strip()[:5] for cell in average.split("|")[2:4]] == [f"{means['sm']:.3f}", "0.884"]
    assert "paper's ism unknown" in result.out
    assert "ADGAN" in result.out
    assert command(*arguments).out == result.out
    shutil.rmtree(cache_folder() / "paper/results")
    assert command(*arguments).out == result.out


def test_fine_tuning_learns_its_training_set():
    pictures, labels = digits(6, 8, 0)
    data = Dataset(pictures, labels, pictures, labels, tuple("012345"))
    split = training_set(data, 5, 0)
    scores, settings = finetune.run_finetune(data, split, find_weights(RESNET50, silent), 32, "", silent)
    assert (split.auc(scores[split.pictures]), settings["epochs"]) == (1, 20)


def test_fine_tuning_runs_through_the_command(command, tmp_path, monkeypatch):
    monkeypatch.setattr(finetune, "EPOCHS", 1)
    flags = "--methods", "finetune", "--repeats", 1, "--finetune-px", 32, "--json", tmp_path / "out.json"
    result = command("paper", "--data", write_digits(tmp_path / "d.npz", 6), *flags)
    assert (result.status, "The paper has no such set" in result.out) == (0, True)
    assert list(json.loads((tmp_path / "out.json").read_text())["runs"]["finetune"]) == list("012345")


@pytest.mark.parametrize(
    ("changes", "flags", "cause"),
    [
        ({"x_train": np.zeros((80, 28, 28))}, (), "must be uint8"),
        ({"y_test": np.zeros(30, int)}, (), "each class needs"),
        ({"y_test": np.arange(10)}, (), "one label"),
        ({"y_train": np.array([None] * 80)}, (), "cannot be used"),
        ({}, ("--train-per-class", 3), "8 training pictures each"),
        ({}, ("--methods", "ism,svm"), "not a list of methods"),
        ({}, ("--data", __file__), "not a zip file"),
        ({}, ("--data", "nothing.npz"), "There is no file"),
    ],
)
def test_unusable_input_is_refused(command, tmp_path, changes, flags, cause):
    result = command("paper", "--data", write_digits(tmp_path / "d.npz", **changes), *flags)
    assert (result.status, cause in result.err) == (2, True), result.err


def test_mnist_comes_through_torchvision_from_its_own_files():
    (raw := cache_folder() / "paper/MNIST/raw").mkdir(parents=True)
    for prefix, (pictures, labels) in (("train", digits(10, 12, 0)), ("t10k", digits(10, 2, 1))):
        for kind, array in (("images-idx3", pictures), ("labels-idx1", labels.astype(np.uint8))):
            header = np.array([0x800 + array.ndim, *array.shape], ">u4")
            (raw / f"{prefix}-{kind}-ubyte").write_bytes(header.tobytes() + array.tobytes())
    assert torchvision.datasets.MNIST(raw.parents[1])  # They are there, so nothing is fetched.
    data = open_dataset("MNIST", 9)
    assert np.array_equal(data.train, digits(10, 12, 0)[0][:90])
    assert data.test_labels.tolist() == [*range(10)] * 2


@given(st.integers(0, 9), st.integers(0, 9))
def test_training_sets_and_folds_are_the_papers(normal_class, repeat):
    data = Dataset(*digits(10, 8, 0), *digits(10, 1, 1), tuple("0123456789"))
    split = training_set(data, normal_class, repeat)
    assert data.train_labels[split.pictures].tolist() == [normal_class] * 8 + sorted({*range(5)} - {normal_class})
    for taught, held in (folds := split.folds()):
        assert sorted([*taught.pictures, *held.pictures]) == sorted(split.pictures)
        assert (len(taught.normal), len(held.anomalies) >= 3) == (6, True)
    assert sorted(index for _, held in folds for index in held.normal) == sorted(split.normal)
    scores = np.random.default_rng(repeat).random(10)
    unknown = [normal_class, *{*range(5, 10)} - {normal_class}]
    expected = roc_auc_score(np.not_equal(unknown, normal_class), scores[unknown])
    assert assess(data, normal_class, scores, {}).unknown == pytest.approx(expected)


def test_the_cheap_grid_is_the_estimator_and_the_choice_ignores_the_test_pictures():
    random = np.random.default_rng(0)
    rows = (1 + random.normal(size=(65, 12)) @ random.normal(size=(12, 6144)) / 9).astype(np.float32)
    rows += random.normal(size=rows.shape) * random.uniform(0.1, 0.3, (65, 1))
    split = Split(np.arange(60), np.arange(60, 65))
    grid = Subspaces(rows, rows).grid(split, "layer 4", CS)
    for fold, (taught, held) in enumerate(split.folds()):
        for eta, c in ((eta, c) for eta in ETAS for c in (0.01, 0.1, 0.5)):
            model = ImprovedSubspace(eta, c).fit(rows[taught.pictures, :2048], taught.anomalous)
            assert grid[eta, c][fold] == pytest.approx(model.score(rows[held.pictures, :2048], held.anomalous))
    for test in (rows, -rows[:3]):
        chosen = Subspaces(rows, test).run(split, ["layer 4"], CS)[1]
        assert (chosen["eta"], chosen["c"]) == best({(eta, c): grid[eta, c] for eta in ETAS for c in CS})


def test_a_near_tie_goes_to_the_earlier_setting():
    assert best({"a": [0.9, 0.9], "b": [0.9, 0.92], "c": [0.92, 0.91]}) == "b"


def cloud(seed, gamma):
    points = np.random.default_rng(seed).normal(size=(40, 3))
    return SimpleNamespace(points=points, kernel=np.exp(-gamma * np.square(points[:, None] - points).sum(axis=2)))


@given(st.integers(0, 999), st.floats(0.1, 2), st.floats(0.2, 2), st.sampled_from([0, 1]))
def test_ssad_meets_its_optimality_conditions(seed, gamma, trade_off, label_of_most):
    kernel, labels = cloud(seed, gamma).kernel, np.array([-1] * 4 + [1] * 4 + [label_of_most] * 32)
    model, signs = Ssad(trade_off).fit(kernel, labels), np.where(labels < 0, -1, 1)
    alphas, labelled = signs * model.weights_, labels != 0
    assert model.weights_.sum() == pytest.approx(1)
    assert min(alphas.min(), trade_off - alphas.max(), alphas[labelled].sum() - 1, model.margin_) > -1e-6
    room = signs * (-model.score_samples(kernel) - model.threshold_) - model.margin_ * labelled
    half_square = model.weights_ @ kernel @ model.weights_ / 2
    primal = half_square - model.threshold_ - model.margin_ + trade_off * (-room).clip(min=0).sum()
    assert primal == pytest.approx(-half_square, abs=1e-5)
    assert abs(alphas * room.clip(min=0)).max() < 1e-5


@given(st.integers(0, 999), st.floats(0.1, 2), st.floats(0.1, 0.8))
def test_ssad_with_no_labels_is_a_one_class_svm(seed, gamma, nu):
    data = cloud(seed, gamma)
    svm = OneClassSVM(gamma=gamma, nu=nu, tol=1e-7).fit(data.points)
    scores = Ssad(1 / (40 * nu)).fit(data.kernel, np.zeros(40)).score_samples(data.kernel)
    assert -scores == pytest.approx(svm.score_samples(data.points) / (40 * nu), abs=1e-4)
