"""R's `eigen` and `svd`. The signs of the vectors are those of the LAPACK routines R calls."""

from typing import Any

import numpy as np

from rlike.base.linear_systems import check_square, read_finite
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.numerics.singular import thin_svd
from rlike.numerics.threads import one_blas_thread
from rlike.printing.numbers import EPSILON
from rlike.values.checks import one_flag, one_integer
from rlike.values.results import RList, list_lines
from rlike.values.wrapping import make_matrix, make_vector


class Eigen(RList):
    r_class = ("eigen",)

    def printed(self, digits: int | None = None) -> list[str]:
        return ["eigen() decomposition", *list_lines(self.components(), digits)]


@r_function
def eigen(x: Any, symmetric: bool | None = None, only_values: bool = False) -> RList:
    """R's `eigen`: the eigenvalues of `x` from the largest down, and their unit `vectors`.

    Args:
        x: A square matrix whose eigenvalues are real.
        symmetric: Whether to read the lower triangle alone; by default, if `x` is symmetric.
        only_values: Whether to leave out the vectors.

    >>> eigen(cbind(c(2, 1), c(1, 2))).values
    [1] 3 1
    """
    matrix = check_square(read_finite(x, "x"), "x").values
    only_values = one_flag(only_values, "only_values")
    symmetric = _is_symmetric(matrix) if symmetric is None else one_flag(symmetric, "symmetric")
    values, vectors = (symmetric_eigen if symmetric else _general_eigen)(matrix, not only_values)
    if only_values:
        return RList({"values": make_vector(values), "vectors": None})
    return Eigen({"values": make_vector(values), "vectors": make_matrix(vectors)})


def _is_symmetric(matrix: np.ndarray) -> bool:
    """R's `all.equal` rule: the mean difference of the unequal cells, relative unless tiny."""
    unequal = matrix != matrix.T
    if not unequal.any():
        return True
    with np.errstate(all="ignore"):
        size, gap = np.abs(matrix[unequal]).mean(), np.abs(matrix - matrix.T)[unequal].mean()
        return bool(gap / (size if size > 100 * EPSILON else 1) <= 100 * EPSILON)


def symmetric_eigen(matrix: np.ndarray, with_vectors: bool = True) -> tuple[np.ndarray, np.ndarray]:
    from scipy.linalg import eigh

    with one_blas_thread:
        found = eigh(matrix, lower=True, driver="evr", eigvals_only=not with_vectors)
    values, vectors = found if with_vectors else (found, np.empty((0, 0)))
    return values[::-1], vectors[:, ::-1]


def _general_eigen(matrix: np.ndarray, with_vectors: bool) -> tuple[np.ndarray, np.ndarray]:
    from scipy.linalg import lapack

    workspace, _ = lapack.dgeev_lwork(len(matrix), compute_vl=False, compute_vr=with_vectors)
    with one_blas_thread:
        values, imaginary, _, vectors, failed = lapack.dgeev(
            matrix, compute_vl=False, compute_vr=with_vectors, lwork=int(workspace)
        )
    if failed:
        raise RlikeError("the eigenvalues of 'x' did not converge")
    if (np.abs(imaginary) > 10 * EPSILON * np.abs(values)).any():
        raise RlikeError(
            "'x' has complex eigenvalues, which rlike cannot hold: use numpy.linalg.eig"
        )
    order = np.argsort(-np.abs(values), kind="stable")
    return values[order], vectors[:, order] if with_vectors else vectors


@r_function
def svd(x: Any, nu: int | None = None, nv: int | None = None) -> RList:
    """R's `svd`: the singular values `d` of `x`, with `nu` left vectors `u` and `nv` right `v`.

    >>> svd(cbind(c(3, 0), c(0, 4))).d
    [1] 4 3
    """
    from scipy import linalg

    matrix = read_finite(x, "x").values
    shorter = min(matrix.shape)
    left = shorter if nu is None else one_integer(nu, "nu", 0, matrix.shape[0])
    right = shorter if nv is None else one_integer(nv, "nv", 0, matrix.shape[1])
    if not left and not right:
        with one_blas_thread:
            return RList({"d": make_vector(linalg.svdvals(matrix))})
    if complete := max(left, right) > shorter:
        check_cells(max(matrix.shape) ** 2, "the singular vectors")
    with one_blas_thread:
        u, d, v_transposed = linalg.svd(matrix) if complete else thin_svd(matrix)
    sides = {"u": u[:, :left], "v": v_transposed[:right].T}
    vectors = {name: make_matrix(side) for name, side in sides.items() if side.size}
    return RList({"d": make_vector(d)} | vectors)
