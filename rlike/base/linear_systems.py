"""Products, inverses, determinants and linear systems, on the LAPACK routines that R calls."""

import math
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.numerics.threads import one_blas_thread
from rlike.printing.numbers import EPSILON
from rlike.values.arithmetic import matrix_product, transpose
from rlike.values.atomic import Atomic
from rlike.values.checks import check_finite, numeric, one_flag, one_integer, one_number
from rlike.values.frames import bind_frame_columns, frame_columns, is_frame, read_frame
from rlike.values.wrapping import wrap


def read_numbers(value: Any, what: str) -> Atomic:
    """A vector or matrix of doubles, which may be missing. A frame is taken as a matrix."""
    if is_frame(value):
        frame = read_frame(value, what)
        value = bind_frame_columns(frame, [numeric(v, name) for name, v in frame_columns(frame)])
    numbers = numeric(value, what)
    if numbers.values.ndim > 2 or not numbers.values.size:
        shape = " x ".join(map(str, numbers.values.shape))
        raise RlikeError(f"'{what}' must be a matrix with rows and columns, not of size {shape}")
    return numbers.holding(numbers.values.astype(float, copy=False), "double")


def read_finite(value: Any, what: str) -> Atomic:
    matrix = read_numbers(value, what).as_matrix()
    check_finite(matrix.values, what)
    return matrix


def check_square(matrix: Atomic, what: str) -> Atomic:
    height, width = matrix.values.shape
    if height != width:
        raise RlikeError(f"'{what}' ({height} x {width}) must be square")
    return matrix


def right_side(value: Any, what: str, height: int) -> Atomic:
    side = read_numbers(value, what)
    if len(side) != height:
        raise RlikeError(f"'{what}' has {len(side)} rows, but the matrix has {height}")
    return side


def shaped_like(side: Atomic, values: np.ndarray, row_names: Any) -> Any:
    """The columns `values` as a vector, one column or a matrix, as the right `side` was."""
    if side.values.ndim == 1:
        return wrap(Atomic(values[:, 0], "double", (row_names,), column=side.column))
    return wrap(Atomic(values, "double", (row_names, side.names_of(1))))


@r_function
def crossprod(x: Any, y: Any = None) -> Any:
    """R's `crossprod`: `t(x) @ y`, where `y` is by default `x`.

    >>> crossprod(cbind(a=c(1, 2), b=c(3, 4)))
       a  b
    a  5 11
    b 11 25
    """
    left = read_numbers(x, "x")
    return _product(transpose(left), left if y is None else read_numbers(y, "y"))


@r_function
def tcrossprod(x: Any, y: Any = None) -> Any:
    """R's `tcrossprod`: `x @ t(y)`, where `y` is by default `x`.

    >>> tcrossprod(c(1, 2))
         [,1] [,2]
    [1,]    1    2
    [2,]    2    4
    """
    sides = read_numbers(x, "x"), read_numbers(x if y is None else y, "y")
    left, right = (side.bare() if side.in_r_shape().values.ndim == 1 else side for side in sides)
    right = transpose(right)
    return _product(left.as_matrix() if len(right) == 1 else left, right)


def _product(left: Atomic, right: Atomic) -> Any:
    height = len(left) if left.values.ndim == 2 else 1
    check_cells(height * right.as_matrix().values.shape[1], "the product")
    return wrap(matrix_product(left, right))


@r_function
def solve(a: Any, b: Any = None, tol: float = EPSILON) -> Any:
    """R's `solve`: the `x` for which `a @ x` is `b`, or without `b` the inverse of `a`.

    Args:
        a: A square matrix, or what `qr` returns.
        b: A vector or a matrix.
        tol: `a` counts as singular if its reciprocal condition number is under this.

    >>> solve(cbind(c(2, 1), c(1, 3)), c(1, 2))
    [1] 0.2 0.6
    """
    from scipy.linalg import lapack

    if hasattr(type(a), "solved"):
        return a.solved(b)
    matrix = check_square(read_finite(a, "a"), "a")
    if b is None:
        side = Atomic(np.eye(len(matrix)), "double", (None, matrix.names_of(0)))
    else:
        side = right_side(b, "b", len(matrix))
    with one_blas_thread:
        factors, _, solution, zero_at = lapack.dgesv(matrix.values, side.as_matrix().values)
    if zero_at:
        raise RlikeError(
            f"Lapack routine dgesv: system is exactly singular: U[{zero_at},{zero_at}] = 0"
        )
    reciprocal, _ = lapack.dgecon(factors, lapack.dlange("1", matrix.values))
    if reciprocal < one_number(tol, "tol"):
        raise RlikeError(
            f"system is computationally singular: reciprocal condition number = {reciprocal:g}"
        )
    return shaped_like(side, solution, matrix.names_of(1))


@r_function
def backsolve(
    r: Any, x: Any, k: int | None = None, upper_tri: bool = True, transpose: bool = False
) -> Any:
    """R's `backsolve`: solves a triangular system.

    Args:
        r: The matrix. Only one triangle is read.
        x: The right side, a vector or a matrix. A product `m @ vector` counts as a vector.
        k: How many rows and columns to use; by default all columns of `r`.
        upper_tri: Whether to read the upper triangle.
        transpose: Whether to solve with the transpose of `r`.

    >>> backsolve(rbind(c(1, 2), c(0, 4)), c(5, 8))
    [1] 1 2
    """
    from scipy.linalg import blas

    matrix, side = read_numbers(r, "r").as_matrix().values, read_numbers(x, "x")
    size = matrix.shape[1] if k is None else one_integer(k, "k", 1)
    if size > min(*matrix.shape, len(side)):
        raise RlikeError(
            f"invalid 'k' argument: {size} rows and columns are needed, but the matrix is "
            f"{len(matrix)} x {matrix.shape[1]} and 'x' has {len(side)} rows"
        )
    if len(zeros := np.flatnonzero(matrix.diagonal()[:size] == 0)):
        raise RlikeError(f"singular matrix in 'backsolve'. First zero in diagonal [{zeros[0] + 1}]")
    with one_blas_thread:
        solution = blas.dtrsm(
            1.0,
            matrix[:size, :size],
            side.as_matrix().values[:size],
            lower=not one_flag(upper_tri, "upper_tri"),
            trans_a=one_flag(transpose, "transpose"),
        )
    return shaped_like(side.but(names=(), column=None), solution, None)


@r_function
def forwardsolve(
    l: Any,  # noqa: E741
    x: Any,
    k: int | None = None,
    upper_tri: bool = False,
    transpose: bool = False,
) -> Any:
    """R's `forwardsolve`: `backsolve` with the lower triangle of `l`.

    >>> forwardsolve(rbind(c(1, 0), c(2, 4)), c(1, 10))
    [1] 1 2
    """
    return backsolve(l, x, k, upper_tri, transpose)


@r_function
def chol(x: Any) -> Any:
    """R's `chol`: the upper triangular `r` for which `t(r) @ r` is the positive definite `x`.

    >>> chol(cbind(c(4, 2), c(2, 10)))
         [,1] [,2]
    [1,]    2    1
    [2,]    0    3
    """
    from scipy.linalg import lapack

    matrix = check_square(read_finite(x, "x"), "x")
    with one_blas_thread:
        root, failed_at = lapack.dpotrf(matrix.values)
    if failed_at:
        raise RlikeError(f"the leading minor of order {failed_at} is not positive")
    return wrap(Atomic(root, "double", matrix.names))


@r_function
def chol2inv(x: Any, size: int | None = None) -> Any:
    """R's `chol2inv`: the inverse of `t(x) @ x`, from `size` columns of the upper triangle `x`.

    >>> chol2inv(chol(cbind(c(4, 0), c(0, 1))))
         [,1] [,2]
    [1,] 0.25    0
    [2,] 0.00    1
    """
    from scipy.linalg import lapack

    root = read_finite(x, "x").values
    size = one_integer(root.shape[1] if size is None else size, "size", 1, min(root.shape))
    with one_blas_thread:
        inverse, zero_at = lapack.dpotri(root[:size, :size])
    if zero_at:
        raise RlikeError(
            f"element ({zero_at}, {zero_at}) is zero, so the inverse cannot be computed"
        )
    return wrap(Atomic(np.triu(inverse) + np.triu(inverse, 1).T, "double"))


@r_function
def det(x: Any) -> float:
    """R's `det`: the determinant of the square matrix `x`.

    >>> show(det(cbind(c(1, 2), c(3, 4))))
    [1] -2
    """
    from scipy.linalg import lapack

    with one_blas_thread:
        factors, swaps, zero_at = lapack.dgetrf(
            check_square(read_numbers(x, "x").as_matrix(), "x").values
        )
    if zero_at:
        return 0.0
    flips = np.count_nonzero(swaps != np.arange(len(swaps))) + np.count_nonzero(
        factors.diagonal() < 0
    )
    logs = np.cumsum([math.log(abs(pivot)) for pivot in factors.diagonal()])
    with np.errstate(over="ignore"):
        return float(np.exp(logs[-1])) * (-1 if flips % 2 else 1)
