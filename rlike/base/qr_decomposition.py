"""R's `qr`, and the functions that read or use its result."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.base.linear_systems import read_finite, right_side, shaped_like
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic, Names
from rlike.values.checks import check_finite, one_flag, one_number
from rlike.values.results import Result, list_lines
from rlike.values.wrapping import make_matrix, make_number, make_vector, wrap

if TYPE_CHECKING:
    from rlike.numerics.householder import Householder


class QR(Result):
    component_names = ("qr", "rank", "qraux", "pivot")
    r_class = ("qr",)

    def __init__(self, factors: "Householder", names: Names) -> None:
        self.factors = factors
        self.row_names, self.column_names = names or (None, None)
        self.rank = make_number(factors.rank)
        self.qraux = make_vector(factors.heads)
        self.pivot = make_vector(factors.pivot + 1, positions=True)

    @cached_property
    def qr(self) -> Any:
        return self.labelled(self.factors.packed)

    def labelled(self, top_rows: np.ndarray) -> Any:
        rows, columns = self.row_names, self.column_names
        return make_matrix(
            top_rows,
            None if rows is None else rows[: len(top_rows)],
            None if columns is None else columns.take(self.factors.pivot),
        )

    def side(self, value: Any, what: str) -> Atomic:
        side = right_side(value, what, len(self.factors.packed))
        check_finite(side.values, what)
        return side

    def solved(self, b: Any) -> Any:
        height, width = self.factors.packed.shape
        if self.factors.rank < min(height, width):
            raise RlikeError(f"singular matrix 'a' in solve: its rank is {self.factors.rank}")
        if b is None and height != width:
            raise RlikeError("only square matrices can be inverted")
        side = self.side(np.eye(height) if b is None else b, "b")
        found = self.factors.coefficients(side.as_matrix().values)
        return shaped_like(side, np.where(np.isnan(found), 0, found), self.column_names)

    def printed(self, digits: int | None = None) -> list[str]:
        return [*list_lines(self.components(), digits), 'attr(,"class")', '[1] "qr"']


def _decomposition(value: Any) -> QR:
    if not isinstance(value, QR):
        raise RlikeError("argument is not a QR decomposition: pass what qr() returns")
    return value


@r_function
def qr(x: Any, tol: float = 1e-7) -> QR:
    """R's `qr`: the QR decomposition of `x`, with its `rank` and the `pivot` of its columns.

    A column moves to the end if less than `tol` of it lies outside the span of those before.

    >>> show(qr(cbind(1, c(2, 2, 2), c(1, 2, 4))).pivot)
    [1] 1 3 2
    """
    from rlike.numerics.householder import decompose

    matrix = read_finite(x, "x")
    with np.errstate(all="ignore"):
        return QR(decompose(matrix.values, one_number(tol, "tol", 0)), matrix.names)


@r_function
def qr_Q(qr: QR, complete: bool = False) -> Any:
    """R's `qr.Q`: the orthonormal factor of `qr`; square if `complete`.

    >>> qr_Q(qr(c(3, 4)))
         [,1]
    [1,] -0.6
    [2,] -0.8
    """
    factors = _decomposition(qr).factors
    height = len(factors.packed)
    width = height if one_flag(complete, "complete") else min(factors.packed.shape)
    check_cells(height * width, "Q")
    return wrap(Atomic(factors.rotated(np.eye(height, width), False), "double"))


@r_function
def qr_R(qr: QR, complete: bool = False) -> Any:
    """R's `qr.R`: the upper triangular factor of `qr`; with all its rows if `complete`.

    >>> qr_R(qr(c(3, 4)))
         [,1]
    [1,]   -5
    """
    packed = _decomposition(qr).factors.packed
    return qr.labelled(
        np.triu(packed[: None if one_flag(complete, "complete") else packed.shape[1]])
    )


@r_function
def qr_coef(qr: QR, y: Any) -> Any:
    """R's `qr.coef`: the least-squares coefficients for `y`, with NA for aliased columns.

    >>> qr_coef(qr(cbind(a=1, b=c(1, 2, 3))), c(3, 5, 7))
    a b
    1 2
    """
    side = _decomposition(qr).side(y, "y")
    return shaped_like(side, qr.factors.coefficients(side.as_matrix().values), qr.column_names)


@r_function
def qr_solve(a: Any, b: Any = None, tol: float = 1e-7) -> Any:
    """R's `qr.solve`: `solve` by way of `qr(a, tol)`, and least squares where `a` is tall.

    >>> qr_solve(cbind(1, c(1, 2, 3)), c(3, 5, 7))
    [1] 1 2
    """
    return (a if isinstance(a, QR) else qr(a, tol)).solved(b)


def _in_place_of(side: Atomic, columns: np.ndarray) -> Any:
    return wrap(side.holding(columns.reshape(side.values.shape), "double"))


@r_function
def qr_qty(qr: QR, y: Any) -> Any:
    """R's `qr.qty`: the transpose of the complete Q of `qr`, times `y`.

    >>> qr_qty(qr(c(3, 4)), c(1, 0))
    [1] -0.6 -0.8
    """
    side = _decomposition(qr).side(y, "y")
    return _in_place_of(side, qr.factors.rotated(side.as_matrix().values, True))


@r_function
def qr_qy(qr: QR, y: Any) -> Any:
    """R's `qr.qy`: the complete Q of `qr`, times `y`.

    >>> qr_qy(qr(c(3, 4)), c(0, 1))
    [1] -0.8  0.6
    """
    side = _decomposition(qr).side(y, "y")
    return _in_place_of(side, qr.factors.rotated(side.as_matrix().values, False))


@r_function
def qr_fitted(qr: QR, y: Any) -> Any:
    """R's `qr.fitted`: the least-squares fit of `y` on the columns of `qr`.

    >>> qr_fitted(qr(c(1, 1)), c(1, 3))
    [1] 2 2
    """
    side = _decomposition(qr).side(y, "y")
    return _in_place_of(side, qr.factors.projected(side.as_matrix().values, True))


@r_function
def qr_resid(qr: QR, y: Any) -> Any:
    """R's `qr.resid`: what `qr_fitted` leaves of `y`.

    >>> qr_resid(qr(c(1, 1)), c(1, 3))
    [1] -1  1
    """
    side = _decomposition(qr).side(y, "y")
    return _in_place_of(side, qr.factors.projected(side.as_matrix().values, False))
