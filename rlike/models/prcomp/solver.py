"""Principal axes and scores of a bare matrix, with the signs that LAPACK's dgesdd gives R."""

import numpy as np

from rlike.numerics.least_squares import tall_triangle
from rlike.numerics.singular import thin_svd
from rlike.numerics.sums import r_column_means, r_sum
from rlike.numerics.threads import map_row_blocks

# Past this many cells, sums go to BLAS and may differ from R's in their last bits.
_MOST_EXTENDED_CELLS = 200_000
_TALL_FROM_ROWS = 500


def column_means(x: np.ndarray) -> np.ndarray:
    if x.size <= _MOST_EXTENDED_CELLS:
        return r_column_means(x)
    means = np.ones(len(x)) @ x / len(x)
    # A constant column must centre to zeros exactly.
    for at in np.flatnonzero(np.isclose(means, x[0], rtol=1e-9, atol=0)):
        means[at] = r_column_means(x[:, at] - x[0, at]) + x[0, at]
    return means


def centred_copy(x: np.ndarray, shift: np.ndarray | float) -> np.ndarray:
    copy = np.empty_like(x)
    map_row_blocks(lambda rows: np.subtract(x[rows], shift, out=copy[rows]), x)
    return copy


def root_mean_squares(x: np.ndarray) -> np.ndarray:
    sums = r_sum(x * x) if x.size <= _MOST_EXTENDED_CELLS else np.einsum("ij,ij->j", x, x)
    return np.sqrt(sums / max(1, len(x) - 1))


def principal_axes(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The standard deviation along each axis, and the axes as columns."""
    _, singular_values, axes = thin_svd(stand_in(x))
    return singular_values / np.sqrt(max(1, len(x) - 1)), axes.T


def stand_in(x: np.ndarray) -> np.ndarray:
    """A short matrix with the singular values and right vectors of `x`, signs included.

    For a matrix twice as tall as wide, dgesdd works on the triangle of Householder's QR. That
    depends only on the cross products and, for its signs, on as many first rows as columns.
    """
    if len(x) < max(_TALL_FROM_ROWS, 4 * x.shape[1]):
        return x
    top, rest = x[: x.shape[1]], x[x.shape[1] :]
    return np.vstack([top, tall_triangle(rest)])


def rotate_in_place(x: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """`x @ axes`. Where the shape allows, it overwrites `x`, which spares a second large array."""
    scores = x if axes.shape[1] == x.shape[1] else np.empty((len(x), axes.shape[1]))
    map_row_blocks(lambda rows: np.matmul(x[rows], axes, out=scores[rows]), x)
    return scores


def project(x: np.ndarray, shift: np.ndarray | float, axes: np.ndarray) -> np.ndarray:
    """`(x - shift) @ axes`, without a centred copy of all of `x`."""
    scores = np.empty((len(x), axes.shape[1]))
    map_row_blocks(lambda rows: np.matmul(x[rows] - shift, axes, out=scores[rows]), x)
    return scores
