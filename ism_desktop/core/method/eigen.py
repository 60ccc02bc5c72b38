"""Symmetric eigenproblems that stay in float32 and let other threads run.

`scipy.linalg.eigh` holds the interpreter for a quarter second, which stalls the window and the line, and
`numpy.linalg.eigh` widens to float64 and takes over twice as long. SciPy also publishes LAPACK's routines as C
functions, and ctypes releases the interpreter while it calls one.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np
import scipy

from ism_desktop.core.records import Array


def eigh(symmetric: Array) -> tuple[Array, Array]:
    """As `numpy.linalg.eigh`: rising eigenvalues, and their eigenvectors as columns."""
    size = len(symmetric)
    if symmetric.shape != (size, size) or not np.isfinite(symmetric).all():
        raise np.linalg.LinAlgError("the matrix must be square and finite")
    if symmetric.dtype != np.float32 or not size:
        return np.linalg.eigh(symmetric)
    values, vectors = np.empty(size, np.float32), np.array(symmetric, order="F")
    # The sizes are those that LAPACK asks for. Little-endian 64-bit integers suit builds of either width.
    work, integer_work = np.empty(1 + 6 * size + 2 * size**2, np.float32), np.empty(3 + 5 * size, np.int64)
    n, work_size, integer_work_size, info = (np.array(i, np.int64) for i in (size, work.size, integer_work.size, 0))
    arguments = n, vectors, n, values, work, work_size, integer_work, integer_work_size, info
    _ssyevd()(b"V", b"L", *(argument.ctypes.data for argument in arguments))
    if info:
        raise np.linalg.LinAlgError("the eigenvalues did not converge")
    return values, vectors


@cache
def _ssyevd() -> Callable[..., None]:
    from scipy.linalg import cython_lapack  # Slow to load, and a station that only inspects needs none of it.

    routine = scipy.LowLevelCallable.from_cython(cython_lapack, "ssyevd")
    prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    address = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(routine.function, routine.signature.encode())
    return ctypes.CFUNCTYPE(None, *[ctypes.c_char_p] * 2, *[ctypes.c_void_p] * 9)(address)
