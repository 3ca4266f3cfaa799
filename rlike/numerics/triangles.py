"""LAPACK on upper triangles, without NumPy's checks and LU step. Import it on first use."""

import numpy as np
from scipy.linalg import lapack

from rlike.numerics.threads import one_blas_thread

_PANEL_COLUMNS = 8
_WIDE_FROM = 256


@one_blas_thread
def reflected(matrix: np.ndarray) -> np.ndarray:
    """Householder's QR: R on and above the diagonal, and the reflections below it."""
    if not (size := min(matrix.shape)):
        return matrix
    panel = min(size, _PANEL_COLUMNS) if size < _WIDE_FROM else 4 * _PANEL_COLUMNS
    return lapack.dgeqrt(panel, matrix)[0]


@one_blas_thread
def back_solved(triangle: np.ndarray, values: np.ndarray) -> np.ndarray:
    return _unless_singular(*lapack.dtrtrs(triangle, values)) if len(values) else values


@one_blas_thread
def inverted(triangle: np.ndarray) -> np.ndarray:
    return _unless_singular(*lapack.dtrtri(triangle)) if len(triangle) else triangle


def _unless_singular(values: np.ndarray, zero_at: int) -> np.ndarray:
    return values * np.nan if zero_at else values
