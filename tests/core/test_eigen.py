import numpy as np
import pytest

from ism_desktop.core.method.eigen import eigh


def moment(size, dtype=np.float32):
    rows = np.random.default_rng(size).normal(size=(2 * size, size)).astype(dtype)
    return rows.T @ rows / len(rows)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("size", [1, 2, 30, 200])
def test_the_solution_is_numpys_in_the_precision_of_the_matrix(size, dtype):
    matrix = moment(size, dtype)
    values, vectors = eigh(matrix)
    assert values.dtype == vectors.dtype == dtype
    assert np.allclose(values, np.linalg.eigvalsh(matrix), atol=1e-4)
    assert np.allclose(vectors * values @ vectors.T, matrix, atol=1e-4)
    assert np.array_equal(matrix, moment(size, dtype))


@pytest.mark.parametrize("matrix", [np.full((3, 3), np.nan), np.ones((4, 2)), np.ones(3)])
def test_what_is_no_finite_square_matrix_is_an_error(matrix):
    with pytest.raises(np.linalg.LinAlgError):
        eigh(matrix.astype(np.float32))
