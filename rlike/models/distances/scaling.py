"""`cmdscale`: classical multidimensional scaling."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.models.distances.result import Dist, check_complete
from rlike.models.distances.solver import to_square
from rlike.numerics.limits import check_cells
from rlike.numerics.threads import one_blas_thread
from rlike.values.checks import numeric_matrix, one_flag, one_integer
from rlike.values.results import RList
from rlike.values.wrapping import make_matrix, make_vector

_LARGEST_DISTANCE = 1e75


@r_function
def cmdscale(
    d: Any,
    k: int = 2,
    eig: bool = False,
    add: bool = False,
    x_ret: bool = False,
    list_: bool | None = None,
) -> Any:
    """R's `cmdscale`: points in `k` dimensions whose distances come near to `d`.

    Args:
        d: Distances, or a full symmetric matrix of them.
        k: The number of dimensions.
        eig: Whether to return all the eigenvalues.
        add: Whether to add to all distances the least constant that makes them Euclidean.
        x_ret: Whether to return the doubly centred matrix of squared distances.
        list_: Whether to return a list; by default, if any of the last three is asked for.

    >>> abs(cmdscale(dist(c(a=0, b=1, c=5)), k=1))
      [,1]
    a    2
    b    1
    c    3
    """
    eig, add, x_ret = one_flag(eig, "eig"), one_flag(add, "add"), one_flag(x_ret, "x_ret")
    as_list = eig or add or x_ret if list_ is None else one_flag(list_, "list_")
    distances, names = _full_matrix(d)
    wanted = one_integer(k, "k", 1, len(distances) - 1)
    constant = _additive_constant(distances) if add else 0.0
    if add:
        distances = distances + constant * (1 - np.eye(len(distances)))
    centred = _doubly_centred(np.square(distances, out=distances))
    values, vectors = _leading_eigenvectors(np.multiply(centred, -0.5, order="F"), wanted)
    kept = int((values[:wanted] > 0).sum())
    if kept < wanted:
        warn(f"only {kept} of the first {wanted} eigenvalues are > 0")
    points = make_matrix(vectors[:, :kept] * np.sqrt(values[:kept]), names)
    if not as_list:
        return points
    with np.errstate(all="ignore"):
        fit = values[:wanted].sum() / np.array([np.abs(values).sum(), values.clip(0).sum()])
    return RList(
        {
            "points": points,
            "eig": make_vector(values) if eig else None,
            "x": make_matrix(centred) if x_ret else None,
            "ac": constant,
            "GOF": make_vector(fit),
        }
    )


def _full_matrix(d: Any) -> tuple[np.ndarray, pd.Index | None]:
    """A private copy, with the names of its rows."""
    if isinstance(d, Dist):
        check_complete(d, "d")
        square, names = to_square(d.packed, d.Size), d.row_names
    else:
        matrix = numeric_matrix(d, "d")
        square, names = matrix.values.copy(), matrix.row_names
    if square.shape[1] != len(square):
        raise RlikeError("distances must be result of 'dist' or a square matrix")
    if max(square.max(), -square.min()) > _LARGEST_DISTANCE:
        raise RlikeError("the distances in 'd' are too large to square: rescale the data")
    return square, names


def _doubly_centred(square: np.ndarray) -> np.ndarray:
    """In place. The last bits decide the signs of the axes, so the sums run in R's order."""
    for axis in (1, 0):
        # NumPy adds pairwise, but subtracts from left to right.
        square += np.subtract.reduce(square, axis, keepdims=True, initial=0) / len(square)
    return square


def _additive_constant(distances: np.ndarray) -> float:
    """Cailliez (1983): the largest eigenvalue of a matrix of twice the size."""
    size = len(distances)
    check_cells(4 * size * size, "the matrix that add=True needs")
    blocks = [
        [np.zeros((size, size)), -_doubly_centred(distances * distances)],
        [-np.eye(size), 2 * _doubly_centred(distances.copy())],
    ]
    return float(np.linalg.eigvals(np.block(blocks)).real.max())


def _leading_eigenvectors(matrix: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """All eigenvalues, falling, and the first `count` vectors. It uses up `matrix`.

    These are the steps of LAPACK's dsyevr, which R calls. Only the wanted vectors take the last.
    """
    from scipy.linalg import eigh_tridiagonal, lapack

    size = len(matrix)
    # What dsyevr leaves of its work space sets the width of the blocks, and so the last bits.
    work = int(lapack.dsyevr_lwork(size, lower=True)[0]) - 5 * size
    with one_blas_thread:
        reflectors, diagonal, beside, factors, _ = lapack.dsytrd(
            matrix, lower=True, lwork=work, overwrite_a=True
        )
        values, vectors = eigh_tridiagonal(diagonal, beside, lapack_driver="stemr")
        vectors = vectors[:, -count:]
        vectors[1:] = lapack.dormqr("L", "N", reflectors[1:, :-1], factors, vectors[1:], work)[0]
    return values[::-1], vectors[:, ::-1]
