"""Principal axes and scores of a bare matrix, with the signs that LAPACK's dgesdd gives R."""

import math
from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.numerics.least_squares import tall_triangle
from rlike.numerics.singular import thin_svd
from rlike.numerics.sums import r_column_means, r_sum
from rlike.numerics.threads import map_row_blocks

# Past this many cells, sums go to BLAS and may differ from R's in their last bits.
_MOST_EXTENDED_CELLS = 200_000
_TALL_FROM_ROWS, _TALL_FROM_CELLS = 500, 8000
_LARGEST_SQUARES = 1e300
TOO_LARGE = "the values in 'x' are too large to square: rescale the data"


class Standard(NamedTuple):
    """What is taken from each column, and divided into it. It is applied a block at a time."""

    shift: np.ndarray | None = None
    divisor: np.ndarray | None = None

    def applied(self, x: np.ndarray) -> np.ndarray:
        x = x if self.shift is None else x - self.shift
        return x if self.divisor is None else x / self.divisor


_AS_GIVEN = Standard()


def column_means(x: np.ndarray) -> np.ndarray:
    if x.size <= _MOST_EXTENDED_CELLS:
        return r_column_means(x)
    means = np.sum(map_row_blocks(lambda rows: np.ones(len(x[rows])) @ x[rows], x), 0) / len(x)
    # A constant column must centre to zeros exactly.
    for at in np.flatnonzero(np.isclose(means, x[0], rtol=1e-9, atol=0)):
        means[at] = r_column_means(x[:, at] - x[0, at]) + x[0, at]
    return means


def root_mean_squares(x: np.ndarray, standard: Standard) -> np.ndarray:
    def of_block(rows: slice) -> np.ndarray:
        block = standard.applied(x[rows])
        return np.einsum("ij,ij->j", block, block)

    if x.size <= _MOST_EXTENDED_CELLS:
        sums = r_sum(np.square(standard.applied(x)))
    else:
        sums = np.sum(map_row_blocks(of_block, x), 0)
    return np.sqrt(sums / max(1, len(x) - 1))


def principal_axes(x: np.ndarray, standard: Standard) -> tuple[np.ndarray, np.ndarray]:
    """The standard deviation along each axis, and the axes as columns."""
    short = stand_in(x, standard)
    if not np.vdot(short, short) < _LARGEST_SQUARES:
        raise RlikeError(TOO_LARGE)
    _, singular_values, axes = thin_svd(short)
    return singular_values / math.sqrt(max(1, len(x) - 1)), axes.T


def stand_in(x: np.ndarray, standard: Standard = _AS_GIVEN) -> np.ndarray:
    """A short matrix with the singular values and right vectors of `x`, signs included.

    For a matrix twice as tall as wide, dgesdd works on the triangle of Householder's QR. That
    depends only on the cross products and, for its signs, on as many first rows as columns.
    """
    if len(x) < max(_TALL_FROM_ROWS, 4 * x.shape[1]) or x.size < _TALL_FROM_CELLS:
        return standard.applied(x)
    top, rest = x[: x.shape[1]], x[x.shape[1] :]
    return np.vstack([standard.applied(top), tall_triangle(rest, standard.applied)])


def project(x: np.ndarray, standard: Standard, axes: np.ndarray) -> np.ndarray:
    scores = np.empty((len(x), axes.shape[1]))
    map_row_blocks(lambda rows: np.matmul(standard.applied(x[rows]), axes, out=scores[rows]), x)
    return scores
