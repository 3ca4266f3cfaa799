"""`dist`, `as_dist` and `mahalanobis`."""

from dataclasses import replace
from typing import Any

import numpy as np

from rlike.base.inputs import numbers_of, one_text
from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose, r_function
from rlike.models.distances.result import Dist
from rlike.models.distances.solver import (
    Rule,
    Total,
    binary,
    lower_triangle,
    pairwise,
    quadratic_forms,
)
from rlike.numerics.threads import one_blas_thread
from rlike.values.atomic import Atomic
from rlike.values.checks import NumericMatrix, matching_matrix, numeric_matrix, one_flag, one_number
from rlike.values.wrapping import wrap

_METHODS = ("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")


def rows_to_compare(x: Any, what: str = "x", allow_missing: bool = False) -> NumericMatrix:
    """Data whose rows are to be clustered. As in R, distances count as their full matrix."""
    return numeric_matrix(x.as_matrix() if isinstance(x, Dist) else x, what, allow_missing)


@r_function
def dist(
    x: Any, method: str = "euclidean", diag: bool = False, upper: bool = False, p: float = 2
) -> Dist:
    """R's `dist`: the distances between the rows of `x`.

    Args:
        x: A numeric matrix, frame or vector. A pair of rows uses the columns that both have, and
            its sum is scaled up to the full count.
        method: "euclidean", "maximum", "manhattan", "canberra", "binary" or "minkowski".
        diag: Whether the diagonal is printed.
        upper: Whether the upper triangle is printed.
        p: The power of the Minkowski distance.

    >>> dist(c(1, 4, 9.5))
        1   2
    2 3.0
    3 8.5 5.5
    """
    method = choose(
        one_text(method, "method").replace("euclidian", "euclidean"), _METHODS, "method"
    )
    shown = one_flag(diag, "diag"), one_flag(upper, "upper")
    matrix = rows_to_compare(x, allow_missing=True)
    packed = _distances(matrix.values, method, p)
    return Dist(packed, len(matrix.values), matrix.row_names, method, *shown)


def _distances(x: np.ndarray, method: str, p: Any) -> np.ndarray:
    if method == "binary":
        return binary(x)
    if method == "maximum":
        return pairwise(x, Rule.LARGEST, Total.AS_IT_IS)
    if method == "minkowski":
        power = one_number(p, "p")
        if not 0 < power < np.inf:
            raise RlikeError(f"invalid p: 'p' must be positive and finite, not {power:g}")
        return pairwise(x, Rule.POWER, Total.OVER_SHARE, power)
    rule = {"euclidean": Rule.SQUARE, "manhattan": Rule.ABSOLUTE, "canberra": Rule.RELATIVE}[method]
    return pairwise(x, rule, Total.OVER_SHARE, 2 if rule == Rule.SQUARE else 1)


@r_function
def as_dist(m: Any, diag: bool | None = None, upper: bool | None = None) -> Dist:
    """R's `as.dist`: the lower triangle of the square matrix `m`, as distances.

    `diag` and `upper` say whether the diagonal and the upper triangle are printed.

    >>> as_dist(1 - cor(data("trees")))
                Girth     Height
    Height 0.48071993
    Volume 0.03288063 0.40175035
    """
    if isinstance(m, Dist):
        distances = replace(m)
    else:
        matrix = numbers_of(m, "m").as_matrix()
        values = matrix.values.astype(float, copy=False)
        if values.ndim != 2 or not 0 < len(values) <= values.shape[1] + 1:
            shape = " x ".join(map(str, values.shape))
            raise RlikeError(f"'m' must be a square matrix, not {shape}: for data, write dist(m)")
        size, names = len(values), matrix.names_of(0)
        if values.shape[1] != size:
            warn("non-square matrix")
            values = values.take(np.arange(size), axis=1, mode="clip")
        elif names is None:
            names = matrix.names_of(1)
        distances = Dist(lower_triangle(values), size, names)
    distances.Diag = distances.Diag if diag is None else one_flag(diag, "diag")
    distances.Upper = distances.Upper if upper is None else one_flag(upper, "upper")
    return distances


@r_function
def mahalanobis(x: Any, center: Any, cov: Any, inverted: bool = False) -> Any:
    """R's `mahalanobis`: the squared distance of each row of `x` from `center`.

    Args:
        x: A numeric matrix or frame, or a vector that is one row.
        center: One number for each column, or False for none.
        cov: The covariance matrix of the columns.
        inverted: Whether `cov` is already the inverse.

    >>> show(mahalanobis(c(1, 2), c(0, 0), diag(2)))
    [1] 5
    """
    spread = numeric_matrix(cov, "cov")
    width, names = len(spread.values), spread.column_names
    if spread.values.shape[1] != width:
        raise RlikeError(f"'cov' must be square, not {width} x {spread.values.shape[1]}")
    given = numbers_of(x)
    is_row = given.values.ndim == 1 and given.column is None
    if given.values.shape[-1] != width and (is_row or given.values.ndim > 1):
        raise RlikeError(f"'x' has {given.values.shape[-1]} columns, but 'cov' has {width}")
    rows = _by_name_or_position(given, names, width, "x")
    middle = np.zeros((1, width))
    if center is not False:
        middle = _by_name_or_position(numbers_of(center, "center"), names, width, "center").values
        if len(middle) != 1:
            raise RlikeError(f"'center' must hold one number for each of the {width} columns")
    with one_blas_thread:
        precision = spread.values if one_flag(inverted, "inverted") else _inverse(spread.values)
        squares = quadratic_forms(rows.values, middle, precision)
    return wrap(Atomic(squares, "double", (rows.row_names,), rows=rows.rows, scalar=is_row))


def _by_name_or_position(
    given: Atomic, names: list[str] | None, width: int, what: str
) -> NumericMatrix:
    own = given.names_of(given.values.ndim - 1)
    same_names = own is not None and names is not None and set(own) == set(names)
    return matching_matrix(given, names if same_names else None, width, what)


def _inverse(covariance: np.ndarray) -> np.ndarray:
    condition = np.linalg.cond(covariance, 1)
    if not condition < 1 / np.finfo(float).eps:
        raise RlikeError(
            "system is computationally singular: 'cov' has no inverse. "
            "Drop columns that are constant, or that repeat others"
        )
    return np.linalg.inv(covariance)
