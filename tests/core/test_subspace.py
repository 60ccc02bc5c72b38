import doctest

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

from ism_desktop import ImprovedSubspace
from ism_desktop.core.method import subspace
from ism_desktop.core.method.local_subspaces import RANK, LocalSubspaces, local_residuals
from ism_desktop.core.method.subspace import Spectrum, unit

seeds, etas, weights = st.integers(0, 10_000), st.floats(0.5, 0.99), st.floats(0.001, 0.5)


def samples(seed, features=24):
    random = np.random.default_rng(seed)
    good = random.normal(size=(120, features)) * 0.8 ** np.arange(features)
    return good, random.normal(size=(4, features)), random.normal(size=(10, features))


def labelled(good, defects):
    return np.vstack([good, defects]), [0] * len(good) + [1] * len(defects)


def moment(rows):
    return sum(np.outer(row, row) / (row @ row) for row in rows) / len(rows)


def test_the_example_in_the_documentation_holds():
    assert doctest.testmod(subspace) == (0, 2)


@given(seeds, etas, st.just(0.0) | weights, st.sampled_from([3, 15, 22, 120]))
def test_scores_equal_a_direct_dense_solution_of_the_papers_equations(seed, eta, c, count):
    good, defects, probes = samples(seed)
    good = good[:count]
    values, vectors = np.linalg.eig(moment(good) - c * moment(defects))
    order = np.argsort(-values.real)
    shares = np.cumsum(values.real[order].clip(0)) / values.real.clip(0).sum()
    basis = vectors.real[:, order[: np.argmax(shares >= eta) + 1]]
    expected = [np.linalg.norm(z - basis @ basis.T @ z) / np.linalg.norm(z) for z in probes]
    model = ImprovedSubspace(eta, c).fit(*labelled(good, defects))
    assert model.basis_.shape == basis.shape
    assert model.score_samples(probes) == pytest.approx(expected, abs=1e-7)


@given(seeds, etas)
def test_with_c_zero_the_defects_change_nothing(seed, eta):
    good, defects, probes = samples(seed)
    plain = ImprovedSubspace(eta).fit(good).score_samples(probes)
    assert ImprovedSubspace(eta, 0).fit(*labelled(good, defects)).score_samples(probes) == pytest.approx(plain)
    assert ImprovedSubspace(eta, 0).fit_near(Spectrum.of(moment(good)), defects).score_samples(probes) == pytest.approx(
        plain
    )


@given(seeds, etas, weights)
def test_scores_depend_on_angles_alone(seed, eta, c):
    good, defects, probes = samples(seed)
    random = np.random.default_rng(seed)
    rotation = np.linalg.qr(random.normal(size=(24, 24))).Q
    moved = [rows @ rotation * random.uniform(0.1, 9, (len(rows), 1)) for rows in (good[::-1], defects, probes)]
    scores = ImprovedSubspace(eta, c).fit(*labelled(good, defects)).score_samples(probes)
    assert ImprovedSubspace(eta, c).fit(*labelled(*moved[:2])).score_samples(moved[2]) == pytest.approx(
        scores, abs=1e-6
    )
    assert ((scores >= 0) & (scores <= 1)).all()


@given(seeds, etas, weights)
def test_the_quick_fit_is_the_dense_solution_within_its_span(seed, eta, c):
    good, defects, _ = samples(seed)
    plain = ImprovedSubspace(eta).fit(good).basis_
    span = scipy.linalg.orth(np.hstack([plain, defects.T]))
    expected = span @ np.linalg.eigh(span.T @ (moment(good) - c * moment(defects)) @ span)[1][:, -plain.shape[1] :]
    basis = ImprovedSubspace(eta, c).fit_near(Spectrum.of(moment(good)), defects).basis_
    assert basis.T @ basis == pytest.approx(np.eye(plain.shape[1]), abs=1e-9)
    assert basis @ basis.T == pytest.approx(expected @ expected.T, abs=1e-6)


@given(seeds, etas, weights)
def test_teaching_defects_never_brings_them_nearer(seed, eta, c):
    good, defects, _ = samples(seed)
    taught = ImprovedSubspace(eta, c).fit_near(Spectrum.of(moment(good)), defects).score_samples(defects)
    assert (taught**2).sum() >= (ImprovedSubspace(eta).fit(good).score_samples(defects) ** 2).sum() - 1e-9


def test_one_defect_given_twice_counts_as_once():
    good, defects, probes = samples(0)
    once, twice = (ImprovedSubspace(0.9, 0.1).fit_near(Spectrum.of(moment(good)), defects[i]) for i in ([0], [0, 0]))
    assert twice.score_samples(probes) == pytest.approx(once.score_samples(probes))


@pytest.mark.parametrize("bad", [np.empty((0, 3)), np.array([[1.0, np.nan]]), np.ones(3)])
def test_unusable_samples_are_refused(bad):
    with pytest.raises(ValueError, match="finite numbers"):
        ImprovedSubspace().fit(bad)


@pytest.mark.parametrize("labels", [[1, 1, 1], [0, 1], [-1, 1, 1], [0, 2, 0]])
def test_labels_that_are_not_one_flag_for_each_sample_are_refused(labels):
    with pytest.raises(ValueError, match="y must give"):
        ImprovedSubspace().fit(np.eye(3), labels)


def test_scikit_learn_can_search_its_settings_inside_a_pipeline():
    good, defects, probes = samples(0)
    table, labels = labelled(good, np.vstack([defects, probes]))
    grid = {"improvedsubspace__eta": [0.2, 0.95], "improvedsubspace__c": [0.01]}
    search = GridSearchCV(make_pipeline(Normalizer(), ImprovedSubspace()), grid, cv=StratifiedKFold(4))
    assert search.fit(table, labels).best_params_ == {"improvedsubspace__eta": 0.95, "improvedsubspace__c": 0.01}
    scores = ImprovedSubspace(0.95, 0.01).fit(table, labels).score_samples(table)
    assert search.score_samples(table) == pytest.approx(scores)
    assert search.score(table, labels) == pytest.approx(roc_auc_score(labels, scores))


@pytest.mark.parametrize(("eta", "c"), [(0, 0), (1, 0), (0.9, -1), (0.9, np.nan)])
def test_settings_out_of_range_are_refused(eta, c):
    with pytest.raises(ValueError, match="eta must"):
        ImprovedSubspace(eta, c).fit(np.eye(3))


@given(seeds)
def test_each_local_subspace_is_the_plain_method_at_its_place(seed):
    blocks = unit(np.stack([samples(seed + place, 40)[0] for place in range(3)], axis=1)).astype(np.float32)
    used = np.arange(120) % 3 > 0
    residuals = local_residuals(blocks[~used], LocalSubspaces(blocks).fit(used.astype(float)))
    for place in range(3):
        basis = np.linalg.svd(blocks[used, place], full_matrices=False)[2][:RANK]
        expected = np.linalg.norm(blocks[~used, place] - blocks[~used, place] @ basis.T @ basis, axis=1)
        assert residuals[:, place] == pytest.approx(expected, abs=2e-3)


def test_a_place_that_never_changes_still_notices_a_change():
    blocks = np.tile(unit(np.arange(1, 41, dtype=np.float32)), (30, 1, 1))
    probe = unit(np.random.default_rng(0).normal(size=(1, 1, 40)))
    residual = local_residuals(probe, LocalSubspaces(blocks).fit(np.ones(30)))
    assert residual.item() == pytest.approx(np.sqrt(1 - (probe[0, 0] @ blocks[0, 0]) ** 2), abs=1e-3)
